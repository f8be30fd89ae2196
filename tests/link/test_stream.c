/* Messages and payloads between two endpoints. The rig checks each byte, the order, and that only
 * what arrived is reported as delivered. */
#include "base/random.h"
#include "link/rig.h"

static void exchange_at_random(rig *r, uint64_t seed, int steps) {
    for (int step = 0; step < steps; step++) {
        side *s = onr_random(&seed) % 2 ? &r->server : &r->client;
        size_t most = onr_random(&seed) % 30 == 0 ? 9000 : 200;
        send_message(s, 1 + (size_t)(onr_random(&seed) % most), (onr_urgency)(step % 3 == 0));
        s->offer = (uint32_t)(onr_random(&seed) % 1500);
        rig_step(r);
    }
    r->server.offer = r->client.offer = 0;
    rig_deliver(r, &r->server, 30);
    rig_deliver(r, &r->client, 30);
}

static void messages_come_once_and_in_order_on_a_wild_network(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        rig *r =
            rig_connect(&(rig_desc){.seed = seed, .faults = wild_faults, .is_plain = seed % 2});
        exchange_at_random(r, seed, 500);
        rig_run(r, 5);
        assert_int_equal(onr_link_acked(r->server.link), onr_link_queued(r->server.link));
        assert_true(r->server.deliveries > r->client.payloads * 9 / 10);
        rig_destroy(r);
    }
}

static void runs_repeat_exactly_though_keys_differ(void **state) {
    (void)state;
    uint64_t traces[2];
    for (int run = 0; run < 2; run++) {
        rig *r = rig_connect(&(rig_desc){.seed = 5, .faults = wild_faults});
        exchange_at_random(r, 5, 300);
        traces[run] = r->server.trace ^ r->client.trace;
        rig_destroy(r);
    }
    assert_int_equal(traces[0], traces[1]);
}

static void huge_message_takes_memory_only_as_it_comes(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = {.delay = 0.02}, .is_plain = true});
    size_t before = r->client.allocator.live_bytes;
    send_message(&r->server, 20 << 20, ONR_BULK);
    while (r->client.messages == 0 && r->now < 10) {
        rig_step(r);
        assert_between(r->client.allocator.live_bytes - before, 0,
                       2 * stats_of(&r->client).bytes_received + 100000);
    }
    assert_int_equal(r->client.message_bytes, 20 << 20);
    rig_run(r, 1);
    assert_int_equal(stats_of(&r->server).datagrams_lost, 0);
    assert_between(r->client.allocator.live_bytes + r->server.allocator.live_bytes, 0, 1 << 20);
    rig_destroy(r);
}

static void full_receiver_holds_the_stream_back_and_loses_nothing(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    r->client.is_full = true;
    for (int i = 0; i < 100; i++) send_message(&r->server, 1000, ONR_BULK);
    rig_run(r, 60);
    assert_int_equal(r->client.messages, 0);
    assert_int_equal(onr_link_acked(r->server.link), 0);
    assert_between(r->server.bytes_sent, 0, 60 * 10000);
    r->client.is_full = false;
    rig_deliver(r, &r->server, 5);
    rig_destroy(r);
}

static void refused_payload_is_not_delivered(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = {.delay = 0.05, .duplicates = 0.5}});
    r->client.refuses_payloads = true;
    r->server.offer = 100;
    rig_run(r, 2);
    assert_true(r->client.payloads > 10);
    assert_int_equal(r->server.deliveries, 0);
    rig_destroy(r);
}

static void payload_costs_28_bytes_more_or_16_in_plain(void **state) {
    (void)state;
    for (int is_plain = 0; is_plain < 2; is_plain++) {
        rig *r = rig_connect(&(rig_desc){.faults = clean_faults, .is_plain = is_plain});
        r->server.offer = 300;
        uint64_t before = r->server.bytes_sent;
        rig_run(r, 10);
        assert_int_equal(r->server.bytes_sent - before, 300 * (is_plain ? 316 : 328));
        rig_destroy(r);
    }
}

static void idle_link_sends_only_keep_alives(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults, .hz = 240});
    uint64_t before = r->server.bytes_sent + r->client.bytes_sent;
    rig_run(r, 100);
    assert_between(r->server.bytes_sent + r->client.bytes_sent - before, 200 * 28, 310 * 28);
    assert_int_equal(r->server.drops + r->client.drops, 0);
    rig_destroy(r);
}

