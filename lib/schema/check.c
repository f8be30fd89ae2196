/* Checks the tables of descriptors, and what every field's has in common. Each type checks its own
 * range. */
#include "schema/builder.h"
#include "schema/properties.h"

static bool check_collection(onr_builder *builder, const onrep_field_desc *desc) {
    if (!desc->members || !desc->key)
        return onr_refuse_desc(builder, "ONREP_COLLECTION needs members and a key");
    if (!desc->offset && !desc->capacity && !desc->count_offset && !desc->count_size) return true;
    return onr_refuse_desc(builder, "the library stores an ONREP_COLLECTION, so leave its offset, "
                                    "capacity and count zero");
}

static bool check_type_options(onr_builder *builder, const onrep_field_desc *desc,
                               const onr_type *type) {
    bool has_real_options = desc->min != 0 || desc->max != 0 || desc->step != 0;
    if (has_real_options && type->family != ONR_FAMILY_REAL) {
        return onr_refuse_desc(builder, "min, max and step do not apply to %s%s", type->name,
                               onr_is_integer(type) ? "; use int_min and int_max" : "");
    }
    if ((desc->int_min || desc->int_max) && !onr_is_integer(type)) {
        return onr_refuse_desc(builder, "int_min and int_max do not apply to %s%s", type->name,
                               type->family == ONR_FAMILY_REAL ? "; use min and max" : "");
    }
    if (desc->type == ONREP_COLLECTION) return check_collection(builder, desc);
    if (desc->type == ONREP_STRUCT && !desc->members)
        return onr_refuse_desc(builder, "ONREP_STRUCT needs members");
    if (desc->type != ONREP_STRUCT && desc->members)
        return onr_refuse_desc(builder, "members do not apply to %s; use ONREP_STRUCT", type->name);
    if (desc->key && !(desc->members && desc->capacity && desc->count_size))
        return onr_refuse_desc(builder, "a key needs a counted array of ONREP_STRUCT");
    return true;
}

static bool check_own_options(onr_builder *builder, const onrep_field_desc *desc) {
    if (desc->condition > ONREP_COND_NEVER)
        return onr_refuse_desc(builder, "condition %u is not an onrep_condition", desc->condition);
    uint32_t unknown = desc->flags & ~onr_known_flags(onr_field_properties());
    if (unknown) return onr_refuse_desc(builder, "unknown flags 0x%x", unknown);
    bool can_be_hidden =
        desc->condition != ONREP_COND_NONE && desc->condition != ONREP_COND_INITIAL_ONLY &&
        desc->condition != ONREP_COND_NEVER && desc->condition != ONREP_COND_INITIAL_OR_OWNER;
    if (desc->flags & ONREP_RESET_WHEN_HIDDEN && !can_be_hidden)
        return onr_refuse_desc(
            builder,
            "ONREP_RESET_WHEN_HIDDEN needs a condition that hides the field from some peer");
    if (!(desc->flags & ONREP_POSITION)) return true;
    uint32_t components = onr_type_of(desc->type)->components;
    if ((components != 2 && components != 3) || desc->capacity) {
        return onr_refuse_desc(builder, "ONREP_POSITION needs one ONREP_VEC2 or ONREP_VEC3, or one "
                                        "ONREP_DVEC2 or ONREP_DVEC3");
    }
    if (desc->flags & ONREP_STREAMED)
        return onr_refuse_desc(builder, "an ONREP_POSITION cannot be ONREP_STREAMED");
    return true;
}

bool onr_check_options(onr_builder *builder, const onrep_field_desc *desc, onr_use use) {
    const onr_type *type = onr_type_of(desc->type);
    if (!type) {
        return onr_refuse_desc(builder, "type %u is not an onrep_type%s", desc->type,
                               desc->type || use != ONR_USE_STATE ? "" : ONR_NEEDS_BASE);
    }
    if (desc->reserved || desc->reserved_ptr)
        return onr_refuse_desc(builder, "reserved must be zero");
    if (!check_type_options(builder, desc, type)) return false;
    if (use == ONR_USE_STATE) return check_own_options(builder, desc);
    const char *option = NULL;
    if (desc->condition) option = "a condition is";
    if (desc->flags) option = "flags are";
    if (desc->on_rep) option = "on_rep is";
    if (desc->key) option = desc->type == ONREP_COLLECTION ? "a collection is" : "a key is";
    return !option || onr_refuse_desc(builder, "%s only for a class's own fields", option);
}

