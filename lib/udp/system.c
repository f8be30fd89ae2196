/* Where Windows and POSIX differ beneath libuv. */
#include "udp/system.h"

#include <stdio.h>

static const struct addrinfo any_family = {.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};

#ifdef _WIN32

int onr_last_socket_error(void) {
    return uv_translate_sys_error(WSAGetLastError());
}

static void detach(uv_thread_t thread) {
    CloseHandle(thread);
}

void onr_nap(double seconds) {
    (void)seconds;
    uv_sleep(1);
}

/* Sockets are not numbered among the streams here. */
void onr_fill_standard_streams(void) {
}

/* libuv starts Winsock only when it first needs it. gai_strerror is of no use here: it has one
 * buffer for all threads, and gives wide text under UNICODE. */
struct addrinfo *onr_find_addresses(const char *host, onr_status_text *cause) {
    struct addrinfo *list = NULL;
    WSADATA winsock;
    int status = WSAStartup(MAKEWORD(2, 2), &winsock);
    if (status == 0) {
        status = getaddrinfo(host, NULL, &any_family, &list);
        if (status != 0) WSACleanup();
    }
    if (status == 0) return list;
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    if (!FormatMessageA(flags, NULL, (DWORD)status, MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US),
                        cause->words, sizeof cause->words, NULL))
        snprintf(cause->words, sizeof cause->words, "Winsock error %d", status);
    return NULL;
}

void onr_free_addresses(struct addrinfo *list) {
    freeaddrinfo(list);
    WSACleanup();
}

#else

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

int onr_last_socket_error(void) {
    return uv_translate_sys_error(errno);
}

static void detach(uv_thread_t thread) {
    pthread_detach(thread);
}

void onr_nap(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9) + 1}, NULL);
}

/* For reading only, so that a write fails as it did before. */
void onr_fill_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) return;
    }
}

struct addrinfo *onr_find_addresses(const char *host, onr_status_text *cause) {
    struct addrinfo *list = NULL;
    int status = getaddrinfo(host, NULL, &any_family, &list);
    if (status == 0) return list;
    (void)snprintf(cause->words, sizeof cause->words, "%s", gai_strerror(status));
    return NULL;
}

void onr_free_addresses(struct addrinfo *list) {
    freeaddrinfo(list);
}

#endif

uv_os_sock_t onr_socket_of(const uv_udp_t *handle) {
    uv_os_fd_t descriptor = (uv_os_fd_t)-1;
    uv_fileno((const uv_handle_t *)handle, &descriptor);
    return (uv_os_sock_t)descriptor;
}

int onr_allow_ipv4(const uv_udp_t *handle) {
    int no = 0;
    int status =
        setsockopt(onr_socket_of(handle), IPPROTO_IPV6, IPV6_V6ONLY, (char *)&no, sizeof no);
    return status == 0 ? 0 : onr_last_socket_error();
}

int onr_start_detached(uv_thread_cb run, void *argument) {
    uv_thread_t thread;
    int status = uv_thread_create(&thread, run, argument);
    if (status == 0) detach(thread);
    return status;
}

onr_status_text onr_system_text(int status) {
    onr_status_text text;
    uv_strerror_r(status, text.words, sizeof text.words);
    return text;
}
