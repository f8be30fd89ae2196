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

/* The baselines that clients have named for one update rate. Number 0 stands for none. */
typedef struct onr_baselines {
    onr_baseline items[ONR_MAX_BASES];
    uint32_t count;
    uint32_t deepest;      /* the age of the oldest tick in any of them */
    uint32_t old_editions; /* a bit for each whose edition is not the newest */
} onr_baselines;

typedef struct onr_active_replica {
    onr_replica *replica;
    uint64_t filled_tick; /* the last in which it was encoded */
    bool is_needed;       /* then, some baseline lacked its last change */
} onr_active_replica;

typedef struct onr_cache {
    onr_heap *heap;
    onr_coder *coder;
    const onr_rates *rates;
    uint32_t window;
    onr_encoder encoder;
    ONR_VECTOR(onr_baselines) baselines; /* by rate */
    /* By key: where its row of records lies, with one for each baseline that an observer wanted. 0
     * is a row of zeros. */
    ONR_VECTOR(uint32_t) rows;
    ONR_VECTOR(uint16_t) rate_of_key;
    /* Of replicas with one key, and with one for each audience. Each has room for all, so that
     * forgetting cannot fail. */
    ONR_VECTOR(uint32_t) spare_keys[2];
    ONR_VECTOR(onr_packed) records; /* 0 where there can be none */
    ONR_VECTOR(onr_active_replica) active;
} onr_cache;

/* Set the first four members, and zero the rest. Close it even if this fails for want of memory. */
bool onr_cache_open(onr_cache *cache, const onrep_schema *schema);
void onr_cache_close(onr_cache *cache);

/* Forgets the last tick's records and baselines. */
void onr_cache_start(onr_cache *cache, uint64_t tick);

/* Returns the baseline's number, or 0 if there are too many. */
uint32_t onr_cache_add_baseline(onr_cache *cache, uint32_t rate, onr_baseline baseline);

/* Encodes the replica, whose class has this rate, and makes it active. `wanted` has a bit for each
 * baseline's number: for each audience, or for all at once if the class has no conditions. Short of
 * memory, it leaves the records to the clients. */
void onr_cache_fill(onr_cache *cache, onr_replica *replica, uint32_t rate, const uint32_t *wanted);

/* The replica is active no more. The last of `active` takes its place. */
void onr_cache_retire(onr_cache *cache, onr_replica *replica);

/* Before the replica is freed. */
void onr_cache_forget(onr_cache *cache, onr_replica *replica);

/* A replica's records are found by a small number, for each audience that may differ. It is 0 until
 * the replica is first encoded, and then stays the same. */
static inline uint32_t onr_cache_key(const onr_replica *replica, uint32_t audience) {
    return replica->cache_key && replica->audience_ticks ? replica->cache_key + audience
                                                         : replica->cache_key;
}

/* Only for an audience and a baseline that an observer wanted. 0 if there is none. */
static inline onr_packed onr_cached_record(const onr_cache *cache, uint32_t key,
                                           uint32_t baseline) {
    return cache->records.items[cache->rows.items[key] + baseline];
}

/* An actor that glides is sent until the client has its last values twice, and so can tell that it
 * has stopped. */
static inline bool onr_glides(const onr_replica *replica) {
    return onr_class_of(replica)->motion & ONREP_INTERPOLATE;
}

#endif
