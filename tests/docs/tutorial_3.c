/* The tutorial, step 3: many players, over UDP. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <onrep/onrep.h>

#include "engine.h"

typedef struct player {
    float x;
    int32_t coins;
    float stick; /* not declared, so it stays on the server */
} player;

typedef struct coin {
    float x;
} coin;

static void walk(player *p, float stick, double seconds) {
    p->x = fminf(fmaxf(p->x + stick * 20 * (float)seconds, 0), TRACK);
}

static void collect(player *p, coin *c) {
    if (fabsf(p->x - c->x) > 1) return;
    p->coins++;
    c->x = fmodf(c->x + 7, TRACK);
}

static void show_coins(onrep_world *world, const onrep_event *event) {
    const player *p = onrep_read(world, event->actor);
    printf("%s coins: %d\n", onrep_is_mine(world, event->actor) ? "your" : "their", p->coins);
}

typedef struct controls {
    float stick;
} controls;

static const onrep_field_desc control_fields[] = {
    ONREP_FIELD(controls, stick, ONREP_F32, .min = -1, .max = 1, .step = 0.1),
};

static void steer(onrep_world *world, const onrep_event *event) {
    const controls *asked = event->data;
    player *p = onrep_write(world, event->actor);
    p->stick = asked->stick;
}

enum { PLAYER_STEER };
static const onrep_rpc_desc player_rpcs[] = {
    [PLAYER_STEER] = ONREP_RPC("steer", ONREP_RPC_SERVER, ONREP_ARGS(controls, control_fields),
                               .handler = steer, .flags = ONREP_UNRELIABLE),
};

static const onrep_field_desc player_fields[] = {
    ONREP_FIELD(player, x, ONREP_F32, .max = TRACK, .step = 0.01),
    ONREP_FIELD(player, coins, ONREP_I32, .on_rep = show_coins, .flags = ONREP_NOTIFY_AUTHORITY),
};
static const onrep_field_desc coin_fields[] = {
    ONREP_FIELD(coin, x, ONREP_F32, .max = TRACK, .step = 0.01),
};

enum { PLAYER, COIN };
static const onrep_class_desc classes[] = {
    [PLAYER] = ONREP_CLASS("player", ONREP_STATE(player, player_fields), ONREP_RPCS(player_rpcs)),
    [COIN] = ONREP_CLASS("coin", ONREP_STATE(coin, coin_fields), .defaults = &(coin){.x = 7}),
};

static int exit_status;

static void on_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_JOINED && onrep_is_server(world))
        onrep_spawn(world, PLAYER, ONREP_DESC(onrep_spawn_desc, .owner = event->peer));
    if (event->type == ONREP_EVENT_PEER_LEFT || event->type == ONREP_EVENT_PEER_REFUSED)
        printf("disconnected: %s\n", event->text);
    if (event->type == ONREP_EVENT_PEER_REFUSED && !onrep_is_server(world)) exit_status = 1;
    if (event->type == ONREP_EVENT_WARNING) printf("warning: %s\n", event->text);
}

static void tick(onrep_world *world) {
    for (onrep_actor a = 0; (a = onrep_next_actor(world, PLAYER, a));)
        if (onrep_is_mine(world, a)) onrep_call(world, a, PLAYER_STEER, &(controls){read_stick()});

    if (!onrep_is_server(world)) return;
    onrep_actor gold = onrep_next_actor(world, COIN, 0);
    for (onrep_actor a = 0; (a = onrep_next_actor(world, PLAYER, a));) {
        player *p = onrep_write(world, a);
        walk(p, p->stick, onrep_tick_seconds(world));
        collect(p, onrep_write(world, gold));
    }
}

static void draw_world(onrep_world *world) {
    for (onrep_actor a = 0; (a = onrep_next_actor(world, COIN, a));) {
        const coin *c = onrep_read(world, a);
        draw(c->x, '$');
    }
    for (onrep_actor a = 0; (a = onrep_next_actor(world, PLAYER, a));) {
        const player *p = onrep_read(world, a);
        draw(p->x, onrep_is_mine(world, a) ? '@' : 'o');
    }
}

static int fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    return 1;
}

static bool is_command(const char *word) {
    return strcmp(word, "host") == 0 || strcmp(word, "serve") == 0 || strcmp(word, "join") == 0;
}

int main(int argc, char **argv) {
    if (argc != 3 || !is_command(argv[1])) return fail("usage: tutorial_3 host|serve|join ADDRESS");
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    if (!schema) return fail(error.message);

    onrep_world_desc desc = {.size = sizeof desc, .schema = schema, .on_event = on_event};
    if (strcmp(argv[1], "serve") == 0) desc.mode = ONREP_MODE_DEDICATED;
    if (strcmp(argv[1], "join") == 0) desc.mode = ONREP_MODE_CLIENT;
    onrep_world *world = onrep_world_create(&desc, &error);
    if (!world) return fail(error.message);
    if (onrep_is_server(world)) onrep_spawn(world, COIN, NULL);

    onrep_udp *udp = onrep_udp_create(world, ONREP_DESC(onrep_udp_desc, .address = argv[2]));
    if (!udp) return fail(onrep_last_error(world)->message);
    if (onrep_is_server(world)) printf("listening on port %u\n", onrep_udp_port(udp));

    while (onrep_world_status(world) != ONREP_STATUS_CLOSED) {
        if (wants_to_quit()) onrep_close(world, NULL);
        onrep_udp_receive(udp);
        onrep_dispatch(world);
        while (onrep_next_tick(world)) tick(world);
        onrep_udp_send(udp);
        draw_world(world);
        end_frame();
    }

    onrep_udp_destroy(udp);
    onrep_world_destroy(world);
    onrep_schema_destroy(schema);
    return exit_status;
}
