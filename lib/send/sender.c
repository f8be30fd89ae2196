/* The order of a server's work: at the end of a tick, and when it sends. */
#include "send/sender.h"

#include "actors/level.h"
#include "send/arrivals.h"
#include "send/calls.h"
#include "send/crew.h"
#include "send/departures.h"
#include "send/lookahead.h"
#include "send/publish.h"
#include "send/results.h"
#include "send/scheduler.h"
#include "send/snapshots.h"
#include "send/watches.h"
#include "sight/placed.h"

/* ---- What the layers below call ---- */

static size_t served_size(const onr_class *type) {
    return sizeof(onr_served) + onr_replica_tail_bytes(type);
}

static void open_served(onr_registry *registry, onr_actor *actor) {
    (void)registry;
    onr_replica_open(onr_as_replica(actor), onr_as_served(actor) + 1);
}

static void close_served(onr_registry *registry, onr_actor *actor) {
    onr_sender *sender = registry->extension_context;
    onr_observed *observed = onr_as_observed(actor);
    ONR_ASSERT(observed->observers.count == 0);
    onr_forget_subject(&sender->sight.relevancy, &observed->replica.subject);
    onr_cache_forget(&sender->commit.cache, &observed->replica);
    onr_replica_close(registry->heap, &observed->replica);
    ONR_RELEASE(registry->heap, &observed->observers);
}

static void on_start(onr_sight *sight, onr_watcher *watcher) {
    onr_start_watch(onr_sender_of(sight), onr_remote_of(watcher));
}

static void on_stop(onr_sight *sight, onr_watcher *watcher) {
    onr_stop_watch(onr_sender_of(sight), onr_remote_of(watcher));
}

static onr_serving serving_of(onr_sender *sender, onr_remote *remote) {
    return (onr_serving){.work = sender->work,
                         .commit = &sender->commit,
                         .sight = &sender->sight,
                         .remote = remote,
                         .worker = &sender->worker};
}

static bool on_open(onr_sight *sight, onr_sighting sighting) {
    return onr_give_slot(onr_sender_of(sight), sighting);
}

static void on_enter(onr_sight *sight, onr_sighting sighting, bool is_new) {
    onr_show_slot(onr_sender_of(sight), sighting, is_new);
    onr_add_waiting_multicasts(onr_sender_of(sight), onr_remote_of(sighting.watcher),
                               onr_as_served(&sighting.observed->replica.subject.actor));
}

static void on_change_audience(onr_sight *sight, onr_sighting sighting) {
    if (sighting.observer->audience & ONR_AUDIENCE_OWNER) {
        onr_serving serving = serving_of(onr_sender_of(sight), onr_remote_of(sighting.watcher));
        onr_prepare_handover(&serving, sighting.observer->slot);
    }
    onr_change_slot_audience(onr_sender_of(sight), sighting);
}

static void on_leave(onr_sight *sight, onr_sighting sighting) {
    onr_hide_slot(onr_sender_of(sight), sighting);
}

static void on_part(onr_sight *sight, onr_sighting sighting) {
    onr_part_slot(onr_sender_of(sight), sighting);
}

static void on_fail(onr_sight *sight, onr_watcher *watcher) {
    (void)sight;
    onr_drop_for_memory(&onr_remote_of(watcher)->connection);
}

/* ---- The sender and its clients ---- */

bool onr_sender_open(onr_sender *sender, onr_workspace *work, uint32_t axes) {
    static const onr_extension extension = {served_size, open_served, close_served};
    static const onr_sight_hooks hooks = {on_start,           on_stop,  on_open, on_enter,
                                          on_change_audience, on_leave, on_part, on_fail};
    sender->work = work;
    sender->first_waiting_call = UINT64_MAX;
    work->registry->extension = &extension;
    work->registry->extension_context = sender;
    return onr_sight_open(&sender->sight, work, &hooks, axes) &&
           onr_commit_open(&sender->commit, work) &&
           onr_worker_open(&sender->worker, work->heap, sender->commit.coder);
}

