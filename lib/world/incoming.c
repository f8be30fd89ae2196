/* Nothing from a client reaches a handler before it has passed every check here. */
#include "world/incoming.h"

#include "actors/events.h"
#include "actors/references.h"
#include "codec/absolute.h"
#include "replicate/sight.h"
#include "world/admission.h"
#include "world/refusals.h"

#define PEER_BURST_SECONDS 10.0
#define RPC_BURST_SECONDS 1.0

/* A call of three bytes has its whole argument struct cleared, however large that is. */
enum { ARGS_BYTES_PER_CALL = 64 << 10 };

/* Calls over the rate have no other limit than their bytes, and each warning is a line of log. */
#define RATE_WARNINGS_PER_SECOND 100.0

/* Room is checked once a packet, but one that fills a gap frees all that waited behind it, and a
 * message of two bytes takes a whole task. This allows several times the default burst of RPCs. */
enum { MAX_OVERRUN_BYTES = 8 << 20 };

/* Each may cost the server a visit to every actor. */
enum { READINESS_CHANGES_PER_SECOND = 4 };

/* What one connection has done with one RPC. */
typedef struct onr_gate {
    uint64_t newest_packet;
    double busy_until;
} onr_gate;

typedef struct arrived_call {
    onr_task task;
    onr_inlet *inlet;
    bool is_reliable;
    uint64_t packet;
    double time;
    void *args; /* once it runs */
    uint32_t args_size;
    size_t size;
    uint8_t bytes[];
} arrived_call;

typedef struct request {
    onr_task task;
    onr_session *session;
    onr_kind kind;
    uint64_t value, level_hash;
} request;

static double now_of(const onr_inlet *inlet) {
    return onr_seconds_of(inlet->world->work.now);
}

bool onr_inlet_has_room(const onr_inlet *inlet) {
    const onr_client *client = inlet->world->client;
    size_t unpolled = inlet->unpolled_bytes + (client ? client->receiver.unpolled_bytes : 0);
    return unpolled < inlet->world->work.max_queued_bytes &&
           inlet->busy_until - now_of(inlet) < PEER_BURST_SECONDS;
}

static void charge_calls(onr_inlet *inlet, uint32_t calls) {
    if (!inlet->session) return;
    inlet->busy_until = ONR_MAX(inlet->busy_until, now_of(inlet)) +
                        (double)calls / inlet->world->settings.receive_rpcs_per_second;
}

/* Returns a task that counts against the connection's limits, or NULL after dropping it. */
static void *admit_task(onr_inlet *inlet, size_t size) {
    const onrep_world_desc *settings = &inlet->world->settings;
    size_t most = (size_t)settings->max_queued_bytes + settings->max_rpc_bytes + MAX_OVERRUN_BYTES;
    if (inlet->session && inlet->unpolled_bytes > most) {
        onr_drop(inlet->connection, ONREP_REASON_PROTOCOL,
                 "the client sent far more calls at once than max_queued_bytes allows");
        return NULL;
    }
    void *task = onr_alloc(&inlet->world->heap, size);
    if (!task) {
        onr_drop_for_memory(inlet->connection);
        return NULL;
    }
    inlet->unpolled_bytes += size;
    charge_calls(inlet, 1);
    return task;
}

static void free_task(onr_inlet *inlet, void *task, size_t size) {
    inlet->unpolled_bytes -= size;
    onr_free(&inlet->world->heap, task, size);
}

static size_t gates_bytes(const onr_inlet *inlet) {
    return inlet->world->registry.schema->gate_count * sizeof(onr_gate);
}

void onr_close_inlet(onr_inlet *inlet) {
    onr_free(&inlet->world->heap, inlet->gates, gates_bytes(inlet));
}

static bool drop_call(const arrived_call *call, const onrep_event *event, onrep_result code,
                      const char *why) {
    onr_warn_of_call(&call->inlet->world->registry, *event, code, why);
    return false;
}

static bool passes_gate(const arrived_call *call, const onr_rpc *rpc, const onrep_event *event) {
    if (rpc->gate == ONREP_NO_INDEX) return true;
    onr_gate *gate = &call->inlet->gates[rpc->gate];
    if (!call->is_reliable && !(rpc->desc->flags & ONREP_UNORDERED)) {
        if (call->packet < gate->newest_packet)
            return drop_call(call, event, ONREP_ERROR_LATE, "a later call of it came first");
        gate->newest_packet = call->packet;
    }
    if (rpc->desc->max_per_second <= 0) return true;
    double interval = 1 / rpc->desc->max_per_second;
    double busy_until = ONR_MAX(gate->busy_until, call->time) + interval;
    /* Half an interval's grace, so that rounding never costs the last call of a burst. */
    if (busy_until - call->time > ONR_MAX(RPC_BURST_SECONDS, interval) + interval / 2) {
        onr_turn_down(call->inlet->world, event, ONREP_ERROR_RATE, "it is over its max_per_second");
        return false;
    }
    gate->busy_until = busy_until;
    return true;
}

