/* Records and editions, between a server's coder and a client's. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/random.h"
#include "codec/bundle.h"
#include "codec/coder.h"
#include "codec/history.h"
#include "codec/record.h"
#include "fixture.h"
#include "support/counting_allocator.h"

enum { MOST_LANES = 400, RECORDS_PER_TICK = 24 };

typedef struct pair {
    onr_lane shape[MOST_LANES];
    onr_class classes[2]; /* the first is never used */
    onrep_class_desc desc;
    uint8_t every_lane[MOST_LANES / 8 + 1];
    onrep_schema schema;
    onr_coder *server, *client;
    onr_writer *writer;
    uint64_t seed;
    uint32_t older[MOST_LANES], newer[MOST_LANES], now[MOST_LANES];
    onr_basis basis;
} pair;

typedef void motion_fn(pair *both);

static onr_lane lane_of(uint32_t max, onr_lane_kind kind) {
    return (onr_lane){max, (uint8_t)onr_bit_length(max), (uint8_t)kind};
}

static uint32_t below(pair *both, uint64_t bound) {
    return (uint32_t)(onr_random(&both->seed) % bound);
}

/* The lanes repeat `shape`. */
static pair *open_pair(void **state, const onr_lane *shape, uint32_t kinds, uint32_t lanes) {
    pair *both = test_calloc(1, sizeof *both);
    for (uint32_t i = 0; i < lanes; i++) both->shape[i] = shape[i % kinds];
    memset(both->every_lane, UINT8_MAX, sizeof both->every_lane);
    both->classes[1] = (onr_class){.id = 1,
                                   .desc = &both->desc,
                                   .audience_lanes = {both->every_lane},
                                   .state = {.lanes = both->shape, .lane_count = lanes}};
    both->schema = (onrep_schema){.classes = both->classes, .class_count = 2};
    both->writer = *state;
    both->server = onr_coder_create(both->writer->heap, &both->schema, true);
    both->client = onr_coder_create(both->writer->heap, &both->schema, false);
    both->basis = (onr_basis){both->newer, both->older, 2, 2};
    assert_true(both->server && both->client);
    return both;
}

static void close_pair(pair *both) {
    onr_coder_destroy(both->server);
    onr_coder_destroy(both->client);
    test_free(both);
}

static uint32_t lane_count(const pair *both) {
    return both->classes[1].state.lane_count;
}

static void encode(pair *both, uint32_t edition, const uint8_t *filter, uint32_t *lane_bits) {
    onr_writer_rewind(both->writer, 0);
    if (onr_coder_wants_sample(both->server, &both->classes[1], filter))
        onr_coder_sample(both->server, &both->classes[1], &both->basis, both->now, filter);
    onr_put_record(onr_coder_book(both->server, edition, &both->classes[1]), &both->basis,
                   both->now, filter, both->writer);
    if (!lane_bits) return;
    onr_measure(both->server, edition, &both->classes[1], &both->basis, both->now, filter,
                lane_bits);
}

/* Returns the bits that it took. */
static size_t send_record(pair *both, uint32_t edition) {
    uint32_t got[MOST_LANES];
    encode(both, edition, NULL, NULL);
    onr_reader reader = reader_of(both->writer);
    onr_decode(both->client, edition, &both->classes[1], &both->basis, &reader, got);
    assert_int_equal(reader.bits, both->writer->bits);
    assert_memory_equal(got, both->now, lane_count(both) * sizeof *got);
    return reader.bits;
}

static void write_edition(pair *both) {
    onr_writer_rewind(both->writer, 0);
    onr_coder_put_edition(both->server, onr_coder_newest(both->client), both->writer);
}

static void catch_up(pair *both) {
    if (onr_coder_newest(both->client) == onr_coder_newest(both->server)) return;
    write_edition(both);
    onr_reader reader = reader_of(both->writer);
    assert_true(onr_coder_get_edition(both->client, &reader));
    assert_int_equal(reader.bits, both->writer->bits);
    assert_int_equal(onr_coder_newest(both->client), onr_coder_newest(both->server));
}

/* Returns the mean bits of a record in the last tick. */
static double play(pair *both, motion_fn *motion, uint32_t ticks, bool is_client_told) {
    size_t bits = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        bits = 0;
        for (uint32_t i = 0; i < RECORDS_PER_TICK; i++) {
            motion(both);
            bits += send_record(both, is_client_told ? onr_coder_newest(both->client) : 0);
        }
        onr_coder_learn(both->server);
        if (is_client_told) catch_up(both);
    }
    return (double)bits / RECORDS_PER_TICK;
}

