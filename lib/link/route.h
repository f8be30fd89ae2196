/* Where a peer is: an address, and the transport that gives the address its meaning. */
#ifndef ONR_LINK_ROUTE_H
#define ONR_LINK_ROUTE_H

#include "base/compiler.h"
#include "onrep/transport.h"

typedef struct onr_route {
    onrep_address address;
    uint32_t transport; /* any number that the caller likes; a client's is always 0 */
} onr_route;

#endif
