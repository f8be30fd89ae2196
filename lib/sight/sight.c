/* Asks relevancy about the pairs that may have changed, and tells the hooks what did. */
#include "sight/sight.h"

#include "actors/family.h"
#include "commit/capture.h"
#include "relevancy/distance.h"

enum { PAIRS_PER_TICK = 24000, WATCHERS_AHEAD = 8 };

static onr_sight *sight_of(onr_relevancy *relevancy) {
    return ONR_CONTAINER(relevancy, onr_sight, relevancy);
}

static onr_watcher *as_watcher(const onr_viewer *viewer) {
    return ONR_CONTAINER(viewer, onr_watcher, viewer);
}

static onr_actor *actor_of(onr_observed *observed) {
    return &observed->replica.subject.actor;
}

/* NULL unless the actor has a parent that replicates. */
static onr_observed *observed_parent(const onr_actor *actor) {
    const onr_actor *parent = actor->parent;
    return parent && parent->flags & ONR_ACTOR_REPLICA ? onr_as_observed(parent) : NULL;
}

static bool is_in_sight(const onr_subject *subject, const onr_viewer *viewer) {
    const onr_watcher *watcher = as_watcher(viewer);
    const onr_observer *observer = onr_find_observer(onr_as_observed(&subject->actor), watcher);
    return observer && !observer->is_away && !onr_is_stale(observer, watcher);
}

static void consider_sighting(onr_sight *sight, onr_observed *observed, onr_watcher *watcher);

static void enter_sight(onr_sight *sight, onr_sighting sighting, uint32_t audience) {
    onr_observed *observed = sighting.observed;
    bool is_first = !sighting.observer;
    if (is_first)
        sighting.observer = onr_add_observer(sight->work->heap, observed, sighting.watcher);
    if (!sighting.observer) {
        sight->hooks->fail(sight, sighting.watcher);
        return;
    }
    if (is_first && !sight->hooks->open(sight, sighting)) {
        onr_remove_observer(observed, sighting.observer);
        return;
    }
    sighting.observer->is_away = false;
    sighting.observer->audience = audience % ONR_AUDIENCES;
    bool is_new = actor_of(observed)->spawn_tick == sight->work->registry->tick ||
                  (observed->is_postponed && observed->was_new && !sighting.watcher->is_joining &&
                   !sight->is_following_viewers);
    sight->hooks->enter(sight, sighting, is_new);
    /* A parent spawns before its child, so its own search cannot wait any longer. */
    onr_observed *parent = observed_parent(actor_of(observed));
    if (parent && (parent->is_postponed || sighting.watcher->is_joining) &&
        !is_in_sight(&parent->replica.subject, &sighting.watcher->viewer) &&
        onr_may_see(&sight->relevancy, &parent->replica.subject, &sighting.watcher->viewer)) {
        consider_sighting(sight, parent, sighting.watcher);
    }
}

static void consider_sighting(onr_sight *sight, onr_observed *observed, onr_watcher *watcher) {
    onr_subject *subject = &observed->replica.subject;
    sight->pairs++;
    onr_count_work(sight->work->registry, 1);
    if (subject->actor.flags & ONR_ACTOR_DORMANT || observed->replica.final_tick ||
        !watcher->viewer.is_watching) {
        return;
    }
    onr_sighting sighting = {observed, watcher, onr_find_observer(observed, watcher)};
    if (sighting.observer && onr_is_stale(sighting.observer, watcher)) {
        sight->hooks->part(sight, sighting);
        sighting.observer = NULL;
    }
    bool was_seen = sighting.observer && !sighting.observer->is_away;
    if (!onr_may_see(&sight->relevancy, subject, &watcher->viewer)) {
        if (was_seen) sighting.observer->is_away = true;
        if (was_seen) sight->hooks->leave(sight, sighting);
    } else if (!was_seen) {
        enter_sight(sight, sighting, onr_audience_of(subject, &watcher->viewer));
    } else if (sighting.observer->audience != onr_audience_of(subject, &watcher->viewer)) {
        sighting.observer->audience = onr_audience_of(subject, &watcher->viewer) % ONR_AUDIENCES;
        sight->hooks->change_audience(sight, sighting);
    }
    for (onr_node *node = subject->actor.children.first; node; node = node->next) {
        const onr_actor *child = onr_child_at(node);
        if (child->flags & ONR_ACTOR_REPLICA)
            consider_sighting(sight, onr_as_observed(child), watcher);
    }
}