static void steady_traffic_allocates_nothing(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    r->server.offer = 700;
    uint64_t requests = 0;
    for (int step = 0; step < 2000; step++) {
        if (step == 100) requests = r->server.allocator.requests;
        send_message(&r->server, 18, ONR_PROMPT);
        send_message(&r->client, 18, ONR_PROMPT);
        rig_step(r);
    }
    assert_int_equal(r->server.allocator.requests, requests);
    rig_destroy(r);
}

static void budget_holds_and_is_shared_in_halves(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults});
    onr_link_set_budget(r->server.link, 8000);
    r->server.offer = 3000;
    for (int i = 0; i < 400; i++) send_message(&r->server, 500, ONR_BULK);
    uint64_t before = r->server.bytes_sent;
    rig_run(r, 20);
    assert_between(r->server.bytes_sent - before, 158000, 162000);
    assert_near(r->client.message_bytes, r->client.payload_bytes, 4000);
    rig_destroy(r);
}

static void message_over_the_limit_ends_the_link(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults = clean_faults, .server.max_message_bytes = 100});
    r->server.stays_pending = true;
    rig_run(r, 1);
    send_message(&r->client, 100, ONR_BULK);
    send_message(&r->client, 101, ONR_BULK);
    rig_run(r, 2);
    assert_int_equal(r->server.messages, 1);
    assert_int_equal(r->server.reason, ONREP_REASON_PROTOCOL);
    assert_int_equal(r->client.reason, ONREP_REASON_PROTOCOL);
    rig_destroy(r);
}

static void vital_message_arrives_from_one_pass(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 50; seed++) {
        rig *r = rig_connect(&(rig_desc){.seed = seed, .faults = {.delay = 0.05, .loss = 0.2}});
        send_message(&r->client, 40, ONR_BULK);
        send_message(&r->client, 2, ONR_VITAL);
        rig_step(r);
        r->client.is_stalled = true;
        rig_deliver(r, &r->client, 1);
        rig_destroy(r);
    }
}

/* Returns whether the failure was reached. */
static bool play_with_failure(bool is_on_server, uint64_t request) {
    rig *r =
        rig_create(&(rig_desc){.seed = 3, .faults = {.delay = 0.05, .jitter = 0.03, .loss = 0.1}});
    counting_allocator *allocator = is_on_server ? &r->server.allocator : &r->client.allocator;
    allocator->fail_at = allocator->requests + request;
    r->server.offer = r->client.offer = 100;
    for (int step = 0; step < 300; step++) {
        side *s = step % 2 ? &r->server : &r->client;
        if (s->link && step < 60) try_message(s, step % 7 == 0 ? 6000 : 30, ONR_PROMPT);
        rig_step(r);
    }
    assert_int_equal(r->server.connects, 1);
    if (r->server.closes + r->client.closes > 0) {
        assert_int_equal(r->server.reason, ONREP_REASON_MEMORY);
        assert_int_equal(r->client.reason, ONREP_REASON_MEMORY);
    } else {
        assert_int_equal(r->client.messages, r->server.messages_sent);
        assert_int_equal(r->server.messages, r->client.messages_sent);
    }
    bool has_failed = allocator->failures > 0;
    rig_destroy(r);
    return has_failed;
}

static void each_failed_allocation_is_survived_or_reported(void **state) {
    (void)state;
    for (int is_on_server = 0; is_on_server < 2; is_on_server++) {
        uint64_t request = 1;
        while (play_with_failure(is_on_server, request)) request++;
        assert_true(request > 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_come_once_and_in_order_on_a_wild_network),
        cmocka_unit_test(runs_repeat_exactly_though_keys_differ),
        cmocka_unit_test(huge_message_takes_memory_only_as_it_comes),
        cmocka_unit_test(full_receiver_holds_the_stream_back_and_loses_nothing),
        cmocka_unit_test(refused_payload_is_not_delivered),
        cmocka_unit_test(payload_costs_28_bytes_more_or_16_in_plain),
        cmocka_unit_test(idle_link_sends_only_keep_alives),
        cmocka_unit_test(steady_traffic_allocates_nothing),
        cmocka_unit_test(budget_holds_and_is_shared_in_halves),
        cmocka_unit_test(message_over_the_limit_ends_the_link),
        cmocka_unit_test(vital_message_arrives_from_one_pass),
        cmocka_unit_test(each_failed_allocation_is_survived_or_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
