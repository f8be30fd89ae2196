/* The receiving half of the reliable stream: puts chunks in order, and cuts them into messages.
 * Set the two limits, and leave the rest zero. */
#ifndef ONR_LINK_INFLOW_H
#define ONR_LINK_INFLOW_H

#include "base/vector.h"
#include "link/packet.h"

/* A chunk that lies beyond a gap. */
typedef struct onr_early_chunk {
    uint64_t start;
    uint8_t *bytes;
    uint32_t size;
} onr_early_chunk;

typedef struct onr_inflow {
    uint64_t position; /* all before it has been read */
    uint32_t max_message_bytes, max_early_bytes;
    uint32_t message_size, size_shift; /* of the message that is being read */
    bool has_size;
    ONR_VECTOR(uint8_t) partial;
    ONR_VECTOR(onr_early_chunk) early; /* in order of their starts */
    uint32_t early_bytes;
} onr_inflow;

typedef enum onr_inflow_result {
    ONR_INFLOW_TAKEN,
    ONR_INFLOW_NOT_NOW, /* an early chunk could not be kept, and must come again */
    ONR_INFLOW_BAD_SIZE,
    ONR_INFLOW_NO_MEMORY
} onr_inflow_result;

typedef void (*onr_message_fn)(void *context, const uint8_t *bytes, size_t size);

void onr_inflow_release(onr_heap *heap, onr_inflow *flow);

/* Whether the chunk reaches past what has been read. */
bool onr_inflow_is_new(const onr_inflow *flow, const onr_chunk *chunk);

/* Calls `deliver` for each message that the chunk completes. */
onr_inflow_result onr_inflow_take(onr_heap *heap, onr_inflow *flow, const onr_chunk *chunk,
                                  onr_message_fn deliver, void *context);

#endif
