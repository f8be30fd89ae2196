/* Writes a server's world as a save. */
#ifndef ONR_SAVE_SAVER_H
#define ONR_SAVE_SAVER_H

#include "save/absent.h"
#include "send/state.h"

/* `tick` is the one in progress, or else the last. False when memory runs out. */
bool onr_write_save(onr_sender *sender, const onr_absent *absent, uint64_t tick, onr_writer *out);

#endif
