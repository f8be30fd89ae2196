/* The actors that a client predicts together: its own that have an input, and those that the game
 * has added. The list changes only as a tick's steps begin. */
#ifndef ONR_MOTION_MEMBERS_H
#define ONR_MOTION_MEMBERS_H

#include "motion/predictions.h"

/* False when memory runs out. */
bool onr_set_added(onr_motion *motion, onrep_actor handle, bool is_wanted);

/* What was last set, which may have yet to take effect. */
bool onr_is_wanted(const onr_motion *motion, onrep_actor handle);

/* Lists them in the order of their steps. Short of memory, some wait for a later tick. */
void onr_list_members(onr_motion *motion);
void onr_close_members(onr_motion *motion);

/* On a server, takes ONR_PREDICTS after its kind. */
void onr_take_membership(const onr_motion *motion, onr_remote *remote, onr_reader *reader);

/* NULL if it has dropped out since they were listed. */
static inline onr_actor *onr_member_at(const onr_motion *motion, uint32_t index) {
    onr_actor *actor =
        onr_find(motion->work->registry, motion->predictor.members.items[index].handle);
    return onr_predictions_of(motion, actor) ? actor : NULL;
}

/* Whether its inputs are this client's to give. */
static inline bool onr_is_steered_here(const onr_actor *actor) {
    return onr_is_autonomous(actor) && actor->type->desc->input;
}

/* Whether a received entry repeats the one before it, as a server's do after a last change. */
static inline bool onr_has_rested(const onr_history *history, uint32_t back) {
    return back + 1 >= history->count ||
           memcmp(onr_history_entry(history, back), onr_history_entry(history, back + 1),
                  (history->stride - 1) * sizeof(uint32_t)) == 0;
}

/* Sets the predicted fields from the server's lanes as far as this client receives them, and else
 * from `own`. Either may be NULL. */
void onr_restore_predicted(onr_motion *motion, onr_actor *actor, const uint32_t *servers,
                           const uint32_t *own);

#endif
