/* The messages of the handshake, which docs/protocol.md specifies, and the state of its two sides.
 *
 *     hello      1 | "onrp" | version 2 | is encrypted 1 | client's key 32 | cookie 16 | zeros
 *     challenge  2 | echo 8 | cookie 16
 *     welcome    3 | echo 8 | Noise's second message 96 + 3, or without encryption: salt 8, id 3
 *     refusal    4 | echo 8 | reason 1 | server's version 2
 *
 * The echo is the start of the client's key, which nobody off the path knows. */
#ifndef ONR_LINK_HANDSHAKE_H
#define ONR_LINK_HANDSHAKE_H

#include "base/list.h"
#include "base/map.h"
#include "link/bucket.h"
#include "link/hosts.h"
#include "link/link.h"
#include "link/noise.h"
#include "link/packet.h"

enum {
    ONR_HELLO_PACKET = 1,
    ONR_CHALLENGE_PACKET = 2,
    ONR_WELCOME_PACKET = 3,
    ONR_REFUSAL_PACKET = 4
};

enum {
    ONR_ID_BYTES = 3,
    ONR_ECHO_BYTES = 8,
    ONR_SALT_BYTES = 8,
    ONR_COOKIE_BYTES = 16,

    ONR_HELLO_VERSION_AT = 5,
    ONR_HELLO_MODE_AT = 7,
    ONR_HELLO_KEY_AT = 8, /* what comes before is Noise's prologue */
    ONR_HELLO_COOKIE_AT = ONR_HELLO_KEY_AT + ONR_NOISE_FIRST_BYTES,
    ONR_HELLO_BYTES = 128, /* more than any answer */

    ONR_ANSWER_AT = 1 + ONR_ECHO_BYTES,
    ONR_CHALLENGE_BYTES = ONR_ANSWER_AT + ONR_COOKIE_BYTES,
    ONR_WELCOME_BYTES = ONR_ANSWER_AT + ONR_NOISE_SECOND_BYTES + ONR_ID_BYTES,
    ONR_PLAIN_WELCOME_BYTES = ONR_ANSWER_AT + ONR_SALT_BYTES + ONR_ID_BYTES,
    ONR_REFUSAL_BYTES = ONR_ANSWER_AT + 3
};

#define ONR_HELLO_START "\001onrp"

static inline uint32_t onr_welcome_bytes(bool is_encrypted) {
    return is_encrypted ? ONR_WELCOME_BYTES : ONR_PLAIN_WELCOME_BYTES;
}

/* The server's side. An offer is a welcome that no packet has followed yet. */
typedef struct onr_listener {
    uint8_t secret_key[32], cookie_key[32];
    onr_list offers; /* oldest first */
    onr_map offers_by_id, offers_by_address;
    onr_bucket exchanges;
    uint32_t last_id;
    onr_hosts hosts;
} onr_listener;

/* False if the secret key is unusable. */
bool onr_listener_start(onr_endpoint *endpoint, const uint8_t *secret_key);
void onr_listener_release(onr_endpoint *endpoint);
void onr_listener_advance(onr_endpoint *endpoint, onr_time elapsed);

/* These return NULL, or why the datagram was dropped. */
const char *onr_listener_take_hello(onr_endpoint *endpoint, const onr_route *from,
                                    const uint8_t *bytes, size_t size);
/* For a packet of no link. Sets `link` if the packet takes up an offer. */
const char *onr_listener_take_packet(onr_endpoint *endpoint, const uint8_t *bytes, size_t size,
                                     onr_link **link);

/* The client's side. */
typedef struct onr_dialer onr_dialer;

bool onr_dialer_start(onr_endpoint *endpoint, const onrep_address *addresses, uint32_t count);
void onr_dialer_release(onr_endpoint *endpoint);
void onr_dialer_advance(onr_endpoint *endpoint);
const char *onr_dialer_take(onr_endpoint *endpoint, const onr_route *from, const uint8_t *bytes,
                            size_t size);

#endif
