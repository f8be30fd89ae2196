/* The rules of the game. Knows nothing of the network, so servers and clients share them. */
#ifndef CARDS_RULES_H
#define CARDS_RULES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SEATS = 4,
    TEAMS = 2,
    SUITS = 4,
    RANKS = 7,
    CARDS = SUITS * RANKS,
    DECK_CARDS = CARDS / SEATS,
    HAND_CARDS = 4,
    ROUNDS = 3
};

typedef struct card {
    uint32_t id; /* New in each deal, so a late request cannot name a card of the next one. */
    uint8_t suit;
    uint8_t rank; /* From 1. A card of all zeros is no card. */
} card;

typedef struct pile {
    card cards[DECK_CARDS];
    uint8_t count;
} pile;

typedef struct move {
    uint8_t number;
    uint8_t seat;
    card card;
} move;

/* One round's moves. Each run of SEATS moves is a trick. */
typedef struct move_log {
    move moves[CARDS];
    uint8_t count;
} move_log;

typedef struct level {
    const char *name;
    uint8_t trump;
} level;

extern const char suit_letters[SUITS + 1];

int team_of(int seat);

/* Returns NULL if there is no such level. */
const level *level_named(const char *name);
/* Goes round the levels for ever. NULL gives the first. */
const level *level_after(const level *current);

/* Returns the card's place in the pile, or -1. */
int pile_find(const pile *from, uint32_t id);
card pile_take(pile *from, int place);

bool may_play(const pile *hand, const move_log *log, card wanted);
/* Returns the seat that wins the log's last trick, which must be complete. */
uint8_t trick_winner(const move_log *log, uint8_t trump);
/* Returns a bot's choice: its highest legal card, or no card if the hand is empty. */
card choose_card(const pile *hand, const move_log *log);

/* Advances `state`, and returns a number below `limit`. Repeatable, and not cryptographic. */
uint32_t random_below(uint64_t *state, uint32_t limit);

#endif