static void consider_for_relevancy(onr_relevancy *relevancy, onr_subject *subject,
                                   onr_viewer *viewer) {
    consider_sighting(sight_of(relevancy), onr_as_observed(&subject->actor), as_watcher(viewer));
}

static void fail_for_relevancy(onr_relevancy *relevancy, onr_viewer *viewer) {
    sight_of(relevancy)->hooks->fail(sight_of(relevancy), as_watcher(viewer));
}

bool onr_sight_open(onr_sight *sight, onr_workspace *work, const onr_sight_hooks *hooks,
                    uint32_t axes) {
    static const onr_relevancy_hooks relevancy_hooks = {is_in_sight, consider_for_relevancy,
                                                        fail_for_relevancy};
    sight->relevancy =
        (onr_relevancy){.registry = work->registry, .hooks = &relevancy_hooks, .axes = axes};
    sight->work = work;
    sight->hooks = hooks;
    sight->pairs_per_tick = PAIRS_PER_TICK;
    return onr_relevancy_open(&sight->relevancy);
}

void onr_sight_close(onr_sight *sight) {
    onr_relevancy_close(&sight->relevancy);
    ONR_RELEASE(sight->work->heap, &sight->watchers);
    ONR_RELEASE(sight->work->heap, &sight->postponed);
}

bool onr_add_watcher(onr_sight *sight, onr_watcher *watcher) {
    sight->relevancy.has_changes = true;
    watcher->place = sight->watchers.count;
    return ONR_PUSH(sight->work->heap, &sight->watchers, watcher);
}

static void start_joining(onr_sight *sight, onr_watcher *watcher) {
    sight->joining_count += !watcher->is_joining;
    watcher->is_joining = true;
}

static void stop_joining(onr_sight *sight, onr_watcher *watcher) {
    sight->joining_count -= watcher->is_joining;
    watcher->is_joining = false;
}

void onr_remove_watcher(onr_sight *sight, onr_watcher *watcher) {
    onr_watcher **watchers = sight->watchers.items;
    stop_joining(sight, watcher);
    onr_forget_viewer(&sight->relevancy, &watcher->viewer);
    if (watcher->place >= sight->watchers.count || watchers[watcher->place] != watcher) return;
    watchers[watcher->place] = NULL;
    if (++sight->gap_count > sight->watchers.count / 2) onr_close_watcher_gaps(sight);
}

void onr_close_watcher_gaps(onr_sight *sight) {
    if (sight->gap_count == 0) return;
    onr_watcher **watchers = sight->watchers.items;
    uint32_t kept = 0;
    onr_count_work(sight->work->registry, sight->watchers.count);
    for (uint32_t place = 0; place < sight->watchers.count; place++) {
        if (!watchers[place]) continue;
        watchers[place]->place = kept;
        watchers[kept++] = watchers[place];
    }
    sight->watchers.count = kept;
    sight->gap_count = 0;
}

/* ---- Watches ---- */

static void stop_watch(onr_sight *sight, onr_watcher *watcher) {
    stop_joining(sight, watcher);
    onr_stop_watching(&sight->relevancy, &watcher->viewer);
    sight->hooks->stop(sight, watcher);
    watcher->parity = !watcher->parity;
    sight->has_stale_observers = true;
}

/* A client that was unready for a moment loses everything in this tick, and starts anew in the
 * next. */
static void settle_watch(onr_sight *sight, onr_watcher *watcher) {
    if (watcher->must_stop) {
        watcher->must_stop = false;
        sight->relevancy.has_changes = true;
    } else if (watcher->viewer.peer.is_ready && !watcher->viewer.is_watching) {
        start_joining(sight, watcher);
        sight->hooks->start(sight, watcher);
        onr_start_watching(&sight->relevancy, &watcher->viewer);
    }
}

static void finish_joining(onr_sight *sight, onr_watcher *watcher) {
    if (!watcher->is_joining) return;
    onr_find_subjects(&sight->relevancy, &watcher->viewer);
    stop_joining(sight, watcher);
}

