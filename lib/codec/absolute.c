/* Handles and lanes as they are, and blobs as runs of lanes that differ from a base. */
#include "codec/absolute.h"

#include "base/map.h"
#include "base/random.h"

enum { INDEX_BITS = 24, GENERATION_BITS = 27, FLAG_BITS = 2 };

static const uint8_t index_widths[] = {2, 10, 17, INDEX_BITS};

/*   handle = 0 | 1 width:2 index golomb(generation - 1, flags:2)   */
void onr_put_handle(onr_writer *writer, uint64_t handle) {
    if (!handle) {
        onr_put(writer, 0, 1);
        return;
    }
    uint64_t index = onr_low_bits(handle, INDEX_BITS);
    uint64_t generation = onr_low_bits((handle >> INDEX_BITS) - 1, GENERATION_BITS);
    uint32_t width = 0;
    while (index >> index_widths[width]) width++;
    onr_put(writer, index << 3 | width << 1 | 1, 3U + index_widths[width]);
    onr_put_golomb(writer, generation << FLAG_BITS | handle >> (INDEX_BITS + GENERATION_BITS), 0);
}

uint64_t onr_get_handle(onr_reader *reader) {
    if (!onr_get(reader, 1)) return 0;
    uint64_t index = onr_get(reader, index_widths[onr_get(reader, 2)]);
    uint64_t rest = onr_get_golomb(reader, 0);
    if (rest >> (GENERATION_BITS + FLAG_BITS)) onr_reader_fail(reader);
    if (onr_reader_failed(reader)) return 0;
    uint64_t generation = onr_low_bits((rest >> FLAG_BITS) + 1, GENERATION_BITS);
    uint64_t flags = onr_low_bits(rest, FLAG_BITS);
    return (flags << GENERATION_BITS | generation) << INDEX_BITS | index;
}

/* ---- Lanes `from` up to `to` of a field, each at its full width ---- */

static const onr_lane *shape_at(const onr_field *field, uint32_t lane) {
    if (lane < field->head_lanes + field->element_lanes) return &field->shape[lane];
    return &field->shape[field->head_lanes + (lane - field->head_lanes) % field->element_lanes];
}

static const onr_lane *shape_after(const onr_field *field, const onr_lane *shape) {
    const onr_lane *element = field->shape + field->head_lanes;
    return shape + 1 == element + field->element_lanes ? element : shape + 1;
}

static bool starts_handle(const onr_lane *shape) {
    return shape->kind == ONR_LANE_HANDLE && shape->bits == INDEX_BITS;
}

static void put_plain(onr_writer *writer, const onr_field *field, const uint32_t *lanes,
                      uint32_t from, uint32_t to) {
    const onr_lane *shape = shape_at(field, from);
    for (uint32_t i = from; i < to; i++, shape = shape_after(field, shape)) {
        if (starts_handle(shape) && i + 1 < to) {
            onr_put_handle(writer, (uint64_t)lanes[i + 1] << INDEX_BITS | lanes[i]);
            i++, shape++;
        } else {
            onr_put(writer, lanes[i], shape->bits);
        }
    }
}

static uint32_t checked(onr_reader *reader, const onr_lane *shape, uint64_t value) {
    if (value <= shape->max) return (uint32_t)value;
    onr_reader_fail(reader);
    return 0;
}

static void get_plain(onr_reader *reader, const onr_field *field, uint32_t *lanes, uint32_t from,
                      uint32_t to) {
    const onr_lane *shape = shape_at(field, from);
    for (uint32_t i = from; i < to; i++, shape = shape_after(field, shape)) {
        if (starts_handle(shape) && i + 1 < to) {
            uint64_t handle = onr_get_handle(reader);
            lanes[i++] = checked(reader, shape++, onr_low_bits(handle, INDEX_BITS));
            lanes[i] = checked(reader, shape, handle >> INDEX_BITS);
        } else {
            lanes[i] = checked(reader, shape, onr_get(reader, shape->bits));
        }
    }
}

void onr_put_lanes(onr_writer *writer, const onr_field *field, const uint32_t *lanes) {
    put_plain(writer, field, lanes, 0, field->lane_count);
}

void onr_get_lanes(onr_reader *reader, const onr_field *field, uint32_t *lanes) {
    get_plain(reader, field, lanes, 0, field->lane_count);
}

/* ---- A stretch of a blob, against a stretch of its base ----
 *
 *   stretch = (golomb(lanes kept) [golomb(lanes changed - 1) lane...])...   to its end */

typedef struct stretch {
    uint32_t from, to;
    const onr_blob *base; /* NULL for zeros */
    uint32_t base_from;
} stretch;

