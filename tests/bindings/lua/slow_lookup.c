/* Preloaded in place of the system's resolver: a lookup asks nobody, and ends only as the program
 * does, which is after Lua has closed its state. */
#include <netdb.h>
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>

static sem_t has_begun, may_end;

int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                struct addrinfo **list) {
    (void)host, (void)service, (void)hints, (void)list;
    sem_post(&has_begun);
    sem_wait(&may_end);
    puts("the lookup ends");
    return EAI_NONAME;
}

void await_lookup(void) {
    sem_wait(&has_begun);
}

__attribute__((constructor)) static void prepare(void) {
    sem_init(&has_begun, 0, 0);
    sem_init(&may_end, 0, 0);
}

__attribute__((destructor)) static void end_lookup(void) {
    sem_post(&may_end);
    usleep(300000);
}
