/* One client's calls, from stage to stage. The test holds each call, so none is freed. */
#include "send/call_queue.h"
#include "support/own_heap.h"

static void a_ticks_calls_queue_in_order_and_once(void **state) {
    static const uint64_t serials[] = {3, 1, 3, 2};
    static onr_call call = {.holders = 1, .size = 10};
    onr_workspace work = {.heap = *state};
    onr_call_queue queue = {0};
    assert_true(onr_add_outgoing(work.heap, &queue, (onr_outgoing){.call = &call}, false));
    for (size_t i = 0; i < ONREP_COUNT(serials); i++) {
        onr_outgoing item = {.call = &call, .serial = serials[i]};
        assert_true(onr_add_outgoing(work.heap, &queue, item, true));
    }
    assert_true(onr_queue_ticks_calls(&work, &queue));
    assert_int_equal(queue.waiting_bytes, 4 * onr_call_weight(&call));
    for (uint64_t serial = 0; serial <= 3; serial++) {
        const onr_outgoing *first = onr_first_waiting(&queue);
        assert_true(first && first->serial == serial);
        onr_drop_first_waiting(&work, &queue);
    }
    assert_null(onr_first_waiting(&queue));
    assert_int_equal(queue.waiting_bytes, 0);
    assert_int_equal(call.holders, 1);
    onr_release_call_queue(&work, &queue);
}

static void each_bound_call_has_its_own_slots(void **state) {
    static onr_call first = {.holders = 1, .size = 10, .actor_count = 2};
    static onr_call second = {.holders = 1, .size = 7, .actor_count = 1};
    onr_workspace work = {.heap = *state};
    onr_call_queue queue = {0};
    assert_true(onr_bind_call(work.heap, &queue, &first, 5));
    onr_bind_slot(&queue, 40);
    onr_bind_slot(&queue, 41);
    assert_true(onr_bind_call(work.heap, &queue, &second, 6));
    onr_bind_slot(&queue, 9);
    assert_int_equal(queue.unsent_bytes, 17);

    onr_note_fresh_slot(&queue);
    onr_note_fresh_slot(&queue);
    onr_note_call_bytes(&queue, first.size);
    onr_note_call_sent(&queue);
    const onr_bound_call *next = onr_next_bound(&queue);
    assert_true(next && next->call == &second && next->tick == 6 && next->slot_count == 1);
    assert_int_equal(ONR_QUEUE_AT(&queue.slots, 0), 9);
    assert_int_equal(queue.unsent_bytes, 7);

    onr_release_call_queue(&work, &queue);
    assert_int_equal(first.holders + second.holders, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(a_ticks_calls_queue_in_order_and_once),
        WITH_HEAP(each_bound_call_has_its_own_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
