/* The memory of actors, and the indexes that find them. */
#include "actors/registry.h"

#include <sodium.h>
#include <string.h>

#include "actors/binding.h"
#include "actors/collection.h"

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/* An actor is one block: itself with its extension, its state, the state last reported, and its
 * collections. */
static size_t head_size(const onr_registry *registry, const onr_class *type, uint32_t flags) {
    size_t size = flags & ONR_ACTOR_REPLICA ? registry->extension->size(type) : sizeof(onr_actor);
    return round_up(size, ONR_STATE_ALIGNMENT);
}

static size_t state_size(const onr_class *type) {
    return round_up(type->state.struct_size, ONR_STATE_ALIGNMENT);
}

static bool reports(const onr_registry *registry, const onr_class *type) {
    return registry->is_server ? type->notifies_authority : type->notifies;
}

static size_t reported_offset(const onr_class *type) {
    return state_size(type) + (onr_notifies_relations(type) ? sizeof(onr_relations) : 0);
}

static size_t states_size(const onr_registry *registry, const onr_class *type) {
    return state_size(type) + (reports(registry, type) ? reported_offset(type) : 0);
}

static size_t collections_size(const onr_class *type) {
    return type->state.collection_count * sizeof(onr_collection);
}

static size_t block_size(const onr_registry *registry, const onr_class *type, uint32_t flags) {
    size_t size = head_size(registry, type, flags) + states_size(registry, type);
    return round_up(size + collections_size(type), ONR_CACHE_LINE);
}

bool onr_registry_open(onr_registry *registry) {
    const onrep_schema *schema = registry->schema;
    onr_heap *heap = registry->heap;
    registry->tick = 1;
    registry->events.round = 1;
    registry->stats.size = sizeof registry->stats;
    if (!registry->is_server) {
        randombytes_buf(registry->secret, sizeof registry->secret);
        registry->foreign.secret = registry->referrers.secret = registry->secret;
    }
    for (uint32_t id = 0; id < schema->class_count; id++) {
        registry->has_references |= schema->classes[id].state.has_references;
        registry->notifies_relations |= onr_notifies_relations(&schema->classes[id]);
        bool is_compared = schema->classes[id].desc->flags & ONREP_COMPARE_EVERY_TICK;
        if (is_compared && !ONR_PUSH(heap, &registry->compared_classes, id)) return false;
    }
    registry->by_class = onr_alloc_zeroed(heap, schema->class_count * sizeof(onr_list));
    registry->dead_runs = onr_alloc_zeroed(heap, schema->class_count * sizeof(onr_dead_run));
    registry->warned = onr_alloc_zeroed(heap, schema->field_count);
    registry->events.report.old_state = onr_alloc_zeroed(heap, schema->max_state_size);
    return registry->by_class && registry->dead_runs && registry->warned &&
           registry->events.report.old_state;
}

void onr_drop_final_state(onr_registry *registry, onr_actor *actor) {
    void *copy = onr_map_get(&registry->final_states, actor->handle);
    if (!copy) return;
    actor->state = actor->own_state;
    onr_map_remove(&registry->final_states, actor->handle);
    onr_free(registry->heap, copy, actor->type->state.struct_size);
}

static void free_actor(onr_registry *registry, onr_actor *actor) {
    onr_drop_final_state(registry, actor);
    if (actor->flags & ONR_ACTOR_REPLICA) registry->extension->close(registry, actor);
    if (actor->track) registry->close_track(registry, actor);
    onr_drop_references(registry->heap, &registry->referrers, actor);
    onr_close_collections(registry->heap, &registry->referrers, actor);
    onr_mirror_destroy(registry->heap, actor->type, actor->mirror);
    onr_release_bindings(registry->heap, actor);
    onr_free(registry->heap, actor->inactive, onr_set_bytes(&actor->type->state));
    onr_dead_run *run = &registry->dead_runs[actor->type->id];
    if (run->first == &actor->class_node || run->last == &actor->class_node)
        *run = (onr_dead_run){0};
    onr_list_remove(&registry->by_class[actor->type->id], &actor->class_node);
    onr_free(registry->heap, actor, block_size(registry, actor->type, actor->flags));
    registry->allocated_actors--;
}

void onr_registry_close(onr_registry *registry) {
    const onrep_schema *schema = registry->schema;
    onr_heap *heap = registry->heap;
    for (uint32_t id = 0; registry->by_class && id < schema->class_count; id++) {
        for (onr_node *node = registry->by_class[id].first, *next; node; node = next) {
            next = node->next;
            free_actor(registry, ONR_CONTAINER(node, onr_actor, class_node));
        }
    }
    onr_table_release(heap, &registry->actors);
    onr_table_release(heap, &registry->peers);
    onr_map_release(heap, &registry->foreign);
    onr_map_release(heap, &registry->final_states);
    onr_map_release(heap, &registry->referrers);
    ONR_RELEASE(heap, &registry->changed);
    ONR_RELEASE(heap, &registry->compared_classes);
    ONR_RELEASE(heap, &registry->found_references);
    ONR_RELEASE(heap, &registry->events.report.patches);
    ONR_RELEASE(heap, &registry->events.report.changes);
    onr_free(heap, registry->events.report.old_state, schema->max_state_size);
    onr_free(heap, registry->warned, schema->field_count);
    onr_free(heap, registry->dead_runs, schema->class_count * sizeof(onr_dead_run));
    onr_free(heap, registry->by_class, schema->class_count * sizeof(onr_list));
}

