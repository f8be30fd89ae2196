/* The client's side of the handshake. Anyone on the path can forge a refusal, or answer with a key
 * of their own, so neither ends the attempt until a true server has had a moment to answer. */
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "link/state.h"

enum { MOST_HELLOS_AT_ONCE = 4 };

#define STAGGER (250 * ONR_MILLISECOND)
#define RETRY_INTERVAL (200 * ONR_MILLISECOND)
#define GRACE ONR_SECOND

typedef struct candidate {
    onr_route address;
    onr_time due_at, challenged_at;
    uint32_t prompt_hellos; /* since the clock last moved */
    uint32_t cookies;       /* how many it has given: 0, 1, or 2 for more */
    bool has_wrong_key;
    uint8_t cookie[ONR_COOKIE_BYTES];
} candidate;

struct onr_dialer {
    onr_time deadline;
    onr_time grace_from; /* when every address has been tried, and the first refusal has come */
    uint32_t count;
    candidate candidates[ONREP_MAX_SERVER_ADDRESSES];
    uint8_t hello[ONR_HELLO_COOKIE_AT];
    onr_noise noise;

    uint32_t reason, server_version; /* the best explanation of a failure so far */
    onr_agreement stranger;          /* with ONREP_REASON_WRONG_KEY: whom to tell */
    onr_route stranger_address;
};

static void send_hello(onr_endpoint *endpoint, candidate *to) {
    uint8_t *hello = onr_outbox_draft(endpoint->heap, &endpoint->outbox);
    memset(hello, 0, ONR_HELLO_BYTES);
    memcpy(hello, endpoint->dialer->hello, ONR_HELLO_COOKIE_AT);
    memcpy(hello + ONR_HELLO_COOKIE_AT, to->cookie, ONR_COOKIE_BYTES);
    onr_outbox_post(&endpoint->outbox, &to->address, ONR_HELLO_BYTES);
    to->due_at = endpoint->now + RETRY_INTERVAL;
}

static void write_hello(onr_dialer *dialer, bool is_encrypted) {
    uint8_t *hello = dialer->hello;
    memcpy(hello, ONR_HELLO_START, sizeof ONR_HELLO_START);
    onr_wire_put(hello + ONR_HELLO_VERSION_AT, ONR_PROTOCOL_VERSION, 2);
    hello[ONR_HELLO_MODE_AT] = is_encrypted ? 1 : 0;
    if (!is_encrypted) {
        randombytes_buf(hello + ONR_HELLO_KEY_AT, ONR_NOISE_FIRST_BYTES);
        return;
    }
    uint8_t ephemeral[32];
    randombytes_buf(ephemeral, sizeof ephemeral);
    onr_noise_start(&dialer->noise, hello, ONR_HELLO_KEY_AT);
    onr_noise_write_first(&dialer->noise, ephemeral, hello + ONR_HELLO_KEY_AT);
    sodium_memzero(ephemeral, sizeof ephemeral);
}

bool onr_dialer_start(onr_endpoint *endpoint, const onrep_address *addresses, uint32_t count) {
    onr_dialer *dialer = onr_alloc_zeroed(endpoint->heap, sizeof *dialer);
    if (!dialer) return false;
    onr_dialer_release(endpoint);
    endpoint->dialer = dialer;
    dialer->deadline = endpoint->now + endpoint->connect_timeout;
    dialer->reason = ONREP_REASON_UNREACHABLE;
    dialer->count = ONR_MIN(count, ONREP_MAX_SERVER_ADDRESSES);
    onr_time stagger = ONR_MIN(STAGGER, endpoint->connect_timeout / (2 * dialer->count + 1));
    for (uint32_t i = 0; i < dialer->count; i++) {
        dialer->candidates[i].address = (onr_route){addresses[i], 0};
        dialer->candidates[i].due_at = dialer->grace_from = endpoint->now + i * stagger;
    }
    write_hello(dialer, endpoint->is_encrypted);
    if (dialer->count > 0) send_hello(endpoint, &dialer->candidates[0]);
    return true;
}

