/* Connecting, and what a server and a client do with handshake messages that they cannot trust. */
#include "base/random.h"
#include "link/handshake.h"
#include "link/rig.h"

/* A first hello, as a client of its own sends it. */
static datagram fresh_hello(bool is_encrypted) {
    side client;
    side_create(&client, (onr_endpoint_config){.is_encrypted = is_encrypted}, 9);
    onrep_address server = address_of(SERVER_PORT);
    assert_true(onr_endpoint_connect(client.endpoint, &server, 1));
    datagram hello;
    assert_true(take_datagram(&client, &hello));
    side_destroy(&client);
    return hello;
}

/* Gives the server a datagram, and returns the bytes of its answers, the last of them in `answer`.
 */
static uint32_t ask(rig *r, uint32_t port, const datagram *question, datagram *answer) {
    inject(&r->server, port, question);
    uint32_t bytes = 0;
    while (take_datagram(&r->server, answer)) {
        assert_int_equal(answer->to, port);
        bytes += answer->size;
    }
    return bytes;
}

static datagram with_cookie(rig *r, uint32_t port, datagram hello) {
    datagram challenge = {0};
    assert_int_equal(ask(r, port, &hello, &challenge), ONR_CHALLENGE_BYTES);
    memcpy(hello.bytes + ONR_HELLO_COOKIE_AT, challenge.bytes + ONR_ANSWER_AT, ONR_COOKIE_BYTES);
    return hello;
}

static void client_connects_in_two_round_trips_and_learns_the_key(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults = clean_faults, .hz = 100});
    assert_null(onr_endpoint_server_key(r->client.endpoint));
    rig_run(r, 0.2);
    assert_int_equal(r->client.connects, 1);
    assert_memory_equal(onr_endpoint_server_key(r->client.endpoint),
                        onr_endpoint_server_key(r->server.endpoint), 32);
    rig_run(r, 0.05);
    assert_int_equal(r->server.connects, 1);
    rig_destroy(r);
}

static void client_connects_once_through_heavy_loss(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        rig *r = rig_connect(&(rig_desc){.seed = seed, .faults = wild_faults});
        rig_run(r, 2);
        assert_int_equal(r->server.connects, 1);
        assert_int_equal(r->client.connects, 1);
        rig_destroy(r);
    }
}

static void client_finds_the_address_that_answers(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults = clean_faults, .is_idle = true});
    onrep_address addresses[] = {address_of(77), address_of(78), address_of(SERVER_PORT)};
    assert_true(onr_endpoint_connect(r->client.endpoint, addresses, 3));
    rig_run(r, 0.4);
    assert_int_equal(r->server.datagrams_sent, 0);
    rig_run(r, 0.6);
    assert_int_equal(r->server.connects, 1);
    rig_destroy(r);
}

static void assert_refused(rig *r, uint32_t reason, const char *words) {
    rig_run(r, reason == ONREP_REASON_UNREACHABLE ? 5.1 : 1.3);
    assert_int_equal(r->client.connects, 0);
    assert_int_equal(r->client.closes, 1);
    assert_int_equal(r->client.reason, reason);
    assert_contains(r->client.text, words);
}

static bool raise_version(rig *r, side *from, const datagram *sent) {
    if (from != &r->client) return true;
    datagram changed = *sent;
    changed.bytes[ONR_HELLO_VERSION_AT]++;
    inject(&r->server, CLIENT_PORT, &changed);
    return false;
}

static void each_refusal_has_its_reason(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults.loss = 1});
    assert_refused(r, ONREP_REASON_UNREACHABLE, "no server answered");
    rig_destroy(r);

    r = rig_create(&(rig_desc){0});
    r->tap = raise_version;
    assert_refused(r, ONREP_REASON_VERSION, "version 2");
    rig_destroy(r);

    r = rig_create(&(rig_desc){.has_own_modes = true, .client.is_encrypted = true});
    assert_refused(r, ONREP_REASON_ENCRYPTION, "the server has encryption off");
    rig_destroy(r);

    r = rig_create(&(rig_desc){.has_own_modes = true, .server.is_encrypted = true});
    assert_refused(r, ONREP_REASON_ENCRYPTION, "this client has encryption off");
    rig_destroy(r);

    r = rig_create(&(rig_desc){0});
    onr_endpoint_stop(r->server.endpoint);
    assert_refused(r, ONREP_REASON_CLOSED, "no more connections");
    rig_destroy(r);
}

