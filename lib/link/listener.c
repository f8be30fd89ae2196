/* The server's side of the handshake. It keeps nothing for an address that has not returned a
 * cookie, and makes no link before the first packet under the new keys. */
#include <sodium.h>
#include <string.h>

#include "base/bits.h"
#include "link/state.h"

enum {
    MOST_OFFERS = 4096,
    EXCHANGES_PER_SECOND = 2000,
    RESERVED_EXCHANGES = 256,        /* for hosts that are within their share */
    MOST_SUSPECTS = 64,              /* a host that holds most places is among the first few */
    MOST_WAITING_BYTES = 512 * 1024, /* answers that the transport has not taken */
    ID_MASK = (1 << 8 * ONR_ID_BYTES) - 1
};

#define COOKIE_PERIOD (8 * ONR_SECOND)
#define OFFER_LIFE (10 * ONR_SECOND)
#define OFFER_INTERVAL ONR_SECOND /* for one address */
#define DISPLACING_SILENCE (2 * ONR_SECOND)
#define LONGEST_WAIT (6 * ONR_SECOND) /* for room among the pending */

typedef struct offer {
    onr_node node;
    onr_time made_at;
    uint64_t address_key;
    onr_route address;
    uint8_t client_key[ONR_NOISE_FIRST_BYTES];
    onr_agreement session;
    uint8_t welcome[ONR_WELCOME_BYTES];
} offer;

bool onr_listener_start(onr_endpoint *endpoint, const uint8_t *secret_key) {
    onr_listener *listener = &endpoint->listener;
    randombytes_buf(listener->cookie_key, sizeof listener->cookie_key);
    onr_hosts_start(&listener->hosts);
    listener->exchanges.millionths = MOST_OFFERS * ONR_SECOND;
    if (!endpoint->is_encrypted) return true;
    if (secret_key) {
        memcpy(listener->secret_key, secret_key, sizeof listener->secret_key);
    } else {
        randombytes_buf(listener->secret_key, sizeof listener->secret_key);
    }
    endpoint->has_server_key = true;
    return crypto_scalarmult_base(endpoint->server_key, listener->secret_key) == 0;
}

static offer *oldest_offer(const onr_listener *listener) {
    return listener->offers.first ? ONR_CONTAINER(listener->offers.first, offer, node) : NULL;
}

static void drop_offer(onr_endpoint *endpoint, offer *dropped) {
    onr_listener *listener = &endpoint->listener;
    onr_list_remove(&listener->offers, &dropped->node);
    onr_map_remove(&listener->offers_by_id, dropped->session.id);
    onr_map_remove(&listener->offers_by_address, dropped->address_key);
    sodium_memzero(dropped, sizeof *dropped);
    onr_free(endpoint->heap, dropped, sizeof *dropped);
}

void onr_listener_release(onr_endpoint *endpoint) {
    onr_listener *listener = &endpoint->listener;
    while (listener->offers.first) drop_offer(endpoint, oldest_offer(listener));
    onr_map_release(endpoint->heap, &listener->offers_by_id);
    onr_map_release(endpoint->heap, &listener->offers_by_address);
}

void onr_listener_advance(onr_endpoint *endpoint, onr_time elapsed) {
    onr_listener *listener = &endpoint->listener;
    onr_bucket_fill(&listener->exchanges, EXCHANGES_PER_SECOND, elapsed, MOST_OFFERS);
    if (endpoint->now % ONR_SECOND < elapsed) onr_hosts_start_second(&listener->hosts);
    while (listener->offers.first && endpoint->now - oldest_offer(listener)->made_at > OFFER_LIFE)
        drop_offer(endpoint, oldest_offer(listener));
}

