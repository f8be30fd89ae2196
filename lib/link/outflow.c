/* The sending half of the reliable stream. Each message is its size, as a varint, and its bytes. */
#include "link/outflow.h"

#include <string.h>

#include "link/packet.h"

enum {
    REPEATS = 2,
    MAX_REPEATED_MESSAGE = 256,
    MAX_REPEATED_RANGE = 512,
    KEPT_OUTFLOW_BYTES = 65536
};

void onr_outflow_release(onr_heap *heap, onr_outflow *flow) {
    ONR_RELEASE(heap, &flow->bytes);
    ONR_RELEASE(heap, &flow->due);
    ONR_RELEASE(heap, &flow->arrived);
}

static void append_bytes(onr_outflow *flow, const uint8_t *bytes, size_t size) {
    uint32_t at = (flow->bytes.first + flow->bytes.count) & (flow->bytes.capacity - 1);
    size_t head = ONR_MIN(size, flow->bytes.capacity - at);
    memcpy(flow->bytes.items + at, bytes, head);
    memcpy(flow->bytes.items, bytes + head, size - head);
    flow->bytes.count += (uint32_t)size;
    flow->queued += size;
}

static void schedule_repeats(onr_outflow *flow, onr_range range) {
    if (flow->repeat_count > 0) {
        onr_range *last = &flow->repeats[flow->repeat_count - 1].range;
        if (last->end == range.start && last->start >= flow->fresh &&
            range.end - last->start <= MAX_REPEATED_RANGE) {
            last->end = range.end;
            return;
        }
    }
    if (flow->repeat_count < ONR_MAX_REPEATED_RANGES)
        flow->repeats[flow->repeat_count++] = (onr_repeat){range, REPEATS};
}

bool onr_outflow_push(onr_heap *heap, onr_outflow *flow, const uint8_t *message, size_t size,
                      bool is_prompt) {
    if (size > INT32_MAX) return false;
    uint8_t prefix[5];
    size_t prefix_size = 0;
    size_t rest = size;
    for (; rest >= 0x80; rest >>= 7) prefix[prefix_size++] = (uint8_t)(rest | 0x80);
    prefix[prefix_size++] = (uint8_t)rest;
    if (!ONR_QUEUE_RESERVE(heap, &flow->bytes, flow->bytes.count + prefix_size + size))
        return false;
    uint64_t start = flow->queued;
    append_bytes(flow, prefix, prefix_size);
    append_bytes(flow, message, size);
    if (is_prompt && size <= MAX_REPEATED_MESSAGE)
        schedule_repeats(flow, (onr_range){start, flow->queued});
    return true;
}

static uint64_t sendable_end(const onr_outflow *flow) {
    return ONR_MIN(flow->queued, flow->acked + ONR_STREAM_WINDOW);
}

uint32_t onr_outflow_backlog(const onr_outflow *flow) {
    uint64_t bytes = sendable_end(flow) - flow->fresh;
    for (uint32_t i = 0; i < flow->due.count; i++)
        bytes += flow->due.items[i].end - flow->due.items[i].start;
    return (uint32_t)bytes;
}

void onr_outflow_repeat(onr_heap *heap, onr_outflow *flow, uint32_t room) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flow->repeat_count; i++) {
        onr_repeat repeat = flow->repeats[i];
        if (repeat.range.end <= flow->fresh) {
            uint32_t cost = (uint32_t)(repeat.range.end - repeat.range.start);
            if (cost <= room) {
                onr_outflow_lost(heap, flow, repeat.range);
                room -= cost;
            }
            repeat.left--;
        }
        if (repeat.left > 0 && repeat.range.end > flow->acked) flow->repeats[kept++] = repeat;
    }
    flow->repeat_count = kept;
}

onr_range onr_outflow_next(onr_heap *heap, onr_outflow *flow, uint32_t most) {
    onr_range range = {flow->fresh, flow->fresh};
    if (flow->due.count > 0) range = flow->due.items[0];
    if (range.end == flow->fresh) range.end = sendable_end(flow);
    range.end = ONR_MIN(range.end, range.start + most);
    flow->fresh = ONR_MAX(flow->fresh, range.end);
    /* Taking from the front splits nothing, so it needs no memory. */
    (void)onr_ranges_remove(heap, &flow->due, range);
    return range;
}

void onr_outflow_copy(const onr_outflow *flow, onr_range range, uint8_t *to) {
    size_t at =
        (size_t)(flow->bytes.first + range.start - flow->acked) & (flow->bytes.capacity - 1);
    size_t size = (size_t)(range.end - range.start);
    size_t head = ONR_MIN(size, flow->bytes.capacity - at);
    memcpy(to, flow->bytes.items + at, head);
    memcpy(to + head, flow->bytes.items, size - head);
}

/* With no memory to note a range, everything from its start is sent again. */
static void resend_from(onr_heap *heap, onr_outflow *flow, uint64_t position) {
    flow->fresh = ONR_MIN(flow->fresh, position);
    (void)onr_ranges_remove(heap, &flow->due, (onr_range){flow->fresh, UINT64_MAX});
}

static void advance_outflow(onr_heap *heap, onr_outflow *flow, uint64_t position) {
    position = onr_ranges_first_gap(&flow->arrived, (onr_range){position, UINT64_MAX}).start;
    (void)onr_ranges_remove(heap, &flow->arrived, (onr_range){0, position});
    (void)onr_ranges_remove(heap, &flow->due, (onr_range){0, position});
    ONR_DEQUEUE(&flow->bytes, (uint32_t)(position - flow->acked));
    flow->acked = position;
    flow->fresh = ONR_MAX(flow->fresh, position);
    if (!onr_outflow_is_settled(flow)) return;
    flow->repeat_count = 0;
    if (flow->bytes.capacity > KEPT_OUTFLOW_BYTES) ONR_RELEASE(heap, &flow->bytes);
}

void onr_outflow_arrived(onr_heap *heap, onr_outflow *flow, onr_range range) {
    if (range.end <= flow->acked) return;
    if (range.start <= flow->acked) {
        advance_outflow(heap, flow, range.end);
    } else if (onr_ranges_add(heap, &flow->arrived, range)) {
        /* If this fails, the range is merely sent once more. */
        (void)onr_ranges_remove(heap, &flow->due, range);
    } else {
        resend_from(heap, flow, range.start);
    }
}

void onr_outflow_lost(onr_heap *heap, onr_outflow *flow, onr_range range) {
    range = (onr_range){ONR_MAX(range.start, flow->acked), ONR_MIN(range.end, flow->fresh)};
    while (range.start < range.end) {
        onr_range gap = onr_ranges_first_gap(&flow->arrived, range);
        if (gap.start == gap.end) return;
        if (!onr_ranges_add(heap, &flow->due, gap)) {
            resend_from(heap, flow, gap.start);
            return;
        }
        range.start = gap.end;
    }
}
