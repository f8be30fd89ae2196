/* Signed tickets, the checker that takes each once, and passwords. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <sodium.h>
#include <string.h>

#include "link/ticket.h"
#include "onrep/security.h"

enum { NOW = 1900000000, CAPACITY = 16 };

typedef struct fixture {
    onr_heap heap;
    onr_ticket_checker *checker;
    uint8_t secret[ONREP_KEY_BYTES];
} fixture;

typedef struct ticket {
    uint8_t bytes[ONREP_SIGNED_TICKET_BYTES + 1];
    uint32_t size;
} ticket;

static int open_checker(void **state) {
    fixture *f = onr_owner_create(sizeof *f, NULL, NULL);
    uint8_t issuer[ONREP_KEY_BYTES];
    for (uint32_t i = 0; i < ONREP_KEY_BYTES; i++) f->secret[i] = (uint8_t)i;
    assert_int_equal(onrep_key_public(ONREP_KEY_ISSUER_SECRET, f->secret, issuer, NULL), ONREP_OK);
    f->checker = onr_ticket_checker_create(&f->heap, issuer);
    onr_ticket_checker_set_capacity(f->checker, CAPACITY);
    *state = f;
    return 0;
}

static int close_checker(void **state) {
    fixture *f = *state;
    onr_ticket_checker_destroy(f->checker);
    onr_owner_destroy(f, sizeof *f);
    return 0;
}

static ticket issue(const fixture *f, double expires_at, const uint8_t *server_key) {
    ticket t = {0};
    const onrep_ticket_desc *desc =
        ONREP_DESC(onrep_ticket_desc, .player_id = 7, .expires_at = expires_at,
                   .secret_key = f->secret, .server_key = server_key);
    assert_int_equal(onrep_ticket_issue(desc, t.bytes, sizeof t.bytes, &t.size, NULL), ONREP_OK);
    return t;
}

static uint64_t take(fixture *f, const ticket *t, const uint8_t *server_key, double now) {
    uint64_t player = 0;
    const char *fault = onr_ticket_redeem(f->checker, t->bytes, t->size, server_key, now, &player);
    if (fault) fail_msg("refused: %s", fault);
    return player;
}

static void assert_refused(fixture *f, const ticket *t, const uint8_t *server_key, double now,
                           const char *words) {
    uint64_t player = 0;
    const char *fault = onr_ticket_redeem(f->checker, t->bytes, t->size, server_key, now, &player);
    if (!fault || !strstr(fault, words)) fail_msg("%s, not: %s", fault ? fault : "taken", words);
    assert_int_equal(player, 0);
}

/* Made with Python's cryptography from the layout in docs/security.md. */
static void ticket_of_version_1_is_taken(void **state) {
    const char *hex = "6f6e7265702d7401887766554433221100008d49fd1a07000700000000000000"
                      "0000000000000000000000000000000000000000000000000000000000000000"
                      "5149d98e71e4f2d75a18a4e4a1fc87c908554325a58a509dad760776da121fde"
                      "69f31a6c6b324b609e3d875860ddf542148865631e096b69232208c03bff6307";
    ticket t = {.size = 128};
    assert_int_equal(sodium_hex2bin(t.bytes, t.size, hex, strlen(hex), NULL, NULL, NULL), 0);
    assert_refused(*state, &t, NULL, 2000000000, "expired");
    assert_int_equal(take(*state, &t, NULL, 1999999999.5), 0x1122334455667788);
}

static void each_of_two_like_tickets_works_once(void **state) {
    ticket both[] = {issue(*state, NOW + 60, NULL), issue(*state, NOW + 60, NULL)};
    for (int i = 0; i < 2; i++) assert_int_equal(take(*state, &both[i], NULL, NOW), 7);
    for (int i = 0; i < 2; i++) assert_refused(*state, &both[i], NULL, NOW + 59, "used");
}

static void any_change_to_a_ticket_is_refused(void **state) {
    const ticket good = issue(*state, NOW + 60, NULL);
    for (uint32_t at = 0; at < good.size; at++) {
        ticket bad = good;
        bad.bytes[at] ^= (uint8_t)(1U << at % 8);
        assert_refused(*state, &bad, NULL, NOW,
                       at < 7    ? "not one"
                       : at == 7 ? "version"
                                 : "signed");
        bad = good;
        bad.size = at == 8 ? good.size + 1 : at;
        assert_refused(*state, &bad, NULL, NOW, at == 0 ? "none" : at < 8 ? "not one" : "length");
    }
    assert_int_equal(take(*state, &good, NULL, NOW), 7);
}

