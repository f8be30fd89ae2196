/* The server's frames: the state that travels unreliably. */
#ifndef ONR_RECEIVE_FRAME_READER_H
#define ONR_RECEIVE_FRAME_READER_H

#include "receive/receiver.h"

/* Takes what follows a payload's calls. False unless all of it is stored. */
bool onr_receive_frame(onr_receiver *receiver, uint64_t packet, onr_reader *reader);

#endif
