/* Sends the head of each queue, behind the state that it needs. */
#include "send/turns.h"

#include "send/snapshots.h"

/* An unreliable call never forces its actor's spawn, but waits this long for it. Those behind it
 * wait too, since they may not overtake it. */
#define SPAWN_PATIENCE (100 * ONR_MILLISECOND)

enum { LIKELY_REFRESH_BYTES = 16 };

/* Sends a short message whole, and a long one part by part. Returns whether all of it has gone. */
static bool send_or_continue(onr_serving *serving, onr_transfer wanted, bool should_copy,
                             onr_urgency urgency) {
    onr_transfers *transfers = &serving->remote->transfers;
    onr_transfer *transfer = onr_find_transfer(transfers, wanted.kind, 0);
    if (!transfer && wanted.size <= ONR_MAX_PART_BYTES) {
        onr_emit_bytes(serving, wanted.bytes, wanted.size, urgency);
        return true;
    }
    if (!transfer)
        transfer = onr_open_transfer(serving->worker->heap, transfers, wanted, should_copy);
    if (!transfer) onr_drop_for_memory(&serving->remote->connection);
    return transfer && onr_emit_part(serving, transfer);
}

static bool is_slot_sendable(const onr_remote *remote, uint32_t index) {
    return onr_is_watch_open(&remote->notices, onr_slot_at(&remote->slots, index)->watch);
}

/* ---- Notices ---- */

static void list_held_slots(const onr_serving *serving) {
    onr_remote *remote = serving->remote;
    remote->watch.has_held_slots = false;
    for (uint32_t index = 0; index < remote->slots.all.count; index++) {
        if (onr_kinds_of_slot(serving, index)) onr_note_slot(serving->worker->heap, remote, index);
    }
}

static void take_notice_turn(onr_serving *serving) {
    onr_notices *notices = &serving->remote->notices;
    onr_notice notice = *onr_next_notice(notices);
    onr_transfer whole = {.kind = ONR_LEVEL, .bytes = notice.message, .size = notice.size};
    if (notice.message) onr_emit_date(serving, serving->commit->tick);
    if (notice.message && !send_or_continue(serving, whole, false, ONR_PROMPT)) return;
    onr_note_notice_sent(serving->worker->heap, notices);
    if (notice.type == ONR_NOTICE_START && serving->remote->watch.has_held_slots)
        list_held_slots(serving);
}

void onr_send_synced(onr_serving *serving) {
    onr_remote *remote = serving->remote;
    if (!remote->watch.awaits_synced || remote->watcher.is_joining ||
        remote->slots.initial_count > 0 ||
        !onr_is_watch_open(&remote->notices, remote->notices.watch)) {
        return;
    }
    remote->watch.awaits_synced = false;
    onr_emit_date(serving, serving->commit->tick);
    onr_put_synced(onr_new_message(serving), remote->watch.started_count);
    onr_emit(serving, ONR_PROMPT);
}

/* ---- Reliable calls and receipts ---- */

static bool is_call_ready(const onr_remote *remote) {
    const onr_call_queue *queue = &remote->calls;
    const onr_bound_call *next = onr_next_bound(queue);
    return next && (queue->fresh_slots == next->slot_count ||
                    is_slot_sendable(remote, ONR_QUEUE_AT(&queue->slots, queue->fresh_slots)));
}

static size_t sent_of_call(const onr_remote *remote) {
    const onr_transfer *transfer = onr_find_transfer(&remote->transfers, ONR_CALL, 0);
    return transfer ? transfer->sent : 0;
}

