/* Packets that are replayed, damaged, forged or malformed, and those from a new address. */
#include "base/random.h"
#include "link/rig.h"
#include "link/state.h"

enum { NEW_PORT = 40 };

static bool lose_all(rig *r, side *from, const datagram *sent) {
    (void)r, (void)from, (void)sent;
    return false;
}

/* Returns a packet with a message and a payload, which the server has not seen. */
static datagram unseen_packet(rig *r) {
    send_message(&r->client, 20, ONR_BULK);
    r->client.offer = 20;
    r->tap = lose_all;
    rig_pass(r, &r->client);
    r->tap = NULL;
    r->client.offer = 0;
    return r->client.last;
}

static void assert_changes_nothing(rig *r, uint32_t port, const datagram *sent) {
    uint8_t before[sizeof(onr_link)];
    memcpy(before, r->server.link, sizeof before);
    assert_non_null(inject(&r->server, port, sent));
    assert_memory_equal(before, r->server.link, sizeof before);
    assert_null(onr_endpoint_next_datagram(r->server.endpoint, NULL));
}

static void damaged_cut_and_repeated_packets_change_nothing(void **state) {
    (void)state;
    for (int is_plain = 0; is_plain < 2; is_plain++) {
        rig *r = rig_connect(&(rig_desc){.is_plain = is_plain});
        datagram good = unseen_packet(r);
        for (uint32_t bit = 0; bit < good.size * 8; bit++) {
            datagram bad = good;
            bad.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
            assert_changes_nothing(r, CLIENT_PORT, &bad);
        }
        for (datagram cut = {0}; cut.size <= ONREP_MAX_DATAGRAM_BYTES; cut.size++) {
            memcpy(cut.bytes, good.bytes, good.size);
            if (cut.size != good.size) assert_changes_nothing(r, CLIENT_PORT, &cut);
        }
        assert_null(inject(&r->server, CLIENT_PORT, &good));
        assert_int_equal(r->server.messages, 1);
        assert_changes_nothing(r, CLIENT_PORT, &good);
        assert_changes_nothing(r, NEW_PORT, &good);
        rig_destroy(r);
    }
}

static void random_reflected_and_foreign_packets_change_nothing(void **state) {
    (void)state;
    for (int is_plain = 0; is_plain < 2; is_plain++) {
        rig *r = rig_connect(&(rig_desc){.is_plain = is_plain});
        rig *twin = rig_connect(&(rig_desc){.is_plain = is_plain});
        datagram forged = unseen_packet(twin);
        assert_changes_nothing(r, CLIENT_PORT, &forged);
        r->server.offer = 10;
        rig_run(r, 1);
        assert_changes_nothing(r, CLIENT_PORT, &r->server.last);
        uint64_t random = 7;
        for (int i = 0; i < 2000; i++) {
            forged.size = (uint32_t)(onr_random(&random) % 200);
            for (uint32_t at = 4; at < forged.size; at++)
                forged.bytes[at] = (uint8_t)onr_random(&random);
            forged.bytes[0] = (uint8_t)i;
            assert_changes_nothing(r, CLIENT_PORT, &forged);
        }
        rig_destroy(twin);
        rig_destroy(r);
    }
}

static void replay_fails_however_late_it_comes(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.is_plain = true});
    r->client.offer = 1;
    rig_step(r);
    datagram old = r->client.last;
    for (int step = 0; step < 70000; step++) {
        rig_step(r);
        assert_non_null(inject(&r->server, CLIENT_PORT, &old));
    }
    assert_int_equal(r->server.payloads, 70001);
    rig_destroy(r);
}

/* The keys are the client's own, so only the parser stands between these bytes and the server. */
static void authentic_nonsense_is_dropped_or_ends_the_link(void **state) {
    (void)state;
    uint32_t dropped = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        rig *r = rig_connect(&(rig_desc){.is_plain = true});
        r->server.is_unchecked = true;
        send_message(&r->server, 20000, ONR_BULK);
        uint64_t random = seed;
        for (uint64_t number = 10; number < 200 && r->server.link; number++) {
            datagram sent = {0};
            uint32_t size = ONR_HEADER_BYTES + (uint32_t)(onr_random(&random) % 40);
            for (uint32_t at = 0; at < size; at++)
                sent.bytes[at] = (uint8_t)(onr_random(&random) % 3 ? 0 : onr_random(&random));
            uint32_t flags = (uint32_t)onr_random(&random) & 0x7F & ~(uint32_t)ONR_FLAG_GOODBYE;
            onr_acks acks = {.newest = (uint16_t)(onr_random(&random) % 64),
                             .bits = (uint32_t)onr_random(&random) & 0xFFFFFF,
                             .delay = (uint8_t)onr_random(&random)};
            sent.size =
                onr_packet_seal(&r->client.link->session, number, flags, &acks, sent.bytes, size);
            if (inject(&r->server, CLIENT_PORT, &sent)) dropped++;
            r->client.is_stalled = true;
            rig_step(r);
        }
        if (!r->server.link) assert_int_equal(r->server.reason, ONREP_REASON_PROTOCOL);
        assert_between(r->server.allocator.live_bytes, 0, 300000);
        rig_destroy(r);
    }
    assert_true(dropped > 0);
}

