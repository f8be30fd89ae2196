/* Encodes an actor as soon as it is captured, while its history is in the cache, from the baselines
 * that its observers' next frames are expected to have. A frame then finds most of its records
 * ready, and touches no actor for them. It is only a shortcut: steady slots use it, and records.c
 * encodes whatever else is due. */
#ifndef ONR_REPLICATE_FORECAST_H
#define ONR_REPLICATE_FORECAST_H

#include "replicate/sender.h"

/* The first of the sender's `forecasts` are 0, and stand for these. */
enum {
    ONR_NO_RECORD, /* the slot takes the long way */
    ONR_AT_REST,   /* the client's baseline has the actor's last change */
    ONR_FIRST_FORECAST
};

/* Before the client's first slot. False when memory runs out. */
bool onr_add_tray(onr_sender *sender, const onr_remote *remote);

/* NULL if the client has never had a slot. */
static inline onr_tray *onr_tray_of(const onr_sender *sender, const onr_remote *remote) {
    if (remote->slots.count == 0) return NULL;
    return &sender->trays.items[onr_index_of(remote->viewer.peer.handle)];
}

static inline uint32_t onr_tray_end(const onr_tray *tray) {
    return ONR_MIN(tray->next, tray->end);
}

/* Before a tick's captures. */
void onr_open_trays(onr_sender *sender);

/* For a replica that has changed for every view: leaves its records in its observers' trays.
 * Returns whether their slots are sure to be dirty already; if not, the caller marks them. */
bool onr_forecast_records(onr_sender *sender, onr_replica *replica);

/* After the captures: does the same for those that have stopped, until their last change
 * has reached every observer. */
void onr_forecast_repeats(onr_sender *sender);

/* Before a replica is freed. */
void onr_end_stir(onr_sender *sender, onr_replica *replica);

/* A baseline that the history has forgotten is NULL. */
static inline onr_basis onr_basis_of(const onr_history *history, uint64_t now, onr_ages ages) {
    uint32_t back = (uint32_t)ages.age + ages.span;
    return (onr_basis){onr_history_at(history, now - ages.age), onr_history_at(history, now - back),
                       ages.age, ages.span};
}

/* The replica's newest lanes, or 0 if its history has forgotten a baseline or memory ran out. */
onr_packed onr_encode_replica(onr_sender *sender, const onr_replica *replica,
                              const onr_recipe *recipe, const uint8_t *filter);

/* Packs what has been written to the sender's `code_bits` since `start`; 0 if memory ran out. */
static inline onr_packed onr_pack_record(const onr_sender *sender, size_t start) {
    const onr_writer *writer = &sender->code_bits;
    uint64_t bits = ONR_MIN(writer->bits - start, UINT16_MAX), above = start;
    if (writer->has_failed || bits == 0) return 0;
    /* Only zeros follow the newest bits. */
    if (bits <= ONR_MAX_PACKED_BITS) above = onr_load64(writer->bytes + start / 8) >> start % 8;
    return above << ONR_LENGTH_BITS | bits;
}

#endif