void onr_dialer_release(onr_endpoint *endpoint) {
    if (!endpoint->dialer) return;
    sodium_memzero(endpoint->dialer, sizeof *endpoint->dialer);
    onr_free(endpoint->heap, endpoint->dialer, sizeof *endpoint->dialer);
    endpoint->dialer = NULL;
}

static const char *explain_silence(const onr_endpoint *endpoint, char *text, size_t capacity) {
    switch (endpoint->dialer->reason) {
    case ONREP_REASON_VERSION:
        (void)snprintf(text, capacity,
                       "the server speaks protocol version %u and this client %u: update the older",
                       (unsigned)endpoint->dialer->server_version, (unsigned)ONR_PROTOCOL_VERSION);
        return text;
    case ONREP_REASON_ENCRYPTION:
        return endpoint->is_encrypted
                   ? "only the server has encryption off: set it alike on both sides"
                   : "only this client has encryption off: set it alike on both sides";
    case ONREP_REASON_WRONG_KEY:
        return "the server's key is not the one that the client pinned";
    case ONREP_REASON_CLOSED:
        return "the server takes no more connections";
    default:
        return "no server answered: check the address, the port and any firewall";
    }
}

static void give_up(onr_endpoint *endpoint) {
    const onr_dialer *dialer = endpoint->dialer;
    char buffer[128];
    const char *text = explain_silence(endpoint, buffer, sizeof buffer);
    uint32_t reason = dialer->reason;
    if (reason == ONREP_REASON_WRONG_KEY)
        onr_decline(endpoint, &dialer->stranger, &dialer->stranger_address, reason, text);
    onr_dialer_release(endpoint);
    endpoint->handlers.closed(endpoint->context, NULL, reason, text);
}

/* A server that refuses gives no cookie, and one with a wrong key gives one. Any further cookie
 * shows a second voice, which may be the true one. */
static bool is_refusal_believed(const onr_dialer *dialer, onr_time now) {
    if (dialer->reason == ONREP_REASON_UNREACHABLE || now < dialer->grace_from + GRACE)
        return false;
    for (uint32_t i = 0; i < dialer->count; i++) {
        const candidate *each = &dialer->candidates[i];
        if (each->cookies > (each->has_wrong_key ? 1U : 0U)) return false;
    }
    return true;
}

static void note_refusal(onr_endpoint *endpoint, uint32_t reason) {
    onr_dialer *dialer = endpoint->dialer;
    if (dialer->reason == ONREP_REASON_UNREACHABLE)
        dialer->grace_from = ONR_MAX(dialer->grace_from, endpoint->now);
    if (dialer->reason != ONREP_REASON_WRONG_KEY) dialer->reason = reason;
}

void onr_dialer_advance(onr_endpoint *endpoint) {
    onr_dialer *dialer = endpoint->dialer;
    if (endpoint->now >= dialer->deadline || is_refusal_believed(dialer, endpoint->now)) {
        give_up(endpoint);
        return;
    }
    for (uint32_t i = 0; i < dialer->count; i++) {
        dialer->candidates[i].prompt_hellos = 0;
        if (endpoint->now >= dialer->candidates[i].due_at)
            send_hello(endpoint, &dialer->candidates[i]);
    }
}

/* Each new cookie is tried at once, so that a forged one cannot shut out the server's. */
static void take_challenge(onr_endpoint *endpoint, candidate *from, const uint8_t *cookie) {
    if (memcmp(from->cookie, cookie, ONR_COOKIE_BYTES) == 0) return;
    memcpy(from->cookie, cookie, ONR_COOKIE_BYTES);
    if (from->cookies == 0) from->challenged_at = endpoint->now;
    from->cookies = ONR_MIN(from->cookies + 1, 2);
    if (from->prompt_hellos == MOST_HELLOS_AT_ONCE) return;
    from->prompt_hellos++;
    send_hello(endpoint, from);
}

static const char *take_refusal(onr_endpoint *endpoint, const uint8_t *body) {
    uint32_t reason = body[0];
    if (reason != ONREP_REASON_VERSION && reason != ONREP_REASON_ENCRYPTION &&
        reason != ONREP_REASON_CLOSED)
        return "a refusal with an unknown reason";
    note_refusal(endpoint, reason);
    endpoint->dialer->server_version = onr_wire_get(body + 1, 2);
    return NULL;
}

