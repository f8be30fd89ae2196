/* What one client's records of the committed tick are encoded from, and in. It is decided before
 * the tick's captures, so that the cache can have them ready. */
#ifndef ONR_SEND_BASELINES_H
#define ONR_SEND_BASELINES_H

#include "commit/commit.h"
#include "send/acks.h"

/* For the classes of one update rate. */
typedef struct onr_rate_baseline {
    onr_ages ages;   /* the baseline that most of their slots have; its age is 0 if there is none */
    uint32_t number; /* of that baseline in the cache, or 0 */
    uint64_t floor;  /* no later baseline will reach back before this tick */
} onr_rate_baseline;

/* All zeros is an empty one. */
typedef struct onr_client_baselines {
    ONR_VECTOR(onr_rate_baseline) by_rate;
    uint32_t edition; /* of the codes, for this tick */
    uint32_t confirmed_edition, sent_edition;
    uint64_t edition_position; /* in the stream, at which the last that was sent ends */
    bool wants_editions;       /* it has been sent records since the last */
    /* So many of its records wait that few slots have a common baseline. The cache then does
     * nothing for it. */
    bool is_far_behind;
} onr_client_baselines;

/* False when memory runs out. */
bool onr_open_baselines(onr_heap *heap, onr_client_baselines *baselines, const onr_rates *rates);
void onr_release_baselines(onr_heap *heap, onr_client_baselines *baselines);

static inline bool onr_awaits_edition(const onr_client_baselines *baselines) {
    return baselines->confirmed_edition != baselines->sent_edition;
}

static inline void onr_confirm_edition(onr_client_baselines *baselines, uint64_t acked_position) {
    if (acked_position >= baselines->edition_position)
        baselines->confirmed_edition = baselines->sent_edition;
}

/* Chooses them for the tick that the commit has just started, and names them to its cache. */
void onr_choose_baselines(onr_client_baselines *baselines, const onr_tracker *acks,
                          onr_commit *commit);

static inline bool onr_is_edition_due(const onr_client_baselines *baselines,
                                      const onr_coder *coder) {
    return baselines->wants_editions && !onr_awaits_edition(baselines) &&
           baselines->sent_edition != onr_coder_newest(coder);
}

/* An edition is on its way. `position` is UINT64_MAX until its end is in the stream. */
static inline void onr_note_edition(onr_client_baselines *baselines, uint32_t edition,
                                    uint64_t position) {
    baselines->sent_edition = edition;
    baselines->edition_position = position;
    baselines->wants_editions = false;
}

/* After a tick's first pass. */
static inline void onr_note_records(onr_client_baselines *baselines, uint32_t sent,
                                    uint32_t waiting) {
    baselines->wants_editions |= sent > 0;
    baselines->is_far_behind = waiting > sent;
}

#endif
