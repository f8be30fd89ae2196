/* A server with the web driver on loopback, and callers that stand in for browsers. */
#ifndef ONREP_TESTS_WEB_HARBOUR_H
#define ONREP_TESTS_WEB_HARBOUR_H

#include <uv.h>

#include "onrep/web.h"
#include "support/pawns.h"

#define WEB(...) ONREP_DESC(onrep_web_desc, __VA_ARGS__)
#define IN_HARBOUR(test) cmocka_unit_test_setup_teardown(test, create_harbour, destroy_harbour)
#define OWN_ORIGIN "http://127.0.0.1:8000"

/* Runs frames until the condition holds, and fails the test if it never does. */
#define RUN_UNTIL(port, condition)                                                                 \
    while (!(condition)) run_harbour(port)

enum { MAX_CALLERS = 16 };

/* One connection, and perhaps a client's world on it. It is first in its protocol's struct. */
typedef struct caller {
    void (*pump)(struct caller *c); /* reads what has come */
    void (*send)(struct caller *c, const void *datagram, size_t size);
    void (*destroy)(struct caller *c);
    int socket;
    int status; /* of the answer to its request, or 0 */
    bool has_ended, is_deaf;
    onrep_world *world;
} caller;

typedef struct harbour {
    onrep_schema *schema;
    onrep_world *server;
    onrep_web *web;
    counting_allocator memory;
    caller *callers[MAX_CALLERS];
    uint32_t count;
    char folder[32]; /* removed at the end, with the files in it */
    char log[256];   /* the server's last warning */
    double deadline;
} harbour;

int create_harbour(void **state);
int destroy_harbour(void **state);

/* Creates the server's world, whose timeout is also the driver's. */
harbour *harbour_with_world(void **state, double timeout);
/* With a timeout that no test reaches. */
harbour *open_harbour(void **state, const onrep_web_desc *desc);
void open_web(harbour *h, const onrep_web_desc *desc);

double seconds_now(void);
void run_harbour(harbour *h);
void run_for(harbour *h, double seconds);
uint32_t connections(const harbour *h);

/* Returns a socket that never blocks, connected to the server from a loopback address. */
int connect_socket(const harbour *h, int type, const char *from);
void add_caller(harbour *h, caller *c);

/* For a caller's `pump`. */
void deliver(caller *c, const void *datagram, size_t size);

/* Gives the caller a world, and runs until that has joined. */
void join(harbour *h, caller *c);

/* Shows that a call arrives, and that its effect comes back. */
void assert_plays(harbour *h, caller *c);

/* Writes a file in the harbour's folder. The path lasts until the fourth call from now. */
const char *write_file(const harbour *h, const char *name, const void *bytes, size_t size);

#endif
