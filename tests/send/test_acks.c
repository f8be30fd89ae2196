/* The tracker of acks, alone: at which ticks a client is known to have a slot. */
#include "send/acks.h"
#include "support/own_heap.h"

enum { WINDOW = 31, SLOT = 70, OTHER = 200, ANCHOR_TICK = 5 };

/* Two slots in different words, whose anchors have been confirmed. */
static onr_tracker settled_tracker(onr_heap *heap, uint64_t tick) {
    onr_tracker acks = {.window = WINDOW};
    assert_true(onr_track_slot(heap, &acks, SLOT) && onr_track_slot(heap, &acks, OTHER));
    onr_advance_tracker(&acks, ANCHOR_TICK);
    assert_true(onr_note_anchor(heap, &acks, SLOT, ANCHOR_TICK, false, 10));
    assert_true(onr_note_anchor(heap, &acks, OTHER, ANCHOR_TICK, false, 20));
    onr_take_confirmations(heap, &acks, 20);
    onr_advance_tracker(&acks, tick);
    return acks;
}

static void send_slot(onr_heap *heap, onr_tracker *acks, uint64_t packet, uint32_t slot) {
    assert_true(onr_note_batch(heap, acks, packet, 1));
    onr_note_carried(acks, slot / 64, onr_slot_bit(slot));
}

/* The packet has the tick's number. */
static void send_in_tick(onr_heap *heap, onr_tracker *acks, uint64_t tick) {
    onr_mark_dirty(acks, SLOT);
    onr_advance_tracker(acks, tick);
    send_slot(heap, acks, tick, SLOT);
}

static void deliver(onr_tracker *acks, uint64_t packet) {
    onr_note_delivery(acks, packet);
    onr_count_deliveries(acks);
    onr_validate_tracker(acks);
}

static void a_tick_is_known_by_an_ack_or_by_being_clean(void **state) {
    onr_tracker acks = settled_tracker(*state, 9);
    send_in_tick(*state, &acks, 10);
    send_in_tick(*state, &acks, 11);
    assert_int_equal(onr_known_ticks(&acks, SLOT).newest, 9);
    send_in_tick(*state, &acks, 12);
    deliver(&acks, 10);
    assert_int_equal(onr_known_ticks(&acks, SLOT).newest, 10);
    send_in_tick(*state, &acks, 13);
    deliver(&acks, 12);
    assert_int_equal(onr_known_ticks(&acks, SLOT).newest, 12);
    assert_true(onr_knows_baseline(&acks, SLOT, (onr_ages){1, 2}));
    assert_false(onr_knows_baseline(&acks, SLOT, (onr_ages){1, 1}));
    assert_true(onr_knows_baseline(&acks, OTHER, (onr_ages){1, 1}));

    onr_mark_clean(&acks, SLOT, 12);
    assert_false(onr_is_dirty(&acks, SLOT));
    assert_int_equal(onr_known_ticks(&acks, SLOT).newest, 13);
    onr_release_tracker(*state, &acks);
}

static void an_ack_speaks_only_for_the_slots_in_its_packet(void **state) {
    onr_tracker acks = settled_tracker(*state, 9);
    onr_mark_dirty(&acks, SLOT);
    onr_mark_dirty(&acks, OTHER);
    onr_advance_tracker(&acks, 10);
    send_slot(*state, &acks, 100, SLOT);
    send_slot(*state, &acks, 102, OTHER);
    deliver(&acks, 101);
    deliver(&acks, 102);
    assert_int_equal(onr_known_ticks(&acks, SLOT).newest, 9);
    assert_int_equal(onr_known_ticks(&acks, OTHER).newest, 10);
    assert_int_equal(acks.acked.newest, 10);
    assert_int_equal(acks.whole.newest, 0);
    deliver(&acks, 100);
    assert_int_equal(acks.whole.newest, 10);
    onr_release_tracker(*state, &acks);
}

static void a_known_tick_outlasts_the_window(void **state) {
    onr_tracker acks = settled_tracker(*state, 9);
    send_in_tick(*state, &acks, 10);
    deliver(&acks, 10);
    for (uint64_t tick = 11; tick < 11 + 3 * WINDOW; tick++) send_in_tick(*state, &acks, tick);
    onr_ticks known = onr_known_ticks(&acks, SLOT);
    assert_int_equal(known.newest, 10);
    assert_int_equal(onr_best_ages(known, acks.tick, WINDOW).age, 0);
    deliver(&acks, 20);
    assert_int_equal(onr_known_ticks(&acks, SLOT).newest, 20);
    onr_release_tracker(*state, &acks);
}

static void no_baseline_reaches_behind_an_anchor(void **state) {
    onr_tracker acks = settled_tracker(*state, 20);
    assert_true(onr_note_anchor(*state, &acks, SLOT, 20, false, 50));
    send_in_tick(*state, &acks, 21);
    assert_true(onr_knows_baseline(&acks, SLOT, (onr_ages){1, 0}));
    assert_false(onr_knows_baseline(&acks, SLOT, (onr_ages){1, 1}));
    onr_take_confirmations(*state, &acks, 49);
    assert_int_equal(acks.slots.items[SLOT].unconfirmed, 1);
    onr_take_confirmations(*state, &acks, 50);
    assert_int_equal(acks.slots.items[SLOT].unconfirmed, 0);
    onr_release_tracker(*state, &acks);
}

static uint32_t first_dirty_word(const onr_tracker *acks) {
    ONR_EACH_DIRTY_WORD(at, acks) return at;
    return ONREP_NO_INDEX;
}

static void a_word_at_rest_is_not_visited(void **state) {
    onr_tracker acks = settled_tracker(*state, 9);
    send_in_tick(*state, &acks, 10);
    assert_int_equal(first_dirty_word(&acks), SLOT / 64);
    onr_mark_clean(&acks, SLOT, 10);
    onr_advance_tracker(&acks, 11);
    assert_int_equal(first_dirty_word(&acks), ONREP_NO_INDEX);
    onr_validate_tracker(&acks);
    onr_release_tracker(*state, &acks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(a_tick_is_known_by_an_ack_or_by_being_clean),
        WITH_HEAP(an_ack_speaks_only_for_the_slots_in_its_packet),
        WITH_HEAP(a_known_tick_outlasts_the_window),
        WITH_HEAP(no_baseline_reaches_behind_an_anchor),
        WITH_HEAP(a_word_at_rest_is_not_visited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