static void make_cookie(const onr_endpoint *endpoint, const onr_route *from, const uint8_t *hello,
                        onr_time time, uint8_t *cookie) {
    uint8_t input[8 + sizeof *from + ONR_NOISE_FIRST_BYTES];
    onr_store64(input, (uint64_t)((time + COOKIE_PERIOD) / COOKIE_PERIOD));
    memcpy(input + 8, from, sizeof *from);
    memcpy(input + 8 + sizeof *from, hello + ONR_HELLO_KEY_AT, ONR_NOISE_FIRST_BYTES);
    crypto_generichash(cookie, ONR_COOKIE_BYTES, input, sizeof input, endpoint->listener.cookie_key,
                       sizeof endpoint->listener.cookie_key);
}

static bool has_cookie(const onr_endpoint *endpoint, const onr_route *from, const uint8_t *hello) {
    const uint8_t *given = hello + ONR_HELLO_COOKIE_AT;
    if (sodium_is_zero(given, ONR_COOKIE_BYTES)) return false;
    for (onr_time age = 0; age <= COOKIE_PERIOD; age += COOKIE_PERIOD) {
        uint8_t cookie[ONR_COOKIE_BYTES];
        make_cookie(endpoint, from, hello, endpoint->now - age, cookie);
        if (sodium_memcmp(cookie, given, sizeof cookie) == 0) return true;
    }
    return false;
}

static uint8_t *start_answer(uint8_t *answer, uint8_t kind, const uint8_t *hello) {
    answer[0] = kind;
    memcpy(answer + 1, hello + ONR_HELLO_KEY_AT, ONR_ECHO_BYTES);
    return answer + ONR_ANSWER_AT;
}

static void challenge(onr_endpoint *endpoint, const onr_route *to, const uint8_t *hello) {
    uint8_t *answer = onr_outbox_draft(endpoint->heap, &endpoint->outbox);
    make_cookie(endpoint, to, hello, endpoint->now,
                start_answer(answer, ONR_CHALLENGE_PACKET, hello));
    onr_outbox_post(&endpoint->outbox, to, ONR_CHALLENGE_BYTES);
}

static void refuse(onr_endpoint *endpoint, const onr_route *to, const uint8_t *hello,
                   uint32_t reason) {
    uint8_t *answer = onr_outbox_draft(endpoint->heap, &endpoint->outbox);
    uint8_t *at = onr_wire_put(start_answer(answer, ONR_REFUSAL_PACKET, hello), reason, 1);
    onr_wire_put(at, ONR_PROTOCOL_VERSION, 2);
    onr_outbox_post(&endpoint->outbox, to, ONR_REFUSAL_BYTES);
}

static void welcome(onr_endpoint *endpoint, const offer *made) {
    uint32_t size = onr_welcome_bytes(endpoint->is_encrypted);
    memcpy(onr_outbox_draft(endpoint->heap, &endpoint->outbox), made->welcome, size);
    onr_outbox_post(&endpoint->outbox, &made->address, size);
}

static uint32_t next_id(onr_endpoint *endpoint) {
    onr_listener *listener = &endpoint->listener;
    do {
        listener->last_id = (listener->last_id + 1) & ID_MASK;
    } while (onr_map_get(&endpoint->links_by_id, listener->last_id) ||
             onr_map_get(&listener->offers_by_id, listener->last_id));
    return listener->last_id;
}

