/* The datagrams that wait for the transport. All zeros is an empty one. */
#ifndef ONR_LINK_OUTBOX_H
#define ONR_LINK_OUTBOX_H

#include "base/vector.h"
#include "link/route.h"

typedef struct onr_outbox {
    ONR_VECTOR(uint8_t) bytes; /* for each datagram: its route, its size, its bytes */
    uint32_t taken;
    uint8_t *draft;
    onrep_datagram current;
    uint8_t spare[ONREP_MAX_DATAGRAM_BYTES];
} onr_outbox;

/* Returns room for a datagram of any size, which lasts until the next call. When memory has run
 * out, what is written there is lost, as it might be on its way. */
uint8_t *onr_outbox_draft(onr_heap *heap, onr_outbox *outbox);
void onr_outbox_post(onr_outbox *outbox, const onr_route *to, uint32_t size);

/* Adds the datagrams that lie between two counts of `from`'s bytes. Without memory they are lost.
 */
void onr_outbox_copy(onr_heap *heap, onr_outbox *outbox, const onr_outbox *from, uint32_t first,
                     uint32_t end);

/* Takes the oldest, or returns NULL. `transport` may be NULL. */
const onrep_datagram *onr_outbox_take(onr_outbox *outbox, uint32_t *transport);

static inline size_t onr_outbox_bytes(const onr_outbox *outbox) {
    return outbox->bytes.count - outbox->taken;
}

#endif
