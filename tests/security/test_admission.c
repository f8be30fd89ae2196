/* Who gets in, and what both sides are told when someone does not. */
#include <string.h>

#include "security/venue.h"

enum { NOW = 1900000000 };

typedef struct pair {
    uint8_t secret[ONREP_KEY_BYTES], key[ONREP_KEY_BYTES];
} pair;

static pair new_pair(uint32_t kind) {
    pair p;
    assert_int_equal(onrep_key_generate(kind, p.secret, p.key, NULL), ONREP_OK);
    return p;
}

typedef struct ticket {
    uint8_t bytes[ONREP_SIGNED_TICKET_BYTES];
    uint32_t size;
} ticket;

/* For player 77, and good for a minute. */
static ticket issue(const pair *issuer, const uint8_t *server_key) {
    ticket t;
    const onrep_ticket_desc *desc =
        ONREP_DESC(onrep_ticket_desc, .player_id = 77, .expires_at = NOW + 60,
                   .secret_key = issuer->secret, .server_key = server_key);
    assert_int_equal(onrep_ticket_issue(desc, t.bytes, sizeof t.bytes, &t.size, NULL), ONREP_OK);
    return t;
}

static machine *holder_of(venue *v, ticket t) {
    return CLIENT(v, .ticket = t.bytes, .ticket_size = t.size);
}

static void only_the_right_password_gets_in(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .password = "sesame");
    onrep_spawn(server->world, BOX, NULL);
    assert_refused(v, CLIENT(v, .password = "sesam"), ONREP_REASON_WRONG_PASSWORD, "password");
    assert_refused(v, CLIENT(v, .password = NULL), ONREP_REASON_WRONG_PASSWORD, "password");
    assert_int_equal(onrep_get_world_stats(server->world)->spawns_sent, 0);
    assert_joins(v, CLIENT(v, .password = "sesame"));
}

static void ticket_admits_its_player_once(void **state) {
    venue *v = *state;
    pair issuer = new_pair(ONREP_KEY_ISSUER_SECRET);
    machine *server = SERVER(v, .issuer_key = issuer.key, .unix_time = NOW);
    ticket t = issue(&issuer, NULL);
    machine *first = holder_of(v, t);
    assert_joins(v, first);
    assert_int_equal(onrep_player_id_of(server->world, first->peer), 77);
    assert_int_equal(onrep_player_id_of(first->world, first->peer), 77);
    assert_refused(v, holder_of(v, t), ONREP_REASON_BAD_TICKET, "used");
    assert_int_equal(first->ending, 0);
}

static void missing_forged_foreign_and_expired_tickets_are_refused(void **state) {
    venue *v = *state;
    pair issuer = new_pair(ONREP_KEY_ISSUER_SECRET);
    pair forger = new_pair(ONREP_KEY_ISSUER_SECRET);
    pair ours = new_pair(ONREP_KEY_SERVER_SECRET);
    pair theirs = new_pair(ONREP_KEY_SERVER_SECRET);
    v->now = 5000; /* the world's clock may start anywhere */
    SERVER(v, .issuer_key = issuer.key, .unix_time = NOW, .secret_key = ours.secret);
    const uint32_t bad = ONREP_REASON_BAD_TICKET;
    assert_refused(v, CLIENT(v, .ticket = NULL), bad, "needs a ticket");
    assert_refused(v, holder_of(v, issue(&forger, NULL)), bad, "not signed");
    assert_refused(v, holder_of(v, issue(&issuer, theirs.key)), bad, "another server");
    assert_joins(v, holder_of(v, issue(&issuer, ours.key)));
    venue_run(v, 57);
    assert_refused(v, holder_of(v, issue(&issuer, NULL)), bad, "expired");
}

static void ticket_expires_while_the_server_is_stalled(void **state) {
    venue *v = *state;
    pair issuer = new_pair(ONREP_KEY_ISSUER_SECRET);
    SERVER(v, .issuer_key = issuer.key, .unix_time = NOW);
    venue_run(v, 1);
    v->now += 3600;
    assert_refused(v, holder_of(v, issue(&issuer, NULL)), ONREP_REASON_BAD_TICKET, "expired");
}

