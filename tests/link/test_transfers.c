/* Large transfers on lossy, jittery, long, slow and shared paths. Odd seeds queue the whole
 * transfer at once, and even seeds feed the link only what each pass has room for. */
#include "base/random.h"
#include "link/rig.h"

static rig *connect_over(onrep_faults faults, uint64_t seed) {
    static const double rates[] = {60, 30, 144};
    /* A burst of loss can outlast a handshake's few datagrams. */
    onrep_faults at_first = faults;
    at_first.burst = 0;
    rig *r = rig_connect(
        &(rig_desc){.seed = seed, .faults = at_first, .hz = rates[seed % 3], .is_plain = true});
    rig_set_faults(r, &faults);
    return r;
}

static void start_transfer(side *from, uint32_t kilobytes, uint64_t seed) {
    if (seed % 2 == 0) from->to_feed = kilobytes;
    for (uint32_t i = 0; seed % 2 && i < kilobytes; i++) send_message(from, FED_BYTES, ONR_BULK);
}

static void transfer(onrep_faults faults, uint32_t kilobytes, double most, uint64_t seed) {
    rig *r = connect_over(faults, seed);
    side *from = seed / 2 % 2 ? &r->client : &r->server;
    start_transfer(from, kilobytes, seed);
    rig_deliver(r, from, most);
    rig_destroy(r);
}

static void loss_jitter_and_reordering_do_not_collapse_the_rate(void **state) {
    (void)state;
    const onrep_faults lines[] = {{.loss = 0.05},
                                  {.loss = 0.2},
                                  {.loss = 0.05, .burst = 5},
                                  {.loss = 0.05, .burst = 10},
                                  {.jitter = 0.045},
                                  {.loss = 0.05, .reordering = 0.3},
                                  {.loss = 0.05, .burst = 3, .jitter = 0.02}};
    for (size_t i = 0; i < ONREP_COUNT(lines); i++) {
        onrep_faults faults = lines[i];
        faults.delay = 0.05;
        faults.bytes_per_second = 12.5e6;
        faults.queue_bytes = 625000;
        for (uint64_t seed = 0; seed < 40; seed++) transfer(faults, 1000, 6, seed);
    }
}

static void lossy_bottleneck_is_kept_busy(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        onrep_faults faults = {.delay = 0.05,
                               .loss = 0.05,
                               .burst = seed < 6 ? 0 : 5,
                               .bytes_per_second = 250000,
                               .queue_bytes = seed % 4 < 2 ? 0 : 12500};
        transfer(faults, 3000, seed < 6 ? 18 : 25, seed);
    }
}

static void long_path_carries_10_megabytes_in_8_seconds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++)
        transfer((onrep_faults){.delay = 0.3, .bytes_per_second = 12.5e6}, 10000, 8, seed);
}

static void late_packets_are_not_sent_again(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        rig *r = connect_over(
            (onrep_faults){.delay = 0.05, .reordering = 0.2, .bytes_per_second = 1e6}, seed);
        start_transfer(&r->server, 3000, seed);
        rig_deliver(r, &r->server, 8);
        assert_between(r->server.bytes_sent, 3e6, 3e6 * 1.05);
        rig_destroy(r);
    }
}

static void slow_line_is_sent_little_more_than_it_carries(void **state) {
    (void)state;
    const uint32_t queues[] = {0, 3000, 1500};
    for (uint64_t seed = 0; seed < 18; seed++) {
        onrep_faults faults = {
            .delay = 0.05, .bytes_per_second = 4000, .queue_bytes = queues[seed / 6]};
        rig *r = connect_over(faults, seed);
        start_transfer(&r->server, 1000, seed);
        rig_run(r, 20);
        uint64_t sent = r->server.bytes_sent;
        uint64_t arrived = r->client.message_bytes;
        rig_run(r, 100);
        assert_between(r->server.bytes_sent - sent, 0, 100 * 4000 * 1.03);
        assert_between(r->client.message_bytes - arrived, 100 * 2600, 100 * 4000);
        assert_between(queueing(r, &r->server), 0, 1);
        rig_destroy(r);
    }
}

