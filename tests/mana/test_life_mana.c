/* Life mana: every machine simulates the same rise, and shrinks it by itself. */
#include "arena.h"

#include "level.h"

static void assert_rests_alike(arena *a, seat *client) {
    assert_int_equal(seat_count(client, CLASS_LIFE_MANA), seat_count(&a->server, CLASS_LIFE_MANA));
    FOR_EACH_ACTOR(actor, a->server.game.world, CLASS_LIFE_MANA) {
        const life_mana *here = mana_at(client, actor);
        assert_true(here->is_at_rest);
        assert_near(here->position.z, LIFE_MANA_REST_HEIGHT, 0.001);
        assert_between(vec3_distance(here->position, mana_at(&a->server, actor)->position), 0,
                       0.01);
    }
}

/* In the open, against a pillar and in a corner. */
static void drop_everywhere(arena *a) {
    for (int i = 0; i < 4; i++) {
        stage_manas(a, (vec3){0.123F, -0.456F, 0});
        stage_manas(a, (vec3){3.217F, 3.562F, 0});
        stage_manas(a, (vec3){-11.333F, 11.444F, 0});
        arena_run(a, 0.1);
    }
    arena_run(a, 5);
}

static void check_frame_rates(void **state, bool sends_seeds) {
    const double frame_rates[] = {3, 17, 60, 240};
    arena *a = arena_open(
        state,
        (arena_desc){.sends_seeds = sends_seeds, .round_trip = 0.1, .jitter = 0.02, .loss = 0.2});
    for (size_t i = 0; i < ONREP_COUNT(frame_rates); i++) {
        arena_join(a, "ann")->frame_seconds = 1 / frame_rates[i];
    }
    drop_everywhere(a);
    for (int i = 0; i < a->client_count; i++) assert_rests_alike(a, &a->clients[i]);
}

static void all_agree_on_the_resting_place_at_any_frame_rate(void **state) {
    check_frame_rates(state, false);
}

static void all_agree_on_it_from_a_seed_too(void **state) {
    check_frame_rates(state, true);
}

static vec3 resting_place(void **state, uint32_t tick_rate) {
    arena *a = arena_open(state, (arena_desc){.tick_rate = tick_rate});
    onrep_actor mana = stage_manas(a, (vec3){3.2F, 3.5F, 0});
    arena_run(a, 2);
    return mana_at(&a->server, mana)->position;
}

static void the_tick_rate_does_not_change_the_resting_place(void **state) {
    vec3 slow = resting_place(state, 20);
    assert_near(slow.z, LIFE_MANA_REST_HEIGHT, 0.001);
    assert_between(vec3_distance(slow, resting_place(state, 240)), 0, 0.01);
}

static void the_level_deflects_the_rise(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    drop_everywhere(a);
    int deflected = 0;
    FOR_EACH_ACTOR(actor, a->server.game.world, CLASS_LIFE_MANA) {
        const life_mana *m = mana_at(&a->server, actor);
        float seconds = LIFE_MANA_REST_HEIGHT / m->initial_vector.z;
        vec3 straight = vec3_add(m->origin, vec3_scale(m->initial_vector, seconds));
        if (vec3_distance(straight, m->position) > 0.1F) deflected++;
        assert_between(vec3_distance(level_deflect(m->position, 0.2F), m->position), 0, 0);
    }
    assert_between(deflected, 5, 40);
}

static void the_seed_travels_in_place_of_the_vector(void **state) {
    for (int sends_seeds = 0; sends_seeds < 2; sends_seeds++) {
        arena *a = arena_open(state, (arena_desc){.sends_seeds = sends_seeds});
        seat *ann = arena_join(a, "ann");
        const life_mana *m = mana_at(ann, stage_resting_mana(a));
        assert_int_equal(m->seed != 0, sends_seeds);
        assert_int_equal(vec3_length(m->initial_vector) < 0.001F, sends_seeds);
    }
}

static void the_rise_sends_no_update(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    seat *ann = arena_join(a, "ann");
    onrep_actor mana = stage_manas(a, (vec3){0, 0, 0});
    arena_run(a, 0.3);
    assert_false(mana_at(ann, mana)->is_at_rest);

    uint64_t before = onrep_get_world_stats(a->server.game.world)->updates_sent;
    ARENA_AWAIT(a, 2, mana_at(ann, mana)->is_at_rest);
    assert_int_equal(onrep_get_world_stats(a->server.game.world)->updates_sent, before);
    assert_int_equal(onrep_get_world_stats(ann->game.world)->warnings, 0);
}

static void a_late_joiner_draws_a_half_drained_mana_at_half_size(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    onrep_actor mana = stage_resting_mana(a);
    life_mana_take(a->server.game.world, mana, LIFE_PER_MANA / 2);

    seat *late = arena_join(a, "late");
    ARENA_AWAIT(a, 1, onrep_exists(late->game.world, mana));
    assert_near(mana_at(late, mana)->size, 0.5, 0.001);
    arena_run(a, 1);
    assert_near(mana_at(late, mana)->size, 0.5, 0.001);
}

static void a_late_joiner_finds_manas_at_rest_in_the_right_place(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    stage_resting_mana(a);
    seat *late = arena_join(a, "late");
    ARENA_AWAIT(a, 0.1, seat_count(late, CLASS_LIFE_MANA) == LIFE_MANAS_PER_KILL);
    assert_rests_alike(a, late);
}

static void an_empty_mana_shrinks_and_is_gone_within_a_second(void **state) {
    const uint32_t tick_rates[] = {20, 240};
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        arena *a = arena_open(state, (arena_desc){.tick_rate = tick_rates[i], .round_trip = 0.1});
        seat *ann = arena_join(a, "ann");
        onrep_actor mana = stage_resting_mana(a);

        life_mana_take(a->server.game.world, mana, LIFE_PER_MANA);
        arena_run(a, 0.3);
        assert_int_equal(onrep_role_of(ann->game.world, mana), ONREP_ROLE_AUTHORITY);
        assert_between(mana_at(ann, mana)->size, 0.01, 0.9);
        arena_run(a, 0.7);
        assert_false(onrep_exists(ann->game.world, mana));
        assert_false(onrep_exists(a->server.game.world, mana));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(all_agree_on_the_resting_place_at_any_frame_rate),
        ARENA_TEST(all_agree_on_it_from_a_seed_too),
        ARENA_TEST(the_tick_rate_does_not_change_the_resting_place),
        ARENA_TEST(the_level_deflects_the_rise),
        ARENA_TEST(the_seed_travels_in_place_of_the_vector),
        ARENA_TEST(the_rise_sends_no_update),
        ARENA_TEST(a_late_joiner_draws_a_half_drained_mana_at_half_size),
        ARENA_TEST(a_late_joiner_finds_manas_at_rest_in_the_right_place),
        ARENA_TEST(an_empty_mana_shrinks_and_is_gone_within_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