static void ticket_is_not_spent_on_a_full_server_or_a_wrong_password(void **state) {
    venue *v = *state;
    pair issuer = new_pair(ONREP_KEY_ISSUER_SECRET);
    machine *server =
        SERVER(v, .issuer_key = issuer.key, .unix_time = NOW, .max_peers = 1, .password = "a");
    ticket own = issue(&issuer, NULL);
    ticket t = issue(&issuer, NULL);
    assert_refused(v, holder_of(v, t), ONREP_REASON_WRONG_PASSWORD, "");
    machine *first = CLIENT(v, .ticket = own.bytes, .ticket_size = own.size, .password = "a");
    assert_joins(v, first);
    assert_refused(v, CLIENT(v, .ticket = t.bytes, .ticket_size = t.size, .password = "a"),
                   ONREP_REASON_SERVER_FULL, "");
    onrep_kick(server->world, first->peer, NULL);
    venue_run(v, 1);
    assert_joins(v, CLIENT(v, .ticket = t.bytes, .ticket_size = t.size, .password = "a"));
}

/* Returns a client that the server's game has just been asked about. */
static machine *applicant(venue *v) {
    uint32_t asked = v->machines[0].events[ONREP_EVENT_PEER_ASKS];
    machine *client = CLIENT(v, .ticket = "from the lobby", .ticket_size = 14);
    for (int i = 0; i < 60 && v->machines[0].events[ONREP_EVENT_PEER_ASKS] == asked; i++)
        venue_run(v, 1.0 / 60);
    assert_int_equal(v->machines[0].events[ONREP_EVENT_PEER_ASKS], asked + 1);
    assert_string_equal(v->machines[0].ticket, "from the lobby");
    return client;
}

static void game_admits_or_refuses_at_once(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = ONREP_WORLD_MANUAL_ADMISSION);
    machine *welcome = applicant(v);
    assert_int_equal(onrep_admit(server->world, server->peer, 42), ONREP_OK);
    assert_joins(v, welcome);
    assert_int_equal(onrep_player_id_of(server->world, welcome->peer), 42);

    machine *banned = applicant(v);
    assert_int_equal(onrep_kick(server->world, server->peer, "banned until May"), ONREP_OK);
    assert_refused(v, banned, ONREP_REASON_KICKED, "banned until May");
}

static void nothing_replicates_while_the_game_takes_its_time(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = ONREP_WORLD_MANUAL_ADMISSION);
    onrep_actor actor = onrep_spawn(server->world, BOX, NULL);
    machine *client = applicant(v);
    for (uint32_t second = 1; second <= 20; second++) {
        ((box *)onrep_write(server->world, actor))->number = second;
        assert_int_equal(send_parcel(server, actor, BROADCAST, second, 100), ONREP_OK);
        venue_run(v, 1);
    }
    const onrep_world_stats *sent = onrep_get_world_stats(server->world);
    assert_int_equal(sent->spawns_sent + sent->updates_sent + sent->rpcs_sent, 0);
    assert_int_equal(onrep_next_peer(server->world, 0), 0);
    assert_int_equal(onrep_world_status(client->world), ONREP_STATUS_CONNECTING);
    assert_false(onrep_exists(client->world, actor));

    assert_int_equal(onrep_admit(server->world, server->peer, 0), ONREP_OK);
    assert_joins(v, client);
    assert_int_equal(((const box *)onrep_read(client->world, actor))->number, 20);
    assert_int_equal(client->rpcs[BROADCAST], 0);
}

static void unanswered_applicant_times_out(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = ONREP_WORLD_MANUAL_ADMISSION, .admission_timeout = 3);
    machine *client = applicant(v);
    venue_run(v, 2.5);
    assert_int_equal(client->ending, 0);
    assert_refused(v, client, ONREP_REASON_TIMEOUT, "");
    assert_int_equal(onrep_admit(server->world, server->peer, 0), ONREP_ERROR_STALE);
}

static void late_admission_cannot_overfill_the_server(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = ONREP_WORLD_MANUAL_ADMISSION, .max_peers = 1);
    machine *first = applicant(v);
    onrep_peer first_peer = server->peer;
    machine *second = CLIENT(v, .ticket = NULL);
    venue_run(v, 1);
    onrep_peer last_to_ask = server->peer;
    assert_int_equal(onrep_admit(server->world, first_peer, 0), ONREP_OK);
    onrep_admit(server->world, last_to_ask, 0);
    assert_joins(v, first);
    assert_int_equal(second->events[ONREP_EVENT_PEER_JOINED], 0);
    assert_int_equal(server->events[ONREP_EVENT_PEER_JOINED], 1);
}

