/* Every field type from the server to a client, as state and as an RPC's arguments. */
#include <float.h>
#include <math.h>

#include "base/random.h"
#include "support/match.h"

#define TAU 6.283185307179586

typedef struct part {
    int16_t weight;
    char label[6];
    uint8_t link_count;
    onrep_actor links[2];
} part;

/* The types that arrive bit for bit. */
typedef struct exact {
    uint8_t flag;
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32, ranged;
    uint32_t u32;
    int64_t i64;
    uint64_t u64, high;
    float f32, vec2[2], vec3[3];
    double f64;
    onrep_actor actor;
    onrep_peer peer;
    char text[16], names[2][4];
    uint8_t blob[5], some[8];
    uint16_t some_count, list_count;
    int32_t fixed[3], list[4];
    part nested, parts[3];
    uint64_t part_count;
} exact;

/* The types that arrive within half a step. */
typedef struct rounded {
    float f32, vec2[2], vec3[3], radians, degrees, rotation[4], path[2][3];
    int32_t level;
    double f64;
} rounded;

static const onrep_field_desc part_fields[] = {
    ONREP_FIELD(part, weight, ONREP_I16),
    ONREP_FIELD(part, label, ONREP_STRING),
    ONREP_ARRAY(part, links, ONREP_ACTOR, ONREP_COUNTED_BY(part, link_count)),
};
static const onrep_field_desc exact_fields[] = {
    ONREP_FIELD(exact, flag, ONREP_BOOL),
    ONREP_FIELD(exact, i8, ONREP_I8),
    ONREP_FIELD(exact, u8, ONREP_U8),
    ONREP_FIELD(exact, i16, ONREP_I16),
    ONREP_FIELD(exact, u16, ONREP_U16),
    ONREP_FIELD(exact, i32, ONREP_I32),
    ONREP_FIELD(exact, ranged, ONREP_I32, .int_min = -5, .int_max = 5),
    ONREP_FIELD(exact, u32, ONREP_U32),
    ONREP_FIELD(exact, i64, ONREP_I64),
    ONREP_FIELD(exact, u64, ONREP_U64),
    ONREP_FIELD(exact, high, ONREP_U64, .int_max = -2),
    ONREP_FIELD(exact, f32, ONREP_F32),
    ONREP_FIELD(exact, vec2, ONREP_VEC2),
    ONREP_FIELD(exact, vec3, ONREP_VEC3),
    ONREP_FIELD(exact, f64, ONREP_F64),
    ONREP_FIELD(exact, actor, ONREP_ACTOR),
    ONREP_FIELD(exact, peer, ONREP_PEER),
    ONREP_FIELD(exact, text, ONREP_STRING),
    ONREP_ARRAY(exact, names, ONREP_STRING),
    ONREP_FIELD(exact, blob, ONREP_BYTES),
    ONREP_FIELD(exact, some, ONREP_BYTES, ONREP_COUNTED_BY(exact, some_count)),
    ONREP_ARRAY(exact, fixed, ONREP_I32),
    ONREP_ARRAY(exact, list, ONREP_I32, ONREP_COUNTED_BY(exact, list_count)),
    ONREP_FIELD(exact, nested, ONREP_STRUCT, ONREP_MEMBERS(part, part_fields)),
    ONREP_ARRAY(exact, parts, ONREP_STRUCT, ONREP_MEMBERS(part, part_fields),
                ONREP_COUNTED_BY(exact, part_count)),
};
static const onrep_field_desc rounded_fields[] = {
    ONREP_FIELD(rounded, f32, ONREP_F32, .min = -7.3, .max = 11.1, .step = 0.25),
    ONREP_FIELD(rounded, vec2, ONREP_VEC2, .min = -1, .max = 1, .step = 0.001),
    ONREP_FIELD(rounded, vec3, ONREP_VEC3, .min = -500, .max = 500, .step = 0.01),
    ONREP_FIELD(rounded, radians, ONREP_ANGLE),
    ONREP_FIELD(rounded, degrees, ONREP_ANGLE, .min = -180, .max = 180, .step = 1),
    ONREP_FIELD(rounded, rotation, ONREP_QUAT),
    ONREP_ARRAY(rounded, path, ONREP_VEC3, .min = -500, .max = 500, .step = 0.5),
    ONREP_FIELD(rounded, level, ONREP_I32, .int_min = -5, .int_max = 5),
    ONREP_FIELD(rounded, f64, ONREP_F64, .min = -1e6, .max = 1e6, .step = 1e-6),
};

