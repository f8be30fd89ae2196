/* The receiving half of the reliable stream. */
#include "link/inflow.h"

#include <string.h>

enum {
    FIRST_PARTIAL_BYTES = 256,
    KEPT_INFLOW_BYTES = 4096,
    /* Each early chunk counts as at least this much, which bounds how many there are. */
    LEAST_CHARGE = 512
};

typedef struct reading {
    onr_heap *heap;
    onr_inflow *flow;
    onr_message_fn deliver;
    void *context;
} reading;

static void drop_early(onr_heap *heap, onr_inflow *flow, uint32_t count) {
    if (count == 0) return;
    onr_early_chunk *early = flow->early.items;
    for (uint32_t i = 0; i < count; i++) {
        flow->early_bytes -= ONR_MAX(early[i].size, LEAST_CHARGE);
        onr_free(heap, early[i].bytes, early[i].size);
    }
    flow->early.count -= count;
    memmove(early, early + count, flow->early.count * sizeof *early);
}

void onr_inflow_release(onr_heap *heap, onr_inflow *flow) {
    drop_early(heap, flow, flow->early.count);
    ONR_RELEASE(heap, &flow->early);
    ONR_RELEASE(heap, &flow->partial);
}

static uint64_t chunk_start(const onr_inflow *flow, const onr_chunk *chunk) {
    return onr_widen(flow->position, chunk->offset, ONR_OFFSET_BITS);
}

bool onr_inflow_is_new(const onr_inflow *flow, const onr_chunk *chunk) {
    return chunk_start(flow, chunk) + chunk->size > flow->position;
}

/* The number of early chunks that start at or before `position`. */
static uint32_t early_until(const onr_inflow *flow, uint64_t position) {
    uint32_t at;
    ONR_BISECT(&flow->early, at, flow->early.items[at].start <= position);
    return at;
}

static bool keep_early(onr_heap *heap, onr_inflow *flow, uint64_t start, const onr_chunk *chunk) {
    uint64_t end = start + chunk->size;
    if (end > flow->position + ONR_STREAM_WINDOW) return false;
    uint32_t at = early_until(flow, start);
    if (at > 0 && flow->early.items[at - 1].start + flow->early.items[at - 1].size >= end)
        return true;
    if (flow->early_bytes >= flow->max_early_bytes) return false;
    if (!ONR_RESERVE(heap, &flow->early, flow->early.count + 1)) return false;
    uint8_t *bytes = onr_alloc(heap, chunk->size);
    if (!bytes) return false;
    memcpy(bytes, chunk->bytes, chunk->size);
    onr_early_chunk *slot = flow->early.items + at;
    memmove(slot + 1, slot, (flow->early.count++ - at) * sizeof *slot);
    *slot = (onr_early_chunk){start, bytes, chunk->size};
    flow->early_bytes += ONR_MAX(chunk->size, LEAST_CHARGE);
    return true;
}

static bool read_size_byte(onr_inflow *flow, uint8_t byte) {
    uint64_t size = flow->message_size | (uint64_t)(byte & 0x7F) << flow->size_shift;
    if (size > flow->max_message_bytes) return false;
    flow->message_size = (uint32_t)size;
    flow->size_shift += 7;
    flow->has_size = byte < 0x80;
    return flow->has_size ? size > 0 : flow->size_shift < 32;
}

/* `size` is at most what the message lacks. False when memory runs out. */
static bool read_body(const reading *r, const uint8_t *bytes, uint32_t size) {
    onr_inflow *flow = r->flow;
    if (size < flow->message_size) {
        size_t wanted = ONR_MAX((size_t)flow->partial.count + size, FIRST_PARTIAL_BYTES);
        if (!ONR_RESERVE(r->heap, &flow->partial, wanted)) return false;
        memcpy(flow->partial.items + flow->partial.count, bytes, size);
        flow->partial.count += size;
        if (flow->partial.count < flow->message_size) return true;
        bytes = flow->partial.items;
    }
    r->deliver(r->context, bytes, flow->message_size);
    flow->message_size = flow->size_shift = flow->partial.count = 0;
    flow->has_size = false;
    if (flow->partial.capacity > KEPT_INFLOW_BYTES) ONR_RELEASE(r->heap, &flow->partial);
    return true;
}

/* `start` is at or before the position. */
static onr_inflow_result read_bytes(const reading *r, uint64_t start, const uint8_t *bytes,
                                    uint32_t size) {
    onr_inflow *flow = r->flow;
    while (flow->position < start + size) {
        uint32_t at = (uint32_t)(flow->position - start);
        uint32_t step = 1;
        if (flow->has_size) {
            step = ONR_MIN(size - at, flow->message_size - flow->partial.count);
            if (!read_body(r, bytes + at, step)) return ONR_INFLOW_NO_MEMORY;
        } else if (!read_size_byte(flow, bytes[at])) {
            return ONR_INFLOW_BAD_SIZE;
        }
        flow->position += step;
    }
    return ONR_INFLOW_TAKEN;
}

onr_inflow_result onr_inflow_take(onr_heap *heap, onr_inflow *flow, const onr_chunk *chunk,
                                  onr_message_fn deliver, void *context) {
    uint64_t start = chunk_start(flow, chunk);
    if (start > flow->position)
        return keep_early(heap, flow, start, chunk) ? ONR_INFLOW_TAKEN : ONR_INFLOW_NOT_NOW;
    reading r = {heap, flow, deliver, context};
    onr_inflow_result result = read_bytes(&r, start, chunk->bytes, chunk->size);
    uint32_t used = 0;
    for (; result == ONR_INFLOW_TAKEN && used < flow->early.count; used++) {
        const onr_early_chunk *next = &flow->early.items[used];
        if (next->start > flow->position) break;
        result = read_bytes(&r, next->start, next->bytes, next->size);
    }
    drop_early(heap, flow, used);
    return result;
}
