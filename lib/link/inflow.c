/* The receiving half of the reliable stream. */
#include "link/inflow.h"

#include <string.h>

enum {
    KEPT_BYTES = 4096,
    /* Each early chunk counts as at least this much, which bounds how many there are. */
    LEAST_CHARGE = 512,
    LEAST_EARLY_BYTES = 128 * 1024,
    MOST_EARLY_BYTES = 2 * ONR_STREAM_WINDOW
};

/* Its bytes follow it. */
typedef struct early_chunk {
    onr_node node;
    uint64_t start;
    uint32_t size;
} early_chunk;

typedef struct reading {
    onr_heap *heap;
    onr_inflow *flow;
    onr_message_fn deliver;
    void *context;
} reading;

static early_chunk *chunk_of(onr_node *node) {
    return ONR_CONTAINER(node, early_chunk, node);
}

static void drop_early(onr_heap *heap, onr_inflow *flow, early_chunk *chunk) {
    onr_list_remove(&flow->early, &chunk->node);
    flow->early_bytes -= ONR_MAX(chunk->size, LEAST_CHARGE);
    onr_free(heap, chunk, sizeof *chunk + chunk->size);
}

void onr_inflow_release(onr_heap *heap, onr_inflow *flow) {
    while (flow->early.first) drop_early(heap, flow, chunk_of(flow->early.first));
    ONR_RELEASE(heap, &flow->partial);
}

static uint64_t start_of(const onr_inflow *flow, const onr_chunk *chunk) {
    return onr_widen(flow->position, chunk->offset, ONR_OFFSET_BITS);
}

bool onr_inflow_is_new(const onr_inflow *flow, const onr_chunk *chunk) {
    return start_of(flow, chunk) + chunk->size > flow->position;
}

static bool keep_early(onr_heap *heap, onr_inflow *flow, uint64_t start, const onr_chunk *chunk) {
    if (start + chunk->size > flow->position + ONR_STREAM_WINDOW) return false;
    onr_node *before = flow->early.last;
    while (before && chunk_of(before)->start > start) before = before->previous;
    if (before && chunk_of(before)->start + chunk_of(before)->size >= start + chunk->size)
        return true;
    /* A peer that may send only small messages has not been admitted, and gets less memory. */
    size_t limit = flow->max_message_bytes < 65536 ? LEAST_EARLY_BYTES : MOST_EARLY_BYTES;
    if (flow->early_bytes >= limit) return false;
    early_chunk *kept = onr_alloc(heap, sizeof *kept + chunk->size);
    if (!kept) return false;
    *kept = (early_chunk){.start = start, .size = chunk->size};
    memcpy(kept + 1, chunk->bytes, chunk->size);
    onr_list_insert(&flow->early, before, &kept->node);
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
        if (!ONR_RESERVE(r->heap, &flow->partial, (size_t)flow->partial.count + size)) return false;
        memcpy(flow->partial.items + flow->partial.count, bytes, size);
        flow->partial.count += size;
        if (flow->partial.count < flow->message_size) return true;
        bytes = flow->partial.items;
    }
    r->deliver(r->context, bytes, flow->message_size);
    flow->message_size = flow->size_shift = flow->partial.count = 0;
    flow->has_size = false;
    if (flow->partial.capacity > KEPT_BYTES) ONR_RELEASE(r->heap, &flow->partial);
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
    uint64_t start = start_of(flow, chunk);
    if (start > flow->position)
        return keep_early(heap, flow, start, chunk) ? ONR_INFLOW_TAKEN : ONR_INFLOW_NOT_NOW;
    reading r = {heap, flow, deliver, context};
    onr_inflow_result result = read_bytes(&r, start, chunk->bytes, chunk->size);
    while (result == ONR_INFLOW_TAKEN && flow->early.first) {
        early_chunk *next = chunk_of(flow->early.first);
        if (next->start > flow->position) break;
        result = read_bytes(&r, next->start, (const uint8_t *)(next + 1), next->size);
        drop_early(heap, flow, next);
    }
    return result;
}
