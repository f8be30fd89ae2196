/* How a session begins, and the ways in which it ends. */
#include "session/session.h"

#include "actors/events.h"
#include "actors/lifetime.h"

onr_session *onr_create_session(onr_server *server, onr_link *link) {
    onr_context *context = server->context;
    if (context->settings->flags & ONREP_WORLD_UNIQUE_IDS &&
        !onr_map_reserve(context->heap, &server->by_player_id,
                         (size_t)server->by_player_id.count + server->pending + 1))
        return NULL;
    onr_session *session = onr_alloc_zeroed(context->heap, sizeof *session);
    if (!session) return NULL;
    onr_peer *peer = onr_session_peer(session);
    peer->handle = onr_table_add(context->heap, &context->registry->peers, ONR_HANDLE_PEER, peer);
    if (!peer->handle) {
        onr_free(context->heap, session, sizeof *session);
        return NULL;
    }
    session->server = server;
    *onr_session_connection(session) = (onr_connection){.link = link, .is_open = true};
    session->caller = (onr_caller){.context = context,
                                   .connection = onr_session_connection(session),
                                   .player = &session->controller};
    session->deadline = context->work->now + onr_time_of(context->settings->timeout);
    onr_list_append(&server->sessions, &session->node);
    server->pending++;
    return session;
}

void onr_free_session(onr_session *session) {
    onr_server *server = session->server;
    onr_context *context = server->context;
    onr_list_remove(&server->sessions, &session->node);
    if (session->is_kicked) server->kicked--;
    onr_remove_remote(&server->sender, onr_session_remote(session));
    onr_table_remove(&context->registry->peers, onr_session_peer(session)->handle);
    onr_close_caller(&session->caller);
    onr_free(context->heap, onr_session_peer(session)->lacked_rpcs,
             onr_rpc_set_bytes(context->registry->schema));
    onr_free(context->heap, session->ticket, session->ticket_size);
    onr_free(context->heap, session, sizeof *session);
}

onr_session *onr_find_session(const onr_registry *registry, onrep_peer handle) {
    const onr_peer *peer = onr_table_find(&registry->peers, handle);
    if (!peer || peer == registry->local_peer) return NULL;
    onr_session *session = onr_as_session(registry, peer);
    return session->has_ended || session->stage == ONR_REFUSED ? NULL : session;
}

static bool run_disconnect(onr_registry *registry, onr_task *task) {
    onr_session *session = ONR_CONTAINER(task, onr_session, disconnect.task);
    if (onr_put_off(&session->caller, task)) return false;
    uint32_t type =
        session->stage == ONR_ADMITTED ? ONREP_EVENT_PEER_LEFT : ONREP_EVENT_PEER_REFUSED;
    onr_give_disconnect(registry, type, onr_session_peer(session), &session->disconnect);
    return true;
}

static void finish_disconnect(onr_registry *registry, onr_task *task) {
    onr_session *session = ONR_CONTAINER(task, onr_session, disconnect.task);
    onr_server *server = session->server;
    if (task->type) return; /* it was put off */
    if (session->stage == ONR_ADMITTED) {
        onr_retire_peer(registry, onr_session_peer(session));
        server->players--;
    } else {
        server->unpolled_refusals--;
    }
    session->is_forgotten = true;
    if (!onr_session_connection(session)->link) onr_free_session(session);
}

void onr_end_session(onr_session *session, uint32_t reason, const char *text) {
    static const onr_task_type disconnect_task = {.run = run_disconnect,
                                                  .finish = finish_disconnect};
    onr_map *by_player_id = &session->server->by_player_id;
    uint64_t player_id = onr_session_peer(session)->player_id;
    if (onr_map_get(by_player_id, player_id) == session) onr_map_remove(by_player_id, player_id);
    session->has_ended = true;
    if (!session->disconnect.reason) onr_set_disconnect(&session->disconnect, reason, text);
    onr_queue(&session->server->context->registry->events.inbox, &session->disconnect.task,
              &disconnect_task);
}

void onr_decide_session(onr_session *session, onr_stage stage) {
    ONR_ASSERT(session->stage < ONR_REFUSED && stage >= ONR_REFUSED);
    session->stage = stage;
    session->server->pending--;
}

void onr_refuse_session(onr_session *session, uint32_t reason, const char *text) {
    onr_decide_session(session, ONR_REFUSED);
    onr_set_disconnect(&session->disconnect, reason, text);
    onr_drop(onr_session_connection(session), reason, "%s", session->disconnect.text);
}

void onr_owe_last_words(onr_session *session) {
    if (session->owes_last_words || !onr_session_connection(session)->is_open) return;
    session->owes_last_words = true;
    session->server->parting++;
}

/* The sender gives it the calls that were made before now, and no later ones. */
static void stop_calls(onr_session *session) {
    onr_remote *remote = onr_session_remote(session);
    if (!session->has_ended) remote->parting_call = session->server->sender.call_count;
    remote->is_parting = true;
}

void onr_kick_session(onr_session *session, const char *text) {
    session->disconnect.is_ended_here |= !session->has_ended;
    if (session->stage != ONR_ADMITTED) {
        onr_refuse_session(session, ONREP_REASON_KICKED, text);
        return;
    }
    if (!session->is_kicked) session->server->kicked++;
    session->is_kicked = session->caller.is_cut_off = true;
    stop_calls(session);
    if (session->has_ended) return;
    onr_owe_last_words(session);
    onr_end_session(session, ONREP_REASON_KICKED, text);
}
