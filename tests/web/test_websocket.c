/* WebSocket, the folder, and the guards of the TCP port. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "web/tcp_caller.h"

static void clients_play_in_whole_and_in_split_messages(void **state) {
    harbour *h = open_harbour(state, NULL);
    for (int i = 0; i < 2; i++) {
        tcp_caller *c = open_websocket(h, OWN_ORIGIN);
        c->splits_messages = i == 1;
        join(h, &c->base);
        assert_plays(h, &c->base);
    }
}

static void goodbye_arrives_though_the_page_has_hung_up(void **state) {
    harbour *h = open_harbour(state, NULL);
    tcp_caller *c = open_websocket(h, OWN_ORIGIN);
    send_frame(c, IS_FINAL | BINARY_FRAME, "bye", 3);
    shutdown(c->base.socket, SHUT_WR);
    RUN_UNTIL(h, connections(h) == 0);
    run_harbour(h);
    assert_int_equal(onrep_get_world_stats(h->server)->bytes_received, 3);
}

static bool is_let_in(harbour *h, const char *origin) {
    tcp_caller *c = open_websocket(h, origin);
    if (c->offer[0] >= '0' && c->offer[0] <= '9') return true;
    assert_contains(c->offer, "no the server does not allow");
    RUN_UNTIL(h, c->base.has_ended);
    return false;
}

static void by_default_only_pages_of_the_dialled_host_connect(void **state) {
    harbour *h = open_harbour(state, NULL);
    assert_true(is_let_in(h, "https://127.0.0.1"));
    assert_false(is_let_in(h, "http://127.0.0.1.example"));
    assert_false(is_let_in(h, "http://127.0.0.1@elsewhere.example"));
    assert_false(is_let_in(h, "null"));
    assert_false(is_let_in(h, NULL));
}

static void listed_origins_match_as_people_write_them(void **state) {
    harbour *h = open_harbour(
        state, WEB(.origins = "\xEF\xBB\xBFHTTPS://Game.Example/ ,http://b.example:80\r\n"
                              "http://[::1]:8000,"));
    assert_true(is_let_in(h, "https://game.example"));
    assert_true(is_let_in(h, "http://b.example"));
    assert_true(is_let_in(h, "http://[::1]:8000"));
    assert_false(is_let_in(h, "http://game.example"));
    assert_false(is_let_in(h, "https://game.example:444"));
    assert_false(is_let_in(h, "https://game.example.org"));
    assert_false(is_let_in(h, OWN_ORIGIN));
}

static void text_or_a_long_message_ends_the_connection_with_the_cause(void **state) {
    harbour *h = open_harbour(state, NULL);
    static const char zeros[ONREP_MAX_DATAGRAM_BYTES + 1];
    tcp_caller *text = open_websocket(h, OWN_ORIGIN), *whole = open_websocket(h, OWN_ORIGIN);
    tcp_caller *pieces = open_websocket(h, OWN_ORIGIN), *fitting = open_websocket(h, OWN_ORIGIN);
    send_frame(text, IS_FINAL | TEXT_FRAME, "hi", 2);
    send_frame(whole, IS_FINAL | BINARY_FRAME, zeros, sizeof zeros);
    send_frame(pieces, BINARY_FRAME, zeros, sizeof zeros - 1);
    send_frame(pieces, 0, zeros, 1);
    send_frame(fitting, IS_FINAL | BINARY_FRAME, zeros, sizeof zeros - 1);
    RUN_UNTIL(h, text->base.has_ended && whole->base.has_ended && pieces->base.has_ended);
    assert_contains(text->last_words, "binary");
    assert_contains(whole->last_words, "1,200");
    assert_contains(pieces->last_words, "1,200");
    assert_false(fitting->base.has_ended);
    assert_int_equal(onrep_get_world_stats(h->server)->bytes_received, ONREP_MAX_DATAGRAM_BYTES);
}

static void connections_are_limited_for_a_host_and_in_all(void **state) {
    harbour *h = open_harbour(state, WEB(.max_connections = 3, .max_host_connections = 2));
    const char *const hosts[] = {"127.0.0.1", "127.0.0.1", "127.0.0.1", "127.0.0.2", "127.0.0.3"};
    tcp_caller *callers[5];
    for (int i = 0; i < 5; i++) callers[i] = connect_tcp(h, hosts[i]);
    RUN_UNTIL(h, callers[2]->base.has_ended && callers[4]->base.has_ended);
    assert_int_equal(connections(h), 3);

    shutdown(callers[0]->base.socket, SHUT_RDWR);
    RUN_UNTIL(h, connections(h) == 2);
    assert_true(is_let_in(h, OWN_ORIGIN));
}

static void only_a_player_outlasts_the_timeout(void **state) {
    harbour *h = harbour_with_world(state, 3);
    open_web(h, NULL);
    tcp_caller *player = open_websocket(h, OWN_ORIGIN);
    join(h, &player->base);
    tcp_caller *silent = connect_tcp(h, "127.0.0.1"), *slow = connect_tcp(h, "127.0.0.1");
    tcp_caller *idle = open_websocket(h, OWN_ORIGIN), *noisy = open_websocket(h, OWN_ORIGIN);
    send_text(slow, "GET /");
    while (connections(h) > 1) {
        send_text(slow, "a");
        send_frame(noisy, IS_FINAL | BINARY_FRAME, "noise", 5);
        run_for(h, 0.05);
    }
    RUN_UNTIL(h, silent->base.has_ended && slow->base.has_ended && idle->base.has_ended &&
                     noisy->base.has_ended);
    assert_plays(h, &player->base);
}

static void one_flood_leaves_room_for_others(void **state) {
    harbour *h = open_harbour(state, NULL);
    tcp_caller *c = open_websocket(h, OWN_ORIGIN);
    char burst[7 * 2000 + 1] = "";
    for (char *at = burst; at + 7 < burst + sizeof burst; at += 7) memcpy(at, "\x82\x81maskx", 8);
    send_text(c, burst);
    RUN_UNTIL(h, onrep_get_world_stats(h->server)->datagrams_received > 0);
    assert_between(onrep_get_world_stats(h->server)->datagrams_received, 1, 256);
}

static void score_all(harbour *h, int32_t round) {
    for (onrep_actor each = 0; (each = onrep_next_actor(h->server, PAWN, each)) != 0;)
        write_pawn(h->server, each)->score = (int32_t)(each * 7919 * (uint64_t)round % 1000003);
}

static void stalled_client_gets_fresh_state_and_no_backlog(void **state) {
    harbour *h = open_harbour(state, NULL);
    tcp_caller *c = open_websocket(h, OWN_ORIGIN);
    join(h, &c->base);
    onrep_actor last = 0;
    for (int i = 0; i < 2000; i++) last = onrep_spawn(h->server, PAWN, NULL);
    RUN_UNTIL(h, onrep_exists(c->base.world, last));

    /* Short of acks the link slows down by itself, so the test also makes it answer hellos. */
    onrep_world *stranger = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT, .schema = h->schema), NULL);
    assert_ok(onrep_set_time(stranger, 0));
    assert_ok(onrep_connect(stranger, &(onrep_address){{0}}, 1));
    const onrep_datagram *hello = onrep_next_datagram(stranger);

    c->base.is_deaf = true;
    const onrep_world_stats *stats = onrep_get_world_stats(h->server);
    uint64_t sent = stats->bytes_sent, heard = c->bytes_heard;
    for (int32_t round = 1; onrep_get_world_stats(h->server)->bytes_sent < sent + 200000; round++) {
        score_all(h, round);
        for (int i = 0; i < 16; i++) c->base.send(&c->base, hello->data, hello->data_size);
        run_harbour(h);
    }
    onrep_world_destroy(stranger);
    c->base.is_deaf = false;
    RUN_UNTIL(h, read_pawn(c->base.world, last)->score == read_pawn(h->server, last)->score);
    uint64_t dropped =
        onrep_get_world_stats(h->server)->bytes_sent - sent - (c->bytes_heard - heard);
    assert_between(dropped, 100000, 1e9);
}

