/* The records that one client is due in this tick: which slots, from which basis, in which bits. */
#ifndef ONR_REPLICATE_RECORDS_H
#define ONR_REPLICATE_RECORDS_H

#include "replicate/sender.h"

/* How many ticks back a record's two baselines lie. An age of 0 is an absolute record. */
typedef struct onr_ages {
    uint16_t age, span;
} onr_ages;

typedef struct onr_code {
    uint32_t key; /* its ages, view and edition */
    uint32_t next;
    uint32_t first_bit, bits; /* in the sender's `code_bits` */
} onr_code;

typedef struct onr_record {
    uint32_t slot;
    onr_ages ages;
    uint32_t first_bit, bits;
    float urgency;
    bool is_odd; /* it names its own basis, in place of the frame's */
    bool is_left_out;
} onr_record;

/* Fills the sender's `records`, in the order of their slots, and returns the ages that most share.
 */
onr_ages onr_gather_records(onr_sender *sender, onr_remote *remote, uint32_t edition);

/* About how many bits the record takes in a frame. */
static inline uint32_t onr_record_cost(const onr_record *record) {
    return record->bits + (record->is_odd ? 32 : 4);
}

/* Tells the running profile of a record that took so many bits of a frame. */
void onr_count_record(onr_sender *sender, onr_remote *remote, const onr_record *record,
                      uint32_t edition, size_t bits);

/* Leaves out the least urgent records, so that the rest take about so many bytes. */
void onr_fit_records(onr_sender *sender, const onr_remote *remote, uint32_t bytes);

#endif
