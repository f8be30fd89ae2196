/* Builds a schema's classes and RPCs from their descriptors. */
#include <math.h>

#include "schema/builder.h"
#include "schema/properties.h"

static bool check_amount(onr_builder *builder, const char *name, double amount) {
    return (isfinite(amount) && amount >= 0) ||
           onr_refuse_desc(builder, "%s %g must be finite and not negative", name, amount);
}

static bool check_flags(onr_builder *builder, uint32_t flags, uint32_t known) {
    return !(flags & ~known) || onr_refuse_desc(builder, "unknown flags 0x%x", flags & ~known);
}

static void note_sizes(onrep_schema *schema, const onr_layout *layout, uint32_t *max_size) {
    *max_size = ONR_MAX(*max_size, layout->struct_size);
    schema->has_collections |= layout->collection_count > 0;
    schema->max_lanes = ONR_MAX(schema->max_lanes, layout->lane_count);
    schema->max_total_lanes = ONR_MAX(schema->max_total_lanes, layout->total_lanes);
}

static bool check_rpc(onr_builder *builder, const onrep_rpc_desc *desc) {
    if (desc->kind < ONREP_RPC_SERVER || desc->kind > ONREP_RPC_MULTICAST) {
        return onr_refuse_desc(builder, "kind %u is not an onrep_rpc_kind%s", desc->kind,
                               desc->kind ? "" : ONR_NEEDS_BASE);
    }
    if (desc->reserved || desc->reserved_ptr)
        return onr_refuse_desc(builder, "reserved must be zero");
    if (!check_flags(builder, desc->flags, onr_known_flags(onr_rpc_properties()))) return false;
    if ((desc->flags & ONREP_UNORDERED) && !(desc->flags & ONREP_UNRELIABLE))
        return onr_refuse_desc(builder, "ONREP_UNORDERED needs ONREP_UNRELIABLE");
    if ((desc->flags & ONREP_SKIP_OWNER) && desc->kind != ONREP_RPC_MULTICAST)
        return onr_refuse_desc(builder, "ONREP_SKIP_OWNER is only for a Multicast");
    if ((desc->flags & ONREP_TIMED) && desc->kind != ONREP_RPC_SERVER)
        return onr_refuse_desc(builder, "ONREP_TIMED is only for a Server RPC");
    if (desc->max_per_second != 0 && desc->kind != ONREP_RPC_SERVER)
        return onr_refuse_desc(builder, "max_per_second is only for a Server RPC");
    return check_amount(builder, "max_per_second", desc->max_per_second);
}

static bool build_rpc(onr_builder *builder, onr_rpc *rpc, onrep_rpc_desc *desc) {
    onrep_schema *schema = builder->schema;
    if (!check_rpc(builder, desc) || !onr_take_former_names(builder, &desc->former_names))
        return false;
    if (!onr_build_layout(builder, &rpc->args, desc->args, ONR_USE_ARGUMENTS)) return false;
    desc->args = rpc->args.desc;
    rpc->desc = desc;
    rpc->number = schema->rpc_count++;
    bool is_sequenced = (desc->flags & (ONREP_UNRELIABLE | ONREP_UNORDERED)) == ONREP_UNRELIABLE;
    rpc->limiter =
        is_sequenced || desc->max_per_second > 0 ? schema->limiter_count++ : ONREP_NO_INDEX;
    note_sizes(schema, &rpc->args, &schema->max_args_size);
    return true;
}

static bool build_rpcs(onr_builder *builder, onr_class *type, onrep_class_desc *desc) {
    if (!onr_check_rpc_table(builder, desc)) return false;
    onr_rpc *rpcs = onr_keep(builder, desc->rpc_count * sizeof *rpcs);
    onrep_rpc_desc *copies = onr_keep(builder, desc->rpc_count * sizeof *copies);
    if (!rpcs || !copies) return false;
    for (uint32_t i = 0; i < desc->rpc_count; i++) {
        onr_enter(builder, "RPC", i, NULL);
        if (!ONR_READ_ELEMENT(builder, onrep_rpc_desc, &copies[i], desc->rpcs, i)) return false;
        if (!onr_take_name(builder, &copies[i].name)) return false;
        rpcs[i].index = i;
        if (!build_rpc(builder, &rpcs[i], &copies[i])) return false;
        onr_leave(builder);
    }
    desc->rpcs = copies;
    type->rpcs = rpcs;
    return onr_keep_names(builder,
                          onr_list_rpc_names(&builder->schema->heap, &builder->names, type), "RPC",
                          &type->rpc_names);
}

