/* A singly linked list of copies. */
#include "web/queue.h"

#include <string.h>

void onr_web_queue_add(onr_heap *heap, onr_web_queue *queue, const onrep_address *address,
                       const void *data, uint32_t size, double now) {
    onr_waiting *added = onr_alloc(heap, sizeof *added + size);
    if (!added) return;
    *added = (onr_waiting){.address = *address, .since = now, .size = size};
    memcpy(added->data, data, size);
    *(queue->last ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->count++;
}

void onr_web_queue_drop_first(onr_heap *heap, onr_web_queue *queue) {
    onr_waiting *first = queue->first;
    queue->first = first->next;
    if (--queue->count == 0) queue->last = NULL;
    onr_free(heap, first, sizeof *first + first->size);
}

void onr_web_queue_clear(onr_heap *heap, onr_web_queue *queue) {
    while (queue->first) onr_web_queue_drop_first(heap, queue);
}