static bool agree_as_client(const onr_dialer *dialer, const uint8_t *body, onr_agreement *session,
                            uint8_t *server_key) {
    if (!session->is_encrypted) {
        memcpy(session->send_key, body, ONR_SALT_BYTES);
        memcpy(session->receive_key, dialer->hello + ONR_HELLO_KEY_AT, ONR_SALT_BYTES);
        session->id = onr_wire_get(body + ONR_SALT_BYTES, ONR_ID_BYTES);
        return true;
    }
    onr_noise_keys keys;
    uint8_t id[ONR_ID_BYTES];
    if (!onr_noise_read_second(&dialer->noise, body, ONR_WELCOME_BYTES - ONR_ANSWER_AT, server_key,
                               id, &keys))
        return false;
    memcpy(session->send_key, keys.to_server, sizeof session->send_key);
    memcpy(session->receive_key, keys.to_client, sizeof session->receive_key);
    session->id = onr_wire_get(id, sizeof id);
    sodium_memzero(&keys, sizeof keys);
    return true;
}

static void finish_dialing(onr_endpoint *endpoint, candidate server, const onr_agreement *session) {
    onr_dialer_release(endpoint);
    if (onr_link_create(endpoint, session, &server.address, endpoint->now - server.challenged_at))
        return;
    onr_decline(endpoint, session, &server.address, ONREP_REASON_MEMORY, "out of memory");
}

static const char *take_welcome(onr_endpoint *endpoint, candidate *from, const uint8_t *body) {
    onr_dialer *dialer = endpoint->dialer;
    onr_agreement session = {.is_encrypted = endpoint->is_encrypted};
    uint8_t key[sizeof endpoint->server_key] = {0};
    if (!agree_as_client(dialer, body, &session, key)) return "a damaged or forged welcome";
    const char *fault = NULL;
    if (endpoint->is_pinned && sodium_memcmp(key, endpoint->server_key, sizeof key) != 0) {
        note_refusal(endpoint, ONREP_REASON_WRONG_KEY);
        from->has_wrong_key = true;
        dialer->stranger = session;
        dialer->stranger_address = from->address;
    } else if (onr_link_reserve(endpoint)) {
        memcpy(endpoint->server_key, key, sizeof key);
        endpoint->has_server_key = endpoint->is_encrypted;
        finish_dialing(endpoint, *from, &session);
    } else {
        fault = "out of memory"; /* the next welcome tries again */
    }
    sodium_memzero(&session, sizeof session);
    return fault;
}

const char *onr_dialer_take(onr_endpoint *endpoint, const onr_route *from, const uint8_t *bytes,
                            size_t size) {
    onr_dialer *dialer = endpoint->dialer;
    if (!dialer) return "a handshake message when none is expected";
    if (size < ONR_ANSWER_AT ||
        memcmp(bytes + 1, dialer->hello + ONR_HELLO_KEY_AT, ONR_ECHO_BYTES) != 0)
        return "not an answer to this client's hello";
    candidate *server = dialer->candidates;
    while (server < dialer->candidates + dialer->count && !onr_same_route(&server->address, from))
        server++;
    /* A server with several addresses may answer from another than it was asked at. */
    if (server == dialer->candidates + dialer->count) {
        if (dialer->count != 1) return "an answer from an address that was not asked";
        server = dialer->candidates;
    }
    const uint8_t *body = bytes + ONR_ANSWER_AT;
    if (bytes[0] == ONR_REFUSAL_PACKET && size == ONR_REFUSAL_BYTES)
        return take_refusal(endpoint, body);
    if (bytes[0] == ONR_WELCOME_PACKET && size == onr_welcome_bytes(endpoint->is_encrypted))
        return take_welcome(endpoint, server, body);
    if (bytes[0] != ONR_CHALLENGE_PACKET || size != ONR_CHALLENGE_BYTES)
        return "a malformed answer";
    take_challenge(endpoint, server, body);
    return NULL;
}
