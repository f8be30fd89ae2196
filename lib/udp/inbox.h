/* The datagrams that wait for the world, laid out as onrep_transport_receive_many takes them. All
 * zeros is an empty one. */
#ifndef ONR_UDP_INBOX_H
#define ONR_UDP_INBOX_H

#include <string.h>

#include "base/vector.h"
#include "onrep/transport.h"

typedef struct onr_udp_inbox {
    ONR_VECTOR(onrep_address) from;
    ONR_VECTOR(uint32_t) sizes;
    ONR_VECTOR(uint8_t) bytes;
} onr_udp_inbox;

/* Copies a datagram. Without memory it is lost, as it might have been on its way. */
static inline void onr_add_to_inbox(onr_heap *heap, onr_udp_inbox *inbox, const onrep_address *from,
                                    const void *data, uint32_t size) {
    /* The spare byte gives even an empty datagram somewhere to lie. */
    if (!ONR_RESERVE(heap, &inbox->bytes, (size_t)inbox->bytes.count + size + 1) ||
        !ONR_RESERVE(heap, &inbox->from, inbox->from.count + 1) ||
        !ONR_PUSH(heap, &inbox->sizes, size))
        return;
    inbox->from.items[inbox->from.count++] = *from;
    memcpy(inbox->bytes.items + inbox->bytes.count, data, size);
    inbox->bytes.count += size;
}

static inline void onr_deliver_inbox(onr_udp_inbox *inbox, onrep_transport *transport) {
    onrep_transport_receive_many(transport, inbox->from.items, inbox->bytes.items,
                                 inbox->sizes.items, inbox->sizes.count);
    inbox->from.count = inbox->sizes.count = inbox->bytes.count = 0;
}

static inline void onr_release_inbox(onr_heap *heap, onr_udp_inbox *inbox) {
    ONR_RELEASE(heap, &inbox->from);
    ONR_RELEASE(heap, &inbox->sizes);
    ONR_RELEASE(heap, &inbox->bytes);
}

#endif