static void pinned_key_must_be_the_servers(void **state) {
    venue *v = *state;
    pair ours = new_pair(ONREP_KEY_SERVER_SECRET);
    pair theirs = new_pair(ONREP_KEY_SERVER_SECRET);
    machine *server = SERVER(v, .secret_key = ours.secret);
    machine *misled = CLIENT(v, .pinned_key = theirs.key);
    venue_run(v, 0.5); /* anyone can forge a wrong key, so it waits a second for the right one */
    assert_refused(v, misled, ONREP_REASON_WRONG_KEY, "key");
    assert_joins(v, CLIENT(v, .pinned_key = ours.key));

    machine *trusting = CLIENT(v, .pinned_key = NULL);
    assert_joins(v, trusting);
    uint8_t keys[2][ONREP_KEY_BYTES];
    assert_int_equal(onrep_server_key(server->world, keys[0]), ONREP_OK);
    assert_int_equal(onrep_server_key(trusting->world, keys[1]), ONREP_OK);
    for (int i = 0; i < 2; i++) assert_memory_equal(keys[i], ours.key, ONREP_KEY_BYTES);
}

static void impostor_never_sees_the_ticket(void **state) {
    venue *v = *state;
    pair real = new_pair(ONREP_KEY_SERVER_SECRET);
    machine *impostor = SERVER(v, .flags = ONREP_WORLD_MANUAL_ADMISSION);
    machine *client = CLIENT(v, .pinned_key = real.key, .ticket = "mine", .ticket_size = 4);
    venue_run(v, 5);
    assert_refused(v, client, ONREP_REASON_WRONG_KEY, "");
    assert_int_equal(impostor->events[ONREP_EVENT_PEER_ASKS], 0);
}

static void full_server_refuses_until_someone_leaves(void **state) {
    venue *v = *state;
    machine *host = venue_add(v, (onrep_world_desc){.mode = ONREP_MODE_HOST, .max_peers = 2});
    machine *guest = CLIENT(v, .flags = 0);
    assert_joins(v, guest);
    assert_refused(v, CLIENT(v, .flags = 0), ONREP_REASON_SERVER_FULL, "");
    assert_int_equal(onrep_close(guest->world, "dinner"), ONREP_OK);
    venue_run(v, 1);
    assert_ended(host, ONREP_EVENT_PEER_LEFT, ONREP_REASON_CLOSED, "dinner");
    assert_joins(v, CLIENT(v, .flags = 0));
}

static void kicked_player_gets_its_last_rpc_and_the_text(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    machine *client = CLIENT(v, .flags = 0);
    assert_joins(v, client);
    onrep_actor actor = give_box(v, client);
    assert_int_equal(send_parcel(client, actor, ASK, 1, 0), ONREP_OK);
    assert_int_equal(send_parcel(server, actor, TELL, 1, 5000), ONREP_OK);
    assert_int_equal(onrep_kick(server->world, client->peer, "no \x1B[2Jcheats"), ONREP_OK);
    venue_run(v, 1);
    assert_int_equal(client->rpcs[TELL], 1);
    assert_int_equal(server->rpcs[ASK], 0);
    assert_ended(client, ONREP_EVENT_PEER_LEFT, ONREP_REASON_KICKED, "no ?[2Jcheats");
    assert_ended(server, ONREP_EVENT_PEER_LEFT, ONREP_REASON_KICKED, "no ?[2Jcheats");
}

/* The client's address is unproven, so the server keeps nothing, and only counts it. */
static void assert_encryption_must_match(venue *v, uint32_t server_flags) {
    machine *server = SERVER(v, .flags = server_flags);
    machine *client = CLIENT(v, .flags = server_flags ^ ONREP_WORLD_NO_ENCRYPTION);
    venue_run(v, 1.1);
    assert_ended(client, ONREP_EVENT_PEER_REFUSED, ONREP_REASON_ENCRYPTION, "ncryption");
    assert_int_equal(server->events[ONREP_EVENT_PEER_JOINED], 0);
    assert_true(onrep_get_world_stats(server->world)->datagrams_dropped > 0);
    assert_non_null(strstr(onrep_last_error(server->world)->message, "encryption"));
    assert_joins(v, CLIENT(v, .flags = server_flags));
}

static void encrypted_server_refuses_a_plain_client(void **state) {
    assert_encryption_must_match(*state, 0);
}

static void encrypted_client_never_falls_back(void **state) {
    assert_encryption_must_match(*state, ONREP_WORLD_NO_ENCRYPTION);
}

static void key_cannot_be_pinned_without_encryption(void **state) {
    pair server = new_pair(ONREP_KEY_SERVER_SECRET);
    onrep_error error = {0};
    assert_null(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT, .schema = ((venue *)*state)->schema,
                   .pinned_key = server.key, .flags = ONREP_WORLD_NO_ENCRYPTION),
        &error));
    assert_non_null(strstr(error.message, "pinned_key"));
}

