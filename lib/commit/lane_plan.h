/* Turns a class's state into its inline lanes, a vector of them at a time, whatever fields they
 * belong to. The plan says where each lane's number lies, and how it is scaled. Integers and floats
 * that are in range take no branch. Any other value is left to its field's own capture. */
#ifndef ONR_COMMIT_LANE_PLAN_H
#define ONR_COMMIT_LANE_PLAN_H

#include "base/vector.h"
#include "codec/history.h"
#include "schema/schema.h"

typedef struct onr_lane_plan onr_lane_plan;

typedef struct onr_captured {
    uint32_t faults; /* all but ONR_FAULT_ODD_REAL */
    bool has_changed;
} onr_captured;

/* As onr_capture_inline, where `lanes` starts as a copy of `before`. Sets a bit in `changed` for
 * each lane that ends up different, lowest first. Both arrays have onr_lane_room, and `changed` an
 * eighth of it. */
typedef onr_captured onr_capture_lanes_fn(const onr_lane_plan *plan, const onr_layout *layout,
                                          const void *state, const uint32_t *before,
                                          uint32_t *lanes, uint8_t *changed);

/* The portable way, which leaves every field to its own capture, and needs no plan. */
onr_capture_lanes_fn onr_capture_by_field;

struct onr_lane_plan {
    onr_capture_lanes_fn *capture;
    struct onr_planned_lanes *parts;
    uint32_t part_count;
    ONR_VECTOR(const onr_field *) unplanned; /* the fields that have a lane of another kind */
};

/* Close it even if this fails for want of memory. */
bool onr_lane_plan_open(onr_lane_plan *plan, onr_heap *heap, const onr_layout *layout);
void onr_lane_plan_close(onr_lane_plan *plan, onr_heap *heap);

#endif
