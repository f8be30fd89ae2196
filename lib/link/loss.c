/* Tells loss that this link causes from loss that it merely suffers.
 *
 * Loss is blamed on the link only when it is more than chance explains, and sending faster has
 * stopped bringing more through. A burst is one piece of bad luck, however long it is. The rate is
 * then cut to below what got through. If the loss falls, the rate creeps up from there. If it goes
 * on, it is the path's own, so it becomes the usual loss and the cut is undone. */
#include "link/loss.h"

#include <math.h>

enum {
    SPELL_PACKETS = 20,
    BLOCKED_SPELL_PACKETS = 4,
    TRIAL_SPELLS = 3,
    MOST_CALM_SPELLS = 100,
    LEAST_CEILING = 2000,
    BLOCKED_CEILING = 6000,
    RESUMED_CEILING = 32000,
    NO_CEILING = 1 << 30
};

#define CUT 0.85F /* of the rate that got through */
#define LIFT 0.06F
#define CLEAR_GAIN 1.25F /* in throughput, from one spell to the next */
#define CHANCE 1.8F      /* standard deviations */
#define HELPFUL 0.4F     /* a cut helps if it leaves less than this of the unusual loss */

/* Shares of loss. */
#define LEAST_EXCESS 0.03F /* over the usual */
#define TRUSTED 0.25F      /* a game that has all it wants is not blamed for less */
#define MOST_USUAL 0.35F
#define UNBEARABLE 0.55F /* is never taken for the path's own */
#define BLOCKED 0.9F

void onr_loss_start(onr_loss_guard *guard, onr_time now) {
    *guard = (onr_loss_guard){
        .ceiling = NO_CEILING, .spell.start = now, .calm_spells = MOST_CALM_SPELLS};
}

static void add_tally(onr_loss_tally *sum, const onr_loss_tally *part) {
    sum->packets += part->packets;
    sum->lost += part->lost;
    sum->variance += part->variance;
}

static float loss_in(const onr_loss_tally *tally) {
    return (float)tally->lost / (float)tally->packets;
}

static float lost_bytes_in(const onr_spell *spell) {
    return 1 - (float)spell->arrived_bytes / (float)spell->bytes;
}

/* Adds the spell to the doubt, and returns whether that now holds more loss than chance explains.
 * A cut holds a game back, so one that has all it wants gets the benefit of the doubt. */
static bool weigh_doubt(onr_loss_guard *guard, bool was_held) {
    onr_loss_tally *doubt = &guard->doubt;
    add_tally(doubt, &guard->spell.tally);
    float tolerated = ONR_MAX(guard->usual + LEAST_EXCESS, was_held ? 0 : TRUSTED);
    float excess = (float)doubt->lost - tolerated * (float)doubt->packets;
    if (excess <= 0) *doubt = (onr_loss_tally){0};
    return excess > CHANCE * sqrtf((float)doubt->variance);
}

static void cut(onr_loss_guard *guard, onr_time now, bool was_held) {
    /* A pause in the spell makes the path look slower than it is. */
    float least = 0.6F * (float)guard->spell.rate * (1 - loss_in(&guard->spell.tally));
    float carried = ONR_MAX(guard->throughput / (1 - guard->usual), was_held ? least : 0);
    if (!guard->is_on_trial) {
        guard->ceiling_before_cut = guard->ceiling;
        guard->calm_before_cut = guard->calm_spells;
    }
    carried = ONR_MIN(carried, (float)guard->ceiling);
    guard->ceiling = ONR_MAX((uint32_t)(carried * CUT), LEAST_CEILING);
    guard->calm_spells = 0;
    guard->is_on_trial = true;
    guard->loss_before_cut = loss_in(&guard->doubt);
    guard->doubt = guard->trial = (onr_loss_tally){0};
    guard->spell.end = now + (now - guard->spell.end); /* the queue needs a moment to drain */
}

/* Slowly at first, near the rate that overflowed, and then ever faster. A slower link gains a
 * greater share, so two that share a path draw level. */
static void lift(onr_loss_guard *guard) {
    if (guard->calm_spells < MOST_CALM_SPELLS) guard->calm_spells++;
    float gain = LIFT * (float)guard->calm_spells / sqrtf((float)guard->spell.tally.packets);
    guard->ceiling = (uint32_t)ONR_MIN((float)guard->ceiling * (1 + gain), (float)NO_CEILING);
}

static void review_cut(onr_loss_guard *guard, onr_time now, bool is_unusual, bool was_held) {
    add_tally(&guard->trial, &guard->spell.tally);
    float loss = loss_in(&guard->trial);
    bool has_helped = loss - guard->usual < (guard->loss_before_cut - guard->usual) * HELPFUL;
    if (is_unusual && (has_helped || loss >= UNBEARABLE)) {
        cut(guard, now, was_held);
    } else if (is_unusual || guard->calm_spells + 1 >= TRIAL_SPELLS) {
        guard->usual = ONR_MIN(loss, MOST_USUAL);
        guard->is_on_trial = false;
        guard->doubt = (onr_loss_tally){0};
        if (has_helped) return;
        guard->ceiling = guard->ceiling_before_cut;
        guard->calm_spells = guard->calm_before_cut;
    } else {
        lift(guard);
    }
}

static void judge_spell(onr_loss_guard *guard, onr_time now, bool was_held) {
    const onr_spell *spell = &guard->spell;
    float loss = loss_in(&spell->tally);
    float before = guard->throughput;
    onr_time duration = ONR_MAX(spell->end - spell->start, ONR_MILLISECOND);
    guard->throughput = (float)spell->arrived_bytes * (float)ONR_SECOND / (float)duration;
    bool is_gaining = guard->throughput > before * CLEAR_GAIN && loss < UNBEARABLE;
    bool is_unusual = weigh_doubt(guard, was_held);
    if (is_unusual && lost_bytes_in(spell) >= BLOCKED) {
        guard->is_blocked = true;
        guard->ceiling = BLOCKED_CEILING;
    } else if (guard->is_on_trial) {
        review_cut(guard, now, is_unusual, was_held);
    } else if (is_unusual && !is_gaining) {
        cut(guard, now, was_held);
    } else {
        guard->usual -= ONR_MAX(guard->usual - loss, 0) / 32;
        lift(guard);
    }
}

void onr_loss_judge(onr_loss_guard *guard, onr_time now, uint32_t rate, bool was_held) {
    onr_spell *spell = &guard->spell;
    if (spell->tally.packets < (guard->is_blocked ? BLOCKED_SPELL_PACKETS : SPELL_PACKETS)) return;
    if (!guard->is_blocked) {
        judge_spell(guard, now, was_held);
    } else if (lost_bytes_in(spell) < UNBEARABLE) {
        /* An outage, or a receiver with no room, says nothing of the rate that the path carries. */
        onr_loss_start(guard, now);
        guard->ceiling = RESUMED_CEILING;
        spell->end = now;
    }
    *spell = (onr_spell){.start = spell->end, .rate = ONR_MIN(rate, guard->ceiling)};
}
