/* Ticks and time. */
#include "support/pawns.h"

static onrep_world *server_at(void **state, uint32_t tick_rate) {
    return match_start_offline(state,
                               &(match_desc){.schema = &pawn_schema, .server.tick_rate = tick_rate})
        ->server;
}

static int ticks_at(onrep_world *world, double seconds) {
    int ticks = 0;
    assert_ok(onrep_set_time(world, seconds));
    while (onrep_next_tick(world)) ticks++;
    return ticks;
}

static void first_tick_is_due_when_the_time_is_first_set(void **state) {
    onrep_world *world = server_at(state, 10);
    assert_int_equal(onrep_next_tick(world), 0);
    assert_int_equal(ticks_at(world, 500), 1);
    assert_int_equal(onrep_current_tick(world), 1);
    assert_near(onrep_next_tick_time(world), 500.1, 1e-5);
    assert_int_equal(ticks_at(world, 500.09), 0);
    assert_int_equal(ticks_at(world, 500.1), 1);
}

static void each_ticks_length_gives_one_tick_and_never_drifts(void **state) {
    const uint32_t rates[] = {1, 7, 30, 60, 144, 1000};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        onrep_world *world = server_at(state, rates[i]);
        double now = 0;
        for (int tick = 0; tick < 20000; tick++) {
            now += onrep_tick_seconds(world);
            assert_int_equal(ticks_at(world, now), 1);
        }
    }
}

static void stall_is_caught_up_by_a_quarter_of_a_second_or_two_ticks(void **state) {
    onrep_world *fast = server_at(state, 100);
    onrep_world *slow = server_at(state, 2);
    assert_int_equal(ticks_at(fast, 0) + ticks_at(slow, 0), 2);
    /* Beside the tick that is due now. */
    assert_int_equal(ticks_at(fast, 60), 25 + 1);
    assert_int_equal(ticks_at(slow, 60), 2 + 1);
    assert_int_equal(ticks_at(fast, 60.01), 1);
}

static void client_takes_the_servers_tick_rate(void **state) {
    match *m = match_start(
        state, &(match_desc){.schema = &pawn_schema, .clients = 1, .server.tick_rate = 50});
    assert_near(onrep_tick_seconds(m->clients[0]), 0.02, 1e-9);
    uint64_t before = onrep_current_tick(m->clients[0]);
    match_run(m, 2);
    assert_between(onrep_current_tick(m->clients[0]) - before, 99, 101);
}

static void write_between_ticks_belongs_to_the_next_one(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    uint64_t last = onrep_current_tick(m->server);
    write_pawn(m->server, actor)->score = 1;
    match_step(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 0);
    match_step(m);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_ON_REP, actor)->event.tick, last + 1);
}

static void changes_are_applied_only_as_their_events_are_taken(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor first = spawn_owned(m, PAWN, 0);
    onrep_actor second = spawn_owned(m, PAWN, 0);
    match_step(m);
    assert_ok(onrep_simulator_advance(m->simulator, 0.001, NULL));
    assert_false(onrep_exists(m->clients[0], first));
    assert_int_equal(onrep_poll(m->clients[0])->actor, first);
    assert_true(onrep_exists(m->clients[0], first));
    assert_false(onrep_exists(m->clients[0], second));
}

static void change_after_seventy_thousand_idle_ticks_arrives(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    for (int32_t score = 1; score <= 2; score++) {
        write_pawn(m->server, actor)->score = score;
        match_steps(m, 2);
        assert_int_equal(read_pawn(m->clients[0], actor)->score, score);
        if (score == 1) match_steps(m, 70000);
    }
}

static void settings_have_their_defaults_and_no_secrets(void **state) {
    match *m = match_start(state, &(match_desc){.schema = &pawn_schema, .server.password = "word"});
    const onrep_world_desc *settings = onrep_world_settings(m->server);
    assert_int_equal(settings->tick_rate, 30);
    assert_int_equal(settings->max_peers, 64);
    assert_int_equal(settings->max_actors, 1048576);
    assert_int_equal(settings->max_rpc_bytes, 1048576);
    assert_near(settings->timeout, 10, 0);
    assert_null(settings->password);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(first_tick_is_due_when_the_time_is_first_set),
        ON_DEDICATED(each_ticks_length_gives_one_tick_and_never_drifts),
        ON_DEDICATED(stall_is_caught_up_by_a_quarter_of_a_second_or_two_ticks),
        ON_BOTH(client_takes_the_servers_tick_rate),
        ON_BOTH(write_between_ticks_belongs_to_the_next_one),
        ON_BOTH(changes_are_applied_only_as_their_events_are_taken),
        ON_DEDICATED(change_after_seventy_thousand_idle_ticks_arrives),
        ON_DEDICATED(settings_have_their_defaults_and_no_secrets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
