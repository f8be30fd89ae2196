/// @file
/// The web driver: browsers on a server, by WebTransport or WebSocket.
///
/// It is not in libonrep, and onrep.h leaves it out. A server links libonrep-web. A client is built
/// by emscripten, and runs in a page.
#ifndef ONREP_WEB_H
#define ONREP_WEB_H

#include "base.h"

ONREP_BEGIN

/// A server's port for browsers, or a page's connection to one.
typedef struct onrep_web onrep_web;

/// The bits of onrep_web_desc::protocols.
enum onrep_web_protocol {
    ONREP_WEB_WEBTRANSPORT = 1, ///< Datagrams over QUIC, on a UDP port.
    ONREP_WEB_WEBSOCKET = 2     ///< Messages over TCP, where a lost one holds up the rest.
};

/// The driver's settings. Each side ignores those that are for the other.
typedef struct onrep_web_desc {
    uint32_t size; ///< sizeof(onrep_web_desc).
    /// The port, if `address` has none. A server takes it for both TCP and UDP, and zero takes any
    /// free one.
    uint32_t port;
    /// On a server: as onrep_udp_desc::address, but no name other than localhost. On a client:
    /// `host:port` or a URL such as `wss://example.com/game`. NULL is the host of the page.
    const char *address;
    /// On a server: the origins whose pages may connect, parted by commas or spaces, as in
    /// `https://example.com`. `*` is any. NULL is those on the host that the browser dialled.
    const char *origins;
    /// On a server: a folder whose files anyone may fetch from the port. NULL serves none.
    const char *folder;
    /// On a server: a chain of certificates in PEM, which is read again whenever it changes. With
    /// NULL, WebSocket is plain, and WebTransport has a short-lived certificate of its own.
    const char *certificate_file;
    const char *key_file; ///< Its key, in PEM. NULL if it is in `certificate_file`.
    /// On a client: the server's onrep_web_info::certificate_hashes. NULL asks for them by
    /// WebSocket.
    const char *certificate_hashes;
    /// On a server: a `uv_loop_t` to wake when a browser sends, as a rule that of its UDP socket.
    void *loop;
    void *reserved_ptr; ///< NULL.
    uint32_t protocols; ///< A set of onrep_web_protocol. Zero is all that there are.
    /// On a server: connections of every kind. Default 256 more than twice the world's `max_peers`.
    uint32_t max_connections;
    /// On a server: those from one IP address, or one IPv6 /64. Default 64.
    uint32_t max_host_connections;
    uint32_t reserved; ///< Zero.
} onrep_web_desc;

/// How the driver stands. Its texts are never NULL.
typedef struct onrep_web_info {
    uint32_t size; ///< The bytes that this version of the library fills in.
    uint32_t port; ///< On a server: the port that it took.
    /// The onrep_web_protocol values that a server offers, or the one that a client now sends by.
    uint32_t protocols;
    uint32_t connections; ///< On a server: those that count towards `max_connections`.
    /// On a server with a certificate of its own: what a client needs in order to trust it. A copy
    /// is good for at least six days.
    const char *certificate_hashes;
    /// In words that can be shown, or empty: why a client has lost its server, or why a server
    /// could not renew its certificate.
    const char *trouble;
} onrep_web_info;

/// Makes a server listen or a client connect, or returns NULL. `desc` and `error` may be NULL.
ONREP_API onrep_web *onrep_web_create(onrep_world *world, const onrep_web_desc *desc,
                                      onrep_error *error);

/// Closes and frees it, with no goodbye: see onrep_close. Call it before the world is destroyed or
/// after. With a `loop`, the last of its memory is freed as that runs on. Does nothing with NULL.
ONREP_API void onrep_web_destroy(onrep_web *web);

/// Gives the world the time and the datagrams that have arrived. Never blocks, and never runs
/// `loop`. In a page that stops calling it, as a hidden tab does, the driver receives and sends by
/// itself, and the events wait.
ONREP_API onrep_result onrep_web_receive(onrep_web *web);

/// Sends what the world has to send. What a slow connection cannot take soon counts as lost.
ONREP_API onrep_result onrep_web_send(onrep_web *web);

/// Returns how it stands, which lasts until the next call on it; or NULL for NULL.
ONREP_API const onrep_web_info *onrep_web_get_info(onrep_web *web);

ONREP_END
#endif
