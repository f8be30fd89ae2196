/* Datagrams that wait, oldest first. All zeros is an empty queue. */
#ifndef ONR_WEB_QUEUE_H
#define ONR_WEB_QUEUE_H

#include "base/heap.h"
#include "onrep/transport.h"

typedef struct onr_waiting {
    struct onr_waiting *next;
    onrep_address address;
    double since;
    uint32_t size;
    uint8_t data[];
} onr_waiting;

typedef struct onr_web_queue {
    onr_waiting *first, *last;
    uint32_t count;
} onr_web_queue;

/* Without memory the datagram is lost, which the link is built to survive. */
void onr_web_queue_add(onr_heap *heap, onr_web_queue *queue, const onrep_address *address,
                       const void *data, uint32_t size, double now);
void onr_web_queue_drop_first(onr_heap *heap, onr_web_queue *queue);
void onr_web_queue_clear(onr_heap *heap, onr_web_queue *queue);

#endif
