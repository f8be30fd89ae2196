/* Delay, jitter, loss, bursts, duplicates, reordering and a link's rate. */
#include "base/faults.h"

#include <string.h>

#include "base/random.h"

#define MAX_HOLD_BACK 0.1

onrep_result onr_read_faults(onrep_faults *copy, const onrep_faults *faults, onrep_error *error) {
    onrep_result result = ONR_READ_DESC(onrep_faults, copy, faults, error);
    if (result != ONREP_OK) return result;
    /* Zero is always allowed. */
    const struct {
        const char *name;
        double value, least, most;
        const char *advice;
    } ranges[] = {
        {"delay", copy->delay, 0, 3600, "seconds, from 0 to 3600"},
        {"jitter", copy->jitter, 0, 3600, "seconds, from 0 to 3600"},
        {"loss", copy->loss, 0, 1, "a share from 0 to 1"},
        {"burst", copy->burst, 1, 1e9, "a mean from 1 to 10^9 datagrams, or 0 for no bursts"},
        {"duplicates", copy->duplicates, 0, 1, "a share from 0 to 1"},
        {"reordering", copy->reordering, 0, 1, "a share from 0 to 1"},
        {"bytes_per_second", copy->bytes_per_second, 1, 1e15, "1 to 10^15, or 0 for no limit"},
    };
    for (uint32_t i = 0; i < ONREP_COUNT(ranges); i++) {
        double value = ranges[i].value;
        if (value == 0 || (value >= ranges[i].least && value <= ranges[i].most)) continue;
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_faults: %s is %g; give %s",
                        ranges[i].name, value, ranges[i].advice);
    }
    return ONREP_OK;
}

onr_path onr_path_of(uint64_t seed, uint64_t stream) {
    return (onr_path){.random = onr_scramble(onr_random(&seed) + stream)};
}

void onr_path_set_faults(onr_path *path, const onrep_faults *faults) {
    path->faults = *faults;
    if (faults->bytes_per_second == 0) path->busy_until = 0;
}

static bool happens(onr_path *path, double chance) {
    return chance > 0 && onr_random_share(&path->random) < chance;
}

/* Bursts are a chain of two states, whose chances give the mean length and the overall share. Where
 * short bursts cannot add up to the share, they grow longer. */
static bool is_lost(onr_path *path) {
    double loss = path->faults.loss;
    if (path->faults.burst == 0 || loss == 0 || loss == 1) {
        path->is_in_burst = false;
        return happens(path, loss);
    }
    double odds = loss / (1 - loss);
    double ends = 1 / ONR_MAX(path->faults.burst, odds);
    path->is_in_burst = happens(path, path->is_in_burst ? 1 - ends : ends * odds);
    return path->is_in_burst;
}

/* Moves `time` on to when the link has carried the datagram. False if its queue is full. */
static bool cross_link(onr_path *path, uint32_t size, double *time) {
    double rate = path->faults.bytes_per_second;
    if (rate == 0) return true;
    double waiting = (path->busy_until - *time) * rate;
    uint32_t room = path->faults.queue_bytes;
    if (room > 0 && waiting > 0 && waiting + size > room + 0.5) return false;
    path->busy_until = ONR_MAX(path->busy_until, *time) + size / rate;
    *time = path->busy_until;
    return true;
}

static double draw_delay(onr_path *path) {
    const onrep_faults *faults = &path->faults;
    double delay = faults->delay + faults->jitter * (2 * onr_random_share(&path->random) - 1);
    delay = ONR_MAX(delay, 0);
    if (happens(path, faults->reordering)) delay += MAX_HOLD_BACK * onr_random_share(&path->random);
    return delay;
}

static bool is_before(const onr_due_datagram *a, const onr_due_datagram *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void insert(onr_transit *transit, onr_due_datagram arrival) {
    onr_due_datagram *items = transit->arrivals.items;
    uint32_t at = transit->arrivals.count++;
    for (; at > 0 && is_before(&arrival, &items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = arrival;
}

static void remove_first(onr_transit *transit) {
    onr_due_datagram *items = transit->arrivals.items;
    uint32_t count = --transit->arrivals.count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && is_before(&items[child + 1], &items[child])) child++;
        if (!is_before(&items[child], &items[count])) break;
        items[at] = items[child];
    }
    items[at] = items[count];
}

static void free_parcel(onr_transit *transit, onr_parcel *parcel) {
    if (parcel) onr_free(transit->heap, parcel, sizeof *parcel + parcel->size);
}

bool onr_transit_send(onr_transit *transit, onr_path *path, double now,
                      const onrep_address *address, const void *data, uint32_t size) {
    if (!cross_link(path, size, &now) || is_lost(path)) return true;
    for (int copies = happens(path, path->faults.duplicates) ? 2 : 1; copies > 0; copies--) {
        if (!ONR_RESERVE(transit->heap, &transit->arrivals, transit->arrivals.count + 1))
            return false;
        onr_parcel *parcel = onr_alloc(transit->heap, sizeof *parcel + size);
        if (!parcel) return false;
        parcel->address = *address;
        parcel->size = size;
        memcpy(parcel->data, data, size);
        onr_time due = onr_time_of(now + draw_delay(path));
        insert(transit, (onr_due_datagram){due, transit->next_order++, parcel});
    }
    return true;
}

const onr_parcel *onr_transit_take(onr_transit *transit, double now) {
    free_parcel(transit, transit->taken);
    transit->taken = NULL;
    if (transit->arrivals.count > 0 && transit->arrivals.items[0].due <= onr_time_of(now)) {
        transit->taken = transit->arrivals.items[0].parcel;
        remove_first(transit);
    }
    return transit->taken;
}

double onr_transit_next_due(const onr_transit *transit, double latest) {
    if (transit->arrivals.count == 0) return latest;
    double due = onr_seconds_of(transit->arrivals.items[0].due);
    return ONR_MIN(due, latest);
}

void onr_transit_release(onr_transit *transit) {
    for (uint32_t i = 0; i < transit->arrivals.count; i++)
        free_parcel(transit, transit->arrivals.items[i].parcel);
    free_parcel(transit, transit->taken);
    transit->taken = NULL;
    ONR_RELEASE(transit->heap, &transit->arrivals);
}