/* A short call goes in the same turn as its last actor's state, or it could miss the pass. */
static void take_call_turn(onr_serving *serving) {
    onr_remote *remote = serving->remote;
    onr_call_queue *queue = &remote->calls;
    const onr_bound_call *next = onr_next_bound(queue);
    if (queue->fresh_slots < next->slot_count) {
        if (onr_freshen(serving, ONR_QUEUE_AT(&queue->slots, queue->fresh_slots), next->tick))
            onr_note_fresh_slot(queue);
        if (queue->fresh_slots < next->slot_count) return;
    }
    onr_transfer whole = {.kind = ONR_CALL, .bytes = next->call->bytes, .size = next->call->size};
    size_t before = sent_of_call(remote);
    onr_emit_date(serving, next->tick);
    bool is_sent = send_or_continue(serving, whole, false, ONR_PROMPT);
    onr_note_call_bytes(queue, (is_sent ? whole.size : sent_of_call(remote)) - before);
    if (!is_sent) return;
    for (uint32_t i = 0; i < next->slot_count; i++)
        onr_unpin_slot(serving->worker->heap, remote, ONR_QUEUE_AT(&queue->slots, i));
    onr_note_call_sent(queue);
}

static bool is_receipt_ready(const onr_remote *remote) {
    const onr_due_receipt *next = onr_next_receipt(&remote->receipts);
    return next && (next->slot == ONREP_NO_INDEX || is_slot_sendable(remote, next->slot));
}

static void take_receipt_turn(onr_serving *serving) {
    onr_remote *remote = serving->remote;
    onr_heap *heap = serving->worker->heap;
    onr_due_receipt next = *onr_next_receipt(&remote->receipts);
    if (next.slot != ONREP_NO_INDEX) {
        if (!onr_freshen(serving, next.slot, next.tick)) return;
        onr_slot *slot = onr_slot_at(&remote->slots, next.slot);
        if (!next.is_spawn_only &&
            slot->flags & (ONR_SLOT_NEEDS_STREAMING | ONR_SLOT_SENDS_STREAMED)) {
            next.receipt.scope = ONR_ENDS_UNSTREAMED;
            slot->flags |= ONR_SLOT_OWES_RECEIPT;
            onr_need_streaming(heap, remote, next.slot);
        }
        onr_unpin_slot(heap, remote, next.slot);
    }
    onr_note_receipt_sent(&remote->receipts);
    if (next.is_spawn_only) return;
    onr_emit_date(serving, next.tick);
    onr_put_receipt(onr_new_message(serving), next.receipt);
    onr_emit(serving, ONR_PROMPT);
}

/* ---- Unreliable calls ---- */

/* False while it waits for its actor. */
static bool judge_unreliable(const onr_serving *serving, const onr_unreliable_call *next,
                             onr_fate *fate) {
    const onr_slot *slot = onr_slot_at(&serving->remote->slots, next->tag);
    bool has_slot =
        slot->observed && &onr_slot_replica(slot)->subject.actor == next->call->actors[0];
    bool is_coming = has_slot && !(slot->flags & (ONR_SLOT_IS_DONE | ONR_SLOT_IS_HIDDEN));
    /* One that has just gone away is still there for this pass's payload. */
    bool has_actor = has_slot && (onr_has_arrived(serving->remote, next->tag) ||
                                  (slot->holding == ONR_AWAY && !is_coming));
    *fate = has_actor ? ONR_PACKED : ONR_NO_ACTOR;
    return has_actor || !is_coming || serving->work->now - next->call->time > SPAWN_PATIENCE;
}

static bool is_unreliable_ready(const onr_serving *serving) {
    onr_remote *remote = serving->remote;
    onr_fate fate;
    if (onr_next_unreliable(&remote->connection.unreliable, serving->work->now)) return true;
    const onr_unreliable_call *next =
        onr_next_unreliable(&remote->calls.unreliable, serving->work->now);
    return next && judge_unreliable(serving, next, &fate);
}

