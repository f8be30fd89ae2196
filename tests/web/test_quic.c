/* WebTransport, and the guards of its port. */
#include <stdio.h>
#include <unistd.h>

#include "base/random.h"
#include "web/quic_caller.h"
#include "web/tcp_caller.h"

enum { DAY = 24 * 60 * 60 };

static int64_t days_ahead;

/* In place of libuv's, so that days can pass. */
int uv_gettimeofday(uv_timeval64_t *tv) {
    *tv = (uv_timeval64_t){.tv_sec = time(NULL) + days_ahead * DAY};
    return 0;
}

static void client_plays_with_datagrams_of_full_size(void **state) {
    harbour *h = open_harbour(state, NULL);
    quic_caller *c = open_session(h, OWN_ORIGIN);
    assert_int_equal(c->base.status, 200);
    join(h, &c->base);
    assert_plays(h, &c->base);

    onrep_actor last = 0;
    for (int i = 0; i < 3000; i++) last = onrep_spawn(h->server, PAWN, NULL);
    RUN_UNTIL(h, onrep_exists(c->base.world, last));
    assert_between(c->longest_datagram, ONREP_MAX_DATAGRAM_BYTES - 10, ONREP_MAX_DATAGRAM_BYTES);
}

static void client_moves_from_websocket_and_stays_the_same_peer(void **state) {
    harbour *h = open_harbour(state, NULL);
    tcp_caller *first = open_websocket(h, OWN_ORIGIN);
    const onrep_web_info *info = onrep_web_get_info(h->web);
    char offer[256];
    snprintf(offer, sizeof offer, "%u %s", info->port, info->certificate_hashes);
    assert_string_equal(first->offer, offer);
    join(h, &first->base);

    quic_caller *second = open_session(h, OWN_ORIGIN);
    second->base.world = first->base.world;
    first->base.world = NULL;
    assert_plays(h, &second->base);
    assert_int_equal(onrep_next_peer(h->server, 0), onrep_local_peer(second->base.world));
}

static void page_of_another_origin_gets_nothing_to_the_world(void **state) {
    harbour *h = open_harbour(state, NULL);
    quic_caller *c = open_session(h, "https://elsewhere.example");
    assert_int_equal(c->base.status, 403);
    c->base.send(&c->base, "hello", 5);
    quic_caller *early = connect_quic(h, "127.0.0.1");
    early->base.send(&early->base, "hello", 5);

    quic_caller *welcome = open_session(h, OWN_ORIGIN);
    welcome->base.send(&welcome->base, "hi", 2);
    RUN_UNTIL(h, onrep_get_world_stats(h->server)->bytes_received > 0);
    assert_int_equal(onrep_get_world_stats(h->server)->bytes_received, 2);
}

static int status_for(harbour *h, const char *before, const char *const *headers) {
    quic_caller *c = connect_quic(h, "127.0.0.1");
    size_t start = strlen(before);
    memcpy(c->request, before, start);
    c->request_size = start + write_headers(c->request + start, headers);
    send_request(h, c);
    return c->base.status;
}

static void only_a_short_request_for_a_session_is_granted(void **state) {
    harbour *h = open_harbour(state, WEB(.origins = "*"));
    assert_int_equal(status_for(h, "\x21\x02hi", SESSION_HEADERS("null")), 200);
    assert_int_equal(status_for(h, "\x04\x02hi", SESSION_HEADERS("null")), 400);
    assert_int_equal(status_for(h, "", (const char *[]){":method", "GET", NULL}), 400);
    char long_text[5000] = "";
    memset(long_text, 'a', 400);
    assert_int_equal(status_for(h, "", SESSION_HEADERS(long_text)), 400);
    memset(long_text, 'a', sizeof long_text - 1);
    assert_int_equal(status_for(h, "", SESSION_HEADERS(long_text)), 400);

    quic_caller *c = open_session(h, OWN_ORIGIN);
    assert_int_equal(ngtcp2_conn_get_streams_bidi_left(c->quic), 0);
}

static void stranger_gets_no_memory_and_less_than_it_sent(void **state) {
    harbour *h = open_harbour(state, NULL);
    quic_caller *c = dial_quic(h, "127.0.0.1");
    c->base.is_deaf = true;
    uint8_t answer[1500];
    ssize_t size;
    RUN_UNTIL(h, (size = recv(c->base.socket, answer, sizeof answer, MSG_PEEK)) > 0);
    assert_true((size_t)size < c->bytes_sent / 4);
    assert_int_equal(connections(h), 0);

    c->base.is_deaf = false;
    RUN_UNTIL(h, ngtcp2_conn_get_handshake_completed(c->quic));
    assert_int_equal(c->retries, 1);
    assert_int_equal(connections(h), 1);
}

static void token_is_no_good_from_another_address(void **state) {
    harbour *h = open_harbour(state, NULL);
    quic_caller *c = dial_quic(h, "127.0.0.1");
    c->base.is_deaf = true;
    uint8_t retry[1500];
    ssize_t size;
    RUN_UNTIL(h, (size = recv(c->base.socket, retry, sizeof retry, 0)) > 0);
    assert_ok(ngtcp2_conn_read_pkt(c->quic, &c->path.path, NULL, retry, (size_t)size, uv_hrtime()));

    close(c->base.socket);
    c->base.socket = connect_socket(h, SOCK_DGRAM, "127.0.0.2");
    c->base.is_deaf = false;
    RUN_UNTIL(h, c->base.has_ended);
    assert_int_equal(ngtcp2_conn_get_ccerr(c->quic)->error_code, NGTCP2_INVALID_TOKEN);
    assert_int_equal(connections(h), 0);
}