static void noise(pair *both) {
    for (uint32_t i = 0; i < lane_count(both); i++) {
        uint64_t values = (uint64_t)both->shape[i].max + 1;
        both->older[i] = below(both, values);
        both->newer[i] = below(both, 2) ? both->older[i] : below(both, values);
        both->now[i] = below(both, 4) ? below(both, values) : both->shape[i].max * below(both, 2);
    }
    both->basis.age = 1 + below(both, below(both, 2) ? 8 : 1023);
    both->basis.span = 1 + below(both, 31);
}

/* Each lane moves at a speed of its own, round and round, and then by `surprise` more. */
static void drift(pair *both, uint32_t kept_speed, uint32_t surprise) {
    both->basis.age = both->basis.span = 2;
    for (uint32_t i = 0; i < lane_count(both); i++) {
        uint64_t values = (uint64_t)both->shape[i].max + 1, step = below(both, 100);
        both->older[i] = below(both, values);
        both->newer[i] = (uint32_t)((both->older[i] + step) % values);
        both->now[i] = (uint32_t)((both->newer[i] + step * kept_speed + surprise) % values);
    }
}

static void steady(pair *both) {
    drift(both, 1, 0);
}

static void stopping(pair *both) {
    drift(both, 0, 0);
}

static void accelerating(pair *both) {
    drift(both, 1, 2);
}

static pair *open_mixed(void **state, uint32_t lanes, bool has_odd_angle) {
    const onr_lane shape[] = {lane_of(20000, ONR_LANE_SMOOTH),
                              lane_of(UINT32_MAX, ONR_LANE_SMOOTH),
                              lane_of(1, ONR_LANE_DISCRETE),
                              lane_of(has_odd_angle ? 359 : 1023, ONR_LANE_CYCLIC),
                              lane_of(0, ONR_LANE_DISCRETE),
                              lane_of(5, ONR_LANE_DISCRETE),
                              lane_of(has_odd_angle ? UINT32_MAX - 1 : 9, ONR_LANE_CYCLIC),
                              lane_of(0xFFFFFF, ONR_LANE_HANDLE),
                              lane_of(UINT32_MAX, ONR_LANE_DISCRETE)};
    return open_pair(state, shape, has_odd_angle ? ONREP_COUNT(shape) : 6, lanes);
}

static void every_value_travels_under_every_edition(void **state) {
    static const uint32_t widths[] = {0, 1, 3, 4, 7, 8, 9, 13, 24, 25, 70};
    for (uint32_t i = 0; i < 2 * ONREP_COUNT(widths); i++) {
        pair *both = open_mixed(state, widths[i / 2], i % 2);
        play(both, accelerating, 40, true);
        play(both, noise, 40, true);
        for (uint32_t edition = 0; edition <= onr_coder_newest(both->server); edition++) {
            if (!onr_coder_has(both->server, edition)) continue;
            noise(both);
            send_record(both, edition);
        }
        close_pair(both);
    }
}

/* One request of a bundle, and its record from each of the two encoders. */
typedef struct sample {
    uint32_t *older, *newer, *now; /* with noise in their spare room, and nothing beyond it */
    uint8_t filter[MOST_LANES / 8];
    onr_packed records[2];
} sample;

static uint32_t *copy_lanes(pair *both, const uint32_t *lanes) {
    size_t room = onr_lane_room(lane_count(both));
    uint32_t *copy = malloc(ONR_MAX(room * sizeof *copy, 1));
    for (size_t i = 0; i < room; i++)
        copy[i] = i < lane_count(both) ? lanes[i] : below(both, UINT32_MAX);
    return copy;
}

/* From a record in which all lanes miss widely, down to one in which hardly any has changed. */
static onr_request random_request(pair *both, sample *own) {
    static motion_fn *const motions[] = {noise, steady, accelerating};
    motions[below(both, ONREP_COUNT(motions))](both);
    for (uint32_t i = 0, rarity = 1U << below(both, 8); i < lane_count(both); i++) {
        if (below(both, rarity)) both->now[i] = both->older[i] = both->newer[i];
    }
    *own = (sample){.older = copy_lanes(both, both->older),
                    .newer = copy_lanes(both, both->newer),
                    .now = copy_lanes(both, both->now)};
    for (size_t i = 0; i < sizeof own->filter; i++) own->filter[i] = (uint8_t)below(both, 256);
    return (onr_request){own->now,
                         below(both, 3) ? NULL : own->filter,
                         own->newer,
                         own->older,
                         onr_aging_of(both->basis.age, both->basis.span),
                         &own->records[0]};
}

