/* What keys and tickets share. The rest of keys.c is public: see onrep/security.h. */
#ifndef ONR_LINK_KEYS_H
#define ONR_LINK_KEYS_H

#include "base/error.h"

/* Comes before any use of libsodium in a call that has no world. */
onrep_result onr_start_sodium(onrep_error *error);

#endif
