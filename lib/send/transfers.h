/* One client's long messages that are under way in parts. Each kind has a few channels, so that no
 * kind waits for another, and the copies that both ends keep meanwhile stay few. */
#ifndef ONR_SEND_TRANSFERS_H
#define ONR_SEND_TRANSFERS_H

#include "base/vector.h"
#include "wire/part.h"

typedef struct onr_transfer {
    const uint8_t *bytes;
    uint8_t *copy; /* the same, if they are the transfer's own; or NULL */
    size_t size, sent;
    onr_kind kind;   /* CALL, LEVEL, EDITION, STREAMED, or ANCHOR for spawns too */
    uint32_t slot;   /* for the last two; or else 0 */
    bool is_arrival; /* an anchor that brings its actor into the client's sight */
    uint32_t channel;
} onr_transfer;

/* All zeros is an empty one. A pointer to a transfer lasts until another opens or closes. */
typedef struct onr_transfers {
    ONR_VECTOR(onr_transfer) open;
} onr_transfers;

void onr_release_transfers(onr_heap *heap, onr_transfers *transfers);

onr_transfer *onr_find_transfer(const onr_transfers *transfers, onr_kind kind, uint32_t slot);

/* NULL if a channel is free for the kind. Otherwise the transfer that would free one soonest. */
onr_transfer *onr_transfer_in_the_way(const onr_transfers *transfers, onr_kind kind);

/* Takes `bytes`, `size`, `kind`, `slot` and `is_arrival`. A channel is free. Without `should_copy`,
 * the bytes must outlast the transfer. NULL when memory runs out. */
onr_transfer *onr_open_transfer(onr_heap *heap, onr_transfers *transfers, onr_transfer wanted,
                                bool should_copy);

/* Writes a PART of about `room` bytes. After the last, closes the transfer and returns true. */
bool onr_put_next_part(onr_heap *heap, onr_transfers *transfers, onr_transfer *transfer,
                       size_t room, onr_writer *message);

#endif
