/* An actor's inline lanes as residuals from a prediction, in codes that the server learns.
 *
 * The codes come in numbered editions. Edition 0 is built in, and always usable. The server makes a
 * later one when that saves bytes, and uses it for a client once the client has it. */
#ifndef ONR_CODEC_CODER_H
#define ONR_CODEC_CODER_H

#include "codec/book.h"

typedef struct onr_coder onr_coder;

/* A server's coder learns; a client's is told. NULL when memory runs out. */
onr_coder *onr_coder_create(onr_heap *heap, const onrep_schema *schema, bool is_server);
void onr_coder_destroy(onr_coder *coder);

/* The span that predicts best at this age. A short one follows turns, and a long one averages out
 * the rounding. An even one also suits values that a game updates on every other tick. */
static inline uint32_t onr_coder_span(uint32_t age) {
    return age < 8 ? 2 : 4;
}

/* Encoding changes nothing, so that any thread can do it. To learn from a record, ask once whether
 * the coder wants it, and if so hand it over. */
bool onr_coder_wants_sample(onr_coder *coder, const onr_class *type, const uint8_t *filter);
void onr_coder_sample(onr_coder *coder, const onr_class *type, const onr_basis *basis,
                      const uint32_t *lanes, const uint8_t *filter);

/* How many more of a class's records for onlookers it would say no to. A caller that has many may
 * count this down instead of asking. */
uint32_t *onr_records_to_pass_over(onr_coder *coder, uint32_t class_id);

/* How a class is coded in an edition that the coder has, for bundle.h. */
const onr_book *onr_coder_book(const onr_coder *coder, uint32_t edition, const onr_class *type);

/* Adds to `lane_bits` what a record spends on each lane. It learns nothing, so that a profile
 * changes no later record. */
void onr_measure(const onr_coder *coder, uint32_t edition, const onr_class *type,
                 const onr_basis *basis, const uint32_t *lanes, const uint8_t *filter,
                 uint32_t *lane_bits);

/* Reads one into `lanes`. How many bits it takes may depend on the basis. */
void onr_decode(const onr_coder *coder, uint32_t edition, const onr_class *type,
                const onr_basis *basis, onr_reader *reader, uint32_t *lanes);

/* Ends a server's tick, and may make an edition: at most one in 16 ticks. Sampling and learning
 * allocate for the codes that records really use, and go on without those if that fails. */
void onr_coder_learn(onr_coder *coder);

/* Editions count up. A server has its ONR_EDITIONS newest, a client the last so many that it read.
 */
enum { ONR_EDITIONS = 4 };
uint32_t onr_coder_newest(const onr_coder *coder);
bool onr_coder_has(const onr_coder *coder, uint32_t edition);

/* Writes the newest edition for a client whose newest is `known`, however old. Reading fails the
 * reader if it is malformed, and returns false if memory ran out. */
void onr_coder_put_edition(const onr_coder *coder, uint32_t known, onr_writer *writer);
bool onr_coder_get_edition(onr_coder *coder, onr_reader *reader);

#endif
