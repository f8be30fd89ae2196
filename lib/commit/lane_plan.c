/* Makes plans, and follows them. The arithmetic is that of the forms in lib/schema. */
#include "commit/lane_plan.h"

#include "base/simd.h"
#include "schema/types.h"

/* Returns whether any has. */
static bool find_changed_lanes(uint32_t count, const uint32_t *before, const uint32_t *lanes,
                               uint8_t *changed) {
    uint32_t any = 0;
    for (uint32_t first = 0; first < count; first += 8) {
        uint32_t bits = 0;
        for (uint32_t i = ONR_MIN(first + 8, count); i-- > first;)
            bits += bits + (lanes[i] != before[i]);
        changed[first / 8] = (uint8_t)bits;
        any |= bits;
    }
    return any != 0;
}

onr_captured onr_capture_by_field(const onr_lane_plan *plan, const onr_layout *layout,
                                  const void *state, const uint32_t *before, uint32_t *lanes,
                                  uint8_t *changed) {
    (void)plan;
    memcpy(lanes, before, layout->lane_count * sizeof *lanes);
    uint32_t faults = onr_capture_inline(layout, state, lanes) & ~(uint32_t)ONR_FAULT_ODD_REAL;
    return (onr_captured){faults, find_changed_lanes(layout->lane_count, before, lanes, changed)};
}

#ifdef ONR_HAS_SIMD

enum { LANES = ONR_SIMD_WIDTH, MOST_FLOAT_STEPS = 1 << 30 };

/* A vector's worth of lanes. One that lies past the class's last has zeros throughout. */
typedef struct onr_planned_lanes {
    /* The number is in the four bytes at `offsets`, from bit `shifts` on, under `masks`. */
    uint32_t offsets[LANES], shifts[LANES], masks[LANES];
    uint32_t spans[LANES];
    uint32_t sign_bits[LANES], leasts[LANES]; /* an integer's */
    /* All ones where the lane is a quantised float, and where it is also an angle. */
    uint32_t is_float[LANES], is_angle[LANES];
    float mins[LANES], maxes[LANES];
    double per_steps[LANES], biases[LANES];
    uint32_t is_unplanned[LANES]; /* all ones where it is of another kind */
    uint16_t fields[LANES];
} planned_lanes;

/* `offset` is that of a number of `size` bytes, in a struct of `struct_size`. */
static void plan_number(planned_lanes *part, uint32_t k, const onr_field *field, uint32_t offset,
                        uint32_t size, uint32_t struct_size) {
    const onr_scale *scale = &field->scale;
    part->offsets[k] = ONR_MIN(offset, struct_size - 4);
    part->shifts[k] = (offset - part->offsets[k]) * 8;
    part->masks[k] = UINT32_MAX >> (32 - 8 * size);
    part->spans[k] = (uint32_t)scale->span;
    part->sign_bits[k] = (uint32_t)scale->sign_bit;
    part->leasts[k] = (uint32_t)scale->least;
    part->is_unplanned[k] = 0;
    if (scale->step == 0) return;
    part->is_float[k] = UINT32_MAX;
    part->is_angle[k] = field->desc->type == ONREP_ANGLE ? UINT32_MAX : 0;
    part->mins[k] = (float)scale->min;
    part->maxes[k] = (float)scale->max;
    part->per_steps[k] = scale->per_step;
    part->biases[k] = 0.5 - scale->first;
}

/* The bytes of each of a field's numbers, or 0 if a plan cannot take them. */
static uint32_t planned_size(const onr_field *field) {
    const onrep_field_desc *desc = field->desc;
    const onr_type *type = onr_type_of(desc->type);
    if (type->family == ONR_FAMILY_BOOL || onr_is_integer(type))
        return type->size <= 4 ? type->size : 0;
    if (type->family != ONR_FAMILY_REAL || desc->type == ONREP_QUAT || onr_real_size(field) != 4)
        return 0;
    if (field->scale.step == 0) return desc->min == 0 && desc->max == 0 ? 4 : 0;
    return field->scale.span < MOST_FLOAT_STEPS ? 4 : 0;
}

