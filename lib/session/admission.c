/* Who may join: the password, the schema, room, the ticket, and last the game. A ticket is checked
 * after the others, so that a refusal for another cause does not use it up. */
#include "session/admission.h"

#include <sodium.h>

#include "actors/events.h"
#include "actors/level.h"
#include "session/offer.h"
#include "session/requests.h"
#include "wire/joining.h"

enum { MIN_GUEST_SECRET_BYTES = 8, FEW_KICKED = 16 };

static void expire_session(onr_session *session) {
    if (session->stage == ONR_COMPARING) {
        onr_refuse_session(session, ONREP_REASON_SCHEMA, "the schemas' hashes differ");
    } else {
        onr_refuse_session(session, ONREP_REASON_TIMEOUT,
                           session->stage == ONR_ASKING
                               ? "the server did not decide within its admission_timeout"
                               : "the client did not ask to join in time");
    }
}

void onr_expire_sessions(onr_server *server) {
    for (onr_node *node = server->sessions.last; node && server->pending; node = node->previous) {
        onr_session *session = onr_session_at(node);
        if (session->stage < ONR_REFUSED && session->deadline <= server->context->work->now)
            expire_session(session);
    }
}

static bool refuse_if_full(onr_session *session) {
    const onr_context *context = session->server->context;
    if (session->server->players < context->settings->max_peers) return false;
    onrep_error line;
    onr_fail(&line, ONREP_OK, "server full: it takes %u players", context->settings->max_peers);
    onr_refuse_session(session, ONREP_REASON_SERVER_FULL, line.message);
    return true;
}

/* A kicked player's place is free at once, but its session lasts until it answers or times out. */
static bool refuse_if_many_linger(onr_session *session) {
    const onr_context *context = session->server->context;
    if (session->server->kicked <= ONR_MAX(context->settings->max_peers, FEW_KICKED)) return false;
    onr_refuse_session(session, ONREP_REASON_SERVER_FULL,
                       "server full: the connections of many kicked players are still closing");
    return true;
}

static bool run_joined(onr_registry *registry, onr_task *task) {
    onr_session *session = ONR_CONTAINER(task, onr_session, joined_task);
    onr_peer *peer = onr_session_peer(session);
    peer->state = ONR_PEER_JOINED;
    onr_add_remote(&session->server->sender, onr_session_remote(session));
    onr_server *server = session->server;
    if (onr_prepare_return(&server->sender.sight.relevancy, &server->absent,
                           &onr_session_remote(session)->watcher.viewer)) {
        onr_finish_return(registry, &server->absent, peer);
    } else {
        onr_drop_for_memory(onr_session_connection(session));
    }
    return onr_give_peer_event(registry, ONREP_EVENT_PEER_JOINED, peer);
}

bool onr_admit_session(onr_session *session) {
    static const onr_task_type joined_task = {.run = run_joined};
    const onr_context *context = session->server->context;
    onr_connection *connection = onr_session_connection(session);
    const onr_peer *peer = onr_session_peer(session);
    if (refuse_if_many_linger(session)) return false;
    onr_map *by_player_id = &session->server->by_player_id;
    onr_session *namesake = onr_map_get(by_player_id, peer->player_id);
    if (namesake) {
        onr_kick_session(namesake, "this player has joined from elsewhere");
    } else if (refuse_if_full(session)) {
        return false;
    }
    onr_decide_session(session, ONR_ADMITTED);
    session->server->players++;
    if (peer->player_id && context->settings->flags & ONREP_WORLD_UNIQUE_IDS)
        onr_map_put(context->heap, by_player_id, peer->player_id, session);
    onr_link_admit(connection->link,
                   onr_max_call_bytes(context->work, context->settings->max_rpc_bytes));
    onr_link_set_budget(connection->link, context->settings->send_bytes_per_second);
    onr_put_welcome(onr_begin_message(context->work, ONR_WELCOME),
                    &(onr_welcome){peer->handle, peer->player_id, context->work->tick_rate});
    onr_send_message(context->work, connection, ONR_PROMPT);
    if (session->readiness.level_hash != onr_level_hash(context->registry))
        onr_begin_loading(context, connection, &session->loading);
    onr_queue(&context->registry->events.inbox, &session->joined_task, &joined_task);
    return true;
}

