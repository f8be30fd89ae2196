/* The code in README.md. */
#include <stdio.h>

#include "support/match.h"

typedef struct hero {
    int32_t life;
} hero;

static void drink(onrep_world *world, const onrep_event *event) { /* an RPC, on the server */
    hero *h = onrep_write(world, event->actor);
    if (h->life <= 90) h->life += 10;
}

static void show_life(onrep_world *world, const onrep_event *event) { /* an OnRep, on clients */
    const hero *h = onrep_read(world, event->actor);
    printf("life: %d\n", h->life);
}

static const onrep_field_desc fields[] = {ONREP_FIELD(hero, life, ONREP_I32, .on_rep = show_life)};
static const onrep_rpc_desc rpcs[] = {ONREP_RPC("drink", ONREP_RPC_SERVER, .handler = drink)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("hero", ONREP_STATE(hero, fields), ONREP_RPCS(rpcs)),
};

enum { HERO };
enum { DRINK };

static void a_drink_reaches_the_client(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    onrep_world *server = m->server;
    onrep_world *client = m->clients[0];
    onrep_peer player = m->peers[0];
    onrep_actor me = onrep_spawn(server, HERO, ONREP_DESC(onrep_spawn_desc, .owner = player));
    settle(m);
    onrep_call(client, me, DRINK, NULL); /* once it has arrived; every client prints "life: 10" */
    settle(m);
    assert_int_equal(((const hero *)onrep_read(client, me))->life, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_ALL(a_drink_reaches_the_client)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