static bool check_element_size(onr_builder *builder, onrep_field_desc *desc) {
    const onr_type *type = onr_type_of(desc->type);
    uint32_t own = desc->members ? desc->members->struct_size : type->size;
    if (desc->element_size == 0) desc->element_size = own;
    if (desc->element_size == 0)
        return onr_refuse_desc(builder, "%s needs an element_size", type->name);
    if (own == 0 || own == desc->element_size) return true;
    bool may_be_array = !desc->capacity && desc->element_size % own == 0;
    return onr_refuse_desc(builder, "its size is %u bytes, but %s takes %u; change the type%s",
                           desc->element_size, desc->members ? "its struct" : type->name, own,
                           may_be_array ? ", or declare an array with ONREP_ARRAY" : "");
}

static bool check_count(onr_builder *builder, const onrep_field_desc *desc) {
    uint32_t size = desc->count_size;
    if (size == 0)
        return !desc->count_offset || onr_refuse_desc(builder, "count_offset needs a count_size");
    if (!desc->capacity && desc->type != ONREP_BYTES)
        return onr_refuse_desc(builder, "only an array or ONREP_BYTES has a count");
    if (size != 1 && size != 2 && size != 4 && size != 8)
        return onr_refuse_desc(builder, "count_size is %u, not 1, 2, 4 or 8", size);
    if (size < 4 && onr_units_of(desc) >> 8 * size != 0) {
        return onr_refuse_desc(builder, "a count of %u bits cannot reach %u; make it wider",
                               8 * size, onr_units_of(desc));
    }
    return true;
}

typedef struct extent {
    uint64_t start, end;
} extent;

static extent value_extent(const onrep_field_desc *desc) {
    uint64_t size = (uint64_t)desc->element_size * onr_values_of(desc);
    return (extent){desc->offset, desc->offset + size};
}

/* Without a count it is empty, at 0, where it overlaps nothing. */
static extent count_extent(const onrep_field_desc *desc) {
    return (extent){desc->count_offset, (uint64_t)desc->count_offset + desc->count_size};
}

static bool overlap(extent a, extent b) {
    return a.start < b.end && b.start < a.end;
}

static bool check_extent(onr_builder *builder, const char *name, const char *subject, extent own,
                         const onr_layout *earlier) {
    if (own.end > earlier->struct_size) {
        return onr_refuse_desc(builder, "%s ends at byte %llu, outside a struct of %u bytes",
                               subject, (unsigned long long)own.end, earlier->struct_size);
    }
    /* Fields mostly come in the order of their offsets, and those from elsewhere always do. */
    if (own.end == 0 || own.start >= earlier->declared_end) return true;
    for (uint32_t i = 0; i < earlier->field_count; i++) {
        const onrep_field_desc *other = earlier->fields[i].desc;
        if (strcmp(other->name, name) == 0)
            return onr_refuse_desc(builder, "the name is used twice");
        if (overlap(own, value_extent(other)))
            return onr_refuse_desc(builder, "%s overlaps \"%s\"", subject, other->name);
        if (overlap(own, count_extent(other))) {
            return onr_refuse_desc(builder,
                                   "%s overlaps the count of \"%s\", which travels with that",
                                   subject, other->name);
        }
    }
    return true;
}

bool onr_check_storage(onr_builder *builder, onrep_field_desc *desc, const onr_layout *earlier) {
    if (!check_element_size(builder, desc) || !check_count(builder, desc)) return false;
    if (!check_extent(builder, desc->name, "it", value_extent(desc), earlier)) return false;
    if (!check_extent(builder, desc->name, "its count", count_extent(desc), earlier)) return false;
    return !overlap(value_extent(desc), count_extent(desc)) ||
           onr_refuse_desc(builder, "it overlaps its own count");
}

bool onr_check_struct(onr_builder *builder, const onrep_struct_desc *desc, onr_use use) {
    if (desc->reserved) return onr_refuse_desc(builder, "reserved must be zero in its struct");
    if (desc->field_count && !desc->fields)
        return onr_refuse_desc(builder, "field_count is %u, but fields is NULL", desc->field_count);
    uint32_t most_fields = use == ONR_USE_STATE ? ONREP_MAX_CLASS_FIELDS : ONREP_MAX_FIELDS;
    return onr_check_limit(builder, "fields", desc->field_count, most_fields) &&
           onr_check_limit(builder, "bytes of struct", desc->struct_size, ONREP_MAX_STRUCT_BYTES);
}

bool onr_check_rpc_table(onr_builder *builder, const onrep_class_desc *desc) {
    if (!onr_check_limit(builder, "RPCs", desc->rpc_count, ONREP_MAX_RPCS)) return false;
    if (desc->rpc_count && !desc->rpcs)
        return onr_refuse_desc(builder, "rpc_count is %u, but rpcs is NULL", desc->rpc_count);
    return true;
}
