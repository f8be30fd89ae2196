/* Reads a call only for the actors that it names. It is checked when it runs. */
#include "session/call_cues.h"

#include <math.h>

#include "codec/absolute.h"
#include "connection/call.h"
#include "receive/timeline.h"

/* NULL if the client has not heard of the actor, or its spawn is about to be polled. */
static const onr_class *class_of_called(const onr_receiver *receiver, onrep_actor handle) {
    const onr_arrival *arrival = onr_cued_arrival(receiver, handle);
    if (arrival) return onr_is_skipped(arrival) ? NULL : arrival->type;
    const onr_actor *actor = onr_find(receiver->work->registry, handle);
    return actor ? actor->type : NULL;
}

static uint64_t need_argument(void *context, uint32_t type, uint64_t handle) {
    if (type == ONREP_ACTOR) onr_need_for_cue(context, handle);
    return handle;
}

/* False when memory runs out. */
static bool need_arguments(onr_receiver *receiver, const onr_class *type, onr_reader *reader) {
    onr_workspace *work = receiver->work;
    const onr_rpc *rpc = onr_rpc_from_wire(work, type, onr_get_golomb(reader, 0));
    if (rpc && work->translator)
        rpc = onr_pair_of_rpc(onr_servers_class(work, type), rpc)->rpc[ONR_THEIRS];
    if (!rpc || !rpc->args.has_references) return true;
    void *args = onr_alloc_zeroed(work->heap, rpc->args.struct_size);
    if (!args) return false;
    bool is_read = !onr_get_args(work, rpc, reader, args);
    for (uint32_t i = 0; is_read && i < rpc->args.field_count; i++) {
        if (rpc->args.fields[i].has_references)
            onr_visit_references(&rpc->args.fields[i], args, need_argument, receiver);
    }
    onr_free(work->heap, args, rpc->args.struct_size);
    return true;
}

/* A payload without a batch has no tick, but cannot have been long on its way. */
static uint64_t tick_of_payload(const onr_motion *motion, uint64_t packet) {
    if (motion->receiver->newest.packet == packet) return motion->receiver->newest.tick;
    double sent = onr_seconds_of(motion->work->now) - motion->playout.lateness;
    return (uint64_t)fmin(fmax(sent * motion->work->tick_rate + 0.5, 0), 0x1p53);
}

bool onr_cue_call(onr_motion *motion, onr_task *task, size_t task_bytes, onr_reader message,
                  const uint64_t *packet, uint64_t *tick) {
    onr_receiver *receiver = motion->receiver;
    onrep_actor actor = onr_get_kind(&message) == ONR_CALL ? onr_get_handle(&message) : 0;
    *tick = packet ? tick_of_payload(motion, *packet) : onr_message_tick(receiver);
    onr_cue_desc cue = {.type = packet ? ONR_CUE_UNRELIABLE : ONR_CUE_RELIABLE,
                        .tick = *tick,
                        .bytes = task_bytes,
                        .actor = packet ? actor : 0};
    if (!onr_add_cue(receiver, task, &cue)) return false;
    const onr_class *type = class_of_called(receiver, actor);
    onr_need_for_cue(receiver, actor);
    bool knows_needs = type && need_arguments(receiver, type, &message);
    if (!knows_needs && !packet) onr_release_all_cues(receiver);
    return true;
}
