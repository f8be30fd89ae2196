/* A spawn names the RPC that caused it, and comes before that RPC's receipt. So by the receipt, a
 * stand-in has been replaced, or never will be. */
#include "receive/stand_ins.h"

#include "actors/lifetime.h"

typedef struct onr_stand_in {
    onr_node node;
    struct onr_stand_in *next_alike; /* the next younger one; the newest names the oldest */
    onrep_actor actor;
    uint64_t key, prediction;
} onr_stand_in;

static uint64_t stand_in_key(uint64_t call, const onr_class *type) {
    return call * ONREP_MAX_CLASSES + type->id;
}

static onr_stand_in *oldest_stand_in(const onr_stand_ins *stand_ins) {
    onr_node *first = stand_ins->waiting.first;
    return first ? ONR_CONTAINER(first, onr_stand_in, node) : NULL;
}

bool onr_reserve_stand_in(onr_heap *heap, onr_stand_ins *stand_ins) {
    if (!stand_ins->spare) stand_ins->spare = onr_alloc(heap, sizeof(onr_stand_in));
    return stand_ins->spare &&
           onr_map_reserve(heap, &stand_ins->newest_alike, stand_ins->newest_alike.count + 1);
}

void onr_add_stand_in(onr_registry *registry, onr_stand_ins *stand_ins, onrep_actor actor,
                      uint64_t call, uint64_t prediction) {
    onr_stand_in *added = stand_ins->spare;
    uint64_t key = stand_in_key(call, onr_find(registry, actor)->type);
    onr_stand_in *newest = onr_map_get(&stand_ins->newest_alike, key);
    stand_ins->spare = NULL;
    *added = (onr_stand_in){.next_alike = newest ? newest->next_alike : added,
                            .actor = actor,
                            .key = key,
                            .prediction = prediction};
    if (newest) newest->next_alike = added;
    onr_map_put(registry->heap, &stand_ins->newest_alike, key, added);
    onr_list_append(&stand_ins->waiting, &added->node);
}

/* Forgets the oldest that has this key, and returns its actor's handle; 0 if there is none. */
static onrep_actor take_stand_in(onr_heap *heap, onr_stand_ins *stand_ins, uint64_t key) {
    onr_stand_in *newest = onr_map_get(&stand_ins->newest_alike, key);
    if (!newest) return 0;
    onr_stand_in *oldest = newest->next_alike;
    onrep_actor actor = oldest->actor;
    newest->next_alike = oldest->next_alike;
    if (oldest == newest) onr_map_remove(&stand_ins->newest_alike, key);
    onr_list_remove(&stand_ins->waiting, &oldest->node);
    onr_free(heap, oldest, sizeof *oldest);
    return actor;
}

onrep_actor onr_claim_stand_in(onr_registry *registry, onr_stand_ins *stand_ins,
                               const onr_class *type, uint64_t call) {
    uint64_t key = stand_in_key(call, type);
    for (onrep_actor handle; (handle = take_stand_in(registry->heap, stand_ins, key)) != 0;) {
        onr_count_work(registry, 1);
        if (onr_find(registry, handle)) return handle; /* unless the game has destroyed it */
    }
    return 0;
}

onrep_actor onr_replace_stand_in(onr_registry *registry, onrep_actor claimed, onr_actor *actor) {
    onr_actor *stand_in = claimed ? onr_find(registry, claimed) : NULL;
    if (!stand_in) return 0;
    if (actor) {
        actor->track = stand_in->track;
        actor->epoch = stand_in->epoch + 1;
        stand_in->track = NULL;
    }
    onr_destroy(registry, stand_in, actor ? ONREP_REASON_REPLACED : ONREP_REASON_UNCONFIRMED);
    return claimed;
}

void onr_end_stand_ins(onr_registry *registry, onr_stand_ins *stand_ins, uint64_t last) {
    for (onr_stand_in *oldest;
         (oldest = oldest_stand_in(stand_ins)) && oldest->prediction <= last;) {
        onr_actor *actor =
            onr_find(registry, take_stand_in(registry->heap, stand_ins, oldest->key));
        if (actor) onr_destroy(registry, actor, ONREP_REASON_UNCONFIRMED);
    }
}

void onr_release_stand_ins(onr_heap *heap, onr_stand_ins *stand_ins) {
    while (stand_ins->waiting.first)
        take_stand_in(heap, stand_ins, oldest_stand_in(stand_ins)->key);
    onr_map_release(heap, &stand_ins->newest_alike);
    onr_free(heap, stand_ins->spare, sizeof(onr_stand_in));
}
