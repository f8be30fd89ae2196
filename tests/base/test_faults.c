/* Each fault does to a stream of datagrams what its name says. */
#include <math.h>

#include "base/faults.h"
#include "counted_heap.h"

#define FAULTS(...) ONREP_DESC(onrep_faults, __VA_ARGS__)

enum { SENT = 20000, DATAGRAM_BYTES = 100 };

typedef struct outcome {
    uint32_t arrived, missing, gaps, overtaken;
    double least_delay, most_delay, mean_delay;
    uint64_t digest;
} outcome;

/* Sends a numbered datagram each millisecond. */
static outcome measure_stream(void **state, const onrep_faults *faults, uint64_t stream) {
    onr_transit transit = {.heap = heap_of(state)};
    onr_path path = onr_path_of(1, stream);
    onr_path_set_faults(&path, faults);
    for (uint32_t i = 0; i < SENT; i++) {
        uint32_t data[DATAGRAM_BYTES / 4] = {i};
        assert_true(onr_transit_send(&transit, &path, i / 1000.0, &(onrep_address){{0}}, data,
                                     sizeof data));
    }
    outcome seen = {.least_delay = INFINITY};
    bool has_arrived[SENT] = {0};
    uint32_t newest = 0;
    for (double last = 0; transit.arrivals.count > 0; seen.arrived++) {
        double now = onr_transit_next_due(&transit, INFINITY);
        assert_true(now >= last);
        last = now;
        assert_null(onr_transit_take(&transit, now - 0.00001));
        uint32_t number;
        memcpy(&number, onr_transit_take(&transit, now)->data, sizeof number);
        has_arrived[number] = true;
        seen.overtaken += number < newest;
        newest = ONR_MAX(newest, number);
        double delay = now - number / 1000.0;
        seen.least_delay = fmin(seen.least_delay, delay);
        seen.most_delay = fmax(seen.most_delay, delay);
        seen.mean_delay += (delay - seen.mean_delay) / (seen.arrived + 1);
        seen.digest = seen.digest * 31 + number;
    }
    for (uint32_t i = 0; i < SENT; i++) {
        seen.missing += !has_arrived[i];
        seen.gaps += !has_arrived[i] && (i == 0 || has_arrived[i - 1]);
    }
    onr_transit_release(&transit);
    return seen;
}

static outcome measure(void **state, const onrep_faults *faults) {
    return measure_stream(state, faults, 0);
}

static void delay_alone_is_exact_and_keeps_the_order(void **state) {
    outcome seen = measure(state, FAULTS(.delay = 0.05));
    assert_int_equal(seen.arrived, SENT);
    assert_int_equal(seen.overtaken, 0);
    assert_near(seen.least_delay, 0.05, 1e-6);
    assert_near(seen.most_delay, 0.05, 1e-6);
}

static void datagrams_that_are_due_together_keep_their_order(void **state) {
    onr_transit transit = {.heap = heap_of(state)};
    onr_path path = onr_path_of(1, 0);
    for (uint8_t i = 0; i < 100; i++)
        assert_true(onr_transit_send(&transit, &path, 1, &(onrep_address){{i}}, &i, 1));
    for (uint8_t i = 0; i < 90; i++)
        assert_int_equal(onr_transit_take(&transit, 1)->address.bytes[0], i);
    onr_transit_release(&transit);
}

static void jitter_is_uniform_either_way_but_never_arrives_before_sending(void **state) {
    outcome seen = measure(state, FAULTS(.delay = 0.05, .jitter = 0.02));
    assert_near(seen.least_delay, 0.03, 1e-4);
    assert_near(seen.most_delay, 0.07, 1e-4);
    assert_near(seen.mean_delay, 0.05, 5e-4);
    assert_near(measure(state, FAULTS(.jitter = 0.02)).least_delay, 0, 1e-6);
}

