/* Keeps the queue of notices, and counts each watch's slots. */
#include "send/notices.h"

#include "base/assert.h"

void onr_release_notices(onr_heap *heap, onr_notices *notices) {
    while (notices->queue.count > 0) onr_note_notice_sent(heap, notices);
    ONR_RELEASE(heap, &notices->queue);
}

bool onr_add_notice(onr_heap *heap, onr_notices *notices, onr_notice_type type,
                    const onr_writer *message) {
    if (type == ONR_NOTICE_START) notices->watch++;
    onr_notice notice = {.type = type, .watch = notices->watch};
    if (!ONR_QUEUE_RESERVE(heap, &notices->queue, notices->queue.count + 1)) return false;
    if (message) {
        notice.size = onr_writer_size(message);
        notice.message = message->has_failed ? NULL : onr_alloc(heap, notice.size);
        if (!notice.message) return false;
        memcpy(notice.message, message->bytes, notice.size);
    }
    if (type == ONR_NOTICE_END) {
        notice.slot_count = notices->slot_count;
        notices->slot_count = 0;
    }
    ONR_QUEUE_AT(&notices->queue, notices->queue.count++) = notice;
    notices->bytes += notice.size;
    return true;
}

void onr_count_finished_slot(onr_notices *notices, uint32_t watch) {
    /* A watch that has not ended has all its slots in the present count. */
    for (uint32_t i = 0;
         (watch != notices->watch || notices->slot_count == 0) && i < notices->queue.count; i++) {
        onr_notice *notice = &ONR_QUEUE_AT(&notices->queue, i);
        if (notice->type != ONR_NOTICE_END || notice->watch != watch) continue;
        ONR_ASSERT(notice->slot_count > 0);
        notice->slot_count--;
        return;
    }
    ONR_ASSERT(notices->slot_count > 0);
    notices->slot_count--;
}

void onr_note_notice_sent(onr_heap *heap, onr_notices *notices) {
    const onr_notice *first = &ONR_QUEUE_AT(&notices->queue, 0);
    if (first->type == ONR_NOTICE_START) notices->open_watch = first->watch;
    notices->bytes -= first->size;
    onr_free(heap, first->message, first->size);
    ONR_DEQUEUE(&notices->queue, 1);
}
