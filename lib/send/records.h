/* The records that one client is due: which slots, from which baseline, in which bits. They are
 * left among the worker's chosen ones, and counted in the pass's `payload_bits`. */
#ifndef ONR_SEND_RECORDS_H
#define ONR_SEND_RECORDS_H

#include "send/serving.h"

/* Takes every record that is due in this tick, unless they need more than `most_bytes`: then it
 * takes none, and returns false. `served_tick` is the one in which the client was last served. */
bool onr_take_all_records(onr_serving *serving, uint64_t served_tick, uint64_t most_bytes);

/* For when they do not all fit: the slots of one word whose records are due, and worth a turn. It
 * encodes nothing. One that only repeats what was sent in the last `flight_ticks` is not. */
uint64_t onr_due_records(onr_serving *serving, uint32_t word, uint64_t served_tick,
                         uint32_t flight_ticks);

/* Private records are encoded several at a time, so taking them has two steps. */
enum { ONR_MOST_PREPARED = 32 };

/* The slot's turn is about to come, on its rate's beat or after it. Starts on its record, and
 * returns whether it needs one. Make room among the chosen ones first. */
bool onr_prepare_record(onr_serving *serving, uint32_t index);

/* The turn of a slot that needs one has come. Call onr_finish_records in between. */
void onr_take_record(onr_serving *serving, uint32_t index);

/* The dirty slots of one word that are neither paused nor ranked. */
static inline uint64_t onr_candidates_in(const onr_ack_word *word) {
    return word->dirty & ~word->paused & ~word->ranked;
}

/* The ages that most slots have, if their classes are sent in every tick. */
static inline onr_ages onr_plain_ages(const onr_remote *remote) {
    return remote->baselines.by_rate.items[0].ages;
}

#endif
