/* What is written as bits reads back, and a reader never leaves its bytes. */
#include "base/bits.h"
#include "base/random.h"
#include "counted_heap.h"

static void bits_go_lowest_first(void **state) {
    onr_writer writer = {.heap = heap_of(state)};
    onr_put(&writer, 1, 1);
    onr_put(&writer, 0x155, 10);
    assert_int_equal(onr_writer_size(&writer), 2);
    assert_memory_equal(writer.bytes, "\xAB\x02", 2);
    onr_writer_release(&writer);
}

static void a_random_mix_reads_back(void **state) {
    onr_writer writer = {.heap = heap_of(state)};
    uint64_t random = 1;
    for (uint32_t i = 0; i < 5000; i++) {
        uint64_t value = onr_random(&random);
        uint32_t count = i % (ONR_MAX_BITS_AT_ONCE + 1);
        onr_put(&writer, onr_low_bits(value, count), count);
        size_t before = writer.bits;
        onr_put_golomb(&writer, onr_low_bits(value, i % 56), i % 33);
        assert_int_equal(writer.bits - before,
                         onr_golomb_bits(onr_low_bits(value, i % 56), i % 33));
        onr_put64(&writer, value);
    }
    onr_reader reader = onr_reader_of(writer.bytes, onr_writer_size(&writer));
    random = 1;
    for (uint32_t i = 0; i < 5000; i++) {
        uint64_t value = onr_random(&random);
        uint32_t count = i % (ONR_MAX_BITS_AT_ONCE + 1);
        assert_int_equal(onr_get(&reader, count), onr_low_bits(value, count));
        assert_int_equal(onr_get_golomb(&reader, i % 33), onr_low_bits(value, i % 56));
        assert_int_equal(onr_get64(&reader), value);
    }
    assert_true(onr_reader_is_done(&reader));
    onr_writer_release(&writer);
}

static void bytes_and_copies_keep_at_any_offset(void **state) {
    static const char text[] = "twenty-three characters";
    for (uint32_t offset = 0; offset < 8; offset++) {
        for (size_t size = 0; size < sizeof text; size++) {
            onr_writer source = {.heap = heap_of(state)}, copy = {.heap = heap_of(state)};
            onr_put(&source, 0, offset);
            onr_put_bytes(&source, text, size);
            onr_put(&copy, 5, 3);
            onr_put_copy(&copy, &source, offset, size * 8);

            char read[sizeof text] = {0};
            onr_reader reader = onr_reader_of(copy.bytes, onr_writer_size(&copy));
            assert_int_equal(onr_get(&reader, 3), 5);
            onr_get_bytes(&reader, read, size);
            assert_memory_equal(read, text, size);
            assert_int_equal(read[size], 0);
            assert_true(onr_reader_is_done(&reader));
            onr_writer_release(&source);
            onr_writer_release(&copy);
        }
    }
}

static void rewinding_leaves_no_trace(void **state) {
    onr_writer writer = {.heap = heap_of(state)};
    onr_put(&writer, 0xFFFFF, 20);
    onr_writer_rewind(&writer, 3);
    assert_int_equal(writer.bytes[0], 7);
    onr_put(&writer, 0, 9);
    assert_memory_equal(writer.bytes, "\x07\x00", 2);
    onr_writer_release(&writer);
}

static void reading_past_the_end_gives_zeros_and_fails(void **state) {
    (void)state;
    const uint8_t bytes[] = {0xFF};
    onr_reader reader = onr_reader_of(bytes, sizeof bytes);
    assert_int_equal(onr_get(&reader, 8), 0xFF);
    assert_false(onr_reader_failed(&reader));
    assert_int_equal(onr_get64(&reader), 0);
    assert_true(onr_reader_failed(&reader));
    assert_int_equal(onr_reader_bits_left(&reader), 0);
    assert_false(onr_reader_is_done(&reader));
}

static void an_endless_golomb_code_fails(void **state) {
    (void)state;
    const uint8_t zeros[32] = {0};
    onr_reader reader = onr_reader_of(zeros, sizeof zeros);
    assert_int_equal(onr_get_golomb(&reader, 0), 0);
    assert_true(onr_reader_failed(&reader));
}

static void a_failed_allocation_sticks_until_a_full_rewind(void **state) {
    onr_writer writer = {.heap = heap_of(state)};
    counter_of(state)->is_exhausted = true;
    onr_put(&writer, 1, 1);
    counter_of(state)->is_exhausted = false;
    onr_put(&writer, 1, 1);
    assert_true(writer.has_failed);

    onr_writer_rewind(&writer, 0);
    onr_put(&writer, 1, 1);
    assert_false(writer.has_failed);
    assert_int_equal(writer.bits, 1);
    onr_writer_release(&writer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(bits_go_lowest_first),
        WITH_HEAP(a_random_mix_reads_back),
        WITH_HEAP(bytes_and_copies_keep_at_any_offset),
        WITH_HEAP(rewinding_leaves_no_trace),
        cmocka_unit_test(reading_past_the_end_gives_zeros_and_fails),
        cmocka_unit_test(an_endless_golomb_code_fails),
        WITH_HEAP(a_failed_allocation_sticks_until_a_full_rewind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
