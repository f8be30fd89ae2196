/* Lists of many actors cost no more for each than lists of few, in any order. */
#include "base/random.h"
#include "support/pawns.h"
#include "support/work.h"
#include "world/world.h"

/* Each of two indexes takes one long search, and one walk to build it. A walk for each actor would
 * take millions of steps. */
enum { MANY = 4000, LINEAR = 5 * MANY };

static onrep_actor by_age[MANY], shuffled[MANY];

static match *match_with_many(void **state, bool are_hosts) {
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    m->is_unlogged = true;
    for (size_t i = 0; i < MANY; i++)
        shuffled[i] = by_age[i] = spawn_owned(m, PAWN, are_hosts ? m->host : 0);
    shuffle_handles(shuffled, MANY, 1);
    take_work(m->server);
    return m;
}

static void assert_host_owns_all_by_age(match *m) {
    onrep_actor actor = 0;
    for (size_t i = 0; i <= MANY; i++) {
        actor = onrep_next_owned(m->server, m->host, actor);
        assert_int_equal(actor, i < MANY ? by_age[i] : 0);
    }
}

static void actors_are_handed_over_in_any_order(void **state) {
    match *m = match_with_many(state, false);
    for (size_t i = 0; i < MANY; i++) assert_ok(onrep_set_owner(m->server, shuffled[i], m->host));
    assert_host_owns_all_by_age(m);
    assert_between(take_work(m->server), 1, LINEAR);
}

static void listing_is_by_age_whatever_came_and_went_since_the_last(void **state) {
    static bool is_owned[MANY];
    match *m = match_with_many(state, false);
    uint64_t seed = 1;
    for (size_t turn = 0; turn < (size_t)10 * MANY; turn++) {
        size_t i = (size_t)(onr_random(&seed) % (turn < MANY ? 8 : MANY));
        is_owned[i] = !is_owned[i];
        assert_ok(onrep_set_owner(m->server, by_age[i], is_owned[i] ? m->host : 0));
        if (onr_random(&seed) % 8 > 0) continue;
        size_t next = i + 1;
        while (next < MANY && !is_owned[next]) next++;
        assert_int_equal(onrep_next_owned(m->server, m->host, by_age[i]),
                         next < MANY ? by_age[next] : 0);
    }
    assert_between(take_work(m->server), 1, LINEAR);
}

static void handing_over_by_age_needs_no_index(void **state) {
    match *m = match_with_many(state, false);
    size_t bytes = allocator_of(m->server)->live_bytes;
    assert_ok(onrep_set_owner(m->server, by_age[MANY - 1], m->host));
    for (size_t i = 0; i < MANY; i++) assert_ok(onrep_set_owner(m->server, by_age[i], m->host));
    assert_host_owns_all_by_age(m);
    assert_int_equal(allocator_of(m->server)->live_bytes, bytes);
    assert_between(take_work(m->server), 1, LINEAR);
}

static void owned_actors_keep_their_order_without_memory(void **state) {
    match *m = match_with_many(state, false);
    allocator_of(m->server)->is_exhausted = true;
    /* The heap's slabs may have room for an index still. They go with the world. */
    for (size_t size = 4096; size > 0; size -= 16) {
        while (onr_alloc(&m->server->heap, size)) {
        }
    }
    uint64_t failures = allocator_of(m->server)->failures;
    for (size_t i = 0; i < MANY; i++) assert_ok(onrep_set_owner(m->server, shuffled[i], m->host));
    assert_int_equal(onrep_find_owned(m->server, m->host, ROOM_PAWN), 0);
    assert_int_equal(onrep_find_owned(m->server, m->host, PAWN), by_age[0]);
    assert_true(allocator_of(m->server)->failures > failures);
    assert_host_owns_all_by_age(m);
}

static void listing_goes_on_from_any_actor_that_was_handed_back(void **state) {
    match *m = match_with_many(state, true);
    for (size_t i = 0; i < MANY; i += 2) assert_ok(onrep_set_owner(m->server, by_age[i], 0));
    for (size_t turn = 0; turn < MANY; turn++) {
        size_t i = turn * 769 % (MANY / 2) * 2;
        assert_int_equal(onrep_next_owned(m->server, m->host, by_age[i]), by_age[i + 1]);
    }
    assert_between(take_work(m->server), 1, LINEAR);
}

