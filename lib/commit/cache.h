/* The committed tick's records, each encoded once for all the clients that share its baseline.
 *
 * Before the captures, each client names the baseline that it expects to use for each update rate,
 * and gets its number. A replica is then encoded from the baselines of those who observe it, while
 * its history is still in the processor's cache. It stays active, and is encoded in each tick,
 * until every such baseline has its last change. Serving a client only reads the result. What is
 * not here, the client's worker encodes for it alone. */
#ifndef ONR_COMMIT_CACHE_H
#define ONR_COMMIT_CACHE_H

#include "commit/encode.h"
#include "commit/rates.h"

/* In place of a record: the baseline has the replica's last change, so none is needed. */
#define ONR_AT_REST ((onr_packed)1 << ONR_LENGTH_BITS)

enum { ONR_MAX_BASELINES = 32 };

/* A baseline of the newest edition that lies within ONR_RECENT_TICKS, as nearly all do. */
typedef struct onr_recent_baseline {
    onr_aging aging;
    uint32_t after_newer, after_older; /* the ticks since, as bits of onr_history_recent */
} onr_recent_baseline;

/* The baselines that clients have named for one update rate. Number 0 stands for none. */
typedef struct onr_baselines {
    onr_baseline items[ONR_MAX_BASELINES];
    uint32_t count;
    uint32_t are_recent;   /* a bit for each that is also in `recent` */
    uint32_t after_oldest; /* of those */
    onr_recent_baseline recent[ONR_MAX_BASELINES];
} onr_baselines;

typedef struct onr_active_replica {
    onr_replica *replica;
    uint32_t filled_tick; /* the low half of the last in which it was encoded */
    uint32_t encoded;     /* then, a bit for each baseline that onlookers got a record from */
    uint16_t class_id;
    uint8_t encoded_count;
    bool is_needed; /* then, some baseline lacked its last change */
} onr_active_replica;

typedef struct onr_cache {
    onr_heap *heap;
    onr_coder *coder;
    const onr_rates *rates;
    uint32_t window;
    uint64_t tick;
    ONR_VECTOR(onr_baselines) baselines; /* by rate */
    /* By a baseline's number, and then by key. A client reads one column for each rate, which so
     * stays in the processor's cache. Column 0 is never used. */
    ONR_VECTOR(onr_packed) columns[ONR_MAX_BASELINES];
    uint32_t last_column;
    ONR_VECTOR(uint16_t) rate_of_key;
    /* By a class's `audience_bits`. Each has room for all, so that forgetting cannot fail. */
    ONR_VECTOR(uint32_t) spare_keys[ONR_AUDIENCES];
    ONR_VECTOR(onr_active_replica) active;
} onr_cache;

/* Set the first four members, and zero the rest. Close it even if this fails for want of memory. */
bool onr_cache_open(onr_cache *cache);
void onr_cache_close(onr_cache *cache);

/* Forgets the last tick's baselines. */
void onr_cache_start(onr_cache *cache, uint64_t tick);

/* Returns the baseline's number, or 0 if there are too many, or memory is short. */
uint32_t onr_cache_add_baseline(onr_cache *cache, uint32_t rate, onr_baseline baseline);

/* From now on the replica must be filled in each tick, this one too. Short of memory it stays
 * inactive, which leaves its records to the clients. No request may be waiting. */
void onr_cache_activate(onr_cache *cache, onr_replica *replica);

/* Requests the records of an active replica, whose class has this rate. `wanted` has a bit for each
 * baseline's number, by audience under its class's `audience_bits`. It writes only what belongs
 * to the replica, so each thread can fill some with an encoder of its own. */
void onr_cache_fill(const onr_cache *cache, onr_encoder *encoder, const onr_replica *replica,
                    uint32_t rate, const uint32_t *wanted);

static inline bool onr_is_filled(const onr_cache *cache, const onr_active_replica *active) {
    return active->filled_tick == (uint32_t)cache->tick;
}

/* After the fills: lets the coder learn from some records, in an order that no thread has a say in.
 */
void onr_cache_learn(const onr_cache *cache);

/* The replica is active no more. The last of `active` takes its place. */
void onr_cache_retire(onr_cache *cache, onr_replica *replica);

/* Before the replica is freed. */
void onr_cache_forget(onr_cache *cache, onr_replica *replica);

/* A replica's records are found by a small number, for each audience that may differ. It is 0 until
 * the replica is first active, and then stays the same. */
static inline uint32_t onr_cache_key(const onr_replica *replica, uint32_t audience) {
    return replica->cache_key
               ? replica->cache_key + (audience & onr_class_of(replica)->audience_bits)
               : 0;
}

/* By key. An entry counts only for an audience and a baseline that an observer wanted, and is 0 if
 * there is no record. */
static inline const onr_packed *onr_cached_records(const onr_cache *cache, uint32_t baseline) {
    ONR_ASSERT(baseline > 0 && baseline <= cache->last_column);
    return cache->columns[baseline].items;
}

/* An actor that glides is sent until the client has its last values twice, and so can tell that it
 * has stopped. */
static inline bool onr_glides(const onr_replica *replica) {
    return onr_class_of(replica)->motion & ONREP_INTERPOLATE;
}

#endif
