/// @file
/// Carrying a world over any transport: datagrams and the time go in, and datagrams come out.
///
/// The calls that take a world are its default transport. An onrep_transport is one more beside
/// that, as is each socket of the UDP driver, and the simulator.
#ifndef ONREP_TRANSPORT_H
#define ONREP_TRANSPORT_H

#include "base.h"

ONREP_BEGIN

/// The limits of a transport.
enum onrep_transport_limit {
    ONREP_MAX_DATAGRAM_BYTES = 1200, ///< No datagram is longer.
    ONREP_MAX_SERVER_ADDRESSES = 8,  ///< Addresses that onrep_connect tries.
    ONREP_ADDRESS_HOST_BYTES = 8     ///< The start of an address, which tells hosts apart.
};

/// Where a datagram comes from or goes. The transport gives the bytes their meaning; the library
/// only compares them, so set them all. A crowded server shares out its handshakes among hosts: let
/// the first ONREP_ADDRESS_HOST_BYTES be alike for all of one host's ports.
typedef struct onrep_address {
    uint8_t bytes[32]; ///< The transport's own.
} onrep_address;

/// A datagram to send. It belongs to the library, and lasts until the next call on its world.
typedef struct onrep_datagram {
    uint32_t size;           ///< The bytes that this version of the library fills in.
    uint32_t data_size;      ///< At most ONREP_MAX_DATAGRAM_BYTES.
    const onrep_address *to; ///< Its destination, never NULL.
    const uint8_t *data;     ///< Its bytes, never NULL.
} onrep_datagram;

/// Makes a server answer clients, from now on.
ONREP_API onrep_result onrep_listen(onrep_world *world);

/// Makes a client connect to the first of the server's addresses that answers. The outcome is an
/// event: joined or refused. A world connects once.
ONREP_API onrep_result onrep_connect(onrep_world *world, const onrep_address *addresses,
                                     uint32_t count);

/// Tells a client that its transport cannot reach the server, as when a name does not resolve. The
/// game gets ONREP_REASON_UNREACHABLE with `text`, which may be NULL.
ONREP_API onrep_result onrep_set_unreachable(onrep_world *world, const char *text);

/// Tells the world the time, in seconds from any fixed start, before each frame's datagrams. It
/// must not run backwards. A game that has no driver, as in single player, calls this itself. After
/// its first call, a time that only another transport has passed is ignored.
ONREP_API onrep_result onrep_set_time(onrep_world *world, double seconds);

/// Tells a server the wall clock, in seconds since 1970, by which tickets expire. Call it in each
/// frame, between the time and the datagrams, as the UDP driver does. It may jump either way. A
/// world that was created with a `unix_time` keeps to that.
ONREP_API onrep_result onrep_set_unix_time(onrep_world *world, double seconds);

/// Returns the time that the world was last told, to the microsecond, or NaN if it has been told
/// none. A transport that takes over a running world counts on from there.
ONREP_API double onrep_time(const onrep_world *world);

/// Returns the time, on the clock of onrep_set_time, at which the next tick is due.
ONREP_API double onrep_next_tick_time(const onrep_world *world);

/// Hands the world a datagram. One that is dropped is counted, and returns ONREP_ERROR_DATAGRAM,
/// which needs no handling.
ONREP_API onrep_result onrep_receive(onrep_world *world, const onrep_address *from,
                                     const void *data, uint32_t size);

/// Returns the next datagram to send, or NULL when there is none for now. Call it until then, after
/// each frame's ticks. A datagram that cannot be sent may simply be dropped.
ONREP_API const onrep_datagram *onrep_next_datagram(onrep_world *world);

/// One more way into a world, with addresses, a send queue and a clock of its own.
typedef struct onrep_transport onrep_transport;

/// Attaches a transport to the world, or returns NULL when memory runs out. A server answers each
/// client through the transport that it came by. A client sends through its newest one. Use
/// onrep_listen or onrep_connect as with the default transport.
ONREP_API onrep_transport *onrep_transport_create(onrep_world *world);

/// Detaches and frees it. Its peers time out, unless they come back by another. A transport whose
/// world was destroyed still needs this call, and fails the others, with ONREP_ERROR_STATE if they
/// give a code. Does nothing with NULL.
ONREP_API void onrep_transport_destroy(onrep_transport *transport);

/// As onrep_set_time, on a clock with any start: the first call stands for the world's present
/// time, if it has one. The world follows whichever of its transports is furthest ahead.
ONREP_API onrep_result onrep_transport_set_time(onrep_transport *transport, double seconds);

/// As onrep_receive. Equal addresses of different transports are different peers.
ONREP_API onrep_result onrep_transport_receive(onrep_transport *transport,
                                               const onrep_address *from, const void *data,
                                               uint32_t size);

/// As onrep_transport_receive for each of `count` datagrams, which lie one after another at `data`.
/// `from` and `sizes` have `count` items. A server with a job system decrypts them and takes their
/// acks on its workers.
ONREP_API onrep_result onrep_transport_receive_many(onrep_transport *transport,
                                                    const onrep_address *from, const void *data,
                                                    const uint32_t *sizes, uint32_t count);

/// Returns the next datagram for this transport's peers alone, or NULL, as onrep_next_datagram
/// does. A transport that has no room may stop early: its next call goes on from there, and holds
/// up no other transport. With a job system, what it leaves has been written already.
ONREP_API const onrep_datagram *onrep_transport_next_datagram(onrep_transport *transport);

ONREP_END
#endif
