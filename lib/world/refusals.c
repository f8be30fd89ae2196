/* Hears the game's verdict on a call, and carries a refusal back to its caller.
 *
 *   refusal = actor class rpc is-over-rate text-size text */
#include "world/refusals.h"

#include "actors/events.h"
#include "base/text.h"
#include "codec/absolute.h"
#include "world/server.h"

/* A call that a callback is judging, and which is not the event that was last polled. */
typedef struct onr_hearing {
    const onrep_event *event;
    uint32_t callback_depth;
    bool is_refused;
} onr_hearing;

static bool is_answered(const onr_rpc *rpc) {
    return rpc->desc->kind == ONREP_RPC_SERVER && onr_is_reliable(rpc);
}

static bool post_refusal(onr_registry *registry, const onrep_event *call, onrep_result code,
                         const char *text) {
    onrep_event event = onr_make_event(registry, ONREP_EVENT_CALL_REFUSED, NULL);
    event.actor = call->actor;
    event.peer = call->peer;
    event.class_id = call->class_id;
    event.index = call->index;
    event.code = code;
    event.text = text;
    return onr_post(registry, &event);
}

static void send_refusal(onr_workspace *work, onr_connection *connection, const onrep_event *call,
                         onrep_result code, const char *text) {
    onr_writer *message = onr_begin_message(work, ONR_REFUSAL);
    onr_put_handle(message, call->actor);
    onr_put_golomb(message, call->class_id, 0);
    onr_put_golomb(message, call->index, 0);
    onr_put(message, code == ONREP_ERROR_RATE, 1);
    onr_put(message, strlen(text), 8);
    onr_put_bytes(message, text, strlen(text));
    onr_send_message(work, connection, ONR_PROMPT);
}

void onr_turn_down(onrep_world *world, const onrep_event *event, onrep_result code,
                   const char *why) {
    onr_registry *registry = &world->registry;
    char text[ONREP_MAX_TEXT_BYTES + 1];
    onr_copy_printable(text, sizeof text, why, strlen(why));
    onr_warn_of_call(registry, *event, code, text);
    if (!is_answered(&registry->schema->classes[event->class_id].rpcs[event->index])) return;
    onr_session *session = world->server ? onr_find_session(world, event->peer) : NULL;
    if (session) {
        send_refusal(&world->work, &session->remote.connection, event, code, text);
    } else if (onr_is_local_peer(registry, event->peer)) {
        /* Short of memory, the warning has told this machine already. */
        post_refusal(registry, event, code, text);
    }
}

void onr_take_refusal(onrep_world *world, onr_reader *reader) {
    const onrep_schema *schema = world->registry.schema;
    onr_client *client = world->client;
    onrep_event call = {.actor = onr_get_handle(reader), .peer = client->player.handle};
    uint64_t class_id = onr_get_golomb(reader, 0);
    uint64_t index = onr_get_golomb(reader, 0);
    onrep_result code = onr_get(reader, 1) ? ONREP_ERROR_RATE : ONREP_ERROR_REFUSED;
    char sent[ONREP_MAX_TEXT_BYTES];
    size_t size = (size_t)onr_get(reader, 8);
    onr_get_bytes(reader, sent, size);
    /* No more refusals than calls, so that a server cannot fill a client that does not poll. */
    if (!onr_reader_is_done(reader) || ++client->refusals > client->reliable_calls ||
        class_id >= schema->class_count || index >= schema->classes[class_id].desc->rpc_count ||
        !is_answered(&schema->classes[class_id].rpcs[index])) {
        onr_drop_malformed(&client->connection, ONR_REFUSAL);
        return;
    }
    char text[ONREP_MAX_TEXT_BYTES + 1];
    onr_copy_printable(text, sizeof text, sent, size);
    call.class_id = (uint32_t)class_id;
    call.index = (uint32_t)index;
    if (!post_refusal(&world->registry, &call, code, text))
        onr_drop_for_memory(&client->connection);
}

/* Runs one of the two callbacks. */
static bool hear(onrep_world *world, const onrep_event *event, onrep_validate_fn validate,
                 onrep_event_fn handler) {
    onr_hearing *outer = world->hearing;
    onr_hearing hearing = {event, ++world->callback_depth, false};
    world->hearing = &hearing;
    bool is_valid = !validate || validate(world, event) != 0;
    if (handler) handler(world, event);
    world->hearing = outer;
    world->callback_depth--;
    if (!is_valid && !hearing.is_refused)
        onr_turn_down(world, event, ONREP_ERROR_REFUSED, "its validator refused it");
    return is_valid && !hearing.is_refused;
}

bool onr_validate(onrep_world *world, const onr_rpc *rpc, const onrep_event *event) {
    return !rpc->desc->validate || hear(world, event, rpc->desc->validate, NULL);
}

bool onr_handle_at_once(onrep_world *world, const onr_rpc *rpc, const onrep_event *event) {
    return hear(world, event, NULL, rpc->desc->handler);
}

onrep_result onrep_refuse_call(onrep_world *world, const char *text) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    const onrep_event *event = &world->registry.events.event;
    bool *is_refused = &world->registry.events.is_refused;
    const onr_stepper *stepper = &world->motion.stepper;
    if (!text || !*text) text = "the game refused it";
    if (world->hearing && world->hearing->callback_depth == world->callback_depth) {
        event = world->hearing->event;
        is_refused = &world->hearing->is_refused;
    } else if (stepper->event.type == ONREP_EVENT_WRITE && !stepper->is_refused) {
        onr_refuse_write(world, text);
        return ONREP_OK;
    }
    if (event->type != ONREP_EVENT_RPC || *is_refused) {
        return onr_refuse(world, ONREP_ERROR_STATE,
                          "%s: the last event is no RPC, or has been refused already", __func__);
    }
    *is_refused = true;
    onr_turn_down(world, event, ONREP_ERROR_REFUSED, text);
    return ONREP_OK;
}
