/* The owner runs the step ahead of the server, and is corrected when they differ. */
#include <math.h>

#include "motion/rig.h"

static void steer_anew(onrep_world *world) {
    seat_of(world)->input.push = (float)rig_random();
    seat_of(world)->input.lift = (float)rig_random();
}

static void assert_agreed_at_rest(rig *r, const seat *owner, onrep_actor pawn) {
    r->player->on_tick = NULL;
    r->player->input = (controls){0};
    rig_run(r, 5);
    assert_near(x_of(owner->world, pawn), x_of(r->server->world, pawn), 0);
    assert_near(drawn_x(owner->world, pawn), x_of(r->server->world, pawn), 0.005);
}

static void owner_moves_on_the_tick_of_the_key_press(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &lossy_line});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->input.push = 1;
    rig_tick(r, r->player);
    assert_near(x_of(r->player->world, pawn), SPEED / 30, 0.001);
    rig_frame(r, r->player);
    assert_true(drawn_x(r->player->world, pawn) > 0);
    if (r->player != r->server) assert_near(x_of(r->server->world, pawn), 0, 0);
}

static void owners_view_is_even_between_ticks(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .hz = 144});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->input.push = 1;
    rig_run(r, 1);
    watch(r->player, pawn);
    rig_run(r, 20);
    assert_between(r->player->trail.uneven_frames / r->player->trail.frames, 0, 0.01);
}

/* The step leaves values between those that can travel, and builds on them in the next tick. */
static void quantisation_alone_causes_no_correction(void **state) {
    static const struct {
        uint32_t tick_rate;
        double hz;
    } cases[] = {{30, 60}, {30, 23}, {10, 144}, {64, 60}, {120, 50}};
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        rig *r = rig_start(state, (rig_desc){.line = &jittery_line,
                                             .seed = i,
                                             .hz = cases[i].hz,
                                             .server.tick_rate = cases[i].tick_rate});
        onrep_actor pawn = rig_spawn(r, PAWN, r->player);
        r->player->on_tick = steer_anew;
        rig_run(r, 20);
        assert_agreed_at_rest(r, r->player, pawn);
        assert_int_equal(stats_of(r->player).corrections, 0);
        assert_int_equal(r->player->replays, 0);
    }
}

static void loss_seldom_causes_a_correction(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &lossy_line});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->on_tick = steer_anew;
    rig_run(r, 60);
    assert_between(stats_of(r->player).corrections, 0, (double)r->player->steps / 100);
    assert_agreed_at_rest(r, r->player, pawn);
}

static void shove_is_corrected_with_no_jump_in_the_view(void **state) {
    for (int is_running = 0; is_running < 2; is_running++) {
        rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .hz = 144});
        onrep_actor pawn = rig_spawn(r, PAWN, r->player);
        r->player->input.push = (float)is_running;
        rig_run(r, 1);
        watch(r->player, pawn);
        edit(r->server->world, pawn)->position[0] += 1.003F;
        rig_run(r, 1);

        assert_int_equal(stats_of(r->player).corrections, 1);
        assert_between(r->player->trail.slowest - is_running * SPEED, -0.6, 0.6);
        assert_between((r->player->trail.fastest - is_running * SPEED) / 144, 0.01, 0.08);
        assert_agreed_at_rest(r, r->player, pawn);
    }
}

static uint32_t last_number, last_first_run;

static void check_order(onrep_world *world, const onrep_event *event) {
    uint32_t number = ((const controls *)event->data)->number;
    assert_true(event->flags & ONREP_EVENT_IS_PREDICTED);
    assert_int_equal(event->peer, onrep_local_peer(world));
    if (event->flags & ONREP_EVENT_IS_REPLAY) {
        assert_true(number <= last_first_run);
        assert_true(last_number == last_first_run || number == last_number + 1);
    } else {
        assert_int_equal(last_number, last_first_run);
        assert_int_equal(number, ++last_first_run);
    }
    last_number = number;
}

static void replay_is_told_from_a_first_run_and_repeats_the_pending_inputs(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    last_number = last_first_run = r->player->input.number;
    r->player->on_step = check_order;
    r->player->on_tick = steer_anew;
    for (int shove = 0; shove < 5; shove++) {
        edit(r->server->world, pawn)->glide += 3;
        rig_run(r, 1);
    }
    onrep_motion_stats stats = stats_of(r->player);
    assert_int_equal(stats.corrections, 5);
    assert_between(stats.replayed_steps, 5 * 4, 5 * 10);
    assert_int_equal(stats.replayed_steps, r->player->replays);
    assert_int_equal(stats.predicted_steps, r->player->steps);
}

static void owners_own_write_to_a_predicted_field_is_corrected(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &lossy_line});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    edit(r->player->world, pawn)->position[0] = 99;
    assert_agreed_at_rest(r, r->player, pawn);
    assert_near(x_of(r->player->world, pawn), 0, 0);
}

static void change_to_another_field_causes_no_correction(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->on_tick = steer_anew;
    edit(r->server->world, pawn)->life = 3;
    rig_run(r, 1);
    assert_int_equal(view_of(r->player->world, pawn)->life, 3);
    assert_int_equal(stats_of(r->player).corrections, 0);
}

