/* A bad network in memory, for the simulator and the UDP driver: a path decides each datagram's
 * fate, and a transit holds the survivors until they are due. Times are in seconds. */
#ifndef ONR_BASE_FAULTS_H
#define ONR_BASE_FAULTS_H

#include "base/time.h"
#include "base/vector.h"
#include "onrep/simulator.h"

/* Copies and checks a caller's faults. NULL is none. */
onrep_result onr_read_faults(onrep_faults *copy, const onrep_faults *faults, onrep_error *error);

/* One direction between two machines. */
typedef struct onr_path {
    onrep_faults faults;
    uint64_t random;
    double busy_until; /* when the link has carried all that waits for it */
    bool is_in_burst;
} onr_path;

/* A path without faults. Each `stream` of one seed draws its own random numbers. */
onr_path onr_path_of(uint64_t seed, uint64_t stream);

/* `faults` come from onr_read_faults. */
void onr_path_set_faults(onr_path *path, const onrep_faults *faults);

typedef struct onr_parcel {
    onrep_address address; /* either end, as the caller likes */
    uint32_t size;
    uint8_t data[];
} onr_parcel;

typedef struct onr_due_datagram {
    onr_time due;
    uint64_t order; /* keeps parcels that are due together in the order sent */
    onr_parcel *parcel;
} onr_due_datagram;

/* Datagrams on their way, over any number of paths. Set `heap`, and leave the rest zero. */
typedef struct onr_transit {
    onr_heap *heap;
    ONR_VECTOR(onr_due_datagram) arrivals; /* a binary heap, earliest first */
    uint64_t next_order;
    onr_parcel *taken;
} onr_transit;

/* Sends a copy of a datagram down a path. False when memory runs out, and then it is lost. */
bool onr_transit_send(onr_transit *transit, onr_path *path, double now,
                      const onrep_address *address, const void *data, uint32_t size);

/* Returns the earliest parcel that is due, or NULL. It lasts until the next take. */
const onr_parcel *onr_transit_take(onr_transit *transit, double now);

/* Returns when the earliest parcel is due, or `latest` if that is sooner. */
double onr_transit_next_due(const onr_transit *transit, double latest);

void onr_transit_release(onr_transit *transit);

#endif