static void chunks_beyond_a_gap_take_bounded_memory(void **state) {
    (void)state;
    for (int is_admitted = 0; is_admitted < 2; is_admitted++) {
        rig *r = rig_create(&(rig_desc){.is_plain = true});
        r->server.stays_pending = !is_admitted;
        rig_run(r, 1);
        for (uint64_t number = 10; number < 20000; number++) {
            datagram sent = {0};
            uint32_t size = number % 2 ? 1 : 1100;
            onr_write_chunk_header(sent.bytes + ONR_HEADER_BYTES, number * 50, size, false, false);
            sent.size = onr_packet_seal(&r->client.link->session, number, ONR_FLAG_STREAM,
                                        &(onr_acks){0}, sent.bytes, ONR_HEADER_BYTES + 3 + size);
            assert_null(inject(&r->server, CLIENT_PORT, &sent));
        }
        assert_between(r->server.allocator.live_bytes, 0, is_admitted ? 3 << 20 : 65536);
        rig_destroy(r);
    }
}

static void packets_over_the_rate_are_dropped(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.server.receive_bytes_per_second = 10000});
    r->client.offer = 1000;
    rig_run(r, 10);
    assert_between(r->server.payload_bytes, 60000, 110000);
    assert_true(r->server.drops > 0);
    rig_destroy(r);
}

static void link_follows_the_client_to_a_new_address(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        rig *r =
            rig_connect(&(rig_desc){.seed = seed, .faults = wild_faults, .is_plain = seed % 2});
        for (uint32_t port = NEW_PORT; port < NEW_PORT + 3; port++) {
            r->client.port = port;
            r->client.offer = seed % 4 < 2 ? 0 : 50;
            send_message(&r->server, 3000, ONR_BULK);
            rig_deliver(r, &r->server, 8);
        }
        assert_int_equal(r->server.closes + r->client.closes, 0);
        rig_destroy(r);
    }
}

/* Both sides fill a fast path, and then the client moves to one of this delay and 64 kB/s. */
static void new_path_starts_with_a_new_round_trip_and_rate(void **state) {
    (void)state;
    const double delays[][2] = {{0.01, 0.2}, {0.2, 0.01}};
    for (size_t i = 0; i < ONREP_COUNT(delays); i++) {
        rig *r = rig_connect(&(rig_desc){.faults = {.delay = delays[i][0]}, .hz = 100});
        r->server.to_feed = r->client.to_feed = 1000;
        rig_deliver(r, &r->server, 5);
        rig_run(r, 1);
        assert_true(stats_of(&r->server).send_rate > 1e6 && stats_of(&r->client).send_rate > 1e6);
        rig_set_faults(r, &(onrep_faults){.delay = delays[i][1], .bytes_per_second = 64000});
        r->client.port = NEW_PORT;
        r->server.offer = r->client.offer = 10;
        rig_run(r, 6 * delays[i][1] + 0.05);
        for (side *s = &r->server; s; s = s == &r->server ? &r->client : NULL) {
            assert_near(stats_of(s).round_trip, 2 * delays[i][1], 0.025);
            assert_between(stats_of(s).send_rate * stats_of(s).round_trip, 0, 20000);
        }
        rig_destroy(r);
    }
}

/* Claims that each of the client's acks was delayed for as long as a header can say. */
static bool overstate_ack_delay(rig *r, side *from, const datagram *sent) {
    if (from != &r->client) return true;
    datagram *changed = &from->last;
    onr_acks acks = onr_arrivals_acks(&from->link->arrivals, from->endpoint->now);
    acks.delay = ONR_UNKNOWN_DELAY - 1;
    onr_packet_seal(&from->link->session, from->link->flight.next - 1, sent->bytes[0], &acks,
                    changed->bytes, sent->size - ONR_CHECKSUM_BYTES);
    return true;
}

static void ack_delay_never_takes_the_round_trip_under_the_least(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults, .hz = 100, .is_plain = true});
    r->tap = overstate_ack_delay;
    r->server.offer = 100;
    for (int step = 0; step < 500; step++) {
        rig_step(r);
        assert_between(stats_of(&r->server).round_trip, 0.1, 0.13);
    }
    assert_true(r->server.deliveries > 450);
    rig_destroy(r);
}

typedef struct ledger {
    uint64_t from_there, to_there;
} ledger;

/* A copy of each of the client's packets wins the race, from an address that never answers. */
static bool race_from_elsewhere(rig *r, side *from, const datagram *sent) {
    ledger *bytes = r->user;
    if (from == &r->client) {
        inject(&r->server, NEW_PORT, sent);
        bytes->from_there += sent->size;
    } else if (sent->to == NEW_PORT) {
        bytes->to_there += sent->size;
        assert_true(bytes->to_there <= bytes->from_there);
    }
    return true;
}

static void unproven_address_gets_no_traffic_and_no_more_than_it_sent(void **state) {
    (void)state;
    rig *r = rig_connect(&(rig_desc){.faults = clean_faults, .hz = 8});
    ledger bytes = {0};
    r->user = &bytes;
    r->tap = race_from_elsewhere;
    r->server.offer = 500;
    rig_run(r, 20);
    r->server.offer = 0;
    rig_run(r, 1);
    assert_true(bytes.to_there > 0);
    assert_int_equal(r->client.payloads, r->server.payloads_sent);
    rig_destroy(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_cut_and_repeated_packets_change_nothing),
        cmocka_unit_test(random_reflected_and_foreign_packets_change_nothing),
        cmocka_unit_test(replay_fails_however_late_it_comes),
        cmocka_unit_test(authentic_nonsense_is_dropped_or_ends_the_link),
        cmocka_unit_test(chunks_beyond_a_gap_take_bounded_memory),
        cmocka_unit_test(packets_over_the_rate_are_dropped),
        cmocka_unit_test(link_follows_the_client_to_a_new_address),
        cmocka_unit_test(new_path_starts_with_a_new_round_trip_and_rate),
        cmocka_unit_test(ack_delay_never_takes_the_round_trip_under_the_least),
        cmocka_unit_test(unproven_address_gets_no_traffic_and_no_more_than_it_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
