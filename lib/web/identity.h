/* The certificate that a server shows, kept fresh. */
#ifndef ONR_WEB_IDENTITY_H
#define ONR_WEB_IDENTITY_H

#include "web/certificate.h"

/* Set the first three, and leave the rest zero. With no files it makes its own certificates. */
typedef struct onr_identity {
    onr_heap *heap;
    const char *chain_file, *key_file;

    onr_certificate *current;
    onr_certificate *next;  /* made ahead, so that a hash which was handed out outlasts a renewal */
    int64_t current_since;  /* in seconds since 1970 */
    uint64_t files_version; /* as of the last good read */
    char hashes[2 * ONR_HASH_TEXT_BYTES];
} onr_identity;

/* Gets the first certificate, or a new one if that is due. A failure leaves it as it was. */
onrep_result onr_identity_refresh(onr_identity *identity, int64_t now, onrep_error *error);

void onr_identity_release(onr_identity *identity);

#endif
