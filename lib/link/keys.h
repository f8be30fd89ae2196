/* What keys and tickets share. The rest of keys.c is public: see onrep/security.h. */
#ifndef ONR_LINK_KEYS_H
#define ONR_LINK_KEYS_H

#include "base/error.h"

/* Comes before any use of libsodium in a call that has no world. */
onrep_result onr_start_sodium(onrep_error *error);

/* Fails if the key is all zeros, as one is that nobody filled in. `name` is for the message. */
onrep_result onr_check_secret_key(const uint8_t *key, const char *name, onrep_error *error);

#endif