static void host_at_its_limit_is_refused_whatever_its_protocols(void **state) {
    harbour *h = open_harbour(state, WEB(.max_host_connections = 2));
    open_websocket(h, OWN_ORIGIN);
    assert_false(connect_quic(h, "127.0.0.1")->base.has_ended);
    quic_caller *third = connect_quic(h, "127.0.0.1");
    assert_int_equal(ngtcp2_conn_get_ccerr(third->quic)->error_code, NGTCP2_CONNECTION_REFUSED);
    assert_false(connect_quic(h, "127.0.0.2")->base.has_ended);
}

static void connection_without_a_player_is_hung_up_on(void **state) {
    harbour *h = harbour_with_world(state, 2);
    open_web(h, NULL);
    quic_caller *c = connect_quic(h, "127.0.0.1");
    RUN_UNTIL(h, c->base.has_ended);
    assert_int_equal(ngtcp2_conn_get_ccerr(c->quic)->error_code, 0x100);
    assert_int_equal(connections(h), 0);
}

static void noise_on_the_port_disturbs_no_player(void **state) {
    harbour *h = open_harbour(state, NULL);
    quic_caller *c = open_session(h, OWN_ORIGIN);
    join(h, &c->base);
    const ngtcp2_cid *id = ngtcp2_conn_get_dcid(c->quic);
    int other = connect_socket(h, SOCK_DGRAM, "127.0.0.2");
    for (uint64_t i = 0, dice = 1; i < 2000; i++) {
        uint8_t noise[1600];
        for (size_t at = 0; at < sizeof noise; at++) noise[at] = (uint8_t)onr_scramble(dice++);
        if (i % 3 == 0) memcpy(noise, (uint8_t[]){0xC0, 0, 0, 0, 1, 8}, 6);
        if (i % 3 == 1) memcpy(noise + 1, id->data, id->datalen);
        send(other, noise, onr_scramble(dice++) % sizeof noise, 0);
        if (i % 50 == 0) run_harbour(h);
    }
    close(other);
    assert_plays(h, &c->base);
    assert_int_equal(connections(h), 1);
}

static void assert_browser_would_accept(harbour *h, const char *hashes) {
    shown_certificate shown = certificate_shown_to(connect_quic(h, "127.0.0.1"));
    time_t now = time(NULL) + days_ahead * DAY;
    assert_contains(hashes, shown.hash);
    assert_true(shown.from < now - DAY && shown.until > now + DAY);
    assert_true(shown.until - shown.from < 14 * DAY);
}

static void own_certificate_is_renewed_and_old_hashes_last_a_term(void **state) {
    harbour *h = open_harbour(state, NULL);
    quic_caller *player = open_session(h, OWN_ORIGIN);
    join(h, &player->base);
    const int64_t days[] = {6, 12, 100, 1};
    for (uint32_t i = 0; i < ONREP_COUNT(days); i++) {
        char before[256];
        snprintf(before, sizeof before, "%s", onrep_web_get_info(h->web)->certificate_hashes);
        assert_browser_would_accept(h, before);
        bool is_jump = days[i] != days_ahead + 6;
        days_ahead = days[i];
        RUN_UNTIL(h, strcmp(before, onrep_web_get_info(h->web)->certificate_hashes) != 0);
        if (!is_jump) assert_browser_would_accept(h, before);
    }
    assert_browser_would_accept(h, onrep_web_get_info(h->web)->certificate_hashes);
    assert_plays(h, &player->base);
    days_ahead = 0;
}

static void connection_is_refused_while_memory_is_out(void **state) {
    harbour *h = open_harbour(state, NULL);
    h->memory.is_exhausted = true;
    /* Pooled blocks may carry the first few. */
    while (!connect_quic(h, "127.0.0.1")->base.has_ended) continue;
    h->memory.is_exhausted = false;
    assert_int_equal(open_session(h, OWN_ORIGIN)->base.status, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_HARBOUR(client_plays_with_datagrams_of_full_size),
        IN_HARBOUR(client_moves_from_websocket_and_stays_the_same_peer),
        IN_HARBOUR(page_of_another_origin_gets_nothing_to_the_world),
        IN_HARBOUR(only_a_short_request_for_a_session_is_granted),
        IN_HARBOUR(stranger_gets_no_memory_and_less_than_it_sent),
        IN_HARBOUR(token_is_no_good_from_another_address),
        IN_HARBOUR(host_at_its_limit_is_refused_whatever_its_protocols),
        IN_HARBOUR(connection_without_a_player_is_hung_up_on),
        IN_HARBOUR(noise_on_the_port_disturbs_no_player),
        IN_HARBOUR(own_certificate_is_renewed_and_old_hashes_last_a_term),
        IN_HARBOUR(connection_is_refused_while_memory_is_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