static void assert_never_between(rig *r, onrep_actor pawn) {
    for (int frame = 0; frame < 144; frame++) {
        rig_frame(r, r->player);
        assert_near(remainder(drawn_x(r->player->world, pawn), BLINK_METRES), 0, 0.01);
    }
    assert_near(drawn_x(r->player->world, pawn), BLINK_METRES, 0.01);
}

static void servers_teleport_is_not_smoothed(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &lossy_line, .hz = 144});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    watch(r->player, pawn);
    edit(r->server->world, pawn)->position[0] = BLINK_METRES;
    assert_ok(onrep_teleport(r->server->world, pawn));
    assert_never_between(r, pawn);
}

static void step_can_teleport(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .hz = 144});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->input.blinks = 1;
    assert_never_between(r, pawn);
    assert_int_equal(stats_of(r->player).corrections, 0);
}

static void pawn_changes_hands_with_no_jump(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .has_other = true});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    seat *owners[] = {r->other, r->player, r->other};
    r->player->input.push = r->other->input.push = 1;
    watch(r->player, pawn);
    watch(r->other, pawn);
    for (size_t i = 0; i < ONREP_COUNT(owners); i++) {
        rig_run(r, 3);
        assert_ok(onrep_set_owner(r->server->world, pawn, owners[i]->peer));
    }
    rig_run(r, 1);
    for (size_t i = 0; i < 2; i++) {
        assert_between(owners[i]->trail.slowest, -1.5 * SPEED, SPEED);
        assert_between(owners[i]->trail.fastest, SPEED, 2 * SPEED);
    }
    uint64_t steps = r->player->steps;
    r->other->input.push = 0;
    assert_agreed_at_rest(r, r->other, pawn);
    assert_agreed_at_rest(r, r->player, pawn);
    if (r->player != r->server) assert_int_equal(r->player->steps, steps);
}

static void pawn_that_is_taken_and_given_back_at_once_still_obeys(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &lossy_line});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->input.push = 1;
    assert_ok(onrep_set_owner(r->server->world, pawn, 0));
    assert_ok(onrep_set_owner(r->server->world, pawn, r->player->peer));
    rig_run(r, 2);
    assert_agreed_at_rest(r, r->player, pawn);
    assert_near(x_of(r->server->world, pawn), 2 * SPEED, 1);
}

static void player_can_drive_several_pawns(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
    onrep_actor pawns[3];
    for (size_t i = 0; i < ONREP_COUNT(pawns); i++) pawns[i] = rig_spawn(r, PAWN, r->player);
    r->player->on_tick = steer_anew;
    rig_run(r, 20);
    for (size_t i = 0; i < ONREP_COUNT(pawns); i++) assert_agreed_at_rest(r, r->player, pawns[i]);
    assert_int_equal(stats_of(r->player).corrections, 0);
}

static void owner_is_corrected_after_a_silence_longer_than_its_memory(void **state) {
    for (int is_deaf = 0; is_deaf < 2; is_deaf++) {
        rig *r = rig_start(state, (rig_desc){.line = &steady_line});
        onrep_actor pawn = rig_spawn(r, PAWN, r->player);
        r->player->input.push = 1;
        rig_set_line(r, is_deaf ? &dead_line : &steady_line, is_deaf ? &steady_line : &dead_line);
        edit(r->server->world, pawn)->position[0] = -9;
        rig_run(r, 6);
        rig_set_line(r, &steady_line, &steady_line);
        assert_agreed_at_rest(r, r->player, pawn);
    }
}

static void prediction_ends_with_the_connection(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->input.push = 1;
    watch(r->player, pawn);
    rig_run(r, 1);
    assert_ok(onrep_close(r->server->world, NULL));
    rig_run(r, 5);
    assert_between(x_of(r->player->world, pawn), 3, SPEED);
    assert_near(drawn_x(r->player->world, pawn), x_of(r->player->world, pawn), 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EVERYONE(owner_moves_on_the_tick_of_the_key_press),
        AS_EVERYONE(owners_view_is_even_between_ticks),
        AS_EACH_CLIENT(quantisation_alone_causes_no_correction),
        AS_CLIENT(loss_seldom_causes_a_correction),
        AS_EACH_CLIENT(shove_is_corrected_with_no_jump_in_the_view),
        AS_EACH_CLIENT(replay_is_told_from_a_first_run_and_repeats_the_pending_inputs),
        AS_CLIENT(owners_own_write_to_a_predicted_field_is_corrected),
        AS_CLIENT(change_to_another_field_causes_no_correction),
        AS_EVERYONE(servers_teleport_is_not_smoothed),
        AS_EVERYONE(step_can_teleport),
        AS_EACH_CLIENT(pawn_changes_hands_with_no_jump),
        AS_HOST(pawn_changes_hands_with_no_jump),
        AS_CLIENT(pawn_that_is_taken_and_given_back_at_once_still_obeys),
        AS_EVERYONE(player_can_drive_several_pawns),
        AS_CLIENT(owner_is_corrected_after_a_silence_longer_than_its_memory),
        AS_CLIENT(prediction_ends_with_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
