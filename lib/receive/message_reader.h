/* The server's messages about actors and levels. */
#ifndef ONR_RECEIVE_MESSAGE_READER_H
#define ONR_RECEIVE_MESSAGE_READER_H

#include "receive/receiver.h"

/* Takes a message after its kind. One that is malformed leaves a fault. */
void onr_receive_message(onr_receiver *receiver, onr_kind kind, onr_reader *reader);

#endif
