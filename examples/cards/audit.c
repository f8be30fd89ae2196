#include "audit.h"

#include <stdlib.h>
#include <string.h>

typedef enum place { IN_PILE, IN_NOTE, IN_LOG } place;

static bool make_room(audit *a, uint32_t last_id) {
    if (last_id < a->capacity) return true;
    size_t capacity = 2 * (size_t)last_id + 1;
    card_record *records = realloc(a->records, capacity * sizeof *records);
    if (!records) return false;
    memset(records + a->capacity, 0, (capacity - a->capacity) * sizeof *records);
    a->records = records;
    a->capacity = capacity;
    return true;
}

static void record_pile(audit *a, const table *t, int seat, const pile *held) {
    for (int i = 0; i < held->count; i++) {
        card_record *record = &a->records[held->cards[i].id];
        /* Only the deal counts: a card that turns up in another seat is not that seat's to see. */
        if (!record->held_in_frame) {
            record->holder = t->seats[seat].player_id;
            record->partner = t->seats[(seat + TEAMS) % SEATS].player_id;
        }
        record->held_in_frame = a->frame;
    }
}

bool audit_server(audit *a, const server *s) {
    if (!make_room(a, s->dealer.last_card_id)) return false;
    a->frame++;
    for (const table *t = s->tables; t < s->tables + s->settings.tables; t++) {
        for (int i = 0; i < SEATS; i++) {
            record_pile(a, t, i, &t->seats[i].hand);
            record_pile(a, t, i, &t->seats[i].deck);
        }
    }
    return true;
}

static bool may_see(const audit *a, uint64_t viewer, card seen, place where) {
    if (seen.id >= a->capacity) return false;
    const card_record *record = &a->records[seen.id];
    if (where == IN_LOG) return record->held_in_frame && record->held_in_frame < a->frame;
    return viewer == record->holder || (where == IN_NOTE && viewer == record->partner);
}

static void inspect(audit *a, uint64_t viewer, card seen, place where) {
    if (!seen.id && !seen.suit && !seen.rank) return;
    a->cards_inspected++;
    if (!may_see(a, viewer, seen, where)) a->cards_leaked++;
}

/* Arrays are read to their capacity, since a card beyond the count is in memory all the same. */
static void inspect_state(audit *a, uint64_t viewer, uint32_t class_id, const void *state) {
    if (class_id == TABLE) {
        const table_state *t = state;
        for (int i = 0; i < CARDS; i++) inspect(a, viewer, t->log.moves[i].card, IN_LOG);
    } else if (class_id == SEAT) {
        const seat_state *seat = state;
        for (int i = 0; i < DECK_CARDS; i++) {
            inspect(a, viewer, seat->hand.cards[i], IN_PILE);
            inspect(a, viewer, seat->deck.cards[i], IN_PILE);
        }
    } else {
        const notes_state *team = state;
        for (int i = 0; i < MAX_NOTES; i++) inspect(a, viewer, team->notes[i].shown, IN_NOTE);
    }
}

/* Every actor in the world, and not only those that the client has bound and would draw. */
void audit_client(audit *a, const client *c, uint64_t player_id) {
    static const uint32_t with_cards[] = {TABLE, SEAT, NOTES};
    for (uint32_t i = 0; i < ONREP_COUNT(with_cards); i++)
        for (onrep_actor actor = 0; (actor = onrep_next_actor(c->world, with_cards[i], actor));)
            inspect_state(a, player_id, with_cards[i], onrep_read(c->world, actor));
}

void audit_destroy(audit *a) {
    free(a->records);
    *a = (audit){0};
}
