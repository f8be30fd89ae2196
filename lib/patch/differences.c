/* Walks the pairs of two schemas, and writes a line for each difference that the hash covers. */
#include "patch/differences.h"

#include <string.h>

#include "schema/json.h"
#include "schema/types.h"

enum {
    MAX_PLACE_BYTES = (ONREP_MAX_NESTING + 3) * (ONREP_MAX_NAME_BYTES + 16),
    MAX_QUOTED_BYTES = 72,
    MAX_QUOTED_LANES = 16,
    DRIVING_FLAGS = ONREP_PREDICTED | ONREP_OWNER_WRITTEN
};

typedef struct difference_walk {
    onr_comparison *comparison;
    const onr_class *type; /* ours, while the place lies within it; or NULL */
    onr_text place;        /* such as: class "enemy", field "life" */
    /* Why nothing within the place may differ in its values, or NULL. */
    const char *must_agree;
    uint32_t depth; /* of nested structs */
    bool is_report_full;
} difference_walk;

/* Returns what leave_place takes. */
static size_t enter_place(difference_walk *walk, const char *noun, const char *name) {
    size_t length = walk->place.length;
    onr_append(&walk->place, "%s%s", length ? ", " : "", noun);
    if (name) onr_append(&walk->place, " \"%s\"", name);
    return length;
}

static void leave_place(difference_walk *walk, size_t length) {
    walk->place.length = length;
    walk->place.bytes[length] = '\0';
}

/* Whether the report has the same line for a base of the class. */
static bool is_inherited_line(const difference_walk *walk, const char *what) {
    if (!walk->type) return false;
    const char *within = walk->place.bytes + strlen("class \"\"") + strlen(walk->type->desc->name);
    for (const onr_class *base = walk->type->base; base; base = base->base) {
        char line[MAX_PLACE_BYTES + sizeof(onrep_error)];
        onr_append(&(onr_text){line, sizeof line, 0}, "class \"%s\"%s: %s\n", base->desc->name,
                   within, what);
        if (walk->comparison->report->length && strstr(walk->comparison->report->bytes, line))
            return true;
    }
    return false;
}

static void add_report_line(difference_walk *walk, const char *prefix, const char *what) {
    static const char more[] = "...\n";
    onr_text *report = walk->comparison->report;
    if (!report || walk->is_report_full || is_inherited_line(walk, what)) return;
    size_t length = report->length;
    onr_append(report, "%s%s: %s\n", prefix, walk->place.bytes, what);
    if (report->length + sizeof more <= report->capacity) return;
    report->length = length;
    onr_append(report, "%s", more);
    walk->is_report_full = true;
}

/* Where both do not fit, the start of the place gives way. */
static void keep_if_first(onrep_error *first, const onr_text *place, const char *what) {
    if (first->code != ONREP_OK) return;
    size_t room = sizeof first->message - sizeof "...: ";
    room -= ONR_MIN(strlen(what), room - (ONREP_MAX_NAME_BYTES + 16));
    size_t skipped = place->length - ONR_MIN(place->length, room);
    onr_fail(first, ONREP_ERROR_SCHEMA, "%s%s: %s", skipped ? "..." : "", place->bytes + skipped,
             what);
}

/* `refusal` says why this cannot be bridged, and is NULL if it can. */
static void note_difference(difference_walk *walk, const char *refusal, const char *format, ...)
    ONR_PRINTF(3, 4);
static void note_difference(difference_walk *walk, const char *refusal, const char *format, ...) {
    onr_comparison *comparison = walk->comparison;
    onrep_error what;
    va_list values;
    va_start(values, format);
    onr_vfail(&what, ONREP_OK, format, values);
    va_end(values);
    keep_if_first(&comparison->first_difference, &walk->place, what.message);
    if (refusal) {
        onr_fail(&what, ONREP_OK, "%s; %s", what.message, refusal);
        keep_if_first(&comparison->first_refusal, &walk->place, what.message);
    }
    add_report_line(walk, refusal ? "refused: " : "", what.message);
}

static const char *if_live(const difference_walk *walk, const char *refusal) {
    return walk->comparison->is_live ? refusal : NULL;
}

