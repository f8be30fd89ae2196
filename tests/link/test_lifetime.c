/* How long a link lasts: goodbyes, timeouts, stalls, outages, and counters that wrap. */
#include "link/rig.h"
#include "link/state.h"

static void assert_both_closed(const rig *r, uint32_t reason, const char *text) {
    const side *sides[] = {&r->server, &r->client};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(sides[i]->closes, 1);
        assert_int_equal(sides[i]->reason, reason);
        assert_contains(sides[i]->text, text);
    }
}

static void graceful_close_delivers_the_stream_then_the_reason(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 50; seed++) {
        rig *r = rig_connect(&(rig_desc){.seed = seed, .faults = wild_faults});
        for (int i = 0; i < 20; i++) send_message(&r->server, 1000, ONR_BULK);
        onr_link_close(r->server.link, ONREP_REASON_KICKED, "be\x1bhave", true);
        onr_link_close(r->server.link, ONREP_REASON_CLOSED, "other words", true);
        rig_run(r, 9);
        assert_int_equal(r->client.messages, 20);
        assert_both_closed(r, ONREP_REASON_KICKED, "be?have");
        rig_destroy(r);
    }
}

static void abrupt_close_takes_one_pass_and_cuts_a_long_text(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    char text[1000] = {0};
    memset(text, 'x', sizeof text - 1);
    send_message(&r->client, 100000, ONR_BULK);
    send_message(&r->server, 10, ONR_BULK);
    onr_link_close(r->client.link, ONREP_REASON_CLOSED, text, false);
    rig_run(r, 0.15);
    assert_both_closed(r, ONREP_REASON_CLOSED, text + sizeof text - 256);
    assert_int_equal(r->server.messages + r->client.messages, 0);
    rig_destroy(r);
}

static void two_sides_that_drain_at_once_both_finish(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    send_message(&r->server, 10000, ONR_BULK);
    send_message(&r->client, 10000, ONR_BULK);
    onr_link_close(r->server.link, ONREP_REASON_CLOSED, "bye", true);
    onr_link_close(r->client.link, ONREP_REASON_CLOSED, "bye", true);
    rig_run(r, 1);
    assert_both_closed(r, ONREP_REASON_CLOSED, "bye");
    rig_destroy(r);
}

static void drain_gives_up_on_a_peer_that_takes_nothing(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    r->client.is_full = true;
    send_message(&r->server, 100, ONR_BULK);
    onr_link_close(r->server.link, ONREP_REASON_KICKED, "out", true);
    rig_run(r, 10.5);
    assert_both_closed(r, ONREP_REASON_KICKED, "out");
    rig_destroy(r);
}

static void outage_in_one_direction_times_both_sides_out(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    onr_path_set_faults(&r->client.path, &(onrep_faults){.loss = 1});
    rig_run(r, 9.9);
    assert_int_equal(r->server.closes, 0);
    rig_run(r, 0.4);
    assert_both_closed(r, ONREP_REASON_TIMEOUT, "too long");
    rig_destroy(r);
}

static void idle_link_outlives_hours_of_heavy_loss(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = wild_faults, .hz = 10, .is_plain = true});
    rig_run(r, 6 * 3600);
    assert_int_equal(r->server.closes + r->client.closes, 0);
    rig_destroy(r);
}

static void stall_shorter_than_the_timeout_is_survived_by_either_side(void **state) {
    (void)state;
    for (int run = 0; run < 4; run++) {
        rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
        side *stalled = run % 2 ? &r->server : &r->client;
        r->server.offer = r->client.offer = run < 2 ? 700 : 0;
        rig_run(r, 2.9);
        stalled->is_stalled = true;
        rig_run(r, 9.7);
        stalled->is_stalled = false;
        rig_run(r, 1);
        assert_int_equal(r->server.closes + r->client.closes, 0);
        r->server.offer = r->client.offer = 700;
        r->server.held_passes = r->client.held_passes = 0;
        rig_run(r, 3);
        assert_int_equal(r->server.held_passes + r->client.held_passes, 0);
        rig_destroy(r);
    }
}

