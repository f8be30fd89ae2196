/* One call for the key stream and one for the MAC, over a buffer that suits both:
 *
 *     0          32              64
 *     | MAC's key | ... padded ad | message, padded | the two sizes | ...
 *
 * The stream's first block gives the MAC's key, and the message takes the blocks after it. */
#include "link/cipher.h"

#include <sodium.h>
#include <string.h>

#include "base/bits.h"

enum { CIPHER_BLOCK = 64, MAC_KEY_BYTES = 32, MAC_BLOCK = 16, CIPHER_BUFFER_BYTES = 1536 };
enum { FOUR_BLOCKS = 4 * CIPHER_BLOCK, EIGHT_BLOCKS = 8 * CIPHER_BLOCK };

/* Beyond these the buffer is too short, and libsodium's own is as quick. */
enum {
    MOST_AD_BYTES = CIPHER_BLOCK - MAC_KEY_BYTES,
    MOST_MESSAGE_BYTES = CIPHER_BUFFER_BYTES - CIPHER_BLOCK - 2 * MAC_BLOCK
};

static size_t round_up_to(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

/* libsodium makes four or eight blocks side by side, in about the time of two single ones. */
static size_t stream_bytes_for(size_t size) {
    size_t length = CIPHER_BLOCK + size, rest = length % EIGHT_BLOCKS;
    return round_up_to(length, rest <= CIPHER_BLOCK  ? CIPHER_BLOCK
                               : rest <= FOUR_BLOCKS ? FOUR_BLOCKS
                                                     : EIGHT_BLOCKS);
}

/* Leaves the message in `buffer`, and in `crypted` the MAC's key and the message's other form. */
static void run_stream(const onr_cipher_input *input, const uint8_t *message, size_t size,
                       uint8_t *buffer, uint8_t *crypted) {
    size_t length = stream_bytes_for(size);
    memset(buffer, 0, length);
    if (size > 0) memcpy(buffer + CIPHER_BLOCK, message, size);
    crypto_stream_chacha20_ietf_xor(crypted, buffer, length, input->nonce, input->key);
}

/* `buffer` has the encrypted message. Wipes the key. */
static void make_tag(const onr_cipher_input *input, uint8_t *buffer, size_t size, uint8_t *mac_key,
                     uint8_t tag[ONR_MAC_BYTES]) {
    uint8_t *start = buffer + CIPHER_BLOCK - round_up_to(input->ad_size, MAC_BLOCK);
    uint8_t *sizes = buffer + CIPHER_BLOCK + round_up_to(size, MAC_BLOCK);
    memset(buffer + MAC_KEY_BYTES, 0, MOST_AD_BYTES);
    if (input->ad_size > 0) memcpy(start, input->ad, input->ad_size);
    memset(buffer + CIPHER_BLOCK + size, 0, MAC_BLOCK);
    onr_store64(sizes, input->ad_size);
    onr_store64(sizes + 8, size);
    crypto_onetimeauth_poly1305(tag, start, (size_t)(sizes + MAC_BLOCK - start), mac_key);
    sodium_memzero(mac_key, MAC_KEY_BYTES);
}

static bool fits_buffer(const onr_cipher_input *input, size_t size) {
    return input->ad_size <= MOST_AD_BYTES && size <= MOST_MESSAGE_BYTES;
}

void onr_encrypt(const onr_cipher_input *input, uint8_t *bytes, size_t size) {
    if (!fits_buffer(input, size)) {
        crypto_aead_chacha20poly1305_ietf_encrypt(bytes, NULL, bytes, size, input->ad,
                                                  input->ad_size, NULL, input->nonce, input->key);
        return;
    }
    uint8_t buffer[CIPHER_BUFFER_BYTES];
    run_stream(input, bytes, size, buffer, buffer);
    memcpy(bytes, buffer + CIPHER_BLOCK, size);
    make_tag(input, buffer, size, buffer, bytes + size);
}

bool onr_decrypt(const onr_cipher_input *input, const uint8_t *sealed, size_t size,
                 uint8_t *plain) {
    if (!fits_buffer(input, size)) {
        return crypto_aead_chacha20poly1305_ietf_decrypt(
                   plain, NULL, NULL, sealed, size + ONR_MAC_BYTES, input->ad, input->ad_size,
                   input->nonce, input->key) == 0;
    }
    uint8_t buffer[CIPHER_BUFFER_BYTES], opened[CIPHER_BUFFER_BYTES], tag[ONR_MAC_BYTES];
    run_stream(input, sealed, size, buffer, opened);
    make_tag(input, buffer, size, opened, tag);
    bool is_sound = crypto_verify_16(tag, sealed + size) == 0;
    sodium_memzero(tag, sizeof tag); /* it would be a forger's right answer */
    if (is_sound && size > 0) memcpy(plain, opened + CIPHER_BLOCK, size);
    return is_sound;
}
