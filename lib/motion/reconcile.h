/* Compares a client's predictions with the server's states, and takes all of them back to one of
 * the server's ticks if any is off. */
#ifndef ONR_MOTION_RECONCILE_H
#define ONR_MOTION_RECONCILE_H

#include "motion/state.h"

/* Returns the server's tick and the number that they now stand at, or zeros if all is well. Each
 * view's correction has then begun. */
onr_applied onr_reconcile(onr_motion *motion);

#endif
