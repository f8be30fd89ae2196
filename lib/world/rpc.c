/* Decides where a call goes: the table of kinds and roles. */
#include "actors/binding.h"
#include "actors/events.h"
#include "actors/references.h"
#include "codec/absolute.h"
#include "motion/timing.h"
#include "relevancy/distance.h"
#include "send/calls.h"
#include "session/refusals.h"
#include "world/checks.h"
#include "world/recording.h"
#include "world/steps.h"

enum { MAX_UNRELIABLE_CALL_BYTES = ONR_MAX_PAYLOAD_BYTES - 8 };

typedef struct outgoing {
    onrep_world *world;
    onr_actor *actor;
    const onr_rpc *rpc;
    const void *args;
} outgoing;

/* A call that runs on this machine, with its arguments as another machine would get them. */
typedef struct local_call {
    onr_task task;
    onr_context *context;
    onr_actor *actor; /* held */
    const onr_rpc *rpc;
    void *args;
} local_call;

static onrep_result refuse_call(const outgoing *call, onrep_result code, const char *why) {
    return onr_refuse(call->world, code, "class \"%s\", RPC \"%s\": %s",
                      call->actor->type->desc->name, call->rpc->desc->name, why);
}

static void record_sent_call(const outgoing *call, onrep_peer only, onrep_peer skipped) {
    if (call->world->recorders.first)
        onr_record_call(call->world, call->actor, call->rpc, call->args, only, skipped);
}

static void release_local(onr_registry *registry, onr_task *task) {
    local_call *call = ONR_CONTAINER(task, local_call, task);
    onr_free(registry->heap, call->args, call->rpc->args.struct_size);
    onr_let_go(registry, call->actor);
    onr_free(registry->heap, call, sizeof *call);
}

static local_call *prepare_local(const outgoing *call) {
    onr_registry *registry = &call->world->registry;
    const onr_layout *layout = &call->rpc->args;
    local_call *local = onr_alloc(registry->heap, sizeof *local);
    if (!local) return NULL;
    *local = (local_call){
        .context = &call->world->context, .actor = onr_hold(call->actor), .rpc = call->rpc};
    local->args = onr_alloc_zeroed(registry->heap, layout->struct_size);
    if (!local->args) {
        release_local(registry, &local->task);
        return NULL;
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        onr_copy_field(&layout->fields[i], local->args, call->args);
        onr_round(&layout->fields[i], local->args);
    }
    return local;
}

static onrep_event local_event(onr_registry *registry, const local_call *call) {
    const onr_layout *layout = &call->rpc->args;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].has_references)
            onr_visit_references(&layout->fields[i], call->args, onr_resolve, registry);
    }
    onrep_event event = onr_make_event(registry, ONREP_EVENT_RPC, call->actor);
    event.index = call->rpc->index;
    event.peer = registry->local_peer ? registry->local_peer->handle : 0;
    event.data = layout->struct_size ? call->args : NULL;
    event.data_size = layout->struct_size;
    return event;
}

static bool run_local(onr_registry *registry, onr_task *task) {
    const local_call *call = ONR_CONTAINER(task, local_call, task);
    onrep_event event = local_event(registry, call);
    if (onr_find_any(registry, event.actor) != call->actor) {
        onr_warn_of_call(registry, event, ONREP_ERROR_STALE, "its actor despawned first");
        return false;
    }
    /* The validator, too, can read an actor that was destroyed after the call. */
    *onr_give_event(registry, ONREP_EVENT_RPC, call->actor) = event;
    return onr_validate(call->context, call->rpc, &event);
}

/* Returns false if the game refused it. */
static bool start_local(onrep_world *world, local_call *call) {
    static const onr_task_type local_task = {.run = run_local, .release = release_local};
    if (!call->rpc->desc->handler) {
        onr_queue(&world->registry.events.inbox, &call->task, &local_task);
        return true;
    }
    onrep_event event = local_event(&world->registry, call);
    bool is_valid = onr_validate(&world->context, call->rpc, &event) &&
                    onr_handle_at_once(&world->context, call->rpc, &event);
    release_local(&world->registry, &call->task);
    return is_valid;
}

static onrep_result call_here(const outgoing *call) {
    const onr_class *type = call->actor->type;
    local_call *local = prepare_local(call);
    if (!local) return refuse_call(call, ONREP_ERROR_MEMORY, "out of memory");
    if (call->rpc->desc->flags & ONREP_TIMED) onr_time_own_call(&call->world->motion);
    if (start_local(call->world, local)) return ONREP_OK;
    return onr_refuse(call->world, ONREP_ERROR_REFUSED,
                      "class \"%s\", RPC \"%s\": its validator or its handler refused it",
                      type->desc->name, call->rpc->desc->name);
}

