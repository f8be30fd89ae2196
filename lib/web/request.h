/* The little of HTTP/3 (RFC 9114) that one WebTransport session takes. Knows nothing of QUIC.
 *
 * A connection has one request, a CONNECT on stream 0. QPACK has no dynamic table, so the client's
 * other streams say nothing that matters. */
#ifndef ONR_WEB_REQUEST_H
#define ONR_WEB_REQUEST_H

#include "web/origins.h"

enum { ONR_MAX_REQUEST_BYTES = 4096 };

typedef enum onr_request_state {
    ONR_REQUEST_INCOMPLETE,
    ONR_REQUEST_BAD, /* malformed, too long, or for anything but WebTransport */
    ONR_REQUEST_WHOLE
} onr_request_state;

typedef struct onr_request {
    char origin[ONR_ORIGIN_BYTES], authority[ONR_ORIGIN_BYTES];
} onr_request;

/* Reads all that has come on the request's stream so far. */
onr_request_state onr_read_request(const uint8_t *bytes, size_t size, onr_request *request);

/* Returns the size of what precedes the payload of the session's datagram, or 0 for another's. */
size_t onr_datagram_prefix(const uint8_t *bytes, size_t size);

typedef struct onr_fixed_bytes {
    const uint8_t *bytes;
    size_t size;
} onr_fixed_bytes;

/* All that the server writes, but for the payloads. They are static. */
onr_fixed_bytes onr_control_stream(void);
onr_fixed_bytes onr_response(uint32_t status); /* 200, 400 or 403 */
enum { ONR_SESSION_PREFIX = 0 };               /* a quarter of the stream's id, in one byte */

#endif
