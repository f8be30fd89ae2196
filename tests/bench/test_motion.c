/* The figures of motion meet their targets. They are in simulated time, and so repeat exactly. */
#include "bench/motion.h"
#include "support/test.h"

static void every_target_is_met(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        bool has_bursts = seed > 3;
        motion_figures got = motion_measure(seed, has_bursts ? MOTION_BURST : 0);
        assert_between(got.clock_error_ms, 0, 6);
        assert_between(got.corrected_share, 0, 0.01);
        assert_between(got.corrected_share_lossless, 0, 0);
        assert_between(got.input_buffer_ticks, 0, 3);
        assert_between(got.uneven_share, 0, 0.01);
        assert_between(got.view_delay_ms, 75, 200);
        assert_between(got.view_delay_worst_ms, got.view_delay_ms, 200);
        assert_between(got.rewind_error_cm, 0, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_target_is_met)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
