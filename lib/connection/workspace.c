/* Scratch memory that is sized once, from the schema. */
#include "connection/workspace.h"

#include "codec/absolute.h"
#include "onrep/transport.h"

/* Each class's name and hash, or its codes in an edition, and each field's header. */
enum { BYTES_PER_CLASS = 80, BYTES_PER_FIELD = 24, BYTES_PER_EDITION = 1 << 20 };

static size_t bytes_for_lanes(uint32_t count) {
    return (size_t)count * sizeof(uint32_t);
}

bool onr_workspace_open(onr_workspace *work) {
    const onrep_schema *schema = work->registry->schema;
    work->message.heap = work->payload.heap = work->heap;
    work->max_state_bytes = (uint32_t)onr_coded_bytes_bound(schema->max_total_lanes) +
                            ONREP_MAX_FIELDS * BYTES_PER_FIELD;
    work->lanes = onr_alloc(work->heap, bytes_for_lanes(schema->max_lanes));
    work->blob_lanes = onr_alloc(work->heap, bytes_for_lanes(schema->max_total_lanes));
    return work->lanes && work->blob_lanes &&
           onr_writer_reserve(&work->payload, ONREP_MAX_DATAGRAM_BYTES);
}

void onr_workspace_close(onr_workspace *work) {
    const onrep_schema *schema = work->registry->schema;
    onr_writer_release(&work->message);
    onr_writer_release(&work->payload);
    onr_free(work->heap, work->lanes, bytes_for_lanes(schema->max_lanes));
    onr_free(work->heap, work->blob_lanes, bytes_for_lanes(schema->max_total_lanes));
}

uint32_t onr_max_message_bytes(const onr_workspace *work) {
    return work->max_state_bytes + BYTES_PER_EDITION +
           work->registry->schema->class_count * BYTES_PER_CLASS;
}

uint32_t onr_max_call_bytes(const onr_workspace *work, uint32_t max_rpc_bytes) {
    /* At worst each byte has a lane of its own. */
    size_t bytes =
        onr_coded_bytes_bound(max_rpc_bytes) + (size_t)ONREP_MAX_FIELDS * BYTES_PER_FIELD;
    return (uint32_t)ONR_MIN(bytes, work->max_state_bytes);
}

onr_writer *onr_begin_message(onr_workspace *work, onr_kind kind) {
    onr_writer_rewind(&work->message, 0);
    onr_put_kind(&work->message, kind);
    return &work->message;
}
