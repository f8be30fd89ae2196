/* Counts the symbols in a sample of one class's records, and decides what to change in its book. */
#ifndef ONR_CODEC_LEARNER_H
#define ONR_CODEC_LEARNER_H

#include "codec/book.h"

typedef struct onr_learner onr_learner;

/* Every `book` here is of the same class. NULL when memory runs out. */
onr_learner *onr_learner_create(onr_heap *heap, const onr_book *book);
void onr_learner_destroy(onr_learner *learner);

/* Takes in a record, and returns how many records on the next sample is. Without memory to count
 * a symbol, or to build a code, the learner goes on without it. */
uint32_t onr_learner_sample(onr_learner *learner, const onr_book *book, const onr_basis *basis,
                            const uint32_t *lanes, const uint8_t *filter);

/* Ends a tick. Returns whether a review is due. */
bool onr_learner_tick(onr_learner *learner);

/* Returns whether an edition would pay for itself. If so, call onr_learner_revise on a copy of the
 * book before anything else. */
bool onr_learner_review(onr_learner *learner, const onr_book *book);
void onr_learner_revise(onr_learner *learner, onr_book *book, uint32_t edition);

#endif
