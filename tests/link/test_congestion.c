/* Speed and restraint on slow, fast, shallow and lossy paths, at 100 ms of round trip. */
#include "link/rig.h"

static const double rates[] = {30, 60, 144};

#define FOR_EACH_RATE(hz) for (const double *(hz) = rates; (hz) < rates + 3; (hz)++)

static void slow_link_fills_and_its_queue_stays_short(void **state) {
    (void)state;
    FOR_EACH_RATE(hz) {
        rig *r = rig_connect(
            &(rig_desc){.faults = {.delay = 0.05, .bytes_per_second = 32000}, .hz = *hz});
        for (int i = 0; i < 2000; i++) send_message(&r->server, 1000, ONR_BULK);
        uint32_t passes = 0;
        uint32_t slow_passes = 0;
        for (; r->client.messages < 2000; passes++) {
            rig_pass(r, &r->server);
            rig_pass(r, &r->client);
            assert_between(queueing(r, &r->server), 0, 0.15);
            if (queueing(r, &r->server) >= 0.1) slow_passes++;
            rig_advance(r, r->step);
            if (r->now >= 10) assert_true(r->client.messages >= 200);
            if (r->client.messages >= 200) assert_between(slow_passes, 0, passes * 0.05);
        }
        assert_between(r->now, 0, 75);
        rig_destroy(r);
    }
}

static void fast_link_carries_a_mebibyte_in_4_seconds(void **state) {
    (void)state;
    FOR_EACH_RATE(hz) {
        rig *r = rig_connect(
            &(rig_desc){.faults = {.delay = 0.05, .bytes_per_second = 2500000}, .hz = *hz});
        send_message(&r->server, 50000, ONR_BULK);
        send_message(&r->server, (1 << 20) - 50000, ONR_BULK);
        rig_run(r, 1);
        assert_int_equal(r->client.messages, 1);
        rig_deliver(r, &r->server, 4 - r->now);
        assert_int_equal(stats_of(&r->server).datagrams_lost, 0);
        rig_destroy(r);
    }
}

static void random_loss_does_not_hold_a_game_back(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        onrep_faults lossy = {.delay = 0.05, .loss = 0.2};
        /* Half the runs learn a path with no delay first. */
        rig *r = rig_connect(&(rig_desc){.seed = seed,
                                         .faults = seed % 4 < 2 ? lossy : (onrep_faults){0},
                                         .hz = rates[seed % 2],
                                         .is_plain = true});
        rig_set_faults(r, &lossy);
        r->server.offer = 700;
        rig_run(r, 60);
        assert_true(r->server.held_passes * 100 < r->server.passes);
        rig_destroy(r);
    }
}

static void new_link_carries_a_game_at_once(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        rig *r = rig_connect(&(rig_desc){.faults = clean_faults, .hz = rates[i]});
        r->server.offer = 700;
        rig_run(r, 2);
        assert_int_equal(r->server.held_passes, 0);
        rig_destroy(r);
    }
}

static void loss_and_jitter_do_not_choke_a_transfer(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        rig *r = rig_connect(&(rig_desc){.seed = seed, .faults = wild_faults, .is_plain = true});
        send_message(&r->server, 1 << 20, ONR_BULK);
        rig_deliver(r, &r->server, 15);
        rig_destroy(r);
    }
}

static void shallow_queue_makes_the_sender_back_off(void **state) {
    (void)state;
    const onrep_faults paths[] = {{.delay = 0.05, .bytes_per_second = 32000, .queue_bytes = 2400},
                                  {.delay = 0.05, .bytes_per_second = 125000, .queue_bytes = 4000},
                                  {.delay = 0.05, .bytes_per_second = 250000, .queue_bytes = 8000}};
    for (size_t i = 0; i < 3; i++) {
        FOR_EACH_RATE(hz) {
            rig *r = rig_connect(&(rig_desc){.faults = paths[i], .hz = *hz, .is_plain = true});
            send_message(&r->server, (size_t)paths[i].bytes_per_second * 20, ONR_BULK);
            rig_deliver(r, &r->server, 30);
            onrep_peer_stats stats = stats_of(&r->server);
            assert_between(stats.datagrams_lost, 0, (double)stats.datagrams_sent * 0.1);
            rig_destroy(r);
        }
    }
}