void onr_sender_close(onr_sender *sender) {
    onr_heap *heap = sender->work->heap;
    onr_close_crew(sender);
    onr_worker_close(&sender->worker);
    onr_commit_close(&sender->commit, heap);
    onr_sight_close(&sender->sight);
    ONR_RELEASE(heap, &sender->named_baselines);
    ONR_RELEASE(heap, &sender->multicasts);
    ONR_RELEASE(heap, &sender->ended);
}

void onr_add_remote(onr_sender *sender, onr_remote *remote) {
    onr_heap *heap = sender->work->heap;
    const onr_rates *rates = &sender->commit.rates;
    size_t places = ((size_t)onr_watcher_index(&remote->watcher) + 1) * rates->all.count;
    remote->acks.window = sender->commit.window;
    if (!ONR_RESERVE(heap, &sender->named_baselines, places) ||
        !onr_open_baselines(heap, &remote->baselines, rates) ||
        !onr_add_watcher(&sender->sight, &remote->watcher)) {
        onr_drop_for_memory(&remote->connection);
    }
}

void onr_remove_remote(onr_sender *sender, onr_remote *remote) {
    remote->connection.is_open = false;
    onr_remove_watcher(&sender->sight, &remote->watcher);
    onr_release_remote(sender->work, remote);
}

void onr_set_readiness(onr_sender *sender, onr_remote *remote, bool wants_to_play,
                       uint64_t level_hash) {
    onr_viewer *viewer = &remote->watcher.viewer;
    if (level_hash != remote->level.hash) remote->level.is_told = false;
    remote->level.hash = level_hash;
    viewer->peer.is_ready = wants_to_play && level_hash == onr_level_hash(sender->work->registry);
    remote->watcher.must_stop |= viewer->is_watching;
    sender->sight.relevancy.has_changes = true;
}

void onr_note_caller(onr_sender *sender, onr_actor *actor, onrep_peer caller, uint64_t call) {
    onr_as_served(actor)->caller = caller;
    onr_as_served(actor)->call = call;
    onr_hurry_sight(&sender->sight, onr_as_observed(actor));
}

/* ---- The end of a tick ---- */

/* Returns the work that it took, in pairs of actor and client. */
static uint64_t tell_of_end(onr_sender *sender, onr_observed *observed) {
    uint32_t rank =
        onr_rank_of(sender->work->registry->level, observed->replica.subject.actor.handle);
    uint64_t pairs = 1 + observed->observers.count;
    onr_prefetch_observers(sender, observed);
    onr_count_work(sender->work->registry, pairs);
    for (uint32_t i = observed->observers.count; i-- > 0;) {
        onr_observer *observer = &observed->observers.items[i];
        onr_sighting sighting = {observed, onr_watcher_of(&sender->sight, observer), observer};
        if (onr_is_stale(observer, sighting.watcher)) {
            onr_part_slot(sender, sighting);
        } else {
            onr_end_slot(sender, sighting);
        }
    }
    if (rank == ONREP_NO_INDEX) return pairs;
    for (uint32_t place = 0; place < onr_remote_count(sender); place++) {
        onr_remote *remote = onr_remote_at(sender, place);
        if (!onr_find_observer(observed, &remote->watcher))
            onr_note_gone_rank(sender, remote, rank);
    }
    return pairs + onr_remote_count(sender);
}

/* An actor that has ended changes no more, so its observers can be told a few at a time. */
static void tell_of_ends(onr_sender *sender, uint64_t budget) {
    for (uint64_t pairs = 0; sender->ended.count > 0 && pairs < budget;) {
        onr_observed *observed = &ONR_QUEUE_AT(&sender->ended, 0)->observed;
        ONR_DEQUEUE(&sender->ended, 1);
        pairs += tell_of_end(sender, observed);
        onr_let_go(sender->work->registry, &observed->replica.subject.actor);
    }
    onr_tell_of_gone(sender);
}

