/* Which slot a host is counted in. */
#include "link/hosts.h"

#include <sodium.h>

#include "base/bits.h"

void onr_hosts_start(onr_hosts *hosts) {
    randombytes_buf(hosts->key, sizeof hosts->key);
}

void onr_hosts_start_second(onr_hosts *hosts) {
    for (size_t i = 0; i < ONR_HOST_SLOTS; i++) hosts->slots[i].exchanges = 0;
}

onr_host *onr_host_of(onr_hosts *hosts, const onr_route *route) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, route->address.bytes, ONREP_ADDRESS_HOST_BYTES, hosts->key);
    return &hosts->slots[onr_load64(hash) % ONR_HOST_SLOTS];
}
