/* Inheritance. A derived class's descriptor is merged with its base's, and is then built like any
 * other, so the rest of the library sees a flat class. The base's fields and RPCs keep their ids.
 */
#include "schema/builder.h"

/* What `own` leaves zero is the base's. */
#define INHERIT(member) (own->member = own->member ? own->member : base->member)
#define INHERIT_REAL(member) (own->member = own->member != 0 ? own->member : base->member)

static void inherit_settings(onrep_class_desc *own, const onrep_class_desc *base) {
    own->flags |= base->flags & ~(uint32_t)ONREP_OWN_SETTINGS;
    INHERIT(relevancy);
    if (own->relevancy == ONREP_RELEVANT_NEARBY) INHERIT_REAL(radius);
    INHERIT_REAL(priority);
    INHERIT_REAL(update_rate);
}

static bool inherit_callbacks(onr_builder *builder, onrep_class_desc *own,
                              const onrep_class_desc *base) {
    if (own->input && base->on_step && !own->on_step)
        return onr_refuse_desc(builder, "it has an input of its own, so give it its own on_step");
    INHERIT(input);
    INHERIT(on_step);
    INHERIT(on_spawn);
    INHERIT(on_despawn);
    INHERIT(on_role);
    INHERIT(on_relevancy);
    return true;
}

static void complete_field(onrep_field_desc *own, const onrep_field_desc *base) {
    own->flags |= base->flags;
    INHERIT(type);
    INHERIT_REAL(min);
    INHERIT_REAL(max);
    INHERIT_REAL(step);
    INHERIT(int_min);
    INHERIT(int_max);
    INHERIT(on_rep);
    INHERIT(members);
    INHERIT(key);
    INHERIT(offset);
    INHERIT(element_size);
    INHERIT(capacity);
    INHERIT(count_offset);
    INHERIT(count_size);
    INHERIT(condition);
    INHERIT(former_names);
}

static void complete_rpc(onrep_rpc_desc *own, const onrep_rpc_desc *base) {
    own->flags |= base->flags;
    INHERIT(kind);
    INHERIT_REAL(max_per_second);
    INHERIT(args);
    INHERIT(handler);
    INHERIT(validate);
    INHERIT(former_names);
}

static bool refuse_override(onr_builder *builder, const onr_class *base) {
    return onr_refuse_desc(builder, "it overrides nothing: the base \"%s\" has none of that name",
                           base->desc->name);
}

/* An entry that still has the base's own copy of its name has not been overridden. A second one of
 * that name is added at the end, where it is refused like any name that is used twice. */
static bool merge_field(onr_builder *builder, const onr_class *base, onrep_field_desc *own) {
    onrep_field_desc *merged = builder->merged_fields.items;
    uint32_t i = onr_index_of_name(&base->state.names, own->name);
    if (i != ONREP_NO_INDEX) {
        const onrep_field_desc *inherited = base->state.fields[i].desc;
        if (!own->type) complete_field(own, inherited);
        if (merged[i].name == inherited->name) {
            merged[i] = *own;
            return true;
        }
    }
    if (!own->type) return onr_take_name(builder, &own->name) && refuse_override(builder, base);
    return ONR_PUSH(&builder->schema->heap, &builder->merged_fields, *own) ||
           onr_out_of_memory(builder);
}

static bool merge_rpc(onr_builder *builder, const onr_class *base, onrep_rpc_desc *own) {
    onrep_rpc_desc *merged = builder->merged_rpcs.items;
    uint32_t i = onr_index_of_name(&base->rpc_names, own->name);
    if (i != ONREP_NO_INDEX) {
        const onrep_rpc_desc *inherited = base->rpcs[i].desc;
        if (!own->kind) complete_rpc(own, inherited);
        if (merged[i].name == inherited->name) {
            merged[i] = *own;
            return true;
        }
    }
    if (!own->kind) return onr_take_name(builder, &own->name) && refuse_override(builder, base);
    return ONR_PUSH(&builder->schema->heap, &builder->merged_rpcs, *own) ||
           onr_out_of_memory(builder);
}

static bool merge_state(onr_builder *builder, const onr_class *base, onrep_class_desc *desc) {
    onrep_struct_desc *state = &builder->merged_state;
    if (!desc->state) {
        desc->state = base->desc->state;
        return true;
    }
    if (ONR_READ_DESC(onrep_struct_desc, state, desc->state, &builder->error) != ONREP_OK ||
        !onr_check_struct(builder, state, ONR_USE_STATE))
        return false;
    if (state->struct_size < base->state.struct_size) {
        return onr_refuse_desc(builder,
                               "its struct has %u bytes, so it cannot start with the %u of \"%s\"",
                               state->struct_size, base->state.struct_size, base->desc->name);
    }
    builder->merged_fields.count = 0;
    for (uint32_t i = 0; i < base->state.field_count; i++) {
        if (!ONR_PUSH(&builder->schema->heap, &builder->merged_fields, *base->state.fields[i].desc))
            return onr_out_of_memory(builder);
    }
    for (uint32_t i = 0; i < state->field_count; i++) {
        onrep_field_desc own;
        onr_enter(builder, "field", i, NULL);
        if (!ONR_READ_ELEMENT(builder, onrep_field_desc, &own, state->fields, i) ||
            !merge_field(builder, base, &own))
            return false;
        onr_leave(builder);
    }
    state->fields = builder->merged_fields.items;
    state->field_count = builder->merged_fields.count;
    desc->state = state;
    return true;
}

