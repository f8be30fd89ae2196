/* Tells the timeline what each actor's view shows. */
#include "motion/cues.h"

#include "motion/view.h"
#include "receive/timeline.h"

static double delay_of_arrival(void *context, const onr_arrival *arrival) {
    return arrival->type->motion & ONREP_INTERPOLATE ? onr_view_delay(context, arrival) : 0;
}

void onr_follow_views(onr_motion *motion) {
    motion->wants_clock = true;
    onr_release_due_cues(motion->receiver, motion->view_moment, delay_of_arrival, motion);
}
