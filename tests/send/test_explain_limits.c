/* Of the limits that can keep something from a peer, onrep_explain names the one that holds. */
#include "valley.h"

#define BY_BUDGET "room in the peer's budget"
#define BY_PATH "congestion control"
#define BY_BACKLOG "acknowledge its reliable stream"
#define BY_RATE "update_rate"
#define BY_SPREADING "spread over some ticks"
#define BY_ACK "has to acknowledge it"
#define ARRIVED "yes, the peer has the latest value"

enum { CROWD = 900 };

static const char *why(const match *m, onrep_actor actor, uint32_t field) {
    return must_exist((void *)onrep_explain(m->server, actor, field, m->peers[0]));
}

static void spawn_crowd(match *m, onrep_actor *crowd) {
    m->is_unlogged = true;
    for (size_t i = 0; i < CROWD; i++) crowd[i] = spawn_in_valley(m, WALKER, (float)i, 0);
}

/* In each, the budget or the line is far narrower than the other. */
static const struct {
    valley_desc way;
    const char *limit;
} narrowest[] = {
    {{.tick_rate = 30, .budget = 5000, .line = 400000, .delay = 0.02}, BY_BUDGET},
    {{.tick_rate = 90, .budget = 7000, .delay = 0.05}, BY_BUDGET},
    {{.tick_rate = 30, .budget = 400000, .line = 13000, .delay = 0.02}, BY_PATH},
    {{.tick_rate = 20, .line = 15000, .delay = 0.05}, BY_PATH},
};

static void spawn_waits_for_the_narrower_of_budget_and_line(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(narrowest); i++) {
        match *m = start_valley(state, narrowest[i].way);
        onrep_actor crowd[CROWD];
        for (int round = 0; round < 3; round++) spawn_crowd(m, crowd);
        match_run(m, 0.5);
        for (int tick = 0; tick < 10; tick++) {
            match_step(m);
            assert_contains(why(m, crowd[CROWD - 1], ONREP_NO_INDEX), narrowest[i].limit);
        }
    }
}

static void update_waits_for_the_narrower_of_budget_and_line(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(narrowest); i++) {
        match *m = start_valley(state, narrowest[i].way);
        onrep_actor crowd[CROWD], last = spawn_in_valley(m, WALKER, 0, 0);
        spawn_crowd(m, crowd);
        assert_ok(onrep_set_priority(m->server, last, 0.001));
        settle(m);
        for (uint32_t tick = 0; tick < 40; tick++) {
            stir_walkers(m, crowd, CROWD);
            if (tick == 25) write_walker(m, last)->stamp = 1;
            match_step(m);
            if (tick > 25) assert_contains(why(m, last, WALKER_STAMP), narrowest[i].limit);
        }
        settle(m);
        assert_contains(why(m, last, WALKER_STAMP), ARRIVED);
    }
}

static void streamed_field_waits_for_the_narrower_of_budget_and_line(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(narrowest); i++) {
        match *m = start_valley(state, narrowest[i].way);
        spawn_hero(m, m->peers[0]);
        onrep_actor terrain = spawn_in_valley(m, CHUNK, 0, 0);
        for (int more = 0; more < 3; more++) spawn_in_valley(m, CHUNK, 0, 0);
        match_run(m, 1);
        assert_contains(why(m, terrain, CHUNK_VOXELS), narrowest[i].limit);
        assert_contains(why(m, terrain, CHUNK_STAMP), ARRIVED);
        settle(m);
        assert_contains(why(m, terrain, CHUNK_VOXELS), ARRIVED);
    }
}

static void spawn_waits_for_a_backlog_though_budget_and_line_have_room(void **state) {
    match *m = start_valley(state, (valley_desc){.delay = 0.2, .max_queued_bytes = 2048});
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd);
    for (int tick = 0; tick < 6; tick++) {
        match_step(m);
        if (tick > 1) assert_contains(why(m, crowd[CROWD - 1], ONREP_NO_INDEX), BY_BACKLOG);
    }
    settle(m);
    assert_contains(why(m, crowd[CROWD - 1], WALKER_STAMP), ARRIVED);
}

/* Steps for as long as the answer has this part, and returns the seconds that it did. */
static double seconds_of(match *m, onrep_actor actor, uint32_t field, const char *part) {
    uint32_t start = stamp_now(m);
    while (strstr(why(m, actor, field), part) && seconds_since(m, start) < 5) match_step(m);
    return seconds_since(m, start);
}

static void write_waits_for_the_update_rate_and_then_for_its_ack(void **state) {
    for (uint32_t rate = 24; rate <= 120; rate += 48) {
        match *m = start_valley(state, (valley_desc){.tick_rate = rate, .delay = 0.1});
        onrep_actor board = spawn_in_valley(m, SCOREBOARD, 0, 0);
        settle(m);
        const walker *seen = onrep_read(m->clients[0], board);
        double for_rate = 0;
        for (uint32_t value = 1; value <= 4; value++) {
            write_walker(m, board)->stamp = value;
            match_step(m);
            for_rate += seconds_of(m, board, WALKER_STAMP, BY_RATE);
            assert_int_equal(seen->stamp, value - 1);
            assert_between(seconds_of(m, board, WALKER_STAMP, BY_ACK), 0.2, 0.32);
            assert_contains(why(m, board, WALKER_STAMP), ARRIVED);
            assert_int_equal(seen->stamp, value);
            match_run(m, 0.1 * value);
        }
        assert_between(for_rate, 1.0 / SLOW_RATE, 4.0 / SLOW_RATE);
    }
}

