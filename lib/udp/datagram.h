/* Reads and sends one datagram with the address of this machine that it came to or leaves from,
 * which libuv does not offer. Failures are libuv's negative codes. */
#ifndef ONR_UDP_DATAGRAM_H
#define ONR_UDP_DATAGRAM_H

#include "udp/address.h"

/* An IPv6 address, or ::ffff: and an IPv4 one. All zeros is unknown, or the system's choice. */
typedef struct onr_local_ip {
    uint8_t bytes[16];
} onr_local_ip;

/* One socket. */
typedef struct onr_datagram_io {
    uv_udp_t *handle;
    void (*receive_message)(void); /* Windows' WSARecvMsg, which each socket is asked for */
} onr_datagram_io;

/* From now on reads tell the local address, on a system that can. */
void onr_ask_for_local_ips(onr_datagram_io *io, int family);

/* Takes one datagram without running the handle's loop, and returns its size, cut to the buffer's.
 * Gives UV_EAGAIN when none waits. */
int onr_read_datagram(const onr_datagram_io *io, uv_buf_t buffer, onr_socket_address *from,
                      onr_local_ip *to);

/* Never blocks. Returns the size. */
int onr_send_datagram_from(const onr_datagram_io *io, uv_buf_t bytes, onr_socket_address *to,
                           const onr_local_ip *from);

#endif
