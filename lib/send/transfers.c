/* Gives out channels, and cuts messages into parts. */
#include "send/transfers.h"

#include "base/assert.h"

enum { ANCHOR_CHANNELS = 8, STREAMED_CHANNELS = 4, SINGLE_CHANNELS = 3 };
_Static_assert(ANCHOR_CHANNELS + STREAMED_CHANNELS + SINGLE_CHANNELS <= ONR_CHANNELS, "they fit");

/* A shorter part would spend too much on its header. */
enum { LEAST_PART_BYTES = 96 };

void onr_release_transfers(onr_heap *heap, onr_transfers *transfers) {
    for (uint32_t i = 0; i < transfers->open.count; i++)
        onr_free(heap, transfers->open.items[i].copy, transfers->open.items[i].size);
    ONR_RELEASE(heap, &transfers->open);
}

onr_transfer *onr_find_transfer(const onr_transfers *transfers, onr_kind kind, uint32_t slot) {
    for (uint32_t i = 0; i < transfers->open.count; i++) {
        onr_transfer *transfer = &transfers->open.items[i];
        if (transfer->kind == kind && transfer->slot == slot) return transfer;
    }
    return NULL;
}

static uint32_t channels_for(onr_kind kind) {
    if (kind == ONR_ANCHOR) return ANCHOR_CHANNELS;
    return kind == ONR_STREAMED ? STREAMED_CHANNELS : 1;
}

onr_transfer *onr_transfer_in_the_way(const onr_transfers *transfers, onr_kind kind) {
    onr_transfer *shortest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < transfers->open.count; i++) {
        onr_transfer *transfer = &transfers->open.items[i];
        if (transfer->kind != kind) continue;
        count++;
        if (!shortest || transfer->size - transfer->sent < shortest->size - shortest->sent)
            shortest = transfer;
    }
    return count < channels_for(kind) ? NULL : shortest;
}

onr_transfer *onr_open_transfer(onr_heap *heap, onr_transfers *transfers, onr_transfer wanted,
                                bool should_copy) {
    uint64_t used = 0;
    ONR_ASSERT(!onr_transfer_in_the_way(transfers, wanted.kind));
    if (!ONR_RESERVE(heap, &transfers->open, transfers->open.count + 1)) return NULL;
    for (uint32_t i = 0; i < transfers->open.count; i++)
        used |= (uint64_t)1 << transfers->open.items[i].channel;
    wanted.channel = onr_lowest_bit(~used);
    if (should_copy) {
        wanted.copy = onr_alloc(heap, wanted.size);
        if (!wanted.copy) return NULL;
        wanted.bytes = memcpy(wanted.copy, wanted.bytes, wanted.size);
    }
    transfers->open.items[transfers->open.count] = wanted;
    return &transfers->open.items[transfers->open.count++];
}

bool onr_put_next_part(onr_heap *heap, onr_transfers *transfers, onr_transfer *transfer,
                       size_t room, onr_writer *message) {
    size_t left = transfer->size - transfer->sent;
    size_t size = ONR_MIN(left, ONR_MIN(ONR_MAX(room, LEAST_PART_BYTES), ONR_MAX_PART_BYTES));
    onr_put_part(message, (onr_part){transfer->channel, size == left, size},
                 transfer->bytes + transfer->sent);
    transfer->sent += size;
    if (size < left) return false;
    onr_free(heap, transfer->copy, transfer->size);
    size_t later = (size_t)(transfers->open.items + --transfers->open.count - transfer);
    memmove(transfer, transfer + 1, later * sizeof *transfer);
    return true;
}
