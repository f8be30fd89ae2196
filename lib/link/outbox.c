/* The datagrams that wait for the transport. */
#include "link/outbox.h"

#include <string.h>

enum { LABEL_BYTES = sizeof(onr_route) + sizeof(uint32_t) };

uint8_t *onr_outbox_draft(onr_heap *heap, onr_outbox *outbox) {
    if (outbox->taken == outbox->bytes.count) outbox->taken = outbox->bytes.count = 0;
    size_t start = (size_t)outbox->bytes.count + LABEL_BYTES;
    bool has_room = ONR_RESERVE(heap, &outbox->bytes, start + ONREP_MAX_DATAGRAM_BYTES);
    outbox->draft = has_room ? outbox->bytes.items + start : outbox->spare;
    return outbox->draft;
}

void onr_outbox_post(onr_outbox *outbox, const onr_route *to, uint32_t size) {
    if (outbox->draft == outbox->spare) return;
    memcpy(outbox->draft - LABEL_BYTES, to, sizeof *to);
    memcpy(outbox->draft - sizeof size, &size, sizeof size);
    outbox->bytes.count += LABEL_BYTES + size;
}

void onr_outbox_copy(onr_heap *heap, onr_outbox *outbox, const onr_outbox *from, uint32_t first,
                     uint32_t end) {
    if (outbox->taken == outbox->bytes.count) outbox->taken = outbox->bytes.count = 0;
    uint32_t size = end - first;
    if (size == 0 || !ONR_RESERVE(heap, &outbox->bytes, (size_t)outbox->bytes.count + size)) return;
    memcpy(outbox->bytes.items + outbox->bytes.count, from->bytes.items + first, size);
    outbox->bytes.count += size;
}

const onrep_datagram *onr_outbox_take(onr_outbox *outbox, uint32_t *transport) {
    if (outbox->taken == outbox->bytes.count) return NULL;
    const uint8_t *label = outbox->bytes.items + outbox->taken;
    uint32_t size;
    memcpy(&size, label + sizeof(onr_route), sizeof size);
    if (transport) memcpy(transport, label + offsetof(onr_route, transport), sizeof *transport);
    outbox->taken += LABEL_BYTES + size;
    outbox->current = (onrep_datagram){sizeof outbox->current, size, (const onrep_address *)label,
                                       label + LABEL_BYTES};
    return &outbox->current;
}
