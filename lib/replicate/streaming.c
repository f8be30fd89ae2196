/* A transfer is the body of one ONR_STREAMED message, cut into ONR_CHUNK messages. */
#include "replicate/streaming.h"

#include "replicate/slots.h"
#include "replicate/snapshots.h"

enum { CHUNK_BYTES = 1024 };

static onr_blob **owed_blobs(const onr_slot *slot) {
    return slot->blobs + slot->replica->subject.actor.type->state.blob_count;
}

void onr_owe_blob(onr_heap *heap, onr_slot *slot, const onr_field *field) {
    onr_blob **owed = &owed_blobs(slot)[field->first];
    onr_blob *version = onr_blob_hold(slot->replica->blobs[field->first]);
    onr_blob_release(heap, *owed);
    *owed = version;
}

/* Returns whether any field differs. */
static bool put_streamed(onr_workspace *work, onr_writer *writer, onr_remote *remote,
                         uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    const onr_class *type = slot->replica->subject.actor.type;
    const onr_layout *layout = &type->state;
    bool has_news = false;
    slot->flags &= (uint16_t)~ONR_SLOT_NEEDS_STREAMING;
    onr_put_golomb(writer, index, ONR_SLOT_ORDER);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!(field->desc->flags & ONREP_STREAMED)) continue;
        if (onr_receives(field, slot->view, slot->replica->inactive))
            onr_owe_blob(work->heap, slot, field);
        onr_blob *version = owed_blobs(slot)[field->first];
        has_news |= version != slot->blobs[field->first];
        onr_put_blob_change(work, writer, slot, field, version);
    }
    if (work->profiler && has_news)
        onr_count_update(work->profiler, &remote->connection.tally, type, writer->bits);
    return has_news;
}

static void end_transfer(onr_remote *remote) {
    onr_writer_release(&remote->transfer);
    remote->transferred = 0;
    onr_end_initial(remote, &remote->slots.items[remote->transfer_slot]);
}

static void send_chunk(onr_sender *sender, onr_remote *remote) {
    size_t left = onr_writer_size(&remote->transfer) - remote->transferred;
    size_t size = ONR_MIN(left, CHUNK_BYTES);
    onr_writer *message = onr_begin_message(sender->work, ONR_CHUNK);
    onr_put(message, size == left, 1);
    onr_put_bytes(message, remote->transfer.bytes + remote->transferred, size);
    onr_send_message(sender->work, &remote->connection, ONR_BULK);
    remote->transferred += size;
    if (size == left) end_transfer(remote);
}

static void begin_transfer(onr_sender *sender, onr_remote *remote) {
    uint32_t index = ONR_QUEUE_AT(&remote->streaming, 0);
    ONR_DEQUEUE(&remote->streaming, 1);
    onr_slot *slot = &remote->slots.items[index];
    slot->flags &= (uint16_t)~ONR_SLOT_IN_STREAMING;
    if (!(slot->flags & ONR_SLOT_NEEDS_STREAMING)) return;
    /* A field of a new view must not come before the anchor that gives the view. */
    if (slot->flags & ONR_SLOT_NEW_VIEW) onr_send_anchor(sender, remote, index);
    remote->transfer_slot = index;
    bool has_news = put_streamed(sender->work, &remote->transfer, remote, index);
    if (remote->transfer.has_failed) onr_drop_for_memory(&remote->connection);
    if (remote->transfer.has_failed || !has_news) end_transfer(remote);
}

void onr_feed_streaming(onr_sender *sender, onr_remote *remote) {
    if (!remote->transfer.bits && remote->streaming.count > 0) begin_transfer(sender, remote);
    if (remote->transfer.bits) send_chunk(sender, remote);
}

void onr_finish_streaming(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    while (remote->transfer.bits && remote->transfer_slot == index) send_chunk(sender, remote);
    if (!(slot->flags & ONR_SLOT_NEEDS_STREAMING)) return;
    onr_writer *message = onr_begin_message(sender->work, ONR_STREAMED);
    if (put_streamed(sender->work, message, remote, index))
        onr_send_message(sender->work, &remote->connection, ONR_BULK);
    onr_end_initial(remote, slot);
}
