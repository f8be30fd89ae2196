/* Limits the rate on a path whose queue is too shallow to show as delay, and so shows as loss. */
#ifndef ONR_LINK_LOSS_H
#define ONR_LINK_LOSS_H

#include "base/time.h"

/* The fates of some packets. */
typedef struct onr_loss_tally {
    uint32_t packets, lost;
    uint32_t variance; /* of `lost`: the sum of the squares of the runs that were lost */
} onr_loss_tally;

/* Packets that were sent in a row, over at least a round, and enough of them to judge. */
typedef struct onr_spell {
    onr_loss_tally tally;
    uint32_t bytes, arrived_bytes;
    uint32_t rate;       /* that was allowed when it began */
    onr_time start, end; /* in time of sending */
} onr_spell;

typedef struct onr_loss_guard {
    uint32_t ceiling; /* bytes a second */
    uint32_t run;     /* how many of the latest packets were lost in a row */
    onr_spell spell;
    float usual;          /* the share that is lost at any rate */
    float throughput;     /* the bytes a second that arrived in the last spell */
    uint8_t calm_spells;  /* since the last cut */
    bool is_blocked;      /* next to nothing gets through */
    onr_loss_tally doubt; /* since the loss rose above what is tolerated */

    /* The first spells after a cut are a trial of whether it helps. */
    bool is_on_trial;
    uint8_t calm_before_cut;
    uint32_t ceiling_before_cut;
    float loss_before_cut;
    onr_loss_tally trial;
} onr_loss_guard;

/* Packets sent before `now` will not count. */
void onr_loss_start(onr_loss_guard *guard, onr_time now);

/* A longer run adds to the variance only in proportion, or an overflow could pass for chance. */
enum { ONR_LONGEST_CHANCE_RUN = 8 };

/* Takes each packet's fate, in the order of sending. */
static inline void onr_loss_count(onr_loss_guard *guard, onr_time sent_at, uint32_t size,
                                  bool is_lost) {
    onr_spell *spell = &guard->spell;
    if (sent_at < spell->start) return;
    spell->end = sent_at;
    spell->bytes += size;
    spell->tally.packets++;
    if (is_lost) {
        spell->tally.lost++;
        spell->tally.variance += 2 * guard->run + 1;
        guard->run = ONR_MIN(guard->run + 1, ONR_LONGEST_CHANCE_RUN);
    } else {
        spell->arrived_bytes += size;
        guard->run = 0;
    }
}

/* Called once a round. `rate` is what the link may send now, and `was_held` tells whether it had
 * more to send than that. */
void onr_loss_judge(onr_loss_guard *guard, onr_time now, uint32_t rate, bool was_held);

#endif
