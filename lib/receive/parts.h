/* Puts together the messages that come in parts. */
#ifndef ONR_RECEIVE_PARTS_H
#define ONR_RECEIVE_PARTS_H

#include "receive/receiver.h"

/* A whole message. `bytes` is NULL if there is none. */
typedef struct onr_message {
    const uint8_t *bytes;
    size_t size;
    uint64_t base_tick; /* that a snapshot's tick is written against */
    bool is_in_parts;
} onr_message;

/* Takes the stream's next message. Returns it or, for a PART, the message that it completes, which
 * lasts until the next call. One that is malformed leaves a fault. */
onr_message onr_assemble_message(onr_receiver *receiver, const uint8_t *bytes, size_t size);

#endif
