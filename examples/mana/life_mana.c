/* Life mana: an initial value, then local simulation.
 *
 * Where a mana rests matters, since players must walk to it. Yet its position is never sent. Every
 * machine starts from the same numbers and takes the same steps through the same level, so all
 * arrive at the same place. Only the remaining life is replicated. */
#include "life_mana.h"

#include "level.h"

static const float RADIUS = 0.25F;
static const float DRIFT_SPEED = 2;
static const float RISE_SPEED = 1;
static const float EASE_PER_SECOND = 6;
static const float LEAST_EASE_SPEED = 0.5F;

/* The rise has a step of its own, so that neither the tick rate nor the frame rate changes it. */
enum { RISE_STEPS_PER_SECOND = 120 };

static vec3 roll_vector(uint32_t seed) {
    /* One roll a statement: within an initialiser, C leaves their order to the compiler. */
    dice d = {seed};
    float x = dice_between(&d, -DRIFT_SPEED, DRIFT_SPEED);
    float y = dice_between(&d, -DRIFT_SPEED, DRIFT_SPEED);
    float z = dice_between(&d, RISE_SPEED, 2 * RISE_SPEED);
    return (vec3){x, y, z};
}

static void step_rise(life_mana *m, vec3 velocity) {
    float seconds = 1.0F / RISE_STEPS_PER_SECOND;
    float seconds_to_rest = (LIFE_MANA_REST_HEIGHT - m->position.z) / velocity.z;
    vec3 stride = vec3_scale(velocity, fminf(seconds, seconds_to_rest));
    m->position = level_deflect(vec3_add(m->position, stride), RADIUS);
    m->is_at_rest = seconds_to_rest <= seconds;
    m->rise_steps++;
}

static void rise_to_age(life_mana *m) {
    vec3 velocity = m->seed ? roll_vector(m->seed) : m->initial_vector;
    while (!m->is_at_rest && m->rise_steps < m->age * RISE_STEPS_PER_SECOND) step_rise(m, velocity);
}

/* Not of the life that the mana had when it arrived here, which for a late joiner is not all. */
static float share_left(const life_mana *m) {
    return (float)m->life / LIFE_PER_MANA;
}

static void ease_size(life_mana *m, float seconds) {
    float goal = share_left(m);
    float gap = fabsf(goal - m->size);
    /* Easing alone only ever closes a share of the gap. The least speed makes it arrive. */
    float stride = fmaxf(gap * EASE_PER_SECOND, LEAST_EASE_SPEED) * seconds;
    m->size = stride < gap ? m->size + copysignf(stride, goal - m->size) : goal;
}

/* The spawn's age puts a late joiner, or a late datagram, where the others already are. */
static void on_spawn(onrep_world *world, const onrep_event *event) {
    life_mana *m = onrep_write(world, event->actor);
    m->size = share_left(m);
    m->age = event->age;
    m->position = m->origin;
    m->rise_steps = 0;
    m->is_at_rest = false;
    /* A save may hold one that was still shrinking. */
    m->is_torn_off = m->life == 0 && onrep_is_server(world);
    rise_to_age(m);
}

static void on_role(onrep_world *world, const onrep_event *event) {
    life_mana *m = onrep_write(world, event->actor);
    if (event->flags & ONREP_EVENT_IS_TORN_OFF) m->is_torn_off = true;
}

static const onrep_field_desc fields[] = {
    ONREP_FIELD(life_mana, origin, LEVEL_PLACE, .condition = ONREP_COND_INITIAL_ONLY),
    ONREP_FIELD(life_mana, initial_vector, ONREP_VEC3, .min = -2, .max = 2, .step = 0.001,
                .condition = ONREP_COND_INITIAL_ONLY),
    ONREP_FIELD(life_mana, seed, ONREP_U32, .condition = ONREP_COND_INITIAL_ONLY),
    ONREP_FIELD(life_mana, life, ONREP_I32, .int_max = LIFE_PER_MANA),
};

static const life_mana defaults = {.life = LIFE_PER_MANA};

const onrep_class_desc life_mana_class =
    ONREP_CLASS("life_mana", ONREP_STATE(life_mana, fields), .defaults = &defaults,
                .on_spawn = on_spawn, .on_role = on_role);

onrep_actor life_mana_nearest(onrep_world *world, vec3 place, float range) {
    onrep_actor nearest = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_LIFE_MANA) {
        const life_mana *m = onrep_read(world, actor);
        float distance = ground_distance(place, m->position);
        if (m->life == 0 || distance > range) continue;
        nearest = actor;
        range = distance;
    }
    return nearest;
}

static void spawn(onrep_world *world, vec3 origin) {
    game *g = game_of(world);
    life_mana state = {.origin = origin, .position = origin, .life = LIFE_PER_MANA};
    uint32_t seed = dice_roll(&g->dice) | 1U;
    if (g->settings.sends_seeds) {
        state.seed = seed;
    } else {
        state.initial_vector = roll_vector(seed);
    }
    onrep_actor actor =
        onrep_spawn(world, CLASS_LIFE_MANA, ONREP_DESC(onrep_spawn_desc, .state = &state));
    /* The server must start from the numbers that clients get, and not from finer ones. */
    if (actor) onrep_round(world, actor);
}

void life_mana_drop(onrep_world *world, vec3 place) {
    for (int i = 0; i < LIFE_MANAS_PER_KILL; i++) spawn(world, place);
}

int32_t life_mana_take(onrep_world *world, onrep_actor actor, int32_t wanted) {
    life_mana *m = onrep_write(world, actor);
    int32_t taken = wanted < m->life ? wanted : m->life;
    m->life -= taken;
    /* A destroy would cut the shrinking short. This leaves each machine to finish it. */
    if (taken > 0 && m->life == 0) onrep_tear_off(world, actor);
    return taken;
}

static void animate(life_mana *m, double seconds) {
    m->age += seconds;
    rise_to_age(m);
    ease_size(m, (float)seconds);
}

void life_mana_tick(onrep_world *world) {
    FOR_EACH_ACTOR(actor, world, CLASS_LIFE_MANA) {
        const life_mana *m = onrep_read(world, actor);
        if (m->is_torn_off && m->size == 0) {
            onrep_destroy(world, actor);
        } else if (!m->is_at_rest || m->size != share_left(m)) {
            /* Only then: an actor that is not fetched for writing costs the library no time. */
            animate(onrep_write(world, actor), onrep_tick_seconds(world));
        }
    }
}
