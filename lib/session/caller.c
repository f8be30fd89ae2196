/* Bounds the memory and the time that one connection's calls may take. */
#include "session/caller.h"

#include "actors/events.h"
#include "receive/timeline.h"

#define PEER_BURST_SECONDS 10.0

/* Calls over the rate have no other limit than their bytes, and each warning is a line of log. */
#define RATE_WARNINGS_PER_SECOND 100.0

/* Room is checked once a packet, but one that fills a gap frees all that waited behind it, and a
 * message of two bytes takes a whole task. This allows several times the default burst of RPCs. */
enum { MAX_OVERRUN_BYTES = 8 << 20 };

static double now_of(const onr_caller *caller) {
    return onr_seconds_of(caller->context->work->now);
}

bool onr_caller_has_room(const onr_caller *caller) {
    const onr_receiver *receiver = caller->receiver;
    size_t unpolled = caller->unpolled_bytes + (receiver ? receiver->unpolled_bytes : 0);
    if (receiver && receiver->timeline) unpolled -= onr_cued_bytes(receiver);
    return unpolled < caller->context->work->max_queued_bytes &&
           caller->busy_until - now_of(caller) < PEER_BURST_SECONDS;
}

void onr_charge_calls(onr_caller *caller, uint32_t calls) {
    if (!caller->player) return;
    caller->busy_until = ONR_MAX(caller->busy_until, now_of(caller)) +
                         (double)calls / caller->context->settings->receive_rpcs_per_second;
}

void *onr_alloc_task(onr_caller *caller, size_t size) {
    const onrep_world_desc *settings = caller->context->settings;
    size_t most = (size_t)settings->max_queued_bytes + settings->max_rpc_bytes + MAX_OVERRUN_BYTES;
    if (caller->player && caller->unpolled_bytes > most) {
        onr_drop(caller->connection, ONREP_REASON_PROTOCOL,
                 "the client sent far more calls at once than max_queued_bytes allows");
        return NULL;
    }
    void *task = onr_alloc(caller->context->heap, size);
    if (!task) {
        onr_drop_for_memory(caller->connection);
        return NULL;
    }
    caller->unpolled_bytes += size;
    onr_charge_calls(caller, 1);
    return task;
}

void onr_free_task(onr_caller *caller, void *task, size_t size) {
    caller->unpolled_bytes -= size;
    onr_free(caller->context->heap, task, size);
}

static size_t limiters_bytes(const onr_caller *caller) {
    return caller->context->registry->schema->limiter_count * sizeof(onr_rpc_limiter);
}

bool onr_open_limiters(onr_caller *caller) {
    if (!caller->limiters)
        caller->limiters = onr_alloc_zeroed(caller->context->heap, limiters_bytes(caller));
    if (!caller->limiters) onr_drop_for_memory(caller->connection);
    return caller->limiters != NULL;
}

void onr_close_caller(onr_caller *caller) {
    onr_free(caller->context->heap, caller->limiters, limiters_bytes(caller));
}

void onr_drop_for_rate(onr_caller *caller) {
    onr_registry *registry = caller->context->registry;
    if (caller->warned_until - now_of(caller) >= PEER_BURST_SECONDS) {
        registry->stats.rpcs_dropped++;
        return;
    }
    caller->warned_until =
        ONR_MAX(caller->warned_until, now_of(caller)) + 1 / RATE_WARNINGS_PER_SECOND;
    onrep_event about = onr_make_event(registry, ONREP_EVENT_RPC, NULL);
    about.peer = onr_caller_handle(caller);
    onr_warn_of_call(registry, about, ONREP_ERROR_RATE,
                     "its connection is over receive_rpcs_per_second or max_queued_bytes");
}

bool onr_put_off(onr_caller *caller, onr_task *task) {
    onr_events *events = &caller->context->registry->events;
    if (caller->waiting_round != events->round) return false;
    onr_queue(&events->deferred, task, events->current_type);
    return true;
}
