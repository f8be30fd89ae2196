/* Hands what the links bring to the sessions, and leads them through a tick. */
#include "session/server.h"
#include "motion/members.h"

#include "actors/events.h"
#include "base/text.h"
#include "relevancy/distance.h"
#include "send/calls.h"
#include "send/crew.h"
#include "session/admission.h"
#include "session/incoming.h"
#include "session/offer.h"
#include "session/requests.h"
#include "session/writes.h"

/* Beyond this a refusal gives no event, so that strangers cannot fill a world that is not polled.
 */
enum { MAX_UNPOLLED_REFUSALS = 1024 };

static bool add_host(onr_server *server) {
    const onrep_world_desc *settings = server->context->settings;
    onr_registry *registry = server->context->registry;
    onr_peer *peer = &server->host.remote.watcher.viewer.peer;
    peer->handle = onr_table_add(registry->heap, &registry->peers, ONR_HANDLE_PEER, peer);
    peer->player_id = settings->player_id;
    peer->state = ONR_PEER_JOINED;
    peer->is_ready = !(settings->flags & ONREP_WORLD_START_UNREADY);
    registry->local_peer = peer;
    server->players = 1;
    server->host_awaits_synced = peer->is_ready;
    onrep_event joined = onr_peer_event(ONREP_EVENT_PEER_JOINED, peer);
    return peer->handle && onr_post(registry, &joined);
}

bool onr_open_server(onr_server *server, onr_context *context, const uint8_t *issuer_key) {
    server->context = context;
    server->unix_origin = context->settings->unix_time;
    server->has_wall_clock = server->unix_origin != 0;
    if (!onr_sender_open(&server->sender, context->work, context->settings->axes)) return false;
    if (issuer_key) {
        server->tickets = onr_ticket_checker_create(context->heap, issuer_key);
        if (!server->tickets) return false;
    }
    return context->settings->mode == ONREP_MODE_DEDICATED || add_host(server);
}

void onr_close_sessions(onr_server *server) {
    onr_remote *host = &server->host.remote;
    /* The endpoint has freed their links, and told nobody. */
    for (onr_node *node = server->sessions.first; node; node = node->next) {
        onr_connection *connection = onr_session_connection(onr_session_at(node));
        connection->link = NULL;
        connection->is_open = false;
    }
    onr_release_waiting_calls(&server->sender);
    while (server->sessions.first) onr_free_session(onr_session_at(server->sessions.first));
    if (host->watcher.viewer.peer.handle) onr_remove_remote(&server->sender, host);
}

void onr_close_server(onr_server *server) {
    onr_map_release(server->context->heap, &server->by_player_id);
    onr_sender_close(&server->sender);
    onr_release_offers(server);
    if (server->tickets) onr_ticket_checker_destroy(server->tickets);
}

static bool server_connected(void *context, onr_link *link) {
    onr_session *session = onr_create_session(context, link);
    if (session) onr_link_set_user(link, session);
    return session != NULL;
}

static bool server_has_room(void *user) {
    const onr_session *session = user;
    return onr_caller_has_room(&session->caller);
}

static void server_got_message(void *user, const uint8_t *bytes, size_t size) {
    onr_session *session = user;
    onr_reader reader = onr_reader_of(bytes, size);
    onr_kind kind = onr_get_kind(&reader);
    if (!onr_session_connection(session)->is_open || session->has_ended) return;
    bool may_ask_again = session->stage == ONR_COMPARING && session->is_patched;
    if ((session->stage == ONR_GREETING || may_ask_again) && kind == ONR_JOIN) {
        onr_take_join(session, &reader);
    } else if (may_ask_again && kind == ONR_LACKS) {
        onr_take_lacks(session, &reader);
    } else if (session->stage == ONR_ADMITTED && kind == ONR_CALL) {
        onr_take_call(&session->caller, bytes, size);
    } else if (session->stage == ONR_ADMITTED && (kind == ONR_READY || kind == ONR_RECEIPT)) {
        onr_take_request(session, kind, &reader);
    } else if (session->stage == ONR_ADMITTED && (kind == ONR_NOTE || kind == ONR_MOVE)) {
        onr_take_written(&session->caller, kind, &reader);
    } else if (session->stage == ONR_ADMITTED && kind == ONR_PREDICTS) {
        onr_take_membership(session->server->context->motion, onr_session_remote(session), &reader);
    } else if (session->stage == ONR_ADMITTED && kind == ONR_LOADING) {
        onr_take_loading(session->server->context, onr_session_connection(session),
                         &session->loading, &reader);
    } else {
        onr_drop_malformed(onr_session_connection(session), kind);
    }
}

static bool server_got_payload(void *user, uint64_t packet, const uint8_t *bytes, size_t size) {
    onr_session *session = user;
    if (session->stage != ONR_ADMITTED || session->has_ended) return false;
    return onr_take_unreliable(&session->caller, packet, onr_reader_of(bytes, size), NULL);
}

static void server_delivered(void *user, uint64_t packet) {
    onr_note_delivery(&onr_session_remote(user)->acks, packet);
}

