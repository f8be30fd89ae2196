/* The cache of records, and the beats on which clients share them. */
#include "base/random.h"
#include "commit/commit.h"
#include "support/pawns.h"
#include "world/world.h"

/* The pawn moves for ten ticks, and then rests for `rest`. The cache is left as at a tick's start.
 */
static onr_replica *moved_replica(void **state, uint32_t rest, onr_commit **commit) {
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    for (uint32_t tick = 0; tick < 10; tick++) {
        move_pawn(m, actor, (float)(tick * tick), 0, 0);
        match_step(m);
    }
    match_steps(m, rest);
    *commit = &m->server->server->sender.commit;
    onr_cache_start(&(*commit)->cache, (*commit)->tick);
    return onr_as_replica(onr_find(&m->server->registry, actor));
}

static uint32_t name_baseline(onr_commit *commit, uint16_t age, uint16_t span) {
    return onr_cache_add_baseline(&commit->cache, 0, (onr_baseline){{age, span}, 0});
}

static onr_packed record_of(onr_commit *commit, onr_replica *replica, uint32_t number) {
    uint32_t wanted[ONR_AUDIENCES] = {1U << number};
    onr_encoder *encoder = &commit->committers.items[0]->encoder;
    onr_cache_activate(&commit->cache, replica);
    onr_cache_fill(&commit->cache, encoder, replica, 0, wanted);
    onr_finish_records(encoder);
    return onr_cached_records(&commit->cache, number)[onr_cache_key(replica, 0)];
}

static void clients_with_one_baseline_share_its_number(void **state) {
    onr_commit *commit;
    moved_replica(state, 0, &commit);
    uint32_t number = name_baseline(commit, 2, 1);
    assert_int_not_equal(number, 0);
    assert_int_not_equal(name_baseline(commit, 2, 2), number);
    assert_int_equal(name_baseline(commit, 2, 1), number);
    for (int age = 3; age < 3 + ONR_MAX_BASELINES; age++) name_baseline(commit, (uint16_t)age, 1);
    assert_int_equal(name_baseline(commit, 1, 1), 0);
    assert_int_equal(name_baseline(commit, 2, 1), number);
}

static void a_cached_record_is_what_a_client_would_encode_alone(void **state) {
    onr_commit *commit;
    onr_replica *replica = moved_replica(state, 0, &commit);
    onr_packed cached = record_of(commit, replica, name_baseline(commit, 2, 3));
    onr_record_key key = {.replica = replica, .baseline = {{2, 3}, 0}};
    assert_between(onr_packed_bits(cached), 1, 40);
    onr_packed alone = 0;
    assert_true(onr_request_record(&commit->committers.items[0]->encoder, &key, &alone));
    onr_finish_records(&commit->committers.items[0]->encoder);
    assert_int_equal(cached, alone);

    onr_cache_retire(&commit->cache, replica);
    assert_int_equal(onr_cached_records(&commit->cache, 1)[onr_cache_key(replica, 0)], 0);
}

/* At first, its history does not reach back to the older baselines. */
static void so_it_is_for_an_actor_that_moves_by_fits(void **state) {
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    match_steps(m, 40);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    onr_commit *commit = &m->server->server->sender.commit;
    onr_encoder *encoder = &commit->committers.items[0]->encoder;
    uint64_t random = 1;
    uint32_t compared = 0, forgotten = 0;
    for (uint32_t tick = 0; tick < 150; tick++) {
        if (onr_random(&random) % 3 > 0) move_pawn(m, actor, (float)(tick * tick % 97), 0, 0);
        match_step(m);
        onr_replica *replica = onr_as_replica(onr_find(&m->server->registry, actor));
        for (uint16_t age = 1; age + 3U <= commit->window; age++) {
            onr_record_key key = {.replica = replica, .baseline = {{age, age % 4}, 0}};
            onr_cache_start(&commit->cache, commit->tick);
            onr_packed cached = record_of(commit, replica, name_baseline(commit, age, age % 4));
            if (cached == ONR_AT_REST) continue;
            onr_packed alone = 0;
            *(onr_request_record(encoder, &key, &alone) ? &compared : &forgotten) += 1;
            onr_finish_records(encoder);
            assert_int_equal(cached, alone);
        }
        onr_cache_retire(&commit->cache, replica); /* a world without peers has none active */
    }
    assert_true(compared > 2000 && forgotten > 100);
}

static void a_baseline_with_the_last_change_needs_no_record(void **state) {
    onr_commit *commit;
    onr_replica *replica = moved_replica(state, 3, &commit);
    assert_int_equal(record_of(commit, replica, name_baseline(commit, 3, 1)), ONR_AT_REST);
    assert_false(commit->cache.active.items[replica->cache_place - 1].is_needed);
    assert_between(onr_packed_bits(record_of(commit, replica, name_baseline(commit, 4, 1))), 1, 40);
    assert_true(commit->cache.active.items[replica->cache_place - 1].is_needed);
}

static void classes_of_one_rate_share_evenly_spaced_beats(void **state) {
    static const onrep_class_desc classes[] = {
        ONREP_CLASS("slow", .update_rate = 7), ONREP_CLASS("fast", .update_rate = 500),
        ONREP_CLASS("also slow", .update_rate = 7), ONREP_CLASS("plain", .priority = 1)};
    static const onrep_schema_desc schema = {
        .size = sizeof schema, .classes = classes, .class_count = ONREP_COUNT(classes)};
    match *m = match_start_offline(state, &(match_desc){.schema = &schema});
    onr_rates rates = {0};
    assert_true(onr_rates_open(&rates, &m->server->heap, m->schema, 30));
    assert_memory_equal(rates.by_class.items, ((uint16_t[]){1, 0, 1, 0}), 4 * sizeof(uint16_t));
    uint32_t beats = 0;
    for (uint64_t tick = 1; tick <= 301; tick++) {
        onr_rates_advance(&rates, tick);
        beats += rates.all.items[1].beats & 1;
        assert_int_equal(rates.all.items[0].last_beat, tick);
        assert_between(tick - rates.all.items[1].last_beat, 0, 4);
    }
    assert_int_equal(beats, 70);
    onr_rates_close(&rates, &m->server->heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_HOST(clients_with_one_baseline_share_its_number),
        ON_HOST(a_cached_record_is_what_a_client_would_encode_alone),
        ON_HOST(so_it_is_for_an_actor_that_moves_by_fits),
        ON_HOST(a_baseline_with_the_last_change_needs_no_record),
        ON_HOST(classes_of_one_rate_share_evenly_spaced_beats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