static void game_that_offers_too_much_is_held_back(void **state) {
    (void)state;
    for (uint32_t queue_bytes = 0; queue_bytes <= 2400; queue_bytes += 2400) {
        rig *r = rig_connect(&(rig_desc){
            .faults = {.delay = 0.05, .bytes_per_second = 32000, .queue_bytes = queue_bytes}});
        r->server.offer = 1500;
        rig_run(r, 20);
        uint64_t sent = r->server.payloads_sent;
        uint64_t arrived = r->client.payloads;
        while (r->now < 80) {
            rig_step(r);
            assert_between(queueing(r, &r->server), 0, 0.15);
        }
        assert_true((r->client.payloads - arrived) * 10 > (r->server.payloads_sent - sent) * 9);
        assert_true(r->client.payload_bytes > 80 * 24000);
        rig_destroy(r);
    }
}

static void longer_route_is_not_taken_for_a_queue(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.is_plain = true});
    rig_run(r, 3);
    rig_set_faults(r, &(onrep_faults){.delay = 0.1});
    send_message(&r->server, 1 << 20, ONR_BULK);
    rig_deliver(r, &r->server, 8);
    rig_destroy(r);
}

static void small_messages_do_not_wait_for_a_resend(void **state) {
    (void)state;
    enum { COUNT = 10000 };
    const double most_delays[] = {0.12, 0.09};
    const double most_bytes[] = {97, 120};
    for (int i = 0; i < 2; i++) {
        rig *r = rig_connect(&(rig_desc){.faults = {.delay = 0.05, .loss = 0.1}, .hz = rates[i]});
        uint64_t bytes_before = r->server.bytes_sent;
        uint32_t late = 0;
        /* The clock moves in steps of 1/300 s, and a message is sent each tenth. */
        int steps_allowed = (int)(most_delays[i] * 300 + 0.5);
        for (int step = 0; step < COUNT * 10; step++) {
            if (step % 10 == 0) send_message(&r->server, 18, ONR_PROMPT);
            if (step % (10 >> i) == 0) rig_pass(r, &r->server), rig_pass(r, &r->client);
            rig_advance(r, 1.0 / 300);
            int sent_at = step + 1 - steps_allowed;
            if (sent_at >= 0 && sent_at % 10 == 0 && (int)r->client.messages <= sent_at / 10)
                late++;
        }
        assert_between(late, 0, COUNT * 0.01);
        assert_between(r->server.bytes_sent - bytes_before, 0, most_bytes[i] * COUNT);
        rig_destroy(r);
    }
}

static void statistics_describe_the_path(void **state) {
    (void)state;
    rig *r =
        rig_connect(&(rig_desc){.faults = {.delay = 0.05, .jitter = 0.01, .loss = 0.1}, .hz = 200});
    r->server.offer = 100;
    rig_run(r, 30);
    send_message(&r->server, 100, ONR_BULK);
    onrep_peer_stats stats = stats_of(&r->server);
    assert_near(stats.round_trip, 0.1, 0.015);
    assert_between(stats.jitter, 0.002, 0.015);
    assert_near(stats.loss, 0.1, 0.07);
    assert_near((double)stats.datagrams_lost / (double)stats.datagrams_sent, 0.1, 0.015);
    assert_near(stats.bytes_sent, 6000 * 128, 1000);
    assert_near(stats_of(&r->client).bytes_received, 5400 * 128, 15000);
    assert_int_equal(stats.queued_bytes, 101);
    assert_true(stats.send_rate > 200 * 128);
    rig_destroy(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_link_fills_and_its_queue_stays_short),
        cmocka_unit_test(fast_link_carries_a_mebibyte_in_4_seconds),
        cmocka_unit_test(random_loss_does_not_hold_a_game_back),
        cmocka_unit_test(new_link_carries_a_game_at_once),
        cmocka_unit_test(loss_and_jitter_do_not_choke_a_transfer),
        cmocka_unit_test(shallow_queue_makes_the_sender_back_off),
        cmocka_unit_test(game_that_offers_too_much_is_held_back),
        cmocka_unit_test(longer_route_is_not_taken_for_a_queue),
        cmocka_unit_test(small_messages_do_not_wait_for_a_resend),
        cmocka_unit_test(statistics_describe_the_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