static uint32_t base_lane(const stretch *part, uint32_t lane) {
    uint32_t at = lane - part->from + part->base_from;
    return part->base && at < part->base->count ? part->base->lanes[at] : 0;
}

/* Lanes that agree with the base end a run only if they outweigh the two lengths that this adds. */
static uint32_t end_of_change(const onr_field *field, const stretch *part, const uint32_t *lanes,
                              uint32_t from) {
    const onr_lane *shape = shape_at(field, from);
    uint32_t end = from + 1, kept_bits = 0;
    for (uint32_t i = end; i < part->to; i++) {
        shape = shape_after(field, shape);
        if (lanes[i] != base_lane(part, i)) {
            end = i + 1;
            kept_bits = 0;
            continue;
        }
        kept_bits += shape->bits;
        if (kept_bits > onr_golomb_bits(end - from, 0) + onr_golomb_bits(i + 1 - end, 0)) break;
    }
    return end;
}

static void put_stretch(onr_writer *writer, const onr_field *field, const stretch *part,
                        const uint32_t *lanes) {
    for (uint32_t at = part->from; at < part->to;) {
        uint32_t change = at;
        while (change < part->to && lanes[change] == base_lane(part, change)) change++;
        onr_put_golomb(writer, change - at, 0);
        if (change == part->to) return;
        at = end_of_change(field, part, lanes, change);
        onr_put_golomb(writer, at - change - 1, 0);
        put_plain(writer, field, lanes, change, at);
    }
}

/* Fails the reader, and gives 0, for a number above `most`. */
static uint32_t get_at_most(onr_reader *reader, uint32_t order, uint32_t most) {
    uint64_t value = onr_get_golomb(reader, order);
    if (value > most) onr_reader_fail(reader);
    return onr_reader_failed(reader) ? 0 : (uint32_t)value;
}

static void get_stretch(onr_reader *reader, const onr_field *field, const stretch *part,
                        uint32_t *lanes) {
    for (uint32_t at = part->from; at < part->to && !onr_reader_failed(reader);) {
        uint32_t change = at + get_at_most(reader, 0, part->to - at);
        for (; at < change; at++) lanes[at] = base_lane(part, at);
        if (change == part->to) return;
        at += 1 + get_at_most(reader, 0, part->to - at - 1);
        get_plain(reader, field, lanes, change, at);
    }
}

/* ---- Keyed arrays: each run of elements is set against the base's elements with its keys ----
 *
 *   keyed = stretch (golomb(elements - 1) golomb(first in the base + 1, or 0) stretch)...
 *
 * The first stretch is the head. */

enum { POSITION_ORDER = 3 };

typedef struct elements {
    const onr_field *field;
    const uint32_t *lanes;
    uint32_t lane_count;
    uint32_t count; /* the last may lack its zero lanes */
} elements;

static elements elements_of(const onr_field *field, const uint32_t *lanes, uint32_t count) {
    uint32_t body = count - ONR_MIN(count, field->head_lanes);
    uint32_t size = field->element_lanes;
    return (elements){field, lanes, count, (body + size - 1) / size};
}

static uint32_t start_of(const onr_field *field, uint32_t element) {
    return field->head_lanes + element * field->element_lanes;
}

/* Two keys that collide cost bytes, and nothing else. */
static uint64_t key_of(const elements *array, uint32_t element) {
    uint32_t first = start_of(array->field, element) + array->field->key_lane;
    uint64_t key = 0;
    for (uint32_t i = first; i < first + array->field->key_lanes; i++) {
        key = onr_scramble(key) + (i < array->lane_count ? array->lanes[i] : 0);
    }
    return key;
}

typedef struct matcher {
    onr_writer *writer;
    elements old;
    onr_map by_key; /* to the element's first lane; filled when first needed */
} matcher;

static void index_keys(matcher *match) {
    onr_heap *heap = match->writer->heap;
    if (!onr_map_reserve(heap, &match->by_key, match->old.count)) {
        match->writer->has_failed = true;
        return;
    }
    for (uint32_t i = 0; i < match->old.count; i++) {
        const uint32_t *first = match->old.lanes + start_of(match->old.field, i);
        (void)onr_map_put(heap, &match->by_key, key_of(&match->old, i), (void *)first);
    }
}

/* Returns the base's element with this key, or ONREP_NO_INDEX. Most often it is `likely`. */
static uint32_t find_key(matcher *match, uint64_t key, uint32_t likely) {
    const elements *old = &match->old;
    if (likely < old->count && key_of(old, likely) == key) return likely;
    if (!match->by_key.count && !match->writer->has_failed) index_keys(match);
    const uint32_t *first = onr_map_get(&match->by_key, key);
    if (!first) return ONREP_NO_INDEX;
    return ((uint32_t)(first - old->lanes) - old->field->head_lanes) / old->field->element_lanes;
}