static void server_that_stops_midway_says_so(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults = clean_faults});
    while (!r->client.link) rig_step(r);
    onr_endpoint_stop(r->server.endpoint);
    rig_run(r, 0.5);
    assert_int_equal(r->server.connects, 0);
    assert_int_equal(r->client.reason, ONREP_REASON_CLOSED);
    rig_destroy(r);
}

static void pinned_key_admits_only_its_server(void **state) {
    (void)state;
    uint8_t secret[32] = {1, 2, 3};
    uint8_t key[32];
    rig *r = rig_create(&(rig_desc){.server.secret_key = secret});
    memcpy(key, onr_endpoint_server_key(r->server.endpoint), sizeof key);
    rig_destroy(r);
    rig_destroy(rig_connect(&(rig_desc){.server.secret_key = secret, .client.pinned_key = key}));

    r = rig_create(&(rig_desc){.client.pinned_key = key});
    assert_refused(r, ONREP_REASON_WRONG_KEY, "pinned");
    assert_null(onr_endpoint_server_key(r->client.endpoint));
    assert_int_equal(r->server.reason, ONREP_REASON_WRONG_KEY);
    rig_destroy(r);
}

/* Answers each hello before the server can: with a refusal, a wrong cookie, noise for a welcome,
 * and whatever a second server with its own key says. */
static bool answer_first(rig *r, side *from, const datagram *sent) {
    if (from != &r->client || sent->bytes[0] != ONR_HELLO_PACKET) return true;
    const uint8_t kinds[] = {ONR_REFUSAL_PACKET, ONR_CHALLENGE_PACKET, ONR_WELCOME_PACKET};
    const uint32_t sizes[] = {ONR_REFUSAL_BYTES, ONR_CHALLENGE_BYTES, ONR_WELCOME_BYTES};
    for (size_t i = 0; i < sizeof kinds; i++) {
        datagram forged = {.bytes = {kinds[i]}, .size = sizes[i]};
        memcpy(forged.bytes + 1, sent->bytes + ONR_HELLO_KEY_AT, ONR_ECHO_BYTES);
        forged.bytes[ONR_ANSWER_AT] = ONREP_REASON_VERSION;
        inject(&r->client, SERVER_PORT, &forged);
    }
    datagram answer;
    inject(r->user, CLIENT_PORT, sent);
    while (take_datagram(r->user, &answer)) inject(&r->client, SERVER_PORT, &answer);
    return true;
}

static void forged_answers_do_not_spoil_a_handshake(void **state) {
    (void)state;
    uint8_t secret[32] = {4, 5, 6};
    side other;
    side_create(&other, (onr_endpoint_config){.is_server = true, .is_encrypted = true}, 7);
    rig *first = rig_create(&(rig_desc){.server.secret_key = secret});
    rig *r = rig_create(
        &(rig_desc){.faults.delay = 0.7,
                    .server.secret_key = secret,
                    .client.pinned_key = onr_endpoint_server_key(first->server.endpoint)});
    r->tap = answer_first;
    r->user = &other;
    rig_run(r, 6);
    assert_int_equal(r->client.closes, 0);
    assert_int_equal(r->server.connects, 1);
    assert_int_equal(other.connects, 0);
    rig_destroy(r);
    rig_destroy(first);
    side_destroy(&other);
}

static bool refuse_first(rig *r, side *from, const datagram *sent) {
    if (from != &r->client || sent->bytes[0] != ONR_HELLO_PACKET) return true;
    datagram forged = {.bytes = {ONR_REFUSAL_PACKET}, .size = ONR_REFUSAL_BYTES};
    memcpy(forged.bytes + 1, sent->bytes + ONR_HELLO_KEY_AT, ONR_ECHO_BYTES);
    forged.bytes[ONR_ANSWER_AT] = ONREP_REASON_CLOSED;
    inject(&r->client, sent->to, &forged);
    return true;
}

static void refusal_is_not_believed_once_a_server_has_answered(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults.delay = 0.4, .is_idle = true});
    r->tap = refuse_first;
    onrep_address addresses[] = {address_of(77), address_of(78), address_of(SERVER_PORT)};
    assert_true(onr_endpoint_connect(r->client.endpoint, addresses, 3));
    rig_run(r, 3);
    assert_int_equal(r->client.closes, 0);
    assert_int_equal(r->server.connects, 1);
    rig_destroy(r);
}

