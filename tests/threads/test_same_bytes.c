/* A server sends and reports the same on any job system as it does with none. */
#include "threads/bazaar.h"

static bazaar_outcome assert_same_as_alone(bazaar_plan plan, const bazaar_outcome *alone) {
    bazaar_outcome outcome = play_bazaar(&plan);
    assert_true(outcome.job_starts > 50);
    assert_int_equal(outcome.foreign_calls, 0);
    assert_int_equal(outcome.sent_hash, alone->sent_hash);
    assert_int_equal(outcome.report_hash, alone->report_hash);
    return outcome;
}

static void any_number_of_threads_sends_the_same(void **state) {
    (void)state;
    bazaar_outcome alone = play_bazaar(&(bazaar_plan){.seed = 1});
    assert_true(alone.checked_actors > 10 * BAZAAR_CLIENTS);
    bazaar_outcome pair = assert_same_as_alone((bazaar_plan){.seed = 1, .threads = 2}, &alone);
    assert_true(pair.allocations_in_jobs > 0);
    assert_same_as_alone((bazaar_plan){.seed = 1, .threads = 5, .uses_malloc = true}, &alone);
    assert_same_as_alone((bazaar_plan){.seed = 1, .threads = 4, .changes_threads = true}, &alone);
}

static void a_profile_counts_the_same(void **state) {
    (void)state;
    bazaar_plan plan = {.seed = 2, .has_profile = true};
    bazaar_outcome alone = play_bazaar(&plan);
    plan.threads = 3;
    assert_same_as_alone(plan, &alone);
    plan.uses_malloc = true;
    plan.style = JOBS_AWAITED;
    assert_same_as_alone(plan, &alone);
}

static void a_job_system_that_waits_or_has_no_threads_sends_the_same(void **state) {
    (void)state;
    bazaar_outcome alone = play_bazaar(&(bazaar_plan){.seed = 3});
    for (job_style style = JOBS_AWAITED; style <= JOBS_AT_THE_FINISH; style++)
        assert_same_as_alone((bazaar_plan){.seed = 3, .threads = 2, .style = style}, &alone);
    assert_same_as_alone(
        (bazaar_plan){
            .seed = 3, .threads = ONREP_MAX_THREADS, .style = JOBS_AT_ONCE, .uses_malloc = true},
        &alone);
}

static void memory_that_runs_out_on_a_worker_costs_only_some_clients(void **state) {
    (void)state;
    static const uint32_t rates[] = {3, 20, 900};
    uint32_t failures = 0, checked = 0;
    for (uint32_t i = 0; i < ONREP_COUNT(rates); i++) {
        bazaar_outcome outcome =
            play_bazaar(&(bazaar_plan){.seed = 4 + i, .threads = 3, .fails_one_in = rates[i]});
        assert_int_equal(outcome.foreign_calls, 0);
        assert_true(outcome.failed_allocations > 0 || outcome.dropped_for_memory == 0);
        failures += outcome.failed_allocations;
        checked += outcome.checked_actors;
    }
    assert_true(failures > 0 && checked > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_sends_the_same),
        cmocka_unit_test(a_profile_counts_the_same),
        cmocka_unit_test(a_job_system_that_waits_or_has_no_threads_sends_the_same),
        cmocka_unit_test(memory_that_runs_out_on_a_worker_costs_only_some_clients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
