/* Inspects a recording. Both return false, after printing what they could, if it is damaged. */
#ifndef ONR_INSPECT_RECORDING_H
#define ONR_INSPECT_RECORDING_H

#include "subject.h"

bool summarise_recording(subject *file);

/* A NULL `tick` is the last. */
bool print_recorded_state(subject *file, const uint64_t *tick);

#endif
