/* Every path of the growth table still does what its row says. */
#include "growth.h"
#include "support/test.h"

/* Measuring gives up, and so fails the program, unless each item gives its event. */
static void every_path_gives_its_events_in_either_order(void **state) {
    (void)state;
    for (size_t i = 0; i < growth_path_count; i++) {
        for (uint64_t seed = 0; seed < 2; seed++)
            assert_true(growth_measure(&growth_paths[i], 200, seed).server_ns >= 0);
    }
}

static void crowd_joins_and_changes_level(void **state) {
    (void)state;
    trial t;
    trial_open(&t, 100, 0);
    trial_join_crowd(&t, 5);
    assert_int_equal(t.p.on_clients.events[ONREP_EVENT_SPAWN], 500);
    trial_change_level(&t);
    assert_int_equal(t.p.on_clients.events[ONREP_EVENT_DESPAWN], 500);
    trial_close(&t);
}

static void collection_is_edited_once_a_tick(void **state) {
    (void)state;
    trial t;
    trial_open(&t, 10, 0);
    trial_edit_in_every_tick(&t);
    assert_between(t.p.frames, TRIAL_EDITS, TRIAL_EDITS + 10);
    trial_close(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_gives_its_events_in_either_order),
        cmocka_unit_test(collection_is_edited_once_a_tick),
        cmocka_unit_test(crowd_joins_and_changes_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