/* Fills in the session and the welcome. False if the client's key is unusable. */
static bool agree_as_server(onr_endpoint *endpoint, const uint8_t *hello, offer *made) {
    onr_agreement *session = &made->session;
    uint8_t *body = start_answer(made->welcome, ONR_WELCOME_PACKET, hello);
    session->id = next_id(endpoint);
    session->is_encrypted = endpoint->is_encrypted;
    if (!session->is_encrypted) {
        randombytes_buf(body, ONR_SALT_BYTES);
        onr_wire_put(body + ONR_SALT_BYTES, session->id, ONR_ID_BYTES);
        memcpy(session->receive_key, body, ONR_SALT_BYTES);
        memcpy(session->send_key, hello + ONR_HELLO_KEY_AT, ONR_SALT_BYTES);
        return true;
    }
    struct {
        onr_noise noise;
        onr_noise_keys keys;
        uint8_t ephemeral[32];
    } secrets;
    uint8_t id[ONR_ID_BYTES];
    onr_wire_put(id, session->id, sizeof id);
    randombytes_buf(secrets.ephemeral, sizeof secrets.ephemeral);
    onr_noise_start(&secrets.noise, hello, ONR_HELLO_KEY_AT);
    bool is_agreed = onr_noise_respond(&secrets.noise, hello + ONR_HELLO_KEY_AT, secrets.ephemeral,
                                       endpoint->listener.secret_key, endpoint->server_key, id,
                                       sizeof id, body, &secrets.keys);
    if (is_agreed) {
        memcpy(session->send_key, secrets.keys.to_client, sizeof session->send_key);
        memcpy(session->receive_key, secrets.keys.to_server, sizeof session->receive_key);
    }
    sodium_memzero(&secrets, sizeof secrets);
    return is_agreed;
}

static bool take_exchange(onr_listener *listener, const onr_route *from) {
    onr_host *host = onr_host_of(&listener->hosts, from);
    int64_t kept = host->exchanges < ONR_HOST_SHARE ? 0 : RESERVED_EXCHANGES;
    if (onr_bucket_level(&listener->exchanges) <= kept) return false;
    onr_bucket_spend(&listener->exchanges, 1, 0);
    host->exchanges++;
    return true;
}

static const char *make_offer(onr_endpoint *endpoint, const onr_route *from, uint64_t address_key,
                              const uint8_t *hello) {
    onr_listener *listener = &endpoint->listener;
    onr_heap *heap = endpoint->heap;
    if (!take_exchange(listener, from)) return "too many handshakes a second";
    if (listener->offers_by_id.count == MOST_OFFERS) drop_offer(endpoint, oldest_offer(listener));
    size_t count = (size_t)listener->offers_by_id.count + 1;
    if (!onr_map_reserve(heap, &listener->offers_by_id, count) ||
        !onr_map_reserve(heap, &listener->offers_by_address, count))
        return "out of memory";
    offer *made = onr_alloc(heap, sizeof *made);
    if (!made) return "out of memory";
    *made = (offer){.made_at = endpoint->now, .address_key = address_key, .address = *from};
    memcpy(made->client_key, hello + ONR_HELLO_KEY_AT, sizeof made->client_key);
    if (!agree_as_server(endpoint, hello, made)) {
        onr_free(heap, made, sizeof *made);
        return "a hello with an unusable key";
    }
    onr_list_append(&listener->offers, &made->node);
    (void)onr_map_put(heap, &listener->offers_by_id, made->session.id, made);
    (void)onr_map_put(heap, &listener->offers_by_address, address_key, made);
    welcome(endpoint, made);
    return NULL;
}

static const char *take_proven_hello(onr_endpoint *endpoint, const onr_route *from,
                                     const uint8_t *hello) {
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)from, sizeof *from,
                       endpoint->listener.cookie_key, sizeof endpoint->listener.cookie_key);
    uint64_t address_key = onr_load64(hash);
    offer *earlier = onr_map_get(&endpoint->listener.offers_by_address, address_key);
    if (earlier) {
        if (memcmp(earlier->client_key, hello + ONR_HELLO_KEY_AT, ONR_NOISE_FIRST_BYTES) == 0) {
            welcome(endpoint, earlier);
            return NULL;
        }
        if (endpoint->now - earlier->made_at < OFFER_INTERVAL)
            return "too many handshakes from one address";
        drop_offer(endpoint, earlier);
    }
    return make_offer(endpoint, from, address_key, hello);
}

