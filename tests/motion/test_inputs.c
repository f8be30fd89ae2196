/* The server applies one of its owner's inputs to an actor in each tick. */
#include "motion/rig.h"

enum { MOST_STEPS = 4096 };

/* The numbers of the inputs that the server has stepped since `start`. */
static uint32_t numbers[MOST_STEPS];
static size_t step_count;

static void note_step(onrep_world *world, const onrep_event *event) {
    assert_int_equal(event->flags, 0);
    assert_int_equal(event->peer, onrep_owner_of(world, event->actor));
    assert_int_equal(event->data_size, sizeof(controls));
    assert_true(step_count < MOST_STEPS);
    numbers[step_count++] = ((const controls *)event->data)->number;
}

static onrep_actor start(rig *r) {
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->input.push = 1;
    rig_run(r, 3);
    step_count = 0;
    r->server->on_step = note_step;
    return pawn;
}

static size_t steps_out_of_turn(void) {
    size_t count = 0;
    for (size_t i = 1; i < step_count; i++) count += numbers[i] != numbers[i - 1] + 1;
    return count;
}

static double wait_in_ticks(rig *r, double seconds) {
    onrep_motion_stats before = stats_of(r->server);
    rig_run(r, seconds);
    onrep_motion_stats after = stats_of(r->server);
    return (after.input_wait - before.input_wait) / onrep_tick_seconds(r->server->world) /
           (double)(after.inputs_applied - before.inputs_applied);
}

static void each_input_is_applied_once_and_in_order(void **state) {
    onrep_faults line = jittery_line;
    line.duplicates = 0.2;
    rig *r = rig_start(state, (rig_desc){.line = &line});
    start(r);
    uint64_t first_tick = onrep_current_tick(r->server->world);
    rig_run(r, 30);
    assert_int_equal(step_count, onrep_current_tick(r->server->world) - first_tick);
    assert_int_equal(steps_out_of_turn(), 0);
}

static void inputs_outlast_loss(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &bad_network});
    start(r);
    rig_run(r, 100);
    assert_between(steps_out_of_turn(), 0, (double)step_count / 100);
}

static void buffer_grows_with_jitter_and_shrinks_again(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    start(r);
    rig_run(r, 20);
    double calm = wait_in_ticks(r, 5);
    assert_between(calm, 0, 2);
    rig_set_line(r, &steady_line, ONREP_DESC(onrep_faults, .delay = 0.12, .jitter = 0.1));
    rig_run(r, 20);
    assert_between(wait_in_ticks(r, 20), calm + 1, 6);
    rig_set_line(r, &steady_line, &steady_line);
    rig_run(r, 30);
    assert_between(wait_in_ticks(r, 5), 0, 2);
}

static void missing_input_is_repeated_for_a_quarter_of_a_second_and_then_zero(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    start(r);
    rig_set_line(r, &steady_line, &dead_line);
    rig_run(r, 1);
    size_t last = 0;
    while (numbers[last + 1] == numbers[last] + 1) last++;
    for (size_t i = last + 1; i < step_count; i++)
        assert_int_equal(numbers[i], i - last <= 30 / 4 ? numbers[last] : 0);
    assert_int_equal(stats_of(r->server).inputs_missed, step_count - last - 1);
    assert_true(step_count > last + 15);
}

static void tick_without_an_input_has_one_of_zeros(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    onrep_actor pawn = start(r);
    double x = x_of(r->player->world, pawn);
    r->player->is_idle = true;
    rig_run(r, 1);
    assert_near(x_of(r->server->world, pawn), x, 0.001);
    assert_int_equal(numbers[step_count - 1], 0);
}

static void fast_clock_gains_no_speed(void **state) {
    static const double rates[] = {1.03, 1.5, 10};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        rig *r = rig_start(state, (rig_desc){.line = &lossy_line});
        onrep_actor pawn = start(r);
        r->player->clock_rate = rates[i];
        double x = x_of(r->server->world, pawn);
        rig_run(r, 20);
        assert_between(x_of(r->server->world, pawn) - x, 19 * SPEED, 20 * SPEED + 0.21);
    }
}

static void client_keeps_pace_though_its_clock_drifts(void **state) {
    static const double rates[] = {1.0005, 0.9995, 1.01, 0.99};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .seed = i});
        r->player->clock_rate = rates[i];
        start(r);
        assert_between(wait_in_ticks(r, 100), 0, 3);
        assert_int_equal(steps_out_of_turn(), 0);
    }
}

static void stall_or_outage_leaves_no_lasting_delay_and_no_burst(void **state) {
    for (int mishap = 0; mishap < 3; mishap++) {
        rig *r = rig_start(state, (rig_desc){.line = &jittery_line});
        onrep_actor pawn = start(r);
        uint64_t first_tick = onrep_current_tick(r->server->world);
        if (mishap < 2) stall(mishap ? r->server : r->player, 3);
        if (mishap == 2) rig_set_line(r, &dead_line, &dead_line);
        rig_run(r, 3);
        rig_set_line(r, &jittery_line, &jittery_line);
        rig_run(r, 6);
        assert_int_equal(step_count, onrep_current_tick(r->server->world) - first_tick);
        step_count = 0;
        assert_between(wait_in_ticks(r, 5), 0, 3);
        assert_int_equal(steps_out_of_turn(), 0);

        r->player->input.push = 0;
        rig_run(r, 1);
        assert_near(x_of(r->player->world, pawn), x_of(r->server->world, pawn), 0);
    }
}

