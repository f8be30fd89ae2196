/* Notices a queue that is too shallow to show as delay, and so shows as loss. */
#ifndef ONR_LINK_LOSS_H
#define ONR_LINK_LOSS_H

#include "base/time.h"

/* The fates of some packets. */
typedef struct onr_loss_tally {
    uint32_t packets, lost;
    uint32_t variance; /* of `lost`: the sum of the squares of the runs that were lost */
} onr_loss_tally;

/* Packets that were sent in a row, over at least a round. */
typedef struct onr_spell {
    onr_loss_tally tally;
    uint32_t bytes, arrived_bytes;
    onr_time start, end; /* in time of sending */
} onr_spell;

/* All zeros is a guard that has seen no loss. */
typedef struct onr_loss_guard {
    uint32_t run; /* how many of the latest packets were lost in a row */
    onr_spell spell;
    float usual;          /* the share that is lost at any rate */
    float throughput;     /* the bytes a second that arrived in the last spell */
    float last_loss;      /* the share that it lost, if that may be usual */
    bool is_blocked;      /* next to nothing gets through */
    bool has_overflowed;  /* ever, on this path */
    onr_loss_tally doubt; /* since the loss rose above what is tolerated */
} onr_loss_guard;

/* Packets sent before `now` will not count. */
void onr_loss_restart(onr_loss_guard *guard, onr_time now);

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

/* Where the link's rate stands, against the one at which it last backed off. */
typedef enum onr_loss_stage {
    ONR_SEARCHING, /* slow start */
    ONR_EASED,     /* under it, just after the back-off */
    ONR_CLEAR,     /* under it, with no queue at all */
    ONR_PRESSING,  /* at it or past it, or with a queue */
    ONR_AT_BRIM    /* likewise, at a bottleneck that is known to overflow */
} onr_loss_stage;

typedef struct onr_loss_setting {
    onr_loss_stage stage;
    bool is_trusted; /* a game that has all it wants, on a path with no known bottleneck */
} onr_loss_setting;

/* Called once a round. Returns whether the link has overflowed a queue. */
bool onr_loss_judge(onr_loss_guard *guard, onr_time now, onr_loss_setting setting);

/* The share of packets that got through the overflow. A few losses show little, so it errs high. */
float onr_loss_arriving(const onr_loss_guard *guard);

#endif