static void finish_ended(onr_sender *sender) {
    onr_registry *registry = sender->work->registry;
    for (onr_node *node = registry->ended.first; node; node = node->next) {
        onr_actor *actor = ONR_CONTAINER(node, onr_actor, ended_node);
        onr_served *served = onr_as_served(actor);
        served->observed.replica.final_tick = registry->tick;
        onr_forget_subject(&sender->sight.relevancy, &served->observed.replica.subject);
        onr_note_gone(registry, actor->handle);
        if (ONR_ENQUEUE(registry->heap, &sender->ended, served)) {
            onr_hold(actor);
        } else {
            tell_of_end(sender, &served->observed);
        }
    }
    tell_of_ends(sender, sender->sight.pairs_per_tick);
}

static void part_stale_observers(onr_sender *sender, uint64_t budget) {
    sender->sight.has_stale_observers = false;
    for (uint32_t place = 0; place < onr_remote_count(sender); place++) {
        onr_remote *remote = onr_remote_at(sender, place);
        if (remote->watch.has_stale) onr_part_stale(sender, remote, &budget);
        sender->sight.has_stale_observers |= remote->watch.has_stale;
    }
}

void onr_sender_end_tick(onr_sender *sender) {
    sender->is_cold = true;
    onr_close_watcher_gaps(&sender->sight);
    onr_wake_changed(sender->work);
    if (sender->work->registry->has_new_relations) onr_prefetch_for_arrivals(sender);
    onr_settle_sight(&sender->sight);
    onr_show_called_actors(sender);
    onr_add_withheld_multicasts(sender);
    onr_publish_tick(sender);
    onr_release_waiting_calls(sender);
    for (uint32_t place = 0; place < onr_remote_count(sender); place++) {
        onr_remote *remote = onr_remote_at(sender, place);
        onr_prefetch_for_binding(sender, place);
        onr_bind_tick(sender, remote);
        onr_tell_of_other_level(sender, remote);
    }
    if (sender->work->tap.committed) sender->work->tap.committed(sender->work->tap.context);
    finish_ended(sender);
    if (sender->sight.has_stale_observers)
        part_stale_observers(sender, sender->sight.pairs_per_tick);
    for (uint32_t place = 0; ONR_HAS_CHECKS && place < onr_remote_count(sender); place++)
        onr_validate_now_and_then(sender, onr_remote_at(sender, place));
}

void onr_expect_acks(onr_sender *sender) {
    if (sender->is_cold && sender->sight.gap_count == 0) onr_prefetch_for_acks(sender);
    sender->is_cold = false;
}

/* ---- Sending ---- */

static void collect_own_results(onr_sender *sender, onr_remote *remote) {
    onr_worker *worker = &sender->worker;
    onr_hold_blobs(worker);
    onr_collect_results(sender, remote, worker, onr_end_leftovers(worker));
    onr_clear_worker(worker, &sender->work->registry->stats);
}

void onr_send_to(onr_sender *sender, onr_remote *remote) {
    onr_serving serving = serving_of(sender, remote);
    uint32_t place = remote->watcher.place, count = onr_remote_count(sender);
    if (place < count && sender->sight.gap_count == 0)
        onr_prefetch_for_serving(sender, sender->sight.watchers.items + place, count - place);
    onr_serve(&serving);
    collect_own_results(sender, remote);
    onr_drop_if_too_slow(sender->work, remote);
}

void onr_send_last_words(onr_sender *sender, onr_remote *remote, bool is_thorough) {
    onr_serving serving = serving_of(sender, remote);
    if (is_thorough && remote->watcher.viewer.is_watching)
        onr_complete_sight(&sender->sight, &remote->watcher);
    tell_of_ends(sender, UINT64_MAX);
    if (remote->watch.has_stale) onr_part_stale(sender, remote, &(uint64_t){UINT64_MAX});
    if (remote->connection.is_open) onr_serve_last_words(&serving, is_thorough);
    collect_own_results(sender, remote);
}
