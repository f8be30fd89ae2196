/* Creating and destroying the driver: settings, certificates, loops and memory. */
#include <gnutls/gnutls.h>
#include <gnutls/x509.h>
#include <stdio.h>
#include <unistd.h>

#include "web/tcp_caller.h"

static void assert_refused(onrep_world *world, const onrep_web_desc *desc, onrep_result code,
                           const char *part) {
    onrep_error error = {0};
    assert_null(onrep_web_create(world, desc, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
    assert_null(onrep_web_create(world, desc, NULL));
}

static void bad_settings_are_refused_with_their_cause(void **state) {
    harbour *h = harbour_with_world(state, 10);
    const char *junk = write_file(h, "junk.pem", "junk", 4);
    const onrep_result argument = ONREP_ERROR_ARGUMENT, address = ONREP_ERROR_ADDRESS;
    assert_refused(NULL, NULL, argument, "world is NULL");
    assert_refused(h->server, WEB(.reserved = 1), argument, "reserved");
    assert_refused(h->server, WEB(.protocols = 4), argument, "unknown bits");
    assert_refused(h->server, WEB(.port = 65536), address, "65535");
    assert_refused(h->server, WEB(.address = "host:http"), address, "not a number");
    assert_refused(h->server, WEB(.address = "game.example"), address, "IP addresses");
    assert_refused(h->server, WEB(.origins = " "), argument, "empty");
    assert_refused(h->server, WEB(.origins = "game.example"), argument, "\"game.example\"");
    assert_refused(h->server, WEB(.origins = "https://*.example"), argument, "whole host");
    assert_refused(h->server, WEB(.origins = "https://a.example/play"), argument, "no path");
    assert_refused(h->server, WEB(.folder = junk), argument, "Not a directory");
    assert_refused(h->server, WEB(.key_file = junk), argument, "needs its certificate");
    assert_refused(h->server, WEB(.certificate_file = junk), argument, "junk.pem");
    assert_refused(h->server, WEB(.certificate_file = "none.pem"), ONREP_ERROR_SYSTEM, "none.pem");
    assert_int_equal(onrep_world_status(h->server), ONREP_STATUS_OFFLINE);

    open_web(h, NULL);
    assert_refused(h->server, WEB(.port = onrep_web_get_info(h->web)->port), ONREP_ERROR_SYSTEM,
                   "a port of its own");
}

static void longer_descriptor_serves_while_the_rest_is_zero(void **state) {
    harbour *h = harbour_with_world(state, 10);
    struct {
        onrep_web_desc known;
        uint64_t later;
    } longer = {.known.size = sizeof longer, .later = 1};
    assert_refused(h->server, &longer.known, ONREP_ERROR_ARGUMENT, "onrep_web_desc: byte");
    longer.later = 0;
    h->web = onrep_web_create(h->server, &longer.known, NULL);
    assert_non_null(h->web);
}

static void client_and_unencrypted_worlds_are_refused(void **state) {
    harbour *h = *state;
    onrep_world_desc desc = {.size = sizeof desc, .schema = h->schema, .mode = ONREP_MODE_CLIENT};
    onrep_world *client = onrep_world_create(&desc, NULL);
    assert_refused(client, NULL, ONREP_ERROR_ROLE, "emscripten");
    onrep_world_destroy(client);
    desc.mode = ONREP_MODE_HOST;
    desc.flags = ONREP_WORLD_NO_ENCRYPTION;
    h->server = onrep_world_create(&desc, NULL);
    assert_refused(h->server, NULL, ONREP_ERROR_ARGUMENT, "does not encrypt");
}

static void websocket_alone_offers_no_other_port(void **state) {
    harbour *h = open_harbour(state, WEB(.protocols = ONREP_WEB_WEBSOCKET, .address = "localhost"));
    assert_int_equal(onrep_web_get_info(h->web)->protocols, ONREP_WEB_WEBSOCKET);
    assert_int_equal(strtol(open_websocket(h, OWN_ORIGIN)->offer, NULL, 10), 0);
}

static void world_may_be_destroyed_first(void **state) {
    harbour *h = open_harbour(state, NULL);
    join(h, &open_websocket(h, OWN_ORIGIN)->base);
    assert_ok(onrep_world_destroy(h->server));
    h->server = NULL;
    assert_int_equal(onrep_web_receive(h->web), ONREP_ERROR_STATE);
    assert_int_equal(onrep_web_send(h->web), ONREP_ERROR_STATE);
    assert_int_equal(onrep_web_receive(NULL), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_web_send(NULL), ONREP_ERROR_ARGUMENT);
    assert_null(onrep_web_get_info(NULL));
}

static void browser_wakes_the_games_loop_which_closes_afterwards(void **state) {
    uv_loop_t loop;
    assert_ok(uv_loop_init(&loop));
    harbour *h = open_harbour(state, WEB(.loop = &loop));
    tcp_caller *c = connect_tcp(h, "127.0.0.1");
    send_text(c, "GET / HTTP/1.1\r\nHost: a\r\n\r\n");
    alarm(100);
    for (; !c->base.status; c->base.pump(&c->base)) uv_run(&loop, UV_RUN_ONCE);
    alarm(0);
    onrep_web_destroy(h->web);
    h->web = NULL;
    assert_ok(uv_run(&loop, UV_RUN_DEFAULT));
    assert_ok(uv_loop_close(&loop));
}

static void each_allocation_of_a_start_may_fail(void **state) {
    harbour *h = harbour_with_world(state, 10);
    uint64_t step = 0;
    for (onrep_error error; !h->web;) {
        h->memory.fail_at = h->memory.requests + ++step;
        h->web = onrep_web_create(h->server, WEB(.origins = "*", .folder = h->folder), &error);
        if (!h->web) assert_int_equal(error.code, ONREP_ERROR_MEMORY);
    }
    h->memory.fail_at = 0;
    assert_true(step > 2);
    join(h, &open_websocket(h, NULL)->base);
}

static uint64_t serial_of(gnutls_x509_crt_t certificate) {
    uint64_t serial[4] = {0};
    assert_ok(gnutls_x509_crt_get_serial(certificate, serial, &(size_t){sizeof serial}));
    return serial[0];
}

/* Writes a new certificate and its key to one file, and returns the start of its serial number. */
static uint64_t write_certificate(harbour *h, gnutls_pk_algorithm_t type, const char **path) {
    static uint8_t number;
    gnutls_x509_crt_t made;
    gnutls_x509_privkey_t key;
    assert_ok(gnutls_x509_privkey_init(&key));
    assert_ok(gnutls_x509_privkey_generate(key, type, type == GNUTLS_PK_RSA ? 2048 : 256, 0));
    assert_ok(gnutls_x509_crt_init(&made));
    assert_ok(gnutls_x509_crt_set_version(made, 3));
    number++;
    assert_ok(gnutls_x509_crt_set_serial(made, &number, 1));
    assert_ok(gnutls_x509_crt_set_dn(made, "CN=test", NULL));
    assert_ok(gnutls_x509_crt_set_activation_time(made, time(NULL)));
    assert_ok(gnutls_x509_crt_set_expiration_time(made, time(NULL) + 1000));
    assert_ok(gnutls_x509_crt_set_key(made, key));
    assert_ok(gnutls_x509_crt_sign2(made, made, key, GNUTLS_DIG_SHA256, 0));
    char text[8192];
    size_t first = sizeof text / 2, second = sizeof text / 2;
    assert_ok(gnutls_x509_crt_export(made, GNUTLS_X509_FMT_PEM, text, &first));
    assert_ok(gnutls_x509_privkey_export(key, GNUTLS_X509_FMT_PEM, text + first, &second));
    *path = write_file(h, "both.pem", text, first + second);
    uint64_t serial = serial_of(made);
    gnutls_x509_crt_deinit(made);
    gnutls_x509_privkey_deinit(key);
    return serial;
}

/* As a browser, it names the host and opens a WebSocket. */
static uint64_t serial_shown_over_tls(harbour *h) {
    gnutls_session_t tls;
    gnutls_certificate_credentials_t none;
    int socket = connect_socket(h, SOCK_STREAM, "127.0.0.1"), status;
    assert_ok(gnutls_init(&tls, GNUTLS_CLIENT | GNUTLS_NONBLOCK | GNUTLS_NO_SIGNAL));
    assert_ok(gnutls_certificate_allocate_credentials(&none));
    assert_ok(gnutls_credentials_set(tls, GNUTLS_CRD_CERTIFICATE, none));
    assert_ok(gnutls_set_default_priority(tls));
    assert_ok(gnutls_server_name_set(tls, GNUTLS_NAME_DNS, "localhost", strlen("localhost")));
    gnutls_transport_set_int(tls, socket);
    RUN_UNTIL(h, (status = gnutls_handshake(tls)) != GNUTLS_E_AGAIN);
    assert_ok(status);
    static const char upgrade[] = "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                                  "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    char answer[256] = "";
    assert_int_equal(gnutls_record_send(tls, upgrade, strlen(upgrade)), strlen(upgrade));
    RUN_UNTIL(h, gnutls_record_recv(tls, answer, sizeof answer - 1) != GNUTLS_E_AGAIN);
    assert_contains(answer, " 101 ");
    gnutls_x509_crt_t shown;
    assert_ok(gnutls_x509_crt_init(&shown));
    assert_ok(gnutls_x509_crt_import(shown, gnutls_certificate_get_peers(tls, &(unsigned){0}),
                                     GNUTLS_X509_FMT_DER));
    uint64_t serial = serial_of(shown);
    gnutls_x509_crt_deinit(shown);
    gnutls_deinit(tls);
    gnutls_certificate_free_credentials(none);
    close(socket);
    return serial;
}

static void certificate_follows_its_file_and_outlasts_a_bad_one(void **state) {
    harbour *h = harbour_with_world(state, 100);
    const char *path;
    uint64_t first = write_certificate(h, GNUTLS_PK_ECDSA, &path);
    open_web(h, WEB(.certificate_file = path));
    assert_string_equal(onrep_web_get_info(h->web)->certificate_hashes, "");
    assert_int_equal(serial_shown_over_tls(h), first);

    write_file(h, "both.pem", "half", 4);
    RUN_UNTIL(h, *onrep_web_get_info(h->web)->trouble);
    assert_contains(h->log, "both.pem");
    assert_int_equal(serial_shown_over_tls(h), first);

    uint64_t second = write_certificate(h, GNUTLS_PK_ECDSA, &path);
    RUN_UNTIL(h, !*onrep_web_get_info(h->web)->trouble);
    assert_int_equal(serial_shown_over_tls(h), second);

    tcp_caller *plain = fetch(h, "GET /");
    assert_int_equal(plain->base.status, 0);
    RUN_UNTIL(h, connections(h) == 0);
}

static void certificate_may_change_its_type_of_key(void **state) {
    harbour *h = harbour_with_world(state, 100);
    const char *path;
    write_certificate(h, GNUTLS_PK_ECDSA, &path);
    open_web(h, WEB(.certificate_file = path));
    for (int i = 0; i < 2; i++) {
        tcp_caller *earlier = connect_tcp(h, "127.0.0.1");
        RUN_UNTIL(h, connections(h) == 1);
        uint64_t serial = write_certificate(h, i ? GNUTLS_PK_ECDSA : GNUTLS_PK_RSA, &path);
        RUN_UNTIL(h, earlier->base.has_ended);
        assert_int_equal(serial_shown_over_tls(h), serial);
        RUN_UNTIL(h, connections(h) == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_HARBOUR(bad_settings_are_refused_with_their_cause),
        IN_HARBOUR(longer_descriptor_serves_while_the_rest_is_zero),
        IN_HARBOUR(client_and_unencrypted_worlds_are_refused),
        IN_HARBOUR(websocket_alone_offers_no_other_port),
        IN_HARBOUR(world_may_be_destroyed_first),
        IN_HARBOUR(browser_wakes_the_games_loop_which_closes_afterwards),
        IN_HARBOUR(each_allocation_of_a_start_may_fail),
        IN_HARBOUR(certificate_follows_its_file_and_outlasts_a_bad_one),
        IN_HARBOUR(certificate_may_change_its_type_of_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
