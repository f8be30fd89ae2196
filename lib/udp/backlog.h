/* The datagrams that wait for the socket: until there are enough for one system call, and while the
 * system's buffer is full. All zeros is an empty one. */
#ifndef ONR_UDP_BACKLOG_H
#define ONR_UDP_BACKLOG_H

#include "base/jobs.h"
#include "udp/socket.h"

typedef struct onr_unsent {
    onrep_address to;
    uint32_t at, size; /* among the bytes */
    bool is_gone;
} onr_unsent;

typedef struct onr_udp_backlog {
    ONR_VECTOR(onr_unsent) datagrams;
    ONR_VECTOR(uint8_t) bytes;
    bool is_blocked; /* the last flush found the system's buffer full */
} onr_udp_backlog;

/* Copies a datagram. Without memory it is lost, as it might be on its way. */
void onr_add_unsent(onr_heap *heap, onr_udp_backlog *backlog, const onrep_address *to,
                    const void *data, uint32_t size);

/* Whether enough wait to be worth a flush. */
bool onr_has_full_batch(const onr_udp_backlog *backlog, const onr_jobs *jobs);

/* Sends what the system takes, each peer's in order, and keeps the rest. */
void onr_flush_unsent(onr_udp_backlog *backlog, const onr_socket *socket, const onr_jobs *jobs);

void onr_release_unsent(onr_heap *heap, onr_udp_backlog *backlog);

#endif