static void folder_is_served_and_nothing_outside_it(void **state) {
    harbour *h = harbour_with_world(state, 100);
    write_file(h, "secret.txt", "hidden", 6);
    char inner[64];
    snprintf(inner, sizeof inner, "%s/site", h->folder);
    assert_ok(mkdir(inner, 0700));
    const char *page = write_file(h, "site/index.html", "welcome", 7);
    const char *code = write_file(h, "site/game.wasm", "code", 4);
    const char *data = write_file(h, "site/game.data", "data", 4);
    open_web(h, WEB(.folder = inner));

    assert_contains(fetch(h, "GET /?name=bob")->text, "welcome");
    assert_contains(fetch(h, "GET /game.wasm")->text, "application/wasm");
    assert_int_equal(fetch(h, "GET /game.data")->base.status, 200);
    assert_int_equal(fetch(h, "GET /missing.js")->base.status, 404);
    assert_int_not_equal(fetch(h, "POST /")->base.status, 200);
    const char *const ways_out[] = {"GET /../secret.txt", "GET /%2e%2e/secret.txt",
                                    "GET /a/..%2f../secret.txt", "GET ../secret.txt"};
    for (uint32_t i = 0; i < ONREP_COUNT(ways_out); i++)
        assert_null(strstr(fetch(h, ways_out[i])->text, "hidden"));
    assert_ok(remove(page) | remove(code) | remove(data) | rmdir(inner));
}

