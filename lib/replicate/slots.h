/* Which actors one client has, from both ends: its slots, and each actor's observers. A function
 * that runs out of memory drops that client. */
#ifndef ONR_REPLICATE_SLOTS_H
#define ONR_REPLICATE_SLOTS_H

#include "replicate/sender.h"

onr_observer *onr_find_observer(const onr_replica *replica, const onr_remote *remote);

/* Returns the new observer, whose slot is unsent, or NULL. */
onr_observer *onr_open_slot(onr_sender *sender, onr_remote *remote, onr_replica *replica);

/* Once a client has its first slots: leaves room for those that come and go, so that a steady game
 * does not have to allocate. */
void onr_leave_slot_room(onr_sender *sender, onr_remote *remote);

/* Parts the slot from its actor. One that the client has is reused once it has acknowledged the
 * stream as it now stands. */
void onr_close_slot(onr_sender *sender, onr_remote *remote, uint32_t index);

void onr_close_all_slots(onr_sender *sender, onr_remote *remote);

/* The message just sent is an anchor: records that rest on it count once it is acknowledged. */
void onr_await_confirmation(onr_sender *sender, onr_remote *remote, uint32_t index);
void onr_take_confirmations(onr_remote *remote);

void onr_need_anchor(onr_sender *sender, onr_remote *remote, uint32_t index);
void onr_need_streaming(onr_sender *sender, onr_remote *remote, uint32_t index);

/* `synced` no longer waits for the slot. */
void onr_end_initial(onr_remote *remote, onr_slot *slot);

static inline void onr_mark_dirty(onr_remote *remote, uint32_t index) {
    remote->words.items[index / 64].dirty |= (uint64_t)1 << index % 64;
    remote->dirty_words.items[index / 4096] |= (uint64_t)1 << index / 64 % 64;
}

/* The first word from `at` on that has a dirty slot, or the number of words. */
static inline uint32_t onr_next_dirty_word(const onr_remote *remote, uint32_t at) {
    for (; at < remote->words.count; at = (at | 63) + 1) {
        uint64_t later = remote->dirty_words.items[at / 64] >> at % 64;
        if (later) return at + onr_lowest_bit(later);
    }
    return remote->words.count;
}

#define ONR_EACH_DIRTY_WORD(at, remote)                                                            \
    for (uint32_t at = onr_next_dirty_word(remote, 0); (at) < (remote)->words.count;               \
         (at) = onr_next_dirty_word(remote, (at) + 1))

static inline bool onr_is_dirty(const onr_remote *remote, uint32_t index) {
    return remote->words.items[index / 64].dirty >> index % 64 & 1;
}

/* Leaves a steady slot steady. */
static inline void onr_clear_dirty(onr_remote *remote, uint32_t index) {
    onr_slot_word *word = &remote->words.items[index / 64];
    word->dirty &= ~((uint64_t)1 << index % 64);
    word->clean |= (uint64_t)1 << index % 64;
    if (!word->dirty) remote->dirty_words.items[index / 4096] &= ~((uint64_t)1 << index / 64 % 64);
}

static inline void onr_mark_clean(onr_remote *remote, uint32_t index) {
    onr_clear_dirty(remote, index);
    remote->words.items[index / 64].steady &= ~((uint64_t)1 << index % 64);
    remote->slots.items[index].run_ticks = 0;
    remote->slots.items[index].replica->has_cleaned_slot = true;
}

static inline bool onr_is_full_rate(const onr_sender *sender, const onr_class *type) {
    return type->desc->update_rate <= 0 || type->desc->update_rate >= sender->work->tick_rate;
}

/* The last tick in which a lane changed that this view receives. */
static inline uint64_t onr_changed_tick(const onr_replica *replica, uint32_t view) {
    return replica->view_ticks ? replica->view_ticks[view] : replica->history.newest_tick;
}

/* An actor that glides is sent until the client has its last values twice, and so can tell that it
 * has stopped. The client must be known to have them once. */
static inline bool onr_owes_rest(const onr_slot *slot) {
    const onr_replica *replica = slot->replica;
    if (!(replica->subject.actor.type->motion & ONREP_INTERPOLATE)) return false;
    uint64_t rest = slot->known_tick - onr_changed_tick(replica, slot->view);
    return rest < ONR_LONGEST_GLIDE_TICKS && replica->history.count > 1 &&
           onr_low_bits(slot->known_bits, (uint32_t)rest + 1) == 1;
}

#endif
