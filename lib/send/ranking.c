/* Queues by weight. A level is the top bits of a weight as a float. */
#include "send/ranking.h"

#include <string.h>

#include "base/assert.h"

enum { LEVEL_SHIFT = 20 };

/* A slot that rises goes to the back of its new queue, so a small rise would not be worth it. */
enum { LEAST_RISE = 4 };

#define LEAST_WEIGHT 1e-30
#define MOST_WEIGHT 1e27

static uint16_t level_of_weight(double weight) {
    float bounded = (float)ONR_MIN(ONR_MAX(weight, LEAST_WEIGHT), MOST_WEIGHT);
    uint32_t bits;
    memcpy(&bits, &bounded, sizeof bits);
    return (uint16_t)(bits >> LEVEL_SHIFT);
}

static float weight_of_level(uint32_t level) {
    uint32_t bits = level << LEVEL_SHIFT;
    float weight;
    memcpy(&weight, &bits, sizeof weight);
    return weight;
}

static void drop_levels(onr_heap *heap, onr_ranking *ranking) {
    for (uint32_t i = 0; i < ranking->levels.count; i++)
        ONR_RELEASE(heap, &ranking->levels.items[i].waiters);
    ranking->levels.count = 0;
}

void onr_ranking_release(onr_heap *heap, onr_ranking *ranking) {
    drop_levels(heap, ranking);
    ONR_RELEASE(heap, &ranking->levels);
    ONR_RELEASE(heap, &ranking->slots);
    *ranking = (onr_ranking){0};
}

/* NULL when memory runs out. */
static ONR_NEVER_INLINE onr_weight_level *search_for_level(onr_heap *heap, onr_ranking *ranking,
                                                           uint32_t level) {
    uint32_t at;
    ONR_BISECT(&ranking->levels, at, ranking->levels.items[at].level < level);
    if (at < ranking->levels.count && ranking->levels.items[at].level == level)
        return &ranking->levels.items[at];
    if (!ONR_RESERVE(heap, &ranking->levels, ranking->levels.count + 1)) return NULL;
    onr_weight_level *added = &ranking->levels.items[at];
    memmove(added + 1, added, (ranking->levels.count++ - at) * sizeof *added);
    *added = (onr_weight_level){.level = level};
    return added;
}

static onr_weight_level *find_level(onr_heap *heap, onr_ranking *ranking, uint32_t level) {
    uint8_t *place = &ranking->places[level % sizeof ranking->places];
    if (*place < ranking->levels.count && ranking->levels.items[*place].level == level)
        return &ranking->levels.items[*place];
    onr_weight_level *found = search_for_level(heap, ranking, level);
    if (found) *place = (uint8_t)(found - ranking->levels.items);
    return found;
}

static ONR_NEVER_INLINE bool make_room_for_slot(onr_heap *heap, onr_ranking *ranking,
                                                uint32_t slot) {
    if (ranking->count == 0) drop_levels(heap, ranking);
    if (!ONR_RESERVE(heap, &ranking->slots, slot + 1)) return false;
    while (ranking->slots.count <= slot)
        ranking->slots.items[ranking->slots.count++] = (onr_rank_of_slot){0};
    return true;
}

bool onr_rank(onr_heap *heap, onr_ranking *ranking, uint32_t slot, double weight, uint64_t since) {
    uint16_t level = level_of_weight(weight);
    if ((ranking->count == 0 || slot >= ranking->slots.count) &&
        !make_room_for_slot(heap, ranking, slot))
        return false;
    onr_rank_of_slot *rank = &ranking->slots.items[slot];
    if (rank->level && level < rank->level + LEAST_RISE) return true;
    onr_waiter waiter = {slot, (uint32_t)since, (uint16_t)(rank->ticket + 1)};
    onr_weight_level *queue = find_level(heap, ranking, level);
    if (!queue || !ONR_ENQUEUE(heap, &queue->waiters, waiter)) return false;
    if (rank->level) onr_unrank(ranking, slot);
    *rank = (onr_rank_of_slot){level, waiter.ticket};
    ranking->weight += weight_of_level(level);
    ranking->count++;
    return true;
}

void onr_unrank(onr_ranking *ranking, uint32_t slot) {
    if (!onr_is_ranked(ranking, slot)) return;
    onr_rank_of_slot *rank = &ranking->slots.items[slot];
    ranking->weight = --ranking->count ? ranking->weight - weight_of_level(rank->level) : 0;
    rank->level = 0;
}

static bool still_waits(const onr_ranking *ranking, const onr_weight_level *queue, uint32_t place) {
    const onr_waiter *waiter = &ONR_QUEUE_AT(&queue->waiters, place);
    onr_rank_of_slot rank = ranking->slots.items[waiter->slot];
    return rank.level == queue->level && rank.ticket == waiter->ticket;
}

static uint32_t wait_at(const onr_weight_level *queue, uint32_t place, uint64_t now) {
    return (uint32_t)now - ONR_QUEUE_AT(&queue->waiters, place).since;
}

static float urgency_at(const onr_weight_level *queue, uint32_t place, uint64_t now) {
    if (place == queue->waiters.count) return 0;
    return weight_of_level(queue->level) * ((float)wait_at(queue, place, now) + 1);
}

/* NULL if none has a waiter left. Of equals, the heavier. */
static onr_weight_level *most_urgent_level(const onr_ranking *ranking) {
    uint32_t best = 0;
    float most = 0;
    for (uint32_t i = ranking->levels.count; i-- > 0;) {
        float urgency = ranking->levels.items[i].urgency;
        best = urgency > most ? i : best;
        most = ONR_MAX(most, urgency);
    }
    return most > 0 ? &ranking->levels.items[best] : NULL;
}

uint32_t onr_most_urgent(onr_ranking *ranking, uint64_t now, onr_urgent_slot *turns,
                         uint32_t most) {
    for (uint32_t i = 0; i < ranking->levels.count; i++) {
        onr_weight_level *queue = &ranking->levels.items[i];
        while (queue->waiters.count > 0 && !still_waits(ranking, queue, 0))
            ONR_DEQUEUE(&queue->waiters, 1);
        queue->next = 0;
        queue->urgency = urgency_at(queue, 0, now);
    }
    uint32_t count = 0;
    for (onr_weight_level *queue; count < most && (queue = most_urgent_level(ranking));) {
        /* Those that came in one tick are equally urgent. */
        uint32_t place = queue->next, wait = wait_at(queue, place, now);
        for (; count < most && place < queue->waiters.count && wait_at(queue, place, now) == wait;
             place++) {
            turns[count] = (onr_urgent_slot){ONR_QUEUE_AT(&queue->waiters, place).slot, wait};
            count += still_waits(ranking, queue, place);
        }
        queue->next = place;
        queue->urgency = urgency_at(queue, place, now);
    }
    return count;
}

uint32_t onr_longest_wait(const onr_ranking *ranking, uint64_t now) {
    uint32_t longest = 0;
    for (uint32_t i = 0; ranking->count > 0 && i < ranking->levels.count; i++) {
        const onr_weight_level *queue = &ranking->levels.items[i];
        if (queue->waiters.count > 0) longest = ONR_MAX(longest, wait_at(queue, 0, now));
    }
    return longest;
}

uint32_t onr_next_to_review(onr_ranking *ranking, uint32_t *most) {
    while (*most > 0 && ranking->count > 0) {
        uint32_t slot = ranking->next_review < ranking->slots.count ? ranking->next_review : 0;
        ranking->next_review = slot + 1;
        --*most;
        if (onr_is_ranked(ranking, slot)) return slot;
    }
    return ONREP_NO_INDEX;
}
