/* The game that the random test plays: one state struct, and classes that differ in who sees it. */
#ifndef RANDOM_GAME_H
#define RANDOM_GAME_H

#include <stdbool.h>

#include "onrep/onrep.h"

enum { RADIUS = 40, EXTENT = 64, MAX_LIFE = 100000, ITEM_KEYS = 12, MAX_POWER = 100 };

typedef struct item {
    uint16_t key;
    uint16_t amount;
} item;

/* A full list, like each full streamed field, is too long for one turn, and goes in parts. */
typedef struct thing {
    onrep_actor target;
    double odometer; /* tells which moment a view shows: see views.c */
    float position[3];
    int32_t life;
    uint32_t score;
    int32_t guess; /* the field that clients predict */
    uint32_t initial_only, owner_only, skip_owner, initial_or_owner, group_only, custom;
    uint32_t list_count, item_count, blob_size, chart_size, diary_size;
    char name[24];
    char secret[12];
    item items[8];
    uint32_t list[340];
    uint8_t blob[1400];
    uint8_t chart[2300]; /* the streamed field that clients predict */
    uint8_t diary[1100];
} thing;

enum field {
    FIELD_POSITION,
    FIELD_ODOMETER,
    FIELD_LIFE,
    FIELD_SCORE,
    FIELD_TARGET,
    FIELD_GUESS,
    FIELD_INITIAL_ONLY,
    FIELD_OWNER_ONLY,
    FIELD_SKIP_OWNER,
    FIELD_INITIAL_OR_OWNER,
    FIELD_GROUP_ONLY,
    FIELD_CUSTOM,
    FIELD_NAME,
    FIELD_SECRET,
    FIELD_LIST,
    FIELD_ITEMS,
    FIELD_BLOB, /* from here on they are streamed */
    FIELD_CHART,
    FIELD_DIARY,
    FIELD_COUNT
};

/* Every class has all of them. */
enum rpc {
    RPC_SERVER,
    RPC_SERVER_UNRELIABLE,
    RPC_CLIENT,
    RPC_CLIENT_UNRELIABLE,
    RPC_MULTICAST,
    RPC_MULTICAST_OTHERS,
    RPC_MULTICAST_UNRELIABLE,
    RPC_MULTICAST_UNORDERED,
    RPC_COUNT
};

typedef struct call_args {
    onrep_actor subject;
    uint32_t id;
    int32_t power; /* the validator refuses 0 */
    uint32_t payload_size;
    uint8_t payload[2600];
} call_args;

enum { CLASS_COUNT = 9 };

/* One more class, where a match has motion. It has a model of its own, in puppets.c. */
enum { CLASS_PUPPET = CLASS_COUNT, MAX_PUSH = 3 };

typedef struct puppet {
    int32_t distance; /* predicted: the sum of all pushes */
    uint32_t pose;    /* owner-written */
} puppet;

typedef struct puppet_input {
    uint8_t giver; /* the machine, or 0 in an input of zeros */
    uint8_t push;
} puppet_input;

typedef struct game_options {
    onrep_event_fn on_event; /* gets every event, RPCs included */
    double update_rates[CLASS_COUNT];
    onrep_event_fn on_step; /* NULL for a match without motion */
    onrep_validate_fn validate_write;
} game_options;

extern const thing thing_defaults;
extern const onrep_field_desc thing_fields[FIELD_COUNT];

onrep_schema *game_schema(const game_options *options);

bool is_same_field(const thing *a, const thing *b, uint32_t field);
void copy_field(thing *to, const thing *from, uint32_t field);

#endif