/* Returns NULL after leaving an error. */
static onr_call *encode_call(const outgoing *call) {
    onrep_world *world = call->world;
    onr_call *encoded =
        onr_call_create(&world->work, call->actor, call->rpc, call->args, world->motion.view_stamp);
    if (!encoded) {
        refuse_call(call, ONREP_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (!onr_is_reliable(call->rpc) && encoded->size > MAX_UNRELIABLE_CALL_BYTES) {
        onr_call_release(&world->work, encoded);
        refuse_call(call, ONREP_ERROR_LIMIT, "it is unreliable, and does not fit in one datagram");
        return NULL;
    }
    return encoded;
}

static onrep_result explain_failure(const outgoing *call, onrep_result result) {
    if (result == ONREP_OK) return result;
    if (result != ONREP_ERROR_BUSY) return refuse_call(call, result, "out of memory");
    return refuse_call(call, result,
                       onr_is_reliable(call->rpc)
                           ? "busy: the connection's queue is full (see max_queued_bytes)"
                           : "busy: 256 KiB of unreliable calls wait to be sent, or the "
                             "connection is over max_queued_bytes");
}

static onrep_result call_server(const outgoing *call) {
    if (!call->world->client->connection.is_open)
        return refuse_call(call, ONREP_ERROR_NOT_CONNECTED, "the connection has ended");
    onr_workspace *work = &call->world->work;
    if (work->translator && onr_check_translation(work, call->actor->type, call->rpc, call->args,
                                                  &call->world->error) != ONREP_OK)
        return onr_refused(call->world);
    onr_call *encoded = encode_call(call);
    if (!encoded) return onr_failure(call->world);
    onrep_result result = onr_call_server(call->world->client, encoded);
    onr_call_release(&call->world->work, encoded);
    return explain_failure(call, result);
}

static onrep_result call_client(const outgoing *call, onr_remote *remote) {
    if (!remote || !remote->connection.is_open || remote->is_parting)
        return refuse_call(call, ONREP_ERROR_NOT_CONNECTED, "the peer's connection has ended");
    if (onr_lacks_rpc(&remote->watcher.viewer.peer, call->rpc))
        return refuse_call(call, ONREP_ERROR_SCHEMA, "the peer's schema lacks it");
    if (!remote->watcher.viewer.peer.is_ready && !onr_waits_for_ready(call->rpc))
        return refuse_call(call, ONREP_ERROR_NOT_RELEVANT, "the peer is not ready");
    onr_call *encoded = encode_call(call);
    if (!encoded) return onr_failure(call->world);
    onrep_result result = onr_call_one(&call->world->server->sender, remote, encoded,
                                       call->world->ticker.is_within_tick);
    onr_call_release(&call->world->work, encoded);
    if (result == ONREP_OK) record_sent_call(call, remote->watcher.viewer.peer.handle, 0);
    return explain_failure(call, result);
}

static onrep_result send_to_all(const outgoing *call, onrep_peer skipped) {
    onrep_world *world = call->world;
    if (!onr_is_still_sent(&world->registry, call->actor) ||
        !onr_remote_count(&world->server->sender)) {
        record_sent_call(call, 0, skipped);
        return ONREP_OK;
    }
    onr_call *encoded = encode_call(call);
    if (!encoded) return onr_failure(world);
    bool is_sent =
        onr_call_all(&world->server->sender, encoded, skipped, world->ticker.is_within_tick);
    onr_call_release(&world->work, encoded);
    if (is_sent) record_sent_call(call, 0, skipped);
    return explain_failure(call, is_sent ? ONREP_OK : ONREP_ERROR_MEMORY);
}

/* Clients get it before any call that the local handler makes. */
static onrep_result multicast(const outgoing *call) {
    onr_registry *registry = &call->world->registry;
    onrep_peer skipped = call->rpc->desc->flags & ONREP_SKIP_OWNER ? call->actor->owner : 0;
    if (onr_is_local_peer(registry, skipped)) return send_to_all(call, skipped);
    local_call *local = prepare_local(call);
    if (!local) return explain_failure(call, ONREP_ERROR_MEMORY);
    onrep_result result = send_to_all(call, skipped);
    if (result == ONREP_OK) {
        start_local(call->world, local);
    } else {
        release_local(registry, &local->task);
    }
    return result;
}

static onrep_result route(const outgoing *call) {
    const onr_actor *actor = call->actor;
    onr_registry *registry = &call->world->registry;
    uint32_t kind = call->rpc->desc->kind;
    if (actor->mirror) {
        if (kind == ONREP_RPC_MULTICAST) return call_here(call);
        if (call->world->playback)
            return refuse_call(call, ONREP_ERROR_ROLE, "this world only plays a recording");
        if (!(actor->mirror->standing.audience & ONR_AUDIENCE_OWNER))
            return refuse_call(call, ONREP_ERROR_ROLE, "this client is not the actor's owner");
        return kind == ONREP_RPC_SERVER ? call_server(call) : call_here(call);
    }
    if (kind == ONREP_RPC_MULTICAST) return multicast(call);
    bool has_remote_owner = onr_is_still_sent(registry, actor) && actor->owner &&
                            !onr_is_local_peer(registry, actor->owner);
    if (kind == ONREP_RPC_CLIENT && onr_is_local_peer(registry, actor->owner))
        record_sent_call(call, actor->owner, 0);
    if (kind == ONREP_RPC_SERVER || !has_remote_owner) return call_here(call);
    return call_client(call, onr_as_remote(registry, onr_find_peer(registry, actor->owner)));
}

static onrep_result check_size(const outgoing *call) {
    bool is_reliable = onr_is_reliable(call->rpc);
    uint32_t limit = is_reliable ? call->world->settings.max_rpc_bytes : ONREP_MAX_UNRELIABLE_BYTES;
    if (call->rpc->args.struct_size <= limit) return ONREP_OK;
    size_t size = onr_bytes_in_use(&call->rpc->args, call->args);
    if (size <= limit) return ONREP_OK;
    onrep_error why;
    onr_fail(&why, ONREP_OK, "its arguments use %u bytes, over the limit of %u (%s)",
             (unsigned)size, limit, is_reliable ? "max_rpc_bytes" : "ONREP_MAX_UNRELIABLE_BYTES");
    return refuse_call(call, ONREP_ERROR_LIMIT, why.message);
}

static onrep_result check_call(outgoing *call, onrep_actor actor, uint32_t index,
                               const char *function) {
    onrep_world *world = call->world;
    if (!world) return ONREP_ERROR_ARGUMENT;
    onr_forget_last_call(world->client);
    call->actor = onr_need_actor(world, actor, function);
    if (!call->actor) return onr_failure(world);
    const onr_class *type = call->actor->type;
    if (index >= type->desc->rpc_count) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\" has no RPC %u; it has %u",
                          function, type->desc->name, index, type->desc->rpc_count);
    }
    call->rpc = &type->rpcs[index];
    if (call->rpc->args.field_count == 0) return ONREP_OK;
    if (!call->args) return refuse_call(call, ONREP_ERROR_ARGUMENT, "args is NULL");
    if (onr_check_args(&world->work, type, call->rpc, call->args, &world->error) != ONREP_OK)
        return onr_refused(world);
    return check_size(call);
}

