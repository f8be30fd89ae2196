/* Most often one packet brings the states of all members for a tick. Where loss, an update rate or
 * a short budget has left one out, that member goes back to its own prediction for the tick. */
#include "motion/reconcile.h"

#include <math.h>

#include "motion/inputs.h"
#include "motion/members.h"
#include "motion/remainders.h"
#include "motion/tolerance.h"
#include "motion/view.h"

/* For so long after the prediction moves a resting actor, silence may be a lost update. */
#define DOUBT_SECONDS 0.1

static bool agrees(onr_motion *motion, const onr_actor *actor, uint64_t number,
                   const uint32_t *actual) {
    const onr_track *track = actor->track;
    bool has_remainders = onr_is_steered_here(actor) && track->remainders->reals->fits_note;
    return onr_is_tolerable(motion, actor, onr_predicted_lanes(track->predictions, number), actual,
                            has_remainders);
}

/* Whether the actor was still as this entry has it, going by the lack of any later news. */
static bool seems_at_rest(onr_motion *motion, const onr_actor *actor, const onr_history *history,
                          onr_applied at) {
    const uint32_t *actual = onr_history_entry(history, 0);
    uint64_t silence = at.tick - history->newest_tick;
    if (!onr_has_rested(history, 0) && silence < onr_window_of(motion->work->tick_rate))
        return false;
    uint64_t doubt = (uint64_t)ceil(DOUBT_SECONDS * motion->work->tick_rate +
                                    onr_period_of(motion, actor->type) - 1);
    return agrees(motion, actor, at.number, actual) ||
           !agrees(motion, actor, at.number - ONR_MIN(doubt, at.number), actual);
}

/* The server's lanes at that tick, or NULL if this client cannot tell. */
static const uint32_t *actual_lanes(onr_motion *motion, const onr_actor *actor, onr_applied at) {
    const onr_predictions *made = actor->track->predictions;
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    if (!arrival) return NULL;
    const onr_history *history = &arrival->history;
    uint32_t back = onr_history_find(history, at.tick);
    if (back == history->count) return NULL;
    uint64_t tick = onr_history_tick(history, back);
    bool is_sure = tick == at.tick || (tick >= made->changed_tick && at.tick <= made->outcome_tick);
    return is_sure ||
                   (!made->outcome_tick && back == 0 && seems_at_rest(motion, actor, history, at))
               ? onr_history_entry(history, back)
               : NULL;
}

/* As after a long silence. The server's state is then all there is. */
static bool is_forgotten(const onr_motion *motion, uint64_t number) {
    return number + onr_memory_ticks(motion) <= motion->work->registry->tick;
}

/* Judges the newest state that it can. Returns that tick if the prediction was off, or zeros. */
static onr_applied find_error(onr_motion *motion, const onr_actor *actor) {
    const onr_predictor *predictor = &motion->predictor;
    onr_predictions *made = actor->track->predictions;
    uint64_t number = predictor->newest_applied.number;
    for (uint32_t left = predictor->applied.count; left > 0 && number > 0; left--, number--) {
        onr_applied at = predictor->applied.items[number & (predictor->applied.count - 1)];
        if (at.number != number || number > made->newest) continue;
        bool is_lost = is_forgotten(motion, number);
        /* The server was still stepping a new own actor without this client's inputs. */
        bool is_early = number <= made->oldest && !is_lost && onr_is_steered_here(actor);
        if (at.tick <= made->checked_tick || is_early) break;
        const uint32_t *actual = actual_lanes(motion, actor, at);
        if (!actual) continue;
        if (made->is_behind || is_lost || !agrees(motion, actor, number, actual)) return at;
        made->checked_tick = at.tick;
        break;
    }
    return (onr_applied){0};
}

static void restore(onr_motion *motion, onr_actor *actor, onr_applied at, uint64_t number) {
    onr_predictions *made = actor->track->predictions;
    const uint32_t *actual = actual_lanes(motion, actor, at);
    onr_begin_correction(
        motion, actor,
        actual && onr_has_jump(&onr_arrival_of(motion, actor)->jumps, made->checked_tick, at.tick));
    onr_restore_predicted(motion, actor, actual, onr_predicted_lanes(made, number));
    onr_adopt_exact(actor, onr_predicted_exact(made, number));
    onr_remember_state(actor, number);
    made->checked_tick = actual ? at.tick : ONR_MIN(made->checked_tick, at.tick);
    if (actual) made->is_behind = false;
}

onr_applied onr_reconcile(onr_motion *motion) {
    onr_applied oldest = {0};
    for (uint32_t i = 0; i < motion->predictor.members.count; i++) {
        onr_applied error = find_error(motion, onr_member_at(motion, i));
        if (error.tick && (!oldest.tick || error.tick < oldest.tick)) oldest = error;
    }
    if (!oldest.tick) return oldest;
    uint64_t number =
        is_forgotten(motion, oldest.number) ? motion->work->registry->tick - 1 : oldest.number;
    for (uint32_t i = 0; i < motion->predictor.members.count; i++)
        restore(motion, onr_member_at(motion, i), oldest, number);
    motion->stats.corrections++;
    return (onr_applied){number, oldest.tick};
}
