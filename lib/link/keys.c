/* Making keys, and storing them as text:
 *
 *     onrep1-server-public-<64 hex digits: the key><8 hex digits: the checksum>
 *
 * The checksum is the start of the SHA-256 of the label, in lower case, and the key's bytes. */
#include "link/keys.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "onrep/security.h"

enum {
    LABEL_LENGTH = sizeof "onrep1-server-public-" - 1,
    CHECKSUM_BYTES = 4,
    BODY_BYTES = ONREP_KEY_BYTES + CHECKSUM_BYTES,
    DIGITS = 2 * BODY_BYTES,
    TEXT_BYTES = LABEL_LENGTH + DIGITS + 1
};

static const struct {
    char label[LABEL_LENGTH + 1];
    const char *name;
} kinds[] = {
    [ONREP_KEY_SERVER_SECRET] = {"onrep1-server-secret-", "a server's secret key"},
    [ONREP_KEY_SERVER_PUBLIC] = {"onrep1-server-public-", "a server's public key"},
    [ONREP_KEY_ISSUER_SECRET] = {"onrep1-issuer-secret-", "an issuer's secret key"},
    [ONREP_KEY_ISSUER_PUBLIC] = {"onrep1-issuer-public-", "an issuer's public key"},
};

onrep_result onr_start_sodium(onrep_error *error) {
    if (sodium_init() >= 0) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_SYSTEM, "libsodium did not start");
}

onrep_result onr_check_secret_key(const uint8_t *key, const char *name, onrep_error *error) {
    if (!sodium_is_zero(key, ONREP_KEY_BYTES)) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_ARGUMENT,
                    "%s is all zeros, which is no secret; make one with onrep_key_generate", name);
}

static onrep_result check_pair(uint32_t kind, const uint8_t *secret_key, const uint8_t *public_key,
                               onrep_error *error) {
    if (kind != ONREP_KEY_SERVER_SECRET && kind != ONREP_KEY_ISSUER_SECRET) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "kind is %u; pass ONREP_KEY_SERVER_SECRET or ONREP_KEY_ISSUER_SECRET",
                        kind);
    }
    if (!secret_key || !public_key) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "%s is NULL; pass ONREP_KEY_BYTES bytes",
                        secret_key ? "public_key" : "secret_key");
    }
    return onr_start_sodium(error);
}

onrep_result onrep_key_public(uint32_t kind, const uint8_t *secret_key, uint8_t *public_key,
                              onrep_error *error) {
    onrep_result result = check_pair(kind, secret_key, public_key, error);
    if (result == ONREP_OK) result = onr_check_secret_key(secret_key, "secret_key", error);
    if (result != ONREP_OK) return result;
    if (kind == ONREP_KEY_SERVER_SECRET) {
        crypto_scalarmult_base(public_key, secret_key);
    } else {
        uint8_t signing_key[crypto_sign_SECRETKEYBYTES];
        crypto_sign_seed_keypair(public_key, signing_key, secret_key);
        sodium_memzero(signing_key, sizeof signing_key);
    }
    return ONREP_OK;
}

onrep_result onrep_random_bytes(void *bytes, uint32_t size, onrep_error *error) {
    if (!bytes) return onr_fail(error, ONREP_ERROR_ARGUMENT, "%s: bytes is NULL", __func__);
    onrep_result result = onr_start_sodium(error);
    if (result == ONREP_OK) randombytes_buf(bytes, size);
    return result;
}

onrep_result onrep_key_generate(uint32_t kind, uint8_t *secret_key, uint8_t *public_key,
                                onrep_error *error) {
    onrep_result result = check_pair(kind, secret_key, public_key, error);
    if (result != ONREP_OK) return result;
    randombytes_buf(secret_key, ONREP_KEY_BYTES);
    return onrep_key_public(kind, secret_key, public_key, error);
}

static onrep_result check_conversion(uint32_t kind, const uint8_t *key, const char *text,
                                     onrep_error *error) {
    if (kind == 0 || kind >= ONREP_COUNT(kinds))
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "kind is %u; pass an onrep_key_kind", kind);
    if (!key || !text)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "%s is NULL", key ? "text" : "key");
    return onr_start_sodium(error);
}

static void write_checksum(uint32_t kind, const uint8_t *key, uint8_t *checksum) {
    crypto_hash_sha256_state state;
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const uint8_t *)kinds[kind].label, LABEL_LENGTH);
    crypto_hash_sha256_update(&state, key, ONREP_KEY_BYTES);
    crypto_hash_sha256_final(&state, hash);
    memcpy(checksum, hash, CHECKSUM_BYTES);
}

