/* Compares an actor's live state with its replica, and commits what differs. */
#ifndef ONR_COMMIT_CAPTURE_H
#define ONR_COMMIT_CAPTURE_H

#include "commit/lane_plan.h"
#include "commit/replica.h"
#include "connection/workspace.h"

enum { ONR_ALL_AUDIENCES = (1 << ONR_AUDIENCES) - 1 };

/* What a capture found. Each number has a bit for each audience that the change concerns. */
typedef struct onr_news {
    uint8_t lanes;       /* inline lanes changed, so a record is due */
    uint8_t after_rest;  /* those of `lanes` that had no such change in the tick before */
    uint8_t anchor;      /* a blob or a relation changed, or the actor teleported */
    uint8_t streamed;    /* a streamed field changed */
    bool has_new_fields; /* a custom field was switched on or off */
    /* Memory ran out, so the replica mixes two ticks, which no client may be shown. It is captured
     * again in the next tick. */
    bool is_torn;
    bool has_faults, may_have_new_blobs; /* work for onr_finish_capture */
} onr_news;

/* What one thread needs to capture. */
typedef struct onr_capturer {
    onr_heap *heap;
    const onr_lane_plan *plans; /* by class */
    uint64_t tick;
    uint32_t window, tick_rate;
    uint32_t *lanes;  /* scratch, with onr_lane_room for any class */
    uint8_t *changed; /* and a bit for each */
} onr_capturer;

/* Commits the inline lanes and the relations. It writes only to this actor, so any thread can.
 * `news` starts as zeros. */
void onr_capture_replica(const onr_capturer *capturer, onr_replica *replica, onr_news *news);

/* On the game's thread: commits the blobs, and warns of faults. */
void onr_finish_capture(onr_workspace *work, onr_replica *replica, onr_news *news);

/* Whether the field would travel as something else now. Gather the state first. `faults` gets what
 * is wrong with the live value, and may be NULL. */
bool onr_has_new_value(onr_workspace *work, const onr_replica *replica, const onr_field *field,
                       uint32_t *faults);

/* Whether a capture would change anything. */
bool onr_has_any_news(onr_workspace *work, onr_replica *replica);

#endif