static void note_values(difference_walk *walk, const char *refusal, const char *name,
                        const char *theirs, const char *ours) {
    const char *const *sides = walk->comparison->sides;
    note_difference(walk, refusal, "%s is %s on %s, but %s on %s", name, theirs, sides[ONR_THEIRS],
                    ours, sides[ONR_OURS]);
}

static void note_absence(difference_walk *walk, const char *refusal, onr_side bearer,
                         const char *noun, const char *name) {
    size_t outer = enter_place(walk, noun, name);
    note_difference(walk, refusal, "only %s has it", walk->comparison->sides[bearer]);
    leave_place(walk, outer);
}

static bool property_differs(const onr_property *property, const void *theirs, const void *ours) {
    if (!property->compared) return false;
    if (property->kind != ONR_PROPERTY_TEXT) {
        return (onr_property_bits(property, theirs) ^ onr_property_bits(property, ours)) &
               property->compared;
    }
    const char *a = onr_property_text(property, theirs);
    const char *b = onr_property_text(property, ours);
    return strcmp(a ? a : "", b ? b : "") != 0;
}

static void note_property(difference_walk *walk, const char *refusal, const onr_property *property,
                          const void *theirs, const void *ours) {
    char quoted[ONR_SIDES][MAX_QUOTED_BYTES];
    onr_append_property(&(onr_text){quoted[ONR_THEIRS], MAX_QUOTED_BYTES, 0}, property, theirs,
                        property->compared);
    onr_append_property(&(onr_text){quoted[ONR_OURS], MAX_QUOTED_BYTES, 0}, property, ours,
                        property->compared);
    note_values(walk, refusal, property->name, quoted[ONR_THEIRS], quoted[ONR_OURS]);
}

static void note_ambiguity(difference_walk *walk, const onr_partners *partners, const char *noun) {
    if (!partners->ambiguous) return;
    char name[ONREP_MAX_NAME_BYTES + 1];
    onr_copy_printable(name, sizeof name, partners->ambiguous, partners->ambiguous_length);
    size_t outer = enter_place(walk, noun, name);
    note_difference(walk, "a name keeps one meaning in all versions",
                    "by its former names, one side has two things for the other's one");
    leave_place(walk, outer);
}

/* Notes a thing that one side has before an earlier one of the other's. `latest` starts at 0. */
static void check_order(difference_walk *walk, const char *refusal, uint32_t their_index,
                        uint32_t our_index, uint32_t *latest) {
    const char *const *sides = walk->comparison->sides;
    if (our_index < *latest) {
        note_difference(walk, refusal, "the order differs: it is number %u on %s, but %u on %s",
                        their_index, sides[ONR_THEIRS], our_index, sides[ONR_OURS]);
    }
    *latest = our_index;
}

/* Both machines compute such a field, or the client codes it, so they must see it alike. */
static const char *why_field_must_agree(const difference_walk *walk, uint32_t flags) {
    if (!(flags & DRIVING_FLAGS)) return walk->must_agree;
    return if_live(walk, flags & ONREP_PREDICTED ? "a predicted field cannot differ"
                                                 : "an owner-written field cannot differ");
}

static const char *judge_field_property(const difference_walk *walk, const onr_field_pair *pair,
                                        const onr_property *property) {
    if (pair->obstacle && strcmp(pair->obstacle, property->name) == 0)
        return "that cannot be converted";
    uint32_t flags = pair->field[ONR_THEIRS]->desc->flags ^ pair->field[ONR_OURS]->desc->flags;
    switch (property->offset) {
    case offsetof(onrep_field_desc, name):
    case offsetof(onrep_field_desc, condition):
        return NULL;
    case offsetof(onrep_field_desc, flags):
        return flags & DRIVING_FLAGS ? walk->must_agree : NULL;
    default:
        return walk->must_agree;
    }
}

