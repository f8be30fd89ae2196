/* The ticks in which an actor teleported, as far back as one word can tell. */
#ifndef ONR_ACTORS_JUMPS_H
#define ONR_ACTORS_JUMPS_H

#include "base/compiler.h"

/* Longer than any history, so no view or rewind meets a teleport that is dated too late by it. */
enum { ONR_LONGEST_JUMP_GAP = 1 << 16 };

/* A slow class is drawn hundreds of ticks back, which a bit for each tick would not reach. So
 * `gaps` has the ticks from each teleport back to the one before it, or to tick 0, the newest in
 * the low bits. A gap of n + 1 bits is n zeros, a one, and its n low bits. */
typedef struct onr_jumps {
    uint64_t tick, gaps;
} onr_jumps;

static inline void onr_add_jump(onr_jumps *jumps, uint64_t tick) {
    if (tick < jumps->tick) *jumps = (onr_jumps){0};
    if (tick == jumps->tick) return;
    uint32_t gap = (uint32_t)ONR_MIN(tick - jumps->tick, ONR_LONGEST_JUMP_GAP);
    uint32_t n = onr_bit_length(gap) - 1;
    jumps->gaps = ((jumps->gaps << n | (gap - (1U << n))) << 1 | 1) << n;
    jumps->tick = tick;
}

/* Whether there was one after tick `after`, and by tick `last`. Where the gaps have run out there
 * may have been, and it is better to hold still than to glide across. */
static inline bool onr_has_jump(const onr_jumps *jumps, uint64_t after, uint64_t last) {
    uint64_t tick = jumps->tick, gaps = jumps->gaps;
    for (uint32_t used = 0; tick > last;) {
        uint32_t n = gaps ? onr_lowest_bit(gaps) : 64;
        used += 2 * n + 1;
        if (used > 64) return after < last;
        gaps >>= n + 1;
        tick -= ((uint64_t)1 << n) + (gaps & (((uint64_t)1 << n) - 1));
        gaps >>= n;
    }
    return tick > after;
}

#endif
