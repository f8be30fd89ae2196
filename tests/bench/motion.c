/* One player, who steers anew in every tick and watches a runner that the server moves. */
#include "motion.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICK_RATE = 30, WARM_UP_SECONDS = 10, RUN_SECONDS = 190 };
enum { MOST_TICKS = 2 * RUN_SECONDS * TICK_RATE };
enum { PAWN, RUNNER };

#define SPEED 6.0
#define LOSS 0.05
#define REFUSED_REWIND_METRES 100.0 /* a miss by any measure */
#define FASTEST_TURN 3.14159        /* radians a second */
#define FIRST_HEADING 0.6           /* along neither axis, so that rounding shows */

typedef struct body {
    float position[2];
} body;

typedef struct controls {
    float push[2];
    uint32_t number;
} controls;

typedef struct run {
    onrep_world *server, *client;
    onrep_actor pawn, runner;
    uint64_t random;
    bool is_turning, is_measuring;
    double position[2], heading, turn; /* the runner's, unrounded */
    uint64_t first_tick;               /* in which it stood at the origin */
    double now,
        tick_zero; /* by the simulator's clock, which the library's estimates do not touch */
    uint64_t replayed_tick;
    double ticks, corrected_ticks;

    uint32_t given, stepped;
    body drawn[MOST_TICKS]; /* the runner, when each input was given */
    double rewind_errors[MOST_TICKS];
    size_t rewinds;

    body last_drawn;
    double frames, uneven_frames, delay_sum, worst_delay, worst_clock_error;
    onrep_motion_stats on_server;
} run;

/* From -1 to 1. */
static double next_random(run *r) {
    r->random = r->random * 6364136223846793005U + 1442695040888963407U;
    return (double)(r->random >> 40) / (1 << 23) - 1;
}

static double distance(const body *a, const body *b) {
    return hypot((double)a->position[0] - b->position[0], (double)a->position[1] - b->position[1]);
}

static void step_pawn(onrep_world *world, const onrep_event *event) {
    run *r = onrep_world_user(world);
    const controls *input = event->data;
    body *pawn = onrep_write(world, event->actor);
    for (int i = 0; i < 2; i++) pawn->position[i] += input->push[i] * (float)(SPEED / TICK_RATE);
    if (world == r->client && !(event->flags & ONREP_EVENT_IS_REPLAY)) {
        r->ticks++;
        r->corrected_ticks += r->replayed_tick == onrep_current_tick(world);
    } else if (world == r->client) {
        r->replayed_tick = onrep_current_tick(world);
    }
    /* A repeated input is no act of the player's. */
    if (world != r->server || !r->is_measuring || input->number <= r->stepped) return;
    r->stepped = input->number;
    const body *rewound = onrep_rewind(world, r->runner, event->peer);
    if (!rewound && onrep_last_error(world)->code != ONREP_ERROR_LIMIT)
        give_up("%s", onrep_last_error(world)->message);
    r->rewind_errors[r->rewinds++] =
        rewound ? distance(rewound, &r->drawn[input->number]) : REFUSED_REWIND_METRES;
}

static onrep_schema *create_schema(uint32_t class_flags) {
    const onrep_field_desc pawn_fields[] = {
        ONREP_FIELD(body, position, ONREP_VEC2, .min = -2000, .max = 2000, .step = 0.01,
                    .flags = ONREP_INTERPOLATE | ONREP_PREDICTED)};
    const onrep_field_desc runner_fields[] = {ONREP_FIELD(body, position, ONREP_VEC2, .min = -2000,
                                                          .max = 2000, .step = 0.01,
                                                          .flags = ONREP_INTERPOLATE)};
    const onrep_field_desc input_fields[] = {
        ONREP_FIELD(controls, push, ONREP_VEC2, .min = -1, .max = 1, .step = 0.01),
        ONREP_FIELD(controls, number, ONREP_U32, .int_max = MOST_TICKS)};
    const onrep_class_desc classes[] = {
        ONREP_CLASS("pawn", ONREP_STATE(body, pawn_fields), ONREP_INPUT(controls, input_fields),
                    .on_step = step_pawn, .flags = class_flags),
        ONREP_CLASS("runner", ONREP_STATE(body, runner_fields), .flags = class_flags)};
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    if (!schema) give_up("%s", error.message);
    return schema;
}

