/* Huffman codes: every symbol travels, under any counts and any code that a reader accepts. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "codec/code.h"
#include "fixture.h"

static void assert_all_travel(onr_writer *writer, const onr_code *from, const onr_code *to) {
    onr_writer_rewind(writer, 0);
    for (uint32_t i = 0; i < from->size; i++) {
        onr_put(writer, from->words[i] >> ONR_WORD_SHIFT, onr_word_length(from->words[i]));
    }
    onr_reader reader = reader_of(writer);
    for (uint32_t i = 0; i < from->size; i++) assert_int_equal(onr_get_symbol(&reader, to), i);
    assert_int_equal(reader.bits, writer->bits);
}

static void fit_and_send(onr_writer *writer, const uint16_t *counts, uint32_t size) {
    onr_lengths lengths;
    onr_lengths_fit(&lengths, counts, size);
    onr_code *sent = onr_code_create(writer->heap, size, &lengths);
    assert_int_equal(onr_code_cost(sent, counts), onr_lengths_cost(&lengths, counts, size));
    onr_writer_rewind(writer, 0);
    onr_put_code(writer, sent);
    onr_reader reader = reader_of(writer);
    onr_get_code(&reader, size, &lengths);
    assert_int_equal(reader.bits, writer->bits);
    onr_code *received = onr_code_create(writer->heap, size, &lengths);
    assert_all_travel(writer, sent, received);
    onr_code_release(writer->heap, sent);
    onr_code_release(writer->heap, received);
}

static void any_counts_give_a_code_for_every_symbol(void **state) {
    uint64_t seed = 1;
    uint16_t counts[ONR_MAX_SYMBOLS];
    for (uint32_t round = 0; round < 2000; round++) {
        uint32_t size = round % 2 ? round / 2 % ONR_MAX_SYMBOLS + 1 : round / 2 % 4 + 1;
        for (uint32_t i = 0; i < size; i++) {
            counts[i] = (uint16_t)(onr_random(&seed) >> 48 >> onr_random(&seed) % 24);
        }
        fit_and_send(*state, counts, size);
    }
}

static void the_most_lopsided_counts_keep_words_short(void **state) {
    uint16_t fibonacci[23] = {2, 3};
    for (size_t i = 2; i < 22; i++) fibonacci[i] = (uint16_t)(fibonacci[i - 1] + fibonacci[i - 2]);
    fit_and_send(*state, fibonacci, ONREP_COUNT(fibonacci));
}

static void any_code_that_is_accepted_works(void **state) {
    onr_writer *writer = *state;
    uint64_t seed = 2;
    uint32_t accepted = 0;
    for (uint32_t round = 0; round < 200000; round++) {
        uint8_t noise[8];
        onr_store64(noise, onr_random(&seed));
        onr_lengths lengths;
        onr_reader reader = onr_reader_of(noise, sizeof noise);
        onr_get_code(&reader, round % 7 + 1, &lengths);
        if (onr_reader_failed(&reader)) continue;
        onr_code *received = onr_code_create(writer->heap, round % 7 + 1, &lengths);
        assert_all_travel(writer, received, received);
        onr_code_release(writer->heap, received);
        accepted++;
    }
    assert_true(accepted > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_counts_give_a_code_for_every_symbol),
        cmocka_unit_test(the_most_lopsided_counts_keep_words_short),
        cmocka_unit_test(any_code_that_is_accepted_works),
    };
    return cmocka_run_group_tests(tests, open_writer, close_writer);
}
