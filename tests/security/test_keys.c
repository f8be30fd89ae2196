/* Key pairs, and the text in which they are stored. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>

#include "onrep/security.h"

/* Files hold these, so they must open for ever. Both secrets are the bytes 0 to 31. The texts were
 * made with Python's hashlib and cryptography, not with this library. */
static const char *const stored[] = {
    [ONREP_KEY_SERVER_SECRET] =
        "onrep1-server-secret-"
        "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1fef0f227e",
    [ONREP_KEY_SERVER_PUBLIC] =
        "onrep1-server-public-"
        "8f40c5adb68f25624ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285fca006006",
    [ONREP_KEY_ISSUER_SECRET] =
        "onrep1-issuer-secret-"
        "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f9f44f820",
    [ONREP_KEY_ISSUER_PUBLIC] =
        "onrep1-issuer-public-"
        "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8311af952",
};

static void assert_text(uint32_t kind, const uint8_t *key) {
    char text[ONREP_KEY_TEXT_BYTES];
    assert_int_equal(onrep_key_to_text(kind, key, text, sizeof text, NULL), ONREP_OK);
    assert_string_equal(text, stored[kind]);
}

static void assert_unreadable(uint32_t kind, const char *text, const char *words) {
    const uint8_t untouched[ONREP_KEY_BYTES] = {0};
    uint8_t key[ONREP_KEY_BYTES] = {0};
    onrep_error error = {0};
    assert_int_equal(onrep_key_from_text(kind, text, key, &error), ONREP_ERROR_VALUE);
    if (!strstr(error.message, words)) fail_msg("\"%s\" lacks \"%s\"", error.message, words);
    assert_null(strstr(error.message, "0001020304"));
    assert_memory_equal(key, untouched, sizeof key);
}

static void stored_keys_open_and_give_their_public_keys(void **state) {
    (void)state;
    for (uint32_t kind = ONREP_KEY_SERVER_SECRET; kind <= ONREP_KEY_ISSUER_SECRET; kind += 2) {
        uint8_t secret[ONREP_KEY_BYTES];
        uint8_t derived[ONREP_KEY_BYTES];
        uint8_t read[ONREP_KEY_BYTES];
        assert_int_equal(onrep_key_from_text(kind, stored[kind], secret, NULL), ONREP_OK);
        for (uint32_t i = 0; i < ONREP_KEY_BYTES; i++) assert_int_equal(secret[i], i);
        assert_int_equal(onrep_key_public(kind, secret, derived, NULL), ONREP_OK);
        assert_int_equal(onrep_key_from_text(kind + 1, stored[kind + 1], read, NULL), ONREP_OK);
        assert_memory_equal(read, derived, sizeof read);
        assert_text(kind, secret);
        assert_text(kind + 1, derived);
    }
}

static void generated_pairs_match_and_differ(void **state) {
    (void)state;
    for (uint32_t kind = ONREP_KEY_SERVER_SECRET; kind <= ONREP_KEY_ISSUER_SECRET; kind += 2) {
        uint8_t secrets[2][ONREP_KEY_BYTES];
        uint8_t given[ONREP_KEY_BYTES];
        uint8_t derived[ONREP_KEY_BYTES];
        for (int i = 0; i < 2; i++) {
            assert_int_equal(onrep_key_generate(kind, secrets[i], given, NULL), ONREP_OK);
            assert_int_equal(onrep_key_public(kind, secrets[i], derived, NULL), ONREP_OK);
            assert_memory_equal(given, derived, sizeof given);
        }
        assert_memory_not_equal(secrets[0], secrets[1], ONREP_KEY_BYTES);
    }
}

static void text_survives_editors_and_mail(void **state) {
    (void)state;
    const char *text =
        "\xEF\xBB\xBF \r\n\tONREP1-Server-Public-8F40C5ADB68F25624AE5B214EA767A6E\r\n"
        "  c94d829d3d7b5e1ad1ba6f3e2138285fca006006\xC2\xA0\xE2\x80\x8B \r\n\r\n";
    uint8_t key[ONREP_KEY_BYTES];
    assert_int_equal(onrep_key_from_text(ONREP_KEY_SERVER_PUBLIC, text, key, NULL), ONREP_OK);
    assert_text(ONREP_KEY_SERVER_PUBLIC, key);
}

static void wrong_text_says_what_is_wrong(void **state) {
    (void)state;
    const uint32_t kind = ONREP_KEY_SERVER_PUBLIC;
    assert_unreadable(kind, " \r\n", "empty");
    assert_unreadable(kind, "hunter2", "not an onrep key");
    assert_unreadable(kind, "\xFF\xFEo", "UTF-16");
    assert_unreadable(kind, "onrep2-server-public-00", "newer version");
    assert_unreadable(kind, "onrep1-server-public-8f40", "4 of its 72 digits");
    assert_unreadable(kind, stored[ONREP_KEY_SERVER_SECRET],
                      "is a server's secret key, but a server's public key is needed");
    char text[2 * ONREP_KEY_TEXT_BYTES];
    (void)snprintf(text, sizeof text, "%s\n%s", stored[kind], stored[kind]);
    assert_unreadable(kind, text, "one key and nothing else");
    (void)snprintf(text, sizeof text, "onrep1-server-public-%s",
                   strrchr(stored[ONREP_KEY_SERVER_SECRET], '-') + 1);
    assert_unreadable(kind, text, "checksum");
}

static void every_mistyped_or_missing_digit_is_caught(void **state) {
    (void)state;
    const char *good = stored[ONREP_KEY_SERVER_SECRET];
    for (size_t at = strlen("onrep1-server-secret-"); good[at]; at++) {
        char text[ONREP_KEY_TEXT_BYTES];
        memcpy(text, good, strlen(good) + 1);
        text[at] = good[at] == '7' ? '1' : '7';
        assert_unreadable(ONREP_KEY_SERVER_SECRET, text, "checksum");
        text[at] = 'o';
        assert_unreadable(ONREP_KEY_SERVER_SECRET, text, "not 0 to 9 or a to f");
        text[at] = '\0';
        assert_unreadable(ONREP_KEY_SERVER_SECRET, text, "copy all of it");
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    uint8_t key[ONREP_KEY_BYTES] = {0};
    char text[ONREP_KEY_TEXT_BYTES];
    const onrep_result results[] = {
        onrep_key_generate(ONREP_KEY_SERVER_PUBLIC, key, key, NULL),
        onrep_key_generate(ONREP_KEY_SERVER_SECRET, NULL, key, NULL),
        onrep_key_public(ONREP_KEY_ISSUER_SECRET, key, NULL, NULL),
        onrep_key_to_text(0, key, text, sizeof text, NULL),
        onrep_key_to_text(ONREP_KEY_SERVER_PUBLIC, key, text, (uint32_t)strlen(stored[1]), NULL),
        onrep_key_from_text(5, stored[1], key, NULL),
        onrep_key_from_text(ONREP_KEY_SERVER_PUBLIC, NULL, key, NULL),
    };
    for (uint32_t i = 0; i < ONREP_COUNT(results); i++)
        assert_int_equal(results[i], ONREP_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_keys_open_and_give_their_public_keys),
        cmocka_unit_test(generated_pairs_match_and_differ),
        cmocka_unit_test(text_survives_editors_and_mail),
        cmocka_unit_test(wrong_text_says_what_is_wrong),
        cmocka_unit_test(every_mistyped_or_missing_digit_is_caught),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
