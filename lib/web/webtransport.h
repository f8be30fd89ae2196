/* One QUIC connection, and the one WebTransport session on it. */
#ifndef ONR_WEB_WEBTRANSPORT_H
#define ONR_WEB_WEBTRANSPORT_H

#include <ngtcp2/ngtcp2.h>

#include "web/quic_port.h"

typedef struct onr_webtransport onr_webtransport;

/* For a first packet whose token has been verified. NULL at a limit, or without memory. */
onr_webtransport *onr_webtransport_create(onr_quic_port *port, const onr_quic_route *route,
                                          const ngtcp2_pkt_hd *header, const ngtcp2_cid *first_id);

onr_webtransport *onr_webtransport_find(const onr_quic_port *port, const uint8_t *id, size_t size);

/* It may free the connection. */
void onr_webtransport_read(onr_webtransport *peer, const onr_quic_route *route,
                           const uint8_t *packet, size_t size);

#endif
