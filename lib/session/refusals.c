/* Takes the game's verdict on a call, and carries a refusal back to its caller. */
#include "session/refusals.h"

#include "actors/events.h"
#include "base/text.h"
#include "session/session.h"

bool onr_post_refusal(onr_registry *registry, onrep_peer caller, const onr_refusal *refusal) {
    onrep_event event = onr_make_event(registry, ONREP_EVENT_CALL_REFUSED, NULL);
    event.actor = refusal->actor;
    event.peer = caller;
    event.class_id = refusal->class_id;
    event.index = refusal->rpc;
    event.code = refusal->is_over_rate ? ONREP_ERROR_RATE : ONREP_ERROR_REFUSED;
    event.text = refusal->text;
    return onr_post(registry, &event);
}

static void warn_of_write(onr_registry *registry, onrep_event about, const char *why) {
    about.data = NULL;
    about.data_size = about.flags = 0;
    onr_warn(registry, about, ONREP_ERROR_REFUSED,
             "class \"%s\": its owner's write was dropped: %s",
             registry->schema->classes[about.class_id].desc->name, why);
}

void onr_turn_down(onr_context *context, const onrep_event *event, onrep_result code,
                   const char *why) {
    onr_registry *registry = context->registry;
    if (event->type == ONREP_EVENT_WRITE) {
        warn_of_write(registry, *event, why);
        return;
    }
    onr_refusal refusal = {.actor = event->actor,
                           .class_id = event->class_id,
                           .rpc = event->index,
                           .is_over_rate = code == ONREP_ERROR_RATE};
    onr_copy_printable(refusal.text, sizeof refusal.text, why, strlen(why));
    onr_warn_of_call(registry, *event, code, refusal.text);
    if (!onr_is_answered(&registry->schema->classes[event->class_id].rpcs[event->index])) return;
    onr_session *session = registry->is_server ? onr_find_session(registry, event->peer) : NULL;
    if (session) {
        onr_put_refusal(onr_begin_message(context->work, ONR_REFUSAL), &refusal);
        onr_send_message(context->work, onr_session_connection(session), ONR_PROMPT);
    } else if (onr_is_local_peer(registry, event->peer)) {
        /* Short of memory, the warning has told this machine already. */
        onr_post_refusal(registry, event->peer, &refusal);
    }
}

/* Runs one of the two callbacks. */
static bool ask_callback(onr_context *context, const onrep_event *event, onrep_validate_fn validate,
                         onrep_event_fn handler) {
    onr_verdict *outer = context->verdict;
    onr_verdict verdict = {event, ++context->callback_depth, false};
    context->verdict = &verdict;
    bool is_valid = !validate || validate(context->world, event) != 0;
    if (handler) handler(context->world, event);
    context->verdict = outer;
    context->callback_depth--;
    if (!is_valid && !verdict.is_refused)
        onr_turn_down(context, event, ONREP_ERROR_REFUSED, "its validator refused it");
    return is_valid && !verdict.is_refused;
}

bool onr_validate(onr_context *context, const onr_rpc *rpc, const onrep_event *event) {
    return !rpc->desc->validate || ask_callback(context, event, rpc->desc->validate, NULL);
}

bool onr_validate_write(onr_context *context, const onrep_event *event) {
    const onrep_class_desc *type = context->registry->schema->classes[event->class_id].desc;
    return !type->validate_write || ask_callback(context, event, type->validate_write, NULL);
}

bool onr_handle_at_once(onr_context *context, const onr_rpc *rpc, const onrep_event *event) {
    return ask_callback(context, event, NULL, rpc->desc->handler);
}
