/* The driver on a system that is slow or says no. This program has its own getaddrinfo, so that no
 * name server is asked. */
#ifdef _WIN32
#define WINSOCK_API_LINKAGE /* lets this file define what Winsock declares */
#endif

#include <stdatomic.h>
#include <unistd.h>

#include "loopback.h"

enum { IPV6_ANSWERS = 12 };

static atomic_bool is_resolver_stuck;
static atomic_int answers_freed;

typedef struct answer {
    struct addrinfo entries[IPV6_ANSWERS + 1];
    struct sockaddr_in6 v6[IPV6_ANSWERS];
    struct sockaddr_in v4;
} answer;

/* Knows game.test: ::1 many times over, and then 127.0.0.1. The system's header gives the
 * parameters reserved names. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **list) {
    (void)service;
    (void)hints;
    while (is_resolver_stuck) uv_sleep(1);
    if (strcmp(name, "game.test") != 0) return EAI_NONAME;
    answer *a = malloc(sizeof *a);
    if (!a) return EAI_MEMORY;
    for (int i = 0; i < IPV6_ANSWERS; i++) {
        uv_ip6_addr("::1", 0, &a->v6[i]);
        a->entries[i] = (struct addrinfo){.ai_family = AF_INET6,
                                          .ai_addr = (struct sockaddr *)&a->v6[i],
                                          .ai_next = &a->entries[i + 1]};
    }
    uv_ip4_addr("127.0.0.1", 0, &a->v4);
    a->entries[IPV6_ANSWERS] =
        (struct addrinfo){.ai_family = AF_INET, .ai_addr = (struct sockaddr *)&a->v4};
    *list = a->entries;
    return 0;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void freeaddrinfo(struct addrinfo *list) {
    free(list);
    answers_freed++;
}

#ifdef _WIN32
/* Calls into a DLL go through these pointers. */
int (*__imp_getaddrinfo)(const char *, const char *, const struct addrinfo *,
                         struct addrinfo **) = getaddrinfo;
void (*__imp_freeaddrinfo)(struct addrinfo *) = freeaddrinfo;
#endif

static void frames_run_while_a_name_resolves_and_every_answer_is_tried(void **state) {
    node *server = add_server(*state, "127.0.0.1");
    is_resolver_stuck = true;
    node *client = add_client(*state, "Game.Test");
    for (int i = 0; i < 10; i++) {
        run_frame(*state);
        assert_ok(onrep_udp_wait(client->udp, 0.001));
    }
    assert_int_equal(datagrams_received(server), 0);
    is_resolver_stuck = false;
    assert_can_play(*state, client);
}

static void a_server_listens_on_a_names_ipv4_address(void **state) {
    add_server(*state, "game.test");
    assert_can_play(*state, add_client(*state, "127.0.0.1"));
}

static void an_unknown_name_is_reported(void **state) {
    add_server(*state, NULL);
    node *client = add_client(*state, "typo.test");
    RUN_UNTIL(*state, client->ended);
    assert_int_equal(client->reason, ONREP_REASON_UNREACHABLE);
    assert_contains(client->text, "cannot find the host \"typo.test\"");

    node *server = add_node(*state, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED});
    assert_null(onrep_udp_create(server->world, UDP(.address = "typo.test")));
    assert_last_error(server->world, ONREP_ERROR_ADDRESS);
}

/* Lets the one stuck lookup go on, and waits for its answer to be read. */
static void release_resolver(loopback *net) {
    int freed = answers_freed;
    is_resolver_stuck = false;
    RUN_UNTIL(net, answers_freed > freed);
}

static void a_lookup_that_hangs_times_out(void **state) {
    uint32_t port = onrep_udp_port(add_server(*state, NULL)->udp);
    is_resolver_stuck = true;
    node *client =
        add_node(*state, (onrep_world_desc){.mode = ONREP_MODE_CLIENT, .connect_timeout = 0.1});
    open_node(client, UDP(.address = "game.test", .port = port));
    RUN_UNTIL(*state, client->ended);
    assert_int_equal(client->reason, ONREP_REASON_UNREACHABLE);
    assert_contains(client->text, "lookup");
    release_resolver(*state);
}

static void closing_does_not_wait_for_a_lookup(void **state) {
    add_server(*state, NULL);
    is_resolver_stuck = true;
    node *client = add_client(*state, "game.test");
    close_node(client);
    assert_ok(onrep_world_destroy(client->world));
    client->world = NULL;
    assert_int_equal(client->memory.live_blocks, 0);
    release_resolver(*state);
}

static void a_world_that_closes_while_resolving_never_connects(void **state) {
    node *server = add_server(*state, NULL);
    is_resolver_stuck = true;
    node *client = add_client(*state, "game.test");
    assert_ok(onrep_close(client->world, NULL));
    release_resolver(*state);
    for (int i = 0; i < 20; i++) run_frame(*state);
    assert_int_equal(onrep_world_status(client->world), ONREP_STATUS_CLOSED);
    assert_int_equal(datagrams_received(server), 0);
}

static void a_socket_opens_and_closes_without_standard_input(void **state) {
    int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    node *server = add_server(*state, NULL);
    assert_can_play(*state, add_client(*state, NULL));
    close_node(server);
    dup2(input, STDIN_FILENO);
    close(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_LOOPBACK(frames_run_while_a_name_resolves_and_every_answer_is_tried),
        ON_LOOPBACK(a_server_listens_on_a_names_ipv4_address),
        ON_LOOPBACK(an_unknown_name_is_reported),
        ON_LOOPBACK(a_lookup_that_hangs_times_out),
        ON_LOOPBACK(closing_does_not_wait_for_a_lookup),
        ON_LOOPBACK(a_world_that_closes_while_resolving_never_connects),
        ON_LOOPBACK(a_socket_opens_and_closes_without_standard_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
