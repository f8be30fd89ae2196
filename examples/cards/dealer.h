/* Plays out a game at one table, on the server. Writes plain structs, and never calls onrep. */
#ifndef CARDS_DEALER_H
#define CARDS_DEALER_H

#include "schema.h"

typedef struct dealer {
    uint64_t random;
    uint32_t last_card_id;
    uint32_t last_note_number;
    const level *level;
    double now;
} dealer;

/* Starts the table's next round. */
void dealer_deal(dealer *d, table *t);

/* Each of these returns NULL, or why the seat may not. A note's `card_id` may be zero. */
const char *dealer_play(dealer *d, table *t, int seat, uint32_t card_id);
const char *dealer_write_note(dealer *d, table *t, int seat, uint32_t card_id, const char *text);

/* Clears a finished game away. */
void dealer_clear(dealer *d, table *t);

#endif