enum { EXACT, ROUNDED };
enum { ASK, TELL };

static const onrep_rpc_desc exact_rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER, ONREP_ARGS(exact, exact_fields)),
    ONREP_RPC("tell", ONREP_RPC_CLIENT, ONREP_ARGS(exact, exact_fields)),
};
static const onrep_rpc_desc rounded_rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER, ONREP_ARGS(rounded, rounded_fields)),
};
static const rounded unrotated = {.rotation = {0, 0, 0, 1}};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("exact", ONREP_STATE(exact, exact_fields), ONREP_RPCS(exact_rpcs)),
    ONREP_CLASS("rounded", ONREP_STATE(rounded, rounded_fields), ONREP_RPCS(rounded_rpcs),
                .defaults = &unrotated),
};

static match *start(void **state, uint32_t class_id, onrep_actor *actor) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    *actor = onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    settle(m);
    return m;
}

static void fill_part(part *value, int16_t weight, onrep_actor link) {
    value->weight = weight;
    memcpy(value->label, "wheel", 6);
    value->link_count = 2;
    value->links[1] = link;
}

static void fill_highest(exact *value, onrep_actor actor, onrep_peer peer) {
    memset(value, 0, sizeof *value);
    value->flag = 1;
    value->i8 = INT8_MAX;
    value->u8 = UINT8_MAX;
    value->i16 = INT16_MAX;
    value->u16 = UINT16_MAX;
    value->i32 = value->fixed[2] = value->list[3] = INT32_MAX;
    value->ranged = 5;
    value->u32 = UINT32_MAX;
    value->i64 = INT64_MAX;
    value->u64 = UINT64_MAX;
    value->high = UINT64_MAX - 1;
    value->f32 = value->vec2[1] = value->vec3[2] = FLT_MAX;
    value->f64 = DBL_MAX;
    value->actor = actor;
    value->peer = peer;
    memcpy(value->text, "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x8E\xAE plays", 16);
    memcpy(value->names[1], "Ann", 4);
    memset(value->blob, 0xFF, sizeof value->blob);
    memset(value->some, 0xEE, sizeof value->some);
    value->some_count = 8;
    value->list_count = 4;
    value->part_count = 3;
    fill_part(&value->nested, INT16_MIN, actor);
    for (int16_t i = 0; i < 3; i++) fill_part(&value->parts[i], i, actor);
}

static void fill_lowest(exact *value) {
    memset(value, 0, sizeof *value);
    value->i8 = INT8_MIN;
    value->i16 = INT16_MIN;
    value->i32 = value->fixed[0] = value->list[0] = INT32_MIN;
    value->ranged = -5;
    value->i64 = INT64_MIN;
    value->f32 = -0.0F;
    value->vec2[0] = FLT_MIN / 2;
    value->vec3[0] = -FLT_MAX;
    value->f64 = -DBL_MIN;
    value->list_count = 1;
}

/* What lies beyond a count or a terminator does not travel, so it is cleared before comparing. */
static void clear_unused_text(char *text, size_t capacity) {
    memset(text + strlen(text), 0, capacity - strlen(text));
}

static void clear_unused_in_part(part *value) {
    clear_unused_text(value->label, sizeof value->label);
    for (size_t i = value->link_count; i < 2; i++) value->links[i] = 0;
}

