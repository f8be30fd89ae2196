/* A client's placed actors: spawned from its own copy of the level, at the server's word. */
#ifndef ONR_RECEIVE_LEVEL_READER_H
#define ONR_RECEIVE_LEVEL_READER_H

#include "receive/receiver.h"

/* Takes a message about the level after its kind, and queues it. */
void onr_queue_level_news(onr_receiver *receiver, onr_reader *reader);

#endif
