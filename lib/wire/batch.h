/* A batch: records of one tick, in one payload. Each batch stands alone, so a client can use it
 * whatever happens to the tick's other ones.
 *
 *   batch   = form tick edition  (1 gap-order odd (1 odd)*)? 0  section*
 *   odd     = gap ages (anchor-age length)? record
 *   section = ages gap-order count? (gap record)*
 *
 * The records of a section share its ages, as those of one update rate do. An odd one has its own.
 */
#ifndef ONR_WIRE_BATCH_H
#define ONR_WIRE_BATCH_H

#include "codec/coder.h"
#include "wire/wire.h"

enum { ONR_SHORT_TICK_BITS = 8, ONR_EDITION_BITS = 5, ONR_GAP_ORDER_BITS = 3, ONR_MAX_SPAN = 31 };

/* No header takes more bits, nor what stands before a record. */
enum {
    ONR_MAX_BATCH_HEADER_BITS = 120,
    ONR_MAX_SECTION_HEADER_BITS = 112,
    ONR_MAX_ODD_HEADER_BITS = 192,
    ONR_MAX_GAP_BITS = 56
};

/* A record's baseline: the tick that lies `age` back, and the one `span` before that. With an age
 * of 0 there is none, and the record is absolute. */
typedef struct onr_ages {
    uint16_t age, span;
} onr_ages;

static inline bool onr_same_ages(onr_ages a, onr_ages b) {
    return a.age == b.age && a.span == b.span;
}

typedef struct onr_batch_header {
    uint64_t tick; /* only its low bits travel, if `is_tick_short` */
    bool is_tick_short;
    bool has_edition;
    uint32_t edition; /* only its low bits travel */
    bool has_odd_records;
    uint32_t odd_gap_order;
} onr_batch_header;

void onr_put_batch_header(onr_writer *writer, const onr_batch_header *header);

/* False if the payload has no batch. */
bool onr_get_batch_header(onr_reader *reader, onr_batch_header *header);

typedef struct onr_odd_header {
    uint64_t gap;
    onr_ages ages;
    /* The client may not have the slot's last anchor yet. The record then names it, and its own
     * length, so that it can be skipped. */
    bool names_anchor;
    uint64_t anchor_age, bits;
} onr_odd_header;

/* Before each odd record but a batch's first, and after the last. */
static inline void onr_put_has_odd_record(onr_writer *writer, bool has_another) {
    onr_put(writer, has_another, 1);
}

static inline bool onr_get_has_odd_record(onr_reader *reader) {
    return onr_get(reader, 1);
}

void onr_put_odd_header(onr_writer *writer, uint32_t gap_order, const onr_odd_header *header);
void onr_get_odd_header(onr_reader *reader, uint32_t gap_order, onr_odd_header *header);

typedef struct onr_section_header {
    onr_ages ages;
    uint32_t gap_order;
    /* It has at most so many records, as the payload may end first. 0 for the last section. */
    uint64_t count;
} onr_section_header;

/* Actors that move lie close together among those that seldom change. So in a section, a gap that
 * follows a close one has order 0. */
static inline bool onr_is_close_gap(uint64_t gap) {
    return gap < 4;
}

static inline uint32_t onr_order_after(const onr_section_header *header, uint64_t gap) {
    return onr_is_close_gap(gap) ? 0 : header->gap_order;
}

void onr_put_section_header(onr_writer *writer, const onr_section_header *header);
void onr_get_section_header(onr_reader *reader, onr_section_header *header);

/* Or sections. Every gap has a bit set, as a header does, so zeros to the end of the last byte are
 * padding. */
static inline bool onr_has_more_records(const onr_reader *reader) {
    return onr_reader_bits_left(reader) >= 8 || (!onr_reader_failed(reader) && onr_peek(reader));
}

#endif