static void expect_same_records(const sample *own, const onr_long_records *stores) {
    uint32_t bits = onr_packed_bits(own->records[0]);
    assert_int_equal(bits, onr_packed_bits(own->records[1]));
    if (bits <= ONR_MAX_PACKED_BITS) {
        assert_int_equal(own->records[0], own->records[1]);
    } else if (bits < ONR_LONGEST_RECORD_BITS) {
        assert_int_equal(own->records[0] >> ONR_MARK_SHIFT, stores[0].mark);
        assert_memory_equal(stores[0].bits.bytes + onr_packed_place(own->records[0]),
                            stores[1].bits.bytes + onr_packed_place(own->records[1]),
                            (bits + 7) / 8);
    }
}

static void compare_a_bundle(pair *both, uint32_t edition) {
    uint32_t count = 1 + below(both, ONR_BUNDLE_SIZE);
    sample samples[ONR_BUNDLE_SIZE];
    onr_long_records stores[2] = {{{.heap = both->writer->heap}, 7},
                                  {{.heap = both->writer->heap}, 7}};
    onr_bundle bundle = {.book = onr_coder_book(both->server, edition, &both->classes[1]),
                         .count = count};
    for (uint32_t i = 0; i < count; i++) bundle.requests[i] = random_request(both, &samples[i]);
    onr_encode_bundle(&bundle, &stores[0]);
    bundle.count = count;
    for (uint32_t i = 0; i < count; i++) bundle.requests[i].record = &samples[i].records[1];
    onr_encode_bundle_portably(&bundle, &stores[1]);
    for (uint32_t i = 0; i < count; i++) {
        expect_same_records(&samples[i], stores);
        free(samples[i].older), free(samples[i].newer), free(samples[i].now);
    }
    onr_writer_release(&stores[0].bits);
    onr_writer_release(&stores[1].bits);
}

static void vectors_give_the_same_bits_as_the_portable_path(void **state) {
    static const uint32_t widths[] = {0, 1, 3, 4, 5, 7, 8, 9, 13, 24, 31, 64, 65, 150, MOST_LANES};
    for (uint32_t i = 0; i < 2 * ONREP_COUNT(widths); i++) {
        pair *both = open_mixed(state, widths[i / 2], i % 2);
        play(both, i % 4 < 2 ? accelerating : noise, 40, true);
        for (uint32_t round = 0; round < 200; round++)
            compare_a_bundle(both, round % 4 ? onr_coder_newest(both->server) : 0);
        close_pair(both);
    }
    const onr_lane word = lane_of(UINT32_MAX, ONR_LANE_SMOOTH);
    pair *too_long = open_pair(state, &word, 1, MOST_LANES);
    for (uint32_t round = 0; round < 200; round++) compare_a_bundle(too_long, 0);
    close_pair(too_long);
}

static void an_angle_is_predicted_across_its_wrap(void **state) {
    const onr_lane angles[] = {lane_of(359, ONR_LANE_CYCLIC), lane_of(255, ONR_LANE_CYCLIC)};
    pair *both = open_pair(state, angles, 2, 2);
    for (uint32_t i = 0; i < 1000; i++) {
        steady(both);
        assert_int_equal(send_record(both, 0), 2);
    }
    close_pair(both);
}

static void a_counter_is_learned_early_and_unlearned_when_it_changes(void **state) {
    const onr_lane counter = lane_of(65535, ONR_LANE_DISCRETE);
    pair *both = open_pair(state, &counter, 1, 4);
    assert_true(play(both, steady, 1, true) > 30);
    assert_true(play(both, steady, 60, true) <= 2);

    uint32_t settled = onr_coder_newest(both->server);
    play(both, steady, 600, true);
    assert_int_equal(onr_coder_newest(both->server), settled);

    assert_true(play(both, stopping, 1, true) > 30);
    assert_true(play(both, stopping, 600, true) <= 2);
    close_pair(both);
}

static void a_client_that_missed_editions_catches_up_with_one(void **state) {
    const onr_lane real = lane_of(65535, ONR_LANE_SMOOTH);
    pair *both = open_pair(state, &real, 1, 5);
    play(both, accelerating, 40, true);
    uint32_t known = onr_coder_newest(both->client);
    assert_true(known > 0);
    for (uint32_t i = 0; i < 4; i++) {
        play(both, noise, 150, false);
        play(both, i % 2 ? accelerating : stopping, 400, false);
    }
    assert_false(onr_coder_has(both->server, known));
    catch_up(both);
    assert_true(onr_coder_has(both->client, known));
    play(both, noise, 10, true);
    close_pair(both);
}

