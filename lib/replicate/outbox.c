/* Each client's queue of calls. It keeps their order across actors, and across unreadiness. */
#include "replicate/outbox.h"

#include "codec/absolute.h"
#include "replicate/level_writer.h"
#include "replicate/sight.h"
#include "replicate/slots.h"
#include "replicate/snapshots.h"

enum { TOO_SLOW_FACTOR = 4, CALL_OVERHEAD_BYTES = 64 };

static size_t weight_of(const onr_call *call) {
    return (size_t)call->size + CALL_OVERHEAD_BYTES;
}

size_t onr_queued_bytes(const onr_remote *remote) {
    return remote->outbox_bytes + onr_backlog(&remote->connection);
}

void onr_drop_if_too_slow(const onr_sender *sender, onr_remote *remote) {
    uint64_t limit = (uint64_t)sender->work->max_queued_bytes * TOO_SLOW_FACTOR;
    uint64_t queued = onr_queued_bytes(remote);
    /* One message, however long, does not make a client slow. */
    if (queued <= limit + sender->work->max_state_bytes) return;
    onr_drop(&remote->connection, ONREP_REASON_TOO_SLOW,
             "%llu bytes wait to be delivered, over %d times max_queued_bytes",
             (unsigned long long)queued, TOO_SLOW_FACTOR);
}

static bool is_committed(const onr_actor *actor) {
    for (; actor; actor = actor->parent) {
        if (actor->flags & ONR_ACTOR_CHANGED || actor->type->desc->flags & ONREP_COMPARE_EVERY_TICK)
            return false;
    }
    return true;
}

void onr_begin_call(onr_sender *sender, onr_call *call, bool is_within_tick) {
    bool must_wait = is_within_tick || sender->relevancy.has_changes;
    for (uint32_t i = 0; i < call->actor_count; i++) {
        onr_wake_placed(sender->work->registry, call->actors[i]);
        must_wait |= !is_committed(call->actors[i]);
    }
    call->serial = sender->call_count++;
    if (must_wait) sender->first_waiting_call = ONR_MIN(sender->first_waiting_call, call->serial);
}

static bool enqueue(onr_sender *sender, onr_remote *remote, onr_call *call) {
    onr_outgoing item = {call, !remote->viewer.peer.is_ready || remote->must_clear};
    if (!ONR_ENQUEUE(sender->work->heap, &remote->outbox, item)) return false;
    call->holders++;
    remote->outbox_bytes += weight_of(call);
    uint32_t at = remote->outbox.count - 1;
    for (; at > 0 && ONR_QUEUE_AT(&remote->outbox, at - 1).call->serial > call->serial; at--)
        ONR_QUEUE_AT(&remote->outbox, at) = ONR_QUEUE_AT(&remote->outbox, at - 1);
    ONR_QUEUE_AT(&remote->outbox, at) = item;
    return true;
}

onrep_result onr_call_one(onr_sender *sender, onr_remote *remote, onr_call *call) {
    size_t queued = onr_queued_bytes(remote);
    if ((queued > 0 && queued + weight_of(call) > sender->work->max_queued_bytes) ||
        (!onr_is_reliable(call->rpc) && !onr_has_unreliable_room(&remote->connection, call))) {
        return ONREP_ERROR_BUSY;
    }
    return enqueue(sender, remote, call) ? ONREP_OK : ONREP_ERROR_MEMORY;
}

static void add_multicast(onr_sender *sender, onr_remote *remote, onr_call *call) {
    if (!remote->connection.is_open || remote->viewer.peer.handle == call->skipped) return;
    if (remote->is_parting && call->serial >= remote->parting_call) return;
    if (!enqueue(sender, remote, call)) onr_drop_for_memory(&remote->connection);
    onr_drop_if_too_slow(sender, remote);
}

bool onr_call_all(onr_sender *sender, onr_call *call) {
    onr_replica *replica = (onr_replica *)call->actors[0];
    bool is_waiting = call->serial >= sender->first_waiting_call;
    if (is_waiting) {
        if (!ONR_PUSH(sender->work->heap, &sender->multicasts, call)) return false;
        call->holders++;
        call->next = replica->multicasts;
        replica->multicasts = call;
    }
    for (uint32_t i = 0; i < replica->observers.count; i++) {
        const onr_observer *observer = &replica->observers.items[i];
        onr_remote *remote = onr_remote_of(sender, observer);
        if (observer->is_away || remote->must_clear) continue;
        if (!is_waiting || onr_may_see(&sender->relevancy, &replica->subject, &remote->viewer)) {
            add_multicast(sender, remote, call);
        } else {
            call->is_withheld = true;
        }
    }
    return true;
}

void onr_add_waiting_multicasts(onr_sender *sender, onr_remote *remote,
                                const onr_replica *replica) {
    for (onr_call *call = replica->multicasts; call; call = call->next)
        add_multicast(sender, remote, call);
}

static bool has_call(const onr_remote *remote, const onr_call *call) {
    uint32_t at = remote->outbox.count;
    while (at > 0 && ONR_QUEUE_AT(&remote->outbox, at - 1).call->serial > call->serial) at--;
    return at > 0 && ONR_QUEUE_AT(&remote->outbox, at - 1).call == call;
}

void onr_add_withheld_multicasts(onr_sender *sender) {
    for (uint32_t i = 0; i < sender->multicasts.count; i++) {
        onr_call *call = sender->multicasts.items[i];
        const onr_replica *replica = (onr_replica *)call->actors[0];
        for (uint32_t k = 0; call->is_withheld && k < replica->observers.count; k++) {
            const onr_observer *observer = &replica->observers.items[k];
            if (!observer->is_away && !has_call(onr_remote_of(sender, observer), call))
                add_multicast(sender, onr_remote_of(sender, observer), call);
        }
    }
}