onrep_result onrep_key_to_text(uint32_t kind, const uint8_t *key, char *text, uint32_t capacity,
                               onrep_error *error) {
    onrep_result result = check_conversion(kind, key, text, error);
    bool is_secret = kind == ONREP_KEY_SERVER_SECRET || kind == ONREP_KEY_ISSUER_SECRET;
    if (result == ONREP_OK && is_secret) result = onr_check_secret_key(key, "key", error);
    if (result != ONREP_OK) return result;
    if (capacity < TEXT_BYTES) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "capacity is %u, and the key's text takes %d; pass ONREP_KEY_TEXT_BYTES",
                        capacity, TEXT_BYTES);
    }
    uint8_t body[BODY_BYTES];
    memcpy(body, key, ONREP_KEY_BYTES);
    write_checksum(kind, key, body + ONREP_KEY_BYTES);
    memcpy(text, kinds[kind].label, LABEL_LENGTH);
    sodium_bin2hex(text + LABEL_LENGTH, DIGITS + 1, body, sizeof body);
    sodium_memzero(body, sizeof body);
    return ONREP_OK;
}

/* `start` is in lower case. Not tolower, which follows the locale. */
static bool starts_with(const char *text, const char *start) {
    for (; *start; text++, start++) {
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *start) return false;
    }
    return true;
}

static onrep_result explain_label(uint32_t kind, const char *text, onrep_error *error) {
    const char *what = "is not an onrep key";
    for (uint32_t other = 1; other < ONREP_COUNT(kinds); other++) {
        if (!starts_with(text, kinds[other].label)) continue;
        return onr_fail(error, ONREP_ERROR_VALUE, "the text is %s, but %s is needed here",
                        kinds[other].name, kinds[kind].name);
    }
    if (*text == '\0') {
        what = "is empty";
    } else if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
        what = "is UTF-16 and must be saved as UTF-8";
    } else if (starts_with(text, "onrep") && text[5] >= '1' && text[5] <= '9' &&
               !starts_with(text, "onrep1-")) {
        what = "is a key from a newer version of onrep";
    }
    return onr_fail(error, ONREP_ERROR_VALUE, "the text %s; %s starts with \"%s\"", what,
                    kinds[kind].name, kinds[kind].label);
}

/* White space may fall anywhere, since mail and terminals wrap long lines. */
static onrep_result read_digits(const char *text, char *digits, onrep_error *error) {
    size_t count = 0;
    for (; *(text = onr_skip_blanks(text)); text++) {
        if (count == DIGITS) {
            return onr_fail(error, ONREP_ERROR_VALUE,
                            "more follows the key's %d digits; give one key and nothing else",
                            DIGITS);
        }
        digits[count++] = *text;
    }
    if (count == DIGITS) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_VALUE, "the key has %u of its %d digits; copy all of it",
                    (unsigned)count, DIGITS);
}

static onrep_result decode(uint32_t kind, const char *digits, uint8_t *body, onrep_error *error) {
    if (sodium_hex2bin(body, BODY_BYTES, digits, DIGITS, NULL, NULL, NULL) != 0) {
        return onr_fail(error, ONREP_ERROR_VALUE,
                        "the key has a character that is not 0 to 9 or a to f; copy it again");
    }
    uint8_t checksum[CHECKSUM_BYTES];
    write_checksum(kind, body, checksum);
    if (sodium_memcmp(checksum, body + ONREP_KEY_BYTES, CHECKSUM_BYTES) == 0) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_VALUE, "the key does not match its checksum; copy it again");
}

onrep_result onrep_key_from_text(uint32_t kind, const char *text, uint8_t *key,
                                 onrep_error *error) {
    onrep_result result = check_conversion(kind, key, text, error);
    if (result != ONREP_OK) return result;
    text = onr_skip_blanks(text);
    if (!starts_with(text, kinds[kind].label)) return explain_label(kind, text, error);

    char digits[DIGITS];
    uint8_t body[BODY_BYTES];
    result = read_digits(text + LABEL_LENGTH, digits, error);
    if (result == ONREP_OK) result = decode(kind, digits, body, error);
    if (result == ONREP_OK) memcpy(key, body, ONREP_KEY_BYTES);
    sodium_memzero(digits, sizeof digits);
    sodium_memzero(body, sizeof body);
    return result;
}
