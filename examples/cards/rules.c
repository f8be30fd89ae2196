#include "rules.h"

#include <string.h>

enum { CLUBS, DIAMONDS, HEARTS, SPADES };
const char suit_letters[SUITS + 1] = "cdhs";

static const level levels[] = {
    {"tavern", CLUBS}, {"palace", DIAMONDS}, {"garden", HEARTS}, {"mine", SPADES}};
enum { LEVELS = sizeof levels / sizeof *levels };

int team_of(int seat) {
    return seat % TEAMS;
}

const level *level_named(const char *name) {
    for (int i = 0; i < LEVELS; i++)
        if (strcmp(levels[i].name, name) == 0) return &levels[i];
    return NULL;
}

const level *level_after(const level *current) {
    return current ? &levels[(current - levels + 1) % LEVELS] : levels;
}

int pile_find(const pile *from, uint32_t id) {
    for (int i = 0; i < from->count; i++)
        if (from->cards[i].id == id) return i;
    return -1;
}

card pile_take(pile *from, int place) {
    card taken = from->cards[place];
    from->count--;
    for (int i = place; i < from->count; i++) from->cards[i] = from->cards[i + 1];
    return taken;
}

bool may_play(const pile *hand, const move_log *log, card wanted) {
    int on_table = log->count % SEATS;
    if (on_table == 0) return true;
    uint8_t led = log->moves[log->count - on_table].card.suit;
    for (int i = 0; i < hand->count; i++)
        if (hand->cards[i].suit == led) return wanted.suit == led;
    return true;
}

uint8_t trick_winner(const move_log *log, uint8_t trump) {
    const move *trick = &log->moves[log->count - SEATS];
    move best = trick[0];
    for (int i = 1; i < SEATS; i++) {
        card c = trick[i].card;
        if (c.suit == best.card.suit ? c.rank > best.card.rank : c.suit == trump) best = trick[i];
    }
    return best.seat;
}

card choose_card(const pile *hand, const move_log *log) {
    card best = {0};
    for (int i = 0; i < hand->count; i++) {
        card c = hand->cards[i];
        if (c.rank > best.rank && may_play(hand, log, c)) best = c;
    }
    return best;
}

/* SplitMix64, which takes any seed, zero too. */
uint32_t random_below(uint64_t *state, uint32_t limit) {
    uint64_t z = *state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return (uint32_t)((z ^ (z >> 31)) % limit);
}
