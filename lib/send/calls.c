/* Decides who gets a call and when, and which slots must go before it. */
#include "send/calls.h"

#include "send/arrivals.h"
#include "send/departures.h"
#include "sight/placed.h"

/* ---- Binding ---- */

static bool has_just_stopped(const onr_sender *sender, const onr_remote *remote) {
    return remote->watch.stopped_tick == sender->work->registry->tick;
}

/* The slot through which the client has the actor, or may still be given it; or ONREP_NO_INDEX. A
 * client whose watch has just ended still gets the last words of the actors that it is losing. */
static uint32_t reach(const onr_sender *sender, const onr_remote *remote, const onr_actor *actor) {
    const onr_observed *observed = onr_as_observed(actor);
    const onr_observer *observer = onr_find_observer(observed, &remote->watcher);
    if (!observer ||
        (onr_is_stale(observer, &remote->watcher) && !has_just_stopped(sender, remote)))
        return ONREP_NO_INDEX;
    const onr_slot *slot = onr_slot_at(&remote->slots, observer->slot);
    return !observer->is_away || slot->holding == ONR_HELD || slot->final ? observer->slot
                                                                          : ONREP_NO_INDEX;
}

/* Brings back an actor that ended while a call to its owner waited. */
static uint32_t show_ended(onr_sender *sender, onr_remote *remote, onr_observed *observed) {
    onr_sighting sighting = {observed, &remote->watcher,
                             onr_find_observer(observed, &remote->watcher)};
    if (sighting.observer && !onr_is_stale(sighting.observer, &remote->watcher))
        return ONREP_NO_INDEX;
    if (sighting.observer) onr_part_slot(sender, sighting);
    sighting.observer = onr_add_observer(sender->work->heap, observed, &remote->watcher);
    if (!sighting.observer) onr_drop_for_memory(&remote->connection);
    if (!sighting.observer) return ONREP_NO_INDEX;
    if (!onr_give_slot(sender, sighting)) {
        onr_remove_observer(observed, sighting.observer);
        return ONREP_NO_INDEX;
    }
    /* A torn-off actor lives on here, and may have changed hands since its last state. */
    sighting.observer->audience =
        (onr_audience_of(&observed->replica.subject, &remote->watcher.viewer) |
         ONR_AUDIENCE_OWNER) %
        ONR_AUDIENCES;
    onr_change_slot_audience(sender, sighting);
    onr_end_slot(sender, sighting);
    return sighting.observer->slot;
}

static void pin_for_call(onr_remote *remote, uint32_t index) {
    onr_slot_at(&remote->slots, index)->pins++;
    onr_bind_slot(&remote->calls, index);
}

/* False when memory runs out. */
static bool bind_reliable(onr_sender *sender, onr_remote *remote, onr_call *call, uint32_t own) {
    if (!onr_bind_call(sender->work->heap, &remote->calls, call, sender->commit.tick)) return false;
    pin_for_call(remote, own);
    for (uint32_t i = 1; i < call->actor_count; i++) {
        uint32_t index = reach(sender, remote, call->actors[i]);
        if (index == ONREP_NO_INDEX) continue;
        /* An argument that is out of sight is not spawned for the call's sake. */
        const onr_slot *slot = onr_slot_at(&remote->slots, index);
        if (slot->holding == ONR_HELD || !(slot->flags & ONR_SLOT_IS_HIDDEN))
            pin_for_call(remote, index);
    }
    return true;
}

static void bind_call(onr_sender *sender, onr_remote *remote, onr_call *call) {
    onr_observed *observed = onr_as_observed(call->actors[0]);
    uint32_t index = reach(sender, remote, call->actors[0]);
    if (index == ONREP_NO_INDEX && observed->replica.final_tick &&
        observed->replica.owner == onr_peer_of(remote) && onr_waits_for_ready(call->rpc)) {
        index = show_ended(sender, remote, observed);
    }
    if (index == ONREP_NO_INDEX) {
        onrep_event about = onr_call_event(call);
        about.peer = onr_peer_of(remote);
        onr_warn_of_call(sender->work->registry, about, ONREP_ERROR_NOT_RELEVANT,
                         "its actor stopped being relevant to the peer before it was sent");
    } else if (onr_is_reliable(call->rpc)
                   ? !bind_reliable(sender, remote, call, index)
                   : !onr_queue_unreliable(sender->work, &remote->calls.unreliable, call, index)) {
        onr_drop_for_memory(&remote->connection);
    }
}

static bool is_call_due(const onr_sender *sender, const onr_remote *remote,
                        const onr_outgoing *item) {
    const onr_watcher *watcher = &remote->watcher;
    if (watcher->viewer.is_watching) return !(item->awaits_ready && watcher->must_stop);
    if (!watcher->viewer.peer.is_ready && !onr_waits_for_ready(item->call->rpc)) return true;
    return !item->awaits_ready && reach(sender, remote, item->call->actors[0]) != ONREP_NO_INDEX;
}

