/* One certificate with its key: read from files, or made here. */
#ifndef ONR_WEB_CERTIFICATE_H
#define ONR_WEB_CERTIFICATE_H

#include <gnutls/gnutls.h>

#include "base/heap.h"

enum { ONR_HASH_TEXT_BYTES = 65 };

/* A connection holds on to the one that it began with. */
typedef struct onr_certificate {
    gnutls_certificate_credentials_t credentials;
    uint32_t holders;
    int key_type;                   /* a gnutls_pk_algorithm_t, of one that was read */
    char hash[ONR_HASH_TEXT_BYTES]; /* SHA-256 in hex, of one that was made here */
} onr_certificate;

/* Each returns one with one holder, or NULL. Times are in seconds since 1970. */
onr_certificate *onr_certificate_read(onr_heap *heap, const char *chain_file, const char *key_file,
                                      onrep_error *error);
onr_certificate *onr_certificate_make(onr_heap *heap, int64_t from, int64_t until,
                                      onrep_error *error);

/* Does nothing with NULL. */
void onr_certificate_let_go(onr_heap *heap, onr_certificate *certificate);

#endif
