/* Limits the rate on a path whose queue is too shallow to show as delay, and so shows as loss. */
#ifndef ONR_LINK_LOSS_H
#define ONR_LINK_LOSS_H

#include "base/time.h"

/* A spell is a run of sent packets, long enough to tell its share of loss. */
typedef struct onr_loss_guard {
    uint32_t ceiling; /* bytes a second */
    uint32_t packets, lost, bytes, arrived_bytes;
    onr_time spell_start, spell_end; /* in time of sending */
    float usual;                     /* the share that is lost at any rate */
    float lasting;                   /* the share lost over the last several spells */
    float before_cut;                /* not zero in the spell after a cut */
    uint32_t ceiling_before_cut;
    uint32_t calm_spells; /* since a cut that helped */
    bool is_blocked;      /* next to nothing gets through */
} onr_loss_guard;

void onr_loss_start(onr_loss_guard *guard, onr_time now);

/* Takes each packet's fate, in the order of sending. */
static inline void onr_loss_count(onr_loss_guard *guard, onr_time sent_at, uint32_t size,
                                  bool is_lost) {
    if (sent_at < guard->spell_start) return;
    guard->spell_end = sent_at;
    guard->packets++;
    guard->bytes += size;
    guard->lost += is_lost ? 1 : 0;
    guard->arrived_bytes += is_lost ? 0 : size;
}

/* Called once a round trip. `was_held` tells whether the link had more to send than it might. */
void onr_loss_judge(onr_loss_guard *guard, onr_time now, bool was_held);

#endif
