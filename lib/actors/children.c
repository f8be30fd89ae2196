/* Keeps a tree of children, by serial, for each handle that an actor names as its parent. */
#include "actors/children.h"

static onr_tree tree_of_children(const onr_registry *registry, onrep_actor parent) {
    return (onr_tree){onr_map_get(&registry->children, parent)};
}

static bool add_child(onr_registry *registry, onr_actor *child, onrep_actor parent) {
    onr_tree tree = tree_of_children(registry, parent);
    return onr_map_reserve(registry->heap, &registry->children, registry->children.count + 1U) &&
           onr_tree_put(registry->heap, &tree, child->serial, child) &&
           onr_map_put(registry->heap, &registry->children, parent, tree.root);
}

static void remove_child(onr_registry *registry, const onr_actor *child, onrep_actor parent) {
    onr_tree tree = tree_of_children(registry, parent);
    ONR_ASSERT(onr_tree_get(&tree, child->serial) == child);
    onr_tree_remove(registry->heap, &tree, child->serial);
    if (tree.root) {
        onr_map_put(registry->heap, &registry->children, parent, tree.root);
    } else {
        onr_map_remove(&registry->children, parent);
    }
}

/* Without the memory, the index goes, and the next listing builds it again. */
void onr_move_child(onr_registry *registry, onr_actor *child, onrep_actor from, onrep_actor to) {
    if (!registry->has_children_index || from == to) return;
    if (from) remove_child(registry, child, from);
    if (to && !add_child(registry, child, to)) onr_release_children(registry);
}

bool onr_index_children(onr_registry *registry) {
    if (registry->has_children_index) return true;
    registry->has_children_index = true;
    registry->children.secret = registry->foreign.secret;
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        for (onr_node *node = registry->by_class[id].first; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (!(actor->flags & ONR_ACTOR_DEAD))
                onr_move_child(registry, actor, 0, onr_named_parent(actor));
        }
    }
    return registry->has_children_index;
}

onr_actor *onr_next_child(const onr_registry *registry, onrep_actor parent,
                          const onr_actor *after) {
    ONR_ASSERT(registry->has_children_index);
    onr_tree tree = tree_of_children(registry, parent);
    return onr_tree_at_least(&tree, after ? after->serial + 1 : 0);
}

void onr_release_children(onr_registry *registry) {
    for (uint32_t i = 0; i < registry->children.capacity; i++)
        onr_tree_release(registry->heap, &(onr_tree){registry->children.entries[i].value});
    onr_map_release(registry->heap, &registry->children);
    registry->has_children_index = false;
}
