/* The replay window, and the acks that go out. */
#include "link/arrivals.h"

#include <string.h>

static size_t word_of(uint64_t number) {
    return (size_t)(number / 64 % ONR_ARRIVAL_WORDS);
}

static uint64_t bit_of(uint64_t number) {
    return (uint64_t)1 << number % 64;
}

static bool is_remembered(const onr_arrivals *arrivals, uint64_t number) {
    return number > 0 && number + ONR_REPLAY_WINDOW >= arrivals->newest_seen;
}

bool onr_arrivals_is_new(const onr_arrivals *arrivals, uint64_t number) {
    if (number > arrivals->newest_seen) return true;
    return is_remembered(arrivals, number) &&
           !(arrivals->words[word_of(number)].seen & bit_of(number));
}

void onr_arrivals_see(onr_arrivals *arrivals, uint64_t number) {
    if (number > arrivals->newest_seen) {
        uint64_t entered = ONR_MIN(number / 64 - arrivals->newest_seen / 64, ONR_ARRIVAL_WORDS);
        for (uint64_t i = 0; i < entered; i++)
            memset(&arrivals->words[word_of(number - 64 * i)], 0, sizeof *arrivals->words);
        arrivals->newest_seen = number;
    }
    arrivals->words[word_of(number)].seen |= bit_of(number);
}

static void advance_arrivals(onr_arrivals *arrivals, uint64_t step) {
    arrivals->recent_bits = step > 64 ? 0 : (arrivals->recent_bits << 1 | 1) << (step - 1);
    arrivals->newest_taken += step;
    for (int i = arrivals->has_news ? 0 : 1; i < ONR_ACK_REPORTS; i++)
        arrivals->reach[i] = (uint16_t)ONR_MIN(arrivals->reach[i] + step, ONR_REPLAY_WINDOW);
}

void onr_arrivals_take(onr_arrivals *arrivals, uint64_t number, onr_time now) {
    arrivals->words[word_of(number)].taken |= bit_of(number);
    if (number > arrivals->newest_taken) {
        advance_arrivals(arrivals, number - arrivals->newest_taken);
        arrivals->taken_at = now;
    } else {
        uint64_t behind = arrivals->newest_taken - number;
        if (behind <= 64) arrivals->recent_bits |= bit_of(behind - 1);
        arrivals->reach[0] = (uint16_t)ONR_MAX(arrivals->reach[0], behind);
    }
    arrivals->has_news = true;
}

onr_acks onr_arrivals_acks(const onr_arrivals *arrivals, onr_time now) {
    onr_time delay = (now - arrivals->taken_at) / ONR_MILLISECOND;
    return (onr_acks){.newest = (uint16_t)arrivals->newest_taken,
                      .delay = (uint8_t)ONR_MIN(delay, ONR_UNKNOWN_DELAY),
                      .bits = (uint32_t)arrivals->recent_bits & ((1U << ONR_HEADER_ACKS) - 1)};
}

static uint16_t reach_of_arrivals(const onr_arrivals *arrivals) {
    uint16_t reach = 0;
    for (int i = 0; i < ONR_ACK_REPORTS; i++) reach = ONR_MAX(reach, arrivals->reach[i]);
    return reach;
}

uint32_t onr_arrivals_more_size(const onr_arrivals *arrivals) {
    uint32_t reach = ONR_MAX(reach_of_arrivals(arrivals), arrivals->wide_reach);
    if (reach <= ONR_HEADER_ACKS) return 0;
    reach = ONR_MIN(ONR_WIDE_FACTOR * reach, ONR_REPLAY_WINDOW);
    return 1 + (reach - ONR_HEADER_ACKS + 7) / 8;
}

static bool was_taken(const onr_arrivals *arrivals, uint64_t behind) {
    uint64_t number = arrivals->newest_taken - behind;
    return behind < arrivals->newest_taken && is_remembered(arrivals, number) &&
           arrivals->words[word_of(number)].taken & bit_of(number);
}

uint8_t *onr_arrivals_write_more(const onr_arrivals *arrivals, uint8_t *at) {
    uint32_t size = onr_arrivals_more_size(arrivals) - 1;
    *at++ = (uint8_t)size;
    memset(at, 0, size);
    for (uint32_t i = 0; i < size * 8; i++) {
        if (was_taken(arrivals, ONR_HEADER_ACKS + 1 + i)) at[i / 8] |= (uint8_t)(1U << i % 8);
    }
    return at + size;
}

void onr_arrivals_reported(onr_arrivals *arrivals) {
    uint16_t reach = reach_of_arrivals(arrivals);
    if (reach > ONR_HEADER_ACKS && reach >= arrivals->wide_reach) {
        arrivals->wide_reach = reach;
        arrivals->wide_reports = ONR_WIDE_FACTOR * ONR_ACK_REPORTS;
    } else if (arrivals->wide_reports > 0 && --arrivals->wide_reports == 0) {
        arrivals->wide_reach = 0;
    }
    for (int i = ONR_ACK_REPORTS - 1; i > 0; i--) arrivals->reach[i] = arrivals->reach[i - 1];
    arrivals->reach[0] = 0;
    arrivals->has_news = false;
}
