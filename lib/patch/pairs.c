/* Pairs the parts of two schemas, and finds which of their values can be converted. */
#include "patch/pairs.h"

#include "schema/names.h"
#include "schema/stored.h"
#include "schema/types.h"

typedef struct pair_matcher {
    onr_arena *arena;
    onrep_error error;
} pair_matcher;

static void *keep_array(pair_matcher *match, uint32_t count, size_t size) {
    return onr_arena_alloc(match->arena, (uint64_t)count * size, &match->error);
}

static void join_partners(onr_partners *partners, const onr_name *theirs, const onr_name *ours) {
    uint32_t *of_theirs = &partners->of[ONR_THEIRS][theirs->index];
    uint32_t *of_ours = &partners->of[ONR_OURS][ours->index];
    if (*of_theirs == ONREP_NO_INDEX && *of_ours == ONREP_NO_INDEX) {
        *of_theirs = ours->index;
        *of_ours = theirs->index;
    } else if (*of_theirs != ours->index) {
        partners->ambiguous = ours->text;
        partners->ambiguous_length = ours->length;
    }
}

static bool find_partners(pair_matcher *match, onr_partners *partners, const onr_name_table *theirs,
                          const onr_name_table *ours, uint32_t their_count, uint32_t our_count) {
    uint32_t *indexes = keep_array(match, their_count + our_count, sizeof *indexes);
    if (!indexes) return false;
    for (uint32_t i = 0; i < their_count + our_count; i++) indexes[i] = ONREP_NO_INDEX;
    *partners =
        (onr_partners){.of = {indexes, indexes + their_count}, .count = {their_count, our_count}};
    for (uint32_t i = 0, j = 0; i < theirs->count && j < ours->count;) {
        int order = onr_order_names(&theirs->items[i], &ours->items[j]);
        if (order == 0) join_partners(partners, &theirs->items[i], &ours->items[j]);
        i += order <= 0;
        j += order >= 0;
    }
    return true;
}

/* Types convert to others of their kind, which is named by one of them. */
static uint32_t kind_of_type(uint32_t type) {
    if (type == ONREP_BOOL || onr_is_integer(onr_type_of(type))) return ONREP_I64;
    if (type == ONREP_VEC2) return ONREP_DVEC2;
    if (type == ONREP_VEC3) return ONREP_DVEC3;
    return type == ONREP_F32 ? ONREP_F64 : type;
}

static const char *find_obstacle(const onr_field_pair *pair) {
    const onrep_field_desc *theirs = pair->field[ONR_THEIRS]->desc;
    const onrep_field_desc *ours = pair->field[ONR_OURS]->desc;
    if (kind_of_type(theirs->type) != kind_of_type(ours->type)) return "type";
    if (!theirs->capacity != !ours->capacity) return "capacity";
    /* All of our elements would have the same key. */
    const onr_field *key = pair->field[ONR_OURS]->key;
    const onr_field_pair *keys = key ? onr_pair_of_field(pair->members, key) : NULL;
    if (key && !keys) return "key";
    /* A collection's edits name its elements by their keys. */
    bool has_other_key = key && keys->field[ONR_THEIRS] != pair->field[ONR_THEIRS]->key;
    return has_other_key && ours->type == ONREP_COLLECTION ? "key" : NULL;
}

static bool has_alike_values(const onr_field_pair *pair) {
    const onrep_field_desc *a = pair->field[ONR_THEIRS]->desc;
    const onrep_field_desc *b = pair->field[ONR_OURS]->desc;
    return a->type == b->type && a->min == b->min && a->max == b->max && a->step == b->step &&
           a->int_min == b->int_min && a->int_max == b->int_max && a->capacity == b->capacity &&
           !a->count_size == !b->count_size &&
           (pair->members ? pair->members->is_alike : a->element_size == b->element_size);
}

static bool pair_structs(pair_matcher *match, onr_struct_pair *pair, const onr_layout *theirs,
                         const onr_layout *ours);

static bool pair_fields(pair_matcher *match, onr_field_pair *pair) {
    const onr_layout *theirs = pair->field[ONR_THEIRS]->members;
    const onr_layout *ours = pair->field[ONR_OURS]->members;
    if (theirs && ours) {
        onr_struct_pair *members = keep_array(match, 1, sizeof *members);
        if (!members || !pair_structs(match, members, theirs, ours)) return false;
        pair->members = members;
    }
    pair->obstacle = find_obstacle(pair);
    pair->is_alike = has_alike_values(pair);
    return true;
}

