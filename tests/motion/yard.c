/* The schema and the rules of the yard. */
#include "motion/yard.h"

#include <math.h>

enum { MOST_BODIES = 8 };

/* Like a real engine, it has bodies of its own, and only writes their states out. */
typedef struct engine {
    struct rigid {
        onrep_actor actor;
        float x, speed;
    } bodies[MOST_BODIES];
    size_t count;
} engine;

yard the_yard;
const uint32_t yard_tick_rates[3] = {30, 60, 128};
static engine engines[2]; /* the server's and the player's */

const body *body_of(onrep_world *world, onrep_actor actor) {
    return must_exist((void *)onrep_read(world, actor));
}

const body *drawn_body(onrep_world *world, onrep_actor actor) {
    return must_exist((void *)onrep_view(world, actor));
}

body *edit_body(onrep_world *world, onrep_actor actor) {
    return must_exist(onrep_write(world, actor));
}

static float tick_of(const onrep_world *world) {
    return (float)onrep_tick_seconds(world);
}

static void move_lift(onrep_world *world, const onrep_event *step) {
    body *self = edit_body(world, step->actor);
    assert_null(step->data);
    if (self->x * self->speed > 0 && fabsf(self->x) > LIFT_REACH) self->speed = -self->speed;
    self->x += self->speed * tick_of(world);
}

static void move_car(onrep_world *world, const onrep_event *step) {
    body *self = edit_body(world, step->actor);
    self->speed = ((const pedals *)step->data)->speed;
    self->x += self->speed * tick_of(world);
    if (self->ride) self->x = body_of(world, self->ride)->x - 3;
}

static void move_walker(onrep_world *world, const onrep_event *step) {
    const pedals *input = step->data;
    body *self = edit_body(world, step->actor);
    for (uint32_t id = LIFT; input->mounts && !self->ride && id <= CAR; id++)
        self->ride = onrep_next_actor(world, id, 0);
    if (!onrep_exists(world, self->ride)) {
        self->x += input->speed * tick_of(world);
    } else if (onrep_class_of(world, self->ride) == CAR) {
        self->x = body_of(world, self->ride)->x;
    } else {
        self->x += (input->speed + body_of(world, self->ride)->speed) * tick_of(world);
    }
}

static struct rigid *rigid_of(onrep_world *world, onrep_actor actor) {
    engine *own = &engines[!onrep_is_server(world)];
    for (size_t i = 0; i < own->count; i++) {
        if (own->bodies[i].actor == actor) return &own->bodies[i];
    }
    assert_true(own->count < MOST_BODIES);
    const body *first = body_of(world, actor);
    own->bodies[own->count] = (struct rigid){actor, first->x, first->speed};
    return &own->bodies[own->count++];
}

static void steer_skater(onrep_world *world, const onrep_event *step) {
    rigid_of(world, step->actor)->speed = ((const pedals *)step->data)->speed;
}

/* The skater pushes the first puck, that one the next, and so on. */
static void run_engine(onrep_world *world) {
    const struct rigid *behind = NULL;
    for (uint32_t id = SKATER; id <= PUCK; id++) {
        for (onrep_actor a = 0; (a = onrep_next_actor(world, id, a)) != 0;) {
            if (!onrep_is_moved_here(world, a)) continue;
            struct rigid *moved = rigid_of(world, a);
            moved->x += moved->speed * tick_of(world);
            if (behind) moved->x = fmaxf(moved->x, behind->x + PUCK_WIDTH);
            edit_body(world, a)->x = moved->x;
            behind = moved;
        }
    }
}

void yard_shove(onrep_world *world, onrep_actor actor, float way) {
    rigid_of(world, actor)->x += way;
}

static void play_step(onrep_world *world, const onrep_event *event) {
    static const onrep_event_fn steps[] = {move_lift, move_lift, move_car, move_walker,
                                           steer_skater};
    if (the_yard.spy) the_yard.spy(world, event);
    if (event->type == ONREP_EVENT_STEP) steps[event->class_id](world, event);
    if (event->type == ONREP_EVENT_RESTORE) engines[1].count = 0;
    if (event->type == ONREP_EVENT_PHYSICS) run_engine(world);
}

static void play_tick(onrep_world *world) {
    for (uint32_t id = CAR; id <= SKATER; id++) {
        for (onrep_actor a = 0; (a = onrep_next_actor(world, id, a)) != 0;) {
            if (onrep_is_mine(world, a) &&
                onrep_give_input(world, a, &the_yard.pressed) != ONREP_OK)
                assert_last_error(world, ONREP_ERROR_MEMORY);
        }
    }
    for (const onrep_event *event; (event = onrep_next_step(world)) != NULL;)
        play_step(world, event);
    if (the_yard.moves_late) run_engine(world);
}

static const onrep_field_desc body_fields[] = {
    ONREP_FIELD(body, x, ONREP_F32, .min = -2000, .max = 2000, .step = 0.01,
                .flags = ONREP_PREDICTED | ONREP_INTERPOLATE),
    ONREP_FIELD(body, speed, ONREP_F32, .flags = ONREP_PREDICTED),
    ONREP_FIELD(body, ride, ONREP_ACTOR, .flags = ONREP_PREDICTED),
    ONREP_FIELD(body, heading, ONREP_ANGLE, .flags = ONREP_PREDICTED),
    ONREP_FIELD(body, fuel, ONREP_I32, .flags = ONREP_PREDICTED),
};
static const onrep_field_desc pedals_fields[] = {ONREP_FIELD(pedals, speed, ONREP_F32),
                                                 ONREP_FIELD(pedals, mounts, ONREP_BOOL)};

#define BODY ONREP_STATE(body, body_fields)
#define PEDALS ONREP_INPUT(pedals, pedals_fields)
static const onrep_class_desc classes[] = {
    ONREP_CLASS("lift", BODY, .on_step = move_lift),
    ONREP_CLASS("slow lift", BODY, .on_step = move_lift, .update_rate = 5),
    ONREP_CLASS("car", BODY, PEDALS),
    ONREP_CLASS("walker", BODY, PEDALS),
    ONREP_CLASS("skater", BODY, PEDALS),
    ONREP_CLASS("puck", BODY),
};

rig *yard_start(void **state, const onrep_faults *line, uint32_t tick_rate, uint32_t flags) {
    the_yard = (yard){0};
    memset(engines, 0, sizeof engines);
    rig *r = rig_start(state, (rig_desc){.line = line,
                                         .seed = tick_rate,
                                         .server = {.tick_rate = tick_rate, .flags = flags},
                                         .client.flags = flags,
                                         .schema = ONREP_SCHEMA(classes)});
    r->match->on_tick = play_tick;
    return r;
}

onrep_actor yard_spawn(rig *r, uint32_t class_id, const seat *owner, body first) {
    onrep_actor actor = onrep_spawn(
        r->server->world, class_id,
        ONREP_DESC(onrep_spawn_desc, .owner = owner ? owner->peer : 0, .state = &first));
    assert_int_not_equal(actor, 0);
    return actor;
}

uint64_t corrections_in(rig *r, double seconds) {
    uint64_t before = stats_of(r->player).corrections;
    rig_run(r, seconds);
    return stats_of(r->player).corrections - before;
}
