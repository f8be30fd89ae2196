/* What a player asks of its server beside calls, READY and RECEIPT; LOADING, which goes both ways;
 * and the REFUSAL of a call.
 *
 * Writers and readers start after the kind. A reader says whether the message is well formed. */
#ifndef ONR_WIRE_REQUESTS_H
#define ONR_WIRE_REQUESTS_H

#include "base/bits.h"
#include "onrep/peer.h"

typedef struct onr_readiness {
    bool is_ready;
    uint64_t level_hash; /* 0 is no level */
} onr_readiness;

typedef struct onr_refusal {
    onrep_actor actor;
    uint32_t class_id, rpc;
    bool is_over_rate;                   /* or else the game refused the call */
    char text[ONREP_MAX_TEXT_BYTES + 1]; /* printable */
} onr_refusal;

void onr_put_readiness(onr_writer *message, onr_readiness readiness);
bool onr_get_readiness(onr_reader *reader, onr_readiness *readiness);

/* From a server, how many changes of level it has told of. The client echoes that once it is
 * synced. */
void onr_put_loading(onr_writer *message, uint64_t count);
bool onr_get_loading(onr_reader *reader, uint64_t *count);

void onr_put_receipt_request(onr_writer *message, onrep_actor actor);
bool onr_get_receipt_request(onr_reader *reader, onrep_actor *actor);

void onr_put_refusal(onr_writer *message, const onr_refusal *refusal);
bool onr_get_refusal(onr_reader *reader, onr_refusal *refusal);

#endif
