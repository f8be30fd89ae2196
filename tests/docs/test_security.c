/* The code in docs/security.md. */
#include <time.h>

#include "support/match.h"

static const onrep_class_desc classes[] = {ONREP_CLASS("rock")};

static void a_key_kept_as_text_gives_the_same_server(void **state) {
    (void)state;
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    uint8_t secret[ONREP_KEY_BYTES], public_key[ONREP_KEY_BYTES];
    char text[ONREP_KEY_TEXT_BYTES];

    /* Once. Save the text where only the server can read it. */
    onrep_key_generate(ONREP_KEY_SERVER_SECRET, secret, public_key, &error);
    onrep_key_to_text(ONREP_KEY_SERVER_SECRET, secret, text, sizeof text, &error);
    memset(secret, 0, sizeof secret);

    /* At each start. */
    onrep_world_desc desc = {.size = sizeof desc, .schema = schema, .secret_key = secret};
    onrep_world *server = NULL;
    if (onrep_key_from_text(ONREP_KEY_SERVER_SECRET, text, secret, &error) == ONREP_OK)
        server = onrep_world_create(&desc, &error);

    uint8_t proved[ONREP_KEY_BYTES];
    assert_ok(onrep_server_key(server, proved));
    assert_memory_equal(proved, public_key, sizeof proved);
    onrep_world_destroy(server);
    onrep_schema_destroy(schema);
}

static void a_ticket_gives_the_player_its_id(void **state) {
    onrep_error error;
    uint8_t issuer_secret[ONREP_KEY_BYTES], issuer[ONREP_KEY_BYTES], server_key[ONREP_KEY_BYTES];
    assert_ok(onrep_key_generate(ONREP_KEY_ISSUER_SECRET, issuer_secret, issuer, &error));
    onrep_world_desc settings = {.issuer_key = issuer};
    match *m =
        match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .server = settings});
    assert_ok(onrep_set_unix_time(m->server, (double)time(NULL)));
    assert_ok(onrep_server_key(m->server, server_key));
    uint64_t id = 42;

    uint8_t ticket[ONREP_SIGNED_TICKET_BYTES];
    uint32_t size;
    onrep_ticket_issue(ONREP_DESC(onrep_ticket_desc, .secret_key = issuer_secret, .player_id = id,
                                  .expires_at = (double)time(NULL) + 60, .server_key = server_key),
                       ticket, sizeof ticket, &size, &error);

    match_add_client(m, &(onrep_world_desc){.ticket = ticket, .ticket_size = size});
    settle(m);
    assert_int_equal(onrep_player_id_of(m->server, m->peers[0]), id);
}

static bool look_up(const void *token, uint32_t size, uint64_t *id) {
    *id = 7;
    return size == 3 && memcmp(token, "ann", 3) == 0;
}

static void on_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_ASKS) {
        uint64_t id;
        if (look_up(event->data, event->data_size, &id)) {
            onrep_admit(world, event->peer, id);
        } else {
            onrep_kick(world, event->peer, "unknown player");
        }
    }
}

static void the_game_admits_only_those_that_it_knows(void **state) {
    onrep_world_desc settings = {.flags = ONREP_WORLD_MANUAL_ADMISSION};
    match *m =
        match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .server = settings});
    m->on_event = on_event;
    match_add_client(m, &(onrep_world_desc){.ticket = "ann", .ticket_size = 3});
    onrep_world *stranger = match_add_client(m, NULL);
    match_run(m, 2);
    assert_int_equal(onrep_player_id_of(m->server, m->peers[0]), 7);
    assert_contains(only_event(stranger, ONREP_EVENT_PEER_REFUSED, 0)->event.text, "unknown");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_kept_as_text_gives_the_same_server),
        ON_DEDICATED(a_ticket_gives_the_player_its_id),
        ON_DEDICATED(the_game_admits_only_those_that_it_knows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
