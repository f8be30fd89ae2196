/* What a server and a client agree on above the link. docs/messages.md draws every layout. */
#ifndef ONR_WIRE_WIRE_H
#define ONR_WIRE_WIRE_H

#include "base/bits.h"

/* The first thing in a message. The common ones come first, and take fewer bits. */
typedef enum onr_kind {
    ONR_CALL,
    ONR_SPAWN,
    ONR_DESPAWN,
    ONR_REFRESH,
    ONR_ANCHOR,
    ONR_RECEIPT,
    ONR_STREAMED,
    ONR_CHUNK,
    ONR_EDITION,
    ONR_SYNCED,
    ONR_JOIN,
    ONR_WELCOME,
    ONR_SCHEMA,
    ONR_READY,
    ONR_LEVEL,
    ONR_NOTE, /* of motion, in a payload */
    ONR_REFUSAL,
    ONR_LOADING,
    ONR_NO_KIND
} onr_kind;

/* How a slot ends. */
typedef enum onr_ending {
    ONR_DESTROYED,
    ONR_IRRELEVANT,
    ONR_TORN_OFF,
    ONR_KEPT, /* out of sight, but the client keeps the actor and the slot */
    ONR_UNREADY
} onr_ending;

/* What an ONR_LEVEL message says. */
typedef enum onr_level_news {
    ONR_LEVEL_OPEN,  /* spawn the placed actors */
    ONR_LEVEL_GONE,  /* these of them have ended */
    ONR_LEVEL_CLEAR, /* despawn them all */
    ONR_LEVEL_OTHER  /* the server's level is not the client's */
} onr_level_news;

/* The orders of Exp-Golomb codes, and the widths of fixed ones. */
enum {
    ONR_KIND_ORDER = 1,
    ONR_SLOT_ORDER = 8,
    ONR_LIFETIME_ORDER = 6,
    ONR_CALL_SIZE_ORDER = 4,
    ONR_AGE_ORDER = 2,
    ONR_SPAN_ORDER = 1,
    ONR_ODD_GAP_ORDER = 6,
    ONR_LENGTH_ORDER = 5,
    ONR_STAMP_ORDER = 18,
    ONR_CALL_NUMBER_ORDER = 8,
    ONR_RANK_GAP_ORDER = 2,
    ONR_LEVEL_NEWS_BITS = 2,
    ONR_ENDING_BITS = 3,
    ONR_TICK_BITS = 8,
    ONR_EDITION_BITS = 5,
    ONR_GAP_ORDER_BITS = 3,
    ONR_MAX_SPAN = 31
};

static inline onr_kind onr_get_kind(onr_reader *reader) {
    uint64_t kind = onr_get_golomb(reader, ONR_KIND_ORDER);
    return kind < ONR_NO_KIND && !onr_reader_failed(reader) ? (onr_kind)kind : ONR_NO_KIND;
}

/* How many ticks back a baseline may lie: about a second's. */
static inline uint32_t onr_window_of(uint32_t tick_rate) {
    return (1U << onr_bit_length(ONR_MAX(tick_rate, 32) - 1)) - 1;
}

#endif
