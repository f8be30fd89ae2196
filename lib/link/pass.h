/* What one thread keeps while it makes a pass over a link. */
#ifndef ONR_LINK_PASS_H
#define ONR_LINK_PASS_H

#include "link/link.h"
#include "link/outbox.h"
#include "link/packet.h"
#include "link/ranges.h"

/* The packet that is being written. */
typedef struct onr_draft {
    uint8_t *start, *at, *end;
    uint32_t flags, range_count;
    onr_range ranges[ONR_MAX_CHUNKS];
} onr_draft;

typedef struct onr_pass {
    onr_outbox *outbox;    /* where its packets go */
    uint32_t room;         /* for stream bytes and payloads together */
    uint32_t stream_share; /* what is left of it */
    uint32_t packets;
    bool is_contended; /* the stream and the payloads did not both fit */
    bool has_budget;
    bool is_limited_by_path; /* congestion control allows less than the budget does */
    onr_draft draft;
} onr_pass;

/* From now on the link uses `pass`, of which only the outbox need be set, and writes nothing that
 * it shares with other links. So each thread can make passes of its own. NULL ends that. */
void onr_link_divert(onr_link *link, onr_pass *pass);

#endif