static void tickets_expire_by_the_wall_clock_that_the_game_gives(void **state) {
    venue *v = *state;
    pair issuer = new_pair(ONREP_KEY_ISSUER_SECRET);
    machine *server = SERVER(v, .issuer_key = issuer.key);
    ticket t = issue(&issuer, NULL);
    assert_refused(v, holder_of(v, t), ONREP_REASON_BAD_TICKET, "onrep_set_unix_time");
    assert_int_equal(onrep_set_unix_time(server->world, NOW), ONREP_OK);
    assert_joins(v, holder_of(v, t));

    /* The machine sleeps for an hour, which its other clock does not count. */
    assert_int_equal(onrep_set_unix_time(server->world, NOW + 3600), ONREP_OK);
    assert_refused(v, holder_of(v, issue(&issuer, NULL)), ONREP_REASON_BAD_TICKET, "expired");

    /* Set back, it revives no used ticket, and it runs on if it is not set again. */
    assert_int_equal(onrep_set_unix_time(server->world, NOW + 55), ONREP_OK);
    assert_refused(v, holder_of(v, t), ONREP_REASON_BAD_TICKET, "used");
    venue_run(v, 5);
    assert_refused(v, holder_of(v, issue(&issuer, NULL)), ONREP_REASON_BAD_TICKET, "expired");
}

static void a_unix_time_in_the_settings_wins_over_the_wall_clock(void **state) {
    venue *v = *state;
    pair issuer = new_pair(ONREP_KEY_ISSUER_SECRET);
    machine *server = SERVER(v, .issuer_key = issuer.key, .unix_time = NOW);
    assert_int_equal(onrep_set_unix_time(server->world, NOW + 3600), ONREP_OK);
    assert_joins(v, holder_of(v, issue(&issuer, NULL)));
    assert_int_equal(onrep_set_unix_time(server->world, NOW * 1000.0), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_unix_time(server->world, 0), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_set_unix_time(NULL, NOW), ONREP_ERROR_ARGUMENT);
}

static void assert_zeros_refused(onrep_result result, onrep_error *error) {
    assert_int_equal(result, ONREP_ERROR_ARGUMENT);
    assert_non_null(strstr(error->message, "key is all zeros"));
    *error = (onrep_error){0};
}

static void a_secret_key_of_zeros_is_refused_wherever_it_is_used(void **state) {
    const venue *v = *state;
    uint8_t zeros[ONREP_KEY_BYTES] = {0}, key[ONREP_KEY_BYTES];
    char text[ONREP_KEY_TEXT_BYTES];
    ticket t;
    onrep_error error;
    assert_null(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = v->schema, .secret_key = zeros), &error));
    assert_zeros_refused(error.code, &error);
    const onrep_ticket_desc *desc =
        ONREP_DESC(onrep_ticket_desc, .expires_at = NOW, .secret_key = zeros);
    assert_zeros_refused(onrep_ticket_issue(desc, t.bytes, sizeof t.bytes, &t.size, &error),
                         &error);
    const uint32_t kinds[] = {ONREP_KEY_SERVER_SECRET, ONREP_KEY_ISSUER_SECRET};
    for (int i = 0; i < 2; i++) {
        assert_zeros_refused(onrep_key_public(kinds[i], zeros, key, &error), &error);
        assert_zeros_refused(onrep_key_to_text(kinds[i], zeros, text, sizeof text, &error), &error);
    }
    zeros[ONREP_KEY_BYTES - 1] = 1;
    assert_int_equal(onrep_key_public(ONREP_KEY_ISSUER_SECRET, zeros, key, NULL), ONREP_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_VENUE(only_the_right_password_gets_in),
        AT_VENUE(ticket_admits_its_player_once),
        AT_VENUE(missing_forged_foreign_and_expired_tickets_are_refused),
        AT_VENUE(ticket_expires_while_the_server_is_stalled),
        AT_VENUE(ticket_is_not_spent_on_a_full_server_or_a_wrong_password),
        AT_VENUE(game_admits_or_refuses_at_once),
        AT_VENUE(nothing_replicates_while_the_game_takes_its_time),
        AT_VENUE(unanswered_applicant_times_out),
        AT_VENUE(late_admission_cannot_overfill_the_server),
        AT_VENUE(pinned_key_must_be_the_servers),
        AT_VENUE(impostor_never_sees_the_ticket),
        AT_VENUE(full_server_refuses_until_someone_leaves),
        AT_VENUE(kicked_player_gets_its_last_rpc_and_the_text),
        AT_VENUE(encrypted_server_refuses_a_plain_client),
        AT_VENUE(encrypted_client_never_falls_back),
        AT_VENUE(key_cannot_be_pinned_without_encryption),
        AT_VENUE(tickets_expire_by_the_wall_clock_that_the_game_gives),
        AT_VENUE(a_unix_time_in_the_settings_wins_over_the_wall_clock),
        AT_VENUE(a_secret_key_of_zeros_is_refused_wherever_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