const char *onr_listener_take_hello(onr_endpoint *endpoint, const onr_route *from,
                                    const uint8_t *bytes, size_t size) {
    if (size < ONR_HELLO_BYTES || memcmp(bytes, ONR_HELLO_START, ONR_HELLO_VERSION_AT) != 0)
        return "not a hello";
    if (onr_outbox_bytes(&endpoint->outbox) > MOST_WAITING_BYTES)
        return "too many answers wait to be sent";
    if (onr_wire_get(bytes + ONR_HELLO_VERSION_AT, 2) != ONR_PROTOCOL_VERSION) {
        endpoint->refused.version++;
        refuse(endpoint, from, bytes, ONREP_REASON_VERSION);
        return "a hello of another protocol version";
    }
    if (bytes[ONR_HELLO_MODE_AT] != (endpoint->is_encrypted ? 1 : 0)) {
        endpoint->refused.encryption++;
        refuse(endpoint, from, bytes, ONREP_REASON_ENCRYPTION);
        return "a hello with another setting of encryption";
    }
    if (endpoint->is_stopped) {
        endpoint->refused.closing++;
        refuse(endpoint, from, bytes, ONREP_REASON_CLOSED);
        return "a hello while the server closes";
    }
    if (has_cookie(endpoint, from, bytes)) return take_proven_hello(endpoint, from, bytes);
    challenge(endpoint, from, bytes);
    return NULL;
}

/* A link gives way if it is silent, or if its host has far more places than the newcomer's. The
 * list has the longest silent first. */
static bool make_pending_room(onr_endpoint *endpoint, const onr_route *newcomer) {
    if (endpoint->pending_count < endpoint->max_pending) return true;
    int fair = 2 * onr_host_of(&endpoint->listener.hosts, newcomer)->pending + ONR_HOST_SHARE;
    onr_node *node = endpoint->pending.first;
    for (int i = 0; node && i < MOST_SUSPECTS; i++, node = node->next) {
        onr_link *link = ONR_CONTAINER(node, onr_link, pending_node);
        if (endpoint->now - link->heard_at >= DISPLACING_SILENCE) {
            onr_link_abandon(link, ONREP_REASON_TIMEOUT, "fell silent while others waited to join");
            return true;
        }
        if (link->host->pending > fair) {
            onr_link_abandon(link, ONREP_REASON_SERVER_FULL,
                             "too many connections from one host wait for admission");
            return true;
        }
    }
    return false;
}

/* A rush passes in a moment, so a newcomer is refused only once it has tried for a while. */
static const char *hold_back(onr_endpoint *endpoint, offer *waiting) {
    const char *why = "too many connections wait for admission";
    if (endpoint->now - waiting->made_at < LONGEST_WAIT) return why;
    endpoint->refused.crowded++;
    onr_decline(endpoint, &waiting->session, &waiting->address, ONREP_REASON_SERVER_FULL, why);
    drop_offer(endpoint, waiting); /* its packet numbers are used, so it can never be a link */
    return why;
}

const char *onr_listener_take_packet(onr_endpoint *endpoint, const uint8_t *bytes, size_t size,
                                     onr_link **link) {
    offer *taken = onr_map_get(&endpoint->listener.offers_by_id, onr_packet_id(bytes));
    if (!taken) return "a packet of no connection";
    uint64_t number = onr_packet_number(bytes, 0);
    if (!onr_packet_unseal(&taken->session, number, bytes, size, endpoint->plain))
        return "a damaged or forged packet";
    if (endpoint->is_stopped) {
        endpoint->refused.closing++;
        onr_decline(endpoint, &taken->session, &taken->address, ONREP_REASON_CLOSED,
                    "the server takes no more connections");
        return NULL;
    }
    if (!make_pending_room(endpoint, &taken->address)) return hold_back(endpoint, taken);
    *link =
        onr_link_create(endpoint, &taken->session, &taken->address, endpoint->now - taken->made_at);
    /* The offer outlasts a failure, so the client's next packet tries again. */
    if (!*link) return "out of memory";
    drop_offer(endpoint, taken);
    return NULL;
}
