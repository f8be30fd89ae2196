/* Big arrays, updates that fill many datagrams, and streamed fields. */
#include "base/random.h"
#include "support/match.h"

enum { CELLS = 128 * 1024 / 4, MEBIBYTE = 1024 * 1024 };

typedef struct terrain {
    uint32_t stamp, count;
    uint32_t cells[CELLS];
} terrain;

typedef struct poster {
    uint32_t stamp, size;
    uint8_t image[MEBIBYTE];
} poster;

enum { TERRAIN, POSTER, INITIAL_POSTER, PRIVATE_POSTER };
enum { STAMP, BIG_FIELD };

static const onrep_field_desc terrain_fields[] = {
    ONREP_FIELD(terrain, stamp, ONREP_U32, .flags = ONREP_NOTIFY),
    ONREP_ARRAY(terrain, cells, ONREP_U32, ONREP_COUNTED_BY(terrain, count), .flags = ONREP_NOTIFY),
};
static const onrep_field_desc poster_fields[] = {
    ONREP_FIELD(poster, stamp, ONREP_U32, .flags = ONREP_NOTIFY),
    ONREP_FIELD(poster, image, ONREP_BYTES, ONREP_COUNTED_BY(poster, size),
                .flags = ONREP_NOTIFY | ONREP_STREAMED),
};
#define IMAGE_FOR(name)                                                                            \
    ONREP_FIELD(poster, image, ONREP_BYTES, ONREP_COUNTED_BY(poster, size),                        \
                .flags = ONREP_STREAMED, .condition = ONREP_COND_##name)

static const onrep_field_desc initial_fields[] = {IMAGE_FOR(INITIAL_ONLY)};
static const onrep_field_desc private_fields[] = {IMAGE_FOR(OWNER_ONLY)};
static const onrep_rpc_desc rpcs[] = {ONREP_RPC("wave", ONREP_RPC_MULTICAST)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("terrain", ONREP_STATE(terrain, terrain_fields)),
    ONREP_CLASS("poster", ONREP_STATE(poster, poster_fields), ONREP_RPCS(rpcs)),
    ONREP_CLASS("initial_poster", ONREP_STATE(poster, initial_fields)),
    ONREP_CLASS("private_poster", ONREP_STATE(poster, private_fields)),
};

static match *start(void **state, uint32_t budget) {
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes),
                                            .clients = 1,
                                            .server.send_bytes_per_second = budget});
}

static uint32_t cell_at(uint32_t stamp, uint32_t index) {
    return (uint32_t)onr_scramble((uint64_t)stamp << 32 | index);
}

static void shape(match *m, onrep_actor actor, uint32_t stamp, uint32_t count) {
    terrain *written = must_exist(onrep_write(m->server, actor));
    written->stamp = stamp;
    written->count = count;
    for (uint32_t i = 0; i < count; i++) written->cells[i] = cell_at(stamp, i);
}

static const terrain *whole_terrain(onrep_world *world, onrep_actor actor) {
    assert_true(onrep_exists(world, actor));
    const terrain *seen = onrep_read(world, actor);
    uint32_t same = 0;
    while (same < seen->count && seen->cells[same] == cell_at(seen->stamp, same)) same++;
    assert_int_equal(same, seen->count);
    return seen;
}

static void one_changed_element_of_a_big_array_costs_tens_of_bytes(void **state) {
    match *m = start(state, 0);
    onrep_actor actor = onrep_spawn(m->server, TERRAIN, NULL);
    shape(m, actor, 1, CELLS);
    settle(m);
    for (uint32_t cell = 0; cell < CELLS; cell += 9000) {
        ((terrain *)must_exist(onrep_write(m->server, actor)))->cells[cell] = 7;
        assert_change_costs_tens_of_bytes(m);
        assert_int_equal(((const terrain *)onrep_read(m->clients[0], actor))->cells[cell], 7);
    }
}

static void check_terrain_is_whole(onrep_world *world, const onrep_event *event) {
    if (event->actor && !onrep_is_server(world)) whole_terrain(world, event->actor);
}

static void update_that_fills_many_datagrams_is_applied_whole(void **state) {
    match *m = start(state, 0);
    m->on_event = check_terrain_is_whole;
    onrep_actor actor = onrep_spawn(m->server, TERRAIN, NULL);
    for (uint32_t stamp = 1; stamp <= 100; stamp++) {
        shape(m, actor, stamp, stamp % 4 ? stamp * 37 : stamp % 7);
        match_steps(m, 1 + stamp % 3);
    }
    settle(m);
    assert_int_equal(whole_terrain(m->clients[0], actor)->stamp, 100);
    assert_true(count_on_reps(m->clients[0], actor, STAMP) >= 3);
}

