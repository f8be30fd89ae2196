/* Reads and sends datagrams, many to a system call where that can be done, and each with the
 * address of this machine that it came to or leaves from. libuv does not offer that. Failures are
 * libuv's negative codes. */
#ifndef ONR_UDP_DATAGRAM_H
#define ONR_UDP_DATAGRAM_H

#include <string.h>

#include "udp/address.h"

/* An IPv6 address, or ::ffff: and an IPv4 one. All zeros is unknown, or the system's choice. */
typedef struct onr_local_ip {
    uint8_t bytes[16];
} onr_local_ip;

static inline bool onr_is_known_ip(const onr_local_ip *ip) {
    return memcmp(ip, &(onr_local_ip){{0}}, sizeof *ip) != 0;
}

/* One socket. */
typedef struct onr_datagram_io {
    uv_udp_t *handle;
    void (*receive_message)(void); /* Windows' WSARecvMsg, which each socket is asked for */
} onr_datagram_io;

/* From now on reads tell the local address, on a system that can. */
void onr_ask_for_local_ips(onr_datagram_io *io, int family);

enum { ONR_MOST_READ_AT_ONCE = 16, ONR_MOST_SENT_AT_ONCE = 32 };

typedef struct onr_envelope {
    uv_buf_t bytes;
    onr_socket_address peer;
    onr_local_ip local;
} onr_envelope;

/* Reads into the bytes of ONR_MOST_READ_AT_ONCE envelopes, without running the handle's loop, and
 * cuts their lengths to the datagrams'. Returns how many it filled, which is fewer only if no more
 * waited or an error came. Gives UV_EAGAIN when none waits. */
int onr_read_datagrams(const onr_datagram_io *io, onr_envelope *envelopes);

/* Never blocks. Returns how many of the first went, or else why the first did not. Several threads
 * may call it at once. */
int onr_send_datagrams(const onr_datagram_io *io, onr_envelope *envelopes, uint32_t count);

#endif
