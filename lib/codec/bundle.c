/* The server's innermost loop: what record.c does for one record, with few branches for several.
 *
 * For each group of lanes, a record's residuals are first worked out as a row. The rows are then
 * turned into columns, so that a vector holds one lane of every record, and the lanes that no
 * record needs can be passed over. */
#include "codec/bundle.h"

#include "base/simd.h"
#include "codec/record.h"
#include "codec/residual.h"

onr_packed onr_pack_record(onr_long_records *store, size_t start) {
    onr_writer *writer = &store->bits;
    uint64_t bits = ONR_MIN(writer->bits - start, ONR_LONGEST_RECORD_BITS);
    if (writer->has_failed || bits == 0) return 0;
    if (bits > ONR_MAX_PACKED_BITS) {
        onr_writer_rewind(writer, start + (bits + 7) / 8 * 8);
        return (uint64_t)store->mark << ONR_MARK_SHIFT | (uint64_t)(start / 8) << ONR_LENGTH_BITS |
               bits;
    }
    /* Only zeros follow the newest bits. */
    uint64_t word = onr_load64(writer->bytes + start / 8);
    onr_writer_rewind(writer, start);
    return word << ONR_LENGTH_BITS | bits;
}

void onr_encode_bundle_portably(onr_bundle *bundle, onr_long_records *store) {
    for (uint32_t i = 0; i < bundle->count; i++) {
        const onr_request *request = &bundle->requests[i];
        size_t start = store->bits.bits;
        onr_put_record(bundle->book, &request->basis, request->lanes, request->filter,
                       &store->bits);
        *request->record = onr_pack_record(store, start);
    }
    bundle->count = 0;
}

#ifdef ONR_HAS_SIMD

enum { RECORDS = ONR_SIMD_WIDTH, PARTS = ONR_GROUP_LANES / ONR_SIMD_WIDTH };

/* ---- Collecting bits ---- */

/* The newest bits of each record, up to ONR_MAX_BITS_AT_ONCE. */
typedef struct tails {
    onr_u32s low, high, length;
} tails;

/* The bits before them. Most bundles never need these. */
typedef struct heads {
    bool is_used;
    uint32_t lengths[RECORDS];
    uint8_t last_bytes[RECORDS];
    uint8_t bytes[RECORDS][ONR_LONGEST_RECORD_BITS / 8 + 16];
} heads;

static ONR_SIMD void move_to_heads(heads *to, onr_u32s low, onr_u32s high, onr_u32s length) {
    if (!to->is_used) {
        memset(to->lengths, 0, sizeof to->lengths);
        memset(to->last_bytes, 0, sizeof to->last_bytes);
        to->is_used = true;
    }
    for (int k = 0; k < RECORDS; k++) {
        uint32_t before = to->lengths[k];
        uint64_t word = to->last_bytes[k] | ((uint64_t)high[k] << 32 | low[k]) << before % 8;
        onr_store64(to->bytes[k] + before / 8, word);
        to->last_bytes[k] = (uint8_t)(word >> ((before % 8 + length[k]) & ~7U));
        to->lengths[k] = ONR_MIN(before + length[k], ONR_LONGEST_RECORD_BITS);
    }
}

/* Up to 32 bits for each record. */
ONR_SIMD_INLINE void append(tails *tail, heads *head, onr_u32s bits, onr_u32s length) {
    if (onr_simd_bits((onr_i32s)(tail->length + length) > ONR_MAX_BITS_AT_ONCE)) {
        move_to_heads(head, tail->low, tail->high, tail->length);
        *tail = (tails){{0}, {0}, {0}};
    }
    tail->low |= onr_simd_left(bits, tail->length);
    tail->high |= onr_simd_right(bits, 32 - tail->length) | onr_simd_left(bits, tail->length - 32);
    tail->length += length;
}

/* ---- Rows: one group of one record ---- */

/* One group of every record. */
typedef struct square {
    onr_u32s residuals[PARTS][RECORDS]; /* by record at first, and then by lane */
    uint32_t marks[RECORDS];            /* its pattern, and above that, the lanes that moved */
    uint32_t any_pattern;
} square;

