/* Encodes records. Each is a replica's newest lanes, as one audience receives them, from one
 * baseline.
 */
#ifndef ONR_COMMIT_ENCODE_H
#define ONR_COMMIT_ENCODE_H

#include "base/payload_size.h"
#include "codec/bundle.h"
#include "codec/coder.h"
#include "commit/replica.h"
#include "wire/batch.h"

/* A longer record does not fit in a payload. The actor's state then goes as an anchor. */
enum { ONR_MAX_RECORD_BITS = (ONR_MAX_PAYLOAD_BYTES - 48) * 8 };

/* What a record is encoded from, and the edition of the codes that it is written in. */
typedef struct onr_baseline {
    onr_ages ages;
    uint32_t edition;
} onr_baseline;

/* Which record to encode. */
typedef struct onr_record_key {
    const onr_replica *replica;
    uint32_t audience;
    onr_baseline baseline;
} onr_record_key;

enum { ONR_OPEN_BUNDLES = 8 };

/* Where one thread encodes the records of one tick. */
typedef struct onr_encoder {
    const onr_coder *coder;
    uint64_t tick;
    onr_long_records store;
    /* Requests wait here until their bundle is ripe, or another book needs its place. */
    onr_bundle bundles[ONR_OPEN_BUNDLES];
    /* What each is for, until the records are finished: a class and an edition, or 0. */
    uint64_t purposes[ONR_OPEN_BUNDLES];
    uint32_t used_bundles; /* a bit for each that has a purpose */
    uint32_t newest_edition;
} onr_encoder;

/* `mark` is in each of its long records, to tell them from another encoder's. */
void onr_encoder_open(onr_encoder *encoder, onr_heap *heap, const onr_coder *coder, uint8_t mark);
void onr_encoder_close(onr_encoder *encoder);

/* Forgets the records so far. */
void onr_encoder_start(onr_encoder *encoder, uint64_t tick);

/* For onr_bundle_for. */
onr_bundle *onr_open_bundle(onr_encoder *encoder, uint32_t place, const onr_class *type,
                            uint32_t edition);

static inline uint64_t onr_purpose_of(const onr_class *type, uint32_t edition) {
    return (uint64_t)(type->id + 1) << 32 | edition;
}

/* The bundle for a class's records in one edition. Call onr_encode_if_ripe after adding to it. */
static inline onr_bundle *onr_bundle_for(onr_encoder *encoder, const onr_class *type,
                                         uint32_t edition) {
    uint32_t place = (type->id * 2 + (edition != encoder->newest_edition)) % ONR_OPEN_BUNDLES;
    return ONR_SELDOM(encoder->purposes[place] != onr_purpose_of(type, edition))
               ? onr_open_bundle(encoder, place, type, edition)
               : &encoder->bundles[place];
}

static inline void onr_encode_if_ripe(onr_encoder *encoder, onr_bundle *bundle) {
    if (bundle->count >= ONR_RIPE_BUNDLE) onr_encode_most_of_bundle(bundle, &encoder->store);
}

/* The record is in its place after onr_finish_records at the latest, and the replica must not
 * change until then. It is 0 if memory ran out. Returns false, and asks for nothing, if the history
 * has forgotten the baseline. */
bool onr_request_record(onr_encoder *encoder, const onr_record_key *key, onr_packed *record);

void onr_finish_records(onr_encoder *encoder);

/* The bytes of a long record of this encoder's. Eight can be read from any of them. */
static inline const uint8_t *onr_long_record(const onr_encoder *encoder, onr_packed record) {
    ONR_ASSERT(record >> ONR_MARK_SHIFT == encoder->store.mark);
    return encoder->store.bits.bytes + onr_packed_place(record);
}

/* Lets the coder learn from a record that was encoded. */
void onr_learn_from_record(onr_coder *coder, uint64_t tick, const onr_record_key *key);

/* Adds to `lane_bits` what the record spends on each lane. It has a baseline. */
void onr_measure_record(const onr_encoder *encoder, const onr_record_key *key, uint32_t *lane_bits);

/* A part of the baseline that the history has forgotten is NULL. */
static inline onr_basis onr_basis_of(const onr_history *history, uint64_t now, onr_ages ages) {
    uint32_t back = (uint32_t)ages.age + ages.span;
    return (onr_basis){onr_history_at(history, now - ages.age), onr_history_at(history, now - back),
                       ages.age, ages.span};
}

#endif
