/* The sending half of the reliable stream: keeps bytes until they are acknowledged, and says which
 * to send next. All zeros is an empty one. */
#ifndef ONR_LINK_OUTFLOW_H
#define ONR_LINK_OUTFLOW_H

#include "link/ranges.h"

enum { ONR_MAX_REPEATED_RANGES = 8 };

typedef struct onr_repeat {
    onr_range range;
    uint32_t left;
} onr_repeat;

typedef struct onr_outflow {
    uint64_t acked, fresh, queued; /* all before `fresh` has been sent */
    uint32_t repeat_count;
    ONR_QUEUE(uint8_t) bytes; /* from `acked` to `queued` */
    onr_ranges due;           /* to be sent again */
    onr_ranges arrived;       /* acknowledged, beyond a gap */
    onr_repeat repeats[ONR_MAX_REPEATED_RANGES];
} onr_outflow;

static inline bool onr_outflow_is_settled(const onr_outflow *flow) {
    return flow->acked == flow->queued;
}

void onr_outflow_release(onr_heap *heap, onr_outflow *flow);

/* False when memory runs out, and then nothing changed. */
bool onr_outflow_push(onr_heap *heap, onr_outflow *flow, const uint8_t *message, size_t size,
                      bool is_prompt);

/* The bytes that could be sent now. */
uint32_t onr_outflow_backlog(const onr_outflow *flow);

/* Makes due the next repeats of prompt messages, within `room` bytes. */
void onr_outflow_repeat(onr_heap *heap, onr_outflow *flow, uint32_t room);

/* Returns the next range to send, of at most `most` bytes, and counts it as sent. May be empty. */
onr_range onr_outflow_next(onr_heap *heap, onr_outflow *flow, uint32_t most);
void onr_outflow_copy(const onr_outflow *flow, onr_range range, uint8_t *to);

/* What became of a range that was sent. */
void onr_outflow_arrived(onr_heap *heap, onr_outflow *flow, onr_range range);
void onr_outflow_lost(onr_heap *heap, onr_outflow *flow, onr_range range);

#endif
