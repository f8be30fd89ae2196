/* The life of a server's sessions, as their links come and go. */
#include "world/server.h"

#include "actors/events.h"
#include "actors/lifetime.h"
#include "base/text.h"
#include "relevancy/distance.h"
#include "replicate/frame_writer.h"
#include "replicate/outbox.h"
#include "world/admission.h"
#include "world/incoming.h"

/* Beyond this a refusal gives no event, so that strangers cannot fill a world that is not polled.
 */
enum { MAX_UNPOLLED_REFUSALS = 1024 };

static onr_session *session_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_session, node);
}

static onr_peer *peer_of(onr_session *session) {
    return &session->remote.viewer.peer;
}

static bool add_host(onrep_world *world, const onrep_world_desc *settings) {
    onr_registry *registry = &world->registry;
    onr_peer *peer = &world->server->host.viewer.peer;
    peer->handle = onr_table_add(&world->heap, &registry->peers, ONR_HANDLE_PEER, peer);
    peer->player_id = settings->player_id;
    peer->state = ONR_PEER_JOINED;
    peer->is_ready = !(settings->flags & ONREP_WORLD_START_UNREADY);
    registry->local_peer = peer;
    world->server->players = 1;
    world->server->host_awaits_synced = peer->is_ready;
    onrep_event joined = onr_peer_event(ONREP_EVENT_PEER_JOINED, peer);
    return peer->handle && onr_post(registry, &joined);
}

bool onr_open_server(onrep_world *world, const onrep_world_desc *settings) {
    onr_server *server = world->server = onr_alloc_zeroed(&world->heap, sizeof *server);
    if (!server || !onr_sender_open(&server->sender, &world->work, settings->axes)) return false;
    if (settings->issuer_key) {
        server->booth = onr_ticket_booth_create(&world->heap, settings->issuer_key);
        if (!server->booth) return false;
    }
    return settings->mode == ONREP_MODE_DEDICATED || add_host(world, settings);
}

static void free_session(onr_session *session) {
    onrep_world *world = session->inlet.world;
    onr_server *server = world->server;
    if (server->next_to_send == &session->node) server->next_to_send = session->node.next;
    onr_list_remove(&server->sessions, &session->node);
    if (session->remote.is_parting) server->kicked--;
    onr_remove_remote(&server->sender, &session->remote);
    onr_table_remove(&world->registry.peers, peer_of(session)->handle);
    onr_close_inlet(&session->inlet);
    onr_free(&world->heap, session->ticket, session->ticket_size);
    onr_free(&world->heap, session, sizeof *session);
}

void onr_close_sessions(onrep_world *world) {
    onr_server *server = world->server;
    onr_release_waiting_calls(&server->sender);
    while (server->sessions.first) free_session(session_at(server->sessions.first));
    if (server->host.viewer.peer.handle) onr_remove_remote(&server->sender, &server->host);
}

void onr_close_server(onrep_world *world) {
    onr_sender_close(&world->server->sender);
    if (world->server->booth) onr_ticket_booth_destroy(world->server->booth);
    onr_free(&world->heap, world->server, sizeof *world->server);
}

onr_session *onr_find_session(const onrep_world *world, onrep_peer handle) {
    onr_session *session = onr_table_find(&world->registry.peers, handle);
    if (!session || onr_is_local_peer(&world->registry, handle)) return NULL;
    return session->has_ended || session->stage == ONR_REFUSED ? NULL : session;
}

static bool run_farewell(onr_registry *registry, onr_task *task) {
    onr_session *session = ONR_CONTAINER(task, onr_session, farewell.task);
    uint32_t type =
        session->stage == ONR_ADMITTED ? ONREP_EVENT_PEER_LEFT : ONREP_EVENT_PEER_REFUSED;
    onr_give_farewell(registry, type, peer_of(session), &session->farewell);
    return true;
}

