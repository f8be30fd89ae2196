/* Declares the random test's fields, RPCs and classes. */
#include "game.h"

#include <string.h>

const thing thing_defaults = {.life = 100, .owner_only = 7, .name = "nobody"};

static const onrep_field_desc item_fields[] = {
    ONREP_FIELD(item, key, ONREP_U16),
    ONREP_FIELD(item, amount, ONREP_U16),
};

#define WATCHED(member, ...) ONREP_FIELD(thing, member, __VA_ARGS__, .flags = ONREP_NOTIFY)

const onrep_field_desc thing_fields[FIELD_COUNT] = {
    ONREP_FIELD(thing, position, ONREP_VEC3, .min = -EXTENT, .max = EXTENT, .step = 0.25,
                .flags = ONREP_NOTIFY | ONREP_POSITION),
    WATCHED(odometer, ONREP_F64),
    WATCHED(life, ONREP_I32, .int_max = MAX_LIFE),
    ONREP_FIELD(thing, score, ONREP_U32, .flags = ONREP_NOTIFY | ONREP_NOTIFY_AUTHORITY),
    WATCHED(target, ONREP_ACTOR),
    WATCHED(guess, ONREP_I32),
    WATCHED(initial_only, ONREP_U32, .condition = ONREP_COND_INITIAL_ONLY),
    WATCHED(owner_only, ONREP_U32, .condition = ONREP_COND_OWNER_ONLY),
    WATCHED(skip_owner, ONREP_U32, .condition = ONREP_COND_SKIP_OWNER),
    WATCHED(initial_or_owner, ONREP_U32, .condition = ONREP_COND_INITIAL_OR_OWNER),
    WATCHED(group_only, ONREP_U32, .condition = ONREP_COND_GROUP),
    WATCHED(custom, ONREP_U32, .condition = ONREP_COND_CUSTOM),
    WATCHED(name, ONREP_STRING),
    WATCHED(secret, ONREP_STRING, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_ARRAY(thing, list, ONREP_U32, ONREP_COUNTED_BY(thing, list_count), .flags = ONREP_NOTIFY),
    ONREP_ARRAY(thing, items, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(thing, item_count), .key = "key", .flags = ONREP_NOTIFY),
    ONREP_FIELD(thing, blob, ONREP_BYTES, ONREP_COUNTED_BY(thing, blob_size),
                .flags = ONREP_NOTIFY | ONREP_STREAMED),
    ONREP_FIELD(thing, chart, ONREP_BYTES, ONREP_COUNTED_BY(thing, chart_size),
                .flags = ONREP_NOTIFY | ONREP_STREAMED),
    ONREP_FIELD(thing, diary, ONREP_BYTES, ONREP_COUNTED_BY(thing, diary_size),
                .flags = ONREP_NOTIFY | ONREP_STREAMED, .condition = ONREP_COND_OWNER_ONLY),
};

static const onrep_field_desc call_fields[] = {
    ONREP_FIELD(call_args, subject, ONREP_ACTOR),
    ONREP_FIELD(call_args, id, ONREP_U32),
    ONREP_FIELD(call_args, power, ONREP_I32, .int_max = MAX_POWER),
    ONREP_FIELD(call_args, payload, ONREP_BYTES, ONREP_COUNTED_BY(call_args, payload_size)),
};

static const onrep_field_desc puppet_fields[] = {
    ONREP_FIELD(puppet, distance, ONREP_I32, .flags = ONREP_PREDICTED),
    ONREP_FIELD(puppet, pose, ONREP_U32, .flags = ONREP_OWNER_WRITTEN),
};

static const onrep_field_desc input_fields[] = {
    ONREP_FIELD(puppet_input, giver, ONREP_U8),
    ONREP_FIELD(puppet_input, push, ONREP_U8, .int_max = MAX_PUSH),
};

static int32_t has_power(onrep_world *world, const onrep_event *event) {
    (void)world;
    return ((const call_args *)event->data)->power != 0;
}

#define CALL(...)                                                                                  \
    ONREP_RPC(__VA_ARGS__, ONREP_ARGS(call_args, call_fields), .handler = options->on_event,       \
              .validate = has_power)

/* A class replicates the first `count` fields, since simple classes may take other paths. */
#define CLASS(count, ...)                                                                          \
    ONREP_CLASS(__VA_ARGS__, ONREP_RPCS(rpcs), .defaults = &thing_defaults,                        \
                .state = ONREP_DESC(onrep_struct_desc, .struct_size = sizeof(thing),               \
                                    .field_count = (count), .fields = fields))

onrep_schema *game_schema(const game_options *options) {
    onrep_field_desc fields[FIELD_COUNT];
    memcpy(fields, thing_fields, sizeof fields);
    if (options->on_step) fields[FIELD_ODOMETER].flags |= ONREP_INTERPOLATE;
    const onrep_rpc_desc rpcs[RPC_COUNT] = {
        CALL("ask", ONREP_RPC_SERVER),
        CALL("hint", ONREP_RPC_SERVER, .flags = ONREP_UNRELIABLE),
        CALL("tell", ONREP_RPC_CLIENT),
        CALL("whisper", ONREP_RPC_CLIENT, .flags = ONREP_UNRELIABLE),
        CALL("announce", ONREP_RPC_MULTICAST),
        CALL("gossip", ONREP_RPC_MULTICAST, .flags = ONREP_SKIP_OWNER),
        CALL("flash", ONREP_RPC_MULTICAST, .flags = ONREP_UNRELIABLE),
        CALL("spark", ONREP_RPC_MULTICAST, .flags = ONREP_UNRELIABLE | ONREP_UNORDERED),
    };
    onrep_class_desc classes[] = {
        CLASS(FIELD_COUNT, "hero", .priority = 4),
        CLASS(FIELD_INITIAL_ONLY, "ball", .flags = ONREP_OUTLIVES_OWNER),
        CLASS(FIELD_NAME, "flag", .flags = ONREP_COMPARE_EVERY_TICK),
        CLASS(FIELD_COUNT, "purse", .relevancy = ONREP_RELEVANT_TO_OWNER),
        CLASS(FIELD_COUNT, "table", .relevancy = ONREP_RELEVANT_TO_GROUP,
              .flags = ONREP_OUTLIVES_OWNER),
        CLASS(FIELD_LIST, "door", .relevancy = ONREP_RELEVANT_TO_GROUP,
              .flags = ONREP_KEEP_WHEN_IRRELEVANT),
        CLASS(FIELD_NAME, "wolf", .relevancy = ONREP_RELEVANT_NEARBY, .radius = RADIUS),
        CLASS(FIELD_INITIAL_ONLY, "bird", .relevancy = ONREP_RELEVANT_NEARBY, .radius = RADIUS),
        CLASS(FIELD_COUNT, "tower", .relevancy = ONREP_RELEVANT_NEARBY, .radius = RADIUS,
              .flags = ONREP_KEEP_WHEN_IRRELEVANT),
        ONREP_CLASS("puppet", ONREP_STATE(puppet, puppet_fields),
                    ONREP_INPUT(puppet_input, input_fields), .flags = ONREP_OUTLIVES_OWNER,
                    .on_step = options->on_step, .validate_write = options->validate_write),
    };
    for (int i = 0; i < CLASS_COUNT; i++) classes[i].update_rate = options->update_rates[i];
    onrep_schema_desc schema = *ONREP_SCHEMA(classes);
    if (!options->on_step) schema.class_count = CLASS_COUNT;
    return onrep_schema_create(&schema, NULL);
}

static size_t bytes_in_use(const thing *state, uint32_t field) {
    if (field == FIELD_NAME) return strlen(state->name) + 1;
    if (field == FIELD_SECRET) return strlen(state->secret) + 1;
    if (field == FIELD_LIST) return state->list_count * sizeof state->list[0];
    if (field == FIELD_ITEMS) return state->item_count * sizeof state->items[0];
    if (field == FIELD_BLOB) return state->blob_size;
    if (field == FIELD_CHART) return state->chart_size;
    if (field == FIELD_DIARY) return state->diary_size;
    return thing_fields[field].element_size;
}

bool is_same_field(const thing *a, const thing *b, uint32_t field) {
    size_t offset = thing_fields[field].offset;
    size_t size = bytes_in_use(a, field);
    return size == bytes_in_use(b, field) &&
           memcmp((const char *)a + offset, (const char *)b + offset, size) == 0;
}

void copy_field(thing *to, const thing *from, uint32_t field) {
    const onrep_field_desc *desc = &thing_fields[field];
    memcpy((char *)to + desc->offset, (const char *)from + desc->offset, bytes_in_use(from, field));
    memcpy((char *)to + desc->count_offset, (const char *)from + desc->count_offset,
           desc->count_size);
}
