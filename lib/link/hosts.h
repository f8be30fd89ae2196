/* Counts what each host takes of a server's handshakes, so that one with many ports cannot keep
 * the others out. Hosts share slots by a keyed hash, so the memory is fixed. */
#ifndef ONR_LINK_HOSTS_H
#define ONR_LINK_HOSTS_H

#include "base/compiler.h"
#include "link/route.h"

enum {
    ONR_HOST_SLOTS = 1024,
    ONR_HOST_SHARE = 8 /* so many of anything are never held against a host */
};

typedef struct onr_host {
    uint16_t pending;   /* links */
    uint16_t exchanges; /* of keys, in this second */
} onr_host;

typedef struct onr_hosts {
    uint8_t key[16];
    onr_host slots[ONR_HOST_SLOTS];
} onr_hosts;

void onr_hosts_start(onr_hosts *hosts);
void onr_hosts_start_second(onr_hosts *hosts);
onr_host *onr_host_of(onr_hosts *hosts, const onr_route *route);

#endif
