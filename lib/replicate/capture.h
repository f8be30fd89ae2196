/* Commits the state of the actors that changed, and tells their observers what they now lack. */
#ifndef ONR_REPLICATE_CAPTURE_H
#define ONR_REPLICATE_CAPTURE_H

#include "replicate/sender.h"

void onr_capture_changes(onr_sender *sender);

#endif
