/* What is sent when not everything fits: budgets, priorities and update rates. */
#include "base/random.h"
#include "support/match.h"

/* At 30 ticks a second, a crowd's noise is more than ten times the budget. */
enum { BUDGET = 8000, HALF_CROWD = 60, CROWD = 2 * HALF_CROWD, NOISE_BYTES = 24 };

typedef struct buzzer {
    float position[3];
    uint8_t noise[NOISE_BYTES];
} buzzer;

enum { ORDINARY, URGENT, SLOW, NEARBY };

static const onrep_field_desc buzzer_fields[] = {
    ONREP_FIELD(buzzer, position, ONREP_VEC3, .flags = ONREP_POSITION),
    ONREP_FIELD(buzzer, noise, ONREP_BYTES, .flags = ONREP_NOTIFY),
};
static const onrep_rpc_desc buzzer_rpcs[] = {ONREP_RPC("buzz", ONREP_RPC_MULTICAST)};

#define LIKE_A_BUZZER ONREP_STATE(buzzer, buzzer_fields), ONREP_RPCS(buzzer_rpcs)

static const onrep_class_desc classes[] = {
    ONREP_CLASS("ordinary", LIKE_A_BUZZER),
    ONREP_CLASS("urgent", LIKE_A_BUZZER, .priority = 10),
    ONREP_CLASS("slow", LIKE_A_BUZZER, .update_rate = 5),
    ONREP_CLASS("nearby", LIKE_A_BUZZER, .relevancy = ONREP_RELEVANT_NEARBY, .radius = 100),
};

static match *start(void **state, uint32_t clients, uint32_t budget) {
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes),
                                            .clients = clients,
                                            .server.send_bytes_per_second = budget});
}

static void spawn_crowd(match *m, onrep_actor *crowd, uint32_t first_class, uint32_t second_class) {
    for (size_t i = 0; i < CROWD; i++)
        crowd[i] = onrep_spawn(m->server, i < HALF_CROWD ? first_class : second_class, NULL);
}

/* Writes fresh noise to every actor in each tick. */
static void buzz_for(match *m, const onrep_actor *actors, size_t count, int seconds) {
    uint64_t seed = onrep_current_tick(m->server);
    for (int tick = 0; tick < seconds * 30; tick++) {
        for (size_t i = 0; i < count; i++) {
            buzzer *written = must_exist(onrep_write(m->server, actors[i]));
            for (size_t j = 0; j < NOISE_BYTES; j++) written->noise[j] = (uint8_t)onr_random(&seed);
        }
        match_step(m);
    }
}

/* Fails if any one of them starved. */
static double updates_of_half(match *m, const onrep_actor *half) {
    size_t total = 0;
    for (size_t i = 0; i < HALF_CROWD; i++) {
        size_t updates = count_events(m->clients[0], ONREP_EVENT_ON_REP, half[i]);
        assert_true(updates >= 3);
        total += updates;
    }
    return (double)total;
}

static double lead_of_first_half(match *m, const onrep_actor *crowd) {
    settle(m);
    buzz_for(m, crowd, CROWD, 3);
    forget_events(m);
    buzz_for(m, crowd, CROWD, 30);
    return updates_of_half(m, crowd) / updates_of_half(m, crowd + HALF_CROWD);
}

static void assert_converged(match *m, const onrep_actor *actors, size_t count) {
    settle(m);
    for (uint32_t client = 0; client < m->client_count; client++)
        for (size_t i = 0; i < count; i++)
            assert_memory_equal(onrep_read(m->clients[client], actors[i]),
                                onrep_read(m->server, actors[i]), sizeof(buzzer));
}

static void budget_holds_in_every_second_and_is_used(void **state) {
    match *m = start(state, 1, BUDGET);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, URGENT, ORDINARY);
    settle(m);
    uint64_t start_bytes = onrep_get_world_stats(m->server)->bytes_sent;
    for (int second = 0; second < 20; second++) {
        uint64_t before = onrep_get_world_stats(m->server)->bytes_sent;
        buzz_for(m, crowd, CROWD, 1);
        assert_between(onrep_get_world_stats(m->server)->bytes_sent - before, 0,
                       BUDGET + 2 * ONREP_MAX_DATAGRAM_BYTES);
    }
    assert_between(onrep_get_world_stats(m->server)->bytes_sent - start_bytes, 20 * BUDGET * 0.85,
                   20 * BUDGET + 2 * ONREP_MAX_DATAGRAM_BYTES);
}

static void class_priorities_of_ten_to_one_give_updates_of_about_ten_to_one(void **state) {
    match *m = start(state, 1, BUDGET);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, URGENT, ORDINARY);
    assert_between(lead_of_first_half(m, crowd), 8, 12);
}

static void actor_priority_multiplies_class_priority(void **state) {
    match *m = start(state, 1, BUDGET);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, URGENT, ORDINARY);
    for (size_t i = 0; i < HALF_CROWD; i++) assert_ok(onrep_set_priority(m->server, crowd[i], 0.3));
    assert_between(lead_of_first_half(m, crowd), 2.4, 3.6);
}

static void near_actors_are_updated_more_often_than_far_ones(void **state) {
    match *m = start(state, 1, BUDGET);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, NEARBY, NEARBY);
    for (size_t i = HALF_CROWD; i < CROWD; i++)
        ((buzzer *)must_exist(onrep_write(m->server, crowd[i])))->position[0] = 95;
    assert_ok(onrep_set_viewpoint(m->server, m->peers[0], 0, crowd[0]));
    assert_between(lead_of_first_half(m, crowd), 1.5, 20);
}