/* A vector's worth of a book's lanes. */
typedef struct properties {
    onr_u32s masks, signs, gains;
} properties;

/* As onr_line and onr_zigzag_lane. */
ONR_SIMD_INLINE onr_u32s residuals_of(properties of, uint32_t reach, onr_u32s lanes, onr_u32s newer,
                                      onr_u32s older) {
    onr_u32s step = (((newer - older) & of.masks) ^ of.signs) - of.signs;
    onr_u32s travel = (onr_u32s)((onr_i32s)(step * (of.gains * reach) + 128) >> 8);
    onr_u32s miss = lanes - newer - travel;
    return ((miss + miss) ^ (onr_u32s)((miss & of.signs) == of.signs)) & of.masks;
}

/* A lane with a period needs a division now and then, so it is done alone. */
static ONR_SIMD onr_u32s with_periods(const onr_book *book, const onr_request *request,
                                      uint32_t first, uint32_t periodic, onr_u32s residuals) {
    uint32_t reach = onr_reach(&request->basis);
    for (; periodic; periodic &= periodic - 1) {
        uint32_t k = onr_lowest_bit(periodic), i = first + k;
        uint32_t predicted = onr_predict_lane(book, i, reach * book->gains[i], &request->basis);
        residuals[k] = onr_residual(book, i, predicted, request->lanes[i]);
    }
    return residuals;
}

/* Fills in the rows of a vector's worth of lanes, from `first` on. */
ONR_SIMD_INLINE void compare_rows(const onr_book *book, const onr_request *requests,
                                  const uint32_t *reaches, uint32_t first, square *group) {
    uint32_t count = book->lane_count - first, shift = first % ONR_GROUP_LANES;
    properties of = {onr_simd_load_some(book->masks + first, count),
                     onr_simd_load_some(book->signs + first, count),
                     onr_simd_load_some(book->gains + first, count)};
    uint32_t periodic = book->has_periods
                            ? onr_simd_bits(onr_simd_load_some(book->periods + first, count) != 0)
                            : 0;
    for (int k = 0; k < RECORDS; k++) {
        const onr_request *request = &requests[k];
        onr_u32s newer = onr_simd_load_some(request->basis.newer + first, count);
        onr_u32s older = onr_simd_load_some(request->basis.older + first, count);
        onr_u32s lanes = onr_simd_load_some(request->lanes + first, count);
        onr_u32s row = residuals_of(of, reaches[k], lanes, newer, older);
        if (periodic) row = with_periods(book, request, first, periodic, row);
        group->residuals[shift / RECORDS][k] = row;
        uint32_t same = onr_simd_bits(row == 0) | onr_simd_bits(newer == older) << ONR_GROUP_LANES;
        uint32_t marks = (same ^ ((1U << RECORDS) - 1) * (1 + (1U << ONR_GROUP_LANES))) << shift;
        if (request->filter) marks &= request->filter[first / ONR_GROUP_LANES] | ~0xFFU;
        group->marks[k] = shift ? group->marks[k] | marks : marks;
        group->any_pattern |= marks & 0xFF;
    }
}

/* Most groups of a wide class are, and then nothing is written for them. */
ONR_SIMD_INLINE bool are_all_at_rest(const onr_book *book, const onr_request *requests,
                                     uint32_t index) {
    onr_u32s difference = {0};
    if ((index + 1) * ONR_GROUP_LANES > book->lane_count) return false;
    for (size_t at = (size_t)index * ONR_GROUP_LANES, part = 0; part < PARTS;
         part++, at += RECORDS) {
        for (int k = 0; k < RECORDS; k++) {
            onr_u32s newer = onr_simd_load(requests[k].basis.newer + at);
            difference |= (newer ^ onr_simd_load(requests[k].basis.older + at)) |
                          (newer ^ onr_simd_load(requests[k].lanes + at));
        }
    }
    return !onr_simd_any(difference);
}

/* ---- Columns: one lane of every record ---- */

