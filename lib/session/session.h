/* A server's sessions: each is one client, from its handshake until the game has seen it go. */
#ifndef ONR_SESSION_SESSION_H
#define ONR_SESSION_SESSION_H

#include "link/ticket.h"
#include "save/absent.h"
#include "session/caller.h"
#include "session/loading.h"
#include "session/peer_events.h"
#include "wire/requests.h"

typedef struct onr_server {
    onr_context *context;
    onr_sender sender;
    onr_controller host; /* the local player, which has no connection */
    onr_list sessions;
    /* With ONREP_WORLD_UNIQUE_IDS, those that are admitted and have not ended. It has room for the
     * pending ones, so that admitting cannot fail. */
    onr_map by_player_id;
    onr_ticket_checker *tickets; /* NULL without an issuer_key */
    double unix_origin;          /* the wall clock at the world's zero, if `has_wall_clock` */
    bool has_wall_clock;
    uint32_t players;          /* admitted, and not yet polled as left */
    uint32_t pending, parting; /* sessions before admission, and before their last words */
    uint32_t kicked;           /* players whose sessions have not yet been freed */
    uint32_t unpolled_refusals;
    uint8_t *schema_bytes; /* NULL until a client with another schema has needed them */
    uint64_t schema_size;
    onr_writer digest; /* of the level; empty until such a client has needed it */
    onr_absent absent;
    onr_writer saved; /* the last save, until a tick ends */
    bool host_awaits_synced;
    char close_text[ONREP_MAX_TEXT_BYTES + 1];
} onr_server;

typedef enum onr_stage {
    ONR_GREETING,  /* it has not yet asked to join */
    ONR_COMPARING, /* its schema differs, and it is finding out where */
    ONR_ASKING,    /* the game decides */
    ONR_REFUSED,
    ONR_ADMITTED
} onr_stage;

typedef struct onr_session {
    onr_controller controller;
    onr_server *server;
    onr_node node;
    onr_caller caller;
    onr_loading loading;
    onr_stage stage;
    bool is_patched;         /* its schema differs, and that is allowed */
    bool has_asked;          /* the game, whether it may join */
    bool is_kicked;          /* after its admission */
    bool owes_last_words;    /* at the end of this tick, after which its link closes */
    bool has_ended;          /* its last event is queued */
    bool is_forgotten;       /* and has been polled */
    onr_readiness readiness; /* what the client last said, of all that has been polled */
    onr_time deadline;       /* of a stage before admission */
    uint8_t *ticket;         /* while it is asking */
    uint32_t ticket_size;
    onr_task asks_task, joined_task;
    onr_disconnect disconnect;
} onr_session;

static inline onr_session *onr_session_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_session, node);
}

static inline onr_remote *onr_session_remote(onr_session *session) {
    return &session->controller.remote;
}

static inline onr_peer *onr_session_peer(onr_session *session) {
    return &session->controller.remote.watcher.viewer.peer;
}

static inline onr_connection *onr_session_connection(onr_session *session) {
    return &session->controller.remote.connection;
}

/* Every peer of a server is one, but the host. Takes NULL. */
static inline onr_session *onr_as_session(const onr_registry *registry, const onr_peer *peer) {
    ONR_ASSERT(!peer || peer != registry->local_peer);
    return peer ? ONR_CONTAINER(onr_as_controller(registry, peer), onr_session, controller) : NULL;
}

/* NULL when memory runs out. */
onr_session *onr_create_session(onr_server *server, onr_link *link);
void onr_free_session(onr_session *session);

/* NULL unless the handle is a session's that has not ended. */
onr_session *onr_find_session(const onr_registry *registry, onrep_peer handle);

/* Moves a session that is not yet admitted to ONR_ADMITTED or ONR_REFUSED. */
void onr_decide_session(onr_session *session, onr_stage stage);

/* For a session before admission. */
void onr_refuse_session(onr_session *session, uint32_t reason, const char *text);
void onr_kick_session(onr_session *session, const char *text);

/* Its link is to close at the end of this tick, behind what it is still owed. */
void onr_owe_last_words(onr_session *session);

/* Queues its last event. It is freed once that has been polled and its link is gone. */
void onr_end_session(onr_session *session, uint32_t reason, const char *text);

#endif