static void clients_converge_once_writes_stop_after_ticks_were_cut_short(void **state) {
    match *m = start(state, 2, BUDGET);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, URGENT, SLOW);
    buzz_for(m, crowd, CROWD, 5);
    assert_true(onrep_get_world_stats(m->server)->updates_deferred > 0);
    assert_converged(m, crowd, CROWD);
}

static void one_peers_budget_does_not_slow_another(void **state) {
    match *m = start(state, 2, 0);
    assert_ok(onrep_set_budget(m->server, m->peers[1], 1000));
    onrep_actor actors[10];
    for (size_t i = 0; i < 10; i++) actors[i] = onrep_spawn(m->server, ORDINARY, NULL);
    settle(m);
    buzz_for(m, actors, 10, 10);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_ON_REP, 0), 10 * 299);
    assert_between(count_events(m->clients[1], ONREP_EVENT_ON_REP, 0), 50, 500);
    assert_converged(m, actors, 10);
}

static void reliable_rpc_is_not_held_up_by_starved_state(void **state) {
    match *m = start(state, 1, BUDGET);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, URGENT, ORDINARY);
    settle(m);
    buzz_for(m, crowd, CROWD, 2);
    assert_ok(onrep_call(m->server, crowd[CROWD - 1], 0, NULL));
    uint64_t called = onrep_current_tick(m->clients[0]);
    buzz_for(m, crowd, CROWD, 1);
    assert_between(only_event(m->clients[0], ONREP_EVENT_RPC, 0)->local_tick - called, 0, 8);
}

static void update_rate_limits_a_class_and_the_last_value_still_arrives(void **state) {
    match *m = start(state, 1, 0);
    onrep_actor actor = onrep_spawn(m->server, SLOW, NULL);
    settle(m);
    buzz_for(m, &actor, 1, 10);
    assert_between(count_events(m->clients[0], ONREP_EVENT_ON_REP, actor), 45, 51);
    assert_converged(m, &actor, 1);
}

static void check_noise_is_current(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC)
        assert_int_equal(((const buzzer *)onrep_read(world, event->actor))->noise[0], 2);
}

static void reliable_rpc_brings_state_that_the_update_rate_holds_back(void **state) {
    match *m = start(state, 1, 0);
    m->on_event = check_noise_is_current;
    onrep_actor actor = onrep_spawn(m->server, SLOW, NULL);
    settle(m);
    for (uint8_t value = 1; value <= 2; value++) {
        match_step(m);
        ((buzzer *)must_exist(onrep_write(m->server, actor)))->noise[0] = value;
    }
    assert_ok(onrep_call(m->server, actor, 0, NULL));
    match_steps(m, 2);
    assert_int_equal(count_rpcs(m->clients[0], actor, 0), 1);
}

static void idle_actors_cost_no_bytes_even_if_fetched_for_writing(void **state) {
    match *m = start(state, 1, 0);
    uint64_t empty = bytes_sent_in(m, 30);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, ORDINARY, SLOW);
    buzz_for(m, crowd, CROWD, 1);
    settle(m);
    onrep_world_stats before = *onrep_get_world_stats(m->server);
    for (int tick = 0; tick < 30 * 30; tick++) {
        for (size_t i = 0; i < CROWD; i++) assert_non_null(onrep_write(m->server, crowd[i]));
        match_step(m);
    }
    assert_int_equal(onrep_get_world_stats(m->server)->updates_sent, before.updates_sent);
    assert_between(onrep_get_world_stats(m->server)->bytes_sent - before.bytes_sent, 0,
                   (double)empty * 1.1);
}

static void call_on_an_actor_that_waits_to_be_sent_survives_its_hiding(void **state) {
    match *m = start(state, 1, 1000);
    onrep_actor crowd[CROWD];
    spawn_crowd(m, crowd, ORDINARY, ORDINARY);
    buzz_for(m, crowd, CROWD, 1);
    onrep_actor last = onrep_spawn(m->server, ORDINARY, NULL);
    match_step(m);
    assert_ok(onrep_call(m->server, last, 0, NULL));
    assert_ok(onrep_set_override(m->server, last, m->peers[0], ONREP_OVERRIDE_HIDE));
    settle(m);
    assert_string_equal(story_of(m->clients[0], last), "spawn buzz despawn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(budget_holds_in_every_second_and_is_used),
        ON_DEDICATED(class_priorities_of_ten_to_one_give_updates_of_about_ten_to_one),
        ON_DEDICATED(actor_priority_multiplies_class_priority),
        ON_DEDICATED(near_actors_are_updated_more_often_than_far_ones),
        ON_ALL(clients_converge_once_writes_stop_after_ticks_were_cut_short),
        ON_DEDICATED(one_peers_budget_does_not_slow_another),
        ON_DEDICATED(reliable_rpc_is_not_held_up_by_starved_state),
        ON_BOTH(update_rate_limits_a_class_and_the_last_value_still_arrives),
        ON_BOTH(reliable_rpc_brings_state_that_the_update_rate_holds_back),
        ON_DEDICATED(idle_actors_cost_no_bytes_even_if_fetched_for_writing),
        ON_ALL(call_on_an_actor_that_waits_to_be_sent_survives_its_hiding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
