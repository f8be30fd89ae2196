/* The recipes of docs/motion.md for a projectile, a held object and a pause. */
#include <math.h>

#include "support/match.h"

#define WALL 20.0F
#define GRIP 0.5F

enum { HERO, ROCKET, SWORD, REFEREE };
enum { HERO_FIRE };
enum { ROCKET_EXPLODE };

typedef struct body {
    float x;
    onrep_actor holder;
} body;

typedef struct referee {
    bool is_paused;
} referee;

typedef struct controls {
    float stick;
} controls;

static onrep_actor me;
static float blast_x;

static bool is_paused(onrep_world *world) {
    const referee *rules = onrep_read(world, onrep_next_actor(world, REFEREE, 0));
    return rules && rules->is_paused;
}

static void step_hero(onrep_world *world, const onrep_event *step) {
    if (is_paused(world)) return;
    const controls *input = step->data;
    ((body *)onrep_write(world, step->actor))->x +=
        input->stick * 6 * (float)onrep_tick_seconds(world);
}

static void fire(onrep_world *world, const onrep_event *call) {
    (void)call;
    onrep_spawn(world, ROCKET, NULL);
}

static void explode(onrep_world *world, const onrep_event *call) {
    if (!onrep_is_server(world)) blast_x = ((const body *)onrep_view(world, call->actor))->x;
}

static void fly(onrep_world *world, onrep_actor rocket) {
    if (onrep_role_of(world, rocket) != ONREP_ROLE_AUTHORITY) return;
    body *self = onrep_write(world, rocket);
    self->x = fminf(self->x + 30 * (float)onrep_tick_seconds(world), WALL);
    if (self->x < WALL || !onrep_is_server(world)) return;
    onrep_call(world, rocket, ROCKET_EXPLODE, NULL);
    onrep_destroy(world, rocket);
}

static void let_go(onrep_world *world, onrep_actor sword) {
    body *self = onrep_write(world, sword);
    self->x += ((const body *)onrep_read(world, self->holder))->x;
    self->holder = 0;
    onrep_teleport(world, sword);
}

static float place_to_draw(onrep_world *world, onrep_actor actor) {
    body drawn = *(const body *)onrep_view(world, actor);
    return drawn.x + (drawn.holder ? place_to_draw(world, drawn.holder) : 0);
}

#define PLACE(more) ONREP_FIELD(body, x, ONREP_F32, .flags = ONREP_INTERPOLATE | (more))
static const onrep_field_desc hero_fields[] = {PLACE(ONREP_PREDICTED)};
static const onrep_field_desc body_fields[] = {PLACE(0), ONREP_FIELD(body, holder, ONREP_ACTOR)};
static const onrep_field_desc referee_fields[] = {ONREP_FIELD(referee, is_paused, ONREP_BOOL)};
static const onrep_field_desc controls_fields[] = {ONREP_FIELD(controls, stick, ONREP_F32)};
static const onrep_rpc_desc hero_rpcs[] = {ONREP_RPC("fire", ONREP_RPC_SERVER, .handler = fire)};
static const onrep_rpc_desc rocket_rpcs[] = {
    ONREP_RPC("explode", ONREP_RPC_MULTICAST, .handler = explode)};

static const onrep_class_desc classes[] = {
    ONREP_CLASS("hero", ONREP_STATE(body, hero_fields), ONREP_RPCS(hero_rpcs),
                ONREP_INPUT(controls, controls_fields), .on_step = step_hero),
    ONREP_CLASS("rocket", ONREP_STATE(body, body_fields), ONREP_RPCS(rocket_rpcs),
                .flags = ONREP_PREDICTED_SPAWN),
    ONREP_CLASS("sword", ONREP_STATE(body, body_fields)),
    ONREP_CLASS("referee", ONREP_STATE(referee, referee_fields)),
};

static void tick(onrep_world *world) {
    if (onrep_is_mine(world, me)) onrep_give_input(world, me, &(controls){1});
    if (is_paused(world)) return;
    onrep_actor rocket = onrep_next_actor(world, ROCKET, 0);
    if (rocket) fly(world, rocket);
}

/* The first client owns a hero that runs, and the second looks on. */
static match *start(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes),
                                                .clients = 2,
                                                .client.flags = ONREP_WORLD_TIMELINE});
    onrep_faults line = {.size = sizeof line, .delay = 0.05};
    match_set_faults(m, NULL, &line, &line);
    me = onrep_spawn(m->server, HERO, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    m->on_tick = tick;
    match_run(m, 5);
    return m;
}

static void rocket_flies_at_once_and_explodes_at_the_wall(void **state) {
    match *m = start(state);
    onrep_world *world = m->clients[0];
    blast_x = 0;
    onrep_call(world, me, HERO_FIRE, NULL);
    onrep_predict_spawn(world, ROCKET, NULL);
    float seen[2] = {0};
    for (int frame = 0; frame < 45; frame++) {
        match_step(m);
        for (int i = 0; i < 2; i++) {
            onrep_actor rocket = onrep_next_actor(m->clients[i], ROCKET, 0);
            if (!rocket) continue;
            assert_true(place_to_draw(m->clients[i], rocket) >= fminf(seen[i], WALL));
            seen[i] = place_to_draw(m->clients[i], rocket);
        }
        if (frame == 2) assert_true(seen[0] > 0 && seen[1] == 0);
    }
    assert_near(seen[1], WALL, 0.001);
    assert_near(blast_x, WALL, 0.001);
}

static void sword_stays_where_it_is_let_go(void **state) {
    match *m = start(state);
    onrep_actor sword =
        onrep_spawn(m->server, SWORD, ONREP_DESC(onrep_spawn_desc, .state = &(body){GRIP, me}));
    match_run(m, 1);
    let_go(m->server, sword);
    float before = place_to_draw(m->clients[1], sword);
    for (int frame = 0; frame < 30; frame++) {
        match_step(m);
        assert_near(place_to_draw(m->clients[1], sword), before, 0.25);
        before = place_to_draw(m->clients[1], sword);
    }
    assert_near(before, ((const body *)onrep_read(m->server, sword))->x, 0.001);
}

static void paused_game_stands_still_everywhere_and_goes_on(void **state) {
    match *m = start(state);
    onrep_actor rules =
        onrep_spawn(m->server, REFEREE, ONREP_DESC(onrep_spawn_desc, .state = &(referee){true}));
    float place = ((const body *)onrep_read(m->server, me))->x;
    match_run(m, 15);
    for (int i = 0; i < 2; i++) assert_near(place_to_draw(m->clients[i], me), place, 0.001);
    ((referee *)onrep_write(m->server, rules))->is_paused = false;
    match_run(m, 1);
    for (int i = 0; i < 2; i++) assert_near(place_to_draw(m->clients[i], me), place + 6, 1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(rocket_flies_at_once_and_explodes_at_the_wall),
        ON_BOTH(sword_stays_where_it_is_let_go),
        ON_BOTH(paused_game_stands_still_everywhere_and_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
