/* The exact values are kept, and not their differences, so giving them back loses no bit. */
#include "motion/remainders.h"

#include <float.h>
#include <math.h>

#include "actors/binding.h"
#include "schema/types.h"

enum { MOST_EXACT_BYTES = 960 };

/* A quaternion's largest component follows from the other three, and adds up their errors. */
#define QUATERNION_REACH 2.0
#define REMAINDER_REACH 0.501

/* Of that reach. Friction then brings a speed to zero, and its actor to rest. */
#define LEAST_REMAINDER 2e-5

static bool list_components(onr_heap *heap, onr_reals *reals, const onr_field *field, uint32_t at) {
    const onrep_field_desc *desc = field->desc;
    onr_real real = {at, onr_real_size(field), field->scale.min, field->scale.max,
                     desc->step * REMAINDER_REACH};
    if (desc->type == ONREP_QUAT)
        real = (onr_real){at, real.size, -1, 1, desc->step * QUATERNION_REACH};
    for (uint32_t i = 0; i < field->components; i++, real.offset += real.size) {
        if (!ONR_PUSH(heap, &reals->list, real)) return false;
    }
    return true;
}

/* `servers` is NULL unless the server's schema differs, and may have another order. `flags` is what
 * a field needs in order to count, or 0. */
static bool list_reals(onr_heap *heap, onr_reals *reals, const onr_layout *layout,
                       const onr_struct_pair *servers, uint32_t flags, uint32_t start) {
    uint32_t count = (servers ? servers->layout[ONR_THEIRS] : layout)->field_count;
    for (uint32_t i = 0; i < count; i++) {
        const onr_field *field = servers ? servers->fields[i].field[ONR_OURS] : &layout->fields[i];
        if (!field || (field->desc->flags & flags) != flags) continue;
        for (uint32_t unit = 0; unit < field->units; unit++) {
            uint32_t at = start + field->offset + unit * field->unit_size;
            if (field->members && !list_reals(heap, reals, field->members,
                                              servers ? servers->fields[i].members : NULL, 0, at))
                return false;
            if (field->desc->step > 0 && !list_components(heap, reals, field, at)) return false;
        }
    }
    return true;
}

static const onr_reals *reals_of(onr_motion *motion, const onr_class *type) {
    onr_heap *heap = motion->work->heap;
    if (!motion->reals) {
        motion->reals =
            onr_alloc_zeroed(heap, motion->work->registry->schema->class_count * sizeof(onr_reals));
    }
    onr_reals *reals = motion->reals ? &motion->reals[type->id] : NULL;
    if (!reals || reals->is_listed) return reals;
    const onr_class_pair *servers = onr_servers_class(motion->work, type);
    reals->list.count = 0;
    if (!list_reals(heap, reals, &type->state, servers ? &servers->state : NULL, ONREP_PREDICTED,
                    0))
        return NULL;
    size_t bytes = 0;
    for (uint32_t i = 0; i < reals->list.count; i++) bytes += reals->list.items[i].size;
    reals->fits_note = bytes <= MOST_EXACT_BYTES;
    reals->is_listed = true;
    return reals;
}

void onr_close_reals(onr_motion *motion) {
    uint32_t count = motion->reals ? motion->work->registry->schema->class_count : 0;
    for (uint32_t id = 0; id < count; id++)
        ONR_RELEASE(motion->work->heap, &motion->reals[id].list);
    onr_free(motion->work->heap, motion->reals, count * sizeof(onr_reals));
}

static size_t remainders_bytes(uint32_t count) {
    return sizeof(onr_remainders) + 2 * (size_t)count * sizeof(double);
}

onr_remainders *onr_remainders_of(onr_motion *motion, onr_actor *actor) {
    onr_track *track = onr_track_of(motion, actor);
    if (!track || track->remainders) return track ? track->remainders : NULL;
    const onr_reals *reals = reals_of(motion, actor->type);
    if (!reals) return NULL;
    track->remainders = onr_alloc_zeroed(motion->work->heap, remainders_bytes(reals->list.count));
    if (!track->remainders) return NULL;
    track->remainders->reals = reals;
    track->remainders->count = reals->list.count;
    return track->remainders;
}

void onr_close_remainders(onr_heap *heap, onr_actor *actor) {
    onr_remainders *kept = actor->track->remainders;
    if (kept) onr_free(heap, kept, remainders_bytes(kept->count));
}

static double value_of(const onr_actor *actor, const onr_real *real) {
    return onr_load_real((const uint8_t *)actor->state + real->offset, real->size);
}

static bool is_same_value(double a, double b) {
    return a >= b && a <= b;
}