static uint32_t audience_bits_of(uint32_t condition) {
    uint32_t bits = 0;
    for (uint32_t bit = 1; bit < ONR_AUDIENCES; bit *= 2)
        bits |= onr_condition_holds(condition, bit) != onr_condition_holds(condition, 0) ? bit : 0;
    return bits;
}

static bool survey_fields(onr_builder *builder, onr_class *type) {
    type->notifies = type->notifies_authority = onr_notifies_relations(type);
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        uint32_t flags = field->desc->flags;
        type->conditions |= 1U << field->desc->condition;
        type->audience_bits |= audience_bits_of(field->desc->condition);
        type->notifies |= field->notifies;
        type->notifies_authority |= (flags & ONREP_NOTIFY_AUTHORITY) != 0;
        type->has_streamed |= (flags & ONREP_STREAMED) != 0;
        if (!(flags & ONREP_POSITION)) continue;
        if (type->position) {
            return onr_refuse_desc(builder, "both \"%s\" and \"%s\" have ONREP_POSITION",
                                   type->position->desc->name, field->desc->name);
        }
        type->position = field;
    }
    return true;
}

static bool build_views(onr_builder *builder, onr_class *type) {
    for (uint32_t audience = 0; audience < ONR_AUDIENCES; audience++) {
        /* Whole words, so that a reader may load eight bytes at once. */
        uint8_t *bits = onr_keep(builder, (type->state.lane_count / 64 + 1) * sizeof(uint64_t));
        if (!bits) return false;
        for (uint32_t i = 0; i < type->state.field_count; i++) {
            const onr_field *field = &type->state.fields[i];
            if (field->is_blob || !onr_condition_holds(field->desc->condition, audience)) continue;
            for (uint32_t lane = field->first; lane < field->first + field->lane_count; lane++)
                bits[lane / 8] |= (uint8_t)(1U << lane % 8);
        }
        type->audience_lanes[audience] = bits;
    }
    return true;
}

static bool check_relevancy(onr_builder *builder, const onr_class *type) {
    const onrep_class_desc *desc = type->desc;
    if (desc->relevancy > ONREP_RELEVANT_NEARBY)
        return onr_refuse_desc(builder, "relevancy %u is not an onrep_relevancy", desc->relevancy);
    if (desc->relevancy != ONREP_RELEVANT_NEARBY)
        return desc->radius == 0 ||
               onr_refuse_desc(builder, "a radius needs ONREP_RELEVANT_NEARBY");
    if (!(desc->radius >= ONR_MIN_RADIUS && desc->radius <= ONR_MAX_RADIUS)) {
        return onr_refuse_desc(builder,
                               "ONREP_RELEVANT_NEARBY needs a radius from %g to %g, not %g",
                               ONR_MIN_RADIUS, ONR_MAX_RADIUS, desc->radius);
    }
    return type->position ||
           onr_refuse_desc(builder, "ONREP_RELEVANT_NEARBY needs a field with ONREP_POSITION");
}

static bool count_values(onr_builder *builder, const onr_class *type) {
    builder->schema->values += type->state.values;
    if (builder->schema->values <= builder->most_values) return true;
    onr_fail(&builder->error, ONREP_ERROR_LIMIT,
             "the classes up to it hold more than the limit of %u million values",
             (unsigned)(builder->most_values / 1000000));
    return false;
}

