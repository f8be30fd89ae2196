/* Fair queueing among the kinds of traffic. */
#include "send/agenda.h"

#define LEAST_SHARE (1.0 / 3)

void onr_release_agenda(onr_heap *heap, onr_agenda *agenda) {
    for (size_t i = 0; i < ONREP_COUNT(agenda->rankings); i++)
        onr_ranking_release(heap, &agenda->rankings[i]);
    agenda->ranked_kinds = 0;
}

void onr_trim_agenda(onr_heap *heap, onr_agenda *agenda) {
    for (size_t i = 0; i < ONREP_COUNT(agenda->rankings); i++) {
        if (agenda->rankings[i].count == 0) onr_ranking_release(heap, &agenda->rankings[i]);
    }
}

onr_traffic_kind onr_next_turn(onr_agenda *agenda, uint32_t ready_kinds) {
    uint32_t chosen = onr_lowest_bit(ready_kinds);
    for (uint32_t left = ready_kinds; left; left &= left - 1) {
        uint32_t kind = onr_lowest_bit(left);
        /* A kind that had nothing to send has saved nothing up. */
        agenda->clocks[kind] = ONR_MAX(agenda->clocks[kind], agenda->clock);
        if (agenda->clocks[kind] < agenda->clocks[chosen]) chosen = kind;
    }
    agenda->clock = agenda->clocks[chosen];
    return (onr_traffic_kind)chosen;
}

void onr_charge_turn(onr_agenda *agenda, onr_traffic_kind kind, uint64_t bytes) {
    double share = 1;
    if (kind >= ONR_FIRST_RANKED) {
        double heaviest = 0, own = onr_ranking_of(agenda, kind)->weight;
        for (size_t i = 0; i < ONREP_COUNT(agenda->rankings); i++)
            heaviest = ONR_MAX(heaviest, agenda->rankings[i].weight);
        if (own < heaviest) share = ONR_MAX(own / heaviest, LEAST_SHARE);
    }
    agenda->clocks[kind] += (double)bytes / share;
    agenda->long_turns += kind == ONR_LONG_STATE;
}
