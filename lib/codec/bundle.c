/* The server's innermost loop: what record.c does for one record, with few branches for several.
 *
 * For each group of lanes, a record's residuals are first worked out as a row. The rows are then
 * turned into columns, so that a vector holds one lane of every record, and the lanes that no
 * record needs can be passed over. */
#include "codec/bundle.h"

#include "base/simd.h"
#include "codec/record.h"

onr_packed onr_pack_record(onr_long_records *store, size_t start) {
    onr_writer *writer = &store->bits;
    uint64_t bits = ONR_MIN(writer->bits - start, ONR_LONGEST_RECORD_BITS);
    if (writer->has_failed || bits == 0) return 0;
    if (bits > ONR_MAX_PACKED_BITS) {
        onr_writer_rewind(writer, start + (size_t)(bits + 7) / 8 * 8);
        return (uint64_t)store->mark << ONR_MARK_SHIFT | (uint64_t)(start / 8) << ONR_LENGTH_BITS |
               bits;
    }
    /* Only zeros follow the newest bits. */
    uint64_t word = onr_load64(writer->bytes + start / 8);
    onr_writer_rewind(writer, start);
    return word << ONR_LENGTH_BITS | bits;
}

static onr_basis basis_of_request(const onr_request *request) {
    return (onr_basis){request->newer, request->older, request->aging.age, request->aging.span};
}

