/// @file
/// Server keys, and the signed tickets with which a matchmaker admits players.
#ifndef ONREP_SECURITY_H
#define ONREP_SECURITY_H

#include "base.h"

ONREP_BEGIN

/// The sizes of keys and tickets.
enum onrep_security_size {
    ONREP_KEY_BYTES = 32 ///< Any key, secret or public.
};

/// Copies a server's public key, for clients to pin, into ONREP_KEY_BYTES at `key`. On a client
/// that has joined it gives the key that the server proved, which the game can pin from then on.
ONREP_API onrep_result onrep_server_key(onrep_world *world, uint8_t *key);

ONREP_END
#endif
