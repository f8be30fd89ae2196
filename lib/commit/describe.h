/* Makes snapshots of replicas. It needs no client and no link: only the audience to filter by, and
 * what the reader already has. */
#ifndef ONR_COMMIT_DESCRIBE_H
#define ONR_COMMIT_DESCRIBE_H

#include "commit/replica.h"
#include "wire/snapshot.h"

/* A `since` before every tick, so that every field counts as changed. */
enum { ONR_NEVER = 0 };

/* Makes `fields` the inline fields that the audience receives and that a reader may lack, who has
 * the replica as of tick `since` or later. */
void onr_find_changed_fields(const onr_replica *replica, uint32_t audience, uint64_t since,
                             onr_field_set fields);

/* A snapshot that carries no field yet. `tick` is the last committed one. It points into the
 * replica, and so lasts until the next capture, and keeps its fields in `room`. */
onr_snapshot onr_describe(const onr_replica *replica, uint32_t audience, uint64_t tick,
                          onr_field_set room);

/* Whether the snapshot's reader receives the field after the spawn. */
static inline bool onr_is_received(const onr_snapshot *snapshot, const onr_field *field) {
    return onr_receives(field, snapshot->standing.audience, snapshot->standing.inactive);
}

static inline bool onr_comes_with_spawn(const onr_snapshot *snapshot, const onr_field *field) {
    uint32_t condition = field->desc->condition;
    return condition == ONREP_COND_INITIAL_ONLY || condition == ONREP_COND_INITIAL_OR_OWNER ||
           onr_is_received(snapshot, field);
}

/* Makes it a SPAWN, with the inline fields that differ from their defaults. */
void onr_make_spawn(onr_snapshot *snapshot);

/* Adds to a SPAWN or an ANCHOR the blobs that differ from the reader's versions, `held`. */
void onr_add_changed_blobs(onr_snapshot *snapshot, onr_blob *const *held);

/* A copy that outlasts later captures, or NULL when memory runs out. */
onr_snapshot *onr_keep_snapshot(onr_heap *heap, const onr_snapshot *snapshot);

/* A copy of a kept one that may be changed, with its fields in `room`. */
onr_snapshot onr_copy_snapshot(const onr_snapshot *kept, onr_field_set room);

/* Takes NULL. */
void onr_free_snapshot(onr_heap *heap, onr_snapshot *snapshot);

#endif