static void assert_same_exact(const void *arrived, const exact *sent) {
    exact got;
    assert_non_null(arrived);
    memcpy(&got, arrived, sizeof got);
    clear_unused_text(got.text, sizeof got.text);
    for (size_t i = 0; i < 2; i++) clear_unused_text(got.names[i], sizeof got.names[i]);
    for (size_t i = got.some_count; i < 8; i++) got.some[i] = 0;
    for (size_t i = got.list_count; i < 4; i++) got.list[i] = 0;
    clear_unused_in_part(&got.nested);
    for (size_t i = 0; i < 3; i++) {
        if (i >= got.part_count) memset(&got.parts[i], 0, sizeof(part));
        clear_unused_in_part(&got.parts[i]);
    }
    assert_memory_equal(&got, sent, sizeof got);
}

static void exact_types_arrive_in_updates_and_in_spawns(void **state) {
    onrep_actor actor;
    match *m = start(state, EXACT, &actor);
    exact values[2];
    fill_highest(&values[0], actor, m->peers[0]);
    fill_lowest(&values[1]);
    for (size_t i = 0; i < 4; i++) {
        memcpy(onrep_write(m->server, actor), &values[i % 2], sizeof(exact));
        onrep_world *late = match_join(m);
        assert_same_exact(onrep_read(m->clients[0], actor), &values[i % 2]);
        assert_same_exact(onrep_read(late, actor), &values[i % 2]);
    }
    assert_int_equal(onrep_get_world_stats(m->server)->warnings, 0);
}

static void exact_types_arrive_as_arguments_both_ways(void **state) {
    onrep_actor actor;
    match *m = start(state, EXACT, &actor);
    exact values[2];
    fill_highest(&values[0], actor, m->peers[0]);
    fill_lowest(&values[1]);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(onrep_call(m->clients[0], actor, ASK, &values[i]));
        assert_ok(onrep_call(m->server, actor, TELL, &values[i]));
    }
    settle(m);
    for (size_t i = 0; i < 2; i++) {
        assert_same_exact(nth_event(m->server, ONREP_EVENT_RPC, 0, i)->event.data, &values[i]);
        assert_same_exact(nth_event(m->clients[0], ONREP_EVENT_RPC, 0, i)->event.data, &values[i]);
    }
}

static float random_within(uint64_t *seed, double low, double high) {
    return (float)(low + onr_random_share(seed) * (high - low));
}

static rounded random_rounded(uint64_t *seed) {
    rounded value = {0};
    value.f32 = random_within(seed, -7, 11);
    value.radians = random_within(seed, 0, TAU);
    value.degrees = random_within(seed, -180, 180);
    value.f64 = onr_random_share(seed) * 2e6 - 1e6;
    for (int i = 0; i < 2; i++) value.vec2[i] = random_within(seed, -1, 1);
    for (int i = 0; i < 3; i++) value.vec3[i] = random_within(seed, -500, 500);
    for (int i = 0; i < 3; i++) value.path[1][i] = random_within(seed, -500, 500);
    float squares = 0;
    for (int i = 0; i < 4; i++) {
        value.rotation[i] = random_within(seed, -1, 1);
        squares += value.rotation[i] * value.rotation[i];
    }
    for (int i = 0; i < 4; i++) value.rotation[i] /= sqrtf(squares);
    return value;
}

static void assert_within_half_a_step(const rounded *got, const rounded *sent) {
    assert_near(got->f32, sent->f32, 0.125);
    assert_near(got->f64, sent->f64, 0.501e-6);
    assert_near(remainder((double)got->radians - sent->radians, TAU), 0, 0.51 * TAU / 65536);
    assert_near(remainder((double)got->degrees - sent->degrees, 360), 0, 0.5);
    for (int i = 0; i < 2; i++) assert_near(got->vec2[i], sent->vec2[i], 0.000501);
    for (int i = 0; i < 3; i++) assert_near(got->vec3[i], sent->vec3[i], 0.00504);
    for (int i = 0; i < 3; i++) assert_near(got->path[1][i], sent->path[1][i], 0.25);
    /* A quaternion and its negative are one rotation. The component that is derived from the other
     * three gathers their errors. */
    float dot = 0;
    for (int i = 0; i < 4; i++) dot += got->rotation[i] * sent->rotation[i];
    for (int i = 0; i < 4; i++)
        assert_near(dot < 0 ? -got->rotation[i] : got->rotation[i], sent->rotation[i], 0.0015);
}

