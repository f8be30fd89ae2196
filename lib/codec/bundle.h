/* Encodes several records of one book side by side, one in each place of a vector. They may be of
 * different actors, baselines and filters, and a class may have any number of lanes. */
#ifndef ONR_CODEC_BUNDLE_H
#define ONR_CODEC_BUNDLE_H

#include "codec/residual.h"

/* A record in one word: its length in the low bits, and its own bits above them. For a longer one,
 * those are the place of its first byte in a writer, and a mark that says which writer. */
typedef uint64_t onr_packed;
enum { ONR_LENGTH_BITS = 16, ONR_MAX_PACKED_BITS = 48, ONR_MARK_SHIFT = 56 };

static inline uint32_t onr_packed_bits(onr_packed record) {
    return (uint16_t)record;
}

/* The place of a long record in its writer. */
static inline size_t onr_packed_place(onr_packed record) {
    return (uint32_t)(record >> ONR_LENGTH_BITS);
}

/* No datagram holds a longer record, so the caller needs to know only that it is longer. */
enum { ONR_LONGEST_RECORD_BITS = 1280 * 8 };

/* Where long records go, each at the start of a byte. */
typedef struct onr_long_records {
    onr_writer bits;
    uint8_t mark;
} onr_long_records;

/* Packs what has been written since bit `start`, where a byte starts. A short record leaves the
 * writer again. Returns 0 if memory ran out. */
onr_packed onr_pack_record(onr_long_records *store, size_t start);

/* A basis's age and span, with what follows from them, which many records share. */
typedef struct onr_aging {
    uint32_t reach;
    uint16_t age;
    uint8_t span, level;
} onr_aging;

static inline onr_aging onr_aging_of(uint32_t age, uint32_t span) {
    uint32_t reach = onr_reach(&(onr_basis){.age = age, .span = span});
    return (onr_aging){reach, (uint16_t)age, (uint8_t)span, (uint8_t)onr_age_level(age)};
}

/* The arguments of onr_put_record, and where the result goes. The lanes have onr_lane_room. */
typedef struct onr_request {
    const uint32_t *lanes;
    const uint8_t *filter;
    const uint32_t *newer, *older;
    onr_aging aging;
    onr_packed *record;
} onr_request;

/* A bundle is worth encoding from the first size on. The rest is room for one actor's requests. */
enum { ONR_RIPE_BUNDLE = 16, ONR_BUNDLE_SIZE = ONR_RIPE_BUNDLE + 32 };

typedef struct onr_bundle {
    const onr_book *book;
    uint32_t count;
    onr_request requests[ONR_BUNDLE_SIZE];
} onr_bundle;

/* Encodes its requests, and empties it. Both give the same bits. The first uses vectors where the
 * processor has them. */
void onr_encode_bundle(onr_bundle *bundle, onr_long_records *store);
void onr_encode_bundle_portably(onr_bundle *bundle, onr_long_records *store);

/* Leaves those of its last requests that would not fill a vector. */
void onr_encode_most_of_bundle(onr_bundle *bundle, onr_long_records *store);

#endif