void onr_adopt_exact(onr_actor *actor, const double *exact) {
    onr_remainders *kept = actor->track->remainders;
    uint32_t count = kept->count;
    for (uint32_t i = 0; i < count; i++) {
        const onr_real *real = &kept->reals->list.items[i];
        double rounded = kept->values[count + i] = value_of(actor, real);
        double precision = real->size == sizeof(float) ? FLT_EPSILON : DBL_EPSILON;
        /* What was clamped, or wrapped round, has no remainder. */
        bool is_near = fabs(exact[i] - rounded) <= real->reach + fabs(rounded) * precision &&
                       exact[i] >= real->min && exact[i] <= real->max;
        bool is_slight = fabs(exact[i] - rounded) < real->reach * LEAST_REMAINDER;
        kept->values[i] = is_near && !is_slight ? exact[i] : rounded;
    }
    kept->epoch = actor->epoch;
    actor->flags |= ONR_ACTOR_ROUNDED;
}

/* Summed, so that the order of the fields does not matter. */
static uint64_t scramble(uint64_t bits) {
    bits *= 0x9E3779B97F4A7C15U;
    return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
}

/* Returns the scrambled sum of its lanes. References differ from one machine to the next. */
static uint64_t round_field(const onr_field *field, void *state, uint32_t *lanes) {
    if (field->has_references || onr_capture(field, state, lanes) & ONR_FAULT_NOT_FINITE) {
        onr_round(field, state);
        return 0;
    }
    onr_restore(field, lanes, field->lane_count, state);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < field->lane_count; i++) sum += scramble(lanes[i]);
    return sum;
}

void onr_round_predicted(onr_motion *motion, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    onr_remainders *kept = onr_remainders_of(motion, actor);
    uint32_t count = kept ? kept->count : 0;
    uint64_t sum = 0;
    onr_unround(motion, actor);
    onr_gather(actor);
    for (uint32_t i = 0; i < count; i++)
        kept->values[i] = value_of(actor, &kept->reals->list.items[i]);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].desc->flags & ONREP_PREDICTED)
            sum += round_field(&layout->fields[i], actor->state, motion->work->lanes);
    }
    onr_scatter(actor);
    if (!kept) return;
    onr_adopt_exact(actor, kept->values);
    for (uint32_t i = 0; i < count; i++)
        sum += scramble(onr_load_unsigned((const uint8_t *)&kept->values[i], sizeof(double)));
    kept->check = 1 + (uint32_t)(sum >> 32) % ((1U << ONR_CHECK_BITS) - 1);
}

static void notice_move(const onr_motion *motion, onr_actor *actor, onr_remainders *kept) {
    uint64_t tick = motion->work->registry->tick;
    kept->was_written = false;
    onr_gather(actor);
    for (uint32_t i = 0; i < kept->count; i++) {
        double value = value_of(actor, &kept->reals->list.items[i]);
        if (is_same_value(value, kept->values[i]) ||
            is_same_value(value, kept->values[kept->count + i]))
            continue;
        kept->is_moved_often |= kept->moved_tick && kept->moved_tick + 1 == tick;
        kept->moved_tick = tick;
        return;
    }
}

void onr_unround(const onr_motion *motion, onr_actor *actor) {
    onr_remainders *kept = actor->track ? actor->track->remainders : NULL;
    if (kept && kept->was_written) notice_move(motion, actor, kept);
    if (!kept || !(actor->flags & ONR_ACTOR_ROUNDED)) return;
    actor->flags &= ~(uint32_t)ONR_ACTOR_ROUNDED;
    /* A client may have lost the actor since, and then shows the server's values. */
    if (actor->mirror && kept->epoch != actor->epoch) return;
    uint32_t count = kept->count;
    onr_gather(actor);
    for (uint32_t i = 0; i < count; i++) {
        const onr_real *real = &kept->reals->list.items[i];
        if (is_same_value(value_of(actor, real), kept->values[count + i]))
            onr_store_real((uint8_t *)actor->state + real->offset, real->size, kept->values[i]);
    }
    onr_scatter(actor);
}

void onr_unround_for_write(const onr_motion *motion, onr_actor *actor) {
    onr_remainders *kept = actor->track->remainders;
    bool is_stepping =
        motion->stepper.event.type == ONREP_EVENT_STEP || motion->stepper.has_physics;
    bool was_just_moved = kept->moved_tick && kept->moved_tick + 1 >= motion->work->registry->tick;
    if (is_stepping || was_just_moved || kept->is_moved_often) onr_unround(motion, actor);
    kept->was_written = !is_stepping;
}

/* A game may write through a pointer that it got before the step, or to its own bound memory. */
static bool is_as_rounded(onr_actor *actor) {
    if (!(actor->flags & ONR_ACTOR_ROUNDED)) return false;
    const onr_remainders *kept = actor->track->remainders;
    uint32_t count = kept->count;
    onr_gather(actor);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_same_value(value_of(actor, &kept->reals->list.items[i]), kept->values[count + i]))
            return false;
    }
    return true;
}

void onr_round_again(onr_motion *motion, onr_actor *actor) {
    if (!is_as_rounded(actor)) onr_round_predicted(motion, actor);
}
