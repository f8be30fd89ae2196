/* The UDP socket under QUIC, and what its connections share. */
#ifndef ONR_WEB_QUIC_PORT_H
#define ONR_WEB_QUIC_PORT_H

#include "udp/datagram.h"
#include "web/hub.h"
#include "web/identity.h"

enum {
    ONR_QUIC_ID_BYTES = 8,
    ONR_QUIC_LONGEST_PACKET = 1500, /* that it takes */
    /* Room for the longest datagram and QUIC's headers. A browser's own first packet is as long. */
    ONR_QUIC_PACKET_BYTES = 1250
};

/* Set the first two, and leave the rest zero. */
typedef struct onr_quic_port {
    onr_hub *hub;
    const onr_identity *identity;

    uv_udp_t handle;
    onr_datagram_io io; /* it has the handle while the port is open */
    onr_map by_id;      /* the connections, by each id that they were given */
    uint8_t id_secret[16], token_secret[32];
} onr_quic_port;

/* The two ends of a packet. */
typedef struct onr_quic_route {
    onr_socket_address remote;
    onr_local_ip local;
} onr_quic_route;

static inline socklen_t onr_size_of_address(const onr_socket_address *address) {
    return address->any.sa_family == AF_INET ? sizeof address->v4 : sizeof address->v6;
}

/* A packet that the system refuses is lost. */
static inline void onr_quic_send(onr_quic_port *port, onr_quic_route route, uint8_t *packet,
                                 size_t size) {
    onr_envelope envelope = {uv_buf_init((char *)packet, (unsigned)size), route.remote,
                             route.local};
    onr_send_datagrams(&port->io, &envelope, 1);
}

#endif
