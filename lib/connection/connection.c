/* Messages and passes of one connection, at either end. */
#include "connection/connection.h"

void onr_drop(onr_connection *connection, uint32_t reason, const char *format, ...) {
    if (!connection->is_open) return;
    onrep_error line;
    va_list values;
    va_start(values, format);
    onr_vfail(&line, ONREP_OK, format, values);
    va_end(values);
    connection->is_open = false;
    onr_link_close(connection->link, reason, line.message, false);
}

void onr_drop_for_memory(onr_connection *connection) {
    connection->has_lacked_memory = true;
    onr_drop(connection, ONREP_REASON_MEMORY, ONR_NO_MEMORY_TEXT);
}

void onr_drop_malformed(onr_connection *connection, onr_kind kind) {
    onr_drop(connection, ONREP_REASON_PROTOCOL, ONR_MALFORMED_FORMAT, (int)kind);
}

bool onr_try_message(onr_workspace *work, onr_connection *connection, onr_urgency urgency) {
    const onr_writer *message = &work->message;
    return !message->has_failed &&
           onr_link_send(connection->link, message->bytes, onr_writer_size(message), urgency);
}

void onr_send_message(onr_workspace *work, onr_connection *connection, onr_urgency urgency) {
    if (connection->is_open && !onr_try_message(work, connection, urgency))
        onr_drop_for_memory(connection);
}

size_t onr_backlog(const onr_connection *connection) {
    if (!connection->link) return 0;
    return (size_t)(onr_link_queued(connection->link) - onr_link_acked(connection->link));
}

onr_traffic onr_traffic_of(const onr_connection *connection) {
    onrep_peer_stats stats = {0};
    if (connection->link) onr_link_stats(connection->link, &stats);
    return (onr_traffic){stats.bytes_sent, stats.datagrams_sent};
}

void onr_send_note(onr_workspace *work, onr_connection *connection) {
    onr_call *note = connection->is_open ? onr_note_create(work) : NULL;
    if (note && onr_has_unreliable_room(&connection->unreliable, note))
        onr_queue_unreliable(work, &connection->unreliable, note, 0);
    onr_call_release(work, note);
}

void onr_close_connection(onr_workspace *work, onr_connection *connection) {
    onr_release_unreliable(work, &connection->unreliable);
    onr_tally_close(work->heap, &connection->tally);
}

void onr_make_plain_pass(onr_workspace *work, onr_connection *connection) {
    onr_unreliable *queue = &connection->unreliable;
    onr_packer packer = {.link = connection->link, .payload = &work->payload};
    bool has_calls = onr_next_unreliable(queue, work->now) && connection->is_open;
    onr_link_begin(packer.link, false);
    uint32_t granted = onr_link_grant(packer.link, has_calls ? queue->waiting_bytes : 0, false);
    for (uint32_t used = 0; used < granted && onr_next_unreliable(queue, work->now);)
        used += onr_decide_unreliable(queue, ONR_PACKED);
    onr_pack_unreliable(queue, &packer);
    onr_seal_payload(&packer);
    onr_link_end(packer.link);
    onr_finish_pass(work, connection);
}

void onr_finish_pass(onr_workspace *work, onr_connection *connection) {
    onr_retire_unreliable(work, &connection->unreliable, &connection->tally, 0);
    if (work->profiler) connection->tally.end = onr_traffic_of(connection);
}
