/* What a server's end and a client's end of a connection have in common: sending messages, and
 * packing unreliable calls into payloads. */
#ifndef ONR_CONNECTION_CONNECTION_H
#define ONR_CONNECTION_CONNECTION_H

#include "connection/call.h"
#include "link/link.h"

typedef struct onr_connection {
    onr_link *link; /* NULL once it has ended */
    bool is_open;   /* messages go both ways */
    ONR_QUEUE(onr_call *) unreliable;
    uint32_t unreliable_bytes;
    onr_tally tally;
} onr_connection;

/* Ends the connection at once, with a reason that both sides get. */
void onr_drop(onr_connection *connection, uint32_t reason, const char *format, ...)
    ONR_PRINTF(3, 4);
void onr_drop_for_memory(onr_connection *connection);
void onr_drop_malformed(onr_connection *connection, onr_kind kind);

/* Both send the workspace's message. When memory runs out the first returns false, and the second
 * drops the connection. */
bool onr_try_message(onr_workspace *work, onr_connection *connection, onr_urgency urgency);
void onr_send_message(onr_workspace *work, onr_connection *connection, onr_urgency urgency);

/* The reliable bytes that the other side has not acknowledged. */
size_t onr_backlog(const onr_connection *connection);

/* All that its link has sent. */
onr_traffic onr_traffic_of(const onr_connection *connection);

/* Counts a call as sent, in the statistics and the profile. */
void onr_count_call(onr_workspace *work, onr_connection *connection, const onr_call *call);

bool onr_has_unreliable_room(const onr_connection *connection, const onr_call *call);

/* Holds the call. If the queue is full, the oldest are dropped with a warning. False when memory
 * runs out. */
bool onr_queue_unreliable(onr_workspace *work, onr_connection *connection, onr_call *call);

/* Sends the workspace's message unreliably. Without room or memory, it is as if it were lost. */
void onr_send_note(onr_workspace *work, onr_connection *connection);

void onr_close_connection(onr_workspace *work, onr_connection *connection);

/* Fills a pass's payloads, through the workspace's `payload`. */
typedef struct onr_packer {
    onr_workspace *work;
    onr_connection *connection;
    uint8_t *bytes; /* NULL unless a packet is open */
    uint32_t room;
    uint64_t packet;
} onr_packer;

/* Begins a pass, and packs the unreliable calls that it allows. Returns how many of the bytes that
 * are wanted for state it grants. */
uint32_t onr_begin_pass(onr_packer *packer, uint32_t state_bytes);

static inline bool onr_fits(const onr_packer *packer, size_t bits) {
    return packer->bytes && packer->work->payload.bits + bits <= (size_t)packer->room * 8;
}

/* Returns whether it had to start another payload, to have room for so many more bits. */
bool onr_make_room(onr_packer *packer, size_t bits);
void onr_seal_payload(onr_packer *packer);
void onr_end_pass(onr_packer *packer);

/* Reads the next unreliable call of a payload into `call`, which has ONR_MAX_PAYLOAD_BYTES of room,
 * and returns its size; 0 after the last. */
size_t onr_get_unreliable(onr_reader *reader, uint8_t *call);

#endif
