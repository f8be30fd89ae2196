/* A ring of entries that grows only as far as an actor's rate of change needs. */
#include "codec/history.h"

#include "base/assert.h"

enum { GROWTH = 4 };

static size_t ring_bytes(const onr_history *history, size_t capacity) {
    return onr_entries_bytes(history->stride - 1, capacity);
}

void onr_history_open(onr_history *history, void *memory, const uint32_t *lanes,
                      uint32_t lane_count) {
    *history =
        (onr_history){.entries = memory, .stride = lane_count + 1, .capacity = ONR_FIRST_ENTRIES};
    onr_history_restart(history, 0, lanes);
}

void onr_history_close(onr_heap *heap, onr_history *history) {
    if (history->capacity > ONR_FIRST_ENTRIES)
        onr_free(heap, history->entries, ring_bytes(history, history->capacity));
}

void onr_history_restart(onr_history *history, uint64_t tick, const uint32_t *lanes) {
    history->count = 1;
    history->recent = 1;
    history->newest_tick = tick;
    onr_history_write(history, 0, tick, lanes);
}

static bool grow(onr_heap *heap, onr_history *history, uint32_t window) {
    uint32_t capacity = ONR_MIN((uint32_t)history->capacity * GROWTH, window + 1);
    uint32_t *entries = onr_alloc(heap, ring_bytes(history, capacity));
    if (!entries) return false;
    for (uint32_t back = 0; back < history->count; back++) {
        memcpy(entries + (size_t)(history->count - 1U - back) * history->stride,
               onr_history_entry(history, back), history->stride * sizeof *entries);
    }
    onr_history_close(heap, history);
    history->entries = entries;
    history->capacity = (uint16_t)capacity;
    history->newest = (uint16_t)(history->count - 1);
    return true;
}

/* The oldest entry is needed while it held within the window. */
bool onr_history_reserve(onr_heap *heap, onr_history *history, uint64_t tick, uint32_t window) {
    uint64_t now = ONR_MAX(tick, history->newest_tick);
    return history->count < history->capacity || history->capacity > window ||
           now - onr_history_tick(history, history->count - 2U) >= window ||
           grow(heap, history, window);
}

/* Opens a place after the newest entry. */
static void make_room_in_history(onr_heap *heap, onr_history *history, uint64_t now,
                                 uint32_t window) {
    onr_history_reserve(heap, history, now, window);
    if (history->count < history->capacity) history->count++;
    history->newest++;
}

static bool insert_late(onr_heap *heap, onr_history *history, uint64_t tick, const uint32_t *lanes,
                        uint32_t window) {
    uint32_t later = onr_history_find(history, tick);
    if (later == history->count) return false;
    if (*onr_history_stamp(history, later) == (uint32_t)tick) return true;
    make_room_in_history(heap, history, history->newest_tick, window);
    for (uint32_t back = 0; back < later; back++) {
        const uint32_t *moved = onr_history_entry(history, back + 1);
        onr_history_write(history, back, moved[history->stride - 1], moved);
    }
    onr_history_write(history, later, tick, lanes);
    uint64_t age = history->newest_tick - tick;
    if (age < ONR_RECENT_TICKS) history->recent |= 1U << age;
    return true;
}

bool onr_history_insert(onr_heap *heap, onr_history *history, uint64_t tick, const uint32_t *lanes,
                        uint32_t window) {
    if (tick <= history->newest_tick) return insert_late(heap, history, tick, lanes, window);
    if (tick - history->newest_tick > window) {
        /* Dating it within the window keeps half a tick number enough, however long it rested. */
        history->count = 1;
        history->recent = 1;
        history->newest_tick = tick - window;
        *onr_history_stamp(history, 0) = (uint32_t)history->newest_tick;
    }
    make_room_in_history(heap, history, tick, window);
    onr_history_advance(history, tick);
    onr_history_write(history, 0, tick, lanes);
    return true;
}

void onr_validate_history(const onr_history *history) {
    ONR_ASSERT(history->count >= 1 && history->count <= history->capacity);
    ONR_ASSERT((history->capacity & (history->capacity - 1)) == 0);
    ONR_ASSERT(*onr_history_stamp(history, 0) == (uint32_t)history->newest_tick);
    uint32_t recent = history->recent;
    for (uint32_t back = 0; back < history->count; back++, recent &= recent - 1) {
        uint64_t age = history->newest_tick - onr_history_tick(history, back);
        ONR_ASSERT(recent ? age == onr_lowest_bit(recent) : age >= ONR_RECENT_TICKS);
    }
    for (uint32_t back = 1; back < history->count; back++)
        ONR_ASSERT(onr_history_tick(history, back) < onr_history_tick(history, back - 1));
}