static void bind_waiting(onr_sender *sender, onr_remote *remote) {
    for (const onr_outgoing *item; remote->connection.is_open &&
                                   (item = onr_first_waiting(&remote->calls)) != NULL &&
                                   is_call_due(sender, remote, item);) {
        bind_call(sender, remote, item->call);
        onr_drop_first_waiting(sender->work, &remote->calls);
    }
}

/* A client can ask about any handle. */
static onr_due_receipt describe_receipt(const onr_sender *sender, const onr_remote *remote,
                                        onrep_actor handle) {
    const onr_actor *actor = onr_find_any(sender->work->registry, handle);
    onr_due_receipt due = {{handle, ONR_ENDS_NONE}, sender->commit.tick, ONREP_NO_INDEX, false};
    if (!actor || !onr_was_shown(actor, remote)) return due;
    const onr_observer *observer = onr_find_observer(onr_as_observed(actor), &remote->watcher);
    if (observer && onr_is_stale(observer, &remote->watcher)) return due;
    const onr_slot *slot = observer ? onr_slot_at(&remote->slots, observer->slot) : NULL;
    if (slot && (!observer->is_away || slot->holding == ONR_HELD)) due.slot = observer->slot;
    due.receipt.scope = ONR_ENDS_ALL;
    return due;
}

void onr_bind_tick(onr_sender *sender, onr_remote *remote) {
    onr_receipts *receipts = &remote->receipts;
    if (remote->calls.of_tick.count > 0 && !onr_queue_ticks_calls(sender->work, &remote->calls))
        onr_drop_for_memory(&remote->connection);
    bind_waiting(sender, remote);
    for (uint32_t i = 0; i < receipts->asked.count; i++) {
        onr_due_receipt due = describe_receipt(sender, remote, receipts->asked.items[i]);
        if (!ONR_ENQUEUE(sender->work->heap, &receipts->due, due)) {
            onr_drop_for_memory(&remote->connection);
        } else if (due.slot != ONREP_NO_INDEX) {
            onr_slot_at(&remote->slots, due.slot)->pins++;
        }
    }
    receipts->asked.count = 0;
}

/* ---- Making calls ---- */

static bool is_committed(const onr_actor *actor) {
    for (; actor; actor = actor->parent) {
        if (actor->flags & ONR_ACTOR_CHANGED || actor->type->desc->flags & ONREP_COMPARE_EVERY_TICK)
            return false;
    }
    return true;
}

/* Returns the call's serial, after deciding whether it must wait for the end of the tick. */
static uint64_t begin_call(onr_sender *sender, const onr_call *call, bool is_within_tick) {
    bool must_wait = is_within_tick || sender->sight.relevancy.has_changes;
    for (uint32_t i = 0; i < call->actor_count; i++) {
        onr_wake_placed(sender->work->registry, call->actors[i]);
        onr_hurry_sight(&sender->sight, onr_as_observed(call->actors[i]));
        must_wait |= !is_committed(call->actors[i]);
    }
    if (must_wait)
        sender->first_waiting_call = ONR_MIN(sender->first_waiting_call, sender->call_count);
    return sender->call_count++;
}

/* False when memory runs out. */
static bool add_outgoing(onr_sender *sender, onr_remote *remote, onr_call *call, uint64_t serial) {
    const onr_watcher *watcher = &remote->watcher;
    onr_outgoing item = {call, serial, !watcher->viewer.peer.is_ready || watcher->must_stop};
    bool is_of_tick = serial >= sender->first_waiting_call;
    if (!onr_add_outgoing(sender->work->heap, &remote->calls, item, is_of_tick)) return false;
    if (!is_of_tick && remote->calls.waiting.count == 1) bind_waiting(sender, remote);
    return true;
}

onrep_result onr_call_one(onr_sender *sender, onr_remote *remote, onr_call *call,
                          bool is_within_tick) {
    size_t queued = onr_queued_bytes(remote);
    if ((queued > 0 && queued + onr_call_weight(call) > sender->work->max_queued_bytes) ||
        (!onr_is_reliable(call->rpc) &&
         !onr_has_unreliable_room(&remote->calls.unreliable, call))) {
        return ONREP_ERROR_BUSY;
    }
    return add_outgoing(sender, remote, call, begin_call(sender, call, is_within_tick))
               ? ONREP_OK
               : ONREP_ERROR_MEMORY;
}