static void a_filtered_lane_shows_nothing(void **state) {
    pair *both = open_mixed(state, 7, false);
    play(both, accelerating, 40, true);
    uint32_t edition = onr_coder_newest(both->client);
    for (uint32_t round = 0; round < 200; round++) {
        uint8_t filter = 0xFD, first[64];
        uint32_t lane_bits[7] = {0}, got[7];
        noise(both);
        encode(both, edition, &filter, lane_bits);
        size_t bits = both->writer->bits;
        memcpy(first, both->writer->bytes, onr_writer_size(both->writer));
        assert_int_equal(lane_bits[1], 0);

        both->now[1] = both->newer[1] = both->older[1] = 77; /* as the client holds it */
        encode(both, edition, &filter, NULL);
        assert_int_equal(both->writer->bits, bits);
        assert_memory_equal(both->writer->bytes, first, onr_writer_size(both->writer));
        onr_reader reader = reader_of(both->writer);
        onr_decode(both->client, edition, &both->classes[1], &both->basis, &reader, got);
        assert_memory_equal(got, both->now, sizeof got);
    }
    close_pair(both);
}

static void one_change_among_hundreds_of_lanes_is_cheap(void **state) {
    const onr_lane cell = lane_of(255, ONR_LANE_DISCRETE);
    pair *both = open_pair(state, &cell, 1, MOST_LANES);
    assert_int_equal(send_record(both, 0), 1);
    both->now[333] = 1;
    assert_true(send_record(both, 0) <= 24);
    close_pair(both);
}

static void decode_noise(pair *both, uint32_t edition) {
    uint8_t bytes[64];
    uint32_t got[MOST_LANES];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)below(both, 256);
    noise(both);
    onr_reader reader = onr_reader_of(bytes, below(both, sizeof bytes));
    onr_decode(both->client, edition, &both->classes[1], &both->basis, &reader, got);
    for (uint32_t i = 0; i < lane_count(both); i++) assert_true(got[i] <= both->shape[i].max);
    if (!onr_coder_has(both->client, edition)) assert_true(onr_reader_failed(&reader));
}

static void damaged_editions_and_records_leave_lanes_in_range(void **state) {
    for (uint32_t lanes = 9; lanes <= 36; lanes += 27) {
        pair *both = open_mixed(state, lanes, true);
        play(both, accelerating, 60, false);
        uint32_t refusals = 0;
        for (uint32_t round = 0; round < 500; round++) {
            onr_coder_destroy(both->client);
            both->client = onr_coder_create(both->writer->heap, &both->schema, false);
            write_edition(both);
            uint32_t bit = below(both, both->writer->bits);
            both->writer->bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
            onr_reader reader = reader_of(both->writer);
            assert_true(onr_coder_get_edition(both->client, &reader));
            assert_int_equal(onr_reader_failed(&reader), onr_coder_newest(both->client) == 0);
            refusals += onr_reader_failed(&reader);
            for (uint32_t i = 0; i < 20; i++) decode_noise(both, onr_coder_newest(both->server));
        }
        assert_true(refusals > 0);
        close_pair(both);
    }
}

/* A pool hides most allocations, so a sanitized build tries many more than a plain one. */
static void learning_goes_on_whichever_allocation_fails(void **state) {
    const onr_lane counter = lane_of(65535, ONR_LANE_DISCRETE);
    for (uint64_t request = 1, failures = 1; failures > 0; request++) {
        counting_allocator memory;
        counting_allocator_init(&memory);
        onr_heap *heap = onr_owner_create(sizeof *heap, &memory.allocator, NULL);
        pair *both = open_pair(state, &counter, 1, 16);
        onr_coder_destroy(both->server);
        both->server = onr_coder_create(heap, &both->schema, true);
        memory.fail_at = memory.requests + request;
        assert_true(play(both, steady, 80, true) <= 4);
        failures = memory.failures;
        assert_true(failures > 0 || request > 1);
        close_pair(both);
        onr_owner_destroy(heap, sizeof *heap);
        assert_int_equal(memory.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_travels_under_every_edition),
        cmocka_unit_test(vectors_give_the_same_bits_as_the_portable_path),
        cmocka_unit_test(an_angle_is_predicted_across_its_wrap),
        cmocka_unit_test(a_counter_is_learned_early_and_unlearned_when_it_changes),
        cmocka_unit_test(a_client_that_missed_editions_catches_up_with_one),
        cmocka_unit_test(a_filtered_lane_shows_nothing),
        cmocka_unit_test(one_change_among_hundreds_of_lanes_is_cheap),
        cmocka_unit_test(damaged_editions_and_records_leave_lanes_in_range),
        cmocka_unit_test(learning_goes_on_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, open_writer, close_writer);
}
