/* Fills the payloads of one pass over a link. */
#ifndef ONR_CONNECTION_PACKER_H
#define ONR_CONNECTION_PACKER_H

#include "base/bits.h"
#include "link/link.h"

/* Set the first two members, and leave the rest zero. */
typedef struct onr_packer {
    onr_link *link;
    onr_writer *payload; /* has room for a whole one, so that writing it cannot fail */
    uint8_t *bytes;      /* NULL unless a packet is open */
    uint32_t room;
    uint64_t packet;
} onr_packer;

static inline bool onr_fits(const onr_packer *packer, size_t bits) {
    return packer->bytes && packer->payload->bits + bits <= (size_t)packer->room * 8;
}

/* Starts another payload, unless the open one has room for so many more bits. */
void onr_make_room(onr_packer *packer, size_t bits);

/* Sends the open payload, if there is one. */
void onr_seal_payload(onr_packer *packer);

#endif
