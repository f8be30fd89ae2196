/* The rocks' rules: rigid bodies tumble through a hollow sphere, and bounce off its wall and each
 * other. Physics runs twice a tick. */
#include <math.h>

#include "base/random.h"
#include "rules.h"
#include "tools.h"

enum { STEPS_PER_TICK = 2 };
static const float STEP_SECONDS = 1.0F / (WL_TICK_RATE * STEPS_PER_TICK);
static const float WALL_RADIUS = 31.5F, MOST_SPIN = 0.785F; /* metres; radians a second */
static const float POSITION_STEP = 0.01F, ROTATION_STEP = 0.001F;

typedef struct transform {
    float position[3], rotation[4];
} transform;

typedef struct rock {
    transform pose;
    float velocity[3], spin[3];
    float radius, cruising_speed;
    onrep_actor actor;
} rock;

typedef struct belt {
    onrep_schema *schema;
    uint64_t random;
    rock *rocks, *end;
} belt;

static float dot(const float *a, const float *b, int size) {
    float sum = 0;
    for (int i = 0; i < size; i++) sum += a[i] * b[i];
    return sum;
}

static float length_of(const float *vector, int size) {
    return sqrtf(dot(vector, vector, size));
}

static void set_length(float *vector, int size, float length) {
    float factor = length / length_of(vector, size);
    for (int i = 0; i < size; i++) vector[i] *= factor;
}

static void add_scaled(float *vector, const float *other, float factor) {
    for (int i = 0; i < 3; i++) vector[i] += other[i] * factor;
}

static float between(belt *game, float least, float most) {
    return least + (most - least) * (float)onr_random_share(&game->random);
}

static void pick_in_sphere(belt *game, float *point, float radius) {
    do {
        for (int i = 0; i < 3; i++) point[i] = between(game, -radius, radius);
    } while (length_of(point, 3) > radius);
}

static void launch(belt *game, rock *one) {
    float *rotation = one->pose.rotation;
    one->radius = between(game, 0.375F, 1.5F);
    one->cruising_speed = between(game, 1, 4);
    pick_in_sphere(game, one->pose.position, WALL_RADIUS);
    pick_in_sphere(game, one->spin, MOST_SPIN);
    pick_in_sphere(game, one->velocity, 1);
    set_length(one->velocity, 3, one->cruising_speed);
    pick_in_sphere(game, rotation, 1);
    rotation[3] = sqrtf(fmaxf(0, 1 - dot(rotation, rotation, 3)));
}

static void *open_belt(const plan *what, const onrep_schema **schema) {
    const onrep_field_desc fields[] = {
        ONREP_FIELD(transform, position, ONREP_VEC3, .min = -100, .max = 100, .step = 0.01),
        ONREP_FIELD(transform, rotation, ONREP_QUAT, .step = 0.001),
    };
    const onrep_class_desc classes[] = {ONREP_CLASS("rock", ONREP_STATE(transform, fields))};
    belt *game = zeroed(1, sizeof *game);
    *schema = game->schema = declared(ONREP_SCHEMA(classes));
    game->random = what->seed;
    game->rocks = zeroed((size_t)what->scene.actors, sizeof(rock));
    game->end = game->rocks + what->scene.actors;
    for (rock *one = game->rocks; one < game->end; one++) launch(game, one);
    return game;
}

static void close_belt(void *context) {
    belt *game = context;
    onrep_schema_destroy(game->schema);
    free(game->rocks);
    free(game);
}

static void populate(void *context, onrep_world *server) {
    const belt *game = context;
    for (rock *one = game->rocks; one < game->end; one++) {
        one->actor = onrep_spawn(server, 0, ONREP_DESC(onrep_spawn_desc, .state = &one->pose));
        must(server, one->actor != 0);
    }
}

static onrep_actor avatar_of(void *context, int32_t client) {
    (void)context;
    (void)client;
    return 0;
}

/* A rock regains its cruising speed at 1 m/s^2, so that the belt neither heats up nor sorts itself.
 */
static void fly(rock *one) {
    float *position = one->pose.position, speed = length_of(one->velocity, 3);
    float gain = fmaxf(-STEP_SECONDS, fminf(one->cruising_speed - speed, STEP_SECONDS));
    set_length(one->velocity, 3, speed + gain);
    float outward = dot(one->velocity, position, 3), squared = dot(position, position, 3);
    if (outward > 0 && squared > WALL_RADIUS * WALL_RADIUS)
        add_scaled(one->velocity, position, -2 * outward / squared);
    add_scaled(position, one->velocity, STEP_SECONDS);
}

/* A quaternion changes at half the product of the spin and itself. */
static void tumble(rock *one) {
    float *rotation = one->pose.rotation, product[4];
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        product[i] =
            one->spin[i] * rotation[3] + one->spin[j] * rotation[k] - one->spin[k] * rotation[j];
    }
    product[3] = -dot(one->spin, rotation, 3);
    for (int i = 0; i < 4; i++) rotation[i] += product[i] * STEP_SECONDS / 2;
    set_length(rotation, 4, 1);
}

/* An elastic bounce, after which both spin anew. */
static void collide(belt *game, rock *a, rock *b) {
    float apart[3], reach = a->radius + b->radius;
    for (int i = 0; i < 3; i++) apart[i] = a->pose.position[i] - b->pose.position[i];
    float squared = dot(apart, apart, 3);
    if (squared > reach * reach) return;
    float closing = dot(b->velocity, apart, 3) - dot(a->velocity, apart, 3);
    if (closing <= 0) return;
    float mass_a = powf(a->radius, 3), mass_b = powf(b->radius, 3);
    float push = 2 * closing / squared / (mass_a + mass_b);
    add_scaled(a->velocity, apart, push * mass_b);
    add_scaled(b->velocity, apart, -push * mass_a);
    pick_in_sphere(game, a->spin, MOST_SPIN);
    pick_in_sphere(game, b->spin, MOST_SPIN);
}

static void step(void *context) {
    belt *game = context;
    for (int i = 0; i < STEPS_PER_TICK; i++) {
        for (rock *one = game->rocks; one < game->end; one++) {
            fly(one);
            tumble(one);
            for (rock *other = game->rocks; other < one; other++) collide(game, one, other);
        }
    }
}

static void write_poses(void *context, onrep_world *server) {
    const belt *game = context;
    for (const rock *one = game->rocks; one < game->end; one++)
        *(transform *)onrep_write(server, one->actor) = one->pose;
}

/* A quaternion and its negative are one rotation, and its largest part is worked out from the other
 * three, with their errors. */
static bool is_near(const transform *held, const transform *real) {
    float sign = copysignf(1, dot(held->rotation, real->rotation, 4));
    bool is_so = true;
    for (int i = 0; i < 3; i++)
        is_so &= fabsf(held->position[i] - real->position[i]) <= 0.51F * POSITION_STEP;
    for (int i = 0; i < 4; i++)
        is_so &= fabsf(sign * held->rotation[i] - real->rotation[i]) <= 1.6F * ROTATION_STEP;
    return is_so;
}

static uint32_t check(void *context, int32_t client, onrep_world *world, bool is_clean) {
    (void)client;
    (void)is_clean;
    const belt *game = context;
    uint32_t failures = 0;
    for (const rock *one = game->rocks; one < game->end; one++) {
        const transform *held = onrep_read(world, one->actor);
        failures += !held || !is_near(held, &one->pose);
    }
    return failures;
}

const rules rock_rules = {.open = open_belt,
                          .close = close_belt,
                          .populate = populate,
                          .avatar_of = avatar_of,
                          .step = step,
                          .write = write_poses,
                          .check = check};
