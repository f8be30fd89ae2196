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
    ONR_PART,
    ONR_EDITION,
    ONR_SYNCED,
    ONR_JOIN,
    ONR_WELCOME,
    ONR_SCHEMA,
    ONR_READY,
    ONR_LEVEL,
    ONR_NOTE, /* of motion: in a payload, or a write ahead of a call */
    ONR_REFUSAL,
    ONR_LOADING,
    ONR_LACKS,
    ONR_DIGEST,
    ONR_DATE,
    ONR_MOVE,
    ONR_DELAYS,
    ONR_PREDICTS,
    ONR_NO_KIND
} onr_kind;

/* How a slot ends. */
typedef enum onr_ending {
    ONR_DESTROYED,
    ONR_IRRELEVANT,
    ONR_TORN_OFF,
    ONR_KEPT, /* out of sight, but the client keeps the actor and the slot */
    ONR_UNREADY,
    ONR_NO_ENDING
} onr_ending;

/* The orders of Exp-Golomb codes. */
enum { ONR_KIND_ORDER = 1, ONR_STAMP_ORDER = 18 };

/* No tick takes more bits. */
enum { ONR_TICK_RANGE_BITS = 53 };

static inline void onr_put_kind(onr_writer *writer, onr_kind kind) {
    onr_put_golomb(writer, kind, ONR_KIND_ORDER);
}

static inline onr_kind onr_get_kind(onr_reader *reader) {
    uint64_t kind = onr_get_golomb(reader, ONR_KIND_ORDER);
    return kind < ONR_NO_KIND && !onr_reader_failed(reader) ? (onr_kind)kind : ONR_NO_KIND;
}

/* How many ticks back a baseline may lie: about a second's. */
static inline uint32_t onr_window_of(uint32_t tick_rate) {
    return (1U << onr_bit_length(ONR_MAX(tick_rate, 32) - 1)) - 1;
}

#endif