static onrep_world *add_world(run *r, onrep_simulator *network, const onrep_schema *schema,
                              uint32_t mode) {
    onrep_error error;
    onrep_world *world =
        onrep_world_create(ONREP_DESC(onrep_world_desc, .mode = mode, .schema = schema,
                                      .tick_rate = TICK_RATE, .user = r),
                           &error);
    if (!world || onrep_simulator_add(network, world, &error) != ONREP_OK)
        give_up("%s", error.message);
    return world;
}

static void move_runner(run *r) {
    if (!r->runner) {
        r->runner = onrep_spawn(r->server, RUNNER, NULL);
        r->first_tick = onrep_current_tick(r->server);
        r->tick_zero = onrep_next_tick_time(r->server) - (double)(r->first_tick + 1) / TICK_RATE;
        must(r->server, r->runner != 0);
        return;
    }
    if (r->is_turning && onrep_current_tick(r->server) % (TICK_RATE / 2) == 0)
        r->turn = FASTEST_TURN * next_random(r);
    r->heading += r->turn / TICK_RATE;
    r->position[0] += cos(r->heading) * SPEED / TICK_RATE;
    r->position[1] += sin(r->heading) * SPEED / TICK_RATE;
    *(body *)onrep_write(r->server, r->runner) =
        (body){{(float)r->position[0], (float)r->position[1]}};
}

static void run_server(run *r) {
    for (const onrep_event *event; (event = onrep_poll(r->server)) != NULL;) {
        if (event->type != ONREP_EVENT_PEER_JOINED) continue;
        r->pawn = onrep_spawn(r->server, PAWN, ONREP_DESC(onrep_spawn_desc, .owner = event->peer));
    }
    while (onrep_next_tick(r->server)) move_runner(r);
}

static void run_client(run *r) {
    must(r->client, onrep_dispatch(r->client) == ONREP_OK);
    while (onrep_next_tick(r->client)) {
        if (!onrep_exists(r->client, r->pawn) || !onrep_exists(r->client, r->runner)) continue;
        controls input = {.number = ++r->given};
        for (int i = 0; i < 2; i++) input.push[i] = (float)next_random(r);
        r->drawn[input.number] = *(const body *)onrep_view(r->client, r->runner);
        must(r->client, onrep_give_input(r->client, r->pawn, &input) == ONREP_OK);
    }
}

/* The delay and the evenness mean something only for a runner that does not turn. */
static void measure_frame(run *r, double seconds) {
    const body *drawn = onrep_view(r->client, r->runner);
    if (!drawn) give_up("%s", onrep_last_error(r->client)->message);
    if (r->is_measuring) {
        double now = r->now - r->tick_zero;
        double along = drawn->position[0] * cos(r->heading) + drawn->position[1] * sin(r->heading);
        double delay = now - (double)r->first_tick / TICK_RATE - along / SPEED;
        r->frames++;
        r->uneven_frames += fabs(distance(drawn, &r->last_drawn) / (SPEED * seconds) - 1) > 0.1;
        r->delay_sum += delay;
        r->worst_delay = fmax(r->worst_delay, delay);
        r->worst_clock_error = fmax(r->worst_clock_error, fabs(onrep_server_time(r->client) - now));
    }
    r->last_drawn = *drawn;
}

typedef struct setting {
    int32_t hz;
    double loss, burst;
    bool is_turning;
    uint32_t class_flags;
} setting;

static void play(run *r, uint64_t seed, setting with) {
    int32_t hz = with.hz;
    memset(r, 0, sizeof *r);
    r->random = seed;
    r->is_turning = with.is_turning;
    r->heading = FIRST_HEADING;
    onrep_faults faults = {.size = sizeof faults,
                           .delay = 0.075,
                           .jitter = 0.02,
                           .loss = with.loss,
                           .burst = with.burst};
    onrep_error error;
    onrep_simulator *network = onrep_simulator_create(
        ONREP_DESC(onrep_simulator_desc, .seed = seed, .faults = &faults), &error);
    if (!network) give_up("%s", error.message);
    onrep_schema *schema = create_schema(with.class_flags);
    r->server = add_world(r, network, schema, ONREP_MODE_DEDICATED);
    r->client = add_world(r, network, schema, ONREP_MODE_CLIENT);
    for (int32_t frame = 0; frame < RUN_SECONDS * hz; frame++) {
        if (onrep_simulator_advance(network, 1.0 / hz, &error) != ONREP_OK)
            give_up("%s", error.message);
        r->now = onrep_simulator_time(network);
        r->is_measuring = frame >= WARM_UP_SECONDS * hz;
        run_server(r);
        run_client(r);
        if (r->is_measuring || onrep_exists(r->client, r->runner)) measure_frame(r, 1.0 / hz);
    }
    r->on_server = *onrep_get_motion_stats(r->server);
    if (!r->rewinds) give_up("no input reached the server");
    onrep_simulator_destroy(network);
    onrep_world_destroy(r->client);
    onrep_world_destroy(r->server);
    onrep_schema_destroy(schema);
}