/* The dead stay listed, to mark their places. Remembering a run of them keeps a loop that destroys
 * the first actor, again and again, from stepping over all that it has destroyed. */
onr_actor *onr_next_of_class(onr_registry *registry, const onr_class *type,
                             const onr_actor *after) {
    onr_dead_run *known = &registry->dead_runs[type->id];
    onr_node *node = after ? after->class_node.next : registry->by_class[type->id].first;
    onr_dead_run run = {.first = node};
    for (; node && ONR_CONTAINER(node, onr_actor, class_node)->flags & ONR_ACTOR_DEAD;
         node = run.last->next) {
        run.last = node == known->first ? known->last : node;
        onr_count_work(registry, 1);
    }
    if (run.last) *known = run;
    return node ? ONR_CONTAINER(node, onr_actor, class_node) : NULL;
}

onr_peer *onr_find_peer(const onr_registry *registry, onrep_peer handle) {
    onr_peer *peer = onr_is_local_peer(registry, handle) ? registry->local_peer
                                                         : onr_table_find(&registry->peers, handle);
    return peer && peer->state == ONR_PEER_JOINED ? peer : NULL;
}

uint64_t onr_resolve(void *context, uint32_t type, uint64_t handle) {
    const onr_registry *registry = context;
    if (type == ONREP_ACTOR) return onr_find(registry, handle) ? handle : 0;
    /* A client knows no other peers, and takes the server's word for them. */
    return !registry->is_server || onr_find_peer(registry, handle) ? handle : 0;
}

static onrep_actor index_actor(onr_registry *registry, onr_actor *actor, onrep_actor handle,
                               uint32_t flags) {
    if (handle) return onr_map_put(registry->heap, &registry->foreign, handle, actor) ? handle : 0;
    uint64_t kind = flags & ONR_ACTOR_REPLICA ? 0 : ONR_HANDLE_LOCAL;
    return onr_table_add(registry->heap, &registry->actors, kind, actor);
}

onr_actor *onr_create_actor(onr_registry *registry, const onr_class *type, onrep_actor handle,
                            uint32_t flags) {
    onr_heap *heap = registry->heap;
    if (!ONR_RESERVE(heap, &registry->changed, registry->allocated_actors + 1)) return NULL;
    onr_actor *actor = onr_alloc(heap, block_size(registry, type, flags));
    if (!actor) return NULL;
    handle = index_actor(registry, actor, handle, flags);
    if (!handle) {
        onr_free(heap, actor, block_size(registry, type, flags));
        return NULL;
    }
    size_t head = head_size(registry, type, flags);
    memset(actor, 0, head);
    actor->handle = handle;
    actor->type = type;
    actor->flags = flags | (type->notifies_authority ? ONR_ACTOR_NOTIFIES : 0);
    actor->holders = 1;
    actor->serial = ++registry->spawns;
    actor->spawn_tick = registry->tick;
    actor->state = actor->own_state = (uint8_t *)actor + head;
    memcpy(actor->state, type->desc->defaults, type->state.struct_size);
    if (reports(registry, type)) {
        actor->reported = (uint8_t *)actor->state + reported_offset(type);
        memcpy(actor->reported, type->desc->defaults, type->state.struct_size);
        if (onr_notifies_relations(type)) *onr_reported_relations(actor) = (onr_relations){0};
    }
    if (type->state.collection_count > 0) {
        void *behind = (uint8_t *)actor->state + states_size(registry, type);
        actor->collections = memset(behind, 0, collections_size(type));
    }
    onr_list_append(&registry->by_class[type->id], &actor->class_node);
    registry->allocated_actors++;
    registry->stats.actors++;
    if (flags & ONR_ACTOR_REPLICA) registry->extension->open(registry, actor);
    return actor;
}

void onr_forget_actor(onr_registry *registry, onr_actor *actor) {
    if (onr_table_find(&registry->actors, actor->handle) == actor) {
        onr_table_remove(&registry->actors, actor->handle);
    } else {
        onr_map_remove(&registry->foreign, actor->handle);
    }
    onr_let_go(registry, actor);
}

void onr_let_go(onr_registry *registry, onr_actor *actor) {
    while (actor && --actor->holders == 0) {
        onr_actor *parent = actor->parent;
        free_actor(registry, actor);
        actor = parent;
    }
}
