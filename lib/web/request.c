/* A stream is frames, each a type, a length and so many bytes. nghttp3 decodes the headers. */
#include "web/request.h"

#include <nghttp3/nghttp3.h>
#include <string.h>

enum { HEADERS_FRAME = 1, LAST_KNOWN_FRAME = 0x0D };

typedef struct heading {
    onr_request *request;
    bool is_connect, is_webtransport;
} heading;

/* QUIC's integer of 1, 2, 4 or 8 bytes. Returns their number, or 0 if some are missing. */
static size_t read_integer(const uint8_t *bytes, size_t size, uint64_t *value) {
    if (size == 0) return 0;
    size_t length = (size_t)1 << (bytes[0] >> 6);
    if (length > size) return 0;
    *value = bytes[0] & 0x3FU;
    for (size_t i = 1; i < length; i++) *value = *value << 8 | bytes[i];
    return length;
}

static bool is_text(nghttp3_vec bytes, const char *text) {
    return bytes.len == strlen(text) && memcmp(bytes.base, text, bytes.len) == 0;
}

/* False for a second one, or for one that is no text or does not fit. */
static bool keep_value(char text[ONR_ORIGIN_BYTES], nghttp3_vec value) {
    if (text[0] || value.len >= ONR_ORIGIN_BYTES || memchr(value.base, 0, value.len)) return false;
    memcpy(text, value.base, value.len);
    return true;
}

static bool take_header(heading *seen, nghttp3_vec name, nghttp3_vec value) {
    if (is_text(name, "origin")) return keep_value(seen->request->origin, value);
    if (is_text(name, ":authority")) return keep_value(seen->request->authority, value);
    if (is_text(name, ":method")) seen->is_connect = is_text(value, "CONNECT");
    if (is_text(name, ":protocol")) seen->is_webtransport = is_text(value, "webtransport");
    return true;
}

static bool decode_headers(nghttp3_qpack_decoder *decoder, nghttp3_qpack_stream_context *stream,
                           const uint8_t *bytes, size_t size, heading *seen) {
    for (;;) {
        nghttp3_qpack_nv header;
        uint8_t flags = 0;
        nghttp3_ssize used =
            nghttp3_qpack_decoder_read_request(decoder, stream, &header, &flags, bytes, size, 1);
        if (used < 0) return false;
        if (!(flags & NGHTTP3_QPACK_DECODE_FLAG_EMIT))
            return (flags & NGHTTP3_QPACK_DECODE_FLAG_FINAL) != 0;
        bool is_good = take_header(seen, nghttp3_rcbuf_get_buf(header.name),
                                   nghttp3_rcbuf_get_buf(header.value));
        nghttp3_rcbuf_decref(header.name);
        nghttp3_rcbuf_decref(header.value);
        if (!is_good) return false;
        bytes += used;
        size -= (size_t)used;
    }
}

static bool read_headers(const uint8_t *bytes, size_t size, onr_request *request) {
    memset(request, 0, sizeof *request);
    heading seen = {.request = request};
    nghttp3_qpack_decoder *decoder = NULL;
    nghttp3_qpack_stream_context *stream = NULL;
    bool is_read = nghttp3_qpack_decoder_new(&decoder, 0, 0, nghttp3_mem_default()) == 0 &&
                   nghttp3_qpack_stream_context_new(&stream, 0, nghttp3_mem_default()) == 0 &&
                   decode_headers(decoder, stream, bytes, size, &seen);
    if (stream) nghttp3_qpack_stream_context_del(stream);
    if (decoder) nghttp3_qpack_decoder_del(decoder);
    return is_read && seen.is_connect && seen.is_webtransport;
}

onr_request_state onr_read_request(const uint8_t *bytes, size_t size, onr_request *request) {
    size = ONR_MIN(size, ONR_MAX_REQUEST_BYTES);
    for (size_t at = 0;;) {
        uint64_t type = 0, length = 0;
        size_t first = read_integer(bytes + at, size - at, &type);
        size_t second = read_integer(bytes + at + first, size - at - first, &length);
        if (!first || !second)
            return size == ONR_MAX_REQUEST_BYTES ? ONR_REQUEST_BAD : ONR_REQUEST_INCOMPLETE;
        at += first + second;
        /* Frames of unknown types must be skipped, and browsers send some to see that they are. */
        if ((type != HEADERS_FRAME && type <= LAST_KNOWN_FRAME) ||
            length > ONR_MAX_REQUEST_BYTES - at)
            return ONR_REQUEST_BAD;
        if (length > size - at) return ONR_REQUEST_INCOMPLETE;
        if (type == HEADERS_FRAME)
            return read_headers(bytes + at, (size_t)length, request) ? ONR_REQUEST_WHOLE
                                                                     : ONR_REQUEST_BAD;
        at += (size_t)length;
    }
}

size_t onr_datagram_prefix(const uint8_t *bytes, size_t size) {
    uint64_t session = 0;
    size_t length = read_integer(bytes, size, &session);
    return session == ONR_SESSION_PREFIX ? length : 0;
}

onr_fixed_bytes onr_control_stream(void) {
    static const uint8_t bytes[] = {
        0x00,                     /* this is the control stream */
        0x04, 9,                  /* SETTINGS */
        0x08, 1,                  /* CONNECT may name a protocol (RFC 9220) */
        0x33, 1,                  /* datagrams (RFC 9297) */
        0xAB, 0x60, 0x37, 0x42, 1 /* WebTransport, as of its draft 02 */
    };
    return (onr_fixed_bytes){bytes, sizeof bytes};
}

/* A HEADERS frame: two zeros for the unused dynamic table, then an entry of the static one. */
onr_fixed_bytes onr_response(uint32_t status) {
    static const uint8_t ok[] = {HEADERS_FRAME, 3, 0, 0, 0xC0 | 25};
    static const uint8_t bad[] = {HEADERS_FRAME, 4, 0, 0, 0xFF, 67 - 63};
    static const uint8_t forbidden[] = {HEADERS_FRAME, 4, 0, 0, 0xFF, 68 - 63};
    if (status == 200) return (onr_fixed_bytes){ok, sizeof ok};
    return (onr_fixed_bytes){status == 403 ? forbidden : bad, sizeof bad};
}
