/* What follows a pass, on the game's thread. */
#ifndef ONR_SEND_RESULTS_H
#define ONR_SEND_RESULTS_H

#include "send/state.h"

/* Makes the changes to shared data that serving the client has left, after onr_hold_blobs. */
void onr_collect_results(onr_sender *sender, onr_remote *remote, onr_worker *worker,
                         onr_leftovers leftovers);

/* In a build with checks. */
void onr_validate_now_and_then(const onr_sender *sender, const onr_remote *remote);

#endif
