/* The figures of bulk transfers meet their targets. They are in simulated time, and so repeat
 * exactly. tests/link has more seeds and more kinds of line. */
#include "bench/bulk.h"
#include "support/test.h"

static void megabyte_crosses_a_bad_line_in_6_seconds_either_way(void **state) {
    (void)state;
    const onrep_faults lines[] = {{.loss = 0.05}, {.loss = 0.05, .burst = 5}, {.jitter = 0.045}};
    for (size_t i = 0; i < ONREP_COUNT(lines); i++) {
        for (uint64_t seed = 0; seed < 8; seed++)
            assert_between(bulk_call_seconds(lines[i], seed % 2, seed), 0, 6);
    }
}

static void join_of_10_megabytes_at_600_ms_takes_10_seconds(void **state) {
    (void)state;
    assert_between(bulk_join_seconds(1), 0, 10);
}

static void slow_line_is_sent_what_it_carries(void **state) {
    (void)state;
    assert_between(bulk_slow_line_load(0, 60, 1), 0.85, 1.02);
    assert_between(bulk_slow_line_load(3000, 60, 1), 0.85, 1.05);
    for (uint32_t queue_bytes = 1500; queue_bytes <= 6000; queue_bytes *= 2)
        assert_between(bulk_slow_line_load(queue_bytes, 30, 1), 0.75, 1.05);
}

static void two_joins_share_a_bottleneck_within_2_to_1(void **state) {
    (void)state;
    assert_between(bulk_share_ratio(0.1, 0.2, 0, 1), 1, 2);
    assert_between(bulk_share_ratio(0.1, 0.2, 5, 2), 1, 2);
}

static void two_joins_share_a_long_path_within_2_to_1(void **state) {
    (void)state;
    assert_between(bulk_share_ratio(0.3, 0.2, 0, 1), 1, 2);
    assert_between(bulk_share_ratio(0.3, 0.2, 5, 2), 1, 2);
}

static void first_client_does_not_keep_a_shallow_queue_to_itself(void **state) {
    (void)state;
    assert_between(bulk_share_ratio(0.1, 0.05, 0, 1), 1, 2);
    assert_between(bulk_share_ratio(0.1, 0.05, 5, 2), 1, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(megabyte_crosses_a_bad_line_in_6_seconds_either_way),
        cmocka_unit_test(join_of_10_megabytes_at_600_ms_takes_10_seconds),
        cmocka_unit_test(slow_line_is_sent_what_it_carries),
        cmocka_unit_test(two_joins_share_a_bottleneck_within_2_to_1),
        cmocka_unit_test(two_joins_share_a_long_path_within_2_to_1),
        cmocka_unit_test(first_client_does_not_keep_a_shallow_queue_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
