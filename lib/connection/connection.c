/* Messages and payloads of one connection, at either end. */
#include "connection/connection.h"

#include "actors/events.h"

enum { MAX_UNRELIABLE_BYTES = 256 * 1024, CALL_HEADER_BYTES = 3 };

/* What has waited this long for the budget is no longer worth its bytes. */
#define UNRELIABLE_LIFETIME ONR_SECOND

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

void onr_count_call(onr_workspace *work, onr_connection *connection, const onr_call *call) {
    work->registry->stats.rpcs_sent++;
    if (!work->profiler) return;
    const onr_class *type = call->actors[0]->type;
    onr_count(work->profiler, &connection->tally, type, onr_rpc_cell(type, call->rpc->index),
              (size_t)call->size * 8);
}

static uint32_t packed_size(const onr_call *call) {
    return call->size + CALL_HEADER_BYTES;
}

static void dequeue_call(onr_workspace *work, onr_connection *connection) {
    onr_call *call = ONR_QUEUE_AT(&connection->unreliable, 0);
    ONR_DEQUEUE(&connection->unreliable, 1);
    connection->unreliable_bytes -= packed_size(call);
    onr_call_release(work, call);
}

static void drop_oldest_call(onr_workspace *work, onr_connection *connection) {
    const onr_call *call = ONR_QUEUE_AT(&connection->unreliable, 0);
    if (call->rpc)
        onr_warn_of_call(work->registry, onr_call_event(call), ONREP_ERROR_BUSY,
                         "the connection had no room for it");
    dequeue_call(work, connection);
}

bool onr_has_unreliable_room(const onr_connection *connection, const onr_call *call) {
    return connection->unreliable_bytes + packed_size(call) <= MAX_UNRELIABLE_BYTES;
}

bool onr_queue_unreliable(onr_workspace *work, onr_connection *connection, onr_call *call) {
    while (!onr_has_unreliable_room(connection, call)) drop_oldest_call(work, connection);
    if (!ONR_ENQUEUE(work->heap, &connection->unreliable, call)) return false;
    call->holders++;
    connection->unreliable_bytes += packed_size(call);
    return true;
}

void onr_send_note(onr_workspace *work, onr_connection *connection) {
    onr_call *note = connection->is_open ? onr_note_create(work) : NULL;
    if (note && onr_has_unreliable_room(connection, note))
        onr_queue_unreliable(work, connection, note);
    onr_call_release(work, note);
}

void onr_close_connection(onr_workspace *work, onr_connection *connection) {
    while (connection->unreliable.count > 0) dequeue_call(work, connection);
    ONR_RELEASE(work->heap, &connection->unreliable);
    onr_tally_close(work->heap, &connection->tally);
}

void onr_seal_payload(onr_packer *packer) {
    const onr_writer *payload = &packer->work->payload;
    if (!packer->bytes) return;
    memcpy(packer->bytes, payload->bytes, onr_writer_size(payload));
    onr_link_seal(packer->connection->link, (uint32_t)onr_writer_size(payload));
    packer->bytes = NULL;
}

bool onr_make_room(onr_packer *packer, size_t bits) {
    if (onr_fits(packer, bits)) return false;
    onr_seal_payload(packer);
    packer->bytes = onr_link_open(packer->connection->link, (uint32_t)((bits + 7) / 8),
                                  &packer->room, &packer->packet);
    onr_writer_rewind(&packer->work->payload, 0);
    return true;
}

static void pack_call(onr_packer *packer, const onr_call *call) {
    onr_writer *payload = &packer->work->payload;
    onr_make_room(packer, (size_t)packed_size(call) * 8);
    onr_put(payload, 1, 1);
    onr_put_golomb(payload, call->size, ONR_CALL_SIZE_ORDER);
    onr_put_bytes(payload, call->bytes, call->size);
    if (call->rpc) onr_count_call(packer->work, packer->connection, call);
}

uint32_t onr_begin_pass(onr_packer *packer, uint32_t state_bytes) {
    onr_connection *connection = packer->connection;
    onr_workspace *work = packer->work;
    while (connection->unreliable.count > 0 &&
           work->now - ONR_QUEUE_AT(&connection->unreliable, 0)->time > UNRELIABLE_LIFETIME) {
        drop_oldest_call(work, connection);
    }
    uint32_t wanted = connection->is_open ? connection->unreliable_bytes + state_bytes : 0;
    onr_link_begin(connection->link, false);
    uint32_t granted = onr_link_grant(connection->link, wanted, false);
    /* When calls and state do not both fit, each can have half. */
    uint32_t share = granted - ONR_MIN(state_bytes, granted / 2);
    uint32_t used = 0;
    while (connection->unreliable.count > 0 && used < share) {
        const onr_call *call = ONR_QUEUE_AT(&connection->unreliable, 0);
        pack_call(packer, call);
        used += packed_size(call);
        dequeue_call(work, connection);
    }
    return granted - ONR_MIN(used, share);
}

void onr_end_pass(onr_packer *packer) {
    onr_seal_payload(packer);
    onr_link_end(packer->connection->link);
    if (packer->work->profiler) packer->connection->tally.end = onr_traffic_of(packer->connection);
}

size_t onr_get_unreliable(onr_reader *reader, uint8_t *call) {
    if (onr_reader_bits_left(reader) == 0 || !onr_get(reader, 1)) return 0;
    uint64_t size = onr_get_golomb(reader, ONR_CALL_SIZE_ORDER);
    if (size == 0 || size > ONR_MAX_PAYLOAD_BYTES || size * 8 > onr_reader_bits_left(reader)) {
        onr_reader_fail(reader);
        return 0;
    }
    onr_get_bytes(reader, call, (size_t)size);
    return (size_t)size;
}
