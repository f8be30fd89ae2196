/* Spawning, destroying and tearing off, with their events. */
#include "actors/lifetime.h"

#include <string.h>

#include "actors/binding.h"
#include "actors/children.h"
#include "actors/events.h"
#include "actors/family.h"
#include "actors/owned.h"
#include "actors/references.h"
#include "actors/report.h"
#include "actors/touch.h"

enum { CLEARING_AHEAD = 16 };

static bool run_local_spawn(onr_registry *registry, onr_task *task) {
    onr_actor *actor = ONR_CONTAINER(task, onr_actor, check_task);
    onr_begin_report(registry, actor, ONREP_EVENT_IS_INITIAL | ONREP_EVENT_IS_NEW);
    onr_give_event(registry, ONREP_EVENT_SPAWN, actor)->flags = ONREP_EVENT_IS_NEW;
    return true;
}

/* It takes the place of a check, whose work it does. */
void onr_announce(onr_registry *registry, onr_actor *actor) {
    static const onr_task_type spawn_task = {.run = run_local_spawn};
    onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
    onr_queue(&registry->events.inbox, &actor->check_task, &spawn_task);
}

/* On a client, a parent may come or go while its child stays. */
static void wake_children(onr_registry *registry, onrep_actor parent) {
    if (!registry->notifies_relations) return;
    if (!onr_index_children(registry)) {
        registry->has_failed = true;
        return;
    }
    for (onr_actor *child = NULL; (child = onr_next_child(registry, parent, child)) != NULL;) {
        if (onr_notifies_relations(child->type)) onr_queue_check(registry, child);
    }
}

onr_actor *onr_mirror_spawn(onr_registry *registry, const onr_class *type, onrep_actor handle,
                            const onr_image *image) {
    onr_mirror *mirror = onr_mirror_create(registry->heap, type);
    onr_actor *actor = mirror ? onr_create_actor(registry, type, handle, ONR_ACTOR_NOTIFIES) : NULL;
    if (!actor) {
        onr_mirror_destroy(registry->heap, type, mirror);
        return NULL;
    }
    actor->mirror = mirror;
    if (registry->sources) mirror->sources = registry->sources + type->first_field;
    onr_wake_referrers(registry, handle);
    onr_mirror_apply(registry, actor, image);
    wake_children(registry, handle);
    return actor;
}

static bool run_despawn(onr_registry *registry, onr_task *task) {
    onr_actor *actor = ONR_CONTAINER(task, onr_actor, end_task);
    onr_give_event(registry, ONREP_EVENT_DESPAWN, actor)->reason = actor->end_reason;
    return true;
}

static void finish_despawn(onr_registry *registry, onr_task *task) {
    onr_forget_actor(registry, ONR_CONTAINER(task, onr_actor, end_task));
}

static const onr_task_type despawn_task = {.run = run_despawn, .finish = finish_despawn};

static bool run_last_words(onr_registry *registry, onr_task *task) {
    onr_begin_report(registry, ONR_CONTAINER(task, onr_actor, end_task), 0);
    task->type = &despawn_task;
    onr_list_insert(&registry->events.urgent, NULL, &task->node);
    return false;
}

/* A client's despawn is already being applied, so it goes ahead of later changes. An Authority's
 * waits for its turn, and then gives the OnReps that are still owed. */
static void queue_despawn(onr_registry *registry, onr_actor *actor, uint32_t reason) {
    static const onr_task_type last_words_task = {.run = run_last_words};
    onr_events *events = &registry->events;
    actor->end_reason = (uint16_t)reason;
    if (actor->mirror) {
        onr_queue(&events->urgent, &actor->end_task, &despawn_task);
    } else {
        onr_queue(&events->inbox, &actor->end_task, &last_words_task);
    }
}

static void end_replication(onr_registry *registry, onr_actor *actor) {
    if (!onr_replicates(actor)) return;
    onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
    onr_list_append(&registry->ended, &onr_hold(actor)->ended_node);
}

