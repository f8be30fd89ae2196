/* A server's sessions as a whole: what their links bring, the end of a tick, sending and closing.
 */
#ifndef ONR_SESSION_SERVER_H
#define ONR_SESSION_SERVER_H

#include "link/outbox.h"
#include "session/session.h"

/* Their context is the onr_server. */
extern const onr_link_handlers onr_server_handlers;

/* Takes a zeroed one. Close it even if this fails for want of memory: its sessions before the
 * registry, and itself after. */
bool onr_open_server(onr_server *server, onr_context *context, const uint8_t *issuer_key);
void onr_close_sessions(onr_server *server);
void onr_close_server(onr_server *server);

void onr_end_server_tick(onr_server *server);

/* Gives the host its SYNCED, if it waits for one. */
void onr_sync_host(onr_server *server);

/* A round of one transport's links starts with `next` at the first session. Each call then makes
 * the pass over one link, until it returns false. Given an `outbox`, the workers make the passes
 * over many, and leave the packets there. */
onrep_peer onr_first_session(const onr_server *server);
bool onr_send_next_sessions(onr_server *server, uint32_t transport, onrep_peer *next,
                            onr_outbox *outbox);

/* Takes no more clients, and lets the present ones go at the end of this tick. */
void onr_begin_closing(onr_server *server, const char *text);

#endif