static void finish_farewell(onr_registry *registry, onr_task *task) {
    onr_session *session = ONR_CONTAINER(task, onr_session, farewell.task);
    onr_server *server = onr_world_of(registry)->server;
    if (session->stage == ONR_ADMITTED) {
        onr_retire_peer(registry, peer_of(session));
        server->players--;
    } else {
        server->unpolled_refusals--;
    }
    session->is_forgotten = true;
    if (!session->remote.connection.link) free_session(session);
}

static void end_session(onr_session *session, uint32_t reason, const char *text) {
    static const onr_task_type farewell_task = {.run = run_farewell, .finish = finish_farewell};
    session->has_ended = true;
    if (!session->farewell.reason) onr_set_farewell(&session->farewell, reason, text);
    onr_queue(&session->inlet.world->registry.events.inbox, &session->farewell.task,
              &farewell_task);
}

static bool server_connected(void *context, onr_link *link) {
    onrep_world *world = context;
    onr_session *session = onr_alloc_zeroed(&world->heap, sizeof *session);
    onrep_peer handle =
        session ? onr_table_add(&world->heap, &world->registry.peers, ONR_HANDLE_PEER, session) : 0;
    if (!handle) {
        onr_free(&world->heap, session, sizeof *session);
        return false;
    }
    peer_of(session)->handle = handle;
    session->remote.connection = (onr_connection){.link = link, .is_open = true};
    session->inlet =
        (onr_inlet){.world = world, .connection = &session->remote.connection, .session = session};
    session->deadline = world->work.now + onr_time_of(world->settings.timeout);
    onr_list_append(&world->server->sessions, &session->node);
    world->server->pending++;
    onr_link_set_user(link, session);
    return true;
}

static bool server_has_room(void *user) {
    return onr_inlet_has_room(&((onr_session *)user)->inlet);
}

static void server_got_message(void *user, const uint8_t *bytes, size_t size) {
    onr_session *session = user;
    onr_reader reader = onr_reader_of(bytes, size);
    onr_kind kind = onr_get_kind(&reader);
    if (!session->remote.connection.is_open || session->has_ended) return;
    if (session->stage == ONR_GREETING && kind == ONR_JOIN) {
        onr_take_join(session, &reader);
    } else if (session->stage == ONR_ADMITTED && kind == ONR_CALL) {
        onr_take_call(&session->inlet, bytes, size);
    } else if (session->stage == ONR_ADMITTED && (kind == ONR_READY || kind == ONR_RECEIPT)) {
        onr_take_request(session, kind, &reader);
    } else {
        onr_drop_malformed(&session->remote.connection, kind);
    }
}

static bool server_got_payload(void *user, uint64_t packet, const uint8_t *bytes, size_t size) {
    onr_session *session = user;
    if (session->stage != ONR_ADMITTED || session->has_ended) return false;
    return onr_take_unreliable(&session->inlet, packet, onr_reader_of(bytes, size), NULL);
}

static void server_delivered(void *user, uint64_t packet) {
    onr_frame_delivered(&((onr_session *)user)->remote, packet);
}

static void end_unadmitted(onr_session *session, uint32_t reason, const char *text) {
    onrep_world *world = session->inlet.world;
    if (session->stage != ONR_REFUSED) onr_refuse_session(session, reason, text);
    bool is_known = session->has_asked && !session->asks_task.type;
    if (is_known || world->server->unpolled_refusals < MAX_UNPOLLED_REFUSALS) {
        world->server->unpolled_refusals++;
        end_session(session, reason, text);
        return;
    }
    if (session->has_asked)
        onr_list_remove(&world->registry.events.inbox, &session->asks_task.node);
    free_session(session);
}

static void server_closed(void *context, void *user, uint32_t reason, const char *text) {
    onrep_world *world = context;
    onr_session *session = user;
    if (!session) return;
    session->remote.connection.link = NULL;
    session->remote.connection.is_open = false;
    if (session->owes_last_words) world->server->parting--;
    session->owes_last_words = false;
    if (session->is_forgotten) {
        free_session(session);
    } else if (session->stage != ONR_ADMITTED) {
        end_unadmitted(session, reason, text);
    } else if (!session->has_ended) {
        end_session(session, reason, text);
    }
}

