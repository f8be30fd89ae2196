/// @file
/// A seeded network in memory, on which hours of play take seconds and repeat exactly.
#ifndef ONREP_SIMULATOR_H
#define ONREP_SIMULATOR_H

#include "transport.h"

ONREP_BEGIN

/// What happens to the datagrams in one direction. Times are in seconds, and shares from 0 to 1.
typedef struct onrep_faults {
    uint32_t size; ///< sizeof(onrep_faults).
    /// The bytes that can wait for `bytes_per_second`; more are lost. Zero means no limit.
    uint32_t queue_bytes;
    double delay;            ///< One way: half the round trip.
    double jitter;           ///< Each delay varies uniformly by up to this much either way.
    double loss;             ///< The share that is lost.
    double burst;            ///< The mean number of datagrams lost in a row. Zero is no bursts.
    double duplicates;       ///< The share that arrives twice.
    double reordering;       ///< The share that is held back for up to 0.1 s more.
    double bytes_per_second; ///< The link's rate, in datagram bytes. Zero means no limit.
} onrep_faults;

/// One server, its clients, and the network between them.
typedef struct onrep_simulator onrep_simulator;

/// A simulator's settings.
typedef struct onrep_simulator_desc {
    uint32_t size;                    ///< sizeof(onrep_simulator_desc).
    uint32_t reserved;                ///< Zero.
    uint64_t seed;                    ///< The same seed and the same calls give the same run.
    const onrep_faults *faults;       ///< For each direction of each client. NULL means none.
    const onrep_allocator *allocator; ///< NULL means malloc and free.
} onrep_simulator_desc;

/// Creates a simulator whose clock stands at zero, or returns NULL. `desc` may be NULL.
ONREP_API onrep_simulator *onrep_simulator_create(const onrep_simulator_desc *desc,
                                                  onrep_error *error);

/// Frees a simulator, and leaves its worlds as they are. Does nothing with NULL.
ONREP_API void onrep_simulator_destroy(onrep_simulator *simulator);

/// Puts a world on the network: the one server listens, and a client connects to it.
ONREP_API onrep_result onrep_simulator_add(onrep_simulator *simulator, onrep_world *world,
                                           onrep_error *error);

/// Takes a world off the network, as if its cable were pulled.
ONREP_API onrep_result onrep_simulator_remove(onrep_simulator *simulator, onrep_world *world,
                                              onrep_error *error);

/// Sets the faults between the server and one client, or every present and future client if
/// `client` is NULL. `to_client` and `to_server` may be NULL, for none.
ONREP_API onrep_result onrep_simulator_set_faults(onrep_simulator *simulator, onrep_world *client,
                                                  const onrep_faults *to_client,
                                                  const onrep_faults *to_server,
                                                  onrep_error *error);

/// Returns the faults on the way to a client or from it, or those of future clients if `client` is
/// NULL; or NULL on failure. They last until the next call on the simulator.
ONREP_API const onrep_faults *onrep_simulator_faults(const onrep_simulator *simulator,
                                                     const onrep_world *client,
                                                     int32_t is_to_server, onrep_error *error);

/// Takes what every world has to send, moves the clock on, then gives every world the time and the
/// datagrams that have arrived. Dispatch and tick the worlds between calls.
ONREP_API onrep_result onrep_simulator_advance(onrep_simulator *simulator, double seconds,
                                               onrep_error *error);

/// Returns the simulator's clock, in seconds.
ONREP_API double onrep_simulator_time(const onrep_simulator *simulator);

ONREP_END
#endif
