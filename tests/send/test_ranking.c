/* The order of turns within one kind of traffic. */
#include "send/ranking.h"
#include "support/own_heap.h"

static uint32_t take_turn(onr_ranking *ranking, uint64_t now) {
    onr_urgent_slot turn;
    assert_int_equal(onr_most_urgent(ranking, now, &turn, 1), 1);
    onr_unrank(ranking, turn.slot);
    return turn.slot;
}

static void many_turns_at_once_come_in_the_order_of_single_ones(void **state) {
    enum { SLOTS = 90 };
    onr_ranking ranking = {0};
    onr_urgent_slot turns[SLOTS];
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        assert_true(onr_rank(*state, &ranking, slot, 1 + slot % 7 * 0.4, slot / 20));
    for (uint32_t slot = 0; slot < SLOTS; slot += 9) onr_unrank(&ranking, slot);
    assert_true(onr_rank(*state, &ranking, 1, 30, 5));
    uint32_t count = onr_most_urgent(&ranking, 6, turns, SLOTS);
    assert_int_equal(count, ranking.count);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(turns[i].slot, take_turn(&ranking, 6));
        assert_int_equal(turns[i].wait, turns[i].slot == 1 ? 1 : 6 - turns[i].slot / 20);
    }
    onr_ranking_release(*state, &ranking);
}

static void equals_go_in_the_order_that_they_came(void **state) {
    static const uint32_t slots[] = {7, 3, 900, 0};
    onr_ranking ranking = {0};
    for (size_t i = 0; i < ONREP_COUNT(slots); i++)
        assert_true(onr_rank(*state, &ranking, slots[i], 1, 0));
    assert_true(onr_rank(*state, &ranking, 7, 1, 5));
    for (size_t i = 0; i < ONREP_COUNT(slots); i++)
        assert_int_equal(take_turn(&ranking, 5), slots[i]);
    assert_int_equal(ranking.count, 0);
    onr_ranking_release(*state, &ranking);
}

static void a_slot_that_grows_heavy_overtakes_and_waits_only_once(void **state) {
    onr_ranking ranking = {0};
    for (uint32_t slot = 0; slot < 3; slot++) assert_true(onr_rank(*state, &ranking, slot, 1, 0));
    assert_true(onr_rank(*state, &ranking, 2, 10, 0));
    onr_unrank(&ranking, 0);
    assert_int_equal(ranking.count, 2);
    assert_near(ranking.weight, 11, 0.01);
    assert_int_equal(take_turn(&ranking, 0), 2);
    assert_int_equal(take_turn(&ranking, 0), 1);
    onr_ranking_release(*state, &ranking);
}

/* Every slot always has more to send, and there is one turn in each tick. */
static void check_waits(onr_heap *heap, double ratio, uint64_t start) {
    enum { SLOTS = 24, TICKS = 20000 };
    onr_ranking ranking = {0};
    double weights[SLOTS], total = 0;
    uint64_t since[SLOTS];
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        total += weights[slot] = slot == 0 ? 0.3 : weights[slot - 1] * ratio;
        assert_true(onr_rank(heap, &ranking, slot, weights[slot], since[slot] = start));
    }
    for (uint64_t now = start; now < start + TICKS; now++) {
        uint32_t turn = take_turn(&ranking, now);
        assert_true(onr_rank(heap, &ranking, turn, weights[turn], since[turn] = now + 1));
        for (uint32_t slot = 0; slot < SLOTS; slot++)
            assert_between(now + 1 - since[slot], 0, 5 * total / weights[slot] + 1);
    }
    onr_ranking_release(heap, &ranking);
}

static void a_wait_is_bounded_by_the_share_of_the_weight(void **state) {
    check_waits(*state, 1, 0);
    check_waits(*state, 1.05, 0);
    check_waits(*state, 1.3, UINT32_MAX - 1000);
}

static void reviews_go_round_those_that_wait(void **state) {
    onr_ranking ranking = {0};
    assert_true(onr_rank(*state, &ranking, 2, 1, 4) && onr_rank(*state, &ranking, 9, 3, 6));
    assert_int_equal(onr_longest_wait(&ranking, 10), 6);
    uint32_t most = 5;
    assert_int_equal(onr_next_to_review(&ranking, &most), 2);
    assert_int_equal(onr_next_to_review(&ranking, &most), ONREP_NO_INDEX);
    most = 8;
    assert_int_equal(onr_next_to_review(&ranking, &most), 9);
    assert_int_equal(onr_next_to_review(&ranking, &most), 2);
    onr_ranking_release(*state, &ranking);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(equals_go_in_the_order_that_they_came),
        WITH_HEAP(many_turns_at_once_come_in_the_order_of_single_ones),
        WITH_HEAP(a_slot_that_grows_heavy_overtakes_and_waits_only_once),
        WITH_HEAP(a_wait_is_bounded_by_the_share_of_the_weight),
        WITH_HEAP(reviews_go_round_those_that_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
