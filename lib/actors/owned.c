/* A peer's actors are listed in order of age, so that a listing can go on from one that has left.
 *
 * Most games only append to that list, remove from it and walk it. So those that come out of order
 * wait at its end until someone asks for the order, and it gets an index only once a search has
 * proved long. Without memory for the index, searches are slow but still right. */
#include "actors/owned.h"

enum { LONG_SEARCH = 32, SERIAL_BITS = 50 };

typedef uint64_t owned_key_fn(const onr_actor *actor);

static onr_actor *owned_at(onr_node *node) {
    return node ? ONR_CONTAINER(node, onr_actor, owner_node) : NULL;
}

static uint64_t age_key(const onr_actor *actor) {
    return actor->serial;
}

static uint64_t first_key_of_rank(uint32_t rank) {
    return (uint64_t)rank << SERIAL_BITS;
}

static uint64_t class_key(const onr_actor *actor) {
    return first_key_of_rank(actor->type->rank) | actor->serial;
}

/* An index is complete or empty. */
static bool index_owned(onr_heap *heap, onr_tree *index, uint64_t key, onr_actor *actor) {
    if (onr_tree_put(heap, index, key, actor)) return true;
    onr_tree_release(heap, index);
    return false;
}

static void build_index(onr_registry *registry, const onr_peer *peer, onr_tree *index,
                        owned_key_fn *key_of) {
    for (onr_node *node = peer->actors.first; node; node = node->next) {
        onr_count_work(registry, 1);
        if (!index_owned(registry->heap, index, key_of(owned_at(node)), owned_at(node))) return;
    }
}

/* The youngest of the peer's actors that is no younger than `actor`, or NULL. The search starts
 * where the list last changed, which is near in a loop that destroys or hands over many by age. */
static onr_node *find_place_of(onr_registry *registry, onr_peer *peer, const onr_actor *actor) {
    ONR_ASSERT(!peer->unsorted);
    onr_node *node = peer->actors.last;
    if (!node || owned_at(node)->serial <= actor->serial) return node;
    if (peer->by_age.root) {
        onr_actor *older = onr_tree_at_most(&peer->by_age, age_key(actor));
        return older ? &older->owner_node : NULL;
    }
    uint32_t steps = 0;
    node = peer->bookmark ? peer->bookmark : peer->actors.first;
    for (; owned_at(node)->serial <= actor->serial; steps++) node = node->next;
    for (; node && owned_at(node)->serial > actor->serial; steps++) node = node->previous;
    onr_count_work(registry, steps);
    if (steps > LONG_SEARCH) build_index(registry, peer, &peer->by_age, age_key);
    return node;
}

static void index_by_age(onr_heap *heap, onr_peer *peer, onr_actor *actor) {
    if (peer->by_age.root) index_owned(heap, &peer->by_age, age_key(actor), actor);
}

static void sort_owned(onr_registry *registry, onr_peer *peer) {
    onr_node *node = peer->unsorted;
    if (!node) return;
    peer->actors.last = node->previous;
    *(node->previous ? &node->previous->next : &peer->actors.first) = NULL;
    peer->unsorted = peer->bookmark = NULL;
    for (onr_node *next; node; node = next) {
        next = node->next;
        onr_list_insert(&peer->actors, find_place_of(registry, peer, owned_at(node)), node);
        peer->bookmark = node;
        index_by_age(registry->heap, peer, owned_at(node));
    }
}

void onr_join_owner(onr_registry *registry, onr_actor *actor) {
    onr_peer *peer = actor->owner ? onr_find_peer(registry, actor->owner) : NULL;
    if (!peer) return;
    const onr_actor *last = owned_at(peer->actors.last);
    if (!peer->unsorted && last && last->serial > actor->serial)
        peer->unsorted = &actor->owner_node;
    onr_list_append(&peer->actors, &actor->owner_node);
    if (!peer->unsorted) index_by_age(registry->heap, peer, actor);
    if (peer->by_class.root) index_owned(registry->heap, &peer->by_class, class_key(actor), actor);
}

void onr_leave_owner(onr_registry *registry, onr_actor *actor) {
    onr_peer *peer = actor->owner ? onr_find_peer(registry, actor->owner) : NULL;
    if (!peer || !onr_list_has(&peer->actors, &actor->owner_node)) return;
    if (peer->unsorted == &actor->owner_node) peer->unsorted = actor->owner_node.next;
    peer->bookmark = actor->owner_node.previous;
    onr_list_remove(&peer->actors, &actor->owner_node);
    if (peer->by_age.root) onr_tree_remove(registry->heap, &peer->by_age, age_key(actor));
    if (peer->by_class.root) onr_tree_remove(registry->heap, &peer->by_class, class_key(actor));
}

onr_actor *onr_next_owned(onr_registry *registry, onr_peer *peer, const onr_actor *after) {
    sort_owned(registry, peer);
    if (!after) return owned_at(peer->actors.first);
    bool is_listed = after->owner == peer->handle && !(after->flags & ONR_ACTOR_DEAD);
    const onr_node *place = is_listed ? &after->owner_node : find_place_of(registry, peer, after);
    return owned_at(place ? place->next : peer->actors.first);
}

/* Compares the oldest of each class in the family that the peer has any of. */
static onr_actor *find_in_index(const onr_tree *by_class, const onr_class *type) {
    onr_actor *oldest = NULL;
    for (uint32_t rank = type->rank; rank < type->rank + type->family_size;) {
        onr_actor *actor = onr_tree_at_least(by_class, first_key_of_rank(rank));
        if (!actor || !onr_is_a(actor->type, type)) break;
        if (!oldest || actor->serial < oldest->serial) oldest = actor;
        rank = actor->type->rank + 1;
    }
    return oldest;
}

onr_actor *onr_find_owned(onr_registry *registry, onr_peer *peer, const onr_class *type) {
    if (peer->by_class.root) return find_in_index(&peer->by_class, type);
    sort_owned(registry, peer);
    uint32_t steps = 0;
    onr_node *node = peer->actors.first;
    for (; node && !onr_is_a(owned_at(node)->type, type); steps++) node = node->next;
    onr_count_work(registry, steps);
    if (steps > LONG_SEARCH) build_index(registry, peer, &peer->by_class, class_key);
    return owned_at(node);
}

static void drop_indexes(onr_heap *heap, onr_peer *peer) {
    if (!peer) return;
    onr_tree_release(heap, &peer->by_age);
    onr_tree_release(heap, &peer->by_class);
}

void onr_drop_owned_indexes(onr_registry *registry) {
    drop_indexes(registry->heap, registry->local_peer);
    for (uint32_t i = 0; i < registry->peers.entries.count; i++)
        drop_indexes(registry->heap, registry->peers.entries.items[i].item);
}
