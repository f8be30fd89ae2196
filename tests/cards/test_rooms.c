/* The lobby, chat, tables and seats. */
#include "story.h"

#include "cards/view.h"

#include <string.h>

static void lobby_lists_every_table(void **state) {
    match *m = *state;
    deal(m);
    onrep_world *world = guest_client(m, STRANGER)->world;
    const lobby_state *lobby = onrep_read(world, onrep_next_actor(world, LOBBY, 0));
    assert_int_equal(lobby->table_count, 2);
    assert_int_equal(lobby->tables[0].phase, PLAYING);
    assert_int_equal(lobby->tables[0].players, SEATS);
    assert_int_equal(lobby->tables[1].players, 0);
}

static void chat_stays_in_its_room(void **state) {
    match *m = *state;
    type(m, 0, "table 1");
    type(m, 1, "table 1");
    type(m, 2, "table 2");
    type(m, 0, "say at the table");
    type(m, 3, "say in the lobby");
    assert_string_equal(m->guests[1].last_heard.speaker, "guest0");
    assert_string_equal(m->guests[1].last_heard.text, "at the table");
    assert_string_equal(m->guests[4].last_heard.text, "in the lobby");
    assert_int_equal(m->guests[4].lines_heard, 1);
    assert_int_equal(m->guests[2].lines_heard, 0);
}

static void client_holds_only_its_own_table(void **state) {
    match *m = *state;
    const client *c = guest_client(m, 0);
    type(m, 0, "table 1");
    assert_true(c->tables[0].actor && !c->tables[1].actor);
    type(m, 0, "table 2");
    assert_true(!c->tables[0].actor && c->tables[1].actor);
}

static void refusals_reach_the_player(void **state) {
    match *m = *state;
    type(m, 0, "table 3");
    assert_string_equal(m->guests[0].last_refusal, "there is no such table");
    type(m, 0, "sit 1");
    assert_string_equal(m->guests[0].last_refusal, "enter a table first");

    const table *t = deal(m);
    client_ask(guest_client(m, 0), PLAY, &(request){.card_id = t->seats[1].hand.cards[0].id});
    client_ask(guest_client(m, 1), PLAY, &(request){.card_id = t->seats[1].hand.cards[0].id});
    type(m, SPECTATOR, "sit 1");
    assert_string_equal(m->guests[0].last_refusal, "that card is not in your hand");
    assert_string_equal(m->guests[1].last_refusal, "it is not your turn");
    assert_string_equal(m->guests[SPECTATOR].last_refusal, "a game is on: wait for the next");
    assert_int_equal(t->state.log.count, 0);
}

static void bots_fill_free_seats_and_finish_the_game(void **state) {
    match *m = *state;
    m->server.settings.turn_seconds = m->server.settings.pause_seconds = 0;
    type(m, 0, "table 2");
    type(m, 0, "sit 3");
    AWAIT(m, m->server.counts.games_finished == 1);
    AWAIT(m, strstr(m->guests[0].last_heard.text, "wins by"));
    AWAIT(m, !client_seat(guest_client(m, 0)));
}

static void bad_lines_are_not_sent(void **state) {
    client *c = guest_client(*state, 0);
    char long_line[2 * TEXT_BYTES] = "say ";
    memset(long_line + 4, 'a', TEXT_BYTES);
    const char *lines[] = {long_line, "say \xff", "say", "table 0", "sit 5", "play 7h", "dance"};
    for (uint32_t i = 0; i < ONREP_COUNT(lines); i++)
        assert_non_null(command_run(c, lines[i], stdout));
}

static void server_refuses_a_bad_name(void **state) {
    match *m = *state;
    assert_true(match_connect(m, GUESTS));
    memcpy(guest_client(m, GUESTS)->name, "a: b", sizeof "a: b");
    AWAIT(m, client_player(guest_client(m, GUESTS)));
    type(m, GUESTS, "say hello");
    assert_string_equal(m->guests[GUESTS].last_refusal, "give your name first");
    assert_int_equal(m->guests[0].lines_heard, 0);
}

static void server_refuses_a_client_without_a_token(void **state) {
    match *m = *state;
    client *c = guest_client(m, GUESTS);
    c->world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = m->schema, .mode = ONREP_MODE_CLIENT), NULL);
    assert_int_equal(onrep_simulator_add(m->network, c->world, NULL), ONREP_OK);
    AWAIT(m, onrep_world_status(c->world) == ONREP_STATUS_CLOSED);
    assert_int_equal(onrep_next_actor(c->world, LOBBY, 0), 0);
}

static void chat_cannot_drive_the_terminal(void **state) {
    message said = {"a\x1b[2J", "caf\xc3\xa9\n\xc2\x9b\xe2\x80\xa8%s"};
    FILE *out = tmpfile();
    assert_non_null(out);
    view_event(out, guest_client(*state, 0),
               &(onrep_event){.type = ONREP_EVENT_RPC, .data = &said});
    view_event(out, guest_client(*state, 0),
               &(onrep_event){.type = ONREP_EVENT_CALL_REFUSED, .text = "no"});
    char line[64] = "";
    assert_int_equal(fseek(out, 0, SEEK_SET), 0);
    assert_true(fread(line, 1, sizeof line - 1, out) > 0);
    fclose(out);
    assert_string_equal(line, "a?[2J: caf\xc3\xa9???%s\n* no\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(lobby_lists_every_table),
        STORY(chat_stays_in_its_room),
        STORY(client_holds_only_its_own_table),
        STORY(refusals_reach_the_player),
        STORY(bots_fill_free_seats_and_finish_the_game),
        STORY(bad_lines_are_not_sent),
        STORY(server_refuses_a_bad_name),
        STORY(server_refuses_a_client_without_a_token),
        STORY(chat_cannot_drive_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