static void cookie_works_only_at_its_address_and_not_for_long(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.is_idle = true});
    datagram hello = with_cookie(r, 50, fresh_hello(true));
    datagram answer;
    assert_int_equal(ask(r, 51, &hello, &answer), ONR_CHALLENGE_BYTES);
    rig_run(r, 7.9);
    assert_int_equal(ask(r, 50, &hello, &answer), ONR_WELCOME_BYTES);
    rig_run(r, 8.2);
    assert_int_equal(ask(r, 50, &hello, &answer), ONR_CHALLENGE_BYTES);
    rig_destroy(r);
}

static void no_answer_is_longer_than_its_question(void **state) {
    (void)state;
    for (int is_plain = 0; is_plain < 2; is_plain++) {
        rig *r = rig_create(&(rig_desc){.is_idle = true, .is_plain = is_plain});
        datagram proven = with_cookie(r, 50, fresh_hello(!is_plain));
        uint32_t answered = 0;
        for (uint32_t size = 0; size <= ONR_HELLO_BYTES + 1; size++) {
            for (uint32_t changed = 0; changed < 64; changed++) {
                datagram hello = proven;
                datagram answer;
                hello.size = size;
                hello.bytes[changed] ^= 1;
                uint32_t bytes = ask(r, 50, &hello, &answer);
                assert_true(bytes <= size);
                if (bytes > 0) answered++;
            }
        }
        assert_true(answered > 100);
        /* Nor does a welcome come again unasked. */
        rig_run(r, 20);
        assert_int_equal(r->server.datagrams_sent, 0);
        rig_destroy(r);
    }
}

static void step_and_answer(rig *r) {
    rig_step(r);
    rig_pass(r, &r->server);
}

static void bogus_hellos_take_no_memory_and_keep_nobody_out(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults = clean_faults, .is_idle = true});
    datagram hello = fresh_hello(true);
    datagram answer;
    uint64_t random = 1;
    size_t memory = 0;
    for (uint32_t i = 0; i < 100000; i++) {
        uint64_t noise = onr_random(&random);
        memcpy(hello.bytes + (i % 2 ? ONR_HELLO_KEY_AT : ONR_HELLO_COOKIE_AT), &noise,
               sizeof noise);
        assert_int_equal(ask(r, 100 + i, &hello, &answer), ONR_CHALLENGE_BYTES);
        if (i == 0) memory = r->server.allocator.live_bytes;
        if (i < 50000) assert_int_equal(r->server.allocator.live_bytes, memory);
        onrep_address server = address_of(SERVER_PORT);
        if (i == 50000) assert_true(onr_endpoint_connect(r->client.endpoint, &server, 1));
        if (i % 2000 == 0) step_and_answer(r);
    }
    assert_int_equal(r->server.connects, 1);
    assert_between(r->server.allocator.live_bytes, memory, memory + 32768);
    rig_destroy(r);
}

/* Without encryption, since the memory is the same and key exchanges are slow. */
static void abandoned_handshakes_take_bounded_memory_and_keep_nobody_out(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.faults = clean_faults, .is_idle = true, .is_plain = true});
    datagram hello = fresh_hello(false);
    datagram answer;
    size_t memory = 0;
    for (uint32_t i = 0; i < 100000; i++) {
        datagram proven = with_cookie(r, 100 + i, hello);
        assert_int_equal(ask(r, 100 + i, &proven, &answer), ONR_PLAIN_WELCOME_BYTES);
        if (i == 10000) memory = r->server.allocator.live_bytes;
        onrep_address server = address_of(SERVER_PORT);
        if (i == 50000) assert_true(onr_endpoint_connect(r->client.endpoint, &server, 1));
        if (i % 60 == 0) step_and_answer(r);
    }
    assert_int_equal(r->server.connects, 1);
    assert_between(memory, 0, 2 << 20);
    assert_between(r->server.allocator.live_bytes, 0, memory + 32768);
    rig_destroy(r);
}

static void key_exchanges_are_rationed(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.is_idle = true, .is_plain = true});
    datagram hello = fresh_hello(false);
    datagram answer;
    uint32_t welcomes = 0;
    for (uint32_t i = 0; i < 6000; i++) {
        datagram proven = with_cookie(r, i < 1000 ? 50 : i, hello);
        hello.bytes[ONR_HELLO_KEY_AT + i % 8]++;
        if (ask(r, i < 1000 ? 50 : i, &proven, &answer) > 0) welcomes++;
        if (i == 999) assert_int_equal(welcomes, 1);
    }
    assert_int_equal(welcomes, 4096);
    rig_destroy(r);
}

