/// @file
/// Server keys, the signed tickets with which a matchmaker admits players, and untrusted text.
///
/// Only onrep_server_key needs a world. The rest may be called from any thread.
#ifndef ONREP_SECURITY_H
#define ONREP_SECURITY_H

#include "base.h"

ONREP_BEGIN

/// The sizes of keys and tickets.
enum onrep_security_size {
    ONREP_KEY_BYTES = 32,           ///< Any key, secret or public.
    ONREP_KEY_TEXT_BYTES = 128,     ///< Enough for a key as text, with its terminator.
    ONREP_SIGNED_TICKET_BYTES = 128 ///< Enough for a ticket from onrep_ticket_issue.
};

/// What a key is for. A key's bytes do not tell, so each call is told.
enum onrep_key_kind {
    ONREP_KEY_SERVER_SECRET = 1, ///< For onrep_world_desc::secret_key. An X25519 scalar.
    ONREP_KEY_SERVER_PUBLIC = 2, ///< For onrep_world_desc::pinned_key.
    ONREP_KEY_ISSUER_SECRET = 3, ///< For onrep_ticket_desc::secret_key. An Ed25519 seed.
    ONREP_KEY_ISSUER_PUBLIC = 4  ///< For onrep_world_desc::issuer_key.
};

/// What a ticket says, and who signs it.
typedef struct onrep_ticket_desc {
    uint32_t size;      ///< sizeof(onrep_ticket_desc).
    uint32_t reserved;  ///< Zero.
    uint64_t player_id; ///< What onrep_player_id_of gives for the peer that presents the ticket.
    /// Required: when it stops working, in seconds since 1970. A minute from now is usual.
    double expires_at;
    const uint8_t *secret_key; ///< Required: ONREP_KEY_BYTES, the issuer's secret key.
    /// ONREP_KEY_BYTES, the public key of the one server that takes the ticket. With NULL it works
    /// once on each server that trusts the issuer.
    const uint8_t *server_key;
} onrep_ticket_desc;

/// Fills `bytes` from the system's randomness: for a guest's ticket, or a shuffle that no player
/// can predict.
ONREP_API onrep_result onrep_random_bytes(void *bytes, uint32_t size, onrep_error *error);

/// Copies as much of a terminated text as fits, terminated, with `?` for each control character and
/// each byte that is not UTF-8, so that a player's words are safe to print. Returns `copy`, never
/// NULL.
ONREP_API const char *onrep_printable(const char *text, char *copy, uint32_t capacity);

/// Makes a key pair from the system's randomness, in ONREP_KEY_BYTES at each pointer. `kind` is
/// ONREP_KEY_SERVER_SECRET or ONREP_KEY_ISSUER_SECRET.
ONREP_API onrep_result onrep_key_generate(uint32_t kind, uint8_t *secret_key, uint8_t *public_key,
                                          onrep_error *error);

/// Writes the public key that belongs to a secret key of this `kind`, an onrep_key_kind. Each is
/// ONREP_KEY_BYTES.
ONREP_API onrep_result onrep_key_public(uint32_t kind, const uint8_t *secret_key,
                                        uint8_t *public_key, onrep_error *error);

/// Writes the ONREP_KEY_BYTES of a key as one terminated line of ASCII without a line end, which
/// names its `kind`, an onrep_key_kind, and has a checksum. Every later version reads it. A
/// `capacity` of ONREP_KEY_TEXT_BYTES is enough.
ONREP_API onrep_result onrep_key_to_text(uint32_t kind, const uint8_t *key, char *text,
                                         uint32_t capacity, onrep_error *error);

/// Reads the ONREP_KEY_BYTES of a key from terminated text, in any letter case, past a UTF-8 byte
/// order mark and white space. `kind` is an onrep_key_kind. A key of another kind or with a typing
/// mistake fails with ONREP_ERROR_VALUE. A failure leaves `key` as it is, and its message never
/// quotes the text.
ONREP_API onrep_result onrep_key_from_text(uint32_t kind, const char *text, uint8_t *key,
                                           onrep_error *error);

/// Signs a ticket for onrep_world_desc::ticket, and leaves its length in `*ticket_size`. Each call
/// gives a different one, which a server takes once. Whoever holds it can use it, so hand it to the
/// player over a secure channel. A `capacity` of ONREP_SIGNED_TICKET_BYTES is enough.
ONREP_API onrep_result onrep_ticket_issue(const onrep_ticket_desc *desc, uint8_t *ticket,
                                          uint32_t capacity, uint32_t *ticket_size,
                                          onrep_error *error);

/// Copies a server's public key, for clients to pin, into ONREP_KEY_BYTES at `key`. On a client
/// that has joined it gives the key that the server proved, which the game can pin from then on.
ONREP_API onrep_result onrep_server_key(onrep_world *world, uint8_t *key);

ONREP_END
#endif
