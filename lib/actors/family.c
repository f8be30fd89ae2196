/* Keeps each actor's effective owner, and the lists of a peer's actors and an actor's children. */
#include "actors/family.h"

#include "onrep/actor.h"

static onr_actor *owned_at(onr_node *node) {
    return node ? ONR_CONTAINER(node, onr_actor, owner_node) : NULL;
}

static void leave_owner(onr_registry *registry, onr_actor *actor) {
    onr_peer *peer = onr_find_peer(registry, actor->owner);
    if (!peer || !onr_list_has(&peer->actors, &actor->owner_node)) return;
    peer->bookmark = actor->owner_node.previous;
    onr_list_remove(&peer->actors, &actor->owner_node);
}

/* The youngest of the peer's actors that is no younger than `actor`, or NULL. The search starts
 * where the list last changed, or a loop that destroys or hands over many would be quadratic. */
static onr_node *find_place_of(const onr_peer *peer, const onr_actor *actor) {
    onr_node *node = peer->actors.last;
    if (!node || owned_at(node)->serial <= actor->serial) return node;
    node = peer->bookmark ? peer->bookmark : peer->actors.first;
    while (owned_at(node)->serial <= actor->serial) node = node->next;
    while (node && owned_at(node)->serial > actor->serial) node = node->previous;
    return node;
}

/* In order of age, so that a listing can go on from an actor that has left the list. */
static void join_owner(onr_registry *registry, onr_actor *actor) {
    onr_peer *peer = onr_find_peer(registry, actor->owner);
    if (!peer) return;
    onr_node *older = find_place_of(peer, actor);
    if (older != peer->actors.last) peer->bookmark = &actor->owner_node;
    onr_list_insert(&peer->actors, older, &actor->owner_node);
}

static void pass_down_owner(onr_registry *registry, onr_actor *actor, onrep_peer owner) {
    if (actor->owner == owner) return;
    leave_owner(registry, actor);
    actor->owner = owner;
    actor->epoch++;
    join_owner(registry, actor);
    if (!actor->mirror) onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
    for (onr_node *node = actor->children.first; node; node = node->next) {
        onr_actor *child = onr_child_at(node);
        if (!(child->flags & ONR_ACTOR_OWN_OWNER)) pass_down_owner(registry, child, owner);
    }
}

void onr_set_owner(onr_registry *registry, onr_actor *actor, onrep_peer owner) {
    actor->flags &= ~(uint32_t)ONR_ACTOR_OWN_OWNER;
    if (owner) actor->flags |= ONR_ACTOR_OWN_OWNER;
    pass_down_owner(registry, actor, owner || !actor->parent ? owner : actor->parent->owner);
}

static uint32_t generations_below(const onr_actor *actor) {
    uint32_t most = 0;
    for (onr_node *node = actor->children.first; node; node = node->next) {
        uint32_t below = 1 + generations_below(onr_child_at(node));
        most = ONR_MAX(most, below);
    }
    return most;
}

onrep_result onr_check_parent(const onr_actor *actor, const onr_actor *parent) {
    uint32_t ancestors = actor ? generations_below(actor) : 0;
    for (; parent; parent = parent->parent, ancestors++) {
        if (parent == actor) return ONREP_ERROR_ARGUMENT;
    }
    return ancestors > ONREP_MAX_ANCESTORS ? ONREP_ERROR_LIMIT : ONREP_OK;
}

void onr_set_parent(onr_registry *registry, onr_actor *actor, onr_actor *parent) {
    onr_actor *former = actor->parent;
    if (former == parent) return;
    if (former) onr_list_remove(&former->children, &actor->child_node);
    if (parent) onr_list_append(&onr_hold(parent)->children, &actor->child_node);
    actor->parent = parent;
    onr_let_go(registry, former);
    onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
    if (!(actor->flags & ONR_ACTOR_OWN_OWNER)) onr_set_owner(registry, actor, 0);
}

void onr_leave_family(onr_registry *registry, onr_actor *actor) {
    leave_owner(registry, actor);
    if (actor->parent) onr_list_remove(&actor->parent->children, &actor->child_node);
}

onr_actor *onr_next_owned(const onr_peer *peer, const onr_actor *after) {
    if (!after) return owned_at(peer->actors.first);
    bool is_listed = after->owner == peer->handle && !(after->flags & ONR_ACTOR_DEAD);
    const onr_node *place = is_listed ? &after->owner_node : find_place_of(peer, after);
    return owned_at(place ? place->next : peer->actors.first);
}