static void newcomer_displaces_only_a_silent_applicant(void **state) {
    (void)state;
    rig *r = rig_create(&(rig_desc){.server.max_pending = 1});
    r->server.stays_pending = true;
    rig_run(r, 1);
    side late;
    side_create(&late, (onr_endpoint_config){.is_encrypted = true}, 9);
    onrep_address server = address_of(SERVER_PORT);
    assert_true(onr_endpoint_connect(late.endpoint, &server, 1));
    for (int step = 0; step < 240; step++) {
        if (step == 120) assert_int_equal(r->server.connects, 1);
        r->client.is_stalled = step >= 120;
        rig_step(r);
        onr_endpoint_set_time(late.endpoint, onr_time_of(step * r->step));
        if (late.link) onr_link_begin(late.link, false);
        if (late.link) onr_link_grant(late.link, 0, false);
        if (late.link) onr_link_end(late.link);
        for (datagram sent; take_datagram(&late, &sent);) inject(&r->server, 9, &sent);
        for (datagram sent; take_datagram(&r->server, &sent);) inject(&late, SERVER_PORT, &sent);
    }
    assert_int_equal(r->server.connects, 2);
    assert_int_equal(r->server.closes, 1);
    side_destroy(&late);
    rig_destroy(r);
}

/* Lets a client at one of a host's many ports talk to the server until it has nothing to add. */
static void apply_from(rig *r, uint32_t port) {
    onrep_address server = address_of(SERVER_PORT);
    onrep_address own = address_of(99);
    memcpy(own.bytes + ONREP_ADDRESS_HOST_BYTES, &port, sizeof port);
    side client;
    side_create(&client, (onr_endpoint_config){0}, 99);
    assert_true(onr_endpoint_connect(client.endpoint, &server, 1));
    for (int round = 0; round < 3; round++) {
        if (client.link) onr_link_begin(client.link, false);
        if (client.link) onr_link_grant(client.link, 0, false);
        if (client.link) onr_link_end(client.link);
        datagram sent;
        while (take_datagram(&client, &sent))
            onr_endpoint_receive(r->server.endpoint, &(onr_route){own, 0}, sent.bytes, sent.size);
        while (take_datagram(&r->server, &sent)) inject(&client, SERVER_PORT, &sent);
    }
    side_destroy(&client);
}

/* No time passes, so no key exchange is earned back, and no applicant counts as silent. */
static void one_host_with_many_ports_keeps_nobody_out(void **state) {
    (void)state;
    uint32_t admitted = 0;
    /* One server in 1,024 counts the two hosts as one. */
    for (int attempt = 0; attempt < 3 && !admitted; attempt++) {
        rig *r = rig_create(&(rig_desc){.is_plain = true});
        r->server.stays_pending = true;
        for (uint32_t port = 0; port < 4200; port++) apply_from(r, port);
        assert_int_equal(r->server.connects, 256);
        assert_int_equal(r->server.closes, 0);
        r->step = 0;
        for (int step = 0; step < 6; step++) rig_step(r);
        admitted = r->server.connects - 256;
        assert_int_equal(r->server.closes, admitted);
        rig_destroy(r);
    }
    assert_int_equal(admitted, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(client_connects_in_two_round_trips_and_learns_the_key),
        cmocka_unit_test(client_connects_once_through_heavy_loss),
        cmocka_unit_test(client_finds_the_address_that_answers),
        cmocka_unit_test(each_refusal_has_its_reason),
        cmocka_unit_test(server_that_stops_midway_says_so),
        cmocka_unit_test(pinned_key_admits_only_its_server),
        cmocka_unit_test(forged_answers_do_not_spoil_a_handshake),
        cmocka_unit_test(refusal_is_not_believed_once_a_server_has_answered),
        cmocka_unit_test(cookie_works_only_at_its_address_and_not_for_long),
        cmocka_unit_test(no_answer_is_longer_than_its_question),
        cmocka_unit_test(bogus_hellos_take_no_memory_and_keep_nobody_out),
        cmocka_unit_test(abandoned_handshakes_take_bounded_memory_and_keep_nobody_out),
        cmocka_unit_test(key_exchanges_are_rationed),
        cmocka_unit_test(newcomer_displaces_only_a_silent_applicant),
        cmocka_unit_test(one_host_with_many_ports_keeps_nobody_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
