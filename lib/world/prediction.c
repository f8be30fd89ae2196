/* The public functions on which actors a client predicts, and how closely. */
#include "motion/members.h"
#include "motion/tolerance.h"
#include "world/checks.h"

onrep_result onrep_set_predicted(onrep_world *world, onrep_actor handle, int32_t is_predicted) {
    const onr_actor *actor = onr_need_actor(world, handle, __func__);
    if (!actor) return onr_failure(world);
    if (!(actor->type->motion & ONREP_PREDICTED)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: class \"%s\" has no field with ONREP_PREDICTED", __func__,
                          actor->type->desc->name);
    }
    return !actor->mirror || onr_set_added(&world->motion, handle, is_predicted != 0)
               ? ONREP_OK
               : onr_refuse_memory(world, __func__);
}

int32_t onrep_is_moved_here(onrep_world *world, onrep_actor handle) {
    const onr_actor *actor = world ? onr_find(&world->registry, handle) : NULL;
    return actor && (!actor->mirror || onr_predictions_of(&world->motion, actor));
}

onrep_result onrep_set_tolerance(onrep_world *world, uint32_t class_id, uint32_t field,
                                 double tolerance) {
    const onr_class *type = onr_need_class(world, class_id, __func__);
    if (!type) return onr_failure(world);
    if (field >= type->state.field_count) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\" has no field %u", __func__,
                          type->desc->name, field);
    }
    const onrep_field_desc *desc = type->state.fields[field].desc;
    const char *fault = NULL;
    if (!(tolerance >= 0)) fault = "a tolerance is zero or more";
    if (!(desc->flags & ONREP_PREDICTED)) fault = "it is not ONREP_PREDICTED";
    if (fault) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\", field \"%s\": %s",
                          __func__, type->desc->name, desc->name, fault);
    }
    return onr_set_tolerance(&world->motion, type, field, tolerance)
               ? ONREP_OK
               : onr_refuse_memory(world, __func__);
}
