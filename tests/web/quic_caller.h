/* A caller on QUIC, with as much of HTTP/3 as it takes to ask for a session. */
#ifndef ONREP_TESTS_WEB_QUIC_CALLER_H
#define ONREP_TESTS_WEB_QUIC_CALLER_H

#include <gnutls/gnutls.h>
#include <ngtcp2/ngtcp2_crypto.h>

#include "web/harbour.h"

typedef struct quic_caller {
    caller base;
    ngtcp2_conn *quic;
    gnutls_session_t tls;
    gnutls_certificate_credentials_t credentials;
    ngtcp2_crypto_conn_ref way_back;
    ngtcp2_path_storage path;
    uint32_t retries;
    size_t bytes_sent, bytes_received, longest_datagram;
    size_t request_size, request_sent;
    uint8_t request[8192];
} quic_caller;

/* It has sent its first packet, and has read nothing. */
quic_caller *dial_quic(harbour *h, const char *from);

/* Runs until the handshake is over, either way. */
quic_caller *connect_quic(harbour *h, const char *from);

/* Writes a HEADERS frame, and returns its size. Names and values alternate, and NULL ends them. */
size_t write_headers(uint8_t *frame, const char *const *headers);
#define SESSION_HEADERS(origin)                                                                    \
    (const char *const[]) {                                                                        \
        ":method", "CONNECT", ":protocol", "webtransport", ":scheme", "https", ":path", "/",       \
            ":authority", "127.0.0.1:7000", "origin", origin, NULL                                 \
    }

/* Sends `request` a few bytes at a time, and runs until it is answered. */
void send_request(harbour *h, quic_caller *c);
quic_caller *open_session(harbour *h, const char *origin);

/* Of the certificate that the server showed: its SHA-256 in hex, and when it is valid. */
typedef struct shown_certificate {
    char hash[65];
    time_t from, until;
} shown_certificate;

shown_certificate certificate_shown_to(const quic_caller *c);

#endif
