/* Checks what a class declares of motion, and builds the layout of its input. */
#include "schema/builder.h"

enum { MOTION_FLAGS = ONREP_INTERPOLATE | ONREP_PREDICTED | ONREP_OWNER_WRITTEN };

static bool has_reals(const onr_field *field) {
    for (uint32_t i = 0; field->members && i < field->members->field_count; i++) {
        if (has_reals(&field->members->fields[i])) return true;
    }
    return onr_type_of(field->desc->type)->family == ONR_FAMILY_REAL;
}

static const char *find_fault(const onr_field *field) {
    uint32_t flags = field->desc->flags;
    if (field->is_blob) return "a field that moves has a fixed size: no string, count or stream";
    if (field->has_references && flags & (ONREP_INTERPOLATE | ONREP_OWNER_WRITTEN))
        return "a field that glides or that its owner writes holds no reference";
    if (flags & ONREP_INTERPOLATE && !has_reals(field))
        return "ONREP_INTERPOLATE needs a real, a vector, an angle or a quaternion";
    if (!(flags & ONREP_PREDICTED)) return NULL;
    if (flags & ONREP_OWNER_WRITTEN) return "it is either ONREP_PREDICTED or ONREP_OWNER_WRITTEN";
    uint32_t condition = field->desc->condition;
    bool always_reaches_owner =
        onr_condition_holds(condition, ONR_AUDIENCE_OWNER) && condition != ONREP_COND_CUSTOM;
    return always_reaches_owner ? NULL
                                : "ONREP_PREDICTED needs a condition that includes the owner";
}

static bool build_input(onr_builder *builder, onr_class *type, onrep_class_desc *desc) {
    onr_enter(builder, "struct", 0, "input");
    if (!onr_build_layout(builder, &type->input, desc->input, ONR_USE_ARGUMENTS)) return false;
    if (type->input.blob_count || type->input.has_references)
        return onr_refuse_desc(builder, "an input holds no string, count or reference; use an RPC");
    if (!onr_check_limit(builder, "numbers", type->input.lane_count, ONREP_MAX_MOTION_NUMBERS))
        return false;
    onr_leave(builder);
    if (desc->input) desc->input = type->input.desc;
    builder->schema->max_lanes = ONR_MAX(builder->schema->max_lanes, type->input.lane_count);
    return true;
}

bool onr_build_motion(onr_builder *builder, onr_class *type, onrep_class_desc *desc) {
    uint32_t written_lanes = 0;
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        uint32_t flags = field->desc->flags & MOTION_FLAGS;
        const char *fault = flags ? find_fault(field) : NULL;
        if (fault) {
            onr_enter(builder, "field", i, field->desc->name);
            return onr_refuse_desc(builder, "%s", fault);
        }
        type->motion |= flags;
        if (flags & ONREP_OWNER_WRITTEN) written_lanes += field->lane_count;
    }
    if (desc->reserved_ptr) return onr_refuse_desc(builder, "reserved_ptr must be NULL");
    if (type->base && written_lanes && !desc->validate_write)
        desc->validate_write = type->base->desc->validate_write;
    const char *stepping = desc->flags & ONREP_STEPPED ? "ONREP_STEPPED" : NULL;
    if (desc->on_step) stepping = "on_step";
    if (stepping && !desc->input && !(type->motion & ONREP_PREDICTED)) {
        return onr_refuse_desc(builder, "%s needs an input, or a field with ONREP_PREDICTED",
                               stepping);
    }
    if (desc->validate_write && !written_lanes)
        return onr_refuse_desc(builder, "validate_write needs a field with ONREP_OWNER_WRITTEN");
    return onr_check_limit(builder, "owner-written numbers", written_lanes,
                           ONREP_MAX_WRITTEN_NUMBERS) &&
           build_input(builder, type, desc);
}
