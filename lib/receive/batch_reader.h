/* The server's batches of records: the state that travels unreliably. */
#ifndef ONR_RECEIVE_BATCH_READER_H
#define ONR_RECEIVE_BATCH_READER_H

#include "receive/receiver.h"

/* Takes what follows a payload's calls. False unless all of it is stored. */
bool onr_receive_batch(onr_receiver *receiver, uint64_t packet, onr_reader *reader);

#endif
