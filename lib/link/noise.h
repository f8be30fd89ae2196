/* Noise_NX_25519_ChaChaPoly_SHA256: two messages, in which the server proves its key.
 *
 *     client -> server    e
 *     server -> client    e, ee, s, es
 *
 * Nothing here draws random numbers or allocates. The caller wipes the structs that it holds. */
#ifndef ONR_LINK_NOISE_H
#define ONR_LINK_NOISE_H

#include "base/compiler.h"

enum {
    ONR_NOISE_KEY_BYTES = 32,
    ONR_NOISE_TAG_BYTES = 16,
    ONR_NOISE_FIRST_BYTES = 32,
    ONR_NOISE_SECOND_BYTES = 96 /* without its payload */
};

/* A handshake in progress. It may be copied. */
typedef struct onr_noise {
    uint8_t hash[32], chaining_key[32];
    uint8_t ephemeral_secret[32]; /* the client's */
} onr_noise;

typedef struct onr_noise_keys {
    uint8_t to_server[32], to_client[32];
} onr_noise_keys;

void onr_noise_start(onr_noise *n, const uint8_t *prologue, size_t size);

/* The client's message, which has no payload. */
void onr_noise_write_first(onr_noise *n, const uint8_t ephemeral_secret[32], uint8_t out[32]);

/* Reads the client's message, writes ONR_NOISE_SECOND_BYTES + `payload_size` to `out`, and wipes
 * `n`. False if the client's key is of low order. */
bool onr_noise_respond(onr_noise *n, const uint8_t first[32], const uint8_t ephemeral_secret[32],
                       const uint8_t static_secret[32], const uint8_t static_public[32],
                       const uint8_t *payload, size_t payload_size, uint8_t *out,
                       onr_noise_keys *keys);

/* `payload` has room for `size` - ONR_NOISE_SECOND_BYTES. False if the message is damaged, and then
 * `server_key` and `keys` are untouched, and another message can be tried. */
bool onr_noise_read_second(const onr_noise *n, const uint8_t *message, size_t size,
                           uint8_t server_key[32], uint8_t *payload, onr_noise_keys *keys);

/* Encrypts `size` bytes in place, and appends the tag. A key must never see a nonce twice. */
void onr_noise_seal(const uint8_t key[32], uint64_t nonce, const uint8_t *ad, size_t ad_size,
                    uint8_t *bytes, size_t size);

/* Writes `sealed_size` - ONR_NOISE_TAG_BYTES to `plain`. A failure may overwrite them too, so a
 * caller that may try another key or nonce must not open in place. */
bool onr_noise_open(const uint8_t key[32], uint64_t nonce, const uint8_t *ad, size_t ad_size,
                    const uint8_t *sealed, size_t sealed_size, uint8_t *plain);

#endif