static void add_multicast(onr_sender *sender, onr_remote *remote, const onr_multicast *multicast) {
    onr_count_work(sender->work->registry, 1);
    if (!remote->connection.is_open || onr_peer_of(remote) == multicast->skipped) return;
    if (onr_lacks_rpc(&remote->watcher.viewer.peer, multicast->call->rpc)) return;
    if (remote->is_parting && multicast->serial >= remote->parting_call) return;
    if (!add_outgoing(sender, remote, multicast->call, multicast->serial))
        onr_drop_for_memory(&remote->connection);
    onr_drop_if_too_slow(sender->work, remote);
}

/* NULL unless the observer has the actor in sight, in a watch that goes on. */
static onr_remote *watching_remote(const onr_sender *sender, const onr_observer *observer) {
    onr_watcher *watcher = onr_watcher_of(&sender->sight, observer);
    bool is_watching =
        !observer->is_away && !watcher->must_stop && !onr_is_stale(observer, watcher);
    return is_watching ? onr_remote_of(watcher) : NULL;
}

static void keep_multicast(onr_sender *sender, onr_served *served, onr_multicast multicast) {
    uint32_t *link = served->last_multicast
                         ? &sender->multicasts.items[served->last_multicast - 1].next
                         : &served->first_multicast;
    multicast.call->holders++;
    sender->multicasts.items[sender->multicasts.count++] = multicast;
    *link = served->last_multicast = sender->multicasts.count;
}

bool onr_call_all(onr_sender *sender, onr_call *call, onrep_peer skipped, bool is_within_tick) {
    onr_served *served = onr_as_served(call->actors[0]);
    const onr_observed *observed = &served->observed;
    if (!ONR_RESERVE(sender->work->heap, &sender->multicasts, sender->multicasts.count + 1))
        return false;
    onr_multicast multicast = {call, begin_call(sender, call, is_within_tick), skipped, 0, false};
    bool is_waiting = multicast.serial >= sender->first_waiting_call;
    for (uint32_t i = 0; i < observed->observers.count; i++) {
        onr_remote *remote = watching_remote(sender, &observed->observers.items[i]);
        if (!remote) continue;
        if (!is_waiting || onr_may_see(&sender->sight.relevancy, &observed->replica.subject,
                                       &remote->watcher.viewer)) {
            add_multicast(sender, remote, &multicast);
        } else {
            multicast.is_withheld = true;
        }
    }
    if (is_waiting) keep_multicast(sender, served, multicast);
    return true;
}

void onr_add_waiting_multicasts(onr_sender *sender, onr_remote *remote, const onr_served *served) {
    for (uint32_t at = served->first_multicast; at; at = sender->multicasts.items[at - 1].next)
        add_multicast(sender, remote, &sender->multicasts.items[at - 1]);
}

static void show_actors_of(onr_sender *sender, onr_remote *remote, const onr_call *call) {
    for (uint32_t i = 0; i < call->actor_count; i++)
        onr_hurry_joiner(&sender->sight, onr_as_observed(call->actors[i]), &remote->watcher);
}

/* Nothing hurried these actors at the call, if the client began to join only since. */
void onr_show_called_actors(onr_sender *sender) {
    for (uint32_t place = 0; sender->sight.joining_count > 0 && place < onr_remote_count(sender);
         place++) {
        onr_remote *remote = onr_remote_at(sender, place);
        const onr_call_queue *queue = &remote->calls;
        if (!remote->watcher.is_joining) continue;
        for (uint32_t i = 0; i < queue->waiting.count; i++)
            show_actors_of(sender, remote, ONR_QUEUE_AT(&queue->waiting, i).call);
        for (uint32_t i = 0; i < queue->of_tick.count; i++)
            show_actors_of(sender, remote, queue->of_tick.items[i].call);
        for (uint32_t i = 0; i < sender->multicasts.count; i++)
            show_actors_of(sender, remote, sender->multicasts.items[i].call);
    }
}

/* Those who have it already lose the second copy when their tick's calls are put in order. */
void onr_add_withheld_multicasts(onr_sender *sender) {
    for (uint32_t i = 0; i < sender->multicasts.count; i++) {
        const onr_multicast *multicast = &sender->multicasts.items[i];
        const onr_observed *observed = onr_as_observed(multicast->call->actors[0]);
        for (uint32_t k = 0; multicast->is_withheld && k < observed->observers.count; k++) {
            onr_remote *remote = watching_remote(sender, &observed->observers.items[k]);
            if (remote) add_multicast(sender, remote, multicast);
        }
    }
}

void onr_release_waiting_calls(onr_sender *sender) {
    for (uint32_t i = 0; i < sender->multicasts.count; i++) {
        onr_call *call = sender->multicasts.items[i].call;
        onr_served *served = onr_as_served(call->actors[0]);
        served->first_multicast = served->last_multicast = 0;
        onr_call_release(sender->work, call);
    }
    sender->multicasts.count = 0;
    sender->first_waiting_call = UINT64_MAX;
}
