/* The steps from which the tests of play are told. */
#ifndef CARDS_STORY_H
#define CARDS_STORY_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "cards/commands.h"
#include "cards/match.h"

/* Guests 0 to 3 take the seats of the same number, when a test deals. */
enum { SPECTATOR = SEATS, STRANGER, GUESTS };

#define STORY(test) cmocka_unit_test_setup_teardown(test, meet_in_lobby, part)

/* Steps until the condition holds, and fails if a simulated minute is not enough. */
#define AWAIT(m, condition)                                                                        \
    for (int waited = 0; !(condition); waited++) {                                                 \
        assert_true(waited < 60 * FRAMES_PER_SECOND);                                              \
        assert_true(match_step(m));                                                                \
    }

static inline client *guest_client(match *m, int index) {
    return &m->guests[index].client;
}

static inline void pass_seconds(match *m, int seconds) {
    for (int i = 0; i < seconds * FRAMES_PER_SECOND; i++) assert_true(match_step(m));
}

static inline void type(match *m, int index, const char *line) {
    assert_null(command_run(guest_client(m, index), line, stdout));
    pass_seconds(m, 2);
}

static inline int meet_in_lobby(void **state) {
    match *m = *state = test_malloc(sizeof *m);
    server_settings settings = {
        .tables = 2, .seed = 1, .fill_seconds = 30, .turn_seconds = 600, .pause_seconds = 1};
    assert_true(match_create(m, settings, 0.1));
    for (int i = 0; i < GUESTS; i++) assert_true(match_connect(m, i));
    for (int i = 0; i < GUESTS; i++) AWAIT(m, client_player(guest_client(m, i)));
    pass_seconds(m, 2);
    return 0;
}

static inline int part(void **state) {
    match_destroy(*state);
    test_free(*state);
    return 0;
}

/* Starts a game at the first table, with a spectator. Returns the server's table. */
static inline table *deal(match *m) {
    static const char *const sit[SEATS] = {"sit 1", "sit 2", "sit 3", "sit 4"};
    for (int i = 0; i <= SPECTATOR; i++) type(m, i, "table 1");
    for (int i = 0; i < SEATS; i++) type(m, i, sit[i]);
    assert_int_equal(m->server.tables[0].state.phase, PLAYING);
    return &m->server.tables[0];
}

static inline void play_moves(match *m, int count) {
    const table_state *state = &m->server.tables[0].state;
    for (int i = 0; i < count; i++) {
        client *c = guest_client(m, state->turn);
        int before = state->log.count;
        AWAIT(m, client_has_turn(c) && client_table(c)->state.log.count == before);
        card chosen = choose_card(&client_seat(c)->hand, &state->log);
        assert_null(client_ask(c, PLAY, &(request){.card_id = chosen.id}));
        AWAIT(m, state->log.count != before);
    }
}

static inline void assert_same_pile(const pile *a, const pile *b) {
    assert_int_equal(a->count, b->count);
    for (int i = 0; i < a->count; i++) assert_int_equal(a->cards[i].id, b->cards[i].id);
}

#endif
