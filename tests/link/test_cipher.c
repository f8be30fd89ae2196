/* The packets' cipher against libsodium's own ChaCha20-Poly1305. */
#include <sodium.h>

#include "link/cipher.h"
#include "support/test.h"

enum { LONGEST = 1600, LONGEST_AD = 40 };

typedef struct sample {
    uint8_t key[32], nonce[ONR_NONCE_BYTES], ad[LONGEST_AD], plain[LONGEST];
} sample;

static onr_cipher_input draw_sample(sample *drawn, size_t size, size_t ad_size) {
    uint8_t seed[randombytes_SEEDBYTES] = {(uint8_t)size, (uint8_t)(size >> 8), (uint8_t)ad_size};
    randombytes_buf_deterministic(drawn, sizeof *drawn, seed);
    onr_cipher_input input = {.key = drawn->key, .ad = drawn->ad, .ad_size = ad_size};
    memcpy(input.nonce, drawn->nonce, sizeof input.nonce);
    return input;
}

static void every_length_gives_libsodiums_bytes(void **state) {
    static const size_t ad_sizes[] = {0, 1, 12, 16, 17, 32, 33};
    (void)state;
    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t i = 0; i < ONREP_COUNT(ad_sizes); i++) {
            sample drawn;
            onr_cipher_input input = draw_sample(&drawn, size, ad_sizes[i]);
            uint8_t ours[LONGEST + ONR_MAC_BYTES], theirs[LONGEST + ONR_MAC_BYTES], opened[LONGEST];
            crypto_aead_chacha20poly1305_ietf_encrypt(theirs, NULL, drawn.plain, size, input.ad,
                                                      input.ad_size, NULL, input.nonce, input.key);
            memcpy(ours, drawn.plain, size);
            onr_encrypt(&input, ours, size);
            assert_memory_equal(ours, theirs, size + ONR_MAC_BYTES);
            assert_true(onr_decrypt(&input, theirs, size, opened));
            assert_memory_equal(opened, drawn.plain, size);
        }
    }
}

static void a_change_to_any_bit_is_noticed(void **state) {
    enum { SIZE = 70, AD_SIZE = 12 };
    (void)state;
    sample drawn;
    onr_cipher_input input = draw_sample(&drawn, SIZE, AD_SIZE);
    uint8_t *sealed = drawn.plain, opened[SIZE];
    onr_encrypt(&input, sealed, SIZE);
    for (size_t bit = 0; bit < (size_t)(AD_SIZE + SIZE + ONR_MAC_BYTES) * 8; bit++) {
        uint8_t *byte = bit / 8 < AD_SIZE ? &drawn.ad[bit / 8] : &sealed[bit / 8 - AD_SIZE];
        *byte ^= (uint8_t)(1 << bit % 8);
        assert_false(onr_decrypt(&input, sealed, SIZE, opened));
        *byte ^= (uint8_t)(1 << bit % 8);
    }
    assert_false(onr_decrypt(&input, sealed, SIZE - 1, opened));
    assert_true(onr_decrypt(&input, sealed, SIZE, opened));
}

int main(void) {
    if (sodium_init() < 0) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_gives_libsodiums_bytes),
        cmocka_unit_test(a_change_to_any_bit_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
