/* A delay covers a record's wait, and on a line with loss one more turn. Each change costs bytes
 * and bends the view's pace, so it rises at need and falls late. Short of memory it stays. */
#include "send/extra_delays.h"

#include <math.h>

#define MOST_SECONDS 0.5
#define BEARABLE_LOSS 0.01
#define LOSS_SECONDS 4.0
#define FALL_SHARE 0.7 /* of the present delay, below which it is worth lowering */
#define SPARE_SHARE 0.125

/* Both sides remember two ramps, which must reach back as far as a rewind does. */
#define STEADY_SECONDS 0.5

/* A slot that has not waited for this long has no more need of its delay. */
enum { UNNEEDED_SECONDS = 2, MOST_DELAYS_BYTES = 256, SHARES_OF_A_PASS = 4 };

static inline double wanted_delay(const onr_serving *serving, const onr_slot *slot, double wait) {
    uint32_t rate = serving->work->tick_rate, most = (uint32_t)(MOST_SECONDS * rate);
    double update_rate = onr_slot_class(slot)->desc->update_rate;
    if (wait < 0.5) return 0;
    if (serving->remote->waits.loss > BEARABLE_LOSS)
        wait += wait + (update_rate > 0 ? ceil(rate / update_rate) - 1 : 0);
    return ONR_MIN(wait, most);
}

/* It is asked at each record's turn, and the first tests seldom pass. */
static inline bool needs_change(const onr_serving *serving, uint32_t index) {
    const onr_slot_waits *own = &serving->remote->waits.slots.items[index];
    const onr_slot *slot = onr_slot_at(&serving->remote->slots, index);
    onr_ramp ramp = own->delay.actor == own->actor ? own->delay.latest : (onr_ramp){0};
    if ((double)(int64_t)(serving->commit->tick - ramp.start) <
            STEADY_SECONDS * serving->work->tick_rate ||
        !slot->observed) {
        return false;
    }
    double wanted = wanted_delay(serving, slot, own->wait), least = FALL_SHARE * ramp.to;
    return (wanted >= ramp.to + 0.5 || (wanted < least && ceil(wanted) < least)) &&
           onr_slot_replica(slot)->subject.actor.handle == own->actor &&
           onr_has_arrived(serving->remote, index) && !onr_is_going(slot);
}

static inline void consider_change(const onr_serving *serving, uint32_t index) {
    onr_waits *waits = &serving->remote->waits;
    onr_slot_waits *own = &waits->slots.items[index];
    if (!own->is_due && needs_change(serving, index))
        own->is_due = ONR_ENQUEUE(serving->worker->heap, &waits->due, index);
}

static double link_loss(const onr_serving *serving) {
    onrep_peer_stats link = {0};
    onr_link_stats(serving->remote->connection.link, &link);
    return link.loss;
}

/* False when memory runs out. */
static ONR_NEVER_INLINE bool add_slot_waits(const onr_serving *serving, uint32_t index) {
    onr_waits *waits = &serving->remote->waits;
    if (waits->slots.count == 0) waits->loss = link_loss(serving);
    if (!ONR_RESERVE(serving->worker->heap, &waits->slots, index + 1)) return false;
    while (waits->slots.count <= index)
        waits->slots.items[waits->slots.count++] = (onr_slot_waits){0};
    return true;
}

void onr_note_record_wait(const onr_serving *serving, uint32_t index, uint32_t ticks) {
    onr_waits *waits = &serving->remote->waits;
    const onr_replica *replica = onr_slot_replica(onr_slot_at(&serving->remote->slots, index));
    if (!onr_glides(replica) ||
        (index >= waits->slots.count && (ticks == 0 || !add_slot_waits(serving, index))))
        return;
    onr_slot_waits *own = &waits->slots.items[index];
    if (own->actor != replica->subject.actor.handle) own->wait = 0;
    own->actor = replica->subject.actor.handle;
    own->turn_tick = serving->commit->tick;
    float excess = (float)ticks - own->wait;
    own->wait += ONR_MAX(excess / 2, excess / 8);
    consider_change(serving, index);
}

