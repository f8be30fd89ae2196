/* The order of a client's watches. */
#include "send/notices.h"
#include "support/own_heap.h"

static void send_next(onr_heap *heap, onr_notices *notices, onr_notice_type expected) {
    const onr_notice *next = onr_next_notice(notices);
    assert_true(next && next->type == expected);
    onr_note_notice_sent(heap, notices);
}

static void a_watch_opens_once_the_last_one_has_no_slot_left(void **state) {
    onr_notices notices = {0};
    assert_true(onr_add_notice(*state, &notices, ONR_NOTICE_START, NULL));
    uint8_t first = onr_count_new_slot(&notices);
    assert_false(onr_is_watch_open(&notices, first));
    send_next(*state, &notices, ONR_NOTICE_START);
    assert_true(onr_is_watch_open(&notices, first));

    assert_true(onr_add_notice(*state, &notices, ONR_NOTICE_END, NULL));
    assert_true(onr_add_notice(*state, &notices, ONR_NOTICE_START, NULL));
    uint8_t second = onr_count_new_slot(&notices);
    onr_count_finished_slot(&notices, second);
    assert_null(onr_next_notice(&notices));
    onr_count_finished_slot(&notices, first);
    send_next(*state, &notices, ONR_NOTICE_END);
    assert_false(onr_is_watch_open(&notices, second));
    send_next(*state, &notices, ONR_NOTICE_START);
    assert_true(onr_is_watch_open(&notices, second));
    onr_release_notices(*state, &notices);
}

static void news_is_copied_and_counted(void **state) {
    onr_notices notices = {0};
    onr_writer message = {.heap = *state};
    onr_put(&message, 0xabcd, 16);
    assert_true(onr_add_notice(*state, &notices, ONR_NOTICE_NEWS, &message));
    onr_writer_release(&message);
    assert_int_equal(notices.bytes, 2);
    assert_memory_equal(ONR_QUEUE_AT(&notices.queue, 0).message, "\xcd\xab", 2);
    send_next(*state, &notices, ONR_NOTICE_NEWS);
    assert_int_equal(notices.bytes, 0);
    onr_release_notices(*state, &notices);
}

static void waiting_watches_are_too_many_before_their_numbers_wrap(void **state) {
    onr_notices notices = {0};
    uint32_t count = 0;
    for (; count < 1000 && !onr_has_too_many_watches(&notices); count++)
        assert_true(onr_add_notice(*state, &notices, ONR_NOTICE_START, NULL));
    assert_between(count, 100, UINT8_MAX);
    onr_release_notices(*state, &notices);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(a_watch_opens_once_the_last_one_has_no_slot_left),
        WITH_HEAP(news_is_copied_and_counted),
        WITH_HEAP(waiting_watches_are_too_many_before_their_numbers_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
