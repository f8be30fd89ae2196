/* Nothing from a client reaches a handler before it has passed every check here. */
#include "session/incoming.h"

#include "actors/events.h"
#include "actors/references.h"
#include "codec/absolute.h"
#include "motion/motion.h"
#include "send/remote.h"
#include "session/call_cues.h"
#include "session/refusals.h"
#include "session/writes.h"
#include "wire/payload.h"

#define RPC_BURST_SECONDS 1.0

/* A call of three bytes has its whole argument struct cleared, however large that is. */
enum { ARGS_BYTES_PER_CALL = 64 << 10 };

typedef struct arrived_call {
    onr_task task;
    onr_caller *caller;
    bool is_reliable;
    uint64_t packet;
    uint64_t tick; /* on a timeline, or else 0 */
    double time;
    void *args; /* once it runs */
    uint32_t args_size;
    size_t size;
    uint8_t bytes[];
} arrived_call;

static bool drop_call(const arrived_call *call, const onrep_event *event, onrep_result code,
                      const char *why) {
    onr_warn_of_call(call->caller->context->registry, *event, code, why);
    return false;
}

static bool passes_limiter(const arrived_call *call, const onr_rpc *rpc, const onrep_event *event) {
    if (rpc->limiter == ONREP_NO_INDEX) return true;
    onr_rpc_limiter *limiter = &call->caller->limiters[rpc->limiter];
    if (!call->is_reliable && !(rpc->desc->flags & ONREP_UNORDERED)) {
        if (call->packet < limiter->newest_packet)
            return drop_call(call, event, ONREP_ERROR_LATE, "a later call of it came first");
        limiter->newest_packet = call->packet;
    }
    if (rpc->desc->max_per_second <= 0) return true;
    double interval = 1 / rpc->desc->max_per_second;
    double busy_until = ONR_MAX(limiter->busy_until, call->time) + interval;
    /* Half an interval's grace, so that rounding never costs the last call of a burst. */
    if (busy_until - call->time > ONR_MAX(RPC_BURST_SECONDS, interval) + interval / 2) {
        onr_turn_down(call->caller->context, event, ONREP_ERROR_RATE,
                      "it is over its max_per_second");
        return false;
    }
    limiter->busy_until = busy_until;
    return true;
}

static uint64_t resolve_argument(void *context, uint32_t type, uint64_t handle) {
    const onr_caller *caller = context;
    onr_registry *registry = caller->context->registry;
    if (type == ONREP_PEER) return onr_resolve(registry, type, handle);
    const onr_actor *actor = handle & ONR_HANDLE_LOCAL ? NULL : onr_find(registry, handle);
    return actor && (!caller->player || onr_was_shown(actor, &caller->player->remote)) ? handle : 0;
}

/* Like onr_get_args, for a call from a server whose schema differs. */
static const onr_field *get_translated_args(const arrived_call *call, const onr_rpc *rpc,
                                            onr_reader *reader, const onrep_event *event) {
    onr_workspace *work = call->caller->context->work;
    const onr_class *type = &work->registry->schema->classes[event->class_id];
    const onr_rpc_pair *pair = onr_pair_of_rpc(onr_servers_class(work, type), rpc);
    void *theirs = work->translator->values[ONR_THEIRS];
    const onr_field *bad = onr_get_args(work, pair->rpc[ONR_THEIRS], reader, theirs);
    const onr_field *unfit = bad ? NULL : onr_translate_args(pair, ONR_OURS, theirs, call->args);
    if (unfit) {
        onr_warn(work->registry, *event, ONREP_ERROR_VALUE,
                 "class \"%s\", RPC \"%s\", argument \"%s\": the server's value does not fit this "
                 "client's schema, and was clamped or cut",
                 type->desc->name, rpc->desc->name, unfit->desc->name);
    }
    return bad;
}

static bool read_args(arrived_call *call, const onr_rpc *rpc, onr_reader *reader,
                      onrep_event *event) {
    onr_context *context = call->caller->context;
    call->args_size = rpc->args.struct_size;
    onr_charge_calls(call->caller, call->args_size / ARGS_BYTES_PER_CALL);
    call->args = onr_alloc_zeroed(context->heap, call->args_size);
    if (!call->args) {
        onr_drop_for_memory(call->caller->connection);
        call->caller->is_cut_off = true;
        return drop_call(call, event, ONREP_ERROR_MEMORY, "out of memory");
    }
    const onr_field *bad = context->work->translator
                               ? get_translated_args(call, rpc, reader, event)
                               : onr_get_args(context->work, rpc, reader, call->args);
    if (bad || !onr_reader_is_done(reader)) {
        onrep_error why;
        onr_fail(&why, ONREP_OK, "argument \"%s\" is malformed, out of range or not valid",
                 bad ? bad->desc->name : "");
        return drop_call(call, event, ONREP_ERROR_VALUE, bad ? why.message : "it is malformed");
    }
    if (call->caller->player &&
        onr_bytes_in_use(&rpc->args, call->args) > context->settings->max_rpc_bytes)
        return drop_call(call, event, ONREP_ERROR_LIMIT, "it is over max_rpc_bytes");
    for (uint32_t i = 0; i < rpc->args.field_count; i++) {
        if (rpc->args.fields[i].has_references)
            onr_visit_references(&rpc->args.fields[i], call->args, resolve_argument, call->caller);
    }
    event->data = call->args_size ? call->args : NULL;
    event->data_size = call->args_size;
    return true;
}

