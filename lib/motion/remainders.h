/* Predicted fields are rounded after each step, and what the rounding took is given back before the
 * next. So they hold what a receiver would get, and yet move as if they were never rounded. */
#ifndef ONR_MOTION_REMAINDERS_H
#define ONR_MOTION_REMAINDERS_H

#include "motion/state.h"

/* One quantised number within a class's predicted fields. */
typedef struct onr_real {
    uint32_t offset, size;
    double min, max;
    double reach; /* no value lies further from the one that it rounds to */
} onr_real;

/* All of a class's, in the order of the server's schema. */
typedef struct onr_reals {
    ONR_VECTOR(onr_real) list;
    bool is_listed;
    bool fits_note; /* the server can tell the owner their exact values */
} onr_reals;

typedef struct onr_remainders {
    const onr_reals *reals;
    uint32_t count;      /* of those, which a closing world frees first */
    uint32_t epoch;      /* the actor's, when it was last rounded */
    uint32_t check;      /* of the predicted fields as they were before that; never 0 */
    uint64_t moved_tick; /* the last in which the game moved the actor outside the steps, or 0 */
    bool is_moved_often; /* it has done so in two ticks in a row */
    bool was_written;    /* outside the steps, since it was last looked at */
    double values[];     /* for each real the exact value, and then for each the rounded one */
} onr_remainders;

enum { ONR_CHECK_BITS = 8 };

/* NULL when memory runs out. */
onr_remainders *onr_remainders_of(onr_motion *motion, onr_actor *actor);
void onr_close_remainders(onr_heap *heap, onr_actor *actor);
void onr_close_reals(onr_motion *motion);

/* Short of memory, the remainders are lost. */
void onr_round_predicted(onr_motion *motion, onr_actor *actor);

/* Gives them back, but not to a number that the game has changed since. */
void onr_unround(const onr_motion *motion, onr_actor *actor);

/* Before a write within a tick. Outside the steps the fields stay rounded, unless the game has been
 * moving the actor there, and would so lose a remainder in each tick. */
void onr_unround_for_write(const onr_motion *motion, onr_actor *actor);

/* Rounds again, if the game has moved the actor since its step. */
void onr_round_again(onr_motion *motion, onr_actor *actor);

/* For fields that were just restored from lanes: takes each exact value that rounds to its own. */
void onr_adopt_exact(onr_actor *actor, const double *exact);

#endif