static void oldest_of_a_class_is_found_behind_many_of_another(void **state) {
    match *m = match_with_many(state, true);
    onrep_actor elder = spawn_owned(m, ROOM_PAWN, 0);
    onrep_actor younger = spawn_owned(m, ROOM_PAWN, m->host);
    for (size_t i = 0; i < MANY; i++) {
        assert_ok(onrep_set_owner(m->server, elder, i % 2 ? m->host : 0));
        assert_int_equal(onrep_find_owned(m->server, m->host, ROOM_PAWN), i % 2 ? elder : younger);
        assert_int_equal(onrep_find_owned(m->server, m->host, PRIVATE_PAWN), 0);
        assert_int_equal(onrep_find_owned(m->server, m->host, PAWN), by_age[i]);
        assert_ok(onrep_destroy(m->server, by_age[i]));
    }
    assert_between(take_work(m->server), 1, LINEAR);
}

static void oldest_of_a_family_is_found_behind_many_others(void **state) {
    enum { ROCK, UNIT, TANK, TREE, SCOUT };
    static const onrep_class_desc classes[] = {
        ONREP_CLASS("rock"), ONREP_CLASS("unit"), ONREP_CLASS("tank", .base = "unit"),
        ONREP_CLASS("tree"), ONREP_CLASS("scout", .base = "unit")};
    match *m = match_start_offline(state, &(match_desc){.schema = ONREP_SCHEMA(classes)});
    for (size_t i = 0; i < 100; i++) spawn_owned(m, i % 2 ? ROCK : TREE, m->host);
    onrep_actor units[] = {spawn_owned(m, SCOUT, m->host), 0, 0};
    units[1] = spawn_owned(m, UNIT, m->host);
    units[2] = spawn_owned(m, TANK, m->host);
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(onrep_find_owned(m->server, m->host, TANK), units[2]);
        assert_int_equal(onrep_find_owned(m->server, m->host, UNIT), units[i]);
        assert_ok(onrep_destroy(m->server, units[i]));
    }
    assert_int_equal(onrep_find_owned(m->server, m->host, UNIT), 0);
}

static void first_actor_is_destroyed_until_none_is_left(void **state) {
    match *m = match_with_many(state, false);
    for (size_t i = 0; i < MANY; i++) {
        assert_int_equal(onrep_next_actor(m->server, PAWN, 0), by_age[i]);
        assert_ok(onrep_destroy(m->server, by_age[i]));
    }
    assert_int_equal(onrep_next_actor(m->server, PAWN, 0), 0);
    assert_between(take_work(m->server), 1, LINEAR);

    settle(m);
    onrep_actor later = spawn_owned(m, PAWN, 0);
    assert_int_equal(onrep_next_actor(m->server, PAWN, 0), later);
}

static void parent_of_many_changes_its_own_parent_without_visiting_them(void **state) {
    match *m = match_with_many(state, false);
    onrep_actor ship = spawn_owned(m, PAWN, 0);
    for (size_t i = 0; i < MANY; i++) assert_ok(onrep_set_parent(m->server, shuffled[i], ship));
    onrep_actor docks[] = {spawn_owned(m, PAWN, 0), spawn_owned(m, PAWN, 0)};
    for (size_t i = 0; i < MANY; i++) assert_ok(onrep_set_parent(m->server, ship, docks[i % 2]));
    assert_between(take_work(m->server), 0, LINEAR);
}

static void descendants_that_have_left_no_longer_count_as_depth(void **state) {
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    onrep_actor line[ONREP_MAX_ANCESTORS + 1] = {spawn_owned(m, PAWN, 0)};
    for (size_t i = 1; i <= ONREP_MAX_ANCESTORS; i++) line[i] = spawn_child(m, line[i - 1], 0);
    onrep_actor elder = spawn_owned(m, PAWN, 0);
    assert_fails(m->server, onrep_set_parent(m->server, line[0], elder), ONREP_ERROR_LIMIT);

    assert_ok(onrep_destroy(m->server, line[ONREP_MAX_ANCESTORS]));
    assert_ok(onrep_set_parent(m->server, line[0], elder));
    assert_fails(m->server, onrep_set_parent(m->server, elder, spawn_owned(m, PAWN, 0)),
                 ONREP_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_HOST(actors_are_handed_over_in_any_order),
        ON_HOST(listing_is_by_age_whatever_came_and_went_since_the_last),
        ON_HOST(handing_over_by_age_needs_no_index),
        ON_HOST(owned_actors_keep_their_order_without_memory),
        ON_HOST(listing_goes_on_from_any_actor_that_was_handed_back),
        ON_HOST(oldest_of_a_class_is_found_behind_many_of_another),
        ON_HOST(oldest_of_a_family_is_found_behind_many_others),
        ON_HOST(first_actor_is_destroyed_until_none_is_left),
        ON_HOST(parent_of_many_changes_its_own_parent_without_visiting_them),
        ON_HOST(descendants_that_have_left_no_longer_count_as_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