static bool has_same_default_lanes(const onr_class_pair *owner, const onr_field_pair *pair) {
    onr_source lanes[ONR_SIDES];
    for (int side = 0; side < ONR_SIDES; side++)
        lanes[side] = onr_default_lanes(owner->type[side], pair->field[side]);
    for (uint32_t i = 0; i < ONR_MAX(lanes[ONR_THEIRS].count, lanes[ONR_OURS].count); i++) {
        if (onr_source_lane(lanes[ONR_THEIRS], i) != onr_source_lane(lanes[ONR_OURS], i))
            return false;
    }
    return true;
}

/* False if it is too long to quote. */
static bool quote_default(const onr_class *type, const onr_field *field, char *quoted) {
    if (field->lane_count > MAX_QUOTED_LANES) return false;
    onr_text text = {.capacity = MAX_QUOTED_BYTES};
    text.bytes = quoted;
    onr_append_value(&text, field, type->desc->defaults);
    return text.length < text.capacity;
}

static void compare_defaults(difference_walk *walk, const onr_class_pair *owner,
                             const onr_field_pair *pair) {
    if (pair->obstacle || (pair->is_alike && has_same_default_lanes(owner, pair))) return;
    char theirs[MAX_QUOTED_BYTES];
    char ours[MAX_QUOTED_BYTES];
    bool is_quoted = quote_default(owner->type[ONR_THEIRS], pair->field[ONR_THEIRS], theirs) &&
                     quote_default(owner->type[ONR_OURS], pair->field[ONR_OURS], ours);
    /* Another size or other members make another text, but have a line already. */
    bool is_single = !pair->members && !pair->field[ONR_OURS]->desc->capacity;
    if (is_quoted && (pair->is_alike || is_single) && strcmp(theirs, ours) != 0) {
        note_values(walk, NULL, "its default", theirs, ours);
    } else if (pair->is_alike) {
        note_difference(walk, NULL, "its default differs");
    }
}

/* `owner` is NULL unless the struct is a class's state. */
static void compare_structs(difference_walk *walk, const onr_struct_pair *pair, const char *noun,
                            const onr_class_pair *owner);

static void compare_fields(difference_walk *walk, const onr_field_pair *pair) {
    onrep_field_desc theirs = onr_portable_field(pair->field[ONR_THEIRS]);
    onrep_field_desc ours = onr_portable_field(pair->field[ONR_OURS]);
    const char *outer_reason = walk->must_agree;
    walk->must_agree = why_field_must_agree(walk, theirs.flags | ours.flags);
    for (const onr_property *property = onr_field_properties(); property->name; property++) {
        if (!property_differs(property, &theirs, &ours)) continue;
        note_property(walk, judge_field_property(walk, pair, property), property, &theirs, &ours);
    }
    walk->depth++;
    if (pair->members) compare_structs(walk, pair->members, "member", NULL);
    walk->depth--;
    walk->must_agree = outer_reason;
}

static void compare_structs(difference_walk *walk, const onr_struct_pair *pair, const char *noun,
                            const onr_class_pair *owner) {
    note_ambiguity(walk, &pair->partners, noun);
    uint32_t latest = 0;
    for (uint32_t i = 0; i < pair->partners.count[ONR_THEIRS]; i++) {
        const onr_field *ours = pair->fields[i].field[ONR_OURS];
        if (!ours) continue;
        size_t outer = enter_place(walk, noun, ours->desc->name);
        compare_fields(walk, &pair->fields[i]);
        if (owner) compare_defaults(walk, owner, &pair->fields[i]);
        /* A client sends fields in the server's order, but each one's lanes as they lie. */
        check_order(walk, walk->depth > 0 ? walk->must_agree : NULL, i, ours->index, &latest);
        leave_place(walk, outer);
    }
    for (onr_side side = ONR_THEIRS; side < ONR_SIDES; side++) {
        for (uint32_t i = 0; i < pair->partners.count[side]; i++) {
            const onrep_field_desc *desc = pair->layout[side]->fields[i].desc;
            if (pair->partners.of[side][i] == ONREP_NO_INDEX)
                note_absence(walk, why_field_must_agree(walk, desc->flags), side, noun, desc->name);
        }
    }
}

