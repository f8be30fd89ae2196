/* The check: a task that judges an actor's writes, heals its references and begins its OnReps. */
#include "actors/touch.h"

#include "actors/collection.h"
#include "actors/events.h"
#include "actors/mirror.h"
#include "actors/references.h"
#include "actors/report.h"

static uint64_t position_of_reference(const onr_reference *reference) {
    return (uint64_t)(reference - reference->holder->references.items);
}

/* A client gives an OnRep for each target that comes or goes, so that must cost no more for a long
 * array of references than for a short one. False when memory runs out. */
static bool follow_woken(onr_registry *registry, onr_actor *actor) {
    const onr_tree *woken = &actor->mirror->woken;
    for (const onr_reference *reference = onr_tree_at_least(woken, 0); reference;
         reference = onr_tree_at_least(woken, position_of_reference(reference) + 1)) {
        onr_patch patch = {.field = reference->field, .offset = reference->offset};
        onr_count_work(registry, 1);
        if (onr_mirror_follow(registry, reference, &patch.handle) &&
            !onr_report_patch(registry, actor, patch))
            return false;
    }
    onr_begin_patch_report(registry, actor);
    return true;
}

static bool run_check(onr_registry *registry, onr_task *task) {
    onr_actor *actor = ONR_CONTAINER(task, onr_actor, check_task);
    actor->flags &= ~(uint32_t)ONR_ACTOR_DEFERRED;
    if (actor->flags & ONR_ACTOR_DEAD && (actor->mirror || !actor->end_task.type)) return false;
    if (actor->mirror) {
        bool is_done = !actor->mirror->wants_full_check && follow_woken(registry, actor);
        actor->mirror->wants_full_check = false;
        onr_tree_release(registry->heap, &actor->mirror->woken);
        if (is_done) return false;
        onr_mirror_check(registry, actor);
    } else {
        /* If this fails, the end of the tick tries again. */
        onr_heal(registry, actor);
    }
    onr_begin_report(registry, actor, 0);
    return false;
}

static void finish_check(onr_registry *registry, onr_task *task) {
    onr_let_go(registry, ONR_CONTAINER(task, onr_actor, check_task));
}

/* An OnRep that writes its own field would never let the queue run empty. So once OnReps have led
 * to one check of an actor, the next that they ask for waits for the next round. */
static void queue_check_task(onr_registry *registry, onr_actor *actor) {
    static const onr_task_type check_task = {.run = run_check, .finish = finish_check};
    onr_events *events = &registry->events;
    bool is_from_on_rep = events->event.type == ONREP_EVENT_ON_REP;
    if (!actor->check_task.type) {
        onr_hold(actor);
    } else if (actor->flags & ONR_ACTOR_DEFERRED && actor->checked_round == events->round &&
               !is_from_on_rep) {
        onr_list_remove(&events->deferred, &actor->check_task.node);
    } else {
        return;
    }
    onr_list *list = actor->mirror ? &events->urgent : &events->inbox;
    actor->flags &= ~(uint32_t)ONR_ACTOR_DEFERRED;
    if (is_from_on_rep && actor->checked_round == events->round) {
        actor->flags |= ONR_ACTOR_DEFERRED;
        list = &events->deferred;
    }
    if (is_from_on_rep) actor->checked_round = events->round;
    onr_queue(list, &actor->check_task, &check_task);
}

void onr_queue_check(onr_registry *registry, onr_actor *actor) {
    if (actor->mirror) actor->mirror->wants_full_check = true;
    queue_check_task(registry, actor);
}

void onr_mirror_open(onr_registry *registry, onr_actor *actor, uint64_t prediction) {
    onr_mirror_expect_writes(registry, actor, prediction);
    onr_queue_check(registry, actor);
}

void onr_wake_referrers(onr_registry *registry, uint64_t target) {
    onr_reference *reference = onr_map_get(&registry->referrers, target);
    for (; reference; reference = reference->next) {
        onr_actor *holder = reference->holder;
        if (onr_wake_element(reference)) {
            if (!(holder->flags & ONR_ACTOR_DEAD)) onr_touch(registry, holder);
        } else if (holder->mirror && onr_tree_put(registry->heap, &holder->mirror->woken,
                                                  position_of_reference(reference), reference)) {
            queue_check_task(registry, holder);
        } else {
            onr_touch(registry, holder);
        }
    }
}
