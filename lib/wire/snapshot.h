/* The messages that carry an actor's state in the reliable stream, each writer beside its reader.
 *
 *   SPAWN    = slot tick origin standing absolute blobs
 *   ANCHOR   = slot tick teleport standing absolute blobs
 *   REFRESH  = slot tick absolute ending?
 *   STREAMED = slot receipts blobs
 *   DESPAWN  = slot ending
 *
 * A message is written whole. It is read piece by piece, since only the receiver knows which class
 * a slot has, and what the pieces are differences from. */
#ifndef ONR_WIRE_SNAPSHOT_H
#define ONR_WIRE_SNAPSHOT_H

#include "actors/mirror.h"
#include "schema/elements.h"
#include "wire/wire.h"

/* What only a spawn says of an actor. */
typedef struct onr_origin {
    const onr_class *type;
    onrep_actor handle;
    uint64_t spawn_tick;
    uint64_t call;     /* the client's RPC whose handler spawned it, or 0 */
    bool is_new;       /* rather than only newly seen */
    bool leaves_place; /* it is placed, and had the level's state until the snapshot's tick */
} onr_origin;

/* One actor at one tick, as one client is to get it. */
typedef struct onr_snapshot {
    onr_kind kind; /* SPAWN, ANCHOR, REFRESH or STREAMED */
    uint32_t slot;
    uint64_t tick;
    onr_origin origin;
    onr_standing standing;
    bool has_teleported; /* ANCHOR: since the last anchor */
    onr_ending ending;   /* REFRESH: the despawn that follows at once, or ONR_NO_ENDING */
    uint64_t receipts;   /* STREAMED: how many receipts have been sent before it */
    uint64_t *fields;    /* the set that it carries */
    const uint32_t *lanes;
    onr_blob *const *blobs;
    onr_blob *const *held_blobs; /* the versions that the client has */
} onr_snapshot;

/* The tick is written as its distance from `base_tick`. `field_bits`, unless NULL, gets the bits
 * that each carried field takes. */
void onr_put_snapshot(onr_writer *writer, const onrep_schema *schema, const onr_snapshot *snapshot,
                      uint64_t base_tick, uint32_t *field_bits);

uint64_t onr_get_slot(onr_reader *reader);
uint64_t onr_get_tick(onr_reader *reader, uint64_t base_tick);

/* Fails the reader unless the class, the handle and the age are possible. */
onr_origin onr_get_origin(onr_reader *reader, const onrep_schema *schema, uint64_t tick);
bool onr_get_teleport(onr_reader *reader, const onr_class *type);

/* Its set of inactive fields, if it has one, lies in `room`. */
onr_standing onr_get_standing(onr_reader *reader, const onr_class *type, onrep_peer receiver,
                              onr_field_set room);
uint64_t onr_get_receipt_count(onr_reader *reader);

/* Those of the inline fields that are in `fields`, at their full width. Reading overwrites their
 * lanes, and leaves the others. */
void onr_put_absolute(onr_writer *writer, const onr_class *type, const uint64_t *fields,
                      const uint32_t *lanes, uint32_t *field_bits);
void onr_get_absolute(onr_reader *reader, const onr_class *type, uint32_t *lanes);

/* Replaces those of `blobs` that the message of this kind carries. `scratch` has room for any
 * blob's lanes. False when memory or the quota runs out. */
bool onr_get_blobs(onr_reader *reader, onr_kind kind, const onr_class *type, onr_blob **blobs,
                   onr_heap *heap, uint32_t *scratch, onr_element_quota *quota);

/* Whether a message of this kind has a place for the blob field. */
static inline bool onr_carries_blob(onr_kind kind, const onr_field *field) {
    bool is_streamed = field->desc->flags & ONREP_STREAMED;
    return field->is_blob && kind != ONR_REFRESH && is_streamed == (kind == ONR_STREAMED);
}

/* Whether a STREAMED follows the spawn even if it has nothing to carry. A client may still have the
 * actor from the last level, and keeps those fields until then. */
static inline bool onr_always_streams(const onr_class *type) {
    return type->has_streamed && type->desc->flags & ONREP_OUTLIVES_LEVEL;
}

void onr_put_despawn(onr_writer *writer, uint32_t slot, onr_ending ending);
onr_ending onr_get_ending(onr_reader *reader);

/* At the end of a REFRESH: ONR_NO_ENDING if the slot goes on. */
onr_ending onr_get_optional_ending(onr_reader *reader);

#endif