static void game_that_overfills_a_slow_line_is_held_back(void **state) {
    (void)state;
    for (uint32_t offer = 150; offer <= 600; offer *= 2) {
        rig *r = rig_connect(
            &(rig_desc){.faults = {.delay = 0.05, .bytes_per_second = 4000, .queue_bytes = 3000}});
        r->server.offer = offer;
        rig_run(r, 20);
        uint64_t sent = r->server.bytes_sent;
        rig_run(r, 100);
        assert_between(r->server.bytes_sent - sent, 100 * 3500, 100 * 4000 * 1.03);
        rig_destroy(r);
    }
}

/* A share that overshoots it could pass for a brisk link's, whose losses count for less. */
static void line_that_barely_crawls_is_not_overdriven_for_good(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 24; seed++) {
        double rate = 7000 + 150 * (double)seed;
        rig *r = connect_over((onrep_faults){.delay = 0.01 * (double)(seed % 4),
                                             .bytes_per_second = rate,
                                             .queue_bytes = 3000},
                              seed);
        start_transfer(&r->server, 1000, seed);
        r->server.offer = seed % 2 ? 100 : 0;
        rig_run(r, 10);
        uint64_t sent = r->server.bytes_sent;
        rig_run(r, 40);
        assert_between(r->server.bytes_sent - sent, 40 * rate * 0.9, 40 * rate * 1.3);
        rig_destroy(r);
    }
}

static void queue_drains_when_the_path_narrows(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        rig *r = connect_over((onrep_faults){.delay = 0.05, .bytes_per_second = 1e6}, seed);
        start_transfer(&r->server, 6000, seed);
        rig_run(r, 4);
        rig_set_faults(r, &(onrep_faults){.delay = 0.05, .bytes_per_second = 1e5});
        rig_run(r, 8);
        uint64_t arrived = r->client.message_bytes;
        for (double end = r->now + 10; r->now < end; rig_step(r))
            assert_between(queueing(r, &r->server), 0, 0.25);
        assert_true(r->client.message_bytes - arrived > 800000);
        rig_destroy(r);
    }
}

/* Both servers send into one queue. Where their frames coincide, the first always sends first. */
static void run_both(rig *rigs[2], double seconds) {
    for (double end = rigs[0]->now + seconds; rigs[0]->now < end || rigs[1]->now < end;) {
        int i = rigs[1]->now < rigs[0]->now;
        rig_step(rigs[i]);
        rigs[1 - i]->server.path.busy_until = rigs[i]->server.path.busy_until;
    }
}

typedef enum frames { COINCIDING, DRIFTING } frames;

/* What the first of two links gets through one bottleneck, over what the second does. */
static double share_ratio(onrep_faults first, double second_delay, frames timing, uint64_t seed) {
    onrep_faults second = first;
    second.delay = second_delay;
    rig *rigs[] = {connect_over(first, seed), connect_over(second, seed)};
    /* A longer handshake has left one clock ahead. */
    for (int i = 0; i < 2; i++) {
        while (rigs[i]->now < rigs[1 - i]->now - rigs[i]->step / 2) rig_step(rigs[i]);
    }
    if (timing == DRIFTING) {
        uint64_t random = seed;
        rig_advance(rigs[1], rigs[1]->step * onr_random_share(&random));
        rigs[1]->step *= 1.0001;
    }
    rigs[0]->client.is_unchecked = rigs[1]->client.is_unchecked = true;
    rigs[0]->server.to_feed = UINT32_MAX;
    run_both(rigs, seed % 5 < 3 ? 5 : 0);
    rigs[1]->server.to_feed = UINT32_MAX;
    run_both(rigs, 15);
    double shares[2];
    for (int i = 0; i < 2; i++) shares[i] = -(double)onr_link_acked(rigs[i]->server.link);
    run_both(rigs, 20);
    for (int i = 0; i < 2; i++) shares[i] += (double)onr_link_acked(rigs[i]->server.link);
    assert_true(shares[0] + shares[1] > 20 * first.bytes_per_second * 0.85);
    for (int i = 0; i < 2; i++) rig_destroy(rigs[i]);
    return shares[0] / shares[1];
}

static void two_links_on_one_bottleneck_settle_within_2_to_1(void **state) {
    (void)state;
    const double rates[] = {64000, 250000, 1000000};
    for (uint64_t seed = 0; seed < 18; seed++) {
        double rate = rates[seed / 6];
        onrep_faults faults = {.delay = seed % 4 < 2 ? 0.05 : 0.02,
                               .bytes_per_second = rate,
                               .queue_bytes = seed % 2 ? 0 : (uint32_t)(rate * 0.15)};
        assert_between(share_ratio(faults, faults.delay, COINCIDING, seed), 0.5, 2);
    }
}

