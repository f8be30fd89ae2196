/* Handles, inline fields and blobs: round trips, what they cost, and hostile input. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "codec/absolute.h"
#include "fixture.h"

enum { ITEMS = 200, ITEM_LANES = 5, BAG_LANES = 1 + ITEMS * ITEM_LANES, MEBIBYTE = 1 << 20 };

/* A count, then items of a key, a stack size, a reference and a flag. */
static const onr_lane bag_shape[] = {
    {ITEMS, 8, ONR_LANE_DISCRETE},     {UINT32_MAX, 32, ONR_LANE_DISCRETE},
    {99, 7, ONR_LANE_DISCRETE},        {0xFFFFFF, 24, ONR_LANE_HANDLE},
    {0x1FFFFFFF, 29, ONR_LANE_HANDLE}, {1, 1, ONR_LANE_DISCRETE}};
static const onr_field list = {
    .lane_count = BAG_LANES, .shape = bag_shape, .head_lanes = 1, .element_lanes = ITEM_LANES};
static const onr_field bag = {.lane_count = BAG_LANES,
                              .shape = bag_shape,
                              .head_lanes = 1,
                              .element_lanes = ITEM_LANES,
                              .key_lanes = 1};

static uint32_t most_at(const onr_field *field, uint32_t lane) {
    uint32_t head = field->head_lanes;
    return field->shape[lane < head ? lane : head + (lane - head) % field->element_lanes].max;
}

static uint32_t random_lane(const onr_field *field, uint32_t lane, uint64_t *seed) {
    return (uint32_t)(onr_random(seed) % ((uint64_t)most_at(field, lane) + 1));
}

static onr_blob *random_blob(const onr_field *field, uint32_t count, uint64_t *seed) {
    onr_blob *blob = test_malloc(sizeof *blob + field->lane_count * sizeof(uint32_t));
    blob->count = count;
    for (uint32_t i = 0; i < field->lane_count; i++) blob->lanes[i] = random_lane(field, i, seed);
    return blob;
}

/* Returns the bits that it took. */
static size_t send_blob(onr_writer *writer, const onr_field *field, const onr_blob *base,
                        const onr_blob *now) {
    uint32_t *lanes = test_malloc(field->lane_count * sizeof *lanes);
    onr_writer_rewind(writer, 0);
    onr_put_blob(writer, field, base, now->lanes, now->count);
    onr_reader reader = reader_of(writer);
    assert_int_equal(onr_get_blob(&reader, field, base, lanes), now->count);
    assert_int_equal(reader.bits, writer->bits);
    assert_memory_equal(lanes, now->lanes, now->count * sizeof *lanes);
    assert_true(onr_writer_size(writer) <= onr_coded_bytes_bound(now->count));
    test_free(lanes);
    return writer->bits;
}

static size_t send_handle(onr_writer *writer, uint64_t handle) {
    onr_writer_rewind(writer, 0);
    onr_put_handle(writer, handle);
    onr_reader reader = reader_of(writer);
    assert_int_equal(onr_get_handle(&reader), handle);
    assert_int_equal(reader.bits, writer->bits);
    return writer->bits;
}

static void any_handle_travels_and_usual_ones_are_short(void **state) {
    uint64_t first = (uint64_t)1 << 24, peer = (uint64_t)1 << 51, seed = 1;
    assert_int_equal(send_handle(*state, 0), 1);
    assert_true(send_handle(*state, first | 3) <= 6);
    assert_true(send_handle(*state, first | 100000) <= 22);
    assert_true(send_handle(*state, peer | first | 3) <= 8);
    for (uint32_t i = 0; i < 20000; i++) {
        assert_true(send_handle(*state, onr_random(&seed) >> (11 + i % 53)) <= 96);
    }
}

static void a_lane_above_its_range_is_refused(void **state) {
    onr_field item = {
        .lane_count = ITEM_LANES, .shape = bag_shape + 1, .element_lanes = ITEM_LANES};
    for (uint32_t stack = 99; stack <= 100; stack++) {
        uint32_t sent[] = {7, stack, 2, 1, 1}, got[ITEM_LANES];
        onr_writer_rewind(*state, 0);
        onr_put_lanes(*state, &item, sent);
        onr_reader reader = reader_of(*state);
        onr_get_lanes(&reader, &item, got);
        assert_int_equal(onr_reader_failed(&reader), stack == 100);
        if (stack == 99) assert_memory_equal(got, sent, sizeof sent);
    }
}

static uint32_t *item_at(onr_blob *blob, uint64_t index) {
    return blob->lanes + 1 + index * ITEM_LANES;
}