static void bound_ticket_works_on_its_server_alone(void **state) {
    const uint8_t ours[ONREP_KEY_BYTES] = {1};
    const uint8_t theirs[ONREP_KEY_BYTES] = {2};
    ticket t = issue(*state, NOW + 60, ours);
    assert_refused(*state, &t, theirs, NOW, "another server");
    assert_refused(*state, &t, NULL, NOW, "another server");
    assert_int_equal(take(*state, &t, ours, NOW), 7);
}

static void full_checker_takes_fresh_tickets_and_none_twice(void **state) {
    ticket all[4 * CAPACITY];
    for (uint32_t i = 0; i < ONREP_COUNT(all); i++) {
        all[i] = issue(*state, NOW + 60 + (i ^ 5), NULL); /* not in order of expiry */
        assert_int_equal(take(*state, &all[i], NULL, NOW), 7);
    }
    for (uint32_t i = 0; i < ONREP_COUNT(all); i++)
        assert_refused(*state, &all[i], NULL, NOW, i < 3 * CAPACITY ? "remembers" : "used");
}

static void clock_set_back_revives_no_ticket(void **state) {
    ticket early = issue(*state, NOW + 60, NULL);
    ticket late = issue(*state, NOW + 600, NULL);
    take(*state, &early, NULL, NOW);
    take(*state, &late, NULL, NOW + 500);
    assert_refused(*state, &early, NULL, NOW, "remembers");
}

static void assert_not_issued(onrep_ticket_desc desc, uint32_t capacity, const char *words) {
    ticket t = {0};
    onrep_error error = {0};
    desc.size = sizeof desc;
    assert_int_equal(onrep_ticket_issue(&desc, t.bytes, capacity, &t.size, &error),
                     ONREP_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, words));
    assert_int_equal(t.size, 0);
}

static void issuing_names_the_bad_setting(void **state) {
    const uint8_t *key = ((fixture *)*state)->secret;
    const uint8_t zeros[ONREP_KEY_BYTES] = {0};
    const double times[] = {0, -1, NAN, INFINITY, NOW * 1000.0};
    for (uint32_t i = 0; i < ONREP_COUNT(times); i++) {
        onrep_ticket_desc desc = {.secret_key = key, .expires_at = times[i]};
        assert_not_issued(desc, ONREP_SIGNED_TICKET_BYTES, "expires_at");
    }
    onrep_ticket_desc desc = {.expires_at = NOW};
    assert_not_issued(desc, ONREP_SIGNED_TICKET_BYTES, "secret_key");
    desc.secret_key = key;
    assert_not_issued(desc, ONREP_SIGNED_TICKET_BYTES - 1, "capacity");
    desc.server_key = zeros;
    assert_not_issued(desc, ONREP_SIGNED_TICKET_BYTES, "server_key");
}

static void password_must_match_whole(void **state) {
    (void)state;
    assert_true(onr_password_matches("sesame", (const uint8_t *)"sesame", 6));
    assert_false(onr_password_matches("sesame", (const uint8_t *)"sesame", 5));
    assert_false(onr_password_matches("sesame", (const uint8_t *)"sesame", 7));
    assert_false(onr_password_matches("sesame", (const uint8_t *)"Sesame", 6));
    assert_false(onr_password_matches("sesame", NULL, 0));
}

#define AT_BOOTH(test) cmocka_unit_test_setup_teardown(test, open_checker, close_checker)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_BOOTH(ticket_of_version_1_is_taken),
        AT_BOOTH(each_of_two_like_tickets_works_once),
        AT_BOOTH(any_change_to_a_ticket_is_refused),
        AT_BOOTH(bound_ticket_works_on_its_server_alone),
        AT_BOOTH(full_checker_takes_fresh_tickets_and_none_twice),
        AT_BOOTH(clock_set_back_revives_no_ticket),
        AT_BOOTH(issuing_names_the_bad_setting),
        cmocka_unit_test(password_must_match_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
