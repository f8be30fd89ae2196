/* A client's timeline: keeps what has arrived from the game until the views reach its tick.
 *
 * Each task waits as a cue. An actor's cues go in their order, by that actor's view. Calls,
 * receipts and SYNCED go in theirs, by the view's time. Letting every cue go in the order of
 * arrival is always right, and is the way out of every trouble. A receiver without a timeline
 * queues at once. */
#ifndef ONR_RECEIVE_TIMELINE_H
#define ONR_RECEIVE_TIMELINE_H

#include "receive/receiver.h"

typedef enum onr_cue_type {
    ONR_CUE_RECORD, /* inline lanes, which an earlier state may stand for */
    ONR_CUE_CHANGE, /* an anchor, or streamed fields */
    ONR_CUE_SPAWN,
    ONR_CUE_ENDING,
    ONR_CUE_UNRELIABLE, /* from here on they are in no actor's order */
    ONR_CUE_RELIABLE,   /* a call, a receipt, or news of the level */
    ONR_CUE_SYNCED
} onr_cue_type;

typedef struct onr_cue_desc {
    onr_cue_type type;
    uint64_t tick;
    size_t bytes;       /* that the task counts for against max_queued_bytes */
    onrep_actor actor;  /* whose change it is, or whose unreliable call */
    onrep_actor parent; /* whose spawn goes first, or 0 */
    uint32_t slot;
    bool is_prompt;      /* the client owns or predicts the actor, so it waits for no view */
    bool waits_for_draw; /* it goes a frame late, so that the state before it is drawn once */
} onr_cue_desc;

/* The ticks by which an arrival's actor is drawn earlier than the view's time. */
typedef double onr_delay_fn(void *context, const onr_arrival *arrival);

/* False when memory runs out. */
bool onr_open_timeline(onr_receiver *receiver);

/* Before the events close. */
void onr_close_timeline(onr_receiver *receiver);

/* Whether what arrives now is to wait. If not, nothing that came earlier does. */
bool onr_timeline_holds(onr_receiver *receiver);

/* Puts a task, whose type is set, on the timeline. False if the caller must queue it itself. */
bool onr_add_cue(onr_receiver *receiver, onr_task *task, const onr_cue_desc *desc);

/* The call or receipt that was just added needs this actor, as of its tick. */
void onr_need_for_cue(onr_receiver *receiver, onrep_actor actor);

/* The ending that was just added takes the arrival out of its slot, for the view to go on drawing.
 */
void onr_keep_for_cue(onr_receiver *receiver, onr_arrival *arrival);

/* Queues the cues that are due. `view` is the moment that views show, or 0 while that is unknown.
 */
void onr_release_due_cues(onr_receiver *receiver, double view, onr_delay_fn *delay, void *context);

void onr_release_all_cues(onr_receiver *receiver);

/* These take a receiver that has a timeline. */

/* The game has polled all that was queued. */
void onr_note_drained(onr_receiver *receiver);

/* The arrival that the actor's next cue came from, or NULL if it has none. */
const onr_arrival *onr_cued_arrival(const onr_receiver *receiver, onrep_actor actor);

/* The sum of the cues' `bytes`. */
size_t onr_cued_bytes(const onr_receiver *receiver);

/* The moment of the last release. */
double onr_timeline_moment(const onr_receiver *receiver);

/* The tick of the message that has just arrived, unless it has one of its own. */
static inline uint64_t onr_message_tick(const onr_receiver *receiver) {
    return receiver->date ? receiver->date : ONR_MAX(receiver->newest.tick, receiver->stream_tick);
}

#endif