/* Notes go first: they are few and short, and carry the clock. */
static void take_unreliable_turn(onr_serving *serving) {
    onr_unreliable *queue = &serving->remote->connection.unreliable;
    onr_fate fate = ONR_PACKED;
    if (!onr_next_unreliable(queue, serving->work->now)) {
        queue = &serving->remote->calls.unreliable;
        judge_unreliable(serving, onr_next_unreliable(queue, serving->work->now), &fate);
    }
    serving->payload_bits += (uint64_t)onr_decide_unreliable(queue, fate) * 8;
}

/* ---- Editions ---- */

static bool is_edition_ready(const onr_serving *serving) {
    const onr_client_baselines *baselines = &serving->remote->baselines;
    return baselines->edition_position == UINT64_MAX ||
           onr_is_edition_due(baselines, serving->commit->coder);
}

static void take_edition_turn(onr_serving *serving) {
    onr_remote *remote = serving->remote;
    onr_client_baselines *baselines = &remote->baselines;
    onr_writer *message = onr_new_message(serving);
    if (baselines->edition_position != UINT64_MAX) {
        onr_put_kind(message, ONR_EDITION);
        onr_coder_put_edition(serving->commit->coder, baselines->confirmed_edition, message);
        onr_note_edition(baselines, onr_coder_newest(serving->commit->coder), UINT64_MAX);
    }
    if (message->has_failed) onr_drop_for_memory(&remote->connection);
    onr_transfer whole = {
        .kind = ONR_EDITION, .bytes = message->bytes, .size = onr_writer_size(message)};
    if (onr_is_serving(serving) && send_or_continue(serving, whole, true, ONR_BULK))
        onr_note_edition(baselines, baselines->sent_edition,
                         onr_link_queued(remote->connection.link));
}

bool onr_is_queue_ready(const onr_serving *serving, onr_traffic_kind kind) {
    switch (kind) {
    case ONR_NOTICES:
        return onr_next_notice(&serving->remote->notices) != NULL;
    case ONR_CALLS:
        return is_call_ready(serving->remote);
    case ONR_RECEIPTS:
        return is_receipt_ready(serving->remote);
    case ONR_UNRELIABLE_CALLS:
        return is_unreliable_ready(serving);
    default:
        return is_edition_ready(serving);
    }
}

uint32_t onr_ready_queues(const onr_serving *serving) {
    return (onr_is_queue_ready(serving, ONR_NOTICES) ? 1U << ONR_NOTICES : 0) |
           (onr_is_queue_ready(serving, ONR_CALLS) ? 1U << ONR_CALLS : 0) |
           (onr_is_queue_ready(serving, ONR_RECEIPTS) ? 1U << ONR_RECEIPTS : 0) |
           (onr_is_queue_ready(serving, ONR_UNRELIABLE_CALLS) ? 1U << ONR_UNRELIABLE_CALLS : 0) |
           (onr_is_queue_ready(serving, ONR_EDITIONS_OF_CODES) ? 1U << ONR_EDITIONS_OF_CODES : 0);
}

uint64_t onr_bytes_in_queues(const onr_remote *remote) {
    uint64_t refreshes = (uint64_t)remote->calls.slots.count + remote->receipts.due.count;
    return remote->notices.bytes + remote->calls.unsent_bytes +
           onr_receipts_bytes(&remote->receipts) + refreshes * LIKELY_REFRESH_BYTES +
           remote->calls.unreliable.waiting_bytes + remote->connection.unreliable.waiting_bytes;
}

void onr_take_queue_turn(onr_serving *serving, onr_traffic_kind kind) {
    static void (*const turns[ONR_FIRST_RANKED])(onr_serving *) = {
        [ONR_NOTICES] = take_notice_turn,
        [ONR_CALLS] = take_call_turn,
        [ONR_RECEIPTS] = take_receipt_turn,
        [ONR_UNRELIABLE_CALLS] = take_unreliable_turn,
        [ONR_EDITIONS_OF_CODES] = take_edition_turn};
    ONR_ASSERT(kind < ONR_FIRST_RANKED);
    turns[kind % ONR_FIRST_RANKED](serving);
}
