/* Tells loss that this link causes from loss that it merely suffers, by trying: on unusual loss the
 * rate is cut to below what got through. If the loss stops, the rate creeps up from there. If it
 * goes on, it is the path's own, so it becomes the usual loss and the cut is undone. */
#include "link/loss.h"

#include <math.h>

enum {
    SPELL_PACKETS = 24,
    BLOCKED_SPELL_PACKETS = 4,
    RESUMED_CEILING = 64000,
    LEAST_CEILING = 8000,
    NO_CEILING = 1 << 30,
    CALM_SPELLS = 14
};

#define CUT 0.85F /* of the rate that got through */

/* Shares of loss. */
#define LEAST_EXCESS 0.03F  /* over the usual, for a trial */
#define SUSPECT_EXCESS 0.1F /* likewise, for a game that has all it wants */
#define TRUSTED 0.2F        /* can become the usual with no trial */
#define MOST_USUAL 0.35F
#define UNBEARABLE 0.55F /* is never taken for the path's own */
#define BLOCKED 0.9F

void onr_loss_start(onr_loss_guard *guard, onr_time now) {
    *guard =
        (onr_loss_guard){.ceiling = NO_CEILING, .spell_start = now, .calm_spells = CALM_SPELLS};
}

static void cut(onr_loss_guard *guard, float loss) {
    onr_time duration = ONR_MAX(guard->spell_end - guard->spell_start, ONR_MILLISECOND);
    float through = (float)guard->arrived_bytes * (float)ONR_SECOND / (float)duration;
    guard->ceiling_before_cut = guard->ceiling;
    through = ONR_MIN(through, (float)guard->ceiling);
    guard->ceiling = ONR_MAX((uint32_t)(through * CUT), LEAST_CEILING);
    guard->before_cut = loss;
    guard->calm_spells = 0;
}

/* Slowly at first, near the rate that overflowed, and then ever faster. */
static void lift(onr_loss_guard *guard) {
    guard->ceiling += guard->ceiling / ONR_MAX(32U >> guard->calm_spells / 2, 4);
    guard->ceiling = ONR_MIN(guard->ceiling, NO_CEILING);
    if (guard->calm_spells < CALM_SPELLS) guard->calm_spells++;
}

static void review_cut(onr_loss_guard *guard, float loss) {
    bool has_helped = guard->lost <= 1 || loss < guard->before_cut / 4;
    guard->usual = ONR_MIN(has_helped ? loss : (loss + guard->before_cut) / 2, MOST_USUAL);
    if (!has_helped) {
        guard->ceiling = ONR_MIN(2 * guard->ceiling_before_cut, NO_CEILING);
        guard->calm_spells = CALM_SPELLS;
    }
    guard->before_cut = 0;
    guard->lasting = guard->usual;
}

/* An outage, or a receiver with no room, says nothing of the rate that the path can carry. */
static void set_blocked(onr_loss_guard *guard, bool is_blocked) {
    guard->is_blocked = is_blocked;
    guard->ceiling = is_blocked ? LEAST_CEILING : RESUMED_CEILING;
    guard->before_cut = 0;
    guard->calm_spells = CALM_SPELLS;
}

void onr_loss_judge(onr_loss_guard *guard, onr_time now, bool was_held) {
    if (guard->packets < (guard->is_blocked ? BLOCKED_SPELL_PACKETS : SPELL_PACKETS)) return;
    float packets = (float)guard->packets;
    float loss = 1 - (float)guard->arrived_bytes / (float)guard->bytes;
    float chance = 2 * sqrtf(guard->usual * (1 - guard->usual) / packets);
    if (!guard->is_blocked) guard->lasting += (loss - guard->lasting) / 8;
    /* A trial holds the game back, so a game that has all it wants needs lasting proof. */
    bool is_wary = was_held || guard->calm_spells < CALM_SPELLS;
    bool is_unusual = is_wary ? guard->lost > 2 && loss > guard->usual + chance + LEAST_EXCESS
                              : guard->lasting > ONR_MAX(guard->usual, TRUSTED) + SUSPECT_EXCESS;
    onr_time next_start = guard->spell_end;
    if (guard->is_blocked || loss >= BLOCKED) {
        set_blocked(guard, loss >= UNBEARABLE);
    } else if (guard->before_cut > 0 && loss < UNBEARABLE) {
        review_cut(guard, loss);
    } else if (is_unusual || guard->before_cut > 0) {
        cut(guard, loss);
        next_start = now + (now - guard->spell_end); /* the queue needs a moment to drain */
    } else {
        guard->usual = ONR_MIN(guard->usual, guard->lasting + LEAST_EXCESS);
        if (!is_wary) guard->usual = ONR_MAX(guard->usual, ONR_MIN(guard->lasting, TRUSTED));
        lift(guard);
    }
    guard->spell_start = next_start;
    guard->packets = guard->lost = guard->bytes = guard->arrived_bytes = 0;
}
