/* The tables of properties, and the names of their values. */
#include "schema/properties.h"

#include "base/text.h"
#include "schema/types.h"

#define ENDS_WITH(type, member) (offsetof(type, member) + sizeof(void *) == sizeof(type))
_Static_assert(ENDS_WITH(onrep_field_desc, reserved_ptr) &&
                   ENDS_WITH(onrep_rpc_desc, reserved_ptr) &&
                   ENDS_WITH(onrep_class_desc, former_names),
               "a descriptor has grown: add its new members to the end of its table here");

#define NAMED(value)                                                                               \
    { #value, value }
#define PROPERTY(type, member, ...)                                                                \
    { #member, offsetof(type, member), __VA_ARGS__ }
#define ALL_BITS UINT64_MAX

const onr_property *onr_class_properties(void) {
    static const onr_enumerator flags[] = {NAMED(ONREP_OUTLIVES_OWNER),
                                           NAMED(ONREP_COMPARE_EVERY_TICK),
                                           NAMED(ONREP_KEEP_WHEN_IRRELEVANT),
                                           NAMED(ONREP_PREDICTED_SPAWN),
                                           NAMED(ONREP_OWN_SETTINGS),
                                           NAMED(ONREP_OUTLIVES_LEVEL),
                                           NAMED(ONREP_NOTIFY_RELATIONS),
                                           NAMED(ONREP_TRANSIENT_CLASS),
                                           NAMED(ONREP_NO_EXTRAPOLATION),
                                           NAMED(ONREP_LONG_EXTRAPOLATION),
                                           NAMED(ONREP_STEPPED),
                                           {0}};
    static const onr_enumerator relevancies[] = {NAMED(ONREP_RELEVANT_TO_ALL),
                                                 NAMED(ONREP_RELEVANT_TO_OWNER),
                                                 NAMED(ONREP_RELEVANT_TO_GROUP),
                                                 NAMED(ONREP_RELEVANT_NEARBY),
                                                 {0}};
    static const onr_property table[] = {
        PROPERTY(onrep_class_desc, name, ONR_PROPERTY_TEXT, ALL_BITS, NULL),
        PROPERTY(onrep_class_desc, former_names, ONR_PROPERTY_TEXT, 0, NULL),
        PROPERTY(onrep_class_desc, base, ONR_PROPERTY_TEXT, 0, NULL),
        PROPERTY(onrep_class_desc, flags, ONR_PROPERTY_FLAGS,
                 ONREP_KEEP_WHEN_IRRELEVANT | ONREP_PREDICTED_SPAWN | ONREP_OUTLIVES_LEVEL, flags),
        PROPERTY(onrep_class_desc, relevancy, ONR_PROPERTY_CHOICE, 0, relevancies),
        PROPERTY(onrep_class_desc, radius, ONR_PROPERTY_REAL, 0, NULL),
        PROPERTY(onrep_class_desc, priority, ONR_PROPERTY_REAL, 0, NULL),
        PROPERTY(onrep_class_desc, update_rate, ONR_PROPERTY_REAL, 0, NULL),
        {0}};
    return table;
}

const onr_property *onr_field_properties(void) {
    static const onr_enumerator types[] = {
        NAMED(ONREP_BOOL),  NAMED(ONREP_I8),     NAMED(ONREP_U8),         NAMED(ONREP_I16),
        NAMED(ONREP_U16),   NAMED(ONREP_I32),    NAMED(ONREP_U32),        NAMED(ONREP_I64),
        NAMED(ONREP_U64),   NAMED(ONREP_F32),    NAMED(ONREP_F64),        NAMED(ONREP_VEC2),
        NAMED(ONREP_VEC3),  NAMED(ONREP_ANGLE),  NAMED(ONREP_QUAT),       NAMED(ONREP_ACTOR),
        NAMED(ONREP_PEER),  NAMED(ONREP_STRING), NAMED(ONREP_BYTES),      NAMED(ONREP_STRUCT),
        NAMED(ONREP_DVEC2), NAMED(ONREP_DVEC3),  NAMED(ONREP_COLLECTION), {0}};
    static const onr_enumerator conditions[] = {NAMED(ONREP_COND_NONE),
                                                NAMED(ONREP_COND_INITIAL_ONLY),
                                                NAMED(ONREP_COND_OWNER_ONLY),
                                                NAMED(ONREP_COND_SKIP_OWNER),
                                                NAMED(ONREP_COND_INITIAL_OR_OWNER),
                                                NAMED(ONREP_COND_GROUP),
                                                NAMED(ONREP_COND_CUSTOM),
                                                NAMED(ONREP_COND_NEVER),
                                                {0}};
    static const onr_enumerator flags[] = {
        NAMED(ONREP_NOTIFY),        NAMED(ONREP_NOTIFY_AUTHORITY),
        NAMED(ONREP_STREAMED),      NAMED(ONREP_POSITION),
        NAMED(ONREP_INTERPOLATE),   NAMED(ONREP_PREDICTED),
        NAMED(ONREP_OWNER_WRITTEN), NAMED(ONREP_RESET_WHEN_HIDDEN),
        NAMED(ONREP_TRANSIENT),     {0}};
    static const onr_property table[] = {
        PROPERTY(onrep_field_desc, name, ONR_PROPERTY_TEXT, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, type, ONR_PROPERTY_CHOICE, ALL_BITS, types),
        PROPERTY(onrep_field_desc, flags, ONR_PROPERTY_FLAGS,
                 ONREP_STREAMED | ONREP_INTERPOLATE | ONREP_PREDICTED | ONREP_OWNER_WRITTEN, flags),
        PROPERTY(onrep_field_desc, condition, ONR_PROPERTY_CHOICE, ALL_BITS, conditions),
        PROPERTY(onrep_field_desc, int_min, ONR_PROPERTY_BOUND, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, int_max, ONR_PROPERTY_BOUND, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, min, ONR_PROPERTY_REAL, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, max, ONR_PROPERTY_REAL, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, step, ONR_PROPERTY_REAL, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, element_size, ONR_PROPERTY_NUMBER, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, capacity, ONR_PROPERTY_NUMBER, ALL_BITS, NULL),
        {"is_counted", offsetof(onrep_field_desc, count_size), ONR_PROPERTY_BOOL, ALL_BITS, NULL},
        PROPERTY(onrep_field_desc, key, ONR_PROPERTY_TEXT, ALL_BITS, NULL),
        PROPERTY(onrep_field_desc, former_names, ONR_PROPERTY_TEXT, 0, NULL),
        {0}};
    return table;
}

const onr_property *onr_rpc_properties(void) {
    static const onr_enumerator kinds[] = {
        NAMED(ONREP_RPC_SERVER), NAMED(ONREP_RPC_CLIENT), NAMED(ONREP_RPC_MULTICAST), {0}};
    static const onr_enumerator flags[] = {NAMED(ONREP_UNRELIABLE),
                                           NAMED(ONREP_UNORDERED),
                                           NAMED(ONREP_SKIP_OWNER),
                                           NAMED(ONREP_TIMED),
                                           {0}};
    static const onr_property table[] = {
        PROPERTY(onrep_rpc_desc, name, ONR_PROPERTY_TEXT, ALL_BITS, NULL),
        PROPERTY(onrep_rpc_desc, kind, ONR_PROPERTY_CHOICE, ALL_BITS, kinds),
        PROPERTY(onrep_rpc_desc, flags, ONR_PROPERTY_FLAGS, ALL_BITS, flags),
        PROPERTY(onrep_rpc_desc, max_per_second, ONR_PROPERTY_REAL, 0, NULL),
        PROPERTY(onrep_rpc_desc, former_names, ONR_PROPERTY_TEXT, 0, NULL),
        {0}};
    return table;
}

static const onr_property *flags_property(const onr_property *table) {
    while (table->kind != ONR_PROPERTY_FLAGS) table++;
    return table;
}

uint32_t onr_known_flags(const onr_property *table) {
    uint32_t known = 0;
    for (const onr_enumerator *flag = flags_property(table)->enumerators; flag->name; flag++)
        known |= flag->value;
    return known;
}

uint32_t onr_compared_flags(const onr_property *table) {
    return (uint32_t)flags_property(table)->compared;
}

const char *onr_property_text(const onr_property *property, const void *desc) {
    const char *text;
    memcpy(&text, (const uint8_t *)desc + property->offset, sizeof text);
    return text;
}

uint64_t onr_property_bits(const onr_property *property, const void *desc) {
    const uint8_t *at = (const uint8_t *)desc + property->offset;
    bool is_real = property->kind == ONR_PROPERTY_REAL;
    if (is_real && onr_load_real(at, sizeof(double)) == 0) return 0;
    return onr_load_unsigned(at, is_real || property->kind == ONR_PROPERTY_BOUND ? 8 : 4);
}

bool onr_has_property(const onr_property *property, const void *desc) {
    return property->kind == ONR_PROPERTY_TEXT ? onr_property_text(property, desc) != NULL
                                               : onr_property_bits(property, desc) != 0;
}

onrep_field_desc onr_portable_field(const onr_field *field) {
    onrep_field_desc desc = *field->desc;
    if (onr_type_of(desc.type)->family != ONR_FAMILY_BYTES) desc.element_size = 0;
    if (desc.on_rep) desc.flags |= ONREP_NOTIFY;
    desc.count_size = desc.count_size != 0;
    return desc;
}

onrep_class_desc onr_portable_class(const onr_class *type) {
    onrep_class_desc desc = *type->desc;
    /* It is written with all that it inherits. */
    if (type->base) desc.flags |= ONREP_OWN_SETTINGS;
    return desc;
}

void onr_portable_name(const onr_layout *layout, char name[ONREP_MAX_NAME_BYTES + 1]) {
    const char *given = layout->desc->name ? layout->desc->name : "";
    onr_copy_printable(name, ONREP_MAX_NAME_BYTES + 1, given, strlen(given));
}
