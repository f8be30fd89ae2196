/* The memory of the chosen records, and their sorting into sections. */
#include "send/chosen.h"

void onr_release_chosen(onr_heap *heap, onr_chosen *chosen) {
    ONR_RELEASE(heap, &chosen->words);
    ONR_RELEASE(heap, &chosen->groups);
    ONR_RELEASE(heap, &chosen->records);
    ONR_RELEASE(heap, &chosen->oddities);
}

bool onr_reserve_chosen(onr_heap *heap, onr_chosen *chosen, const onr_tracker *acks) {
    size_t words = acks->words.count;
    if (words * ONR_MAX_LISTS <= chosen->words.count) return true;
    if (!ONR_RESERVE(heap, &chosen->records, words * 64) ||
        !ONR_RESERVE(heap, &chosen->oddities, words * 64) ||
        !ONR_RESERVE(heap, &chosen->groups, acks->groups.count) ||
        !ONR_RESERVE(heap, &chosen->words, words * ONR_MAX_LISTS)) {
        return false;
    }
    while (chosen->groups.count < acks->groups.count)
        chosen->groups.items[chosen->groups.count++] = (onr_chosen_group){{0}};
    while (chosen->words.count < words * ONR_MAX_LISTS)
        chosen->words.items[chosen->words.count++] = 0;
    return true;
}

void onr_forget_chosen(onr_chosen *chosen) {
    for (uint32_t i = 0; chosen->count > 0 && i < chosen->groups.count; i++) {
        uint64_t words = 0;
        for (uint32_t list = 0; list < ONR_MAX_LISTS; list++)
            words |= chosen->groups.items[i].lists[list];
        chosen->groups.items[i] = (onr_chosen_group){{0}};
        for (; words; words &= words - 1)
            memset(onr_chosen_word(chosen, 0, i * 64 + onr_lowest_bit(words)), 0,
                   ONR_MAX_LISTS * sizeof(uint64_t));
    }
    memset(chosen->lists, 0, sizeof chosen->lists);
    chosen->count = chosen->section_count = 0;
}

uint32_t onr_open_section(onr_chosen *chosen, onr_ages ages) {
    uint32_t list = onr_find_section(chosen, ages);
    if (list != ONR_ODD_LIST || chosen->section_count == ONR_MAX_LISTS - 1) return list;
    chosen->lists[++chosen->section_count].ages = ages;
    return chosen->section_count;
}

/* By a running majority among the first few. False if none of them is free to join a section. */
static bool elect_ages(const onr_chosen *chosen, onr_ages *elected) {
    enum { VOTERS = 24 };
    uint32_t lead = 0, voters = 0;
    ONR_EACH_CHOSEN_WORD(at, chosen, ONR_ODD_LIST) {
        for (uint64_t slots = *onr_chosen_word(chosen, ONR_ODD_LIST, at); slots && voters < VOTERS;
             slots &= slots - 1) {
            onr_oddity odd = chosen->oddities.items[at * 64 + onr_lowest_bit(slots)];
            if (odd.names_anchor) continue;
            if (lead == 0) *elected = odd.ages;
            lead = onr_same_ages(odd.ages, *elected) ? lead + 1 : lead - 1;
            voters++;
        }
    }
    return lead > voters / 8;
}

void onr_gather_odd_records(onr_chosen *chosen) {
    onr_ages ages = {0, 0};
    uint32_t list = ONR_ODD_LIST;
    if (2 * chosen->lists[ONR_ODD_LIST].count > chosen->count && elect_ages(chosen, &ages))
        list = onr_open_section(chosen, ages);
    if (list == ONR_ODD_LIST) return;
    ONR_EACH_CHOSEN_WORD(at, chosen, ONR_ODD_LIST) {
        uint64_t *odd_slots = onr_chosen_word(chosen, ONR_ODD_LIST, at), moved = 0;
        for (uint64_t slots = *odd_slots; slots; slots &= slots - 1) {
            onr_oddity odd = chosen->oddities.items[at * 64 + onr_lowest_bit(slots)];
            if (!odd.names_anchor && onr_same_ages(odd.ages, ages)) moved |= slots & (0 - slots);
        }
        *odd_slots ^= moved;
        chosen->lists[ONR_ODD_LIST].count -= onr_count_bits(moved);
        chosen->count -= onr_count_bits(moved);
        onr_choose(chosen, list, at, moved, onr_count_bits(moved));
    }
}