static void authority_gives_the_input_of_an_actor_that_no_client_owns(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor bot = rig_spawn(r, PAWN, NULL);
    r->server->is_idle = true;
    assert_ok(onrep_give_input(r->server->world, bot, &(controls){.push = 1}));
    rig_run(r, 1);
    assert_near(drawn_x(r->player->world, bot), SPEED / 30, 0.001);
}

static void aim_anywhere(onrep_world *world) {
    seat_of(world)->input.aim = (float)rig_random();
}

/* A note that was overtaken is the first that the server gets after it starts anew. Those behind it
 * lead back only to a later input, which the server had acknowledged and has now forgotten. */
static void late_input_is_no_base_for_an_owner_that_is_back(void **state) {
    for (int ticks = 4; ticks < 14; ticks++) {
        rig *r = rig_start(state, (rig_desc){.line = &steady_line});
        onrep_actor pawn = rig_spawn(r, PAWN, NULL);
        rig_set_line(r, &steady_line, ONREP_DESC(onrep_faults, .delay = 0.42));
        assert_ok(onrep_set_owner(r->server->world, pawn, r->player->peer));
        r->player->on_tick = aim_anywhere;
        rig_run(r, 0.2);
        rig_set_line(r, &steady_line, &steady_line);
        for (int tick = 0; tick < ticks; tick++) rig_tick(r, r->server);
        rig_set_line(r, &dead_line, &steady_line);
        assert_ok(onrep_set_owner(r->server->world, pawn, 0));
        rig_tick(r, r->server);
        assert_ok(onrep_set_owner(r->server->world, pawn, r->player->peer));
        rig_run(r, 0.3);
        rig_set_line(r, &steady_line, &steady_line);
        rig_run(r, 3);
        assert_int_equal(count_events(r->server->world, ONREP_EVENT_WARNING, 0), 0);
        step_count = 0;
        r->server->on_step = note_step;
        rig_run(r, 1);
        assert_int_equal(steps_out_of_turn(), 0);
    }
}

typedef struct pose {
    float numbers[ONREP_MAX_MOTION_NUMBERS - 2];
    uint64_t number;
} pose;

static uint64_t last_poses[3], wrong_poses;

/* Each bit of it depends on its number and its actor. */
static pose pose_for(onrep_actor actor, uint64_t number) {
    pose made = {.number = number};
    for (size_t i = 0; i < ONREP_COUNT(made.numbers); i++)
        made.numbers[i] = (float)((number * 7919 + actor) * (i + 3) % 1009) / 7 - 70;
    return made;
}

static void play_poses(onrep_world *world) {
    for (onrep_actor a = 0; !onrep_is_server(world) && (a = onrep_next_actor(world, 0, a)) != 0;) {
        pose given = pose_for(a, onrep_current_tick(world) << 31);
        assert_ok(onrep_give_input(world, a, &given));
    }
    size_t count = 0;
    for (const onrep_event *step; (step = onrep_next_step(world)) != NULL;) {
        const pose *got = step->data;
        if (!onrep_is_server(world) || !got->number) continue;
        pose wanted = pose_for(step->actor, got->number);
        assert_memory_equal(got, &wanted, sizeof wanted);
        wrong_poses += got->number != last_poses[count] + ((uint64_t)1 << 31);
        last_poses[count++] = got->number;
    }
}

static void largest_inputs_arrive_exactly_and_in_one_tick_for_all_actors(void **state) {
    const onrep_field_desc fields[] = {ONREP_ARRAY(pose, numbers, ONREP_F32),
                                       ONREP_FIELD(pose, number, ONREP_U64)};
    const onrep_class_desc classes[] = {ONREP_CLASS("poser", ONREP_INPUT(pose, fields))};
    rig *r = rig_start(state, (rig_desc){.line = &jittery_line, .schema = ONREP_SCHEMA(classes)});
    r->match->on_tick = play_poses;
    for (size_t i = 0; i < ONREP_COUNT(last_poses); i++) rig_spawn(r, 0, r->player);
    wrong_poses = 0;
    rig_run(r, 5);
    assert_int_equal(wrong_poses, 0);
    assert_true(last_poses[0] > 0 && last_poses[1] == last_poses[0] &&
                last_poses[2] == last_poses[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EVERYONE(each_input_is_applied_once_and_in_order),
        AS_CLIENT(inputs_outlast_loss),
        AS_CLIENT(largest_inputs_arrive_exactly_and_in_one_tick_for_all_actors),
        AS_CLIENT(buffer_grows_with_jitter_and_shrinks_again),
        AS_EACH_CLIENT(missing_input_is_repeated_for_a_quarter_of_a_second_and_then_zero),
        AS_EVERYONE(tick_without_an_input_has_one_of_zeros),
        AS_CLIENT(fast_clock_gains_no_speed),
        AS_CLIENT(client_keeps_pace_though_its_clock_drifts),
        AS_CLIENT(stall_or_outage_leaves_no_lasting_delay_and_no_burst),
        AS_EVERYONE(authority_gives_the_input_of_an_actor_that_no_client_owns),
        AS_CLIENT(late_input_is_no_base_for_an_owner_that_is_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