static uint64_t resolve_argument(void *context, uint32_t type, uint64_t handle) {
    const onr_inlet *inlet = context;
    onr_registry *registry = &inlet->world->registry;
    if (type == ONREP_PEER) return onr_resolve(registry, type, handle);
    const onr_actor *actor = handle & ONR_HANDLE_LOCAL ? NULL : onr_find(registry, handle);
    return actor && (!inlet->session || onr_was_shown(actor, &inlet->session->remote)) ? handle : 0;
}

static bool read_args(arrived_call *call, const onr_rpc *rpc, onr_reader *reader,
                      onrep_event *event) {
    onrep_world *world = call->inlet->world;
    call->args_size = rpc->args.struct_size;
    charge_calls(call->inlet, call->args_size / ARGS_BYTES_PER_CALL);
    call->args = onr_alloc_zeroed(&world->heap, call->args_size);
    if (!call->args) {
        onr_drop_for_memory(call->inlet->connection);
        call->inlet->is_broken = true;
        return drop_call(call, event, ONREP_ERROR_MEMORY, "out of memory");
    }
    const onr_field *bad = onr_get_args(&world->work, rpc, reader, call->args);
    if (bad || !onr_reader_is_done(reader)) {
        onrep_error why;
        onr_fail(&why, ONREP_OK, "argument \"%s\" is malformed, out of range or not valid",
                 bad ? bad->desc->name : "");
        return drop_call(call, event, ONREP_ERROR_VALUE, bad ? why.message : "it is malformed");
    }
    if (call->inlet->session &&
        onr_bytes_in_use(&rpc->args, call->args) > world->settings.max_rpc_bytes)
        return drop_call(call, event, ONREP_ERROR_LIMIT, "it is over max_rpc_bytes");
    for (uint32_t i = 0; i < rpc->args.field_count; i++) {
        if (rpc->args.fields[i].has_references)
            onr_visit_references(&rpc->args.fields[i], call->args, resolve_argument, call->inlet);
    }
    event->data = call->args_size ? call->args : NULL;
    event->data_size = call->args_size;
    return true;
}

/* Returns NULL, after a warning, unless this sender may call this RPC on this actor. */
static const onr_rpc *find_rpc(const arrived_call *call, const onr_actor *actor, uint64_t index,
                               onrep_event *event) {
    const onr_session *session = call->inlet->session;
    if (!actor) {
        drop_call(call, event, ONREP_ERROR_STALE, "its actor is gone, or has not arrived");
        return NULL;
    }
    const onr_rpc *rpc = index < actor->type->desc->rpc_count ? &actor->type->rpcs[index] : NULL;
    if (rpc) event->index = rpc->index;
    if (!rpc || (rpc->desc->kind == ONREP_RPC_SERVER) != (session != NULL) ||
        onr_is_reliable(rpc) != call->is_reliable) {
        drop_call(call, event, ONREP_ERROR_ROLE, "it is none that this sender can call");
    } else if (session ? !onr_replicates(actor) : !actor->mirror) {
        drop_call(call, event, ONREP_ERROR_ROLE, "its actor does not replicate");
    } else if (session && actor->owner != event->peer) {
        drop_call(call, event, ONREP_ERROR_ROLE, "the caller is not the actor's owner");
    } else if (call->inlet->is_broken || (session && session->remote.is_parting)) {
        drop_call(call, event, ONREP_ERROR_NOT_CONNECTED, "its connection was ended");
    } else {
        return rpc;
    }
    return NULL;
}

static bool run_call(onr_registry *registry, onr_task *task) {
    arrived_call *call = (arrived_call *)task;
    onr_session *session = call->inlet->session;
    uint64_t number = call->is_reliable ? ++call->inlet->reliable_calls : 0;
    onr_reader reader = onr_reader_of(call->bytes, call->size);
    onrep_actor handle = onr_get_kind(&reader) == ONR_CALL ? onr_get_handle(&reader) : 0;
    onr_actor *actor = onr_find(registry, handle);
    onrep_event event = onr_make_event(registry, ONREP_EVENT_RPC, actor);
    event.actor = handle;
    event.peer = session ? session->remote.viewer.peer.handle : 0;
    const onr_rpc *rpc = find_rpc(call, actor, onr_get_golomb(&reader, 0), &event);
    if (!rpc || !passes_gate(call, rpc, &event)) return false;
    if (session && rpc->desc->flags & ONREP_TIMED) {
        session->remote.view_stamp = onr_get_golomb(&reader, ONR_STAMP_ORDER);
        session->remote.view_stamp_tick = registry->tick;
    }
    if (!read_args(call, rpc, &reader, &event) || !onr_validate(call->inlet->world, rpc, &event)) {
        return false;
    }
    *onr_give_event(registry, ONREP_EVENT_RPC, actor) = event;
    registry->events.call = session ? number : 0;
    return true;
}

static void release_call(onr_registry *registry, onr_task *task) {
    arrived_call *call = (arrived_call *)task;
    onr_free(registry->heap, call->args, call->args_size);
    free_task(call->inlet, call, sizeof *call + call->size);
}

