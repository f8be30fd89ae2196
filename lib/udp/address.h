/* Internet addresses: as people type them, as sockets take them, and as a world compares them. */
#ifndef ONR_UDP_ADDRESS_H
#define ONR_UDP_ADDRESS_H

#include <uv.h>

#include "base/error.h"
#include "onrep/transport.h"

enum { ONR_MAX_HOST_BYTES = 253 };

typedef union onr_socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} onr_socket_address;

/* An IPv4 peer has the same onrep_address whether an IPv4 or a dual-stack socket reports it. */
onrep_address onr_address_of(const struct sockaddr *address);

/* False if a socket of `family` cannot reach the address. */
bool onr_to_socket_address(const onrep_address *address, int family, onr_socket_address *out);

void onr_address_set_port(onrep_address *address, uint16_t port);
uint16_t onr_address_port(const onrep_address *address);

/* Which of this machine's addresses the peer writes to, by its socket's numbering; 0 is any. */
void onr_address_set_local(onrep_address *address, uint16_t number);
uint16_t onr_address_local(const onrep_address *address);

bool onr_address_is_ipv4(const onrep_address *address);
bool onr_address_is_loopback(const onrep_address *address);

/* 0.0.0.0 or ::, which stand for every interface. */
bool onr_address_is_wildcard(const onrep_address *address);

/* A host and a port. */
typedef struct onr_destination {
    char host[ONR_MAX_HOST_BYTES + 1];
    uint16_t port;
    uint32_t count; /* zero for a name that has yet to be looked up */
    onrep_address addresses[ONREP_MAX_SERVER_ADDRESSES];
} onr_destination;

/* Reads onrep_udp_desc::address. `port` applies if the text has none. */
onrep_result onr_parse_place(onr_destination *place, const char *text, uint16_t port,
                             onrep_error *error);

#endif