static void array_that_grew_while_hidden_arrives_whole(void **state) {
    match *m = start(state, 0);
    onrep_actor actor = onrep_spawn(m->server, TERRAIN, NULL);
    shape(m, actor, 1, 10);
    settle(m);
    assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_HIDE));
    for (uint32_t count = 100; count <= 1000; count += 100) {
        shape(m, actor, 1, count);
        match_step(m);
    }
    assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_NONE));
    settle(m);
    assert_int_equal(whole_terrain(m->clients[0], actor)->count, 1000);
}

static void check_old_cells(onrep_world *world, const onrep_event *event) {
    (void)world;
    if (event->type != ONREP_EVENT_ON_REP) return;
    const terrain *old = event->old_state;
    assert_ptr_equal(event->old_value, old->cells);
    assert_int_equal(old->count, 5);
    assert_int_equal(old->cells[4], cell_at(1, 4));
}

static void on_rep_of_an_array_that_shrank_has_the_old_elements_and_count(void **state) {
    match *m = start(state, 0);
    onrep_actor actor = onrep_spawn(m->server, TERRAIN, NULL);
    shape(m, actor, 1, 5);
    settle(m);
    forget_events(m);
    m->on_event = check_old_cells;
    shape(m, actor, 1, 2);
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "cells");
    assert_int_equal(whole_terrain(m->clients[0], actor)->count, 2);
}

/* An image is all of one edition, which is its first byte. */
static uint8_t pixel_at(uint8_t edition, uint32_t index) {
    return index == 0 ? edition : (uint8_t)cell_at(edition, index);
}

static void paint(match *m, onrep_actor actor, uint8_t edition, uint32_t size) {
    poster *written = must_exist(onrep_write(m->server, actor));
    written->size = size;
    for (uint32_t i = 0; i < size; i++) written->image[i] = pixel_at(edition, i);
}

static const poster *whole_poster(onrep_world *world, onrep_actor actor) {
    assert_true(onrep_exists(world, actor));
    const poster *seen = onrep_read(world, actor);
    uint32_t same = 0;
    while (same < seen->size && seen->image[same] == pixel_at(seen->image[0], same)) same++;
    assert_int_equal(same, seen->size);
    return seen;
}

static void streamed_field_carries_a_mebibyte(void **state) {
    match *m = start(state, 0);
    onrep_actor actor = onrep_spawn(m->server, POSTER, NULL);
    paint(m, actor, 1, MEBIBYTE);
    settle(m);
    assert_int_equal(whole_poster(m->clients[0], actor)->size, MEBIBYTE);
    assert_string_equal(story_of(m->clients[0], actor), "spawn image");
}

static void spawn_fields_and_rpcs_do_not_wait_for_a_streamed_field(void **state) {
    match *m = start(state, 20000);
    onrep_actor actor = onrep_spawn(m->server, POSTER, NULL);
    paint(m, actor, 1, 100000);
    match_run(m, 1);
    ((poster *)must_exist(onrep_write(m->server, actor)))->stamp = 1;
    assert_ok(onrep_call(m->server, actor, 0, NULL));
    match_run(m, 1);
    assert_string_equal(story_of(m->clients[0], actor), "spawn stamp wave");
    assert_int_equal(whole_poster(m->clients[0], actor)->size, 0);
    settle(m);
    assert_int_equal(whole_poster(m->clients[0], actor)->size, 100000);
}

static void short_streamed_field_does_not_wait_for_the_ends_of_long_ones(void **state) {
    match *m = start(state, 30000);
    onrep_actor note = onrep_spawn(m->server, POSTER, NULL);
    for (uint8_t i = 0; i < 6; i++) paint(m, onrep_spawn(m->server, POSTER, NULL), i, 200000);
    match_run(m, 1);
    paint(m, note, 1, 20);
    match_run(m, 1);
    assert_int_equal(count_on_reps(m->clients[0], note, BIG_FIELD), 1);
    paint(m, note, 2, 20);
    assert_ok(onrep_destroy(m->server, note));
    match_run(m, 1);
    assert_string_equal(story_of(m->clients[0], note), "spawn image image despawn");
}

static void streamed_field_changes_whole_and_ends_current(void **state) {
    match *m = start(state, 20000);
    onrep_actor actor = onrep_spawn(m->server, POSTER, NULL);
    uint8_t newest = 0;
    for (uint8_t edition = 1; edition <= 40; edition++) {
        paint(m, actor, edition, 10000 + edition * 100U);
        match_steps(m, 5);
        if (!onrep_exists(m->clients[0], actor)) continue;
        assert_true(whole_poster(m->clients[0], actor)->image[0] >= newest);
        newest = whole_poster(m->clients[0], actor)->image[0];
    }
    assert_true(newest > 0);
    settle(m);
    assert_int_equal(whole_poster(m->clients[0], actor)->image[0], 40);
}

