/* Numbers the addresses of this machine that peers have written to, since a peer's onrep_address
 * has room only for a number. */
#ifndef ONR_UDP_LOCALS_H
#define ONR_UDP_LOCALS_H

#include "base/vector.h"
#include "udp/datagram.h"

/* Set `heap`, and leave the rest zero. */
typedef struct onr_locals {
    onr_heap *heap;
    ONR_VECTOR(onr_local_ip) ips;
    uint32_t oldest; /* the next to be replaced, once there is no room for more */
} onr_locals;

/* Returns 0 for an unknown address, and when memory runs out. */
uint16_t onr_number_local_ip(onr_locals *locals, const onr_local_ip *ip);

/* NULL for 0. */
const onr_local_ip *onr_local_ip_of(const onr_locals *locals, uint16_t number);

void onr_release_locals(onr_locals *locals);

#endif