static arrived_call *queue_call(onr_inlet *inlet, const uint8_t *bytes, size_t size,
                                onr_task *later) {
    static const onr_task_type call_task = {.run = run_call, .release = release_call};
    onr_list *inbox = &inlet->world->registry.events.inbox;
    if (!inlet->gates) inlet->gates = onr_alloc_zeroed(&inlet->world->heap, gates_bytes(inlet));
    if (!inlet->gates) onr_drop_for_memory(inlet->connection);
    arrived_call *call = inlet->gates ? admit_task(inlet, sizeof *call + size) : NULL;
    if (!call) return NULL;
    *call = (arrived_call){
        .task.type = &call_task, .inlet = inlet, .time = now_of(inlet), .size = size};
    memcpy(call->bytes, bytes, size);
    onr_list_insert(inbox, later ? later->node.previous : inbox->last, &call->task.node);
    return call;
}

void onr_take_call(onr_inlet *inlet, const uint8_t *bytes, size_t size) {
    inlet->world->registry.stats.rpcs_received++;
    arrived_call *call = queue_call(inlet, bytes, size, NULL);
    if (call) call->is_reliable = true;
}

static void drop_for_rate(onr_inlet *inlet) {
    onr_registry *registry = &inlet->world->registry;
    if (inlet->warned_until - now_of(inlet) >= PEER_BURST_SECONDS) {
        registry->stats.rpcs_dropped++;
        return;
    }
    inlet->warned_until =
        ONR_MAX(inlet->warned_until, now_of(inlet)) + 1 / RATE_WARNINGS_PER_SECOND;
    onrep_event about = onr_make_event(registry, ONREP_EVENT_RPC, NULL);
    about.peer = inlet->session ? inlet->session->remote.viewer.peer.handle : 0;
    onr_warn_of_call(registry, about, ONREP_ERROR_RATE,
                     "its connection is over receive_rpcs_per_second or max_queued_bytes");
}

bool onr_take_unreliable(onr_inlet *inlet, uint64_t packet, onr_reader reader, onr_task *later) {
    onr_registry *registry = &inlet->world->registry;
    uint8_t bytes[ONR_MAX_PAYLOAD_BYTES];
    for (size_t size;
         inlet->connection->is_open && (size = onr_get_unreliable(&reader, bytes)) > 0;) {
        onr_reader note = onr_reader_of(bytes, size);
        if (onr_get_kind(&note) == ONR_NOTE) {
            onr_motion_take_note(&inlet->world->motion,
                                 inlet->session ? &inlet->session->remote : NULL, &note);
            continue;
        }
        registry->stats.rpcs_received++;
        if (onr_inlet_has_room(inlet)) {
            arrived_call *call = queue_call(inlet, bytes, size, later);
            if (call) call->packet = packet;
        } else {
            drop_for_rate(inlet);
        }
    }
    return !onr_reader_failed(&reader);
}

/* A request runs only when the game is done with the RPCs before it, which is what a receipt means.
 */
static bool run_request(onr_registry *registry, onr_task *task) {
    const request *asked = (request *)task;
    onr_remote *remote = &asked->session->remote;
    if (!remote->connection.is_open || remote->is_parting) return false;
    if (asked->kind == ONR_RECEIPT) {
        if (!ONR_PUSH(registry->heap, &remote->receipts, asked->value))
            onr_drop_for_memory(&remote->connection);
        return false;
    }
    remote->ready_count++;
    bool was_ready = remote->viewer.peer.is_ready;
    onr_set_readiness(&onr_world_of(registry)->server->sender, remote, asked->value,
                      asked->level_hash);
    if (!was_ready && !remote->viewer.peer.is_ready) return false;
    return onr_give_peer_event(registry, ONREP_EVENT_PEER_READY, &remote->viewer.peer);
}

static void release_request(onr_registry *registry, onr_task *task) {
    (void)registry;
    free_task(&((request *)task)->session->inlet, task, sizeof(request));
}

void onr_take_request(onr_session *session, onr_kind kind, onr_reader *reader) {
    static const onr_task_type request_task = {.run = run_request, .release = release_request};
    uint64_t value = kind == ONR_READY ? onr_get(reader, 1) : onr_get_handle(reader);
    uint64_t level_hash = kind == ONR_READY && onr_get(reader, 1) ? onr_get64(reader) : 0;
    if (!onr_reader_is_done(reader)) {
        onr_drop_malformed(&session->remote.connection, kind);
        return;
    }
    if (kind == ONR_READY) {
        onr_set_session_timeout(session, value);
        charge_calls(&session->inlet, session->inlet.world->settings.receive_rpcs_per_second /
                                          READINESS_CHANGES_PER_SECOND);
    }
    request *asked = admit_task(&session->inlet, sizeof *asked);
    if (!asked) return;
    *asked = (request){.session = session, .kind = kind, .value = value, .level_hash = level_hash};
    onr_queue(&session->inlet.world->registry.events.inbox, &asked->task, &request_task);
}