static bool run_asks(onr_registry *registry, onr_task *task) {
    onr_session *session = ONR_CONTAINER(task, onr_session, asks_task);
    if (session->stage != ONR_ASKING) return false;
    onrep_event *event =
        onr_give_peer_event(registry, ONREP_EVENT_PEER_ASKS, onr_session_peer(session));
    event->data = session->ticket;
    event->data_size = session->ticket_size;
    return true;
}

static void ask_the_game(onr_session *session, const onr_join *join) {
    static const onr_task_type asks_task = {.run = run_asks};
    const onr_context *context = session->server->context;
    if (join->ticket_size > 0) {
        session->ticket = onr_alloc(context->heap, join->ticket_size);
        if (!session->ticket) {
            onr_refuse_session(session, ONREP_REASON_MEMORY, NULL);
            return;
        }
        memcpy(session->ticket, join->ticket, join->ticket_size);
        session->ticket_size = join->ticket_size;
    }
    session->stage = ONR_ASKING;
    session->has_asked = true;
    session->deadline = context->work->now + onr_time_of(context->settings->admission_timeout);
    onr_queue(&context->registry->events.inbox, &session->asks_task, &asks_task);
}

/* Games store these ids, so this never changes: BLAKE2b-128's first 8 bytes, little-endian. */
static const char *take_guest_id(const onr_join *join, uint64_t *player_id) {
    uint8_t hash[crypto_generichash_BYTES_MIN];
    if (join->ticket_size == 0) return NULL;
    if (join->ticket_size < MIN_GUEST_SECRET_BYTES) return "a guest's ticket needs 8 bytes or more";
    crypto_generichash(hash, sizeof hash, join->ticket, join->ticket_size, NULL, 0);
    onr_reader reader = onr_reader_of(hash, sizeof hash);
    *player_id = onr_get64(&reader);
    return NULL;
}

static bool refuse_if_ticket_is_bad(onr_session *session, const onr_join *join) {
    const onr_context *context = session->server->context;
    uint64_t *player_id = &onr_session_peer(session)->player_id;
    const char *fault = NULL;
    if (context->settings->flags & ONREP_WORLD_GUEST_IDS) {
        fault = take_guest_id(join, player_id);
    } else if (session->server->tickets && !session->server->has_wall_clock) {
        fault = "the server cannot tell when tickets expire: it must call onrep_set_unix_time";
    } else if (session->server->tickets) {
        fault = onr_ticket_redeem(session->server->tickets, join->ticket, join->ticket_size,
                                  onr_endpoint_server_key(context->endpoint),
                                  session->server->unix_origin + onr_seconds_of(context->work->now),
                                  player_id);
    }
    if (fault) onr_refuse_session(session, ONREP_REASON_BAD_TICKET, fault);
    return fault != NULL;
}

static void judge(onr_session *session, const onr_join *join) {
    const onr_context *context = session->server->context;
    if (context->password[0] &&
        !onr_password_matches(context->password, join->password, join->password_size)) {
        onr_refuse_session(session, ONREP_REASON_WRONG_PASSWORD, NULL);
        return;
    }
    if (join->schema_hash != context->registry->schema->hash) {
        onr_offer_schema(session);
        return;
    }
    /* Until its id is known, a player may be one that has a place already. */
    bool may_replace = context->settings->flags & ONREP_WORLD_UNIQUE_IDS;
    if ((!may_replace && refuse_if_full(session)) || refuse_if_ticket_is_bad(session, join)) return;
    onr_take_first_readiness(session, (onr_readiness){join->is_ready, join->level_hash});
    if (context->settings->flags & ONREP_WORLD_MANUAL_ADMISSION) {
        ask_the_game(session, join);
    } else {
        onr_admit_session(session);
    }
}

void onr_take_join(onr_session *session, onr_reader *reader) {
    onr_join join;
    if (onr_get_join(reader, &join)) {
        onr_session_remote(session)->wants_dates = join.wants_dates;
        judge(session, &join);
    } else {
        onr_drop_malformed(onr_session_connection(session), ONR_JOIN);
    }
    sodium_memzero(join.password, sizeof join.password);
}
