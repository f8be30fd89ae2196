/* Works out what a client knows of a slot only when that is asked. */
#include "replicate/steady.h"

enum { LONGEST_RUN = 1 << 16 };

static void lengthen_run(onr_slot *slot, uint64_t tick) {
    slot->run_ticks = (uint32_t)ONR_MIN(slot->run_ticks + (tick - slot->sent_tick), LONGEST_RUN);
    slot->sent_tick = tick;
}

static void learn_from_run(const onr_remote *remote, onr_slot *slot) {
    uint64_t before = slot->sent_tick - slot->run_ticks;
    uint64_t newest = ONR_MIN(remote->whole_tick, slot->sent_tick);
    if (newest <= before || remote->whole_tick - newest >= ONR_KNOWN_TICKS) return;
    uint64_t bits = onr_low_bits(remote->whole_bits >> (remote->whole_tick - newest),
                                 (uint32_t)ONR_MIN(newest - before, ONR_KNOWN_TICKS));
    if (!bits) return;
    uint32_t skipped = onr_lowest_bit(bits);
    onr_learn_ticks(&slot->known_tick, &slot->known_bits, newest - skipped,
                    (uint32_t)(bits >> skipped));
}

/* A slot that was clean at the last frame was known in every tick up to it. Saying so only when it
 * is needed is what makes an idle actor free. */
static void learn_from_rest(const onr_remote *remote, onr_slot *slot) {
    if (remote->framed_tick <= slot->known_tick) return;
    slot->known_bits = ~onr_aged_bits(~slot->known_bits, remote->framed_tick - slot->known_tick);
    slot->known_tick = remote->framed_tick;
}

void onr_wake_slot(onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    onr_slot_word *word = &remote->words.items[index / 64];
    uint64_t bit = (uint64_t)1 << index % 64;
    if (word->steady & bit) lengthen_run(slot, remote->steady_tick);
    if (slot->run_ticks) learn_from_run(remote, slot);
    if (word->clean & bit) learn_from_rest(remote, slot);
    word->steady &= ~bit;
    word->clean &= ~bit;
}

void onr_extend_run(onr_remote *remote, uint32_t index, uint64_t tick) {
    onr_slot *slot = &remote->slots.items[index];
    if (slot->run_ticks && slot->sent_tick == remote->steady_tick) {
        lengthen_run(slot, tick);
    } else {
        slot->sent_tick = tick;
        slot->run_ticks = 1;
    }
    if (slot->known_tick >= remote->steady_tick) {
        uint64_t known = tick - slot->known_tick + onr_lowest_bit(~(uint64_t)slot->known_bits);
        slot->run_ticks = (uint32_t)ONR_MAX(slot->run_ticks, ONR_MIN(known, LONGEST_RUN));
    }
    if (tick - slot->run_ticks < remote->steady_floor)
        remote->words.items[index / 64].steady |= (uint64_t)1 << index % 64;
}

void onr_expect_payloads(onr_remote *remote, uint64_t tick, uint32_t count) {
    remote->awaited[tick % ONR_KNOWN_TICKS] = (uint8_t)(count <= UINT8_MAX ? count : 0);
}

void onr_count_payload(onr_remote *remote, uint64_t tick) {
    uint8_t *awaited = &remote->awaited[tick % ONR_KNOWN_TICKS];
    if (remote->framed_tick - tick >= ONR_KNOWN_TICKS || *awaited == 0) return;
    if (--*awaited == 0) onr_learn_ticks(&remote->whole_tick, &remote->whole_bits, tick, 1);
}
