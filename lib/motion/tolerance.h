/* How far a prediction may be off before it is corrected. */
#ifndef ONR_MOTION_TOLERANCE_H
#define ONR_MOTION_TOLERANCE_H

#include "motion/state.h"

/* For the class and those derived from it. False when memory runs out. */
bool onr_set_tolerance(onr_motion *motion, const onr_class *type, uint32_t field, double tolerance);
double onr_tolerance_of(const onr_motion *motion, const onr_class *type, uint32_t field);
void onr_close_tolerances(onr_motion *motion);

/* Whether two sets of the actor's lanes agree in the predicted fields that this client receives.
 * Without the server's remainders, rounding alone can part them by a step, and that is allowed. */
bool onr_is_tolerable(onr_motion *motion, const onr_actor *actor, const uint32_t *predicted,
                      const uint32_t *actual, bool has_remainders);

#endif