static bool build_class(onr_builder *builder, onr_class *type, onrep_class_desc *desc) {
    onrep_schema *schema = builder->schema;
    type->desc = desc;
    if (!onr_take_name(builder, &desc->name) || !onr_claim_class_name(builder, type) ||
        !onr_take_former_names(builder, &desc->former_names) || !onr_inherit(builder, type, desc) ||
        !check_flags(builder, desc->flags, onr_known_flags(onr_class_properties())) ||
        !check_amount(builder, "priority", desc->priority) ||
        !check_amount(builder, "update_rate", desc->update_rate) ||
        !onr_build_layout(builder, &type->state, desc->state, ONR_USE_STATE))
        return false;
    desc->state = type->state.desc;
    if (desc->priority == 0) desc->priority = 1;
    type->first_field = schema->field_count;
    schema->field_count += type->state.field_count;
    note_sizes(schema, &type->state, &schema->max_state_size);
    return count_values(builder, type) && survey_fields(builder, type) &&
           check_relevancy(builder, type) && build_views(builder, type) &&
           onr_build_defaults(builder, type, desc) && build_rpcs(builder, type, desc) &&
           onr_build_motion(builder, type, desc) && onr_check_overrides(builder, type) &&
           onr_hash_class(builder, type);
}

static bool build_classes(onr_builder *builder, const onrep_schema_desc *desc) {
    if (desc->class_count == 0 || !desc->classes)
        return onr_refuse_desc(builder,
                               "a schema needs at least one class; set classes and class_count");
    if (!onr_check_limit(builder, "classes", desc->class_count, ONREP_MAX_CLASSES)) return false;
    onr_class *classes = onr_keep(builder, desc->class_count * sizeof *classes);
    onrep_class_desc *copies = onr_keep(builder, desc->class_count * sizeof *copies);
    if (!classes || !copies) return false;
    for (uint32_t i = 0; i < desc->class_count; i++) {
        onr_enter(builder, "class", i, NULL);
        classes[i].id = i;
        if (!ONR_READ_ELEMENT(builder, onrep_class_desc, &copies[i], desc->classes, i) ||
            !build_class(builder, &classes[i], &copies[i]))
            return false;
        onr_leave(builder);
    }
    builder->schema->classes = classes;
    builder->schema->class_count = desc->class_count;
    bool is_listed = onr_list_class_names(&builder->schema->heap, &builder->names, builder->schema);
    return onr_keep_names(builder, is_listed, "class", &builder->schema->class_names) &&
           onr_rank_classes(builder, classes, desc->class_count) && onr_hash_schema(builder);
}

onrep_schema *onr_build_schema(const onrep_schema_desc *desc, onr_schema_limits limits,
                               onrep_error *error) {
    if (!onr_check_xxhash(error)) return NULL;
    onrep_schema *schema = onr_owner_create(sizeof *schema, desc->allocator, error);
    if (!schema) return NULL;
    schema->arena = (onr_arena){.heap = &schema->heap, .limit = limits.bytes};
    onr_builder builder = {
        .schema = schema, .most_values = limits.values, .canonical = {.heap = &schema->heap}};
    bool is_built = build_classes(&builder, desc);
    onr_writer_release(&builder.canonical);
    onr_map_release(&schema->heap, &builder.nested);
    onr_map_release(&schema->heap, &builder.class_names);
    ONR_RELEASE(&schema->heap, &builder.merged_fields);
    ONR_RELEASE(&schema->heap, &builder.merged_rpcs);
    ONR_RELEASE(&schema->heap, &builder.names);
    if (is_built) return schema;
    onr_explain(&builder, error);
    onrep_schema_destroy(schema);
    return NULL;
}

onrep_schema *onrep_schema_create(const onrep_schema_desc *desc, onrep_error *error) {
    onrep_schema_desc own;
    if (!desc) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_schema_create: desc is NULL");
        return NULL;
    }
    if (ONR_READ_DESC(onrep_schema_desc, &own, desc, error) != ONREP_OK) return NULL;
    return onr_build_schema(&own, (onr_schema_limits){SIZE_MAX, UINT64_MAX}, error);
}

void onrep_schema_destroy(onrep_schema *schema) {
    if (!schema || onr_add_shared(&schema->worlds, -1) >= 0) return;
    onr_arena_release(&schema->arena);
    onr_owner_destroy(schema, sizeof *schema);
}