static void requests_are_limited_in_size_and_number(void **state) {
    harbour *h = harbour_with_world(state, 100);
    write_file(h, "index.html", "welcome", 7);
    open_web(h, WEB(.folder = h->folder));
    tcp_caller *wordy = connect_tcp(h, "127.0.0.1");
    char header[9000] = "GET / HTTP/1.1\r\nCookie: ";
    memset(header + strlen(header), 'a', sizeof header - strlen(header) - 1);
    send_text(wordy, header);
    RUN_UNTIL(h, wordy->base.has_ended);

    tcp_caller *eager = connect_tcp(h, "127.0.0.1");
    int answers = -1;
    for (; !eager->base.has_ended; answers++) {
        eager->text[eager->size = 0] = '\0';
        send_text(eager, "GET / HTTP/1.1\r\nHost: a\r\n\r\n");
        RUN_UNTIL(h, eager->base.has_ended || strstr(eager->text, "welcome"));
    }
    assert_int_equal(answers, 256);
}

static void download_that_is_never_read_is_hung_up_on(void **state) {
    enum { FILE_BYTES = 16 << 20 };
    harbour *h = harbour_with_world(state, 2);
    void *zeros = must_exist(calloc(1, FILE_BYTES));
    write_file(h, "big", zeros, FILE_BYTES);
    free(zeros);
    open_web(h, WEB(.folder = h->folder));
    tcp_caller *c = connect_tcp(h, "127.0.0.1");
    c->base.is_deaf = true;
    send_text(c, "GET /big HTTP/1.1\r\nHost: a\r\n\r\n");
    RUN_UNTIL(h, connections(h) == 1);
    RUN_UNTIL(h, connections(h) == 0);
}

static void without_a_folder_no_file_is_served(void **state) {
    assert_int_equal(fetch(open_harbour(state, NULL), "GET /Makefile")->base.status, 404);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_HARBOUR(clients_play_in_whole_and_in_split_messages),
        IN_HARBOUR(goodbye_arrives_though_the_page_has_hung_up),
        IN_HARBOUR(by_default_only_pages_of_the_dialled_host_connect),
        IN_HARBOUR(listed_origins_match_as_people_write_them),
        IN_HARBOUR(text_or_a_long_message_ends_the_connection_with_the_cause),
        IN_HARBOUR(connections_are_limited_for_a_host_and_in_all),
        IN_HARBOUR(only_a_player_outlasts_the_timeout),
        IN_HARBOUR(one_flood_leaves_room_for_others),
        IN_HARBOUR(stalled_client_gets_fresh_state_and_no_backlog),
        IN_HARBOUR(folder_is_served_and_nothing_outside_it),
        IN_HARBOUR(requests_are_limited_in_size_and_number),
        IN_HARBOUR(download_that_is_never_read_is_hung_up_on),
        IN_HARBOUR(without_a_folder_no_file_is_served),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
