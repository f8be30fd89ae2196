/* A level as every machine loads it: its placements in the order of their keys, and its identity.
 *
 * A placement's place in that order is its rank. Its handle is the level's first plus its rank, so
 * one number from the server names them all. */
#ifndef ONR_ACTORS_LEVEL_H
#define ONR_ACTORS_LEVEL_H

#include "actors/registry.h"
#include "onrep/level.h"

#define ONR_HANDLE_PLACED ((uint64_t)1 << 50)

typedef struct onr_placement {
    uint64_t key;
    const onr_class *type;
    void *user;
    const void *state;
    bool has_own_state; /* or else that is the class's defaults */
    onr_blob **blobs;   /* that state as it travels; a NULL blob is the class's default */
    uint32_t *lanes;
} onr_placement;

typedef struct onr_level {
    uint64_t hash;     /* never 0, which stands for no level */
    onrep_actor first; /* 0 on a client until the server has said */
    uint64_t tick;     /* in which the server loaded it */
    uint64_t *gone; /* a bit for each rank: the end of that actor has been sent, or has arrived */
    onr_placement *placements;
    uint32_t count;
    uint8_t *values; /* what the placements point to */
    size_t values_size;
    char name[ONREP_MAX_LEVEL_NAME_BYTES + 1];
} onr_level;

/* Returns NULL after leaving an error. `scratch` has room for the lanes of any blob. */
onr_level *onr_level_create(onr_registry *registry, const onrep_level_desc *desc, uint32_t *scratch,
                            onrep_error *error);

/* Takes NULL. Its actors are not touched. */
void onr_level_destroy(onr_heap *heap, onr_level *level);

static inline uint64_t onr_level_hash(const onr_registry *registry) {
    return registry->level ? registry->level->hash : 0;
}

/* Both take a NULL level, and return ONREP_NO_INDEX for what is not of this one. */
uint32_t onr_rank_of_key(const onr_level *level, uint64_t key);

static inline uint32_t onr_rank_of(const onr_level *level, onrep_actor handle) {
    bool is_placed = level && level->first && handle - level->first < level->count;
    return is_placed ? (uint32_t)(handle - level->first) : ONREP_NO_INDEX;
}

static inline size_t onr_rank_set_bytes(const onr_level *level) {
    return ((size_t)level->count + 63) / 64 * sizeof(uint64_t);
}

static inline bool onr_has_rank(const uint64_t *set, uint32_t rank) {
    return set[rank / 64] >> rank % 64 & 1;
}

static inline void onr_add_rank(uint64_t *set, uint32_t rank) {
    set[rank / 64] |= (uint64_t)1 << rank % 64;
}

/* Does nothing unless the handle is of the present level. */
void onr_note_gone(onr_registry *registry, onrep_actor handle);

/* What a blob field of a replica is until it first changes: its placement's, or else the default.
 */
const onr_blob *onr_first_blob(const onr_registry *registry, const onr_actor *actor,
                               const onr_field *field);

/* Destroys the level's actors, but those that were torn off, and forgets their handles. */
void onr_clear_level(onr_registry *registry, onr_level *level, uint32_t reason);

#endif