static stretch run_of(const elements *array, uint32_t first, uint32_t count, const onr_blob *base,
                      uint32_t source) {
    const onr_field *field = array->field;
    uint32_t from = start_of(field, first);
    uint32_t to = ONR_MIN(start_of(field, first + count), array->lane_count);
    if (source == ONREP_NO_INDEX) return (stretch){from, to, NULL, 0};
    return (stretch){from, to, base, start_of(field, source)};
}

static void put_keyed(onr_writer *writer, const elements *now, const onr_blob *base) {
    const onr_field *field = now->field;
    matcher match = {.writer = writer, .old = elements_of(field, base->lanes, base->count)};
    stretch head = {0, ONR_MIN(field->head_lanes, now->lane_count), base, 0};
    put_stretch(writer, field, &head, now->lanes);
    for (uint32_t first = 0, count = 0; first < now->count; first += count) {
        uint32_t source = find_key(&match, key_of(now, first), first);
        for (count = 1; first + count < now->count; count++) {
            uint32_t wanted = source == ONREP_NO_INDEX ? source : source + count;
            if (find_key(&match, key_of(now, first + count), wanted) != wanted) break;
        }
        onr_put_golomb(writer, count - 1, POSITION_ORDER);
        onr_put_golomb(writer, source == ONREP_NO_INDEX ? 0 : source + 1, POSITION_ORDER);
        stretch run = run_of(now, first, count, base, source);
        put_stretch(writer, field, &run, now->lanes);
    }
    onr_map_release(writer->heap, &match.by_key);
}

static void get_keyed(onr_reader *reader, const onr_field *field, const onr_blob *base,
                      uint32_t *lanes, uint32_t lane_count) {
    elements now = elements_of(field, lanes, lane_count);
    elements old = elements_of(field, base->lanes, base->count);
    stretch head = {0, ONR_MIN(field->head_lanes, lane_count), base, 0};
    get_stretch(reader, field, &head, lanes);
    for (uint32_t first = 0; first < now.count && !onr_reader_failed(reader);) {
        uint32_t count = 1 + get_at_most(reader, POSITION_ORDER, now.count - first - 1);
        uint32_t source = get_at_most(reader, POSITION_ORDER, old.count);
        stretch run = run_of(&now, first, count, base, source ? source - 1 : ONREP_NO_INDEX);
        get_stretch(reader, field, &run, lanes);
        first += count;
    }
}

/* ---- Blobs ----
 *
 *   blob = (1 | 0 golomb(count)) [is_keyed:1] (keyed | stretch)
 *
 * 1 keeps the base's count. `is_keyed` is there only for a keyed array whose base has lanes. */

enum { COUNT_ORDER = 2 };

static bool can_match_keys(const onr_field *field, const onr_blob *base) {
    return field->key_lanes && base && base->count;
}

void onr_put_blob(onr_writer *writer, const onr_field *field, const onr_blob *base,
                  const uint32_t *lanes, uint32_t count) {
    size_t start = writer->bits;
    bool is_same_count = count == (base ? base->count : 0);
    onr_put(writer, is_same_count, 1);
    if (!is_same_count) onr_put_golomb(writer, count, COUNT_ORDER);
    if (can_match_keys(field, base)) {
        size_t choice = writer->bits;
        elements now = elements_of(field, lanes, count);
        onr_put(writer, 1, 1);
        put_keyed(writer, &now, base);
        /* Small elements, thoroughly shuffled, cost more to find than to send. */
        if (writer->has_failed || (writer->bits - start) / 8 < onr_coded_bytes_bound(count)) return;
        onr_writer_rewind(writer, choice);
        onr_put(writer, 0, 1);
    }
    put_stretch(writer, field, &(stretch){0, count, base, 0}, lanes);
}

uint32_t onr_get_blob(onr_reader *reader, const onr_field *field, const onr_blob *base,
                      uint32_t *scratch) {
    uint32_t count = base ? base->count : 0;
    if (!onr_get(reader, 1)) count = get_at_most(reader, COUNT_ORDER, field->lane_count);
    if (can_match_keys(field, base) && onr_get(reader, 1)) {
        get_keyed(reader, field, base, scratch, count);
    } else {
        get_stretch(reader, field, &(stretch){0, count, base, 0}, scratch);
    }
    return onr_reader_failed(reader) ? 0 : count;
}
