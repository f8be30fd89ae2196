/* How the kinds of traffic share a client's bytes. */
#include "send/agenda.h"
#include "support/own_heap.h"

enum { TURNS = 20000, BIG_TURN = 1000, SMALL_TURN = 10 };

/* The bytes that `small` gets for each of `big`'s, while both always have more. */
static double share_of(onr_agenda *agenda, onr_traffic_kind small, onr_traffic_kind big) {
    uint64_t bytes[ONR_TRAFFIC_KINDS] = {0};
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        onr_traffic_kind kind = onr_next_turn(agenda, 1U << small | 1U << big);
        onr_charge_turn(agenda, kind, kind == big ? BIG_TURN : SMALL_TURN);
        bytes[kind] += kind == big ? BIG_TURN : SMALL_TURN;
    }
    return (double)bytes[small] / (double)bytes[big];
}

static void kinds_share_by_weight_down_to_a_third(void **state) {
    onr_agenda agenda = {0};
    assert_true(onr_put_on_agenda(*state, &agenda, ONR_RECORDS, 0, 1, 0));
    assert_true(onr_put_on_agenda(*state, &agenda, ONR_ARRIVALS, 1, 2, 0));
    assert_near(share_of(&agenda, ONR_RECORDS, ONR_ARRIVALS), 0.5, 0.02);
    assert_true(onr_put_on_agenda(*state, &agenda, ONR_ARRIVALS, 2, 10000, 0));
    assert_near(share_of(&agenda, ONR_RECORDS, ONR_ARRIVALS), 1.0 / 3, 0.02);
    assert_near(share_of(&agenda, ONR_CALLS, ONR_ARRIVALS), 1, 0.02);
    onr_release_agenda(*state, &agenda);
}

static void a_kind_that_was_idle_has_saved_nothing_up(void **state) {
    onr_agenda agenda = {0};
    for (uint32_t turn = 0; turn < TURNS; turn++)
        onr_charge_turn(&agenda, onr_next_turn(&agenda, 1U << ONR_CALLS), BIG_TURN);
    assert_near(share_of(&agenda, ONR_UNRELIABLE_CALLS, ONR_CALLS), 1, 0.02);
    onr_release_agenda(*state, &agenda);
}

static void a_kind_is_ranked_while_a_slot_waits_in_it(void **state) {
    onr_agenda agenda = {0};
    assert_true(onr_put_on_agenda(*state, &agenda, ONR_CHANGES, 4, 1, 0));
    assert_true(onr_put_on_agenda(*state, &agenda, ONR_LONG_STATE, 4, 1, 0));
    onr_take_off_agenda(&agenda, ONR_CHANGES, 5);
    assert_int_equal(agenda.ranked_kinds, 1U << ONR_CHANGES | 1U << ONR_LONG_STATE);
    onr_take_off_agenda(&agenda, ONR_CHANGES, 4);
    assert_int_equal(agenda.ranked_kinds, 1U << ONR_LONG_STATE);
    assert_true(onr_is_on_agenda(&agenda, ONR_LONG_STATE, 4));
    onr_release_agenda(*state, &agenda);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(kinds_share_by_weight_down_to_a_third),
        WITH_HEAP(a_kind_that_was_idle_has_saved_nothing_up),
        WITH_HEAP(a_kind_is_ranked_while_a_slot_waits_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