/* The struct that holds the field lies at `offset`, and the field's lanes start at `lane`. */
static void plan_field(onr_lane_plan *plan, const onr_field *field, uint32_t offset, uint32_t lane,
                       uint32_t struct_size) {
    uint32_t size = field->members ? 0 : planned_size(field);
    offset += field->offset;
    for (uint32_t unit = 0; field->members && unit < field->units; unit++) {
        for (uint32_t i = 0; i < field->members->field_count; i++) {
            const onr_field *member = &field->members->fields[i];
            plan_field(plan, member, offset + unit * field->unit_size,
                       lane + unit * field->value_lanes + member->lane_offset, struct_size);
        }
    }
    for (uint32_t i = 0; size > 0 && i < field->lane_count; i++, lane++)
        plan_number(&plan->parts[lane / LANES], lane % LANES, field, offset + i * size, size,
                    struct_size);
}

/* Keeps the unplanned lanes. Returns a bit for each lane whose number is out of range. */
ONR_SIMD_INLINE uint32_t capture_part(const planned_lanes *part, const uint8_t *state,
                                      uint32_t *lanes) {
    onr_u32s spans = onr_simd_load(part->spans), is_float = onr_simd_load(part->is_float);
    onr_u32s raw = ONR_SIMD_OF((uint32_t)onr_load_unsigned(state + part->offsets[k], 4));
    raw = raw >> onr_simd_load(part->shifts) & onr_simd_load(part->masks);
    onr_u32s integers = (raw ^ onr_simd_load(part->sign_bits)) - onr_simd_load(part->leasts);

    /* Masking keeps other bits out of the arithmetic, where a game may trap on them. */
    onr_f32s values = (onr_f32s)(raw & is_float);
    onr_f32s mins = (onr_f32s)onr_simd_load(part->mins),
             maxes = (onr_f32s)onr_simd_load(part->maxes);
    onr_u32s is_in_range = (onr_u32s)((values >= mins) & (values <= maxes));
    values = (onr_f32s)onr_simd_select(is_in_range, (onr_u32s)values, (onr_u32s)mins);
    onr_i32s steps = onr_simd_scale(values, part->per_steps, part->biases);
    onr_u32s is_last = (onr_u32s)((steps >= (onr_i32s)spans) | (values == maxes));
    onr_u32s floats =
        onr_simd_select(is_last, spans & ~onr_simd_load(part->is_angle), (onr_u32s)steps) &
        (onr_u32s)(values != mins);

    onr_u32s others = onr_simd_load(lanes) & onr_simd_load(part->is_unplanned);
    onr_simd_store(lanes, onr_simd_select(is_float, floats, integers) | others);
    onr_u32s is_left = onr_simd_select(is_float, ~is_in_range, (onr_u32s)(integers > spans));
    return onr_simd_bits((onr_i32s)is_left);
}

ONR_SIMD_INLINE void set_bits(uint8_t *bytes, uint32_t first, uint32_t bits) {
    bytes[first / 8] = (uint8_t)(first % 8 ? bytes[first / 8] | bits << first % 8 : bits);
}

static inline uint32_t capture_field(const onr_field *field, const void *state,
                                     const uint32_t *before, uint32_t *lanes) {
    memcpy(lanes + field->first, before + field->first, field->lane_count * sizeof *lanes);
    return onr_capture(field, state, lanes + field->first) & ~(uint32_t)ONR_FAULT_ODD_REAL;
}

/* Captures each field that has a lane among `left`, a bit for each, and then puts the lanes that
 * have changed there. */
static ONR_NEVER_INLINE ONR_SIMD onr_captured capture_left(const onr_lane_plan *plan,
                                                           const onr_layout *layout,
                                                           const void *state,
                                                           const uint32_t *before, uint32_t *lanes,
                                                           uint8_t *left) {
    uint32_t count = layout->lane_count, faults = 0, done = 0, any = 0;
    for (uint32_t first = 0; first < count; first += 8) {
        for (uint32_t bits = left[first / 8]; bits; bits &= bits - 1) {
            uint32_t lane = first + onr_lowest_bit(bits);
            if (lane < done) continue;
            const onr_field *field =
                &layout->fields[plan->parts[lane / LANES].fields[lane % LANES]];
            done = field->first + field->lane_count;
            faults |= capture_field(field, state, before, lanes);
        }
    }
    for (uint32_t first = 0; first < count; first += LANES) {
        onr_u32s was = onr_simd_load_some(before + first, count - first);
        uint32_t bits = onr_simd_bits(onr_simd_load(lanes + first) != was);
        set_bits(left, first, bits);
        any |= bits;
    }
    return (onr_captured){faults, any != 0};
}

