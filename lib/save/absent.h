/* The players of a loaded save who have yet to return, and what each then gets back.
 *
 * An actor that waits for its owner has ONR_ACTOR_OWN_OWNER and no owner. The game cannot bring
 * that about, so whatever it does to the actor's owner ends the wait. */
#ifndef ONR_SAVE_ABSENT_H
#define ONR_SAVE_ABSENT_H

#include "relevancy/relevancy.h"
#include "save/layout.h"

typedef struct onr_absent_player {
    onr_node node;
    uint64_t id; /* 0 only for a host's own player */
    ONR_VECTOR(onr_claim) claims;
} onr_absent_player;

/* All zeros has none. */
typedef struct onr_absent {
    onr_list players;
    onr_map by_id, by_actor;
    uint8_t secret[16]; /* a file chooses the keys */
} onr_absent;

/* Finds or adds the player. NULL when memory runs out. */
onr_absent_player *onr_add_absent_player(onr_heap *heap, onr_absent *absent, uint64_t id);

/* False when memory runs out. */
bool onr_add_claim(onr_heap *heap, onr_absent *absent, onr_absent_player *player, onr_claim claim);

void onr_release_absent(onr_heap *heap, onr_absent *absent);

/* NULL unless the actor waits for its owner. */
static inline const onr_absent_player *onr_awaited_owner(const onr_absent *absent,
                                                         const onr_actor *actor) {
    bool waits = !actor->owner && actor->flags & ONR_ACTOR_OWN_OWNER;
    return waits ? onr_map_get(&absent->by_actor, actor->handle) : NULL;
}

/* Where the reference that is claimed lies now, or NULL if its actor or its element is gone. */
uint8_t *onr_claimed_place(const onr_registry *registry, const onr_claim *claim);

/* A peer's return has two steps. The first gives it all but its actors, lists no actor as changed,
 * and is false when memory runs out. Then it still waits, and can return again. */
bool onr_prepare_return(onr_relevancy *relevancy, const onr_absent *absent, onr_viewer *viewer);
void onr_finish_return(onr_registry *registry, onr_absent *absent, const onr_peer *peer);

#endif
