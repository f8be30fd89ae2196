/* A request waits among the player's calls, and runs only when the game is done with those before
 * it, which is what a receipt means. */
#include "session/requests.h"

#include "actors/events.h"
#include "session/writes.h"

/* Each may cost the server a visit to every actor. */
enum { READINESS_CHANGES_PER_SECOND = 4 };

typedef struct request {
    onr_task task;
    onr_session *session;
    onr_kind kind;
    onr_readiness readiness; /* for ONR_READY */
    onrep_actor actor;       /* for ONR_RECEIPT */
} request;

/* A client that is not ready may be loading. */
static void set_session_timeout(onr_session *session, onr_readiness readiness) {
    const onr_context *context = session->server->context;
    onr_set_peer_unready(context, onr_session_connection(session), &session->loading,
                         !readiness.is_ready);
}

static void apply_readiness(onr_session *session, onr_readiness readiness) {
    session->readiness = readiness;
    onr_set_readiness(&session->server->sender, onr_session_remote(session), readiness.is_ready,
                      readiness.level_hash);
}

void onr_take_first_readiness(onr_session *session, onr_readiness readiness) {
    apply_readiness(session, readiness);
    set_session_timeout(session, readiness);
}

static bool run_request(onr_registry *registry, onr_task *task) {
    const request *asked = ONR_CONTAINER(task, request, task);
    onr_session *session = asked->session;
    onr_remote *remote = onr_session_remote(session);
    const onr_peer *peer = onr_session_peer(session);
    if (!remote->connection.is_open || session->is_kicked || onr_put_off(&session->caller, task))
        return false;
    if (asked->kind == ONR_RECEIPT) {
        if (!ONR_PUSH(registry->heap, &remote->receipts.asked, asked->actor))
            onr_drop_for_memory(&remote->connection);
        return false;
    }
    remote->watch.ready_count++;
    bool was_ready = peer->is_ready;
    apply_readiness(session, asked->readiness);
    if (!was_ready && !peer->is_ready) return false;
    return onr_give_peer_event(registry, ONREP_EVENT_PEER_READY, peer);
}

static void release_request(onr_registry *registry, onr_task *task) {
    request *asked = ONR_CONTAINER(task, request, task);
    (void)registry;
    if (!task->type) onr_free_task(&asked->session->caller, asked, sizeof *asked);
}

void onr_take_request(onr_session *session, onr_kind kind, onr_reader *reader) {
    static const onr_task_type request_task = {.run = run_request, .release = release_request};
    const onr_context *context = session->server->context;
    request read = {.session = session, .kind = kind};
    if (kind == ONR_READY ? !onr_get_readiness(reader, &read.readiness)
                          : !onr_get_receipt_request(reader, &read.actor)) {
        onr_drop_malformed(onr_session_connection(session), kind);
        return;
    }
    if (kind == ONR_READY) {
        set_session_timeout(session, read.readiness);
        onr_charge_calls(&session->caller,
                         context->settings->receive_rpcs_per_second / READINESS_CHANGES_PER_SECOND);
    }
    request *asked = onr_alloc_task(&session->caller, sizeof *asked);
    if (!asked) return;
    *asked = read;
    onr_queue(&context->registry->events.inbox, &asked->task, &request_task);
}

/* Even a client that has the new level starts anew, since its actors have new handles. */
static void judge_session(onr_session *session) {
    const onr_peer *peer = onr_session_peer(session);
    bool was_ready = peer->is_ready;
    onr_session_remote(session)->level.is_told = false;
    apply_readiness(session, session->readiness);
    if (session->stage == ONR_ADMITTED)
        onr_begin_loading(session->server->context, onr_session_connection(session),
                          &session->loading);
    if (peer->is_ready == was_ready || peer->state != ONR_PEER_JOINED) return;
    onrep_event event = onr_peer_event(ONREP_EVENT_PEER_READY, peer);
    if (!onr_post(session->server->context->registry, &event))
        onr_drop_for_memory(onr_session_connection(session));
}

void onr_judge_readiness(onr_server *server) {
    for (onr_node *node = server->sessions.first; node; node = node->next) {
        if (!onr_session_at(node)->has_ended) judge_session(onr_session_at(node));
    }
}