static void loss_takes_its_share(void **state) {
    assert_near(measure(state, FAULTS(.loss = 0.2)).missing, 0.2 * SENT, 0.01 * SENT);
    assert_int_equal(measure(state, FAULTS(.loss = 1)).arrived, 0);
    assert_int_equal(measure(state, FAULTS(.loss = 1, .burst = 3)).arrived, 0);
    assert_int_equal(measure(state, FAULTS(.burst = 3)).arrived, SENT);
}

static void bursts_have_their_length_and_keep_the_share(void **state) {
    outcome seen = measure(state, FAULTS(.loss = 0.2, .burst = 5));
    assert_near(seen.missing, 0.2 * SENT, 0.025 * SENT);
    assert_near((double)seen.missing / seen.gaps, 5, 0.5);
    assert_near(measure(state, FAULTS(.loss = 0.9, .burst = 1)).missing, 0.9 * SENT, 0.01 * SENT);
}

static void duplicates_arrive_twice(void **state) {
    outcome seen = measure(state, FAULTS(.duplicates = 0.1));
    assert_int_equal(seen.missing, 0);
    assert_near(seen.arrived, 1.1 * SENT, 0.01 * SENT);
}

static void reordering_holds_its_share_back(void **state) {
    outcome seen = measure(state, FAULTS(.reordering = 0.1));
    assert_near(seen.overtaken, 0.1 * SENT, 0.01 * SENT);
    assert_between(seen.most_delay, 0.09, 0.100001);
}

static void a_slow_link_queues_and_a_full_queue_loses(void **state) {
    outcome deep = measure(state, FAULTS(.bytes_per_second = 50000));
    assert_int_equal(deep.arrived, SENT);
    assert_near(deep.least_delay, 0.002, 1e-6);
    assert_near(deep.most_delay, SENT / 1000.0, 0.002);

    outcome shallow = measure(state, FAULTS(.bytes_per_second = 50000, .queue_bytes = 1000));
    assert_near(shallow.arrived, 0.5 * SENT, 10);
    assert_near(shallow.most_delay, 0.02, 1e-6);
}

static void a_stream_repeats_and_differs_from_the_next(void **state) {
    const onrep_faults *faults = FAULTS(.loss = 0.2, .jitter = 0.01);
    uint64_t digest = measure_stream(state, faults, 4).digest;
    assert_int_equal(measure_stream(state, faults, 4).digest, digest);
    assert_int_not_equal(measure_stream(state, faults, 5).digest, digest);
}

static void assert_refused(const onrep_faults *faults, const char *words) {
    onrep_faults copy;
    onrep_error error;
    assert_int_equal(onr_read_faults(&copy, faults, &error), ONREP_ERROR_ARGUMENT);
    assert_contains(error.message, words);
}

static void a_fault_out_of_range_is_named(void **state) {
    (void)state;
    assert_refused(FAULTS(.delay = -1), "delay is -1");
    assert_refused(FAULTS(.jitter = INFINITY), "jitter");
    assert_refused(FAULTS(.loss = 20), "loss is 20; give a share from 0 to 1");
    assert_refused(FAULTS(.burst = 0.5), "burst");
    assert_refused(FAULTS(.duplicates = NAN), "duplicates");
    assert_refused(FAULTS(.reordering = 1.5), "reordering");
    assert_refused(FAULTS(.bytes_per_second = 1e-300), "bytes_per_second");
    assert_refused(&(onrep_faults){.loss = 0.1}, "sizeof(onrep_faults)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(delay_alone_is_exact_and_keeps_the_order),
        WITH_HEAP(datagrams_that_are_due_together_keep_their_order),
        WITH_HEAP(jitter_is_uniform_either_way_but_never_arrives_before_sending),
        WITH_HEAP(loss_takes_its_share),
        WITH_HEAP(bursts_have_their_length_and_keep_the_share),
        WITH_HEAP(duplicates_arrive_twice),
        WITH_HEAP(reordering_holds_its_share_back),
        WITH_HEAP(a_slow_link_queues_and_a_full_queue_loses),
        WITH_HEAP(a_stream_repeats_and_differs_from_the_next),
        cmocka_unit_test(a_fault_out_of_range_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
