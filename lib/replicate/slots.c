/* Gives out a client's slots, and takes them back when the client is done with them. */
#include "replicate/slots.h"

#include "replicate/forecast.h"
#include "replicate/steady.h"

#define IN_QUEUES (ONR_SLOT_IN_SPAWNS | ONR_SLOT_IN_ANCHORS | ONR_SLOT_IN_STREAMING)

static uint32_t peer_index_of(const onr_remote *remote) {
    return onr_index_of(remote->viewer.peer.handle);
}

/* Where the remote's observer is, or would go. */
static uint32_t observer_position(const onr_replica *replica, const onr_remote *remote) {
    uint32_t wanted = peer_index_of(remote);
    uint32_t at;
    ONR_BISECT(&replica->observers, at, replica->observers.items[at].peer_index < wanted);
    return at;
}

onr_observer *onr_find_observer(const onr_replica *replica, const onr_remote *remote) {
    uint32_t at = observer_position(replica, remote);
    bool is_found = at < replica->observers.count &&
                    replica->observers.items[at].peer_index == peer_index_of(remote);
    return is_found ? &replica->observers.items[at] : NULL;
}

static bool add_spare_slot(onr_sender *sender, onr_remote *remote) {
    onr_heap *heap = sender->work->heap;
    uint32_t index = remote->slots.count;
    if (index == 0 && !onr_add_tray(sender, remote)) return false;
    bool has_bits =
        (index / 64 < remote->words.count || ONR_PUSH(heap, &remote->words, (onr_slot_word){0})) &&
        (index / 4096 < remote->dirty_words.count || ONR_PUSH(heap, &remote->dirty_words, 0));
    if (!has_bits || !ONR_RESERVE(heap, &remote->spare_slots, index + 1) ||
        !ONR_PUSH(heap, &remote->slots, (onr_slot){0})) {
        return false;
    }
    remote->spare_slots.items[remote->spare_slots.count++] = index;
    return true;
}

void onr_leave_slot_room(onr_sender *sender, onr_remote *remote) {
    size_t wanted = (size_t)remote->slots.count + remote->slots.count / 8;
    /* Without memory for it, they grow when they must. */
    if (ONR_RESERVE(sender->work->heap, &remote->slots, wanted))
        (void)ONR_RESERVE(sender->work->heap, &remote->spare_slots, wanted);
}

static size_t blobs_bytes(const onr_class *type) {
    return (size_t)type->state.blob_count * (type->has_streamed ? 2 : 1) * sizeof(onr_blob *);
}

onr_observer *onr_open_slot(onr_sender *sender, onr_remote *remote, onr_replica *replica) {
    onr_heap *heap = sender->work->heap;
    size_t size = blobs_bytes(replica->subject.actor.type);
    bool has_room = (remote->spare_slots.count > 0 || add_spare_slot(sender, remote)) &&
                    ONR_RESERVE(heap, &replica->observers, replica->observers.count + 1);
    onr_blob **blobs = has_room && size > 0 ? onr_alloc_zeroed(heap, size) : NULL;
    if (!has_room || (size > 0 && !blobs)) {
        onr_drop_for_memory(&remote->connection);
        return NULL;
    }
    uint32_t index = remote->spare_slots.items[--remote->spare_slots.count];
    onr_slot *slot = &remote->slots.items[index];
    *slot = (onr_slot){.replica = replica, .flags = slot->flags & IN_QUEUES, .blobs = blobs};
    remote->words.items[index / 64].clean &= ~((uint64_t)1 << index % 64);
    onr_hold(&replica->subject.actor);

    uint32_t at = observer_position(replica, remote);
    onr_observer *observer = &replica->observers.items[at];
    memmove(observer + 1, observer, (replica->observers.count++ - at) * sizeof *observer);
    *observer = (onr_observer){index, peer_index_of(remote) & ONR_INDEX_MASK, 0};
    return observer;
}

static void await(onr_sender *sender, onr_remote *remote, uint32_t index, bool is_despawn) {
    if (!remote->connection.is_open) return;
    onr_confirmation awaited = {onr_link_queued(remote->connection.link), index, is_despawn};
    if (!ONR_ENQUEUE(sender->work->heap, &remote->confirmations, awaited))
        onr_drop_for_memory(&remote->connection);
}

void onr_close_slot(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_heap *heap = sender->work->heap;
    onr_slot *slot = &remote->slots.items[index];
    onr_replica *replica = slot->replica;
    uint32_t at = observer_position(replica, remote);
    onr_observer *observer = &replica->observers.items[at];
    memmove(observer, observer + 1, (--replica->observers.count - at) * sizeof *observer);

    size_t size = blobs_bytes(replica->subject.actor.type);
    for (size_t i = 0; i < size / sizeof(onr_blob *); i++) onr_blob_release(heap, slot->blobs[i]);
    onr_free(heap, slot->blobs, size);
    onr_mark_clean(remote, index);
    onr_end_initial(remote, slot);
    slot->flags &= IN_QUEUES;
    slot->replica = NULL;
    if (slot->holding == ONR_UNSENT) {
        remote->spare_slots.items[remote->spare_slots.count++] = index;
    } else {
        await(sender, remote, index, true);
    }
    onr_let_go(sender->work->registry, &replica->subject.actor);
}

void onr_close_all_slots(onr_sender *sender, onr_remote *remote) {
    for (uint32_t index = 0; index < remote->slots.count; index++) {
        if (remote->slots.items[index].replica) onr_close_slot(sender, remote, index);
    }
}

void onr_await_confirmation(onr_sender *sender, onr_remote *remote, uint32_t index) {
    remote->slots.items[index].unconfirmed++;
    await(sender, remote, index, false);
}

void onr_take_confirmations(onr_remote *remote) {
    while (remote->confirmations.count > 0) {
        const onr_confirmation *next = &ONR_QUEUE_AT(&remote->confirmations, 0);
        if (next->position > onr_link_acked(remote->connection.link)) return;
        if (next->is_despawn) {
            remote->spare_slots.items[remote->spare_slots.count++] = next->slot;
        } else {
            remote->slots.items[next->slot].unconfirmed--;
        }
        ONR_DEQUEUE(&remote->confirmations, 1);
    }
}

static void enqueue_once(onr_sender *sender, onr_remote *remote, uint32_t index,
                         onr_slot_queue *queue, uint16_t flag) {
    onr_slot *slot = &remote->slots.items[index];
    if (slot->flags & flag) return;
    slot->flags |= flag;
    if (!ONR_ENQUEUE(sender->work->heap, queue, index)) onr_drop_for_memory(&remote->connection);
}

/* Spawns queue apart, so that a long join does not hold up what the client already has. */
void onr_need_anchor(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    onr_wake_slot(remote, index);
    slot->flags |= ONR_SLOT_NEEDS_ANCHOR;
    if (slot->holding == ONR_HELD) {
        enqueue_once(sender, remote, index, &remote->anchors, ONR_SLOT_IN_ANCHORS);
    } else {
        enqueue_once(sender, remote, index, &remote->spawns, ONR_SLOT_IN_SPAWNS);
    }
}

void onr_need_streaming(onr_sender *sender, onr_remote *remote, uint32_t index) {
    remote->slots.items[index].flags |= ONR_SLOT_NEEDS_STREAMING;
    enqueue_once(sender, remote, index, &remote->streaming, ONR_SLOT_IN_STREAMING);
}

void onr_end_initial(onr_remote *remote, onr_slot *slot) {
    if (slot->flags & ONR_SLOT_INITIAL) remote->initial_slots--;
    slot->flags &= (uint16_t)~ONR_SLOT_INITIAL;
}
