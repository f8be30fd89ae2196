/* A release goes over the cues twice. Backwards it finds those that are wanted, since a cue wants
 * only earlier ones. Forwards it queues them, unless an earlier one that they must follow stays. */
#include "receive/timeline.h"

#include "actors/events.h"

/* Beyond any of these, the timeline gives way. The longest wait is above any view's delay. */
#define MAX_CUED_BYTES ((size_t)32 << 20)
#define LONGEST_UNPOLLED ONR_SECOND
#define LONGEST_CUE_WAIT (2 * ONR_SECOND)
enum { LONGEST_WAIT_EXTRA_TICKS = 5 };

typedef enum cue_urge {
    CUE_EARLY,
    CUE_DUE,
    CUE_NEEDED /* by a call, a receipt or SYNCED that is due */
} cue_urge;

/* One actor's cues. It exists while there are any. */
typedef struct cue_queue {
    onrep_actor actor;
    onr_list cues;
    uint32_t calls;      /* unreliable ones on the actor, which its ending follows */
    uint32_t slot;       /* of its last cue */
    onr_arrival *ending; /* the first that an ending keeps, or NULL */

    uint64_t sweep; /* the one that the rest belongs to */
    cue_urge urge, spawn_urge;
    double delay; /* negative until it is asked for */
    bool is_stopped;
} cue_queue;

typedef struct onr_cue {
    onr_node node, queue_node;
    onr_cue_desc desc;
    onr_task *task;
    cue_queue *queue;                /* NULL if `desc` names no actor */
    onr_arrival *kept;               /* by an ending */
    onr_time arrived_at, reached_at; /* the second is 0 until its view has reached it */
    uint64_t needed_tick;            /* of the earliest call that needs it */
    cue_urge urge;
} onr_cue;

typedef struct onr_timeline {
    onr_list cues; /* in the order of arrival */
    onr_map queues;
    size_t count, bytes;
    double view;
    onr_time swept_at, drained_at;
    uint64_t sweep;
    bool has_news; /* since the last sweep */
} onr_timeline;

static onr_cue *cue_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_cue, node);
}

static onr_cue *queued_cue_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_cue, queue_node);
}

static bool is_actors_change(const onr_cue *cue) {
    return cue->desc.type < ONR_CUE_UNRELIABLE;
}

bool onr_open_timeline(onr_receiver *receiver) {
    receiver->timeline = onr_alloc_zeroed(receiver->work->heap, sizeof(onr_timeline));
    if (receiver->timeline) receiver->timeline->queues.secret = receiver->work->registry->secret;
    return receiver->timeline != NULL;
}

void onr_close_timeline(onr_receiver *receiver) {
    if (!receiver->timeline) return;
    onr_release_all_cues(receiver);
    onr_map_release(receiver->work->heap, &receiver->timeline->queues);
    onr_free(receiver->work->heap, receiver->timeline, sizeof(onr_timeline));
    receiver->timeline = NULL;
}

/* ---- Adding ---- */

/* A game that has stopped polling needs its updates merged, and its server held back. */
bool onr_timeline_holds(onr_receiver *receiver) {
    const onr_timeline *timeline = receiver->timeline;
    if (!timeline) return false;
    size_t bytes = ONR_MAX(timeline->bytes, receiver->unpolled_bytes);
    if (timeline->view > 0 && receiver->work->now - timeline->drained_at <= LONGEST_UNPOLLED &&
        bytes + timeline->count * sizeof(onr_cue) < MAX_CUED_BYTES)
        return true;
    onr_release_all_cues(receiver);
    return false;
}

static cue_queue *open_cue_queue(onr_heap *heap, onr_timeline *timeline, onrep_actor actor) {
    cue_queue *queue = onr_map_get(&timeline->queues, actor);
    if (queue) return queue;
    queue = onr_alloc_zeroed(heap, sizeof *queue);
    if (queue && onr_map_put(heap, &timeline->queues, actor, queue)) {
        queue->actor = actor;
        return queue;
    }
    onr_free(heap, queue, sizeof *queue);
    return NULL;
}

bool onr_add_cue(onr_receiver *receiver, onr_task *task, const onr_cue_desc *desc) {
    if (!onr_timeline_holds(receiver)) return false;
    onr_timeline *timeline = receiver->timeline;
    onr_heap *heap = receiver->work->heap;
    onr_cue *cue = onr_alloc(heap, sizeof *cue);
    cue_queue *queue = cue && desc->actor ? open_cue_queue(heap, timeline, desc->actor) : NULL;
    if (!cue || (desc->actor && !queue)) {
        onr_free(heap, cue, sizeof *cue);
        onr_release_all_cues(receiver);
        return false;
    }
    *cue = (onr_cue){.desc = *desc,
                     .task = task,
                     .queue = queue,
                     .arrived_at = receiver->work->now,
                     .needed_tick = UINT64_MAX};
    onr_list_append(&timeline->cues, &cue->node);
    timeline->count++;
    timeline->bytes += desc->bytes;
    timeline->has_news = true;
    if (queue && is_actors_change(cue)) {
        onr_list_append(&queue->cues, &cue->queue_node);
        queue->slot = desc->slot;
    } else if (queue) {
        queue->calls++;
    }
    return true;
}

