/* ChaCha20-Poly1305 as in RFC 8439, put together from libsodium's two parts. On messages as short
 * as packets, libsodium's own composition spends half its time on small calls and on part blocks.
 */
#ifndef ONR_LINK_CIPHER_H
#define ONR_LINK_CIPHER_H

#include "base/compiler.h"

enum { ONR_NONCE_BYTES = 12, ONR_MAC_BYTES = 16 };

typedef struct onr_cipher_input {
    const uint8_t *key; /* 32 bytes */
    uint8_t nonce[ONR_NONCE_BYTES];
    const uint8_t *ad; /* what is authenticated, but not encrypted */
    size_t ad_size;
} onr_cipher_input;

/* Encrypts in place, and appends the tag. */
void onr_encrypt(const onr_cipher_input *input, uint8_t *bytes, size_t size);

/* The tag follows the `size` bytes at `sealed`. After a failure, `plain` holds nothing of use. */
bool onr_decrypt(const onr_cipher_input *input, const uint8_t *sealed, size_t size, uint8_t *plain);

#endif
