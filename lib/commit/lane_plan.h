/* Turns a class's state into its inline lanes, a vector of them at a time, whatever fields they
 * belong to. The plan says where each lane's number lies, and how it is scaled. Integers and floats
 * that are in range take no branch. Any other value is left to its field's own capture. */
#ifndef ONR_COMMIT_LANE_PLAN_H
#define ONR_COMMIT_LANE_PLAN_H

#include "schema/schema.h"

/* All zeros is a plan that leaves every field to its own capture, which is the portable way. */
typedef struct onr_lane_plan {
    struct onr_planned_lanes *parts;
    uint32_t part_count;
} onr_lane_plan;

/* Takes a zeroed one, and leaves it so without vector instructions. False when memory runs out. */
bool onr_lane_plan_open(onr_lane_plan *plan, onr_heap *heap, const onr_layout *layout);
void onr_lane_plan_close(onr_lane_plan *plan, onr_heap *heap);

/* The numbers that `lanes` must have room for below. The bits of `changed` fit in an eighth. */
static inline size_t onr_lane_room(uint32_t lane_count) {
    return ((size_t)lane_count + 7) / 8 * 8;
}

/* As onr_capture_inline, where `lanes` starts as a copy of `before`. Sets a bit in `changed` for
 * each lane that ends up different, lowest first, and returns the faults but ONR_FAULT_ODD_REAL. */
uint32_t onr_capture_lanes(const onr_lane_plan *plan, const onr_layout *layout, const void *state,
                           const uint32_t *before, uint32_t *lanes, uint8_t *changed);

#endif