/* A call that was lost comes behind records of later ticks, and should not hurry them. Going back
 * less far than it could is safe. */
static onr_cue *last_cue_needed(const onr_receiver *receiver, const cue_queue *queue,
                                uint64_t tick) {
    onr_cue *cue = queued_cue_at(queue->cues.last);
    for (uint32_t steps = 0; steps < receiver->window; steps++) {
        onr_node *before = cue->queue_node.previous;
        if (cue->desc.type != ONR_CUE_RECORD || !before || queued_cue_at(before)->desc.tick < tick)
            break;
        cue = queued_cue_at(before);
    }
    const onr_actor *actor = onr_find(receiver->work->registry, queue->actor);
    bool is_applied = cue->desc.type == ONR_CUE_RECORD && !cue->queue_node.previous && actor &&
                      actor->mirror && actor->mirror->tick >= tick;
    return is_applied ? NULL : cue;
}

/* An unreliable call is promised no state, and needs only that its actors exist. */
void onr_need_for_cue(onr_receiver *receiver, onrep_actor actor) {
    const onr_cue_desc *call = &cue_at(receiver->timeline->cues.last)->desc;
    const cue_queue *queue = onr_map_get(&receiver->timeline->queues, actor);
    if (!queue || !queue->cues.first) return;
    onr_cue *needed = queued_cue_at(queue->cues.first);
    if (call->type != ONR_CUE_UNRELIABLE) {
        needed = last_cue_needed(receiver, queue, call->tick);
    } else if (needed->desc.type != ONR_CUE_SPAWN) {
        return;
    }
    if (needed) needed->needed_tick = ONR_MIN(needed->needed_tick, call->tick);
}

void onr_keep_for_cue(onr_receiver *receiver, onr_arrival *arrival) {
    onr_cue *cue = cue_at(receiver->timeline->cues.last);
    receiver->slots.items[arrival->slot] = NULL;
    cue->kept = arrival;
    if (!cue->queue->ending) cue->queue->ending = arrival;
}

/* ---- Releasing ---- */

static const onr_arrival *arrival_of_queue(const onr_receiver *receiver, const cue_queue *queue) {
    const onr_arrival *arrival = onr_arrival_at(receiver, queue->slot);
    if (queue->ending) return queue->ending;
    return arrival && arrival->handle == queue->actor ? arrival : NULL;
}

static void leave_cue_queue(onr_receiver *receiver, onr_cue *cue) {
    cue_queue *queue = cue->queue;
    if (is_actors_change(cue)) {
        onr_list_remove(&queue->cues, &cue->queue_node);
    } else if (--queue->calls == 0) {
        receiver->timeline->has_news = true; /* an ending may have waited for it */
    }
    if (cue->kept) {
        onr_destroy_arrival(receiver, cue->kept);
        queue->ending = NULL;
        for (onr_node *node = queue->cues.first; node && !queue->ending; node = node->next)
            queue->ending = queued_cue_at(node)->kept;
    }
    if (queue->cues.first || queue->calls > 0) return;
    onr_map_remove(&receiver->timeline->queues, queue->actor);
    onr_free(receiver->work->heap, queue, sizeof *queue);
}

static void release_cue(onr_receiver *receiver, onr_cue *cue) {
    onr_timeline *timeline = receiver->timeline;
    onr_list_remove(&timeline->cues, &cue->node);
    timeline->count--;
    timeline->bytes -= cue->desc.bytes;
    if (cue->queue) leave_cue_queue(receiver, cue);
    onr_queue(&receiver->work->registry->events.inbox, cue->task, cue->task->type);
    onr_free(receiver->work->heap, cue, sizeof *cue);
}

void onr_release_all_cues(onr_receiver *receiver) {
    while (receiver->timeline && receiver->timeline->cues.first)
        release_cue(receiver, cue_at(receiver->timeline->cues.first));
}

static void release_overdue_cues(onr_receiver *receiver) {
    const onr_list *cues = &receiver->timeline->cues;
    onr_time longest =
        LONGEST_CUE_WAIT + LONGEST_WAIT_EXTRA_TICKS * ONR_SECOND / receiver->work->tick_rate;
    while (cues->first && receiver->work->now - cue_at(cues->first)->arrived_at > longest)
        release_cue(receiver, cue_at(cues->first));
}

typedef struct cue_sweep {
    onr_receiver *receiver;
    onr_timeline *timeline;
    onr_delay_fn *delay;
    void *context;
    bool is_reliable_stopped, is_unreliable_stopped;
} cue_sweep;

