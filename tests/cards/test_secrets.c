/* Who receives hands and notes, and whether the audit notices when somebody else does. */
#include "story.h"

#include "cards/rooms.h"

static onrep_peer peer_of(match *m, int index) {
    return onrep_local_peer(guest_client(m, index)->world);
}

static void show_a_card(match *m, int seat) {
    card held = m->server.tables[0].seats[seat].hand.cards[0];
    assert_null(client_ask(guest_client(m, seat), WRITE_NOTE, &(request){.card_id = held.id}));
    pass_seconds(m, 2);
}

static void hand_and_deck_reach_only_their_owner(void **state) {
    match *m = *state;
    const table *t = deal(m);
    for (int viewer = 0; viewer < GUESTS; viewer++) {
        for (int i = 0; i < SEATS; i++) {
            const seat_state *seen = &guest_client(m, viewer)->tables[0].seats[i];
            assert_same_pile(&seen->hand, viewer == i ? &t->seats[i].hand : &(pile){0});
            assert_same_pile(&seen->deck, viewer == i ? &t->seats[i].deck : &(pile){0});
        }
    }
    assert_true(m->audit.cards_inspected > 0);
    assert_int_equal(m->audit.cards_leaked, 0);
}

static void notes_reach_only_the_team(void **state) {
    match *m = *state;
    deal(m);
    type(m, 0, "note lead trumps");
    for (int viewer = 0; viewer < GUESTS; viewer++)
        assert_string_equal(guest_client(m, viewer)->tables[0].notes[0].notes[0].text,
                            viewer == 0 || viewer == 2 ? "lead trumps" : "");
}

static void oldest_note_makes_way(void **state) {
    match *m = *state;
    deal(m);
    for (int i = 0; i < MAX_NOTES; i++) type(m, 0, "note old");
    type(m, 0, "note new");
    const notes_state *team = &guest_client(m, 2)->tables[0].notes[0];
    assert_int_equal(team->count, MAX_NOTES);
    assert_int_equal(team->notes[0].number, 2);
    assert_string_equal(team->notes[MAX_NOTES - 1].text, "new");
}

static void player_who_loses_the_seat_keeps_no_secrets(void **state) {
    match *m = *state;
    table *t = deal(m);
    show_a_card(m, 2);
    seat_vacate(m->server.world, t, 0);
    pass_seconds(m, 2);
    const table *seen = client_table(guest_client(m, 0));
    assert_int_equal(seen->seats[0].hand.cards[0].id, 0);
    assert_int_equal(seen->seats[0].deck.cards[0].id, 0);
    assert_int_equal(seen->notes[0].notes[0].shown.id, 0);
}

static void audit_counts_a_hand_sent_to_a_spectator_in_every_frame(void **state) {
    match *m = *state;
    const table *t = deal(m);
    assert_int_equal(m->audit.cards_leaked, 0);
    onrep_set_owner(m->server.world, t->seat_actors[0], peer_of(m, SPECTATOR));
    AWAIT(m, m->audit.cards_leaked > 0);
    assert_int_equal(m->audit.cards_leaked, DECK_CARDS);
    assert_true(match_step(m));
    assert_int_equal(m->audit.cards_leaked, 2 * DECK_CARDS);
}

static void audit_counts_a_note_sent_to_an_opponent(void **state) {
    match *m = *state;
    const table *t = deal(m);
    show_a_card(m, 0);
    assert_int_equal(m->audit.cards_leaked, 0);
    onrep_join_group(m->server.world, peer_of(m, 1), t->notes_actors[0]);
    AWAIT(m, m->audit.cards_leaked > 0);
}

static void audit_counts_an_unplayed_card_in_the_log(void **state) {
    match *m = *state;
    table *t = deal(m);
    play_moves(m, 1);
    pass_seconds(m, 2);
    assert_int_equal(m->audit.cards_leaked, 0);
    t->state.log.moves[0].card = t->seats[3].deck.cards[0];
    AWAIT(m, m->audit.cards_leaked > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(hand_and_deck_reach_only_their_owner),
        STORY(notes_reach_only_the_team),
        STORY(oldest_note_makes_way),
        STORY(player_who_loses_the_seat_keeps_no_secrets),
        STORY(audit_counts_a_hand_sent_to_a_spectator_in_every_frame),
        STORY(audit_counts_a_note_sent_to_an_opponent),
        STORY(audit_counts_an_unplayed_card_in_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