/* A stale observer can stay in sight for as long as its actor does not change. */
static void hide_before_change(onr_sight *sight, onr_observed *observed) {
    if (observed->replica.final_tick || observed->observers.count == 0 ||
        !onr_has_any_news(sight->work, &observed->replica)) {
        return;
    }
    for (uint32_t i = observed->observers.count; i-- > 0;) {
        onr_observer *observer = &observed->observers.items[i];
        onr_watcher *watcher = onr_watcher_of(sight, observer);
        if (observer->is_away || !onr_is_stale(observer, watcher)) continue;
        observer->is_away = true;
        sight->hooks->leave(sight, (onr_sighting){observed, watcher, observer});
    }
}

/* ---- Actors whose relations changed ---- */

/* Backwards, since considering a pair may remove its observer. */
static void consider_for_observers(onr_sight *sight, onr_observed *observed,
                                   const onr_observed *of) {
    for (uint32_t i = of->observers.count; i-- > 0;)
        consider_sighting(sight, observed, onr_watcher_of(sight, &of->observers.items[i]));
}

static void reconsider(onr_sight *sight, onr_observed *observed) {
    const onr_observed *parent = observed_parent(actor_of(observed));
    consider_for_observers(sight, observed, observed);
    /* A search by distance misses those that see the parent from the margin beyond its radius. */
    if (parent) consider_for_observers(sight, observed, parent);
    onr_find_viewers(&sight->relevancy, &observed->replica.subject);
}

/* Returns false if the actor must be reconsidered now. */
static bool postpone(onr_sight *sight, onr_observed *observed) {
    onr_registry *registry = sight->work->registry;
    onr_actor *actor = actor_of(observed);
    if (onr_is_urgent(observed, registry->tick) || actor->flags & ONR_ACTOR_TORN_OFF) return false;
    /* A call on a destroyed actor may be waiting for its owner, whose search will not find it. */
    if (actor->flags & ONR_ACTOR_DEAD && actor->owner) return false;
    /* With nothing new to hide, all that is left to say of a destroyed actor is its despawn. */
    if (actor->flags & ONR_ACTOR_DEAD) {
        return observed->observers.count == 0 ||
               (actor->flags & ONR_ACTOR_ONLY_DIED &&
                !onr_has_any_news(sight->work, &observed->replica));
    }
    if (observed->observers.count > 0) return false;
    if (!observed->is_postponed) {
        if (!ONR_ENQUEUE(sight->work->heap, &sight->postponed, observed)) return false;
        observed->is_postponed = true;
        observed->was_new = actor->spawn_tick == registry->tick;
        onr_hold(actor);
    }
    onr_peer *owner = onr_find_peer(registry, actor->owner);
    if (owner) consider_sighting(sight, observed, ONR_CONTAINER(owner, onr_watcher, viewer.peer));
    return true;
}

/* Whoever sees these from now on may not have seen them from the start. */
static void forget_newness(onr_actor *actor) {
    if (actor->flags & ONR_ACTOR_REPLICA) onr_as_observed(actor)->was_new = false;
    for (onr_node *node = actor->children.first; node; node = node->next)
        forget_newness(onr_child_at(node));
}

static void reconsider_changed(onr_sight *sight) {
    const onr_registry *registry = sight->work->registry;
    uint64_t limit = sight->pairs + sight->pairs_per_tick;
    bool has_postponed = sight->postponed.count > 0;
    if (!registry->has_new_relations && !has_postponed) return;
    for (uint32_t i = 0; has_postponed && i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (actor->flags & ONR_ACTOR_RELATIONS && !(actor->flags & ONR_ACTOR_ONLY_DIED))
            forget_newness(actor);
    }
    for (uint32_t i = 0; i < registry->changed.count; i++) {
        const onr_actor *actor = registry->changed.items[i];
        if (!(actor->flags & ONR_ACTOR_REPLICA)) continue;
        onr_observed *observed = onr_as_observed(actor);
        if (!(actor->flags & ONR_ACTOR_RELATIONS) &&
            !(has_postponed && observed->is_postponed && onr_is_urgent(observed, registry->tick)))
            continue;
        if (sight->pairs < limit || !postpone(sight, observed)) reconsider(sight, observed);
    }
}

