/* Takes packets from the UDP port: each goes to its connection, or may begin one. */
#ifndef ONR_WEB_QUIC_H
#define ONR_WEB_QUIC_H

#include "web/quic_port.h"

/* Takes over a bound socket. Close the port even if this fails. */
onrep_result onr_quic_open(onr_quic_port *port, uv_loop_t *loop, int socket, onrep_error *error);

/* After its connections have been hung up. Keep its memory until the loop has run. */
void onr_quic_close(onr_quic_port *port);

#endif