void onr_destroy(onr_registry *registry, onr_actor *actor, uint32_t reason) {
    /* A child leaves its parent here, so a change in who sees the parent would miss it. */
    if (!actor->parent && !(actor->flags & ONR_ACTOR_RELATIONS))
        actor->flags |= ONR_ACTOR_ONLY_DIED;
    onr_unbind(registry->heap, actor);
    onr_drop_references(registry->heap, &registry->referrers, actor);
    onr_leave_family(registry, actor);
    end_replication(registry, actor);
    actor->flags |= ONR_ACTOR_DEAD;
    registry->stats.actors--;
    queue_despawn(registry, actor, reason);
    while (actor->children.first) {
        onr_actor *child = onr_child_at(actor->children.first);
        if (child->flags & ONR_ACTOR_OWN_OWNER) {
            onr_set_parent(registry, child, NULL);
        } else {
            onr_destroy(registry, child, ONREP_REASON_DESTROYED);
        }
    }
    onr_wake_referrers(registry, actor->handle);
    if (actor->mirror) wake_children(registry, actor->handle);
}

void onr_keep_final_state(onr_registry *registry, const onr_actor *actor) {
    if (!onr_list_has(&registry->ended, &actor->ended_node) ||
        onr_map_get(&registry->final_states, actor->handle))
        return;
    size_t size = actor->type->state.struct_size;
    void *copy = onr_alloc(registry->heap, size);
    if (copy && onr_map_put(registry->heap, &registry->final_states, actor->handle, copy)) {
        memcpy(copy, actor->state, size);
    } else {
        onr_free(registry->heap, copy, size);
    }
}

static void show_final_states(onr_registry *registry) {
    for (onr_node *node = registry->ended.first; node; node = node->next) {
        onr_actor *actor = ONR_CONTAINER(node, onr_actor, ended_node);
        void *copy = onr_map_get(&registry->final_states, actor->handle);
        if (copy) actor->state = copy;
    }
}

typedef struct tear_notice {
    onr_task task;
    onr_actor *actor;
} tear_notice;

static bool run_tear_notice(onr_registry *registry, onr_task *task) {
    onr_actor *actor = ((tear_notice *)task)->actor;
    onr_give_event(registry, ONREP_EVENT_ROLE, actor)->flags = ONREP_EVENT_IS_TORN_OFF;
    return true;
}

static void release_tear_notice(onr_registry *registry, onr_task *task) {
    onr_free(registry->heap, task, sizeof(tear_notice));
}

static bool list_torn(onr_registry *registry, onr_actor *actor, onr_list *notices) {
    tear_notice *notice = onr_alloc(registry->heap, sizeof *notice);
    if (!notice) return false;
    notice->actor = actor;
    onr_list_append(notices, &notice->task.node);
    for (onr_node *node = actor->children.first; node; node = node->next) {
        onr_actor *child = onr_child_at(node);
        bool follows = onr_replicates(child) && !(child->flags & ONR_ACTOR_OWN_OWNER);
        if (follows && !list_torn(registry, child, notices)) return false;
    }
    return true;
}

static void tear(onr_registry *registry, tear_notice *notice) {
    static const onr_task_type tear_task = {.run = run_tear_notice, .release = release_tear_notice};
    onr_actor *actor = notice->actor;
    end_replication(registry, actor);
    actor->flags |= ONR_ACTOR_TORN_OFF;
    actor->epoch++;
    onr_queue(&registry->events.inbox, &notice->task, &tear_task);
    for (onr_node *node = actor->children.first, *next; node; node = next) {
        next = node->next;
        onr_actor *child = onr_child_at(node);
        if (child->flags & ONR_ACTOR_OWN_OWNER) onr_set_parent(registry, child, NULL);
    }
}

bool onr_tear_off(onr_registry *registry, onr_actor *actor) {
    onr_list notices = {0};
    bool is_listed = list_torn(registry, actor, &notices);
    for (onr_node *node = notices.first, *next; node; node = next) {
        next = node->next;
        onr_task *task = ONR_CONTAINER(node, onr_task, node);
        if (is_listed) {
            tear(registry, (tear_notice *)task);
        } else {
            release_tear_notice(registry, task);
        }
    }
    return is_listed;
}

