/* Packs a pass's records into batches, in as many payloads as they need. */
#ifndef ONR_SEND_BATCHES_H
#define ONR_SEND_BATCHES_H

#include "send/serving.h"

/* Sends the worker's chosen records. The first batch goes behind the calls in the packer's open
 * payload. Short of memory it stops early, and the slots stay dirty. */
void onr_send_batches(onr_serving *serving, onr_packer *packer);

#endif