static void shorter_round_trip_wins_no_larger_share(void **state) {
    (void)state;
    const double delays[][2] = {{0.02, 0.1}, {0.1, 0.02}, {0.01, 0.04}, {0.05, 0.15}};
    for (size_t i = 0; i < ONREP_COUNT(delays); i++) {
        onrep_faults faults = {.delay = delays[i][0], .bytes_per_second = 250000};
        for (uint64_t seed = 0; seed < 12; seed++) {
            faults.queue_bytes = seed % 2 ? 0 : 50000;
            assert_between(share_ratio(faults, delays[i][1], COINCIDING, seed), 0.5, 2);
        }
    }
}

/* Two servers on 2 Mbit/s, and how well they must share it over 20 seeds. */
typedef struct contest {
    double round_trips[2], queue;
    uint32_t least_within_2_to_1;
    double worst_ratio;
} contest;

static void hold_contest(const contest *c, frames timing) {
    onrep_faults faults = {.delay = c->round_trips[0] / 2,
                           .jitter = 0.002,
                           .bytes_per_second = 250000,
                           .queue_bytes = (uint32_t)(250000 * c->queue)};
    uint32_t within = 0;
    double worst = 1;
    for (uint64_t seed = 0; seed < 20; seed++) {
        double ratio = share_ratio(faults, c->round_trips[1] / 2, timing, seed);
        ratio = ONR_MAX(ratio, 1 / ratio);
        assert_between(ratio, 1, c->worst_ratio);
        worst = ONR_MAX(worst, ratio);
        within += ratio <= 2;
    }
    print_message("round trips of %g and %g s, a queue of %g s: %u within 2 to 1, at worst %.1f\n",
                  c->round_trips[0], c->round_trips[1], c->queue, within, worst);
    assert_between(within, c->least_within_2_to_1, 20);
}

static void servers_whose_frames_drift_share_long_and_shallow_paths(void **state) {
    (void)state;
    const contest contests[] = {{{0.04, 0.2}, 0.2, 20, 2}, {{0.2, 0.04}, 0.2, 20, 2},
                                {{0.6, 0.6}, 0.2, 17, 5},  {{0.1, 0.1}, 0.05, 18, 3},
                                {{0.3, 0.3}, 0.05, 18, 3}, {{0.04, 0.2}, 0.05, 14, 6}};
    for (size_t i = 0; i < ONREP_COUNT(contests); i++) hold_contest(&contests[i], DRIFTING);
}

static void server_that_always_sends_second_is_not_starved(void **state) {
    (void)state;
    const contest contests[] = {{{0.6, 0.6}, 0.2, 12, 10},
                                {{0.1, 0.1}, 0.05, 18, 3},
                                {{0.3, 0.3}, 0.05, 8, 15},
                                {{0.04, 0.2}, 0.05, 18, 3}};
    for (size_t i = 0; i < ONREP_COUNT(contests); i++) hold_contest(&contests[i], COINCIDING);
}

static void lone_link_does_not_take_jitter_for_a_rival(void **state) {
    (void)state;
    onrep_faults faults = {
        .delay = 0.05, .jitter = 0.03, .bytes_per_second = 250000, .queue_bytes = 12500};
    for (uint64_t seed = 0; seed < 6; seed++) transfer(faults, 8000, 45, seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loss_jitter_and_reordering_do_not_collapse_the_rate),
        cmocka_unit_test(lossy_bottleneck_is_kept_busy),
        cmocka_unit_test(long_path_carries_10_megabytes_in_8_seconds),
        cmocka_unit_test(late_packets_are_not_sent_again),
        cmocka_unit_test(slow_line_is_sent_little_more_than_it_carries),
        cmocka_unit_test(game_that_overfills_a_slow_line_is_held_back),
        cmocka_unit_test(line_that_barely_crawls_is_not_overdriven_for_good),
        cmocka_unit_test(queue_drains_when_the_path_narrows),
        cmocka_unit_test(two_links_on_one_bottleneck_settle_within_2_to_1),
        cmocka_unit_test(shorter_round_trip_wins_no_larger_share),
        cmocka_unit_test(servers_whose_frames_drift_share_long_and_shallow_paths),
        cmocka_unit_test(server_that_always_sends_second_is_not_starved),
        cmocka_unit_test(lone_link_does_not_take_jitter_for_a_rival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
