/* Socket addresses to and from an onrep_address:
 *
 *     0      8                                     24     26      30      32
 *     | host | IPv6 address, or ::ffff: and IPv4   | port | scope | local |
 *
 * The host is the IPv4 address, or the first half of an IPv6 one: a subscriber has all the rest. */
#include "udp/address.h"

#include <string.h>

enum {
    IP_AT = ONREP_ADDRESS_HOST_BYTES,
    IPV4_AT = IP_AT + 12,
    PORT_AT = IP_AT + 16,
    SCOPE_AT = PORT_AT + 2,
    LOCAL_AT = SCOPE_AT + 4
};

static const uint8_t ipv4_prefix[IPV4_AT - IP_AT] = {[10] = 0xFF, [11] = 0xFF};
static const uint8_t zeros[PORT_AT] = {0};

static onrep_address without_host(const struct sockaddr *address) {
    onrep_address result = {{0}};
    onr_socket_address given;
    if (address->sa_family == AF_INET) {
        memcpy(&given.v4, address, sizeof given.v4);
        memcpy(result.bytes + IP_AT, ipv4_prefix, sizeof ipv4_prefix);
        memcpy(result.bytes + IPV4_AT, &given.v4.sin_addr, 4);
        memcpy(result.bytes + PORT_AT, &given.v4.sin_port, 2);
        return result;
    }
    memcpy(&given.v6, address, sizeof given.v6);
    memcpy(result.bytes + IP_AT, &given.v6.sin6_addr, 16);
    memcpy(result.bytes + PORT_AT, &given.v6.sin6_port, 2);
    /* Replies carry a scope only from a link-local address, and must compare equal. */
    bool is_link_local = result.bytes[IP_AT] == 0xFE && (result.bytes[IP_AT + 1] & 0xC0) == 0x80;
    if (is_link_local) memcpy(result.bytes + SCOPE_AT, &given.v6.sin6_scope_id, 4);
    return result;
}

onrep_address onr_address_of(const struct sockaddr *address) {
    onrep_address result = without_host(address);
    size_t host_at = onr_address_is_ipv4(&result) ? PORT_AT - ONREP_ADDRESS_HOST_BYTES : IP_AT;
    memcpy(result.bytes, result.bytes + host_at, ONREP_ADDRESS_HOST_BYTES);
    return result;
}

bool onr_to_socket_address(const onrep_address *address, int family, onr_socket_address *out) {
    memset(out, 0, sizeof *out);
    if (family == AF_INET) {
        out->v4.sin_family = AF_INET;
        memcpy(&out->v4.sin_addr, address->bytes + IPV4_AT, 4);
        memcpy(&out->v4.sin_port, address->bytes + PORT_AT, 2);
        return onr_address_is_ipv4(address);
    }
    out->v6.sin6_family = AF_INET6;
    memcpy(&out->v6.sin6_addr, address->bytes + IP_AT, 16);
    memcpy(&out->v6.sin6_port, address->bytes + PORT_AT, 2);
    memcpy(&out->v6.sin6_scope_id, address->bytes + SCOPE_AT, 4);
    return true;
}

void onr_address_set_port(onrep_address *address, uint16_t port) {
    address->bytes[PORT_AT] = (uint8_t)(port >> 8);
    address->bytes[PORT_AT + 1] = (uint8_t)port;
}

uint16_t onr_address_port(const onrep_address *address) {
    return (uint16_t)(address->bytes[PORT_AT] << 8 | address->bytes[PORT_AT + 1]);
}

void onr_address_set_local(onrep_address *address, uint16_t number) {
    memcpy(address->bytes + LOCAL_AT, &number, sizeof number);
}

uint16_t onr_address_local(const onrep_address *address) {
    uint16_t number;
    memcpy(&number, address->bytes + LOCAL_AT, sizeof number);
    return number;
}

bool onr_address_is_ipv4(const onrep_address *address) {
    return memcmp(address->bytes + IP_AT, ipv4_prefix, sizeof ipv4_prefix) == 0;
}

bool onr_address_is_loopback(const onrep_address *address) {
    if (onr_address_is_ipv4(address)) return address->bytes[IPV4_AT] == 127;
    return memcmp(address->bytes + IP_AT, zeros, 15) == 0 && address->bytes[IP_AT + 15] == 1;
}

bool onr_address_is_wildcard(const onrep_address *address) {
    size_t first = onr_address_is_ipv4(address) ? IPV4_AT : IP_AT;
    return memcmp(address->bytes + first, zeros, PORT_AT - first) == 0;
}