static void synced_and_a_despawn_wait_for_a_streamed_field(void **state) {
    match *m = start(state, 50000);
    onrep_actor actor = onrep_spawn(m->server, POSTER, NULL);
    paint(m, actor, 1, 50000);
    onrep_world *late = match_join(m);
    assert_string_equal(story_of(late, 0), "joined spawn image synced");

    forget_events(m);
    paint(m, actor, 2, 50000);
    match_steps(m, 3);
    paint(m, actor, 3, 40000);
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    const uint8_t *last = only_event(late, ONREP_EVENT_DESPAWN, actor)->state;
    assert_int_equal(last[offsetof(poster, image)], 3);
}

static void streamed_field_painted_while_hidden_stays_on_the_server(void **state) {
    match *m = start(state, 20000);
    onrep_actor actor = onrep_spawn(m->server, POSTER, NULL);
    settle(m);
    paint(m, actor, 1, 30000);
    match_steps(m, 3);
    assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_HIDE));
    paint(m, actor, 2, 30000);
    settle(m);
    const uint8_t *last = only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor)->state;
    assert_int_equal(last[offsetof(poster, image)], 1);
}

static void streamed_initial_field_arrives_as_it_stood_at_the_spawn(void **state) {
    match *m = start(state, 20000);
    onrep_actor actors[2];
    for (size_t i = 0; i < 2; i++) {
        actors[i] = onrep_spawn(m->server, INITIAL_POSTER, NULL);
        paint(m, actors[i], 1, 30000);
    }
    while (!onrep_exists(m->clients[0], actors[1])) match_step(m);
    for (size_t i = 0; i < 2; i++) paint(m, actors[i], 2, 30000);
    settle(m);
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(whole_poster(m->clients[0], actors[i])->image[0], 1);
}

static void streamed_private_field_follows_the_owner(void **state) {
    match *m = start(state, 20000);
    onrep_actor actor = onrep_spawn(m->server, PRIVATE_POSTER, NULL);
    paint(m, actor, 1, 30000);
    settle(m);
    assert_int_equal(whole_poster(m->clients[0], actor)->size, 0);
    assert_ok(onrep_set_owner(m->server, actor, m->peers[0]));
    settle(m);
    assert_int_equal(whole_poster(m->clients[0], actor)->image[0], 1);

    paint(m, actor, 2, 30000);
    match_steps(m, 2);
    assert_ok(onrep_set_owner(m->server, actor, 0));
    paint(m, actor, 3, 30000);
    settle(m);
    assert_between(whole_poster(m->clients[0], actor)->image[0], 1, 2);
}

static void client_that_is_sent_more_versions_than_it_may_hold_leaves(void **state) {
    enum { SIZE = 4 << 20 };
    typedef struct atlas {
        uint8_t bytes[SIZE];
    } atlas;
    const onrep_field_desc list[] = {ONREP_FIELD(atlas, bytes, ONREP_BYTES)};
    const onrep_class_desc one[] = {ONREP_CLASS("atlas", ONREP_STATE(atlas, list))};
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(one), .clients = 1});
    onrep_actor actor = onrep_spawn(m->server, 0, NULL);
    settle(m);
    match_deafen(m, NULL);
    for (int i = 0; i < 100; i++) {
        ((atlas *)onrep_write(m->server, actor))->bytes[SIZE - 1]++;
        match_step(m);
    }
    match_mend(m);
    settle(m);
    assert_int_equal(only_event(m->clients[0], ONREP_EVENT_PEER_LEFT, 0)->event.reason,
                     ONREP_REASON_TOO_SLOW);
    assert_contains(only_event(m->server, ONREP_EVENT_PEER_LEFT, 0)->event.text, "256 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(client_that_is_sent_more_versions_than_it_may_hold_leaves),
        ON_BOTH(one_changed_element_of_a_big_array_costs_tens_of_bytes),
        ON_ALL(update_that_fills_many_datagrams_is_applied_whole),
        ON_ALL(array_that_grew_while_hidden_arrives_whole),
        ON_ALL(on_rep_of_an_array_that_shrank_has_the_old_elements_and_count),
        ON_DEDICATED(streamed_field_carries_a_mebibyte),
        ON_BOTH(spawn_fields_and_rpcs_do_not_wait_for_a_streamed_field),
        ON_BOTH(short_streamed_field_does_not_wait_for_the_ends_of_long_ones),
        ON_ALL(streamed_field_changes_whole_and_ends_current),
        ON_ALL(synced_and_a_despawn_wait_for_a_streamed_field),
        ON_ALL(streamed_field_painted_while_hidden_stays_on_the_server),
        ON_ALL(streamed_initial_field_arrives_as_it_stood_at_the_spawn),
        ON_ALL(streamed_private_field_follows_the_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