/* Plain loads, since a gather is slower on many processors, and needs one table. */
ONR_SIMD_INLINE onr_u32s look_up(onr_code *const *codes, onr_u32s contexts, onr_u32s symbols) {
    volatile onr_u32s context = contexts, symbol = symbols; /* quicker to read from memory */
    return ONR_SIMD_OF(codes[context[k]]->words[symbol[k]]);
}

/* As onr_put_golomb with order 0, for values from 1 up. */
ONR_SIMD_INLINE void put_skips(tails *tail, heads *head, onr_u32s values, onr_u32s is_written) {
    onr_u32s width = onr_simd_highest_bit(values + 1),
             top = onr_simd_left((onr_u32s){0} + 1, width);
    append(tail, head, top & is_written, (width + 1) & is_written);
    append(tail, head, ((values + 1) ^ top) & is_written, width & is_written);
}

/* `is_written` is clear for records whose pattern lacks the lane. Moves `levels` on. */
ONR_SIMD_INLINE void put_residuals(tails *tail, heads *head, onr_code *const *codes,
                                   onr_u32s residuals, onr_u32s is_written, onr_u32s has_moved,
                                   onr_u32s *levels) {
    residuals &= is_written;
    onr_u32s is_large = (onr_u32s)(residuals >> 3 != 0);
    onr_u32s extra_length = onr_simd_highest_bit(residuals) & is_large;
    onr_u32s extra = residuals & ~onr_simd_left(~(onr_u32s){0}, extra_length);
    onr_i32s symbols = (onr_i32s)onr_simd_select(is_large, extra_length + ONR_SYMBOL_OVER_WIDTH,
                                                 residuals + is_written);
    onr_u32s words = look_up(codes, *levels * 2 - has_moved, (onr_u32s)symbols) & is_written;
    onr_u32s bits = words >> ONR_WORD_SHIFT, length = words & ((1U << ONR_WORD_SHIFT) - 1);
    /* As in onr_symbol_at. */
    onr_i32s level = -((symbols > 3) + (symbols > 7) + (symbols > 9));
    *levels = onr_simd_select(is_written, (onr_u32s)level, *levels);
    if (onr_simd_bits((onr_i32s)(length + extra_length) > 32)) {
        append(tail, head, bits, length);
        bits = length = (onr_u32s){0};
    }
    append(tail, head, bits | onr_simd_left(extra, length), length + extra_length);
}

ONR_SIMD_INLINE onr_u32s has_bit(onr_u32s numbers, uint32_t bit) {
    return (onr_u32s)((onr_i32s)(numbers << (31 - bit)) >> 31);
}

ONR_SIMD_INLINE void put_groups(tails *tail, heads *head, const onr_book *book, uint32_t index,
                                square *group, onr_u32s is_written, onr_u32s *levels) {
    onr_u32s marks = onr_simd_load(group->marks);
    onr_u32s moved = marks >> ONR_GROUP_LANES & book->public_lanes[index];
    onr_u32s words = look_up(book->codes + onr_pattern_index(index, 0),
                             (moved | moved >> 4) % ONR_PATTERN_CONTEXTS, marks & 0xFF) &
                     is_written;
    append(tail, head, words >> ONR_WORD_SHIFT, words & ((1U << ONR_WORD_SHIFT) - 1));
    for (uint32_t part = 0; part < PARTS && group->any_pattern >> part * RECORDS; part++)
        onr_simd_transpose(group->residuals[part]);
    for (uint32_t left = group->any_pattern; left; left &= left - 1) {
        uint32_t k = onr_lowest_bit(left);
        size_t lane = (size_t)index * ONR_GROUP_LANES + k;
        put_residuals(tail, head, book->residuals + lane * ONR_RESIDUAL_CONTEXTS,
                      group->residuals[k / RECORDS][k % RECORDS], has_bit(marks, k),
                      has_bit(marks, ONR_GROUP_LANES + k), levels);
    }
}

/* ---- Whole records ---- */