static void quantised_types_arrive_within_half_a_step(void **state) {
    onrep_actor actor;
    match *m = start(state, ROUNDED, &actor);
    uint64_t seed = 1;
    for (int i = 0; i < 50; i++) {
        rounded sent = random_rounded(&seed);
        memcpy(onrep_write(m->server, actor), &sent, sizeof sent);
        assert_ok(onrep_call(m->clients[0], actor, ASK, &sent));
        settle(m);
        assert_within_half_a_step(onrep_read(m->clients[0], actor), &sent);
        assert_within_half_a_step(last_event(m->server, ONREP_EVENT_RPC, 0)->event.data, &sent);
    }
    assert_int_equal(onrep_get_world_stats(m->server)->warnings, 0);
}

static void rounded_authority_equals_its_clients(void **state) {
    onrep_actor actor;
    match *m = start(state, ROUNDED, &actor);
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++) {
        rounded sent = random_rounded(&seed);
        memcpy(onrep_write(m->server, actor), &sent, sizeof sent);
        assert_ok(onrep_round(m->server, actor));
        match_steps(m, 3);
        assert_memory_equal(onrep_read(m->clients[0], actor), onrep_read(m->server, actor),
                            sizeof sent);
    }
}

static const rounded *seen_after(match *m, onrep_actor actor, rounded value) {
    value.rotation[3] = 1;
    memcpy(onrep_write(m->server, actor), &value, sizeof value);
    settle(m);
    return onrep_read(m->clients[0], actor);
}

static void minimum_maximum_and_zero_arrive_exactly(void **state) {
    onrep_actor actor;
    match *m = start(state, ROUNDED, &actor);
    const float values[] = {-7.3F, 11.1F, 0};
    for (size_t i = 0; i < ONREP_COUNT(values); i++)
        assert_near(seen_after(m, actor, (rounded){.f32 = values[i]})->f32, values[i], 0);
    const rounded *seen = seen_after(m, actor, (rounded){.vec3 = {-500, 500, 0}, .f64 = 1e6});
    assert_memory_equal(seen->vec3, ((float[]){-500, 500, 0}), sizeof seen->vec3);
    assert_near(seen->f64, 1e6, 0);
    assert_int_equal(onrep_get_world_stats(m->server)->warnings, 0);
}

static void angle_wraps_without_a_warning(void **state) {
    onrep_actor actor;
    match *m = start(state, ROUNDED, &actor);
    const rounded *seen = seen_after(m, actor, (rounded){.degrees = 190, .radians = -1});
    assert_near(seen->degrees, -170, 0.001);
    assert_near(seen->radians, TAU - 1, 0.0001);
    assert_int_equal(onrep_get_world_stats(m->server)->warnings, 0);
}

static void value_out_of_range_is_clamped_with_one_warning(void **state) {
    onrep_actor actor;
    match *m = start(state, ROUNDED, &actor);
    assert_int_equal(seen_after(m, actor, (rounded){.level = 9})->level, 5);
    assert_int_equal(seen_after(m, actor, (rounded){.level = -9})->level, -5);
    assert_int_equal(((const rounded *)onrep_read(m->server, actor))->level, -9);
    const onrep_event *warning = &only_event(m->server, ONREP_EVENT_WARNING, 0)->event;
    assert_int_equal(warning->code, ONREP_ERROR_VALUE);
    assert_contains(warning->text, "level");

    assert_near(seen_after(m, actor, (rounded){.f32 = 1e30F})->f32, 11.1F, 0);
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_VALUE), 2);
}

