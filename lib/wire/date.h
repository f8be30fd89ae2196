/* DATE: the tick of the messages that follow and have none of their own. A server sends it only to
 * a client that has asked for it in its JOIN. */
#ifndef ONR_WIRE_DATE_H
#define ONR_WIRE_DATE_H

#include "wire/snapshot.h"

static inline void onr_put_date(onr_writer *writer, uint64_t tick, uint64_t last_date) {
    onr_put_kind(writer, ONR_DATE);
    onr_put_golomb(writer, onr_zigzag((int64_t)(last_date - tick)), 0);
}

static inline uint64_t onr_get_date(onr_reader *reader, uint64_t last_date) {
    return onr_get_tick(reader, last_date);
}

#endif
