/* Reads an address as a person types it, and says what is wrong with a bad one. Each step returns
 * NULL, or the fault in words. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "udp/address.h"

#define DIGITS "0123456789"

enum { MAX_LABEL_BYTES = 63 };

typedef struct span {
    const char *start, *end;
} span;

static span trimmed(const char *start, const char *end) {
    start = ONR_MIN(onr_skip_blanks(start), end);
    span kept = {start, start};
    for (const char *at = start; at < end; at = onr_skip_blanks(at)) kept.end = ++at;
    return kept;
}

static bool consists_of(const char *text, const char *allowed) {
    return text[0] != '\0' && text[strspn(text, allowed)] == '\0';
}

static const char *read_port(onr_destination *place, span text) {
    if (text.start == text.end) return "no port follows the colon";
    uint32_t port = 0;
    for (const char *at = text.start; at < text.end; at++) {
        if (*at < '0' || *at > '9') return "the port is not a number";
        port = port * 10 + (uint32_t)(*at - '0');
        if (port > UINT16_MAX) return "the port is above 65535";
    }
    place->port = (uint16_t)port;
    return NULL;
}

/* Finds the host, and reads the port if there is one. */
static const char *split_host_and_port(onr_destination *place, const char *text, span *host) {
    span all = trimmed(text, text + strlen(text));
    if (all.start == all.end) return "it is empty; give a name or an IP address";
    if (strstr(text, "://")) return "give only the host and the port, with nothing like udp://";
    if (strstr(text, "\xEF\xBC\x9A")) return "its colon is a full-width one; type a plain colon";
    if (strpbrk(text, "\"'")) return "it has quotation marks; leave them out";
    const char *colon = strchr(all.start, ':');
    if (all.start[0] == '[') {
        const char *bracket = strchr(all.start, ']');
        if (!bracket) return "the [ has no ]";
        if (!colon || colon > bracket) return "only an IPv6 address goes in brackets";
        *host = trimmed(all.start + 1, bracket);
        span rest = trimmed(bracket + 1, all.end);
        if (rest.start == rest.end) return NULL;
        if (rest.start[0] != ':') return "only a colon and a port can follow the ]";
        return read_port(place, trimmed(rest.start + 1, rest.end));
    }
    *host = all;
    if (!colon || strchr(colon + 1, ':')) return NULL;
    *host = trimmed(all.start, colon);
    if (host->start == host->end)
        return "no host comes before the colon; write localhost, or * for every interface";
    return read_port(place, trimmed(colon + 1, all.end));
}

static void add_address(onr_destination *place, const onr_socket_address *address) {
    onrep_address *added = &place->addresses[place->count++];
    *added = onr_address_of(&address->any);
    onr_address_set_port(added, place->port);
}

static const char *add_ipv4(onr_destination *place, const char *text) {
    onr_socket_address address;
    if (uv_ip4_addr(text, 0, &address.v4) != 0)
        return "an IPv4 address is four numbers from 0 to 255, without leading zeros";
    add_address(place, &address);
    return NULL;
}

static const char *add_ipv6(onr_destination *place, const char *text) {
    /* Before a zone, libuv cuts an address that is too long rather than refuse it. */
    enum { MAX_BYTES_BEFORE_ZONE = 39 };
    onr_socket_address address;
    const char *zone = strchr(text, '%');
    if (uv_ip6_addr(text, 0, &address.v6) != 0 || (zone && zone - text > MAX_BYTES_BEFORE_ZONE))
        return "it has several colons but is no IPv6 address; one with a port reads [::1]:7777";
    if (zone && consists_of(zone + 1, DIGITS) && strlen(zone + 1) < 10)
        address.v6.sin6_scope_id = (uint32_t)strtoul(zone + 1, NULL, 10);
    if (zone && address.v6.sin6_scope_id == 0) return "no network interface has the name after %";
    add_address(place, &address);
    return NULL;
}

/* Also puts it in lower case. */
static const char *check_name(char *name) {
    size_t label = 0;
    for (char *at = name; *at; at++) {
        if (*at >= 'A' && *at <= 'Z') *at = (char)(*at - 'A' + 'a');
        if (onr_skip_blanks(at) != at) return "it has a space inside; a port follows a colon";
        if ((uint8_t)*at >= 0x80) return "it is not ASCII; give such a name in its xn-- form";
        if (!strchr("abcdefghijklmnopqrstuvwxyz" DIGITS "-_.", *at))
            return "a name holds only letters, digits, hyphens and dots";
        if (*at == '.' && label == 0) return "a dot has nothing before it";
        label = *at == '.' ? 0 : label + 1;
        if (label > MAX_LABEL_BYTES) return "a part of the name is longer than 63 characters";
    }
    return NULL;
}

static const char *read_host(onr_destination *place) {
    char *host = place->host;
    if (strcmp(host, "*") == 0) return add_ipv6(place, "::");
    if (strchr(host, ':')) return add_ipv6(place, host);
    if (consists_of(host, DIGITS))
        return "a number is no host; a port follows one, as in host:7777";
    if (consists_of(host, DIGITS ".")) return add_ipv4(place, host);
    const char *fault = check_name(host);
    if (fault) return fault;
    /* It means both loopback addresses, whatever the machine's resolver thinks (RFC 6761). */
    if (strcmp(host, "localhost") == 0 || strcmp(host, "localhost.") == 0) {
        add_ipv4(place, "127.0.0.1");
        add_ipv6(place, "::1");
    }
    return NULL;
}

static const char *read_place(onr_destination *place, const char *text) {
    span host;
    const char *fault = split_host_and_port(place, text, &host);
    if (fault) return fault;
    size_t length = (size_t)(host.end - host.start);
    if (length > ONR_MAX_HOST_BYTES) return "the name is longer than 253 characters";
    memcpy(place->host, host.start, length);
    return read_host(place);
}

onrep_result onr_parse_place(onr_destination *place, const char *text, uint16_t port,
                             onrep_error *error) {
    if (!text) text = "127.0.0.1";
    *place = (onr_destination){.port = port};
    const char *fault = read_place(place, text);
    if (!fault) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_ADDRESS, "address \"%.100s\": %s", text, fault);
}