static void edited_blobs_travel_against_any_base(void **state) {
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 600; round++) {
        onr_blob *base =
            random_blob(&bag, (uint32_t)(onr_random(&seed) % (BAG_LANES + 1)), &(uint64_t){round});
        onr_blob *now =
            random_blob(&bag, (uint32_t)(onr_random(&seed) % (BAG_LANES + 1)), &(uint64_t){round});
        for (uint32_t edit = 0; edit < round; edit++) {
            uint32_t lane = (uint32_t)(onr_random(&seed) % BAG_LANES);
            now->lanes[lane] = edit % 2 ? 0 : random_lane(&bag, lane, &seed);
            memmove(item_at(now, onr_random(&seed) % ITEMS),
                    item_at(now, onr_random(&seed) % ITEMS), ITEM_LANES * sizeof(uint32_t));
        }
        send_blob(*state, &bag, base, now);
        send_blob(*state, &list, base, now);
        send_blob(*state, &bag, NULL, now);
        test_free(base);
        test_free(now);
    }
}

static void one_edit_costs_about_one_element(void **state) {
    enum { ITEM_BITS = 32 + 7 + 86 + 1, OVERHEAD_BITS = 128 };
    uint64_t seed = 3, same = 3;
    onr_blob *base = random_blob(&bag, BAG_LANES, &seed),
             *now = random_blob(&bag, BAG_LANES, &same);
    item_at(now, 120)[1] = (item_at(now, 120)[1] + 1) % 100;
    assert_true(send_blob(*state, &list, base, now) <= 64);

    item_at(now, 120)[1] = item_at(base, 120)[1];
    memmove(item_at(now, 5), item_at(now, 6), (ITEMS - 6) * sizeof(uint32_t[ITEM_LANES]));
    now->count -= ITEM_LANES;
    assert_true(send_blob(*state, &bag, base, now) <= OVERHEAD_BITS);
    assert_true(send_blob(*state, &bag, now, base) <= ITEM_BITS + OVERHEAD_BITS);
    test_free(base);
    test_free(now);
}

static void noise_costs_barely_more_than_itself(void **state) {
    static const onr_lane shapes[] = {{255, 8, ONR_LANE_DISCRETE},
                                      {UINT32_MAX, 32, ONR_LANE_DISCRETE}};
    uint64_t seed = 4;
    for (size_t i = 0; i < ONREP_COUNT(shapes); i++) {
        uint32_t count = MEBIBYTE / (shapes[i].bits / 8U);
        onr_field bytes = {.lane_count = count, .shape = &shapes[i], .element_lanes = 1};
        onr_blob *noise = random_blob(&bytes, count, &seed);
        assert_true(send_blob(*state, &bytes, NULL, noise) / 8 <= MEBIBYTE + 32);
        test_free(noise);
    }
}

static void a_shuffled_array_of_bare_keys_stays_within_the_bound(void **state) {
    enum { KEYS = 1 << 17 };
    onr_field keys = {
        .lane_count = KEYS, .shape = bag_shape + 1, .element_lanes = 1, .key_lanes = 1};
    uint64_t seed = 5;
    onr_blob *base = random_blob(&keys, KEYS, &seed), *now = random_blob(&keys, KEYS, &seed);
    for (uint32_t i = 0; i < KEYS; i += 2) now->lanes[i] = base->lanes[KEYS - 1 - i];
    send_blob(*state, &keys, base, now);
    test_free(base);
    test_free(now);
}

static void a_damaged_blob_fails_or_stays_in_range(void **state) {
    onr_writer *writer = *state;
    uint64_t seed = 6;
    uint32_t lanes[BAG_LANES], failures = 0;
    onr_blob *base = random_blob(&bag, 51, &seed), *now = random_blob(&bag, 31, &seed);
    memcpy(item_at(now, 1), item_at(base, 4), sizeof(uint32_t[3][ITEM_LANES]));
    for (uint32_t round = 0; round < 20000; round++) {
        const onr_field *field = round % 2 ? &bag : &list;
        onr_writer_rewind(writer, 0);
        onr_put_blob(writer, field, base, now->lanes, now->count);
        size_t bit = (size_t)(onr_random(&seed) % writer->bits);
        writer->bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        onr_reader reader = reader_of(writer);
        uint32_t count = onr_get_blob(&reader, field, base, lanes);
        assert_true(count <= BAG_LANES);
        for (uint32_t i = 0; i < count; i++) assert_true(lanes[i] <= most_at(field, i));
        failures += onr_reader_failed(&reader);
    }
    assert_true(failures > 0);
    test_free(base);
    test_free(now);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_handle_travels_and_usual_ones_are_short),
        cmocka_unit_test(a_lane_above_its_range_is_refused),
        cmocka_unit_test(edited_blobs_travel_against_any_base),
        cmocka_unit_test(one_edit_costs_about_one_element),
        cmocka_unit_test(noise_costs_barely_more_than_itself),
        cmocka_unit_test(a_shuffled_array_of_bare_keys_stays_within_the_bound),
        cmocka_unit_test(a_damaged_blob_fails_or_stays_in_range),
    };
    return cmocka_run_group_tests(tests, open_writer, close_writer);
}
