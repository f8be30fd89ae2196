/* Issuing and redeeming tickets, and checking passwords. A ticket, with numbers little-endian:
 *
 *       0   7  "onrep-t"
 *       7   1  version: 1
 *       8   8  player id
 *      16   8  expiry, in microseconds since 1970
 *      24   8  serial number, random
 *      32  32  the server's public key, or zeros for any server
 *      64  64  the issuer's Ed25519 signature of the 64 bytes above */
#include "link/ticket.h"

#include <sodium.h>
#include <string.h>

#include "base/bits.h"
#include "base/time.h"
#include "base/vector.h"
#include "link/keys.h"
#include "onrep/security.h"

enum {
    VERSION = 1,
    VERSION_AT = 7,
    PLAYER_AT = 8,
    EXPIRY_AT = 16,
    SERIAL_AT = 24,
    SERVER_AT = 32,
    SIGNATURE_AT = SERVER_AT + ONREP_KEY_BYTES,
    TICKET_BYTES = SIGNATURE_AT + crypto_sign_BYTES,
    DEFAULT_CAPACITY = 65536
};

static const uint8_t magic[VERSION_AT] = {'o', 'n', 'r', 'e', 'p', '-', 't'};

/* The year 5138. A time in milliseconds, given by mistake, is above it. */
static const double latest_expiry = 1e11;

/* What is kept of a used ticket. */
typedef struct spent_ticket {
    uint64_t expiry, serial;
} spent_ticket;

struct onr_ticket_checker {
    onr_heap *heap;
    uint8_t issuer_key[ONREP_KEY_BYTES];
    uint32_t capacity;
    ONR_VECTOR(spent_ticket) used; /* sorted, so the first to expire come first */
    /* The latest expiry of any forgotten ticket. Tickets up to it are refused, so none works twice
     * even if the checker overflows or the clock is set back. */
    uint64_t forgotten_until;
};

static onrep_result check_ticket_desc(const onrep_ticket_desc *desc, onrep_error *error) {
    if (desc->reserved != 0)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_ticket_desc: reserved must be zero");
    if (!desc->secret_key) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "onrep_ticket_desc: secret_key is NULL; set it to the issuer's secret key");
    }
    if (!(desc->expires_at > 0 && desc->expires_at <= latest_expiry)) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "onrep_ticket_desc: expires_at is %g; set it in seconds since 1970",
                        desc->expires_at);
    }
    if (desc->server_key && sodium_is_zero(desc->server_key, ONREP_KEY_BYTES)) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "onrep_ticket_desc: server_key is all zeros; give a server's public key, "
                        "or NULL for any server");
    }
    return onr_check_secret_key(desc->secret_key, "onrep_ticket_desc: secret_key", error);
}

static void write_ticket(const onrep_ticket_desc *desc, uint8_t *ticket) {
    memset(ticket, 0, TICKET_BYTES);
    memcpy(ticket, magic, sizeof magic);
    ticket[VERSION_AT] = VERSION;
    onr_store64(ticket + PLAYER_AT, desc->player_id);
    onr_store64(ticket + EXPIRY_AT, (uint64_t)onr_time_of(desc->expires_at));
    randombytes_buf(ticket + SERIAL_AT, SERVER_AT - SERIAL_AT);
    if (desc->server_key) memcpy(ticket + SERVER_AT, desc->server_key, ONREP_KEY_BYTES);

    uint8_t public_key[crypto_sign_PUBLICKEYBYTES];
    uint8_t signing_key[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key, signing_key, desc->secret_key);
    crypto_sign_detached(ticket + SIGNATURE_AT, NULL, ticket, SIGNATURE_AT, signing_key);
    sodium_memzero(signing_key, sizeof signing_key);
}

onrep_result onrep_ticket_issue(const onrep_ticket_desc *desc, uint8_t *ticket, uint32_t capacity,
                                uint32_t *ticket_size, onrep_error *error) {
    onrep_ticket_desc copy;
    onrep_result result = ONR_READ_DESC(onrep_ticket_desc, &copy, desc, error);
    if (result == ONREP_OK) result = onr_start_sodium(error);
    if (result == ONREP_OK) result = check_ticket_desc(&copy, error);
    if (result != ONREP_OK) return result;
    if (!ticket || !ticket_size) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "%s is NULL",
                        ticket ? "ticket_size" : "ticket");
    }
    if (capacity < TICKET_BYTES) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "capacity is %u, and the ticket takes %d; pass ONREP_SIGNED_TICKET_BYTES",
                        capacity, TICKET_BYTES);
    }
    write_ticket(&copy, ticket);
    *ticket_size = TICKET_BYTES;
    return ONREP_OK;
}

onr_ticket_checker *onr_ticket_checker_create(onr_heap *heap, const uint8_t *issuer_key) {
    if (onr_start_sodium(NULL) != ONREP_OK) return NULL;
    onr_ticket_checker *checker = onr_alloc_zeroed(heap, sizeof *checker);
    if (!checker) return NULL;
    checker->heap = heap;
    checker->capacity = DEFAULT_CAPACITY;
    memcpy(checker->issuer_key, issuer_key, ONREP_KEY_BYTES);
    return checker;
}