static void compare_inputs(difference_walk *walk, const onr_class_pair *pair) {
    const char *refusal = if_live(walk, "an input cannot differ");
    bool has_theirs = pair->type[ONR_THEIRS]->desc->input != NULL;
    if (has_theirs != (pair->type[ONR_OURS]->desc->input != NULL)) {
        note_absence(walk, refusal, has_theirs ? ONR_THEIRS : ONR_OURS, "input", NULL);
        return;
    }
    walk->must_agree = refusal;
    compare_structs(walk, &pair->input, "input", NULL);
    walk->must_agree = NULL;
}

static void compare_rpc(difference_walk *walk, const onr_rpc_pair *pair) {
    const onrep_rpc_desc *theirs = pair->rpc[ONR_THEIRS]->desc;
    const onrep_rpc_desc *ours = pair->rpc[ONR_OURS]->desc;
    for (const onr_property *property = onr_rpc_properties(); property->name; property++) {
        if (!property_differs(property, theirs, ours)) continue;
        bool is_other_call = property->offset == offsetof(onrep_rpc_desc, kind) ||
                             (property->offset == offsetof(onrep_rpc_desc, flags) &&
                              (theirs->flags ^ ours->flags) & ONREP_UNRELIABLE);
        note_property(walk, is_other_call ? if_live(walk, "give such an RPC a new name") : NULL,
                      property, theirs, ours);
    }
    compare_structs(walk, &pair->args, "argument", NULL);
}

static void compare_rpcs(difference_walk *walk, const onr_class_pair *pair) {
    const onr_partners *partners = &pair->rpc_partners;
    note_ambiguity(walk, partners, "RPC");
    uint32_t latest = 0;
    for (uint32_t i = 0; i < partners->count[ONR_THEIRS]; i++) {
        const onr_rpc *ours = pair->rpcs[i].rpc[ONR_OURS];
        if (!ours) continue;
        size_t outer = enter_place(walk, "RPC", ours->desc->name);
        compare_rpc(walk, &pair->rpcs[i]);
        check_order(walk, NULL, i, ours->index, &latest);
        leave_place(walk, outer);
    }
    for (onr_side side = ONR_THEIRS; side < ONR_SIDES; side++) {
        for (uint32_t i = 0; i < partners->count[side]; i++) {
            if (partners->of[side][i] == ONREP_NO_INDEX)
                note_absence(walk, NULL, side, "RPC", pair->type[side]->rpcs[i].desc->name);
        }
    }
}

static void compare_class(difference_walk *walk, const onr_class_pair *pair) {
    const onrep_class_desc *theirs = pair->type[ONR_THEIRS]->desc;
    const onrep_class_desc *ours = pair->type[ONR_OURS]->desc;
    for (const onr_property *property = onr_class_properties(); property->name; property++) {
        if (property_differs(property, theirs, ours))
            note_property(walk, NULL, property, theirs, ours);
    }
    walk->type = pair->type[ONR_OURS];
    compare_structs(walk, &pair->state, "field", pair);
    compare_inputs(walk, pair);
    compare_rpcs(walk, pair);
    walk->type = NULL;
}

void onr_find_differences(const onr_schema_pair *schemas, onr_comparison *comparison) {
    char place[MAX_PLACE_BYTES] = "";
    difference_walk walk = {.comparison = comparison, .place = {place, sizeof place, 0}};
    const onr_partners *partners = &schemas->partners;
    note_ambiguity(&walk, partners, "class");
    uint32_t latest = 0;
    for (uint32_t id = 0; id < partners->count[ONR_THEIRS]; id++) {
        const onr_class *ours = schemas->classes[id].type[ONR_OURS];
        if (!ours) continue;
        size_t outer = enter_place(&walk, "class", ours->desc->name);
        compare_class(&walk, &schemas->classes[id]);
        check_order(&walk, NULL, id, ours->id, &latest);
        leave_place(&walk, outer);
    }
    for (onr_side side = ONR_THEIRS; side < ONR_SIDES; side++) {
        for (uint32_t id = 0; id < partners->count[side]; id++) {
            if (partners->of[side][id] == ONREP_NO_INDEX)
                note_absence(&walk, NULL, side, "class",
                             schemas->schema[side]->classes[id].desc->name);
        }
    }
}
