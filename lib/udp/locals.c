/* A peer whose number has gone to another address gets a new one with its next datagram, and the
 * link follows it there as it does any move. */
#include "udp/locals.h"

#include <string.h>

enum { MOST_LOCAL_IPS = 1024 };

uint16_t onr_number_local_ip(onr_locals *locals, const onr_local_ip *ip) {
    if (!onr_is_known_ip(ip)) return 0;
    for (uint32_t i = 0; i < locals->ips.count; i++) {
        if (memcmp(ip, &locals->ips.items[i], sizeof *ip) == 0) return (uint16_t)(i + 1);
    }
    if (locals->ips.count < MOST_LOCAL_IPS)
        return ONR_PUSH(locals->heap, &locals->ips, *ip) ? (uint16_t)locals->ips.count : 0;
    uint32_t place = locals->oldest;
    locals->oldest = (place + 1) % MOST_LOCAL_IPS;
    locals->ips.items[place] = *ip;
    return (uint16_t)(place + 1);
}

const onr_local_ip *onr_local_ip_of(const onr_locals *locals, uint16_t number) {
    return number > 0 && number <= locals->ips.count ? &locals->ips.items[number - 1] : NULL;
}

void onr_release_locals(onr_locals *locals) {
    ONR_RELEASE(locals->heap, &locals->ips);
}
