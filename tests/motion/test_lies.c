/* A client that was changed to forge its notes gets nothing past the server. They are written here
 * as docs/messages.md lays them out. */
#include <math.h>

#include "codec/absolute.h"
#include "motion/rig.h"
#include "world/world.h"

enum { FULL_PUSH = 200, NO_PUSH = 100, NO_LIFT = 100, LAST_POSITION = 1000000 };
#define NAN_BITS 0x7FC00000U

typedef struct forgery {
    uint64_t number, view_stamp;
    uint32_t push, aim, blinks;
} forgery;

static void send_note(onrep_world *liar) {
    onr_send_note(&liar->work, &liar->client->connection);
}

static void forge_input(onrep_world *liar, onrep_actor pawn, forgery input) {
    onr_writer *note = onr_begin_note(&liar->motion, ONR_NOTE_INPUT);
    onr_put_handle(note, pawn);
    onr_put(note, 0, 1 + 8); /* no wish for all outcomes, and no check */
    onr_put(note, 0, 1);     /* not held... */
    onr_put(note, 1, 1);     /* ...and whole */
    onr_put_golomb(note, input.number, 12);
    onr_put_golomb(note, 0, 2);
    onr_put_golomb(note, input.view_stamp, ONR_STAMP_ORDER);
    onr_put(note, input.push, 8);
    onr_put(note, NO_LIFT, 8);
    onr_put(note, input.aim, 32);
    onr_put(note, input.blinks, 2);
    onr_put(note, 0, 32);
    send_note(liar);
}

/* Moves a prop along x by so many steps from its default, and sets the bits of its `glide`. */
static void forge_write(onrep_world *liar, onrep_actor prop, uint64_t number, uint64_t time,
                        int64_t steps, uint32_t glide) {
    onr_writer *note = onr_begin_note(&liar->motion, ONR_NOTE_WRITE);
    onr_put_handle(note, prop);
    onr_put_golomb(note, number, 12);
    onr_put_golomb(note, 0, 3);
    onr_put_golomb(note, 0, 12);
    onr_put_golomb(note, time, 24);
    onr_put_golomb(note, 0, 0);
    onr_put_golomb(note, 2, 2);
    onr_put(note, 1, 1);
    onr_put_golomb(note, onr_zigzag(steps), 2);
    onr_put_golomb(note, 0, 2);
    onr_put(note, 0, 1);
    onr_put(note, 1, 1);
    onr_put_golomb(note, onr_zigzag(glide), 2);
    send_note(liar);
}

static uint64_t next_number(const onrep_world *liar) {
    return onrep_current_tick(liar) + 1;
}

static void forged_input_counts_only_if_it_is_valid_and_the_owners(void **state) {
    static const forgery bad[] = {{.push = FULL_PUSH + 1},
                                  {.push = FULL_PUSH, .aim = NAN_BITS},
                                  {.push = FULL_PUSH, .blinks = 3}};
    rig *r = rig_start(state, (rig_desc){.has_other = true});
    onrep_world *liar = r->player->world;
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    for (size_t i = 0; i < ONREP_COUNT(bad); i++) {
        forgery input = bad[i];
        input.number = next_number(liar);
        forge_input(liar, pawn, input);
        rig_run(r, 0.5);
        assert_int_equal(count_warnings(r->server->world, ONREP_ERROR_VALUE), i + 1);
    }
    forge_input(r->other->world, pawn, (forgery){next_number(liar), .push = FULL_PUSH});
    rig_run(r, 0.5);
    assert_near(x_of(r->server->world, pawn), 0, 0);

    /* The honest notes that follow rest on the last one. */
    forge_input(liar, pawn, (forgery){next_number(liar), .push = FULL_PUSH});
    forge_input(liar, pawn, (forgery){next_number(liar) + 1, .push = NO_PUSH});
    rig_run(r, 0.5);
    assert_near(x_of(r->server->world, pawn), SPEED / 30, 0.001);
}

static void flood_of_inputs_gains_no_speed_and_takes_no_memory(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    uint64_t number = next_number(r->player->world);
    size_t bytes = 0;
    for (int tick = 0; tick < 90; tick++) {
        if (tick == 45) bytes = allocator_of(r->server->world)->live_bytes;
        for (int i = 0; i < 40; i++)
            forge_input(r->player->world, pawn, (forgery){number++, .push = FULL_PUSH});
        if (tick % 20 == 19) number *= 1000;
        rig_tick(r, r->server);
    }
    assert_between(x_of(r->server->world, pawn), 2 * SPEED, 3 * SPEED + 0.01);
    assert_between(allocator_of(r->server->world)->live_bytes, 0, (double)bytes + 1024);
}

static onrep_actor target;
static double rewound_by;

static void rewind_target(onrep_world *world, const onrep_event *event) {
    if (((const controls *)event->data)->push == 0) return;
    const mover *rewound = onrep_rewind(world, target, event->peer);
    rewound_by = rewound ? (x_of(world, target) - rewound->position[0]) / SPEED : INFINITY;
}

