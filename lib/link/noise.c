/* The NX handshake and the cipher of the Noise Protocol Framework, in its own terms. */
#include "link/noise.h"

#include <sodium.h>
#include <string.h>

#include "base/bits.h"
#include "link/cipher.h"

enum {
    KEY = ONR_NOISE_KEY_BYTES,
    TAG = ONR_NOISE_TAG_BYTES,
    NONCE_COUNTER_AT = 4,
    /* The second message: the ephemeral key, the sealed static key, the sealed payload. */
    STATIC_AT = KEY,
    PAYLOAD_AT = STATIC_AT + KEY + TAG
};

void onr_noise_seal(const uint8_t key[32], uint64_t nonce, const uint8_t *ad, size_t ad_size,
                    uint8_t *bytes, size_t size) {
    onr_cipher_input input = {.key = key, .ad = ad, .ad_size = ad_size};
    onr_store64(input.nonce + NONCE_COUNTER_AT, nonce);
    onr_encrypt(&input, bytes, size);
}

bool onr_noise_open(const uint8_t key[32], uint64_t nonce, const uint8_t *ad, size_t ad_size,
                    const uint8_t *sealed, size_t sealed_size, uint8_t *plain) {
    onr_cipher_input input = {.key = key, .ad = ad, .ad_size = ad_size};
    onr_store64(input.nonce + NONCE_COUNTER_AT, nonce);
    return sealed_size >= TAG && onr_decrypt(&input, sealed, sealed_size - TAG, plain);
}

/* Noise's HKDF with two outputs. `first` may be the chaining key itself. */
static void derive(const uint8_t *chaining_key, const uint8_t *input, size_t size, uint8_t *first,
                   uint8_t *second) {
    uint8_t extracted[KEY];
    uint8_t block[KEY + 1] = {1};
    crypto_auth_hmacsha256(extracted, input, size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, extracted);
    memcpy(block, first, KEY);
    block[KEY] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, extracted);
    sodium_memzero(extracted, sizeof extracted);
    sodium_memzero(block, sizeof block);
}

static void mix_hash(onr_noise *n, const uint8_t *bytes, size_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, n->hash, sizeof n->hash);
    if (size > 0) crypto_hash_sha256_update(&state, bytes, size);
    crypto_hash_sha256_final(&state, n->hash);
}

/* MixKey(DH(secret, remote)). In NX each key that it gives is used once, so its nonce is zero. */
static bool mix_exchange(onr_noise *n, const uint8_t *secret, const uint8_t *remote, uint8_t *key) {
    uint8_t shared[KEY];
    bool is_sound = crypto_scalarmult(shared, secret, remote) == 0;
    if (is_sound) derive(n->chaining_key, shared, sizeof shared, n->chaining_key, key);
    sodium_memzero(shared, sizeof shared);
    return is_sound;
}

static void encrypt_and_hash(onr_noise *n, const uint8_t *key, const uint8_t *plain, size_t size,
                             uint8_t *out) {
    if (size > 0) memmove(out, plain, size);
    onr_noise_seal(key, 0, n->hash, sizeof n->hash, out, size);
    mix_hash(n, out, size + TAG);
}

static bool decrypt_and_hash(onr_noise *n, const uint8_t *key, const uint8_t *sealed, size_t size,
                             uint8_t *plain) {
    if (!onr_noise_open(key, 0, n->hash, sizeof n->hash, sealed, size, plain)) return false;
    mix_hash(n, sealed, size);
    return true;
}

static void mix_first(onr_noise *n, const uint8_t *ephemeral_public) {
    mix_hash(n, ephemeral_public, KEY);
    mix_hash(n, NULL, 0); /* the payload counts, though it is empty */
}

static void split(const onr_noise *n, onr_noise_keys *keys) {
    derive(n->chaining_key, (const uint8_t *)"", 0, keys->to_server, keys->to_client);
}

void onr_noise_start(onr_noise *n, const uint8_t *prologue, size_t size) {
    /* The name is exactly as long as a hash, so it is neither padded nor hashed. */
    static const char name[] = "Noise_NX_25519_ChaChaPoly_SHA256";
    *n = (onr_noise){0};
    memcpy(n->hash, name, sizeof n->hash);
    memcpy(n->chaining_key, name, sizeof n->chaining_key);
    mix_hash(n, prologue, size);
}

void onr_noise_write_first(onr_noise *n, const uint8_t ephemeral_secret[32], uint8_t out[32]) {
    memcpy(n->ephemeral_secret, ephemeral_secret, KEY);
    crypto_scalarmult_base(out, n->ephemeral_secret);
    mix_first(n, out);
}

bool onr_noise_respond(onr_noise *n, const uint8_t first[32], const uint8_t ephemeral_secret[32],
                       const uint8_t static_secret[32], const uint8_t static_public[32],
                       const uint8_t *payload, size_t payload_size, uint8_t *out,
                       onr_noise_keys *keys) {
    uint8_t key[KEY];
    mix_first(n, first);
    crypto_scalarmult_base(out, ephemeral_secret);
    mix_hash(n, out, KEY);
    bool is_sound = mix_exchange(n, ephemeral_secret, first, key);
    if (is_sound) {
        encrypt_and_hash(n, key, static_public, KEY, out + STATIC_AT);
        is_sound = mix_exchange(n, static_secret, first, key);
    }
    if (is_sound) {
        encrypt_and_hash(n, key, payload, payload_size, out + PAYLOAD_AT);
        split(n, keys);
    }
    sodium_memzero(key, sizeof key);
    sodium_memzero(n, sizeof *n);
    return is_sound;
}

bool onr_noise_read_second(const onr_noise *n, const uint8_t *message, size_t size,
                           uint8_t server_key[32], uint8_t *payload, onr_noise_keys *keys) {
    if (size < ONR_NOISE_SECOND_BYTES) return false;
    onr_noise trial = *n; /* anyone can send a damaged message, and it must not spoil the state */
    uint8_t key[KEY];
    uint8_t claimed[KEY];
    mix_hash(&trial, message, KEY);
    bool is_sound = mix_exchange(&trial, trial.ephemeral_secret, message, key) &&
                    decrypt_and_hash(&trial, key, message + STATIC_AT, KEY + TAG, claimed) &&
                    mix_exchange(&trial, trial.ephemeral_secret, claimed, key) &&
                    decrypt_and_hash(&trial, key, message + PAYLOAD_AT, size - PAYLOAD_AT, payload);
    if (is_sound) {
        memcpy(server_key, claimed, KEY);
        split(&trial, keys);
    }
    sodium_memzero(key, sizeof key);
    sodium_memzero(&trial, sizeof trial);
    return is_sound;
}
