/* The rules, and a game's course through spectators, drops and levels. */
#include "story.h"

static void trump_beats_the_led_suit_and_other_suits_lose(void **state) {
    (void)state;
    move_log log = {{{0, 0, {1, 0, 3}}, {1, 1, {2, 1, 7}}, {2, 2, {3, 0, 5}}, {3, 3, {4, 2, 1}}},
                    SEATS};
    assert_int_equal(trick_winner(&log, 3), 2);
    assert_int_equal(trick_winner(&log, 2), 3);
}

static void suit_must_be_followed_if_it_can_be(void **state) {
    (void)state;
    move_log log = {{{0, 0, {1, 0, 3}}}, 1};
    pile hand = {{{2, 1, 7}, {3, 0, 1}}, 2};
    assert_false(may_play(&hand, &log, hand.cards[0]));
    pile_take(&hand, 1);
    assert_true(may_play(&hand, &log, hand.cards[0]));
}

static void decks_and_log_live_in_the_games_own_memory(void **state) {
    match *m = *state;
    const table *t = deal(m);
    play_moves(m, SEATS);
    pass_seconds(m, 2);
    const client *c = guest_client(m, 0);
    assert_ptr_equal(onrep_read(m->server.world, t->actor), &t->state);
    assert_ptr_equal(onrep_read(c->world, t->actor), &c->tables[0].state);
    assert_ptr_equal(onrep_read(c->world, t->seat_actors[0]), &c->tables[0].seats[0]);
    assert_int_equal(t->seats[0].deck.count, DECK_CARDS - HAND_CARDS - 1);
    assert_same_pile(&c->tables[0].seats[0].deck, &t->seats[0].deck);
}

static void late_spectator_gets_the_whole_log_and_cannot_play(void **state) {
    match *m = *state;
    const table *t = deal(m);
    play_moves(m, 6);
    type(m, STRANGER, "table 1");
    client *c = guest_client(m, STRANGER);
    const move_log *log = &client_table(c)->state.log;
    assert_int_equal(log->count, 6);
    for (int i = 0; i < log->count; i++)
        assert_int_equal(log->moves[i].card.id, t->state.log.moves[i].card.id);

    client_ask(c, PLAY, &(request){.card_id = t->seats[t->state.turn].hand.cards[0].id});
    pass_seconds(m, 2);
    assert_string_equal(m->guests[STRANGER].last_refusal, "you have no seat");
}

static void drop_and_come_back(match *m, int seconds, enum occupant meanwhile) {
    const table *t = deal(m);
    type(m, 2, "note welcome back");
    match_drop(m, 0);
    pass_seconds(m, seconds);
    assert_int_equal(client_table(guest_client(m, 1))->seats[0].occupant, meanwhile);

    assert_true(match_connect(m, 0));
    const client *c = guest_client(m, 0);
    AWAIT(m, client_seat(c));
    assert_same_pile(&client_seat(c)->hand, &t->seats[0].hand);
    assert_string_equal(client_table(c)->notes[0].notes[0].text, "welcome back");
    play_moves(m, SEATS);
    assert_int_equal(m->audit.cards_leaked, 0);
}

static void player_is_back_before_the_server_notices(void **state) {
    drop_and_come_back(*state, 1, PRESENT);
}

static void player_is_back_after_the_timeout(void **state) {
    drop_and_come_back(*state, 15, AWAY);
}

static void level_changes_between_rounds_and_loses_no_chat(void **state) {
    match *m = *state;
    const table *t = deal(m);
    const client *c = guest_client(m, 1);
    assert_string_equal(onrep_level_name(c->world), "tavern");
    play_moves(m, CARDS);

    uint32_t lines = 0;
    for (int i = 0; i < 2 * FRAMES_PER_SECOND; i++) {
        if (i % 2 && !client_ask(guest_client(m, 0), SAY, &(request){.text = "hello"})) lines++;
        assert_true(match_step(m));
    }
    pass_seconds(m, 5);
    assert_string_equal(onrep_level_name(c->world), "palace");
    assert_int_equal(client_table(c)->state.round, 2);
    assert_same_pile(&client_seat(c)->hand, &t->seats[1].hand);
    assert_int_equal(m->guests[1].lines_heard, lines);
}

static void level_waits_for_a_table_that_still_plays(void **state) {
    match *m = *state;
    deal(m);
    type(m, STRANGER, "table 2");
    type(m, STRANGER, "sit 1");
    AWAIT(m, m->server.tables[1].state.phase == PLAYING);
    play_moves(m, CARDS);
    pass_seconds(m, 5);
    assert_int_equal(m->server.counts.level_changes, 0);

    type(m, STRANGER, "lobby");
    AWAIT(m, m->server.counts.level_changes == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trump_beats_the_led_suit_and_other_suits_lose),
        cmocka_unit_test(suit_must_be_followed_if_it_can_be),
        STORY(decks_and_log_live_in_the_games_own_memory),
        STORY(late_spectator_gets_the_whole_log_and_cannot_play),
        STORY(player_is_back_before_the_server_notices),
        STORY(player_is_back_after_the_timeout),
        STORY(level_changes_between_rounds_and_loses_no_chat),
        STORY(level_waits_for_a_table_that_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
