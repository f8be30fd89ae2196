/* The TCP port: WebSocket, and the files of a folder.
 *
 * The server's first message is a text, the offer: the port of WebTransport or 0, a space, and the
 * hashes of its certificates. Or it is "no", a space and a reason, and the connection ends. Every
 * other message, either way, is binary and is one datagram. */
#ifndef ONR_WEB_WEBSOCKET_H
#define ONR_WEB_WEBSOCKET_H

#include <libwebsockets.h>

#include "web/hub.h"
#include "web/identity.h"
#include "web/listener.h"

/* Set the first four, and leave the rest zero. */
typedef struct onr_websockets {
    onr_hub *hub;
    const onr_identity *identity;
    const char *folder;
    uint16_t offered_port;

    onr_listener listener;
    struct lws_context *contexts[2]; /* the one in use, and perhaps one that is ending */
    int in_use;
    struct lws_vhost *host;
    uint64_t files_version; /* of the host's certificate */
    int key_type;
    struct lws_http_mount mount;
    void *loop; /* libwebsockets takes its address */
} onr_websockets;

/* Takes over a bound socket. Close it even if this fails. */
onrep_result onr_websockets_open(onr_websockets *server, uv_loop_t *loop, int socket,
                                 onrep_error *error);

/* Takes up the identity's files if they have changed. A new type of key ends every connection.
 * Run the loop between two calls. */
onrep_result onr_websockets_follow_files(onr_websockets *server, onrep_error *error);

/* Runs the loop until it is empty, so close its other handles first. */
void onr_websockets_close(onr_websockets *server);

#endif