static void catch_up_sight(onr_sight *sight) {
    uint64_t limit = sight->pairs + sight->pairs_per_tick;
    while (sight->postponed.count > 0 && sight->pairs < limit) {
        onr_observed *observed = ONR_QUEUE_AT(&sight->postponed, 0);
        ONR_DEQUEUE(&sight->postponed, 1);
        if (!observed->replica.final_tick) reconsider(sight, observed);
        observed->is_postponed = false;
        onr_let_go(sight->work->registry, actor_of(observed));
    }
    limit = sight->pairs + sight->pairs_per_tick;
    for (uint32_t place = 0; sight->joining_count > 0 && sight->pairs < limit; place++)
        finish_joining(sight, sight->watchers.items[place]);
}

/* Past a tick's share of pairs, a client that teleports finds its new place as a joiner would. Its
 * move has added the pairs from `first` on. */
static void spread_jump(onr_sight *sight, onr_watcher *watcher, uint32_t first) {
    if (first >= sight->pairs_per_tick &&
        onr_put_off_jump(&sight->relevancy, &watcher->viewer, first))
        start_joining(sight, watcher);
}

static void follow_viewpoints(onr_sight *sight) {
    onr_relevancy *relevancy = &sight->relevancy;
    onr_watcher **watchers = sight->watchers.items;
    bool uses_workers = relevancy->proximity && onr_worker_count(&sight->work->jobs) > 1;
    if (uses_workers) onr_proximity_defer(relevancy->proximity);
    for (uint32_t place = 0; place < sight->watchers.count; place++) {
        if (place + WATCHERS_AHEAD < sight->watchers.count)
            onr_prefetch_bytes(watchers[place + WATCHERS_AHEAD], sizeof(onr_watcher));
        if (watchers[place]->must_stop) stop_watch(sight, watchers[place]);
        uint32_t first = relevancy->crossed.count;
        onr_move_viewpoints(relevancy, &watchers[place]->viewer);
        spread_jump(sight, watchers[place], first);
    }
    if (!uses_workers) return;
    onr_proximity_search(relevancy->proximity, &sight->work->jobs);
    for (uint32_t place = 0; place < sight->watchers.count; place++) {
        uint32_t first = relevancy->crossed.count;
        onr_proximity_report(relevancy->proximity, onr_watcher_index(watchers[place]));
        spread_jump(sight, watchers[place], first);
    }
}

/* Everything moves before anything is considered, so that no pair gets two answers in one tick. */
void onr_settle_sight(onr_sight *sight) {
    const onr_registry *registry = sight->work->registry;
    onr_relevancy *relevancy = &sight->relevancy;
    onr_watcher **watchers = sight->watchers.items;
    ONR_ASSERT(sight->gap_count == 0);
    relevancy->has_changes = false;
    onr_move_bodies(relevancy, &sight->work->jobs);
    follow_viewpoints(sight);
    for (uint32_t i = 0; sight->has_stale_observers && i < registry->changed.count; i++) {
        const onr_actor *actor = registry->changed.items[i];
        if (actor->flags & ONR_ACTOR_REPLICA) hide_before_change(sight, onr_as_observed(actor));
    }
    sight->is_following_viewers = true;
    uint64_t limit = sight->pairs + sight->pairs_per_tick;
    for (uint32_t place = 0; place < sight->watchers.count; place++) {
        settle_watch(sight, watchers[place]);
        if (onr_settle_groups(relevancy, &watchers[place]->viewer, sight->pairs >= limit))
            start_joining(sight, watchers[place]);
    }
    onr_consider_crossed(relevancy);
    sight->is_following_viewers = false;
    reconsider_changed(sight);
    catch_up_sight(sight);
}

void onr_hurry_sight(onr_sight *sight, onr_observed *observed) {
    onr_registry *registry = sight->work->registry;
    observed->urgent_tick = (uint32_t)registry->tick;
    if (observed->is_postponed || sight->joining_count > 0)
        onr_mark_changed(registry, actor_of(observed), 0);
}

void onr_hurry_joiner(onr_sight *sight, onr_observed *observed, onr_watcher *watcher) {
    ONR_ASSERT(watcher->is_joining);
    consider_sighting(sight, observed, watcher);
}

void onr_complete_sight(onr_sight *sight, onr_watcher *watcher) {
    finish_joining(sight, watcher);
    for (uint32_t i = 0; i < sight->postponed.count; i++)
        consider_sighting(sight, ONR_QUEUE_AT(&sight->postponed, i), watcher);
}