/* Returns NULL, after a warning, unless this sender may call this RPC on this actor. */
static const onr_rpc *find_rpc(const arrived_call *call, const onr_actor *actor, uint64_t index,
                               onrep_event *event) {
    const onr_controller *player = call->caller->player;
    if (!actor) {
        drop_call(call, event, ONREP_ERROR_STALE, "its actor is gone, or has not arrived");
        return NULL;
    }
    const onr_rpc *rpc = onr_rpc_from_wire(call->caller->context->work, actor->type, index);
    if (rpc) event->index = rpc->index;
    if (!rpc || (rpc->desc->kind == ONREP_RPC_SERVER) != (player != NULL) ||
        onr_is_reliable(rpc) != call->is_reliable) {
        drop_call(call, event, ONREP_ERROR_ROLE, "it is none that this sender can call");
    } else if (player ? !onr_replicates(actor) : !actor->mirror) {
        drop_call(call, event, ONREP_ERROR_ROLE, "its actor does not replicate");
    } else if (player && actor->owner != event->peer) {
        drop_call(call, event, ONREP_ERROR_ROLE, "the caller is not the actor's owner");
    } else if (call->caller->is_cut_off || call->caller->context->registry->has_failed) {
        drop_call(call, event, ONREP_ERROR_NOT_CONNECTED, "its connection was ended");
    } else {
        return rpc;
    }
    return NULL;
}

static bool run_call(onr_registry *registry, onr_task *task) {
    arrived_call *call = ONR_CONTAINER(task, arrived_call, task);
    onr_controller *player = call->caller->player;
    if (call->is_reliable) onr_catch_up_writes(call->caller, call->time);
    if (onr_put_off(call->caller, task)) return false;
    uint64_t number = call->is_reliable ? ++call->caller->reliable_calls : 0;
    onr_reader reader = onr_reader_of(call->bytes, call->size);
    onrep_actor handle = onr_get_kind(&reader) == ONR_CALL ? onr_get_handle(&reader) : 0;
    onr_actor *actor = onr_find(registry, handle);
    onrep_event event = onr_make_event(registry, ONREP_EVENT_RPC, actor);
    event.actor = handle;
    event.peer = onr_caller_handle(call->caller);
    const onr_rpc *rpc = find_rpc(call, actor, onr_get_golomb(&reader, 0), &event);
    if (!rpc || !passes_limiter(call, rpc, &event)) return false;
    if (player && rpc->desc->flags & ONREP_TIMED) {
        player->view_stamp = onr_get_golomb(&reader, ONR_STAMP_ORDER);
        player->view_stamp_tick = registry->tick;
    }
    if (!read_args(call, rpc, &reader, &event) ||
        !onr_validate(call->caller->context, rpc, &event)) {
        return false;
    }
    *onr_give_event(registry, ONREP_EVENT_RPC, actor) = event;
    registry->events.call = player ? number : 0;
    call->caller->context->motion->call_tick = call->is_reliable ? call->tick : 0;
    return true;
}

static void release_call(onr_registry *registry, onr_task *task) {
    arrived_call *call = ONR_CONTAINER(task, arrived_call, task);
    if (task->type) return; /* it was put off */
    onr_free(registry->heap, call->args, call->args_size);
    onr_free_task(call->caller, call, sizeof *call + call->size);
}

/* `packet` is NULL for a reliable call. */
static void queue_call(onr_caller *caller, const uint8_t *bytes, size_t size,
                       const uint64_t *packet, onr_task *later) {
    static const onr_task_type call_task = {.run = run_call, .release = release_call};
    onr_list *inbox = &caller->context->registry->events.inbox;
    arrived_call *call =
        onr_open_limiters(caller) ? onr_alloc_task(caller, sizeof *call + size) : NULL;
    if (!call) return;
    *call = (arrived_call){.task.type = &call_task,
                           .caller = caller,
                           .is_reliable = !packet,
                           .packet = packet ? *packet : 0,
                           .time = onr_seconds_of(caller->context->work->now),
                           .size = size};
    memcpy(call->bytes, bytes, size);
    if (caller->receiver && caller->receiver->timeline &&
        onr_cue_call(caller->context->motion, &call->task, sizeof *call + size,
                     onr_reader_of(bytes, size), packet, &call->tick))
        return;
    onr_list_insert(inbox, later ? later->node.previous : inbox->last, &call->task.node);
}

void onr_take_call(onr_caller *caller, const uint8_t *bytes, size_t size) {
    caller->context->registry->stats.rpcs_received++;
    caller->arrived_calls++;
    queue_call(caller, bytes, size, NULL, NULL);
}

bool onr_take_unreliable(onr_caller *caller, uint64_t packet, onr_reader reader, onr_task *later) {
    onr_registry *registry = caller->context->registry;
    uint8_t bytes[ONR_MAX_PAYLOAD_BYTES];
    for (size_t size;
         caller->connection->is_open && (size = onr_get_payload_call(&reader, bytes)) > 0;) {
        onr_reader note = onr_reader_of(bytes, size);
        if (onr_get_kind(&note) == ONR_NOTE) {
            onr_motion_take_note(caller->context->motion, caller->player, &note);
            continue;
        }
        registry->stats.rpcs_received++;
        if (onr_caller_has_room(caller)) {
            queue_call(caller, bytes, size, &packet, later);
        } else {
            onr_drop_for_rate(caller);
        }
    }
    return !onr_reader_failed(&reader);
}
