/* The server's messages about actors and levels. */
#ifndef ONR_RECEIVE_MESSAGE_READER_H
#define ONR_RECEIVE_MESSAGE_READER_H

#include "receive/parts.h"

/* One that is malformed, or of another kind, leaves a fault. */
void onr_receive_message(onr_receiver *receiver, const onr_message *message);

#endif