/* What goes without a ranking has no turns to tell by. */
static void review_delays(const onr_serving *serving) {
    onr_remote *remote = serving->remote;
    uint64_t now = serving->commit->tick,
             calm = (uint64_t)UNNEEDED_SECONDS * serving->work->tick_rate;
    remote->waits.review_tick = 0;
    for (uint32_t index = 0; index < remote->waits.slots.count; index++) {
        onr_slot_waits *own = &remote->waits.slots.items[index];
        const onr_slot *slot = onr_slot_at(&remote->slots, index);
        if (own->delay.latest.to == 0 || !slot->observed ||
            onr_slot_replica(slot)->subject.actor.handle != own->delay.actor) {
            continue;
        }
        remote->waits.review_tick = now + serving->work->tick_rate;
        if (now - own->turn_tick < calm || onr_is_on_agenda(&remote->agenda, ONR_RECORDS, index))
            continue;
        own->actor = own->delay.actor;
        own->wait = 0;
        consider_change(serving, index);
    }
}

static void put_delay_change(const onr_serving *serving, onr_writer *message, uint32_t index) {
    onr_waits *waits = &serving->remote->waits;
    onr_slot_waits *own = &waits->slots.items[index];
    double wanted = wanted_delay(serving, onr_slot_at(&serving->remote->slots, index),
                                 own->wait * (1 + SPARE_SHARE));
    onr_delay_change change = {serving->commit->tick, index, (uint64_t)ceil(wanted)};
    onr_put_delay_change(message, change);
    onr_change_extra_delay(&own->delay, own->actor, change);
    if (!waits->review_tick) waits->review_tick = change.tick + serving->work->tick_rate;
}

void onr_send_extra_delays(onr_serving *serving) {
    onr_waits *waits = &serving->remote->waits;
    waits->loss += (link_loss(serving) - waits->loss) / (LOSS_SECONDS * serving->work->tick_rate);
    if (waits->review_tick && serving->commit->tick >= waits->review_tick) review_delays(serving);
    if (waits->due.count == 0 || serving->stream_bytes >= serving->stream_room ||
        onr_room_left(serving) == 0) {
        return;
    }
    uint64_t most = ONR_MIN(onr_room_left(serving) / SHARES_OF_A_PASS, MOST_DELAYS_BYTES);
    onr_writer *message = onr_new_message(serving);
    onr_put_kind(message, ONR_DELAYS);
    onr_begin_delays(message, serving->commit->tick);
    size_t start = message->bits;
    while (waits->due.count > 0 && (message->bits - start) / 8 <= most) {
        uint32_t index = ONR_QUEUE_AT(&waits->due, 0);
        ONR_DEQUEUE(&waits->due, 1);
        waits->slots.items[index].is_due = false;
        if (needs_change(serving, index)) put_delay_change(serving, message, index);
    }
    if (message->bits == start && !message->has_failed) return;
    onr_end_delays(message);
    onr_emit(serving, ONR_PROMPT);
}

static uint32_t slot_of_actor(const onr_remote *remote, const onr_observed *observed) {
    const onr_observer *observer = onr_find_observer(observed, &remote->watcher);
    bool is_seen = observer && !observer->is_away && !onr_is_stale(observer, &remote->watcher);
    return is_seen ? observer->slot : ONREP_NO_INDEX;
}

double onr_extra_delay_of(const onr_remote *remote, const onr_observed *observed, double moment) {
    uint32_t index = remote->waits.slots.count ? slot_of_actor(remote, observed) : ONREP_NO_INDEX;
    if (index >= remote->waits.slots.count) return 0;
    return onr_extra_delay_at(&remote->waits.slots.items[index].delay,
                              observed->replica.subject.actor.handle, moment);
}

static bool is_lacking(const onr_tracker *acks, uint32_t index, uint64_t tick) {
    return onr_lacking_row(acks, tick)[index / 64] & onr_slot_bit(index);
}

bool onr_find_gap(const onr_remote *remote, const onr_observed *observed, uint64_t tick,
                  onr_gap *gap) {
    const onr_tracker *acks = &remote->acks;
    uint32_t index = slot_of_actor(remote, observed);
    uint64_t oldest = acks->tick - ONR_MIN(acks->tick, acks->window);
    if (index >= acks->slots.count || tick < oldest || tick >= acks->tick) return false;
    *gap = (onr_gap){tick, tick + 1};
    while (gap->from > oldest && is_lacking(acks, index, gap->from)) gap->from--;
    uint64_t old_tick = acks->slots.items[index].old_tick;
    if (is_lacking(acks, index, gap->from) && old_tick < gap->from) gap->from = old_tick;
    while (gap->to < acks->tick && is_lacking(acks, index, gap->to)) gap->to++;
    return !is_lacking(acks, index, gap->to);
}

bool onr_lacks_all_after(const onr_remote *remote, const onr_observed *observed, uint64_t tick) {
    uint32_t index = slot_of_actor(remote, observed);
    return index < remote->acks.slots.count && onr_known_ticks(&remote->acks, index).newest <= tick;
}
