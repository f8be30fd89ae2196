/* The records that are to go in one pass, in the lists that a batch has: one of odd records, and a
 * section for each baseline that many share. Each list is a bit for each slot, and so is in order.
 */
#ifndef ONR_SEND_CHOSEN_H
#define ONR_SEND_CHOSEN_H

#include "codec/bundle.h"
#include "send/acks.h"

enum { ONR_ODD_LIST, ONR_FIRST_SECTION, ONR_MAX_LISTS = 5 };

/* Of a record that was not simply taken from the cache. An odd one says the first two of itself. */
typedef struct onr_oddity {
    onr_ages ages;
    bool names_anchor; /* its slot's anchor is unconfirmed */
    bool is_private;   /* the worker has encoded it from a baseline, for this client alone */
} onr_oddity;

typedef struct onr_chosen_list {
    onr_ages ages; /* a section's */
    uint32_t count;
} onr_chosen_list;

/* For each list, a bit for each of 64 words in which it has, or had, a slot. */
typedef struct onr_chosen_group {
    uint64_t lists[ONR_MAX_LISTS];
} onr_chosen_group;

/* All zeros is an empty one. */
typedef struct onr_chosen {
    ONR_VECTOR(uint64_t) words; /* by word of slots, and then by list; zeros between passes */
    ONR_VECTOR(onr_chosen_group) groups;
    ONR_VECTOR(onr_packed) records;  /* by slot */
    ONR_VECTOR(onr_oddity) oddities; /* by slot */
    onr_chosen_list lists[ONR_MAX_LISTS];
    uint32_t section_count;
    uint32_t count; /* of records, in all lists */
} onr_chosen;

void onr_release_chosen(onr_heap *heap, onr_chosen *chosen);

/* Makes room for any slot that the acks know. False when memory runs out. */
bool onr_reserve_chosen(onr_heap *heap, onr_chosen *chosen, const onr_tracker *acks);

void onr_forget_chosen(onr_chosen *chosen);

#define ONR_EACH_CHOSEN_WORD(at, chosen, list) ONR_EACH_WORD(at, &(chosen)->groups, lists[list])

static inline uint64_t *onr_chosen_word(const onr_chosen *chosen, uint32_t list, uint32_t word) {
    return &chosen->words.items[(size_t)word * ONR_MAX_LISTS + list];
}

/* A place in one list, for a loop that has to stop and go on. Set the first two members. */
typedef struct onr_list_place {
    const onr_chosen *chosen;
    uint32_t list, next_group, word;
    uint64_t words, slots; /* those that are left, of the group and of the word */
} onr_list_place;

/* Goes on to the next word that has slots left, if this one has none. False at the end. */
static inline bool onr_find_chosen(onr_list_place *at) {
    while (!at->slots) {
        while (!at->words) {
            if (at->next_group == at->chosen->groups.count) return false;
            at->words = at->chosen->groups.items[at->next_group++].lists[at->list];
        }
        at->word = (at->next_group - 1) * 64 + onr_lowest_bit(at->words);
        at->words &= at->words - 1;
        at->slots = *onr_chosen_word(at->chosen, at->list, at->word);
    }
    return true;
}

/* The section for these ages, or else ONR_ODD_LIST. */
static inline uint32_t onr_find_section(const onr_chosen *chosen, onr_ages ages) {
    uint32_t list = chosen->section_count;
    while (list > ONR_ODD_LIST && !onr_same_ages(chosen->lists[list].ages, ages)) list--;
    return list;
}

/* The same, but it adds a section while there is room. */
uint32_t onr_open_section(onr_chosen *chosen, onr_ages ages);

/* Adds `count` slots of one word, whose records are in their places. */
static inline void onr_choose(onr_chosen *chosen, uint32_t list, uint32_t word, uint64_t slots,
                              uint32_t count) {
    *onr_chosen_word(chosen, list, word) |= slots;
    chosen->groups.items[word / 64].lists[list] |= (uint64_t)(slots != 0) << word % 64;
    chosen->lists[list].count += count;
    chosen->count += count;
}

/* Where most records are odd and many of those have one baseline, gives them a section. */
void onr_gather_odd_records(onr_chosen *chosen);

#endif