static void field_that_rests_has_arrived_though_its_actor_keeps_moving(void **state) {
    match *m = start_valley(state, (valley_desc){.delay = 0.1});
    onrep_actor actor = spawn_in_valley(m, WALKER, 0, 0);
    settle(m);
    const walker *seen = onrep_read(m->clients[0], actor);
    for (uint32_t tick = 0; tick < 90; tick++) {
        write_walker(m, actor)->position[0] += 1;
        if (tick % 30 == 0) write_walker(m, actor)->stamp = tick + 1;
        match_step(m);
        bool has_arrived = strstr(why(m, actor, WALKER_STAMP), ARRIVED) != NULL;
        if (has_arrived) assert_int_equal(seen->stamp, write_walker(m, actor)->stamp);
        if (tick % 30 > 15) assert_true(has_arrived);
    }
}

static void slow_class_that_missed_its_beat_waits_for_the_budget(void **state) {
    match *m = start_valley(state, (valley_desc){.budget = 8000, .delay = 0.02});
    onrep_actor crowd[CROWD], weather = spawn_in_valley(m, WEATHER, 0, 0);
    spawn_crowd(m, crowd);
    assert_ok(onrep_set_priority(m->server, weather, 0.001));
    settle(m);
    for (uint32_t tick = 0; tick < 40; tick++) {
        stir_walkers(m, crowd, CROWD);
        if (tick > 5) write_walker(m, weather)->stamp = tick;
        match_step(m);
        if (tick > 6 + 30 / SLOW_RATE) assert_contains(why(m, weather, WALKER_STAMP), BY_BUDGET);
    }
}

static void string_and_streamed_field_that_have_left_wait_for_their_ack(void **state) {
    match *m = start_valley(state, (valley_desc){.delay = 0.15});
    onrep_actor hero = spawn_hero(m, m->peers[0]), terrain = spawn_in_valley(m, CHUNK, 0, 0);
    settle(m);
    memcpy(write_walker(m, hero)->name, "Ada", 4);
    match_step(m);
    assert_contains(why(m, hero, WALKER_NAME), "leaves with the next send");
    match_step(m);
    assert_between(seconds_of(m, hero, WALKER_NAME, BY_ACK), 0.3, 0.45);
    assert_contains(why(m, hero, WALKER_NAME), ARRIVED);
    ((chunk *)must_exist(onrep_write(m->server, terrain)))->voxels[77]++;
    match_steps(m, 2);
    assert_between(seconds_of(m, terrain, CHUNK_VOXELS, BY_ACK), 0.3, 0.45);
    assert_contains(why(m, terrain, CHUNK_VOXELS), ARRIVED);
}

static void what_has_arrived_waits_for_nothing_while_the_line_is_full(void **state) {
    match *m = start_valley(state, (valley_desc){.budget = 40000, .delay = 0.05});
    onrep_actor hero = spawn_hero(m, m->peers[0]), terrain = spawn_in_valley(m, CHUNK, 0, 0);
    settle(m);
    assert_ok(call_stamped(m, hero, DELIVER));
    match_run(m, 1);
    assert_contains(why(m, hero, WALKER_NAME), ARRIVED);
    assert_contains(why(m, terrain, CHUNK_STAMP), ARRIVED);
    assert_contains(why(m, terrain, CHUNK_VOXELS), ARRIVED);
}

static void join_waits_while_others_are_spread_over_ticks(void **state) {
    enum { PEERS = 40 };
    match *m = match_start(state, &(match_desc){.schema = &valley_schema,
                                                .clients = PEERS,
                                                .server.send_bytes_per_second = 3000});
    onrep_actor crowd[CROWD];
    for (size_t i = 0; i < PEERS; i++) assert_ok(onrep_set_ready(m->clients[i], 0));
    match_steps(m, 5);
    for (int round = 0; round < 4; round++) spawn_crowd(m, crowd);
    match_steps(m, 5);
    for (size_t i = 0; i < PEERS; i++) assert_ok(onrep_set_ready(m->clients[i], 1));
    onrep_actor actor = crowd[CROWD - 1];
    onrep_peer last = m->peers[PEERS - 1];
    for (int tick = 0; tick < 5 && !onrep_is_ready(m->server, last); tick++) match_step(m);
    match_step(m);
    assert_contains(why(m, actor, ONREP_NO_INDEX), BY_BUDGET);
    assert_contains(onrep_explain(m->server, actor, ONREP_NO_INDEX, last), BY_SPREADING);
    match_steps(m, 5);
    assert_contains(onrep_explain(m->server, actor, ONREP_NO_INDEX, last), BY_BUDGET);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(spawn_waits_for_the_narrower_of_budget_and_line),
        ON_DEDICATED(update_waits_for_the_narrower_of_budget_and_line),
        ON_DEDICATED(streamed_field_waits_for_the_narrower_of_budget_and_line),
        ON_DEDICATED(spawn_waits_for_a_backlog_though_budget_and_line_have_room),
        ON_DEDICATED(write_waits_for_the_update_rate_and_then_for_its_ack),
        ON_DEDICATED(field_that_rests_has_arrived_though_its_actor_keeps_moving),
        ON_DEDICATED(slow_class_that_missed_its_beat_waits_for_the_budget),
        ON_DEDICATED(string_and_streamed_field_that_have_left_wait_for_their_ack),
        ON_DEDICATED(what_has_arrived_waits_for_nothing_while_the_line_is_full),
        ON_DEDICATED(join_waits_while_others_are_spread_over_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
