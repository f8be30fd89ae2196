/* Binds the server's sockets, and accepts TCP connections. Failures are libuv's negative codes. */
#ifndef ONR_WEB_LISTENER_H
#define ONR_WEB_LISTENER_H

#include "udp/address.h"

/* Returns a bound socket of `type` that never blocks. `local` may be ::, for every interface of
 * both families. It gets the port that was taken. */
int onr_bind_socket(int type, onrep_address *local);

/* All zeros is one that is not open. */
typedef struct onr_listener {
    /* Takes over the socket. */
    void (*accepted)(struct onr_listener *listener, int socket, const struct sockaddr *from);
    uv_poll_t watcher;
    uv_timer_t pause;
    int socket;
    bool is_open;
} onr_listener;

/* Takes over a bound socket, even if it fails. Set `accepted` first. */
int onr_listener_open(onr_listener *listener, uv_loop_t *loop, int socket);

/* Keep its memory until the loop has run. */
void onr_listener_close(onr_listener *listener);

#endif
