/* Worlds on real sockets, all on this machine. The first node of a test is its server. */
#ifndef ONREP_TESTS_UDP_LOOPBACK_H
#define ONREP_TESTS_UDP_LOOPBACK_H

#include <uv.h>

#include "support/pawns.h"

#define UDP(...) ONREP_DESC(onrep_udp_desc, __VA_ARGS__)
#define ON_LOOPBACK(test) cmocka_unit_test_setup_teardown(test, create_loopback, destroy_loopback)

/* Runs frames until the condition holds, and fails the test if it never does. */
#define RUN_UNTIL(net, condition)                                                                  \
    while (!(condition)) run_frame(net)

enum { MAX_NODES = 201 };

typedef struct node {
    onrep_world *world;
    onrep_udp *udp;
    counting_allocator memory;
    uint32_t joined, ended; /* `ended` counts leaves and refusals */
    uint32_t reason;
    char text[256];
} node;

typedef struct loopback {
    onrep_schema *schema;
    node nodes[MAX_NODES];
    uint32_t count;
    uv_loop_t loop; /* for tests that share one */
    uint64_t deadline;
} loopback;

int create_loopback(void **state);
int destroy_loopback(void **state);

/* Adds a world without a socket. The fixture fills in size, schema, allocator and callbacks. */
node *add_node(loopback *net, onrep_world_desc desc);

/* These fail the test if the socket does not open. */
void open_node(node *n, const onrep_udp_desc *desc);
node *add_server(loopback *net, const char *address);
node *add_client(loopback *net, const char *address);

void close_node(node *n);

/* One frame of every node that has a socket. `run_frame` then sleeps briefly. */
void step_nodes(loopback *net);
void run_frame(loopback *net);

/* Shows that a joined client's RPCs arrive in order, and that state comes back. */
void assert_can_play(loopback *net, node *client);

uint64_t datagrams_received(const node *n);

/* Skips the test on a machine without ::1. */
void need_ipv6(void);

/* A socket that is not the driver's. */
typedef struct plain_socket {
    uv_loop_t loop;
    uv_udp_t handle;
} plain_socket;

/* Returns a libuv status. */
int open_plain_socket(plain_socket *plain, unsigned family);
void close_plain_socket(plain_socket *plain);

/* Sends by the system's own call, and returns what that does. */
int send_now(const uv_udp_t *handle, uv_buf_t bytes, const struct sockaddr *to);

#endif