const onr_link_handlers onr_server_handlers = {server_connected,   server_has_room,
                                               server_got_message, server_got_payload,
                                               server_delivered,   server_closed};

void onr_expire_sessions(onrep_world *world) {
    onr_server *server = world->server;
    for (onr_node *node = server->sessions.last; node && server->pending; node = node->previous) {
        onr_session *session = session_at(node);
        if (session->stage < ONR_REFUSED && session->deadline <= world->work.now)
            onr_expire_session(session);
    }
}

static void owe_last_words(onr_session *session) {
    if (session->owes_last_words || !session->remote.connection.is_open) return;
    session->owes_last_words = true;
    session->inlet.world->server->parting++;
}

void onr_kick_session(onr_session *session, const char *text) {
    session->farewell.is_ended_here |= !session->has_ended;
    if (session->stage != ONR_ADMITTED) {
        onr_refuse_session(session, ONREP_REASON_KICKED, text);
        return;
    }
    if (!session->remote.is_parting) session->inlet.world->server->kicked++;
    session->remote.is_parting = true;
    if (session->has_ended) return;
    session->remote.parting_call = session->inlet.world->server->sender.call_count;
    owe_last_words(session);
    end_session(session, ONREP_REASON_KICKED, text);
}

void onr_begin_closing(onrep_world *world, const char *text) {
    onr_server *server = world->server;
    if (text) onr_copy_printable(server->close_text, sizeof server->close_text, text, strlen(text));
    onr_endpoint_stop(world->endpoint);
    for (onr_node *node = server->sessions.first; node; node = node->next) {
        onr_session *session = session_at(node);
        session->farewell.is_ended_here |= session->remote.connection.is_open;
        if (session->stage < ONR_REFUSED) onr_refuse_session(session, ONREP_REASON_CLOSED, text);
        if (session->stage == ONR_ADMITTED) owe_last_words(session);
    }
}

static void say_last_words(onr_server *server, onr_session *session) {
    onr_connection *connection = &session->remote.connection;
    bool is_kicked = session->remote.is_parting;
    if (!is_kicked) onr_send_final_state(&server->sender, &session->remote);
    session->owes_last_words = false;
    server->parting--;
    if (!connection->is_open) return;
    connection->is_open = false;
    onr_link_close(connection->link, is_kicked ? ONREP_REASON_KICKED : ONREP_REASON_CLOSED,
                   is_kicked ? session->farewell.text : server->close_text, true);
}

void onr_end_server_tick(onrep_world *world) {
    onr_server *server = world->server;
    onr_sender_end_tick(&server->sender);
    if (world->registry.local_peer)
        onr_move_viewpoints(&server->sender.relevancy, &server->host.viewer);
    for (onr_node *node = server->sessions.first; node && server->parting; node = node->next) {
        if (session_at(node)->owes_last_words) say_last_words(server, session_at(node));
    }
}

void onr_sync_host(onrep_world *world) {
    if (!world->server->host_awaits_synced) return;
    onrep_event synced = onr_peer_event(ONREP_EVENT_SYNCED, world->registry.local_peer);
    world->server->host_awaits_synced = !onr_post(&world->registry, &synced);
}

bool onr_send_next_session(onrep_world *world, bool is_first) {
    onr_server *server = world->server;
    if (is_first) {
        /* A game may stop ticking once it has closed, and its last writes must still go out. */
        if (world->status == ONREP_STATUS_CLOSING && server->parting &&
            !world->ticker.is_within_tick)
            onr_end_tick(world);
        onr_motion_send(&world->motion);
        server->next_to_send = server->sessions.first;
    }
    if (!server->next_to_send) return false;
    onr_session *session = session_at(server->next_to_send);
    server->next_to_send = session->node.next;
    if (session->remote.connection.link) onr_send_to(&server->sender, &session->remote);
    return true;
}
