/* Predicted spawns: a client's local actors that wait to be replaced by the server's. */
#ifndef ONR_RECEIVE_STAND_INS_H
#define ONR_RECEIVE_STAND_INS_H

#include "actors/registry.h"

/* All zeros is none. Two stand-ins are alike if they have the same call and class. */
typedef struct onr_stand_ins {
    onr_list waiting;           /* oldest first */
    onr_map newest_alike;       /* by call and class */
    struct onr_stand_in *spare; /* for the next one, or NULL */
} onr_stand_ins;

/* Makes sure that one can be added. False when memory runs out. */
bool onr_reserve_stand_in(onr_heap *heap, onr_stand_ins *stand_ins);

/* `call` is the number of the RPC that is to spawn the real one, and the receipt of `prediction`
 * ends the wait. */
void onr_add_stand_in(onr_registry *registry, onr_stand_ins *stand_ins, onrep_actor actor,
                      uint64_t call, uint64_t prediction);

/* Returns the oldest stand-in that a spawn of this class and call answers, or 0. No receipt ends it
 * from now on. */
onrep_actor onr_claim_stand_in(onr_registry *registry, onr_stand_ins *stand_ins,
                               const onr_class *type, uint64_t call);

/* Destroys a claimed stand-in, if it is still there, and then returns it. `actor` takes over its
 * view, or is NULL if it could not be spawned. */
onrep_actor onr_replace_stand_in(onr_registry *registry, onrep_actor claimed, onr_actor *actor);

/* Destroys those whose predictions are numbered up to `last`. */
void onr_end_stand_ins(onr_registry *registry, onr_stand_ins *stand_ins, uint64_t last);

/* Leaves their actors alone. */
void onr_release_stand_ins(onr_heap *heap, onr_stand_ins *stand_ins);

#endif
