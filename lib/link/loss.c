/* Tells loss that this link causes from loss that it merely suffers.
 *
 * What is still lost just after a back-off is the path's usual loss. The link is blamed for more
 * than that and chance explain, unless sending faster still brings more through. A burst is one
 * piece of bad luck, however long it is. */
#include "link/loss.h"

#include <math.h>

enum { SPELL_PACKETS = 20, BLOCKED_SPELL_PACKETS = 4, SURE_PACKETS = 31 };

/* The packets over which the usual loss is averaged. */
enum { QUICK_MEMORY = 25, LONG_MEMORY = 190 };

#define CLEAR_GAIN 1.25F  /* in throughput, from one spell to the next */
#define CHANCE 1.7F       /* standard deviations */
#define USUAL_MARGIN 1.2F /* the usual loss is an estimate, and errs low */

/* Shares of loss. */
#define LEAST_EXCESS 0.012F /* over the usual */
#define TRUSTED 0.25F       /* a trusted link is not blamed for less */
#define MOST_USUAL 0.35F
#define UNBEARABLE 0.55F /* is never taken for the path's own */
#define BLOCKED 0.9F

void onr_loss_restart(onr_loss_guard *guard, onr_time now) {
    guard->spell = (onr_spell){.start = now};
    guard->doubt = (onr_loss_tally){0};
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
 * Near an overflow, on a path that otherwise loses nothing, one packet is proof enough. */
static bool weigh_doubt(onr_loss_guard *guard, onr_loss_setting setting) {
    onr_loss_tally *doubt = &guard->doubt;
    add_tally(doubt, &guard->spell.tally);
    float leniency = setting.stage == ONR_AT_BRIM ? ONR_MIN(0.31F + 19 * guard->usual, 1) : 1;
    float tolerated = USUAL_MARGIN * guard->usual + LEAST_EXCESS * leniency * leniency;
    if (setting.is_trusted) tolerated = ONR_MAX(tolerated, TRUSTED);
    float excess = (float)doubt->lost - tolerated * (float)doubt->packets;
    if (excess <= 0) *doubt = (onr_loss_tally){0};
    return excess > CHANCE * leniency * sqrtf((float)doubt->variance);
}

static void learn_usual(onr_loss_guard *guard, float loss, float weight) {
    guard->usual = ONR_MIN(guard->usual + (loss - guard->usual) * weight, MOST_USUAL);
}

/* The spell's part in `memory` packets, but no more than `most`. */
static float weight_of(const onr_spell *spell, float memory, float most) {
    float packets = (float)spell->tally.packets;
    return ONR_MIN(packets / (packets + memory), most);
}

/* Returns whether this spell brought clearly more through than the last. Then the last did not fill
 * the path, and its loss was the path's own. */
static bool weigh_gain(onr_loss_guard *guard, bool is_searching, bool is_unusual) {
    const onr_spell *spell = &guard->spell;
    float loss = loss_in(&spell->tally), before = guard->throughput;
    onr_time duration = ONR_MAX(spell->end - spell->start, ONR_MILLISECOND);
    guard->throughput = (float)spell->arrived_bytes * (float)ONR_SECOND / (float)duration;
    /* At a shallow queue, a link can also gain by pushing another out. */
    float bearable = guard->has_overflowed ? guard->usual + 0.14F : UNBEARABLE;
    bool is_gaining = is_searching && guard->throughput > before * CLEAR_GAIN && loss < bearable;
    if (is_gaining) learn_usual(guard, guard->last_loss, 0.41F);
    guard->last_loss = is_searching && (is_gaining || !is_unusual) ? loss : guard->usual;
    return is_gaining;
}

static bool judge_spell(onr_loss_guard *guard, onr_loss_setting setting) {
    const onr_spell *spell = &guard->spell;
    float loss = loss_in(&spell->tally);
    bool is_unusual = weigh_doubt(guard, setting);
    if (is_unusual && guard->doubt.packets >= SPELL_PACKETS &&
        loss_in(&guard->doubt) >= UNBEARABLE && lost_bytes_in(spell) >= BLOCKED) {
        guard->is_blocked = true;
        guard->usual = 0;
        return false;
    }
    /* A queue that fills slowly must not teach the link to bear ever more. */
    if (setting.stage == ONR_EASED) {
        learn_usual(guard, loss, weight_of(spell, QUICK_MEMORY, 0.22F));
    } else if (setting.stage == ONR_CLEAR || loss < guard->usual) {
        learn_usual(guard, loss, weight_of(spell, LONG_MEMORY, 0.061F));
    }
    bool is_gaining = weigh_gain(guard, setting.stage == ONR_SEARCHING, is_unusual);
    return is_unusual && !is_gaining;
}

bool onr_loss_judge(onr_loss_guard *guard, onr_time now, onr_loss_setting setting) {
    onr_spell *spell = &guard->spell;
    if (guard->is_blocked) {
        if (spell->tally.packets < BLOCKED_SPELL_PACKETS) return false;
        guard->is_blocked = lost_bytes_in(spell) >= UNBEARABLE;
        onr_loss_restart(guard, guard->is_blocked ? spell->end : now);
        return false;
    }
    /* Slow start compares one spell's throughput with the last's, which takes more packets. */
    if (spell->tally.packets < (setting.stage == ONR_SEARCHING ? SPELL_PACKETS : 1)) return false;
    bool is_overflow = judge_spell(guard, setting);
    guard->has_overflowed |= is_overflow;
    *spell = (onr_spell){.start = spell->end};
    return is_overflow;
}

float onr_loss_arriving(const onr_loss_guard *guard) {
    return 1 - (float)guard->doubt.lost / (float)(guard->doubt.packets + SURE_PACKETS);
}