static cue_queue *swept_queue(const cue_sweep *sweep, cue_queue *queue) {
    if (!queue || queue->sweep == sweep->timeline->sweep) return queue;
    queue->sweep = sweep->timeline->sweep;
    queue->urge = queue->spawn_urge = CUE_EARLY;
    queue->delay = -1;
    queue->is_stopped = false;
    return queue;
}

static bool has_view_reached(const cue_sweep *sweep, const onr_cue *cue) {
    cue_queue *queue = cue->queue;
    double view = sweep->timeline->view;
    if ((double)cue->desc.tick > view) return false;
    if (queue->delay < 0) {
        const onr_arrival *arrival = arrival_of_queue(sweep->receiver, queue);
        queue->delay = arrival ? sweep->delay(sweep->context, arrival) : 0;
    }
    return (double)cue->desc.tick <= view - queue->delay;
}

static bool is_change_due(const cue_sweep *sweep, onr_cue *cue) {
    if (cue->desc.is_prompt) return true;
    if (!has_view_reached(sweep, cue)) return false;
    if (!cue->reached_at) cue->reached_at = sweep->timeline->swept_at;
    return !cue->desc.waits_for_draw || cue->reached_at < sweep->timeline->swept_at;
}

static void judge_change(const cue_sweep *sweep, onr_cue *cue, bool is_before_synced) {
    cue_queue *queue = swept_queue(sweep, cue->queue);
    if (cue->desc.type == ONR_CUE_SPAWN) queue->urge = ONR_MAX(queue->urge, queue->spawn_urge);
    if (is_before_synced || (double)cue->needed_tick <= sweep->timeline->view) {
        queue->urge = CUE_NEEDED;
    } else if (!queue->urge && is_change_due(sweep, cue)) {
        queue->urge = CUE_DUE;
    }
    cue->urge = queue->urge;
    if (!cue->urge || !cue->desc.parent) return;
    cue_queue *parent = swept_queue(sweep, onr_map_get(&sweep->timeline->queues, cue->desc.parent));
    if (parent) parent->spawn_urge = ONR_MAX(parent->spawn_urge, cue->urge);
}

static void judge_cues(const cue_sweep *sweep) {
    bool is_before_synced = false;
    for (onr_node *node = sweep->timeline->cues.last; node; node = node->previous) {
        onr_cue *cue = cue_at(node);
        if (is_actors_change(cue)) {
            judge_change(sweep, cue, is_before_synced);
        } else {
            cue->urge = (double)cue->desc.tick <= sweep->timeline->view ? CUE_DUE : CUE_EARLY;
            is_before_synced |= cue->urge && cue->desc.type == ONR_CUE_SYNCED;
        }
    }
}

/* Says whether the cue goes, and if not stops those that must follow it. An ending follows every
 * earlier reliable call, any of which may name its actor. */
static bool passes_cue(cue_sweep *sweep, const onr_cue *cue) {
    bool is_stopped = !cue->urge;
    if (!is_actors_change(cue)) {
        bool *order = cue->desc.type == ONR_CUE_UNRELIABLE ? &sweep->is_unreliable_stopped
                                                           : &sweep->is_reliable_stopped;
        *order |= is_stopped || sweep->is_reliable_stopped;
        return !*order;
    }
    if (cue->desc.type == ONR_CUE_ENDING)
        is_stopped |= sweep->is_reliable_stopped || (cue->queue->calls && cue->urge != CUE_NEEDED);
    cue->queue->is_stopped |= is_stopped;
    return !cue->queue->is_stopped;
}

void onr_release_due_cues(onr_receiver *receiver, double view, onr_delay_fn *delay, void *context) {
    onr_timeline *timeline = receiver->timeline;
    if (view > timeline->view || receiver->work->now > timeline->swept_at) {
        timeline->view = ONR_MAX(view, timeline->view);
        timeline->swept_at = receiver->work->now;
        timeline->has_news = true;
        release_overdue_cues(receiver);
    }
    while (timeline->has_news) {
        cue_sweep sweep = {receiver, timeline, delay, context, false, false};
        timeline->has_news = false;
        timeline->sweep++;
        judge_cues(&sweep);
        for (onr_node *node = timeline->cues.first, *next; node; node = next) {
            next = node->next;
            onr_count_work(receiver->work->registry, 1);
            if (passes_cue(&sweep, cue_at(node))) release_cue(receiver, cue_at(node));
        }
    }
}

void onr_note_drained(onr_receiver *receiver) {
    receiver->timeline->drained_at = receiver->work->now;
}

const onr_arrival *onr_cued_arrival(const onr_receiver *receiver, onrep_actor actor) {
    const cue_queue *queue = onr_map_get(&receiver->timeline->queues, actor);
    return queue && queue->cues.first ? arrival_of_queue(receiver, queue) : NULL;
}

size_t onr_cued_bytes(const onr_receiver *receiver) {
    return receiver->timeline->bytes;
}

double onr_timeline_moment(const onr_receiver *receiver) {
    return receiver->timeline->view;
}
