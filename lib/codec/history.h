/* One actor's inline lanes over the last window of ticks. A server keeps an entry for each tick in
 * which they changed, shared by all its clients; a client keeps one for each that it received. */
#ifndef ONR_CODEC_HISTORY_H
#define ONR_CODEC_HISTORY_H

#include <string.h>

#include "base/heap.h"

typedef struct onr_history {
    uint32_t *entries; /* a ring; each is the lanes, then the low half of its tick */
    uint64_t newest_tick;
    uint32_t stride;
    uint32_t recent; /* from the newest tick back, a bit for each that has, or had, an entry */
    uint16_t newest, count, capacity; /* the first capacity is the owner's memory */
} onr_history;

/* Enough for an actor that changes now and then. */
enum { ONR_FIRST_ENTRIES = 2 };

enum { ONR_RECENT_TICKS = 32 };

/* Lanes are read and written a vector at a time, so their arrays have room for whole vectors. */
static inline size_t onr_lane_room(uint32_t lane_count) {
    return ((size_t)lane_count + 7) / 8 * 8;
}

/* That much can be read from any entry. */
static inline size_t onr_entries_bytes(uint32_t lane_count, size_t capacity) {
    size_t stride = (size_t)lane_count + 1;
    return ((capacity - 1) * stride + ONR_MAX(stride, onr_lane_room(lane_count))) *
           sizeof(uint32_t);
}

static inline size_t onr_first_entries_bytes(uint32_t lane_count) {
    return onr_entries_bytes(lane_count, ONR_FIRST_ENTRIES);
}

/* Starts with one entry, in onr_first_entries_bytes at `memory`. */
void onr_history_open(onr_history *history, void *memory, const uint32_t *lanes,
                      uint32_t lane_count);
void onr_history_close(onr_heap *heap, onr_history *history);

/* The lanes of the entry that lies `back` entries before the newest. */
static inline uint32_t *onr_history_entry(const onr_history *history, uint32_t back) {
    size_t index = (history->newest - back) & (history->capacity - 1U);
    return history->entries + index * history->stride;
}

/* The low half of that entry's tick. */
static inline uint32_t *onr_history_stamp(const onr_history *history, uint32_t back) {
    return onr_history_entry(history, back) + history->stride - 1;
}

static inline uint64_t onr_history_tick(const onr_history *history, uint32_t back) {
    return history->newest_tick -
           ((uint32_t)history->newest_tick - *onr_history_stamp(history, back));
}

/* Where the next entry will go, unless the ring grows. */
static inline const uint32_t *onr_history_next(const onr_history *history) {
    return onr_history_entry(history, UINT32_MAX);
}

/* How many entries lie after the one that held at `tick`; `count` if that one is forgotten. */
static inline uint32_t onr_history_find(const onr_history *history, uint64_t tick) {
    if (tick >= history->newest_tick) return 0;
    uint64_t age = history->newest_tick - tick;
    /* What moves has an entry in every tick. */
    uint32_t back = ONR_MIN(onr_lowest_bit(~(uint64_t)history->recent), history->count);
    if (age < back) return (uint32_t)age;
    while (back < history->count &&
           (uint32_t)history->newest_tick - *onr_history_stamp(history, back) < age) {
        back++;
    }
    return back;
}

/* The lanes as they stood at `tick`, or NULL if that is forgotten. */
static inline const uint32_t *onr_history_at(const onr_history *history, uint64_t tick) {
    uint32_t back = onr_history_find(history, tick);
    return back < history->count ? onr_history_entry(history, back) : NULL;
}

/* From `now` back, a bit for each recent tick that has, or had, an entry. Counting those after a
 * tick does what onr_history_find does, with no search. */
static inline uint32_t onr_history_recent(const onr_history *history, uint64_t now) {
    uint64_t rest = now - history->newest_tick;
    return rest < ONR_RECENT_TICKS ? history->recent << rest : 0;
}

/* For a history that has just been given room for an entry of `tick`. */
static inline void onr_history_advance(onr_history *history, uint64_t tick) {
    history->recent = onr_history_recent(history, tick) | 1;
    history->newest_tick = tick;
}

/* Four lanes at a time, the last four overlapping, since a call takes longer than most copies. */
static inline void onr_history_write(onr_history *history, uint32_t back, uint64_t tick,
                                     const uint32_t *lanes) {
    uint32_t *entry = onr_history_entry(history, back);
    size_t count = history->stride - 1;
    entry[count] = (uint32_t)tick;
    if (count < 4) {
        memcpy(entry, lanes, count * sizeof *lanes);
        return;
    }
    for (size_t i = 0; i < count - 4; i += 4) memcpy(entry + i, lanes + i, 4 * sizeof *lanes);
    memcpy(entry + count - 4, lanes + count - 4, 4 * sizeof *lanes);
}

/* Forgets all but these lanes, which lie outside the history. */
void onr_history_restart(onr_history *history, uint64_t tick, const uint32_t *lanes);

/* Makes room for an entry of `tick`, so that adding it forgets nothing that is within the window.
 * False when memory runs out. */
bool onr_history_reserve(onr_heap *heap, onr_history *history, uint64_t tick, uint32_t window);

/* Adds lanes that lie outside the history, in the order of the ticks. Short of memory it forgets
 * early. False if the tick is older than all that it remembers. */
bool onr_history_insert(onr_heap *heap, onr_history *history, uint64_t tick, const uint32_t *lanes,
                        uint32_t window);

/* The same, but quick for the usual case: the ring is full, and the tick is its newest. */
static inline bool onr_history_add(onr_heap *heap, onr_history *history, uint64_t tick,
                                   const uint32_t *lanes, uint32_t window) {
    if (history->count <= window || tick - history->newest_tick - 1 >= window)
        return onr_history_insert(heap, history, tick, lanes, window);
    history->newest++;
    onr_history_advance(history, tick);
    onr_history_write(history, 0, tick, lanes);
    return true;
}

/* Asserts that its entries are in order. */
void onr_validate_history(const onr_history *history);

#endif