void onr_retire_peer(onr_registry *registry, onr_peer *peer) {
    /* Destroying comes first: a passenger that has lost its owner would go with its parent. */
    for (onr_actor *actor = NULL; (actor = onr_next_owned(registry, peer, actor)) != NULL;) {
        bool outlives = actor->type->desc->flags & ONREP_OUTLIVES_OWNER;
        if (actor->flags & ONR_ACTOR_OWN_OWNER && !outlives)
            onr_destroy(registry, actor, ONREP_REASON_DESTROYED);
    }
    for (onr_actor *actor; (actor = onr_next_owned(registry, peer, NULL)) != NULL;) {
        while (!(actor->flags & ONR_ACTOR_OWN_OWNER)) actor = actor->parent;
        onr_set_owner(registry, actor, 0);
    }
    ONR_ASSERT(!peer->by_age.root && !peer->by_class.root);
    peer->state = ONR_PEER_LEFT;
    onr_wake_referrers(registry, peer->handle);
}

void onr_collect_changes(onr_registry *registry) {
    if (registry->final_states.count > 0) show_final_states(registry);
    for (uint32_t i = 0; i < registry->compared_classes.count; i++) {
        onr_node *node = registry->by_class[registry->compared_classes.items[i]].first;
        for (; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (!(actor->flags & ONR_ACTOR_DEAD)) onr_touch(registry, actor);
        }
    }
    for (uint32_t i = 0; registry->has_references && i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (!onr_heal(registry, actor)) actor->flags |= ONR_ACTOR_UNFINISHED;
    }
}

/* Clears the actors for which that changes nothing else, and leaves NULL in their places. */
static void clear_plain_changes(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const onr_registry *registry = context;
    onr_actor **changed = registry->changed.items;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        onr_actor *actor = changed[i];
        if (i + CLEARING_AHEAD < end) ONR_PREFETCH(changed[i + CLEARING_AHEAD]);
        if (actor->flags & (ONR_ACTOR_NOTIFIES | ONR_ACTOR_DEAD | ONR_ACTOR_UNFINISHED) ||
            actor->holders == 1)
            continue;
        actor->flags &= ~(uint32_t)(ONR_ACTOR_CHANGED | ONR_ACTOR_RELATIONS);
        actor->holders--;
        changed[i] = NULL;
    }
}

void onr_clear_changes(onr_registry *registry, const onr_jobs *jobs) {
    enum { CLEARING_GRAIN = 512 };
    uint32_t kept = 0;
    if (onr_worker_count(jobs) > 1)
        onr_run_jobs(jobs, registry->changed.count, CLEARING_GRAIN, clear_plain_changes, registry);
    for (uint32_t i = 0; i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (!actor) continue;
        if (i + CLEARING_AHEAD < registry->changed.count)
            ONR_PREFETCH(registry->changed.items[i + CLEARING_AHEAD]);
        /* The game may have written through a pointer that it took before the last poll. */
        if ((actor->flags & (ONR_ACTOR_NOTIFIES | ONR_ACTOR_DEAD)) == ONR_ACTOR_NOTIFIES)
            onr_queue_check(registry, actor);
        if (actor->flags & ONR_ACTOR_UNFINISHED) {
            actor->flags &= ~(uint32_t)ONR_ACTOR_UNFINISHED;
            registry->changed.items[kept++] = actor;
        } else {
            actor->flags &= ~(uint32_t)(ONR_ACTOR_CHANGED | ONR_ACTOR_RELATIONS);
            onr_let_go(registry, actor);
        }
    }
    registry->changed.count = kept;
    registry->has_new_relations = kept > 0;
    while (registry->ended.first) {
        onr_actor *actor = ONR_CONTAINER(registry->ended.first, onr_actor, ended_node);
        onr_list_remove(&registry->ended, &actor->ended_node);
        onr_drop_final_state(registry, actor);
        onr_let_go(registry, actor);
    }
    registry->tick++;
}