bool onr_has_call_on(const onr_remote *remote, const onr_actor *actor) {
    for (uint32_t i = 0; i < remote->outbox.count; i++) {
        const onr_outgoing *item = &ONR_QUEUE_AT(&remote->outbox, i);
        if (item->call->actors[0] == actor && !item->awaits_ready) return true;
    }
    return false;
}

void onr_release_waiting_calls(onr_sender *sender) {
    for (uint32_t i = 0; i < sender->multicasts.count; i++) {
        onr_call *call = sender->multicasts.items[i];
        ((onr_replica *)call->actors[0])->multicasts = NULL;
        onr_call_release(sender->work, call);
    }
    sender->multicasts.count = 0;
    sender->first_waiting_call = UINT64_MAX;
}

/* The observer through which the client has the actor, or will have it by its next message. */
static const onr_observer *reach(const onr_remote *remote, const onr_actor *actor) {
    const onr_observer *observer = onr_find_observer((const onr_replica *)actor, remote);
    if (!observer || !observer->is_away) return observer;
    return remote->slots.items[observer->slot].holding == ONR_HELD ? observer : NULL;
}

static void send_reliable(onr_sender *sender, onr_remote *remote, const onr_call *call) {
    for (uint32_t i = 0; i < call->actor_count; i++) {
        const onr_observer *observer = reach(remote, call->actors[i]);
        if (observer) onr_freshen(sender, remote, observer->slot);
    }
    if (!remote->connection.is_open) return;
    onr_count_call(sender->work, &remote->connection, call);
    if (!onr_link_send(remote->connection.link, call->bytes, call->size, ONR_PROMPT))
        onr_drop_for_memory(&remote->connection);
}

static void send_call(onr_sender *sender, onr_remote *remote, onr_call *call) {
    onr_replica *replica = (onr_replica *)call->actors[0];
    const onr_observer *observer = reach(remote, call->actors[0]);
    if (!observer && replica->is_finished && replica->owner == remote->viewer.peer.handle &&
        onr_waits_for_ready(call->rpc))
        observer = onr_show_ended(sender, remote, replica);
    if (!observer) {
        onrep_event about = onr_call_event(call);
        about.peer = remote->viewer.peer.handle;
        onr_warn_of_call(sender->work->registry, about, ONREP_ERROR_NOT_RELEVANT,
                         "its actor stopped being relevant to the peer before it was sent");
    } else if (onr_is_reliable(call->rpc)) {
        send_reliable(sender, remote, call);
    } else {
        if (remote->slots.items[observer->slot].holding != ONR_HELD)
            onr_send_anchor(sender, remote, observer->slot);
        if (!onr_queue_unreliable(sender->work, &remote->connection, call))
            onr_drop_for_memory(&remote->connection);
    }
}

static void dequeue(onr_sender *sender, onr_remote *remote) {
    onr_call *call = ONR_QUEUE_AT(&remote->outbox, 0).call;
    ONR_DEQUEUE(&remote->outbox, 1);
    remote->outbox_bytes -= weight_of(call);
    onr_call_release(sender->work, call);
}

/* A client that is not watching still gets the last words of the actors that it is losing. */
static bool is_item_due(const onr_sender *sender, const onr_remote *remote,
                        const onr_outgoing *item) {
    if (item->call->serial >= sender->first_waiting_call) return false;
    if (remote->viewer.is_watching) return !(item->awaits_ready && remote->must_clear);
    if (!remote->viewer.peer.is_ready && !onr_waits_for_ready(item->call->rpc)) return true;
    return !item->awaits_ready && reach(remote, item->call->actors[0]);
}

void onr_flush_outbox(onr_sender *sender, onr_remote *remote) {
    while (remote->outbox.count > 0 && remote->connection.is_open &&
           is_item_due(sender, remote, &ONR_QUEUE_AT(&remote->outbox, 0))) {
        send_call(sender, remote, ONR_QUEUE_AT(&remote->outbox, 0).call);
        dequeue(sender, remote);
    }
}

/* However long a join's queue is, a predicted spawn comes before the receipt that would end it. */
static void send_predicted_spawns(onr_sender *sender, onr_remote *remote) {
    for (uint32_t i = 0; i < remote->spawns.count; i++) {
        uint32_t index = ONR_QUEUE_AT(&remote->spawns, i);
        const onr_replica *replica = remote->slots.items[index].replica;
        if (replica && replica->caller == remote->viewer.peer.handle)
            onr_send_anchor(sender, remote, index);
    }
}

void onr_send_receipts(onr_sender *sender, onr_remote *remote) {
    if (remote->receipts.count > 0) send_predicted_spawns(sender, remote);
    for (uint32_t i = 0; i < remote->receipts.count; i++) {
        onrep_actor handle = remote->receipts.items[i];
        const onr_actor *actor = onr_find_any(sender->work->registry, handle);
        const onr_observer *observer =
            actor && onr_was_shown(actor, remote) ? reach(remote, actor) : NULL;
        if (observer) onr_freshen_wholly(sender, remote, observer->slot);
        onr_put_handle(onr_begin_message(sender->work, ONR_RECEIPT), handle);
        onr_send_message(sender->work, &remote->connection, ONR_PROMPT);
    }
    remote->receipts.count = 0;
}

void onr_close_outbox(onr_sender *sender, onr_remote *remote) {
    while (remote->outbox.count > 0) dequeue(sender, remote);
    ONR_RELEASE(sender->work->heap, &remote->outbox);
    ONR_RELEASE(sender->work->heap, &remote->receipts);
}
