#include "dealer.h"

#include "text.h"

#include <string.h>

static void set_phase(dealer *d, table *t, uint8_t phase) {
    t->state.phase = phase;
    t->state.waiting_since = d->now;
}

/* A player sees their own deck, so a draw is from a random place in it. */
static void refill_hand(dealer *d, seat_state *s) {
    while (s->hand.count < HAND_CARDS && s->deck.count > 0) {
        int place = (int)random_below(&d->random, s->deck.count);
        s->hand.cards[s->hand.count++] = pile_take(&s->deck, place);
    }
}

void dealer_deal(dealer *d, table *t) {
    /* Ids are given before the shuffle, so they say nothing of where a card went. */
    card pack[CARDS];
    for (int i = 0; i < CARDS; i++)
        pack[i] = (card){++d->last_card_id, (uint8_t)(i / RANKS), (uint8_t)(i % RANKS + 1)};

    for (uint32_t left = CARDS; left > 0; left--) {
        uint32_t place = random_below(&d->random, left);
        pile *deck = &t->seats[left % SEATS].deck;
        deck->cards[deck->count++] = pack[place];
        pack[place] = pack[left - 1];
    }
    for (int i = 0; i < SEATS; i++) refill_hand(d, &t->seats[i]);

    t->state.log.count = 0;
    t->state.turn = t->state.round++ % SEATS;
    set_phase(d, t, PLAYING);
}

static void pass_turn(dealer *d, table *t) {
    table_state *state = &t->state;
    if (state->log.count % SEATS) {
        state->turn = (uint8_t)((state->turn + 1) % SEATS);
    } else {
        state->turn = trick_winner(&state->log, d->level->trump);
        state->tricks[team_of(state->turn)]++;
    }
    state->waiting_since = d->now;
    if (state->log.count == CARDS)
        set_phase(d, t, state->round == ROUNDS ? GAME_OVER : BETWEEN_ROUNDS);
}

const char *dealer_play(dealer *d, table *t, int seat, uint32_t card_id) {
    seat_state *s = &t->seats[seat];
    move_log *log = &t->state.log;
    if (t->state.phase != PLAYING || t->state.turn != seat) return "it is not your turn";
    int place = pile_find(&s->hand, card_id);
    if (place < 0) return "that card is not in your hand";
    if (!may_play(&s->hand, log, s->hand.cards[place])) return "you must follow suit";

    log->moves[log->count] = (move){log->count, (uint8_t)seat, pile_take(&s->hand, place)};
    log->count++;
    refill_hand(d, s);
    pass_turn(d, t);
    return NULL;
}

const char *dealer_write_note(dealer *d, table *t, int seat, uint32_t card_id, const char *text) {
    const pile *hand = &t->seats[seat].hand;
    int place = pile_find(hand, card_id);
    if (card_id && place < 0) return "that card is not in your hand";

    notes_state *team = &t->notes[team_of(seat)];
    if (team->count == MAX_NOTES) {
        team->count--;
        memmove(team->notes, team->notes + 1, team->count * sizeof(note));
    }
    note *added = &team->notes[team->count++];
    *added = (note){.number = ++d->last_note_number, .seat = (uint8_t)seat};
    if (card_id) added->shown = hand->cards[place];
    text_copy(added->text, sizeof added->text, text);
    return NULL;
}

void dealer_clear(dealer *d, table *t) {
    t->state = (table_state){.index = t->state.index};
    for (int i = 0; i < TEAMS; i++) t->notes[i].count = 0;
    set_phase(d, t, GATHERING);
}
