/* A server's sessions: each is one client, from its handshake until the game has seen it go. */
#ifndef ONR_WORLD_SERVER_H
#define ONR_WORLD_SERVER_H

#include "world/world.h"

typedef enum onr_stage {
    ONR_GREETING,  /* it has not yet asked to join */
    ONR_COMPARING, /* its schema differs, and it is finding out where */
    ONR_ASKING,    /* the game decides */
    ONR_REFUSED,
    ONR_ADMITTED
} onr_stage;

typedef struct onr_session {
    onr_remote remote;
    onr_node node;
    onr_inlet inlet;
    onr_stage stage;
    bool has_asked;
    bool owes_last_words; /* at the end of this tick, after which its link closes */
    bool has_ended;       /* its farewell is queued */
    bool is_forgotten;    /* and has been polled */
    onr_time deadline;    /* of a stage before admission */
    uint8_t *ticket;      /* while it is asking */
    uint32_t ticket_size;
    onr_task asks_task, joined_task;
    onr_farewell farewell;
} onr_session;

extern const onr_link_handlers onr_server_handlers;

/* Close it even if this fails for want of memory: its sessions before the registry, itself after.
 */
bool onr_open_server(onrep_world *world, const onrep_world_desc *settings);
void onr_close_sessions(onrep_world *world);
void onr_close_server(onrep_world *world);

/* NULL unless the handle is a remote's that has not ended. */
onr_session *onr_find_session(const onrep_world *world, onrep_peer handle);

void onr_end_server_tick(onrep_world *world);
void onr_sync_host(onrep_world *world);
void onr_expire_sessions(onrep_world *world);

/* Makes the pass over the next session's link. False after the last. */
bool onr_send_next_session(onrep_world *world, bool is_first);

void onr_kick_session(onr_session *session, const char *text);
void onr_begin_closing(onrep_world *world, const char *text);

#endif
