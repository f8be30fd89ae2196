/* A game with a field of every type, and a level, for the tests of saves and recordings. It needs
 * no cmocka, so that the fuzzers can play it too. */
#ifndef ONREP_TESTS_SUPPORT_REALM_H
#define ONREP_TESTS_SUPPORT_REALM_H

#include <stdbool.h>

#include "onrep/onrep.h"

typedef struct gem {
    int16_t id;
    float weight;
} gem;

typedef struct deed {
    int64_t number;
    onrep_actor land;
    onrep_peer witness;
    char motto[6];
} deed;

typedef struct knight {
    float position[3], facing, lean[4], speed;
    double longitude[2];
    int64_t gold;
    int32_t life, mood, plan, crest, badge;
    onrep_actor foe;
    onrep_peer liege;
    bool is_mounted;
    char name[12];
    uint8_t seal[5], map[300];
    uint16_t map_size, gem_count, ranks[3];
    gem gems[4];
    int32_t undeclared;
} knight;

enum knight_field {
    KNIGHT_POSITION, /* glides, in steps of 0.01 */
    KNIGHT_FACING,
    KNIGHT_LEAN,
    KNIGHT_SPEED,
    KNIGHT_LONGITUDE,
    KNIGHT_GOLD,  /* for the owner only, and reset when hidden */
    KNIGHT_LIFE,  /* 0 to 1,000; 100 by default; gives OnReps */
    KNIGHT_MOOD,  /* transient */
    KNIGHT_PLAN,  /* never sent */
    KNIGHT_CREST, /* custom */
    KNIGHT_BADGE, /* initial only */
    KNIGHT_FOE,
    KNIGHT_LIEGE,
    KNIGHT_IS_MOUNTED,
    KNIGHT_NAME,
    KNIGHT_SEAL,
    KNIGHT_MAP, /* streamed */
    KNIGHT_RANKS,
    KNIGHT_GEMS,
    KNIGHT_DEEDS, /* a collection */
    KNIGHT_FIELDS
};

/* All have the same state and RPCs. */
enum realm_class {
    KNIGHT,
    SPY,   /* relevant to its group */
    SCOUT, /* relevant within 100, and kept when irrelevant */
    SPARK, /* transient */
    REALM_CLASSES
};

enum realm_rpc {
    PROCLAIM,
    WHISPER,
    PETITION
}; /* Multicast, Client and Server; each takes a deed */

/* Descriptors that a test may change, as a patch would. They point into the struct. */
typedef struct realm_plan {
    onrep_field_desc fields[KNIGHT_FIELDS], gem_fields[2], deed_fields[4];
    onrep_struct_desc state, gem, deed;
    onrep_rpc_desc rpcs[3];
    onrep_class_desc classes[REALM_CLASSES];
    onrep_schema_desc schema;
    knight defaults;
} realm_plan;

void draw_realm(realm_plan *plan);

/* "keep": a knight with 7 life, two more, and a spark. Each one's user pointer is its placement. */
enum { GATE = 10, TOWER = 20, WELL = 30, TORCH = 40, KEEP_PLACEMENTS = 4 };
extern const onrep_placement_desc keep_placements[KEEP_PLACEMENTS];
extern const onrep_level_desc keep;

/* A knight whose every field, but for its references, follows from the number, and is not round. */
knight knight_numbered(int32_t number);

/* Plays one tick of a story that uses all that the two formats hold. It starts in the level "keep",
 * and its owner is `peer`. It never changes, since the fixtures were made with it. */
enum { STORY_TICKS = 40 };
void tell_story(onrep_world *server, onrep_peer peer);

#endif
