/* Relevancy by distance: feeds the positions of actors and viewpoints to the proximity. */
#ifndef ONR_RELEVANCY_DISTANCE_H
#define ONR_RELEVANCY_DISTANCE_H

#include "relevancy/relevancy.h"

static inline bool onr_goes_by_distance(const onr_subject *subject) {
    return subject->actor.type->desc->relevancy == ONREP_RELEVANT_NEARBY;
}

/* False when memory runs out. */
bool onr_open_distance(onr_relevancy *relevancy);

/* At the end of a tick: moves the changed actors and every viewpoint. */
void onr_move_bodies(onr_relevancy *relevancy, const onr_jobs *jobs);
void onr_move_viewpoints(onr_relevancy *relevancy, onr_viewer *viewer);

/* The pairs from `first` on in `crossed` come from this viewer's move. If that was a jump, takes
 * out those that have come near, and returns true: the caller then owes it onr_find_subjects. */
bool onr_put_off_jump(onr_relevancy *relevancy, const onr_viewer *viewer, uint32_t first);

/* How far the subject, or its eldest ancestor, is from the viewer: from 0 at a
 * viewpoint to 1 at its radius, and 1 if that cannot be told. It changes nothing. */
float onr_remoteness(const onr_relevancy *relevancy, const onr_subject *subject,
                     const onr_viewer *viewer);

/* Has the pairs considered that the proximity has reported since the last call. */
void onr_consider_crossed(onr_relevancy *relevancy);

#endif
