/* Which bodies are near which viewers. Knows nothing of actors.
 *
 * Each body and viewpoint has an anchor, which follows it only once it has strayed a little, and
 * pairs are looked at only when an anchor moves. A body within its radius of a viewpoint is near;
 * one more than a tenth beyond it is not; and in between a pair tends to stay as it was. */
#ifndef ONR_RELEVANCY_PROXIMITY_H
#define ONR_RELEVANCY_PROXIMITY_H

#include "base/jobs.h"

typedef struct onr_proximity onr_proximity;

/* Lies within its owner, and does not move. All zeros is a body that is nowhere. */
typedef struct onr_body {
    double anchor[3];
    float slack_squared; /* how far it may stray before onr_proximity_move has work to do */
    float radius;        /* that it is filed under */
    float own_radius;    /* the caller's, for its next move; 0 stands for its class's */
    uint32_t place;
    struct onr_grid_cell *cell;
} onr_body;

/* Told that a pair may have changed. `is_near` is what it has become if it did, and the caller
 * ignores what it already knows. It must not change the proximity. */
typedef void onr_pair_fn(void *context, onr_body *body, uint32_t viewer, bool is_near);

/* In a flat one, every point's third coordinate is 0. NULL when memory runs out. */
onr_proximity *onr_proximity_create(onr_heap *heap, bool is_flat, onr_pair_fn *report,
                                    void *context);
void onr_proximity_destroy(onr_proximity *proximity);

static inline bool onr_body_has_strayed(const onr_body *body, const double point[3]) {
    double x = point[0] - body->anchor[0];
    double y = point[1] - body->anchor[1];
    double z = point[2] - body->anchor[2];
    return !body->cell || x * x + y * y + z * z > body->slack_squared;
}

/* Places a body, or moves its anchor, and reports its pairs that may have changed. Points are
 * finite, and the radius is from 1e-9 to 1e15. False when memory runs out, and then nothing
 * changed. */
bool onr_proximity_move(onr_proximity *proximity, onr_body *body, const double point[3],
                        float radius);

/* Reports nothing. Does nothing with a body that is nowhere. */
void onr_proximity_remove(onr_proximity *proximity, onr_body *body);

/* Says where all of a viewer's viewpoints are now, perhaps none, and reports its pairs that may
 * have changed. Call it in each tick, after the bodies have moved: it is quick while none has
 * strayed. Viewers are small numbers. False when memory runs out; with no points it cannot fail. */
bool onr_proximity_look(onr_proximity *proximity, uint32_t viewer, const double (*points)[3],
                        uint32_t count);

/* Whether the last look moved one of the viewer's viewpoints by more than a radius, or added one.
 */
bool onr_proximity_has_jumped(const onr_proximity *proximity, uint32_t viewer);

/* For workers. The moves of bodies, or else the looks, that come between these two report nothing
 * yet, and the second makes their searches. */
void onr_proximity_defer(onr_proximity *proximity);
void onr_proximity_search(onr_proximity *proximity, const onr_jobs *jobs);

/* Then reports them: for each viewer in the order of the looks, or with ONREP_NO_INDEX the bodies'.
 */
void onr_proximity_report(onr_proximity *proximity, uint32_t viewer);

/* Whether a pair is near, given whether it was. */
bool onr_proximity_is_near(const onr_proximity *proximity, const onr_body *body, uint32_t viewer,
                           bool was_near);

/* The distance to the viewer's nearest viewpoint as a share of the radius; 1 if there is none. */
float onr_proximity_remoteness(const onr_proximity *proximity, const onr_body *body,
                               uint32_t viewer);

/* Report as near, perhaps twice, each pair of this body or viewer that would become near now. */
void onr_proximity_find_viewers(onr_proximity *proximity, onr_body *body);
void onr_proximity_find_bodies(onr_proximity *proximity, uint32_t viewer);

#endif
