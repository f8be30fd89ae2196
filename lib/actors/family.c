/* Keeps each actor's effective owner, and its list of children. */
#include "actors/family.h"

#include "actors/children.h"
#include "actors/owned.h"
#include "onrep/actor.h"

static void pass_down_owner(onr_registry *registry, onr_actor *actor, onrep_peer owner) {
    if (actor->owner == owner) return;
    onr_leave_owner(registry, actor);
    actor->owner = owner;
    actor->epoch++;
    onr_join_owner(registry, actor);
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

/* Whether a descendant is more than `limit` generations below the actor. It visits only those whose
 * bounds leave that open, and tightens the bounds on its way. */
static bool reaches_below(onr_registry *registry, onr_actor *actor, uint32_t limit) {
    if (actor->most_generations <= limit) return false;
    for (onr_node *node = actor->children.first; node; node = node->next) {
        onr_count_work(registry, 1);
        if (limit == 0 || reaches_below(registry, onr_child_at(node), limit - 1)) return true;
    }
    actor->most_generations = (uint16_t)limit;
    return false;
}

onrep_result onr_check_parent(onr_registry *registry, onr_actor *actor, const onr_actor *parent) {
    uint32_t ancestors = 0;
    for (; parent; parent = parent->parent, ancestors++) {
        if (parent == actor) return ONREP_ERROR_ARGUMENT;
    }
    bool is_too_deep = ancestors > ONREP_MAX_ANCESTORS ||
                       (actor && reaches_below(registry, actor, ONREP_MAX_ANCESTORS - ancestors));
    return is_too_deep ? ONREP_ERROR_LIMIT : ONREP_OK;
}

static void raise_ancestors_bounds(const onr_actor *actor) {
    for (; actor->parent && actor->parent->most_generations <= actor->most_generations;
         actor = actor->parent)
        actor->parent->most_generations = actor->most_generations + 1;
}

void onr_set_parent(onr_registry *registry, onr_actor *actor, onr_actor *parent) {
    onr_actor *former = actor->parent;
    if (former == parent) return;
    if (former) onr_list_remove(&former->children, &actor->child_node);
    if (parent) onr_list_append(&onr_hold(parent)->children, &actor->child_node);
    onr_move_child(registry, actor, onr_named_parent(actor), parent ? parent->handle : 0);
    actor->parent = parent;
    raise_ancestors_bounds(actor);
    onr_let_go(registry, former);
    onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
    if (!(actor->flags & ONR_ACTOR_OWN_OWNER)) onr_set_owner(registry, actor, 0);
}

void onr_leave_family(onr_registry *registry, onr_actor *actor) {
    onr_leave_owner(registry, actor);
    onr_move_child(registry, actor, onr_named_parent(actor), 0);
    if (actor->parent) onr_list_remove(&actor->parent->children, &actor->child_node);
}
