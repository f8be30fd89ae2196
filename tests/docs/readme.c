#include <onrep/onrep.h>
#include <stdio.h>

typedef struct hero {
    int32_t life;
} hero;

enum { HERO };  /* the classes */
enum { DRINK }; /* a hero's RPCs */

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

static void on_event(onrep_world *world, const onrep_event *event) { /* on every machine */
    if (event->type == ONREP_EVENT_PEER_JOINED && onrep_is_server(world))
        onrep_spawn(world, HERO, ONREP_DESC(onrep_spawn_desc, .owner = event->peer));
    if (event->type == ONREP_EVENT_SPAWN && onrep_is_mine(world, event->actor))
        onrep_call(world, event->actor, DRINK, NULL);
}

int main(void) {
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    onrep_world_desc desc = {.size = sizeof desc, .schema = schema, .on_event = on_event};
    onrep_simulator *network = onrep_simulator_create(NULL, NULL);
    onrep_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        desc.mode = i ? ONREP_MODE_CLIENT : ONREP_MODE_DEDICATED;
        worlds[i] = onrep_world_create(&desc, NULL);
        onrep_simulator_add(network, worlds[i], NULL);
    }
    while (onrep_simulator_time(network) < 1) {
        onrep_simulator_advance(network, 1.0 / 60, NULL);
        for (int i = 0; i < 2; i++) {
            onrep_dispatch(worlds[i]);
            while (onrep_next_tick(worlds[i])) continue; /* the game's rules go here */
        }
    }
}
