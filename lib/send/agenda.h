/* What waits to be sent to one client, and whose turn it is.
 *
 * Each kind of traffic has a queue. The queues that have something to send share the bytes, by the
 * weight that waits in each, but none gets less than a third of what the heaviest does. So ten
 * thousand spawns cannot freeze what the client holds, nor can a crowd hold up a join. Within the
 * queues of slots, turns go by each slot's weight and wait: see ranking.h. */
#ifndef ONR_SEND_AGENDA_H
#define ONR_SEND_AGENDA_H

#include "send/ranking.h"

/* Of two with equal claims, the first here goes first. */
typedef enum onr_traffic_kind {
    /* These keep their own order elsewhere, and count as the heaviest. */
    ONR_NOTICES,
    ONR_CALLS,
    ONR_RECEIPTS,
    ONR_UNRELIABLE_CALLS,
    ONR_EDITIONS_OF_CODES,
    /* These are slots. */
    ONR_CHANGES,    /* anchors of actors that the client holds, and short streamed fields */
    ONR_RECORDS,    /* inline lanes, in batches */
    ONR_ARRIVALS,   /* spawns, and kept actors that come back */
    ONR_DEPARTURES, /* last states and despawns */
    ONR_LONG_STATE, /* other streamed fields, and any snapshot that goes in parts */
    ONR_TRAFFIC_KINDS,
    ONR_FIRST_RANKED = ONR_CHANGES
} onr_traffic_kind;

/* All zeros is an empty one. A set of kinds has a bit for each. */
typedef struct onr_agenda {
    uint32_t ranked_kinds; /* those in whose rankings slots wait */
    uint32_t long_turns;   /* of ONR_LONG_STATE, so far */
    double clock;          /* of the last turn */
    /* Each kind's bytes so far, divided by its share. The one that is furthest behind goes next. */
    double clocks[ONR_TRAFFIC_KINDS];
    onr_ranking rankings[ONR_TRAFFIC_KINDS - ONR_FIRST_RANKED];
} onr_agenda;

void onr_release_agenda(onr_heap *heap, onr_agenda *agenda);

/* Gives back the memory of the kinds in which nothing waits. A join needs more than play does. */
void onr_trim_agenda(onr_heap *heap, onr_agenda *agenda);

static inline onr_ranking *onr_ranking_of(onr_agenda *agenda, onr_traffic_kind kind) {
    return &agenda->rankings[kind - ONR_FIRST_RANKED];
}

static inline bool onr_is_on_agenda(const onr_agenda *agenda, onr_traffic_kind kind,
                                    uint32_t slot) {
    return onr_is_ranked(&agenda->rankings[kind - ONR_FIRST_RANKED], slot);
}

/* The time by which a kind's slots wait. A long message can take any number of turns in one tick,
 * so among those, each turn counts as a tick too. */
static inline uint64_t onr_waiting_time(const onr_agenda *agenda, onr_traffic_kind kind,
                                        uint64_t tick) {
    return kind == ONR_LONG_STATE ? tick + agenda->long_turns : tick;
}

/* As onr_rank and onr_unrank. */
static inline bool onr_put_on_agenda(onr_heap *heap, onr_agenda *agenda, onr_traffic_kind kind,
                                     uint32_t slot, double weight, uint64_t tick) {
    uint64_t since = onr_waiting_time(agenda, kind, tick);
    if (!onr_rank(heap, onr_ranking_of(agenda, kind), slot, weight, since)) return false;
    agenda->ranked_kinds |= 1U << kind;
    return true;
}

static inline void onr_take_off_agenda(onr_agenda *agenda, onr_traffic_kind kind, uint32_t slot) {
    onr_unrank(onr_ranking_of(agenda, kind), slot);
    if (onr_ranking_of(agenda, kind)->count == 0) agenda->ranked_kinds &= ~(1U << kind);
}

/* Chooses among `ready_kinds`, which is not empty. */
onr_traffic_kind onr_next_turn(onr_agenda *agenda, uint32_t ready_kinds);

/* The turn that was just chosen took so many bytes. */
void onr_charge_turn(onr_agenda *agenda, onr_traffic_kind kind, uint64_t bytes);

#endif