static double corrected_share(const run *r) {
    return r->corrected_ticks / r->ticks;
}

motion_figures motion_measure(uint64_t seed, double burst) {
    motion_figures out;
    run *r = zeroed(1, sizeof *r);
    uint32_t flags = burst > 0 ? ONREP_LONG_EXTRAPOLATION : 0;
    play(r, seed, (setting){60, LOSS, burst, true, flags});
    out.clock_error_ms = 1000 * r->worst_clock_error;
    out.corrected_share = corrected_share(r);
    out.input_buffer_ticks =
        TICK_RATE * r->on_server.input_wait / (double)r->on_server.inputs_applied;
    out.rewind_error_cm = 100 * percentile(r->rewind_errors, r->rewinds, 0.99);
    play(r, seed, (setting){60, 0, 0, true, flags});
    out.corrected_share_lossless = corrected_share(r);
    play(r, seed, (setting){144, LOSS, burst, false, flags});
    out.uneven_share = r->uneven_frames / r->frames;
    out.view_delay_ms = 1000 * r->delay_sum / r->frames;
    out.view_delay_worst_ms = 1000 * r->worst_delay;
    if (flags) play(r, seed, (setting){144, LOSS, burst, false, 0});
    out.unflagged_delay_worst_ms = 1000 * r->worst_delay;
    free(r);
    return out;
}

static void report_line(report *out, bool is_json, uint64_t seed, double burst) {
    motion_figures got = motion_measure(seed, burst);
    const struct {
        const char *key;
        double value, target;
        int decimals;
    } rows[] = {{"clock_error_ms", got.clock_error_ms, 6, 2},
                {"corrected_share", got.corrected_share, 0.01, 4},
                {"corrected_share_lossless", got.corrected_share_lossless, 0, 4},
                {"input_buffer_ticks", got.input_buffer_ticks, 3, 2},
                {"uneven_share", got.uneven_share, 0.01, 4},
                {"view_delay_ms", got.view_delay_ms, 200, 1},
                {"view_delay_worst_ms", got.view_delay_worst_ms, 200, 1},
                {"rewind_error_cm", got.rewind_error_cm, 3, 2}};
    if (!is_json) {
        printf("motion, at 150 ms of round trip, 20 ms of jitter and 5%% loss%s\n",
               burst > 0 ? " in bursts of three, with ONREP_LONG_EXTRAPOLATION" : "");
    }
    for (size_t i = 0; i < ONREP_COUNT(rows); i++) {
        char key[64];
        (void)snprintf(key, sizeof key, "%s%s", burst > 0 ? "burst_" : "", rows[i].key);
        if (burst > 0 && strstr(key, "lossless")) continue;
        if (is_json) {
            report_real(out, key, rows[i].value, rows[i].decimals);
        } else {
            printf("  %-26s%8.*f   at most %-5g %s\n", key, rows[i].decimals, rows[i].value,
                   rows[i].target, rows[i].value <= rows[i].target ? "met" : "MISSED");
        }
    }
    if (burst > 0 && is_json) {
        report_real(out, "burst_unflagged_delay_worst_ms", got.unflagged_delay_worst_ms, 1);
    } else if (burst > 0) {
        printf("  without that flag, the worst delay is %.1f ms\n", got.unflagged_delay_worst_ms);
    }
}

void motion_report(uint64_t seed, bool is_json) {
    report out = {.is_json = true};
    report_line(&out, is_json, seed, 0);
    report_line(&out, is_json, seed, MOTION_BURST);
    if (is_json) report_end(&out);
}
