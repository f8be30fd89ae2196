/* Scratch memory that is sized once, from the schema. */
#include "connection/workspace.h"

#include "codec/absolute.h"
#include "onrep/transport.h"
#include "patch/digest.h"

/* Each class's codes in an edition, and each field's header. */
enum { BYTES_PER_CLASS = 80, BYTES_PER_FIELD = 24, BYTES_PER_EDITION = 1 << 20 };

static size_t bytes_for_lanes(uint32_t count) {
    return (size_t)count * sizeof(uint32_t);
}

/* What the lanes held is lost. */
static bool grow_lanes(onr_heap *heap, uint32_t **lanes, uint32_t *room, uint32_t wanted) {
    if (*lanes && wanted <= *room) return true;
    uint32_t *grown = onr_alloc(heap, bytes_for_lanes(wanted));
    if (!grown) return false;
    onr_free(heap, *lanes, bytes_for_lanes(*room));
    *lanes = grown;
    *room = wanted;
    return true;
}

static bool fit_schema(onr_workspace *work, const onrep_schema *schema) {
    work->max_state_bytes = (uint32_t)onr_coded_bytes_bound(schema->max_total_lanes) +
                            ONREP_MAX_CLASS_FIELDS * BYTES_PER_FIELD;
    return grow_lanes(work->heap, &work->lanes, &work->lane_room, schema->max_lanes) &&
           grow_lanes(work->heap, &work->blob_lanes, &work->blob_lane_room,
                      schema->max_total_lanes);
}

bool onr_workspace_open(onr_workspace *work) {
    work->message.heap = work->payload.heap = work->heap;
    return fit_schema(work, work->registry->schema) &&
           onr_writer_reserve(&work->payload, ONREP_MAX_DATAGRAM_BYTES);
}

bool onr_workspace_translate(onr_workspace *work, onr_translator *translator) {
    work->translator = translator;
    work->registry->sources = translator->sources;
    return fit_schema(work, translator->theirs);
}

void onr_workspace_close(onr_workspace *work) {
    onr_writer_release(&work->message);
    onr_writer_release(&work->payload);
    onr_free(work->heap, work->lanes, bytes_for_lanes(work->lane_room));
    onr_free(work->heap, work->blob_lanes, bytes_for_lanes(work->blob_lane_room));
    onr_translator_destroy(work->translator);
}

uint32_t onr_max_message_bytes(const onr_workspace *work) {
    const onr_translator *translator = work->translator;
    const onrep_schema *schema = translator ? translator->theirs : work->registry->schema;
    return work->max_state_bytes + BYTES_PER_EDITION + schema->class_count * BYTES_PER_CLASS +
           (translator ? (uint32_t)onr_max_digest_bytes(schema) : 0);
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
