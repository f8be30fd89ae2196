/* The records that one client is due in this tick: which slots, from which basis, in which bits. */
#ifndef ONR_REPLICATE_RECORDS_H
#define ONR_REPLICATE_RECORDS_H

#include "replicate/sender.h"

typedef struct onr_encoding {
    uint32_t key; /* its ages, view and edition */
    uint32_t next;
    onr_packed record;
} onr_encoding;

typedef struct onr_record {
    onr_packed packed;
    uint32_t slot;
    onr_ages ages;
    float urgency;
    bool is_odd;      /* it names its own basis, in place of the frame's */
    bool is_left_out; /* it is not due after all, or the budget has no room for it */
} onr_record;

typedef struct onr_harvest {
    onr_ages common; /* the ages that most records share */
    uint64_t cost;   /* of all that are not left out */
} onr_harvest;

/* Puts the ready records of steady slots in the sender's `chosen` and `by_slot`, and all others in
 * its `records`, in the order of their slots. */
onr_harvest onr_gather_records(onr_sender *sender, onr_remote *remote, uint32_t edition);

/* Moves the steady slots' records to the end of `records`, and wakes those slots. */
void onr_list_steady_records(onr_sender *sender, onr_remote *remote);

/* About how many bits a record takes in a frame, beyond its own. */
enum { ONR_GAP_COST = 4, ONR_ODD_COST = 32 };

static inline uint32_t onr_record_cost(const onr_record *record) {
    return onr_packed_bits(record->packed) + (record->is_odd ? ONR_ODD_COST : ONR_GAP_COST);
}

/* Tells the running profile of a record that took so many bits of a frame. */
void onr_count_record(onr_sender *sender, onr_remote *remote, uint32_t index, onr_recipe recipe,
                      size_t bits);

/* Leaves out the least urgent records, so that the rest take about so many bytes. */
void onr_fit_records(onr_sender *sender, onr_remote *remote, uint32_t bytes);

#endif