static ONR_SIMD onr_captured capture_by_plan(const onr_lane_plan *plan, const onr_layout *layout,
                                             const void *state, const uint32_t *before,
                                             uint32_t *lanes, uint8_t *changed) {
    const planned_lanes *part = plan->parts;
    uint32_t count = layout->lane_count, any = 0, first = 0, left = 0;
    for (; first < count; first += LANES) {
        onr_u32s was = onr_simd_load_some(before + first, count - first);
        left = capture_part(part++, state, lanes + first);
        if (left) break;
        uint32_t bits = onr_simd_bits(onr_simd_load(lanes + first) != was);
        set_bits(changed, first, bits);
        any |= bits;
    }
    if (!left) return (onr_captured){0, any != 0};
    memset(changed, 0, first / 8 + 1);
    for (set_bits(changed, first, left); (first += LANES) < count;)
        set_bits(changed, first, capture_part(part++, state, lanes + first));
    return capture_left(plan, layout, state, before, lanes, changed);
}

static onr_captured capture_with_unplanned(const onr_lane_plan *plan, const onr_layout *layout,
                                           const void *state, const uint32_t *before,
                                           uint32_t *lanes, uint8_t *changed) {
    uint32_t faults = 0;
    for (uint32_t i = 0; i < plan->unplanned.count; i++)
        faults |= capture_field(plan->unplanned.items[i], state, before, lanes);
    onr_captured captured = capture_by_plan(plan, layout, state, before, lanes, changed);
    captured.faults |= faults;
    return captured;
}

/* Returns whether the plan takes all of the field's lanes. */
static bool add_to_plan(onr_lane_plan *plan, const onr_layout *layout, uint32_t index) {
    const onr_field *field = &layout->fields[index];
    uint32_t end = field->first + field->lane_count, any_unplanned = 0;
    for (uint32_t lane = field->first; lane < end; lane++) {
        plan->parts[lane / LANES].fields[lane % LANES] = (uint16_t)index;
        plan->parts[lane / LANES].is_unplanned[lane % LANES] = UINT32_MAX;
    }
    plan_field(plan, field, 0, field->first, layout->struct_size);
    for (uint32_t lane = field->first; lane < end; lane++)
        any_unplanned |= plan->parts[lane / LANES].is_unplanned[lane % LANES];
    return !any_unplanned;
}

bool onr_lane_plan_open(onr_lane_plan *plan, onr_heap *heap, const onr_layout *layout) {
    uint32_t count = (layout->lane_count + LANES - 1) / LANES;
    *plan = (onr_lane_plan){.capture = onr_capture_by_field};
    if (count == 0 || layout->struct_size < 4 || !onr_can_use_simd()) return true;
    plan->parts = onr_alloc_zeroed(heap, count * sizeof *plan->parts);
    if (!plan->parts) return false;
    plan->part_count = count;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].is_blob || add_to_plan(plan, layout, i)) continue;
        if (!ONR_PUSH(heap, &plan->unplanned, &layout->fields[i])) return false;
    }
    plan->capture = plan->unplanned.count > 0 ? capture_with_unplanned : capture_by_plan;
    return true;
}

void onr_lane_plan_close(onr_lane_plan *plan, onr_heap *heap) {
    onr_free(heap, plan->parts, plan->part_count * sizeof *plan->parts);
    ONR_RELEASE(heap, &plan->unplanned);
}

#else

bool onr_lane_plan_open(onr_lane_plan *plan, onr_heap *heap, const onr_layout *layout) {
    (void)heap, (void)layout;
    *plan = (onr_lane_plan){.capture = onr_capture_by_field};
    return true;
}

void onr_lane_plan_close(onr_lane_plan *plan, onr_heap *heap) {
    (void)plan, (void)heap;
}

#endif
