/* Translates an arrival's original into the client's schema. The lanes that a function returns last
 * until the next call, and one that runs out of memory leaves a fault. */
#ifndef ONR_RECEIVE_TRANSLATION_H
#define ONR_RECEIVE_TRANSLATION_H

#include "receive/receiver.h"

/* Restarts the original from a spawn or an anchor. Translates its blobs and its lanes. */
uint32_t *onr_translate_anchor(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick,
                               const uint32_t *lanes);

/* Adds the lanes of a tick to the original, and translates them. NULL if the tick is too old. They
 * may be a blob here, and then that is replaced and `has_new_blob` is set. */
const uint32_t *onr_translate_tick(onr_receiver *receiver, onr_arrival *arrival, uint64_t tick,
                                   const uint32_t *lanes, bool *has_new_blob);

/* After the original's streamed blobs have changed. */
void onr_translate_streamed(onr_receiver *receiver, onr_arrival *arrival);

#endif
