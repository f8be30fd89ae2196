/// @file
/// The socket driver: a world on a UDP port, or on several.
///
/// A call that fails leaves its cause in the world: see onrep_last_error.
#ifndef ONREP_UDP_H
#define ONREP_UDP_H

#include "simulator.h"

ONREP_BEGIN

/// A world's socket.
typedef struct onrep_udp onrep_udp;

/// The bits of onrep_udp_desc::flags.
enum onrep_udp_flag {
    /// Accepts a world with ONREP_WORLD_NO_ENCRYPTION, whose traffic anyone on the path can then
    /// read and forge.
    ONREP_UDP_ALLOW_UNENCRYPTED = 1
};

/// A socket's settings.
typedef struct onrep_udp_desc {
    uint32_t size; ///< sizeof(onrep_udp_desc).
    uint32_t port; ///< The port, if `address` has none. On a server, zero takes any free one.
    uint64_t seed; ///< For `faults`.
    /// Where a server listens or a client connects: a name or an IPv4 or IPv6 address, with or
    /// without a port, as in `[::1]:7777`. NULL is loopback, and `*` is every interface.
    const char *address;
    /// Laid over the datagrams that this socket sends, and over those that it receives. May be
    /// NULL.
    const onrep_faults *faults;
    /// A `uv_loop_t` to share with other sockets and the game. NULL makes a private one.
    void *loop;
    void *reserved_ptr; ///< NULL.
    uint32_t flags;     ///< A set of onrep_udp_flag.
    uint32_t reserved;  ///< Zero.
    /// Above 1, the socket starts a pool, so that this many threads work on the world, the game's
    /// included. It is the world's job system, as by onrep_set_jobs, until the socket is destroyed.
    uint32_t threads;
    uint32_t reserved2; ///< Zero.
} onrep_udp_desc;

/// Opens a socket on which a server listens or a client connects, or returns NULL. A client's host
/// name is resolved in the background. `desc` may be NULL.
ONREP_API onrep_udp *onrep_udp_create(onrep_world *world, const onrep_udp_desc *desc);

/// Closes and frees the socket, with no goodbye: see onrep_close. On a shared loop, its memory is
/// freed as the loop runs on. A socket whose world was destroyed still needs this call, and
/// answers the others with ONREP_ERROR_STATE. Does nothing with NULL.
ONREP_API void onrep_udp_destroy(onrep_udp *udp);

/// Gives the world the time and the datagrams that have arrived. Never blocks. The time is
/// `uv_hrtime` in seconds, unless the world had been told another before the socket was opened. A
/// server gets the wall clock too.
ONREP_API onrep_result onrep_udp_receive(onrep_udp *udp);

/// Sends what the world has to send. What a full system buffer has no room for goes first in the
/// next send or wait. A datagram that the system refuses for another cause counts as lost.
ONREP_API onrep_result onrep_udp_send(onrep_udp *udp);

/// Sleeps until a datagram arrives, the world's next tick is due, or `seconds` have passed: for a
/// loop that has no display to pace it. It alone runs a shared loop, and then also returns when
/// anything else happens there; do not call it from that loop's callbacks.
ONREP_API onrep_result onrep_udp_wait(onrep_udp *udp, double seconds);

/// Changes the faults. A NULL `faults` is none.
ONREP_API onrep_result onrep_udp_set_faults(onrep_udp *udp, const onrep_faults *faults);

/// Returns the faults, never NULL, which are zeros if there are none, and last as long as the
/// socket.
ONREP_API const onrep_faults *onrep_udp_faults(const onrep_udp *udp);

/// Returns the port to which the socket is bound.
ONREP_API uint32_t onrep_udp_port(const onrep_udp *udp);

ONREP_END
#endif