static ONR_SIMD void finish_long_records(const onr_request *requests, uint32_t count,
                                         const heads *head, onr_long_records *store) {
    onr_writer *writer = &store->bits;
    for (uint32_t k = 0; k < count; k++) {
        uint32_t length = head->lengths[k], size = (length + 7) / 8;
        onr_packed record = onr_load64(head->bytes[k]) << ONR_LENGTH_BITS | length;
        if (length > ONR_MAX_PACKED_BITS) {
            size_t place = writer->bits / 8;
            record = 0;
            if (place + size + 16 <= writer->capacity || onr_writer_reserve(writer, size)) {
                for (size_t at = 0; at < size; at += 8)
                    memcpy(writer->bytes + place + at, head->bytes[k] + at, 8);
                writer->bits += (size_t)size * 8;
                record = (uint64_t)store->mark << ONR_MARK_SHIFT |
                         (uint64_t)place << ONR_LENGTH_BITS | length;
            }
        }
        *requests[k].record = record;
    }
}

/* Encodes a vector's worth of requests, of which the first `count` are wanted. */
static ONR_SIMD void encode_side_by_side(const onr_book *book, const onr_request *requests,
                                         uint32_t count, onr_long_records *store) {
    uint32_t reaches[RECORDS];
    tails tail = {{0}, {0}, {0}};
    heads head;
    head.is_used = false;
    for (int k = 0; k < RECORDS; k++) reaches[k] = onr_reach(&requests[k].basis);
    onr_i32s ages = (onr_i32s)ONR_SIMD_OF(requests[k].basis.age);
    onr_u32s levels = (onr_u32s) - ((ages > 2) + (ages > 3) + (ages > 5)); /* as onr_age_level */
    onr_u32s all = ~(onr_u32s){0}, next_groups = {0};
    bool is_wide = onr_book_is_wide(book);
    for (uint32_t index = 0; index < book->group_count; index++) {
        if (is_wide && are_all_at_rest(book, requests, index)) continue;
        square group;
        uint32_t first = index * ONR_GROUP_LANES;
        group.any_pattern = 0;
        compare_rows(book, requests, reaches, first, &group);
        if (PARTS > 1 && first + RECORDS < book->lane_count)
            compare_rows(book, requests, reaches, first + RECORDS, &group);
        onr_u32s is_written = all;
        if (is_wide) {
            if (!group.any_pattern) continue;
            is_written = (onr_u32s)((onr_simd_load(group.marks) & 0xFF) != 0);
            put_skips(&tail, &head, index + 1 - next_groups, is_written);
            next_groups = onr_simd_select(is_written, all & (index + 1), next_groups);
        }
        put_groups(&tail, &head, book, index, &group, is_written, &levels);
    }
    if (is_wide) append(&tail, &head, all & 1, all & 1);
    if (head.is_used || onr_simd_bits((onr_i32s)tail.length > ONR_MAX_PACKED_BITS)) {
        move_to_heads(&head, tail.low, tail.high, tail.length);
        finish_long_records(requests, count, &head, store);
        return;
    }
    onr_u32s low = tail.low << ONR_LENGTH_BITS | tail.length;
    onr_u32s high = tail.high << ONR_LENGTH_BITS | tail.low >> (32 - ONR_LENGTH_BITS);
    for (uint32_t k = 0; k < count; k++) *requests[k].record = (uint64_t)high[k] << 32 | low[k];
}

#endif

void onr_encode_bundle(onr_bundle *bundle, onr_long_records *store) {
#ifdef ONR_HAS_SIMD
    if (bundle->count > 1 && onr_can_use_simd()) {
        for (uint32_t i = bundle->count; i % RECORDS; i++)
            bundle->requests[i] = bundle->requests[i - 1];
        for (uint32_t first = 0; first < bundle->count; first += RECORDS) {
            encode_side_by_side(bundle->book, bundle->requests + first,
                                ONR_MIN(bundle->count - first, RECORDS), store);
        }
        bundle->count = 0;
    }
#endif
    onr_encode_bundle_portably(bundle, store);
}
