/* Puts a pass's messages in the stream, and counts them. */
#include "send/serving.h"

#include "wire/date.h"

void onr_emit_bytes(onr_serving *serving, const uint8_t *bytes, size_t size, onr_urgency urgency) {
    onr_connection *connection = &serving->remote->connection;
    if (!connection->is_open) return;
    if (!onr_link_send(connection->link, bytes, size, urgency)) onr_drop_for_memory(connection);
    serving->stream_bytes += size + (size < 128 ? 1 : 2); /* the link puts its size before it */
}

void onr_emit(onr_serving *serving, onr_urgency urgency) {
    const onr_writer *message = &serving->worker->message;
    if (message->has_failed) onr_drop_for_memory(&serving->remote->connection);
    onr_emit_bytes(serving, message->bytes, onr_writer_size(message), urgency);
}

void onr_emit_date(onr_serving *serving, uint64_t tick) {
    onr_remote *remote = serving->remote;
    if (!remote->wants_dates || remote->date == tick) return;
    onr_put_date(onr_new_message(serving), tick, remote->date);
    onr_emit(serving, ONR_BULK);
    remote->date = tick;
}

bool onr_emit_part(onr_serving *serving, onr_transfer *transfer) {
    size_t room = (size_t)ONR_MIN(onr_room_left(serving), ONR_MAX_PART_BYTES);
    bool is_last = onr_put_next_part(serving->worker->heap, &serving->remote->transfers, transfer,
                                     room, onr_new_message(serving));
    onr_emit(serving, ONR_BULK);
    return is_last;
}