static void own_stall_is_not_the_other_sides_silence(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    rig_advance(r, 3600);
    send_message(&r->server, 10, ONR_PROMPT);
    rig_deliver(r, &r->server, 1);
    assert_int_equal(r->server.closes + r->client.closes, 0);
    rig_destroy(r);
}

/* Unchecked, the server's acks would use up more than 65,536 numbers that the client never sees. */
static void packet_numbers_survive_a_long_outage_at_a_high_rate(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults.delay = 0.002, .hz = 1000, .is_plain = true});
    onr_link_set_timeout(r->server.link, 1000 * ONR_SECOND);
    onr_link_set_timeout(r->client.link, 1000 * ONR_SECOND);
    r->server.offer = r->client.offer = 1;
    rig_run(r, 1);
    onr_path_set_faults(&r->server.path, &(onrep_faults){.loss = 1});
    rig_run(r, 600);
    assert_true(r->server.link->flight.next - r->server.link->flight.newest_acked >=
                ONR_MOST_UNANSWERED);
    onr_path_set_faults(&r->server.path, &(onrep_faults){.delay = 0.002});
    send_message(&r->server, 5000, ONR_BULK);
    send_message(&r->client, 5000, ONR_BULK);
    rig_deliver(r, &r->server, 2);
    rig_deliver(r, &r->client, 2);
    rig_destroy(r);
}

/* Puts one direction of an idle link just short of where 32 bits run out. */
static void age(onr_link *sender, onr_link *receiver) {
    uint64_t leap = ((uint64_t)1 << 32) - 512;
    sender->flight.next += leap;
    sender->flight.undecided += leap;
    sender->flight.newest_acked += leap;
    receiver->arrivals.newest_seen += leap;
    receiver->arrivals.newest_taken += leap;
    assert_int_equal(sender->flight.packets.count + sender->flight.ranges.count, 0);
    sender->flight.total = sender->flight.landed = (uint32_t)leap;
    sender->flight.ranges_dropped = sender->flight.packets.first = (uint32_t)leap;
    sender->outflow.acked = sender->outflow.fresh = sender->outflow.queued = leap;
    receiver->inflow.position = leap;
}

static void counters_wrap_after_months(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.is_idle = true});
    r->now = 200 * 86400.0;
    r->server.endpoint->now = r->client.endpoint->now = onr_time_of(r->now);
    onrep_address server = address_of(SERVER_PORT);
    assert_true(onr_endpoint_connect(r->client.endpoint, &server, 1));
    while (!r->server.link) rig_step(r);
    age(r->server.link, r->client.link);
    rig_set_faults(r, &wild_faults);
    for (int i = 0; i < 2000; i++) send_message(&r->server, 1000, ONR_BULK);
    rig_deliver(r, &r->server, 60);
    assert_true(r->server.link->flight.next > (uint64_t)1 << 32);
    rig_destroy(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graceful_close_delivers_the_stream_then_the_reason),
        cmocka_unit_test(abrupt_close_takes_one_pass_and_cuts_a_long_text),
        cmocka_unit_test(two_sides_that_drain_at_once_both_finish),
        cmocka_unit_test(drain_gives_up_on_a_peer_that_takes_nothing),
        cmocka_unit_test(outage_in_one_direction_times_both_sides_out),
        cmocka_unit_test(idle_link_outlives_hours_of_heavy_loss),
        cmocka_unit_test(stall_shorter_than_the_timeout_is_survived_by_either_side),
        cmocka_unit_test(own_stall_is_not_the_other_sides_silence),
        cmocka_unit_test(packet_numbers_survive_a_long_outage_at_a_high_rate),
        cmocka_unit_test(counters_wrap_after_months),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