static void end_unadmitted(onr_session *session, uint32_t reason, const char *text) {
    onr_server *server = session->server;
    if (session->stage != ONR_REFUSED) onr_refuse_session(session, reason, text);
    bool is_known = session->has_asked && !session->asks_task.type;
    if (is_known || server->unpolled_refusals < MAX_UNPOLLED_REFUSALS) {
        server->unpolled_refusals++;
        onr_end_session(session, reason, text);
        return;
    }
    if (session->has_asked)
        onr_list_remove(&server->context->registry->events.inbox, &session->asks_task.node);
    onr_free_session(session);
}

static void server_closed(void *context, void *user, uint32_t reason, const char *text) {
    onr_server *server = context;
    onr_session *session = user;
    if (!session) return;
    onr_session_connection(session)->link = NULL;
    onr_session_connection(session)->is_open = false;
    if (session->owes_last_words) server->parting--;
    session->owes_last_words = false;
    if (session->is_forgotten) {
        onr_free_session(session);
    } else if (session->stage != ONR_ADMITTED) {
        end_unadmitted(session, reason, text);
    } else if (!session->has_ended) {
        onr_end_session(session, reason, text);
    }
}

const onr_link_handlers onr_server_handlers = {server_connected,   server_has_room,
                                               server_got_message, server_got_payload,
                                               server_delivered,   server_closed};

void onr_begin_closing(onr_server *server, const char *text) {
    if (text) onr_copy_printable(server->close_text, sizeof server->close_text, text, strlen(text));
    onr_endpoint_stop(server->context->endpoint);
    for (onr_node *node = server->sessions.first; node; node = node->next) {
        onr_session *session = onr_session_at(node);
        session->disconnect.is_ended_here |= onr_session_connection(session)->is_open;
        if (session->stage < ONR_REFUSED) onr_refuse_session(session, ONREP_REASON_CLOSED, text);
        if (session->stage == ONR_ADMITTED) onr_owe_last_words(session);
    }
}

static void say_last_words(onr_server *server, onr_session *session) {
    onr_connection *connection = onr_session_connection(session);
    bool is_kicked = session->is_kicked;
    onr_send_last_words(&server->sender, onr_session_remote(session), !is_kicked);
    session->owes_last_words = false;
    server->parting--;
    if (!connection->is_open) return;
    connection->is_open = false;
    onr_link_close(connection->link, is_kicked ? ONREP_REASON_KICKED : ONREP_REASON_CLOSED,
                   is_kicked ? session->disconnect.text : server->close_text, true);
}

void onr_end_server_tick(onr_server *server) {
    onr_sender_end_tick(&server->sender);
    if (server->context->registry->local_peer)
        onr_move_viewpoints(&server->sender.sight.relevancy, &server->host.remote.watcher.viewer);
    for (onr_node *node = server->sessions.first; node && server->parting; node = node->next) {
        if (onr_session_at(node)->owes_last_words) say_last_words(server, onr_session_at(node));
    }
}

void onr_sync_host(onr_server *server) {
    if (!server->host_awaits_synced) return;
    onrep_event synced = onr_peer_event(ONREP_EVENT_SYNCED, server->context->registry->local_peer);
    server->host_awaits_synced = !onr_post(server->context->registry, &synced);
}

static onrep_peer handle_at(onr_node *node) {
    return node ? onr_session_peer(onr_session_at(node))->handle : 0;
}

onrep_peer onr_first_session(const onr_server *server) {
    return handle_at(server->sessions.first);
}

/* The first, from `node` on, whose link goes by the transport; or NULL. */
static onr_node *next_of_transport(onr_node *node, uint32_t transport) {
    for (; node; node = node->next) {
        const onr_link *link = onr_session_connection(onr_session_at(node))->link;
        if (link && onr_link_transport(link) == transport) break;
    }
    return node;
}

/* Returns the next session of the round. This one's turn is now, so it may move to the front. */
static onr_node *take_sessions_turn(onr_server *server, onr_node *node) {
    onr_node *next = node->next;
    if (onr_link_wants_first_turn(onr_session_connection(onr_session_at(node))->link)) {
        onr_list_remove(&server->sessions, node);
        onr_list_insert(&server->sessions, NULL, node);
    }
    return next;
}

bool onr_send_next_sessions(onr_server *server, uint32_t transport, onrep_peer *next,
                            onr_outbox *outbox) {
    const onr_registry *registry = server->context->registry;
    if (!*next) return false;
    /* If it has been freed since the round was broken off, the round starts again. */
    onr_session *session = onr_as_session(registry, onr_table_find(&registry->peers, *next));
    onr_node *node =
        next_of_transport(session ? &session->node : server->sessions.first, transport);
    if (!node) return false;
    onr_watcher **clients = outbox ? onr_prepare_crew(&server->sender) : NULL;
    if (!clients) {
        *next = handle_at(take_sessions_turn(server, node));
        onr_send_to(&server->sender, onr_session_remote(onr_session_at(node)));
        return true;
    }
    uint32_t count = 0;
    for (; node && count < ONR_MOST_SERVED_AT_ONCE;
         node = next_of_transport(take_sessions_turn(server, node), transport))
        clients[count++] = &onr_session_remote(onr_session_at(node))->watcher;
    *next = handle_at(node);
    onr_send_to_many(&server->sender, count, outbox);
    return true;
}
