/* Encodes one record: a replica's newest lanes, as one audience receives them, from one baseline.
 */
#ifndef ONR_COMMIT_ENCODE_H
#define ONR_COMMIT_ENCODE_H

#include "base/payload_size.h"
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

/* A bit that no place reaches, and so can be an encoder's `mark`. */
#define ONR_ENCODER_MARK ((onr_packed)1 << 63)

/* Where one thread encodes the records of one tick. */
typedef struct onr_encoder {
    const onr_coder *coder;
    uint64_t tick;
    /* The bits of a record that is too long to be packed lie here, and its word has their place. */
    onr_writer bits;
    onr_packed mark; /* in each such word, to tell it from another encoder's */
    uint8_t *filter; /* scratch, for one record */
    size_t filter_bytes;
} onr_encoder;

/* Close it even if this fails for want of memory. */
bool onr_encoder_open(onr_encoder *encoder, onr_heap *heap, const onrep_schema *schema,
                      const onr_coder *coder);
void onr_encoder_close(onr_encoder *encoder);

/* Forgets the records so far. */
void onr_encoder_start(onr_encoder *encoder, uint64_t tick);

/* Returns 0 if the history has forgotten the baseline, or memory ran out. */
onr_packed onr_encode_record(onr_encoder *encoder, const onr_record_key *key);

/* Copies a record of this encoder's. */
void onr_put_packed(onr_writer *writer, const onr_encoder *encoder, onr_packed record);

/* Lets the coder learn from a record that was encoded. */
void onr_learn_from_record(onr_coder *coder, onr_encoder *encoder, const onr_record_key *key);

/* Adds to `lane_bits` what the record spends on each lane. It has a baseline. */
void onr_measure_record(onr_encoder *encoder, const onr_record_key *key, uint32_t *lane_bits);

/* A part of the baseline that the history has forgotten is NULL. */
static inline onr_basis onr_basis_of(const onr_history *history, uint64_t now, onr_ages ages) {
    uint32_t back = (uint32_t)ages.age + ages.span;
    return (onr_basis){onr_history_at(history, now - ages.age), onr_history_at(history, now - back),
                       ages.age, ages.span};
}

#endif