static void value_that_is_not_finite_leaves_the_last_good_one_with_one_warning(void **state) {
    onrep_actor actor;
    match *m = start(state, ROUNDED, &actor);
    seen_after(m, actor, (rounded){.f32 = 2});
    const float values[] = {NAN, INFINITY, -INFINITY};
    for (int32_t i = 0; i < 3; i++) {
        const rounded *seen = seen_after(m, actor, (rounded){.f32 = values[i], .level = i});
        assert_near(seen->f32, 2, 0.125);
        assert_int_equal(seen->level, i);
    }
    assert_near(((const rounded *)onrep_read(match_join(m), actor))->f32, 2, 0.125);
    assert_contains(only_event(m->server, ONREP_EVENT_WARNING, 0)->event.text, "f32");
    assert_near(seen_after(m, actor, (rounded){.f32 = 3})->f32, 3, 0.125);
}

static void bad_text_and_counts_never_reach_a_client(void **state) {
    onrep_actor actor;
    match *m = start(state, EXACT, &actor);
    exact *written = must_exist(onrep_write(m->server, actor));
    memset(written->text, 'x', sizeof written->text);
    memcpy(written->names[0], "a\xFF", 3);
    written->list_count = 60000;
    settle(m);
    const exact *seen = onrep_read(m->clients[0], actor);
    assert_non_null(memchr(seen->text, 0, sizeof seen->text));
    assert_null(strchr(seen->names[0], '\xFF'));
    assert_int_equal(seen->list_count, 4);
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_VALUE), 3);
}

static void peer_reference_is_null_once_that_peer_has_left(void **state) {
    onrep_actor actor;
    match *m = start(state, EXACT, &actor);
    onrep_world *guest = match_join(m);
    ((exact *)must_exist(onrep_write(m->server, actor)))->peer = m->peers[1];
    settle(m);
    assert_int_equal(((const exact *)onrep_read(m->clients[0], actor))->peer, m->peers[1]);

    assert_ok(onrep_close(guest, NULL));
    settle(m);
    assert_int_equal(((const exact *)onrep_read(m->server, actor))->peer, 0);
    assert_int_equal(((const exact *)onrep_read(m->clients[0], actor))->peer, 0);
}

static void references_within_arrays_and_structs_heal(void **state) {
    onrep_actor actor;
    match *m = start(state, EXACT, &actor);
    onrep_actor target = onrep_spawn(m->server, ROUNDED, NULL);
    assert_ok(onrep_set_override(m->server, target, m->peers[0], ONREP_OVERRIDE_HIDE));
    fill_highest(must_exist(onrep_write(m->server, actor)), target, 0);
    exact with;
    exact without;
    fill_highest(&with, target, 0);
    fill_highest(&without, 0, 0);
    settle(m);
    assert_same_exact(onrep_read(m->clients[0], actor), &without);

    assert_ok(onrep_set_override(m->server, target, m->peers[0], ONREP_OVERRIDE_NONE));
    settle(m);
    assert_same_exact(onrep_read(m->clients[0], actor), &with);

    assert_ok(onrep_destroy(m->server, target));
    settle(m);
    assert_same_exact(onrep_read(m->server, actor), &without);
    assert_same_exact(onrep_read(m->clients[0], actor), &without);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(exact_types_arrive_in_updates_and_in_spawns),
        ON_ALL(exact_types_arrive_as_arguments_both_ways),
        ON_ALL(quantised_types_arrive_within_half_a_step),
        ON_DEDICATED(rounded_authority_equals_its_clients),
        ON_DEDICATED(minimum_maximum_and_zero_arrive_exactly),
        ON_DEDICATED(angle_wraps_without_a_warning),
        ON_BOTH(value_out_of_range_is_clamped_with_one_warning),
        ON_BOTH(value_that_is_not_finite_leaves_the_last_good_one_with_one_warning),
        ON_DEDICATED(bad_text_and_counts_never_reach_a_client),
        ON_ALL(peer_reference_is_null_once_that_peer_has_left),
        ON_ALL(references_within_arrays_and_structs_heal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