static double rewind_for_claim(rig *r, onrep_actor pawn, double seconds_ago) {
    double moment = (double)onrep_current_tick(r->server->world) - seconds_ago * 30;
    rewound_by = NAN;
    forge_input(r->player->world, pawn,
                (forgery){next_number(r->player->world), (uint64_t)(moment * ONR_STAMPS_PER_TICK),
                          .push = FULL_PUSH});
    rig_run(r, 0.5);
    return rewound_by;
}

static void forged_view_time_reaches_neither_past_the_limit_nor_the_future(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    target = rig_spawn_running(r, RUNNER);
    r->server->on_step = rewind_target;
    assert_between(rewind_for_claim(r, pawn, 0.3), 0.3, 0.5);
    assert_true(isinf(rewind_for_claim(r, pawn, 0.51)));
    assert_between(rewind_for_claim(r, pawn, -1e9), 0, 1.0 / 29);
}

static void forged_outage_reaches_no_further_back_than_the_limit(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    target = rig_spawn_running(r, RUNNER);
    r->server->on_step = rewind_target;
    for (uint64_t age = 4; age < 40; age += 3) {
        onr_writer *note = onr_begin_note(&r->player->world->motion, ONR_NOTE_OUTAGE);
        onr_put_golomb(note, onrep_current_tick(r->server->world) - age, 12);
        onr_put_golomb(note, 1, 2);
        onr_put_golomb(note, (uint64_t)1 << 40, 7);
        send_note(r->player->world);
        assert_between(rewind_for_claim(r, pawn, 0.1), 0, 0.5 + 1.0 / 29);
    }
}

static void forged_write_counts_only_if_it_is_valid_and_the_owners(void **state) {
    rig *r = rig_start(state, (rig_desc){.has_other = true});
    onrep_world *liar = r->player->world;
    onrep_actor prop = rig_spawn(r, PROP, r->player);
    forge_write(liar, prop, 1, 0, LAST_POSITION / 2 + 1, 0);
    forge_write(liar, prop, 2, 0, -((int64_t)1 << 40), 0);
    forge_write(liar, prop, 3, 0, 100, NAN_BITS);
    forge_write(r->other->world, prop, 4, 0, 100, 0);
    forge_write(liar, rig_spawn(r, RUNNER, r->player), 5, 0, 100, 0);
    rig_run(r, 1);
    assert_int_equal(count_warnings(r->server->world, ONREP_ERROR_VALUE), 3);
    assert_near(x_of(r->server->world, prop), 0, 0);

    forge_write(liar, prop, 6, 0, 100, 0);
    rig_run(r, 1);
    assert_near(x_of(r->server->world, prop), 1, 0.001);
}

static void forged_capture_times_give_no_value_beyond_those_written(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor prop = rig_spawn(r, PROP, r->player);
    double furthest = 0;
    for (uint64_t number = 1; number < 2000; number++) {
        uint64_t time = number * 166 + (uint64_t)exp2(25 + 25 * rig_random()) * (number / 50 % 2);
        forge_write(r->player->world, prop, number, time, (int64_t)(number % 2) * 100, 0);
        rig_frame(r, r->server);
        assert_between(x_of(r->server->world, prop), 0, 1.001);
        furthest = fmax(furthest, x_of(r->server->world, prop));
    }
    assert_true(furthest > 0);
}

static void flood_of_bad_notes_does_not_flood_the_log(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    onrep_actor prop = rig_spawn(r, PROP, r->player);
    for (uint64_t i = 1; i <= 1200; i++) {
        forge_input(r->player->world, pawn, (forgery){i, .blinks = 3});
        forge_write(r->player->world, prop, i, 0, 0, NAN_BITS);
        if (i % 10 == 0) rig_frame(r, r->player);
    }
    assert_between(onrep_get_world_stats(r->server->world)->warnings, 2, 20);
}

static void flood_of_requests_for_the_time_is_not_echoed(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    uint64_t before = onrep_get_world_stats(r->server->world)->bytes_sent;
    for (int i = 0; i < 1000; i++) {
        onr_put(onr_begin_note(&r->player->world->motion, ONR_NOTE_TIME), 0, 24);
        send_note(r->player->world);
    }
    rig_run(r, 0.5);
    assert_between(onrep_get_world_stats(r->server->world)->bytes_sent - before, 1, 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EACH_CLIENT(forged_input_counts_only_if_it_is_valid_and_the_owners),
        AS_CLIENT(flood_of_inputs_gains_no_speed_and_takes_no_memory),
        AS_CLIENT(forged_view_time_reaches_neither_past_the_limit_nor_the_future),
        AS_CLIENT(forged_outage_reaches_no_further_back_than_the_limit),
        AS_EACH_CLIENT(forged_write_counts_only_if_it_is_valid_and_the_owners),
        AS_CLIENT(forged_capture_times_give_no_value_beyond_those_written),
        AS_CLIENT(flood_of_bad_notes_does_not_flood_the_log),
        AS_CLIENT(flood_of_requests_for_the_time_is_not_echoed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