void onr_encode_bundle_portably(onr_bundle *bundle, onr_long_records *store) {
    for (uint32_t i = 0; i < bundle->count; i++) {
        const onr_request *request = &bundle->requests[i];
        size_t start = store->bits.bits;
        onr_basis basis = basis_of_request(request);
        onr_put_record(bundle->book, &basis, request->lanes, request->filter, &store->bits);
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
    if (ONR_SELDOM(onr_simd_bits((onr_i32s)(tail->length + length) > ONR_MAX_BITS_AT_ONCE))) {
        move_to_heads(head, tail->low, tail->high, tail->length);
        *tail = (tails){{0}, {0}, {0}};
    }
    onr_u32s to_high = 32 - tail->length;
    tail->low |= onr_simd_left(bits, tail->length);
    tail->high |= onr_simd_right(bits, to_high) | onr_simd_left(bits, -to_high);
    tail->length += length;
}

/* ---- Rows: one group of one record ---- */

/* One group of every record. */
typedef struct group_rows {
    onr_u32s rows[PARTS][RECORDS];       /* its residuals by record */
    onr_u32s residuals[ONR_GROUP_LANES]; /* the same by lane, once they are needed */
    uint32_t marks[RECORDS];             /* its pattern, and above that, the lanes that moved */
    uint32_t any_pattern;
} group_rows;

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
static ONR_NEVER_INLINE ONR_SIMD onr_u32s with_periods(const onr_book *book,
                                                       const onr_request *request, uint32_t first,
                                                       uint32_t periodic, onr_u32s residuals) {
    onr_basis basis = basis_of_request(request);
    for (; periodic; periodic &= periodic - 1) {
        uint32_t k = onr_lowest_bit(periodic), i = first + k;
        uint32_t predicted =
            onr_predict_lane(book, i, request->aging.reach * book->gains[i], &basis);
        residuals[k] = onr_residual(book, i, predicted, request->lanes[i]);
    }
    return residuals;
}

/* Fills in the rows of a vector's worth of lanes, from `first` on. */
ONR_SIMD_INLINE void fill_rows(const onr_book *book, const onr_request *requests, uint32_t first,
                               group_rows *group) {
    uint32_t shift = first % ONR_GROUP_LANES;
    properties of = {onr_simd_load(book->masks + first), onr_simd_load(book->signs + first),
                     onr_simd_load(book->gains + first)};
    uint32_t periodic =
        book->has_periods ? onr_simd_bits(onr_simd_load(book->periods + first) != 0) : 0;
    /* What lies past the last lane has no mask, and so no residual. It has not moved either. */
    uint32_t real_lanes = (uint32_t)onr_low_bits(0xFF, ONR_MIN(book->lane_count - first, RECORDS));
    uint32_t real_marks = real_lanes | real_lanes << ONR_GROUP_LANES;
    uint32_t any_marks = 0;
    for (int k = 0; k < RECORDS; k++) {
        const onr_request *request = &requests[k];
        onr_u32s newer = onr_simd_load(request->newer + first);
        onr_u32s older = onr_simd_load(request->older + first);
        onr_u32s lanes = onr_simd_load(request->lanes + first);
        onr_u32s row = residuals_of(of, request->aging.reach, lanes, newer, older);
        if (ONR_SELDOM(periodic)) row = with_periods(book, request, first, periodic, row);
        group->rows[shift / RECORDS][k] = row;
        uint32_t same = onr_simd_bits(row == 0) | onr_simd_bits(newer == older) << ONR_GROUP_LANES;
        uint32_t marks = (~same & real_marks) << shift;
        if (request->filter) marks &= request->filter[first / ONR_GROUP_LANES] | ~0xFFU;
        group->marks[k] = shift ? group->marks[k] | marks : marks;
        any_marks |= marks;
    }
    group->any_pattern |= any_marks & 0xFF;
}

/* Most groups of a wide class are, and then nothing is written for them. */
ONR_SIMD_INLINE bool are_all_at_rest(const onr_book *book, const onr_request *requests,
                                     uint32_t index) {
    onr_u32s difference = {0};
    if ((index + 1) * ONR_GROUP_LANES > book->lane_count) return false;
    for (size_t at = (size_t)index * ONR_GROUP_LANES, part = 0; part < PARTS;
         part++, at += RECORDS) {
        for (int k = 0; k < RECORDS; k++) {
            onr_u32s newer = onr_simd_load(requests[k].newer + at);
            difference |= (newer ^ onr_simd_load(requests[k].older + at)) |
                          (newer ^ onr_simd_load(requests[k].lanes + at));
        }
    }
    return !onr_simd_any(difference);
}

/* ---- Columns: one lane of every record ---- */

/* The pattern and the residuals that a group has in any record, in the order of their bits. */
typedef struct columns {
    onr_u32s is_written[1 + ONR_GROUP_LANES];
    onr_u32s extras[1 + ONR_GROUP_LANES], extra_lengths[1 + ONR_GROUP_LANES];
    /* Each record's context, and its symbol in the code for that context. */
    uint32_t contexts[1 + ONR_GROUP_LANES][RECORDS], symbols[1 + ONR_GROUP_LANES][RECORDS];
    uint32_t words[1 + ONR_GROUP_LANES][RECORDS];
    onr_code *const *codes[1 + ONR_GROUP_LANES]; /* by context */
    uint32_t count;
} columns;

/* As onr_put_golomb with order 0, for values from 1 up. */
ONR_SIMD_INLINE void put_skips(tails *tail, heads *head, onr_u32s values, onr_u32s is_written) {
    onr_u32s width = onr_simd_highest_bit(values + 1),
             top = onr_simd_left((onr_u32s){0} + 1, width);
    append(tail, head, top & is_written, (width + 1) & is_written);
    append(tail, head, ((values + 1) ^ top) & is_written, width & is_written);
}

ONR_SIMD_INLINE void find_patterns(columns *all, const onr_book *book, uint32_t index,
                                   onr_u32s marks, onr_u32s is_written) {
    onr_u32s moved = marks >> ONR_GROUP_LANES & book->public_lanes[index];
    all->codes[0] = book->codes + onr_pattern_index(index, 0);
    onr_simd_store(all->contexts[0], (moved | moved >> 4) % ONR_PATTERN_CONTEXTS);
    onr_simd_store(all->symbols[0], marks & 0xFF);
    all->is_written[0] = is_written;
    all->extras[0] = all->extra_lengths[0] = (onr_u32s){0};
}

/* A table and a comparison, since some processors have only one unit that shifts vectors. */
ONR_SIMD_INLINE onr_u32s has_mark(onr_u32s marks, size_t mark) {
    static const uint32_t bits[] = {0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
                                    0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    return (onr_u32s)((marks & bits[mark]) == bits[mark]);
}

/* As onr_symbol_of and onr_symbol_at. Returns the levels after the group. */
ONR_SIMD_INLINE onr_u32s find_symbols(columns *all, const onr_book *book, uint32_t index,
                                      const group_rows *group, onr_u32s marks, onr_u32s levels) {
    onr_code *const *codes = book->codes + onr_residual_index(book, index * ONR_GROUP_LANES, 0);
    size_t count = 1;
    for (uint32_t left = group->any_pattern; left; left &= left - 1, count++) {
        size_t k = onr_lowest_bit(left);
        onr_u32s is_written = has_mark(marks, k);
        onr_u32s residuals = group->residuals[k] & is_written;
        onr_i32s width = (onr_i32s)onr_simd_highest_bit(residuals);
        onr_u32s is_large = (onr_u32s)(width > 2), extra_length = (onr_u32s)width & is_large;
        onr_i32s symbols = (onr_i32s)onr_simd_select(is_large, extra_length + ONR_SYMBOL_OVER_WIDTH,
                                                     residuals + is_written);
        all->codes[count] = codes + k * ONR_RESIDUAL_CONTEXTS;
        onr_simd_store(all->contexts[count],
                       levels + levels - has_mark(marks, ONR_GROUP_LANES + k));
        onr_simd_store(all->symbols[count], (onr_u32s)symbols);
        all->is_written[count] = is_written;
        all->extras[count] = residuals & ~onr_simd_left(~(onr_u32s){0}, extra_length);
        all->extra_lengths[count] = extra_length;
        /* Two bits for each symbol hold its level's distance from the highest. */
        onr_u32s level =
            ~onr_simd_right((onr_u32s){0} + 0x5AAFF, (onr_u32s)(symbols + symbols)) & 3;
        levels = onr_simd_select(is_written, level, levels);
    }
    all->count = (uint32_t)count;
    return levels;
}

/* Plain loads, since a gather is slower on many processors, and needs all codes in one table. */
static inline void look_up_words(columns *all) {
    for (size_t i = 0, count = all->count; i < count; i++) {
        onr_code *const *codes = all->codes[i];
        /* Volatile, or the compiler builds vectors of them, which is slower. */
        volatile uint32_t *words = all->words[i];
#pragma GCC unroll 8
        for (size_t k = 0; k < RECORDS; k++)
            words[k] = codes[all->contexts[i][k]]->words[all->symbols[i][k]];
    }
}

ONR_SIMD_INLINE void put_columns(tails *tail, heads *head, const columns *all) {
    for (size_t i = 0, count = all->count; i < count; i++) {
        onr_u32s words = onr_simd_load(all->words[i]) & all->is_written[i];
        onr_u32s bits = words >> ONR_WORD_SHIFT, length = words % (1U << ONR_WORD_SHIFT);
        if (ONR_SELDOM(onr_simd_bits((onr_i32s)(length + all->extra_lengths[i]) > 32))) {
            append(tail, head, bits, length);
            bits = length = (onr_u32s){0};
        }
        append(tail, head, bits | onr_simd_left(all->extras[i], length),
               length + all->extra_lengths[i]);
    }
}

/* Moves `levels` on. */
ONR_SIMD_INLINE void put_groups(tails *tail, heads *head, const onr_book *book, uint32_t index,
                                group_rows *group, onr_u32s is_written, onr_u32s *levels) {
    columns all;
    onr_u32s marks = onr_simd_load(group->marks);
    for (uint32_t part = 0; part < PARTS && group->any_pattern >> part * RECORDS; part++)
        onr_simd_transpose(group->rows[part], group->residuals + (size_t)part * RECORDS);
    find_patterns(&all, book, index, marks, is_written);
    *levels = find_symbols(&all, book, index, group, marks, *levels);
    look_up_words(&all);
    put_columns(tail, head, &all);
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
    tails tail = {{0}, {0}, {0}};
    heads head;
    head.is_used = false;
    onr_u32s levels = ONR_SIMD_OF(requests[k].aging.level);
    onr_u32s all = ~(onr_u32s){0}, next_groups = {0};
    bool is_wide = onr_book_is_wide(book);
    for (uint32_t index = 0; index < book->group_count; index++) {
        if (is_wide && are_all_at_rest(book, requests, index)) continue;
        group_rows group;
        uint32_t first = index * ONR_GROUP_LANES;
        group.any_pattern = 0;
        fill_rows(book, requests, first, &group);
        if (PARTS > 1 && first + RECORDS < book->lane_count)
            fill_rows(book, requests, first + RECORDS, &group);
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
    uint64_t records[RECORDS];
    onr_simd_pair(records, tail.low << ONR_LENGTH_BITS | tail.length,
                  tail.high << ONR_LENGTH_BITS | tail.low >> (32 - ONR_LENGTH_BITS));
    /* A request that only fills a place repeats the one before it. */
#pragma GCC unroll 8
    for (int k = 0; k < RECORDS; k++) *requests[k].record = records[k];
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
    if (bundle->count > 0) onr_encode_bundle_portably(bundle, store);
}

void onr_encode_most_of_bundle(onr_bundle *bundle, onr_long_records *store) {
    enum { WIDEST_VECTOR = 8 };
    uint32_t left = bundle->count % WIDEST_VECTOR, done = bundle->count -= left;
    onr_encode_bundle(bundle, store);
    memmove(bundle->requests, bundle->requests + done, left * sizeof *bundle->requests);
    bundle->count = left;
}
