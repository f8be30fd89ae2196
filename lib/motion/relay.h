/* Owner-written fields on the server. The game judges samples as the owner wrote them. Those that
 * it accepts are played out by their capture times, so that neither jitter nor their rate shows.
 *
 * The actor can be ahead of that: a host's own is, and so is one whose owner has made a call. It is
 * then lent the played values while the tick is captured. */
#ifndef ONR_MOTION_RELAY_H
#define ONR_MOTION_RELAY_H

#include "motion/samples.h"

/* Makes `event` an ONREP_EVENT_WRITE if a sample must be judged in this tick; then ask again.
 * Otherwise gives the actor this tick's values. */
void onr_offer_write(onr_motion *motion, onr_actor *actor, onrep_event *event);

/* The newest sample that the reliable call of this number must find, or NULL if it would.
 */
const onr_write *onr_write_before_call(const onr_actor *actor, uint64_t call);

/* If the game has judged that far already, brings the actor there and returns true. */
bool onr_take_judged_write(onr_motion *motion, onr_actor *actor, const onr_write *write);

/* Otherwise offers it, outside the steps. */
onrep_event onr_offer_early(onr_motion *motion, onr_actor *actor, const onr_write *write);

/* The verdict on what was offered. Offering again in the steps counts as a refusal. */
void onr_apply_write(onr_motion *motion, onr_actor *actor);
void onr_drop_write(onr_motion *motion, onr_actor *actor);

/* If the game is judging a sample of the actor's, marks it as a teleport's and returns true. */
bool onr_mark_offered_jump(const onr_actor *actor);

/* Before the tick's capture, and after it. */
void onr_lend_played_values(onr_motion *motion, onr_actor *actor);
void onr_end_loan(onr_motion *motion, onr_actor *actor);

#endif