onrep_result onrep_call(onrep_world *world, onrep_actor actor, uint32_t rpc, const void *args) {
    outgoing call = {.world = world, .args = args};
    onrep_result result = check_call(&call, actor, rpc, __func__);
    return result == ONREP_OK && call.rpc ? route(&call) : result;
}

/* An actor that has just spawned or moved has no place yet, and is given the benefit of the doubt.
 */
static bool may_reach(const onrep_world *world, const onr_actor *actor, const onr_remote *remote) {
    if (!onr_is_still_sent(&world->registry, actor)) return false;
    const onr_subject *subject = &onr_as_replica(actor)->subject;
    return onr_may_see(&world->server->sender.sight.relevancy, subject, &remote->watcher.viewer) ||
           (onr_goes_by_distance(subject) && actor->spawn_tick == world->registry.tick);
}

onrep_result onrep_call_peer(onrep_world *world, onrep_actor actor, uint32_t rpc, const void *args,
                             onrep_peer peer) {
    outgoing call = {.world = world, .args = args};
    onrep_result result = check_call(&call, actor, rpc, __func__);
    if (result != ONREP_OK || !call.rpc) return result;
    onr_remote *remote = onr_need_remote(world, peer, __func__);
    if (!remote) return onr_failure(world);
    if (call.rpc->desc->kind != ONREP_RPC_MULTICAST)
        return refuse_call(&call, ONREP_ERROR_ARGUMENT, "only a Multicast can name a peer");
    if (onr_is_local_peer(&world->registry, peer)) {
        record_sent_call(&call, peer, 0);
        return call_here(&call);
    }
    if (!may_reach(world, call.actor, remote))
        return refuse_call(&call, ONREP_ERROR_NOT_RELEVANT,
                           "the actor is not relevant to the peer");
    return call_client(&call, remote);
}

onrep_result onrep_refuse_call(onrep_world *world, const char *text) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    const onrep_event *event = &world->registry.events.event;
    bool *is_refused = &world->registry.events.is_refused;
    const onr_stepper *stepper = &world->motion.stepper;
    onr_verdict *verdict = world->context.verdict;
    if (!text || !*text) text = "the game refused it";
    if (verdict && verdict->callback_depth == world->context.callback_depth) {
        event = verdict->event;
        is_refused = &verdict->is_refused;
    } else if (stepper->event.type == ONREP_EVENT_WRITE && !stepper->is_refused) {
        onr_refuse_write(world, text);
        return ONREP_OK;
    }
    if ((event->type != ONREP_EVENT_RPC && event->type != ONREP_EVENT_WRITE) || *is_refused) {
        return onr_refuse(world, ONREP_ERROR_STATE,
                          "%s: the last event is no RPC, or has been refused already", __func__);
    }
    *is_refused = true;
    onr_turn_down(&world->context, event, ONREP_ERROR_REFUSED, text);
    return ONREP_OK;
}
