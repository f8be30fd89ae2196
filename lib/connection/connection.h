/* What a server's end and a client's end of a connection have in common. */
#ifndef ONR_CONNECTION_CONNECTION_H
#define ONR_CONNECTION_CONNECTION_H

#include "connection/unreliable.h"

typedef struct onr_connection {
    onr_link *link;            /* NULL once it has ended */
    bool is_open;              /* messages go both ways */
    bool has_lacked_memory;    /* even if it had ended by then */
    onr_unreliable unreliable; /* notes, and a client's calls */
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

/* Sends the workspace's message unreliably. Without room or memory, it is as if it were lost. */
void onr_send_note(onr_workspace *work, onr_connection *connection);

void onr_close_connection(onr_workspace *work, onr_connection *connection);

/* Makes a pass over the link with nothing but what waits here. A server's scheduler makes its own.
 */
void onr_make_plain_pass(onr_workspace *work, onr_connection *connection);

/* After any pass: lets go of what it sent, and counts. */
void onr_finish_pass(onr_workspace *work, onr_connection *connection);

#endif