static bool pair_structs(pair_matcher *match, onr_struct_pair *pair, const onr_layout *theirs,
                         const onr_layout *ours) {
    onr_field_pair *fields = keep_array(match, theirs->field_count, sizeof *fields);
    if (!fields) return false;
    *pair = (onr_struct_pair){.layout = {theirs, ours}, .fields = fields};
    if (!find_partners(match, &pair->partners, &theirs->names, &ours->names, theirs->field_count,
                       ours->field_count))
        return false;
    pair->is_alike = theirs->field_count == ours->field_count;
    for (uint32_t i = 0; i < theirs->field_count; i++) {
        uint32_t partner = pair->partners.of[ONR_THEIRS][i];
        fields[i].field[ONR_THEIRS] = &theirs->fields[i];
        if (partner != ONREP_NO_INDEX) {
            fields[i].field[ONR_OURS] = &ours->fields[partner];
            if (!pair_fields(match, &fields[i])) return false;
        }
        pair->is_alike = pair->is_alike && partner == i && fields[i].is_alike;
    }
    return true;
}

static bool pair_rpcs(pair_matcher *match, onr_class_pair *pair) {
    const onr_class *theirs = pair->type[ONR_THEIRS];
    const onr_class *ours = pair->type[ONR_OURS];
    onr_rpc_pair *rpcs = keep_array(match, theirs->desc->rpc_count, sizeof *rpcs);
    if (!rpcs) return false;
    pair->rpcs = rpcs;
    if (!find_partners(match, &pair->rpc_partners, &theirs->rpc_names, &ours->rpc_names,
                       theirs->desc->rpc_count, ours->desc->rpc_count))
        return false;
    for (uint32_t i = 0; i < theirs->desc->rpc_count; i++) {
        uint32_t partner = pair->rpc_partners.of[ONR_THEIRS][i];
        rpcs[i].rpc[ONR_THEIRS] = &theirs->rpcs[i];
        if (partner == ONREP_NO_INDEX) continue;
        rpcs[i].rpc[ONR_OURS] = &ours->rpcs[partner];
        if (!pair_structs(match, &rpcs[i].args, &theirs->rpcs[i].args, &ours->rpcs[partner].args))
            return false;
    }
    return true;
}

static bool pair_classes(pair_matcher *match, onr_schema_pair *schemas) {
    const onrep_schema *theirs = schemas->schema[ONR_THEIRS];
    const onrep_schema *ours = schemas->schema[ONR_OURS];
    onr_class_pair *classes = keep_array(match, theirs->class_count, sizeof *classes);
    if (!classes) return false;
    schemas->classes = classes;
    if (!find_partners(match, &schemas->partners, &theirs->class_names, &ours->class_names,
                       theirs->class_count, ours->class_count))
        return false;
    for (uint32_t id = 0; id < theirs->class_count; id++) {
        onr_class_pair *pair = &classes[id];
        uint32_t partner = schemas->partners.of[ONR_THEIRS][id];
        const onr_class *type = pair->type[ONR_THEIRS] = &theirs->classes[id];
        if (partner == ONREP_NO_INDEX) continue;
        const onr_class *own = pair->type[ONR_OURS] = &ours->classes[partner];
        if (!pair_structs(match, &pair->state, &type->state, &own->state) ||
            !pair_structs(match, &pair->input, &type->input, &own->input) ||
            !pair_rpcs(match, pair))
            return false;
    }
    return true;
}

onrep_result onr_pair_schemas(onr_schema_pair *schemas, onr_heap *heap, const onrep_schema *theirs,
                              const onrep_schema *ours, onrep_error *error) {
    /* A struct that many fields share is paired anew for each, so this needs a limit of its own. */
    *schemas = (onr_schema_pair){.arena = {.heap = heap, .limit = ONR_MAX_READ_SCHEMA_BYTES},
                                 .schema = {theirs, ours}};
    pair_matcher match = {.arena = &schemas->arena};
    bool is_paired = pair_classes(&match, schemas);
    return is_paired ? ONREP_OK : onr_fail(error, match.error.code, "%s", match.error.message);
}

void onr_release_pairs(onr_schema_pair *schemas) {
    onr_arena_release(&schemas->arena);
}
