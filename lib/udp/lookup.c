/* Name lookups. A running getaddrinfo cannot be cancelled, and a loop cannot close before its
 * uv_getaddrinfo ends, so a dead name server would hang onrep_udp_destroy. Each lookup therefore
 * has a detached thread, and whichever side lets go last frees it. That may be after the game's
 * allocator is gone, which is why this one record comes from malloc. */
#include "udp/lookup.h"

#include <stdlib.h>
#include <string.h>

#include "udp/system.h"

struct onr_lookup {
    uv_mutex_t mutex;
    int holders; /* the thread and the driver; all that the mutex guards */
    onr_destination place;
    onrep_error error;
};

static bool has_address(const onr_destination *place, const onrep_address *address) {
    for (uint32_t i = 0; i < place->count; i++) {
        if (memcmp(&place->addresses[i], address, sizeof *address) == 0) return true;
    }
    return false;
}

static void add_addresses(onr_destination *place, const struct addrinfo *list,
                          uint32_t most_per_family) {
    uint32_t added[2] = {0};
    for (; list && place->count < ONREP_MAX_SERVER_ADDRESSES; list = list->ai_next) {
        if (list->ai_family != AF_INET && list->ai_family != AF_INET6) continue;
        onrep_address address = onr_address_of(list->ai_addr);
        onr_address_set_port(&address, place->port);
        uint32_t *of_family = &added[onr_address_is_ipv4(&address)];
        if (*of_family == most_per_family || has_address(place, &address)) continue;
        place->addresses[place->count++] = address;
        ++*of_family;
    }
}

onrep_result onr_resolve_host(onr_destination *place, onrep_error *error) {
    onr_status_text cause = {"it has no IP address"};
    struct addrinfo *list = onr_find_addresses(place->host, &cause);
    if (list) {
        /* One family may be broken on this network, so neither can take all the room. */
        add_addresses(place, list, ONREP_MAX_SERVER_ADDRESSES / 2);
        add_addresses(place, list, ONREP_MAX_SERVER_ADDRESSES);
        onr_free_addresses(list);
    }
    if (place->count > 0) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_ADDRESS, "cannot find the host \"%.100s\": %s", place->host,
                    cause.words);
}

static void run(void *argument) {
    onr_lookup *lookup = argument;
    onr_resolve_host(&lookup->place, &lookup->error);
    onr_lookup_release(lookup);
}

onr_lookup *onr_lookup_start(const onr_destination *place, onrep_error *error) {
    onr_lookup *lookup = malloc(sizeof *lookup);
    if (!lookup) {
        onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *lookup = (onr_lookup){.holders = 2, .place = *place};
    int status = uv_mutex_init(&lookup->mutex);
    if (status == 0) {
        status = onr_start_detached(run, lookup);
        if (status == 0) return lookup;
        uv_mutex_destroy(&lookup->mutex);
    }
    free(lookup);
    onr_fail(error, ONREP_ERROR_SYSTEM, "cannot start a thread to look up \"%.100s\": %s",
             place->host, onr_system_text(status).words);
    return NULL;
}

bool onr_lookup_is_done(onr_lookup *lookup) {
    uv_mutex_lock(&lookup->mutex);
    bool is_done = lookup->holders == 1;
    uv_mutex_unlock(&lookup->mutex);
    return is_done;
}

const onr_destination *onr_lookup_result(const onr_lookup *lookup, onrep_error *error) {
    if (lookup->place.count > 0) return &lookup->place;
    *error = lookup->error;
    return NULL;
}

void onr_lookup_release(onr_lookup *lookup) {
    if (!lookup) return;
    uv_mutex_lock(&lookup->mutex);
    bool is_last = --lookup->holders == 0;
    uv_mutex_unlock(&lookup->mutex);
    if (!is_last) return;
    uv_mutex_destroy(&lookup->mutex);
    free(lookup);
}
