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

static void refuse_tolerance(onrep_world *world, const onr_class *type, uint32_t field,
                             const char *fault, const char *function) {
    onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\", field \"%s\": %s", function,
               type->desc->name, type->state.fields[field].desc->name, fault);
}

/* The class, if that field of it is predicted. Otherwise NULL, after leaving an error. */
static const onr_class *need_predicted_field(onrep_world *world, uint32_t class_id, uint32_t field,
                                             const char *function) {
    const onr_class *type = onr_need_class(world, class_id, function);
    if (!type) return NULL;
    if (field >= type->state.field_count) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\" has no field %u", function,
                   type->desc->name, field);
        return NULL;
    }
    if (type->state.fields[field].desc->flags & ONREP_PREDICTED) return type;
    refuse_tolerance(world, type, field, "it is not ONREP_PREDICTED", function);
    return NULL;
}

onrep_result onrep_set_tolerance(onrep_world *world, uint32_t class_id, uint32_t field,
                                 double tolerance) {
    const onr_class *type = need_predicted_field(world, class_id, field, __func__);
    if (!type) return onr_failure(world);
    if (!(tolerance >= 0)) {
        refuse_tolerance(world, type, field, "a tolerance is zero or more", __func__);
        return onr_failure(world);
    }
    return onr_set_tolerance(&world->motion, type, field, tolerance)
               ? ONREP_OK
               : onr_refuse_memory(world, __func__);
}

double onrep_get_tolerance(onrep_world *world, uint32_t class_id, uint32_t field) {
    const onr_class *type = need_predicted_field(world, class_id, field, __func__);
    return type ? onr_tolerance_of(&world->motion, type, field) : -1;
}
