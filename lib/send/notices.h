/* The order of one client's watches, and of the news of its level.
 *
 * A client that starts anew must first lose all that it had. So the end of a watch stands in this
 * queue until that watch's last slot is finished, and the next one's slots wait until its start has
 * passed. Meanwhile the server already keeps them, so that they miss no Multicast. */
#ifndef ONR_SEND_NOTICES_H
#define ONR_SEND_NOTICES_H

#include "base/bits.h"
#include "base/vector.h"

typedef enum onr_notice_type { ONR_NOTICE_NEWS, ONR_NOTICE_START, ONR_NOTICE_END } onr_notice_type;

typedef struct onr_notice {
    onr_notice_type type;
    uint8_t watch;
    uint32_t slot_count; /* at an end: the watch's slots that are not finished */
    uint8_t *message;    /* or NULL */
    size_t size;
} onr_notice;

/* All zeros is an empty one. */
typedef struct onr_notices {
    ONR_QUEUE(onr_notice) queue;
    size_t bytes;        /* of the messages in it */
    uint32_t slot_count; /* of the present watch */
    uint8_t watch;       /* the present one's number. It counts the starts, and wraps */
    uint8_t open_watch;  /* the last whose start has been sent */
} onr_notices;

void onr_release_notices(onr_heap *heap, onr_notices *notices);

/* Copies the message, which may be NULL. A start begins the next watch. False when memory runs out.
 */
bool onr_add_notice(onr_heap *heap, onr_notices *notices, onr_notice_type type,
                    const onr_writer *message);

/* So many watches wait that their numbers would be mistaken. */
static inline bool onr_has_too_many_watches(const onr_notices *notices) {
    return (uint8_t)(notices->watch - notices->open_watch) > UINT8_MAX / 2;
}

/* Returns the number of the watch that the new slot belongs to. */
static inline uint8_t onr_count_new_slot(onr_notices *notices) {
    notices->slot_count++;
    return notices->watch;
}

void onr_count_finished_slot(onr_notices *notices, uint32_t watch);

static inline bool onr_is_watch_open(const onr_notices *notices, uint32_t watch) {
    return watch == notices->open_watch;
}

/* The first, unless it has to wait; or NULL. */
static inline const onr_notice *onr_next_notice(const onr_notices *notices) {
    if (notices->queue.count == 0) return NULL;
    const onr_notice *first = &ONR_QUEUE_AT(&notices->queue, 0);
    return first->slot_count == 0 ? first : NULL;
}

void onr_note_notice_sent(onr_heap *heap, onr_notices *notices);

#endif
