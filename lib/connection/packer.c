/* Opens and seals the link's payloads. */
#include "connection/packer.h"

void onr_seal_payload(onr_packer *packer) {
    if (!packer->bytes) return;
    memcpy(packer->bytes, packer->payload->bytes, onr_writer_size(packer->payload));
    onr_link_seal(packer->link, (uint32_t)onr_writer_size(packer->payload));
    packer->bytes = NULL;
}

void onr_make_room(onr_packer *packer, size_t bits) {
    if (onr_fits(packer, bits)) return;
    onr_seal_payload(packer);
    packer->bytes =
        onr_link_open(packer->link, (uint32_t)((bits + 7) / 8), &packer->room, &packer->packet);
    onr_writer_rewind(packer->payload, 0);
}