void onr_ticket_checker_destroy(onr_ticket_checker *checker) {
    if (!checker) return;
    ONR_RELEASE(checker->heap, &checker->used);
    onr_free(checker->heap, checker, sizeof *checker);
}

void onr_ticket_checker_set_capacity(onr_ticket_checker *checker, uint32_t capacity) {
    checker->capacity = capacity;
}

static bool is_earlier_spent(spent_ticket a, spent_ticket b) {
    return a.expiry == b.expiry ? a.serial < b.serial : a.expiry < b.expiry;
}

/* Returns how many of the used tickets sort before this one. */
static uint32_t place_of_spent(const onr_ticket_checker *checker, spent_ticket wanted) {
    uint32_t at;
    ONR_BISECT(&checker->used, at, is_earlier_spent(checker->used.items[at], wanted));
    return at;
}

static bool has_expired(uint64_t expiry, double unix_time) {
    return !(unix_time < (double)expiry / 1e6);
}

/* Forgets the expired tickets and, if the checker is still full, the next to expire. */
static void make_room_for_spent(onr_ticket_checker *checker, double unix_time) {
    spent_ticket *spent = checker->used.items;
    uint32_t gone = checker->used.count >= checker->capacity;
    while (gone < checker->used.count && has_expired(spent[gone].expiry, unix_time)) gone++;
    if (gone == 0) return;
    checker->forgotten_until = ONR_MAX(checker->forgotten_until, spent[gone - 1].expiry);
    checker->used.count -= gone;
    memmove(spent, spent + gone, checker->used.count * sizeof *spent);
}

static const char *use_up(onr_ticket_checker *checker, spent_ticket fresh, double unix_time) {
    if (has_expired(fresh.expiry, unix_time)) return "the ticket has expired; get a new one";
    uint32_t at = place_of_spent(checker, fresh);
    if (at < checker->used.count && memcmp(&checker->used.items[at], &fresh, sizeof fresh) == 0)
        return "the ticket has been used; get a new one";
    if (fresh.expiry <= checker->forgotten_until)
        return "the ticket is older than the server remembers; get a new one";

    make_room_for_spent(checker, unix_time);
    if (!ONR_RESERVE(checker->heap, &checker->used, (size_t)checker->used.count + 1))
        return "the server has no memory to record the ticket; try again";
    at = place_of_spent(checker, fresh);
    spent_ticket *place = checker->used.items + at;
    memmove(place + 1, place, (checker->used.count++ - at) * sizeof *place);
    *place = fresh;
    return NULL;
}

static const char *fault_of(const onr_ticket_checker *checker, const uint8_t *ticket, size_t size,
                            const uint8_t *server_key) {
    if (size == 0) return "this server needs a ticket, and none was given";
    if (size <= VERSION_AT || memcmp(ticket, magic, sizeof magic) != 0)
        return "the ticket is not one from onrep_ticket_issue";
    if (ticket[VERSION_AT] != VERSION) return "the ticket's version is unknown to this server";
    if (size != TICKET_BYTES) return "the ticket has the wrong length; pass all of it and no more";
    if (crypto_sign_verify_detached(ticket + SIGNATURE_AT, ticket, SIGNATURE_AT,
                                    checker->issuer_key) != 0)
        return "the ticket is not signed by this server's issuer";
    if (sodium_is_zero(ticket + SERVER_AT, ONREP_KEY_BYTES)) return NULL;
    if (server_key && memcmp(ticket + SERVER_AT, server_key, ONREP_KEY_BYTES) == 0) return NULL;
    return "the ticket is for another server";
}

const char *onr_ticket_redeem(onr_ticket_checker *checker, const uint8_t *ticket, size_t size,
                              const uint8_t *server_key, double unix_time, uint64_t *player_id) {
    const char *fault = fault_of(checker, ticket, size, server_key);
    if (fault) return fault;
    spent_ticket fresh = {onr_load64(ticket + EXPIRY_AT), onr_load64(ticket + SERIAL_AT)};
    fault = use_up(checker, fresh, unix_time);
    if (!fault) *player_id = onr_load64(ticket + PLAYER_AT);
    return fault;
}

bool onr_password_matches(const char *password, const uint8_t *given, size_t given_size) {
    /* Hashes are of one length, so the comparison does not stop early at a wrong one. */
    uint8_t wanted[crypto_hash_sha256_BYTES];
    uint8_t got[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(wanted, (const uint8_t *)password, strlen(password));
    crypto_hash_sha256(got, given_size ? given : (const uint8_t *)"", given_size);
    bool is_equal = sodium_memcmp(wanted, got, sizeof got) == 0;
    sodium_memzero(wanted, sizeof wanted);
    sodium_memzero(got, sizeof got);
    return is_equal;
}
