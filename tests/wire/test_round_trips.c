/* Each writer against its reader, on plain values. */
#include "support/own_heap.h"
#include "wire/batch.h"
#include "wire/level_news.h"
#include "wire/receipt.h"

static onr_reader reader_of(const onr_writer *writer) {
    return onr_reader_of(writer->bytes, onr_writer_size(writer));
}

static void a_batchs_headers_come_back(void **state) {
    onr_writer writer = {.heap = *state};
    onr_batch_header header = {.tick = ((uint64_t)1 << ONR_TICK_RANGE_BITS) - 1,
                               .has_edition = true,
                               .edition = 19,
                               .has_odd_records = true,
                               .odd_gap_order = 7};
    onr_section_header section = {{127, ONR_MAX_SPAN}, 5, 1 << 24};
    onr_odd_header odd = {
        .gap = 100000, .ages = {3, 0}, .names_anchor = true, .anchor_age = 900, .bits = 9};
    onr_put_batch_header(&writer, &header);
    assert_between(writer.bits, 1, ONR_MAX_BATCH_HEADER_BITS);
    onr_put_odd_header(&writer, 7, &odd);
    onr_put(&writer, 0x1ff, 9);
    onr_put_has_odd_record(&writer, false);
    size_t start = writer.bits;
    onr_put_section_header(&writer, &section);
    assert_between(writer.bits - start, 1, ONR_MAX_SECTION_HEADER_BITS);

    onr_reader reader = reader_of(&writer);
    onr_batch_header got;
    onr_odd_header got_odd;
    assert_true(onr_get_batch_header(&reader, &got));
    assert_true(got.tick == header.tick && !got.is_tick_short && got.edition == 19);
    assert_true(got.has_odd_records && got.odd_gap_order == 7);
    onr_get_odd_header(&reader, 7, &got_odd);
    assert_true(got_odd.gap == odd.gap && onr_same_ages(got_odd.ages, odd.ages));
    assert_true(got_odd.anchor_age == 900 && got_odd.bits == 9);
    assert_int_equal(onr_get(&reader, 9), 0x1ff);
    assert_false(onr_get_has_odd_record(&reader));
    onr_section_header got_section;
    onr_get_section_header(&reader, &got_section);
    assert_true(onr_same_ages(got_section.ages, section.ages));
    assert_true(got_section.gap_order == 5 && got_section.count == section.count);
    assert_false(onr_has_more_records(&reader));
    assert_true(onr_reader_is_done(&reader));
    onr_writer_release(&writer);
}

static void each_form_of_header_comes_back(void **state) {
    for (uint32_t form = 0; form < 4; form++) {
        onr_writer writer = {.heap = *state};
        onr_batch_header got, header = {.is_tick_short = form & 1,
                                        .has_edition = form >> 1,
                                        .has_odd_records = form == 1};
        onr_put_batch_header(&writer, &header);
        onr_reader reader = reader_of(&writer);
        assert_true(onr_get_batch_header(&reader, &got));
        assert_true(got.is_tick_short == header.is_tick_short &&
                    got.has_edition == header.has_edition);
        assert_true(got.has_odd_records == header.has_odd_records && reader.bits == writer.bits);
        assert_false(onr_get_batch_header(&reader, &got));
        onr_writer_release(&writer);
    }
}

static void a_record_that_claims_more_than_is_left_fails_the_reader(void **state) {
    onr_writer writer = {.heap = *state};
    onr_odd_header odd = {.names_anchor = true, .bits = 64};
    onr_put_odd_header(&writer, 0, &odd);
    onr_reader reader = reader_of(&writer);
    onr_get_odd_header(&reader, 0, &odd);
    assert_true(onr_reader_failed(&reader));
    onr_writer_release(&writer);
}

static void runs_of_ranks_come_back_and_stay_within_the_level(void **state) {
    static const onr_rank_run runs[] = {{0, 1}, {2, 500}, {9999, 10000}};
    onr_writer writer = {.heap = *state};
    for (size_t i = 0; i < ONREP_COUNT(runs); i++)
        onr_put_rank_run(&writer, runs[i], i > 0 ? runs[i - 1].end : 0);
    onr_end_rank_runs(&writer);
    for (uint32_t rank_count = 9999; rank_count <= 10000; rank_count++) {
        onr_reader reader = reader_of(&writer);
        onr_rank_run run = {0};
        size_t count = 0;
        for (; count < ONREP_COUNT(runs) && onr_get_rank_run(&reader, &run, rank_count); count++)
            assert_memory_equal(&run, &runs[count], sizeof run);
        assert_int_equal(count, rank_count == 10000 ? 3 : 2);
    }
    onr_writer_release(&writer);
}

static void a_receipt_of_an_unknown_scope_fails_the_reader(void **state) {
    for (uint32_t scope = 0; scope <= ONR_RECEIPT_SCOPES; scope++) {
        onr_writer writer = {.heap = *state};
        onr_put_receipt(&writer, (onr_receipt){0, (onr_receipt_scope)scope});
        onr_reader reader = reader_of(&writer);
        assert_int_equal(onr_get_kind(&reader), ONR_RECEIPT);
        onr_receipt receipt = onr_get_receipt(&reader);
        assert_int_equal(onr_reader_is_done(&reader) && receipt.scope == scope,
                         scope < ONR_RECEIPT_SCOPES);
        onr_writer_release(&writer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(a_batchs_headers_come_back),
        WITH_HEAP(each_form_of_header_comes_back),
        WITH_HEAP(a_record_that_claims_more_than_is_left_fails_the_reader),
        WITH_HEAP(runs_of_ranks_come_back_and_stay_within_the_level),
        WITH_HEAP(a_receipt_of_an_unknown_scope_fails_the_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