static bool merge_rpcs(onr_builder *builder, const onr_class *base, onrep_class_desc *desc) {
    if (!onr_check_rpc_table(builder, desc)) return false;
    builder->merged_rpcs.count = 0;
    for (uint32_t i = 0; i < base->desc->rpc_count; i++) {
        if (!ONR_PUSH(&builder->schema->heap, &builder->merged_rpcs, *base->rpcs[i].desc))
            return onr_out_of_memory(builder);
    }
    for (uint32_t i = 0; i < desc->rpc_count; i++) {
        onrep_rpc_desc own;
        onr_enter(builder, "RPC", i, NULL);
        if (!ONR_READ_ELEMENT(builder, onrep_rpc_desc, &own, desc->rpcs, i) ||
            !merge_rpc(builder, base, &own))
            return false;
        onr_leave(builder);
    }
    desc->rpcs = builder->merged_rpcs.items;
    desc->rpc_count = builder->merged_rpcs.count;
    return true;
}

bool onr_inherit(onr_builder *builder, onr_class *type, onrep_class_desc *desc) {
    if (!desc->base) return true;
    const onr_class *base = onr_built_class(builder, desc->base);
    if (!base || base == type) {
        return onr_refuse_desc(builder, "its base \"%.63s\" is not among the classes before it",
                               desc->base);
    }
    type->base = base;
    desc->base = base->desc->name;
    if (!(desc->flags & ONREP_OWN_SETTINGS)) inherit_settings(desc, base->desc);
    return inherit_callbacks(builder, desc, base->desc) && merge_state(builder, base, desc) &&
           merge_rpcs(builder, base, desc);
}

static bool is_same_struct(const onr_layout *own, const onr_layout *base);

static bool is_stored_alike(const onr_field *own, const onr_field *base) {
    const onrep_field_desc *a = own->desc;
    const onrep_field_desc *b = base->desc;
    return a->type == b->type && a->offset == b->offset && a->element_size == b->element_size &&
           a->capacity == b->capacity && a->count_offset == b->count_offset &&
           a->count_size == b->count_size && is_same_struct(own->members, base->members) &&
           (!own->is_collection || own->key->index == base->key->index);
}

static bool is_same_struct(const onr_layout *own, const onr_layout *base) {
    if (own == base) return true;
    if (own->struct_size != base->struct_size || own->field_count != base->field_count)
        return false;
    for (uint32_t i = 0; i < own->field_count; i++) {
        if (!is_stored_alike(&own->fields[i], &base->fields[i])) return false;
    }
    return true;
}

bool onr_check_overrides(onr_builder *builder, const onr_class *type) {
    const onr_class *base = type->base;
    for (uint32_t i = 0; base && i < base->state.field_count; i++) {
        if (is_stored_alike(&type->state.fields[i], &base->state.fields[i])) continue;
        onr_enter(builder, "field", i, base->state.fields[i].desc->name);
        return onr_refuse_desc(builder,
                               "an override must keep the type and the place that it has in \"%s\"",
                               base->desc->name);
    }
    for (uint32_t i = 0; base && i < base->desc->rpc_count; i++) {
        const onr_rpc *own = &type->rpcs[i];
        const onr_rpc *inherited = &base->rpcs[i];
        if (own->desc->kind == inherited->desc->kind &&
            is_same_struct(&own->args, &inherited->args))
            continue;
        onr_enter(builder, "RPC", i, own->desc->name);
        return onr_refuse_desc(
            builder, "an override must keep the kind and the arguments that it has in \"%s\"",
            base->desc->name);
    }
    return true;
}

bool onr_rank_classes(onr_builder *builder, onr_class *classes, uint32_t count) {
    const onr_class **ranked = onr_keep(builder, count * sizeof(const onr_class *));
    if (!ranked) return false;
    /* A base comes before what derives from it. So going backwards, each family's size is known
     * when it is added to its base's, and `rank` holds for now how much of that follows it. */
    uint32_t later_roots = 0;
    for (uint32_t id = count; id-- > 0;) {
        onr_class *type = &classes[id];
        uint32_t *later = type->base ? &classes[type->base->id].family_size : &later_roots;
        type->family_size++;
        type->rank = *later;
        *later += type->family_size;
    }
    for (uint32_t id = 0; id < count; id++) {
        onr_class *type = &classes[id];
        uint32_t end = type->base ? type->base->rank + type->base->family_size : count;
        type->rank = end - type->rank - type->family_size;
        ranked[type->rank] = type;
    }
    builder->schema->ranked = ranked;
    return true;
}
