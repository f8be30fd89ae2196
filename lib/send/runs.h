/* Writes a section's records many at a time. */
#ifndef ONR_SEND_RUNS_H
#define ONR_SEND_RUNS_H

#include "send/batcher.h"

/* Goes on with a section that has begun in the open batch, for as long as its records fit. They get
 * the same bits as one by one. */
void onr_put_run(onr_batcher *batch, onr_list_place *at);

#endif
