/* How long one end bears the other's silence. Either may block while it loads a level, so from the
 * server's change of level until the client is synced, both use loading_timeout.
 *
 * The server sends LOADING with a count of its changes. The client echoes it when its game takes
 * the first SYNCED that came after it. */
#ifndef ONR_SESSION_LOADING_H
#define ONR_SESSION_LOADING_H

#include "session/context.h"

/* One end's. All zeros has no change under way. */
typedef struct onr_loading {
    uint64_t begun, ended; /* changes of level */
    bool is_peer_unready;  /* on a server: by the client's latest word, polled or not */
    onr_task marker;       /* on a client: waits among the events, where the last change began */
} onr_loading;

/* The server's side. */
void onr_set_peer_unready(const onr_context *context, onr_connection *connection,
                          onr_loading *loading, bool is_unready);
void onr_begin_loading(const onr_context *context, onr_connection *connection,
                       onr_loading *loading);

/* Takes ONR_LOADING after its kind, at either end. */
void onr_take_loading(const onr_context *context, onr_connection *connection, onr_loading *loading,
                      onr_reader *reader);

/* On a client, as its game takes a SYNCED. */
void onr_end_loading(const onr_context *context, onr_connection *connection, onr_loading *loading);

#endif
