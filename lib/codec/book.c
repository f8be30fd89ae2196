/* Makes, copies and sends books. */
#include "codec/book.h"

enum { GAIN_BITS = 3, PROPERTIES = 4 };

static uint32_t residual_symbols(uint32_t bits) {
    return bits < ONR_SYMBOL_OVER_WIDTH ? (1U << bits) - 1 : bits + ONR_SYMBOL_OVER_WIDTH;
}

/* With nothing known, each doubling is taken to be a quarter less likely than the one before. */
static void guess_residual_counts(uint16_t *counts) {
    static const uint16_t small[ONR_SMALL_RESIDUALS] = {600, 600, 300, 300, 200, 200, 150};
    uint32_t count = 700;
    memcpy(counts, small, sizeof small);
    for (uint32_t i = ONR_SMALL_RESIDUALS; i < residual_symbols(ONR_LANE_WIDTHS); i++) {
        counts[i] = (uint16_t)ONR_MAX(count, 30);
        count -= count / 4;
    }
}

bool onr_built_in_codes_open(onr_heap *heap, onr_built_in_codes *codes) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < ONR_GROUP_LANES; i++) bytes += onr_code_bytes(2U << i);
    for (uint32_t i = 0; i < ONR_LANE_WIDTHS; i++) bytes += onr_code_bytes(residual_symbols(i + 1));
    uint32_t *room = onr_alloc_zeroed(heap, bytes);
    if (!room) return false;
    codes->room = room;
    codes->room_bytes = bytes;

    onr_lengths lengths = {{0}};
    for (uint32_t i = 0; i < ONR_GROUP_LANES; i++) {
        room = onr_code_place(&codes->patterns[i], 2U << i, room);
        onr_code_build(&codes->patterns[i], &lengths);
    }
    uint16_t counts[ONR_LANE_WIDTHS + ONR_SYMBOL_OVER_WIDTH];
    guess_residual_counts(counts);
    for (uint32_t i = 0; i < ONR_LANE_WIDTHS; i++) {
        room = onr_code_place(&codes->residuals[i], residual_symbols(i + 1), room);
        onr_lengths_fit(&lengths, counts, codes->residuals[i].size);
        onr_code_build(&codes->residuals[i], &lengths);
    }
    return true;
}

void onr_built_in_codes_close(onr_heap *heap, onr_built_in_codes *codes) {
    onr_free(heap, codes->room, codes->room_bytes);
}

/* One block: the book, its sets, its codes, its lanes' properties, `table_bytes`, and a byte for
 * each group. */
static onr_book *allocate(onr_heap *heap, uint32_t lanes, uint32_t codes, size_t table_bytes) {
    uint32_t groups = (lanes + ONR_GROUP_LANES - 1) / ONR_GROUP_LANES;
    size_t bytes = sizeof(onr_book) + (lanes + groups) * sizeof(onr_code_set) +
                   codes * sizeof(onr_code) + lanes * sizeof(uint32_t) * PROPERTIES + table_bytes +
                   groups;
    onr_book *book = onr_alloc(heap, bytes);
    if (!book) return NULL;
    *book = (onr_book){.lane_count = lanes, .group_count = groups, .code_count = codes};
    book->bytes = bytes;
    book->residuals = (void *)(book + 1);
    book->patterns = book->residuals + lanes;
    book->codes = (void *)(book->patterns + groups);
    book->masks = (void *)(book->codes + codes);
    book->signs = book->masks + lanes;
    book->gains = book->signs + lanes;
    book->periods = book->gains + lanes;
    book->public_lanes = (uint8_t *)book + bytes - groups;
    return book;
}

static onr_code_set lone_code(onr_code *code) {
    return (onr_code_set){code, code->words, 0, 0};
}

static void find_public_lanes(onr_book *book, const onr_layout *layout) {
    memset(book->public_lanes, 0, book->group_count);
    for (uint32_t k = 0; k < layout->field_count; k++) {
        const onr_field *field = &layout->fields[k];
        if (field->is_blob || field->desc->condition != ONREP_COND_NONE) continue;
        for (uint32_t i = field->first; i < field->first + field->lane_count; i++) {
            book->public_lanes[i / ONR_GROUP_LANES] |= (uint8_t)(1U << i % ONR_GROUP_LANES);
        }
    }
}

static void describe_lane(onr_book *book, uint32_t i, const onr_lane *lane) {
    uint32_t mask = (uint32_t)onr_low_bits(UINT32_MAX, lane->bits);
    bool is_cyclic = lane->kind == ONR_LANE_CYCLIC;
    book->masks[i] = mask;
    book->signs[i] = mask ^ mask >> 1;
    book->gains[i] = is_cyclic || lane->kind == ONR_LANE_SMOOTH ? ONR_FULL_GAIN : 0;
    book->periods[i] = is_cyclic && lane->max != mask ? lane->max + 1 : 0;
    book->has_periods |= book->periods[i] != 0;
}

onr_book *onr_book_built_in(onr_heap *heap, const onr_layout *layout, onr_built_in_codes *codes) {
    onr_book *book = allocate(heap, layout->lane_count, 0, 0);
    if (!book) return NULL;
    for (uint32_t i = 0; i < book->lane_count; i++) {
        const onr_lane *lane = &layout->lanes[i];
        describe_lane(book, i, lane);
        book->residuals[i] = lone_code(&codes->residuals[ONR_MAX(lane->bits, 1) - 1]);
    }
    for (uint32_t i = 0; i < book->group_count; i++) {
        uint32_t width = ONR_MIN(book->lane_count - i * ONR_GROUP_LANES, ONR_GROUP_LANES);
        book->patterns[i] = lone_code(&codes->patterns[width - 1]);
    }
    find_public_lanes(book, layout);
    return book;
}

typedef struct shelf {
    onr_code *code;
    uint32_t *room;
} shelf;

static onr_code_set place_set(shelf *next, const onr_code_set *like, uint32_t contexts) {
    size_t stride = onr_code_bytes(like->codes->size) / sizeof(uint32_t);
    onr_code_set set = {next->code, next->room, (uint32_t)stride, contexts - 1};
    for (uint32_t i = 0; i < contexts; i++) {
        next->room = onr_code_place(next->code++, like->codes->size, next->room);
    }
    return set;
}

onr_book *onr_book_clone(onr_heap *heap, const onr_book *from) {
    size_t table_bytes = 0;
    for (uint32_t i = 0; i < from->group_count; i++) {
        table_bytes += ONR_PATTERN_CONTEXTS * onr_code_bytes(from->patterns[i].codes->size);
    }
    for (uint32_t i = 0; i < from->lane_count; i++) {
        table_bytes += ONR_RESIDUAL_CONTEXTS * onr_code_bytes(from->residuals[i].codes->size);
    }
    uint32_t codes =
        from->group_count * ONR_PATTERN_CONTEXTS + from->lane_count * ONR_RESIDUAL_CONTEXTS;
    onr_book *book = allocate(heap, from->lane_count, codes, table_bytes);
    if (!book) return NULL;
    shelf next = {book->codes, book->periods + book->lane_count};
    memcpy(book->masks, from->masks, from->lane_count * sizeof(uint32_t) * PROPERTIES);
    memcpy(book->public_lanes, from->public_lanes, from->group_count);
    book->has_periods = from->has_periods;
    for (uint32_t i = 0; i < from->group_count; i++) {
        book->patterns[i] = place_set(&next, &from->patterns[i], ONR_PATTERN_CONTEXTS);
    }
    for (uint32_t i = 0; i < from->lane_count; i++) {
        book->residuals[i] = place_set(&next, &from->residuals[i], ONR_RESIDUAL_CONTEXTS);
    }
    onr_book_copy(book, from);
    return book;
}

void onr_book_destroy(onr_heap *heap, onr_book *book) {
    if (book) onr_free(heap, book, book->bytes);
}

static void copy_set(const onr_code_set *to, const onr_code_set *from) {
    for (uint32_t i = 0; i <= to->context_mask; i++) {
        onr_code_copy(&to->codes[i], onr_code_in(from, i));
    }
}

void onr_book_copy(onr_book *to, const onr_book *from) {
    for (uint32_t i = 0; i < to->group_count; i++) copy_set(&to->patterns[i], &from->patterns[i]);
    for (uint32_t i = 0; i < to->lane_count; i++) {
        copy_set(&to->residuals[i], &from->residuals[i]);
        to->gains[i] = from->gains[i];
    }
    to->edition = from->edition;
    to->gains_edition = from->gains_edition;
}

/*   book = has_gains:1 [gain:3...] (golomb(codes skipped + 1) code)... golomb(0)   */
void onr_put_book(onr_writer *writer, const onr_book *book, uint32_t known) {
    bool has_gains = book->gains_edition > known;
    onr_put(writer, has_gains, 1);
    for (uint32_t i = 0; has_gains && i < book->lane_count; i++) {
        onr_put(writer, book->gains[i], GAIN_BITS);
    }
    for (uint32_t i = 0, next = 0; i < book->code_count; i++) {
        if (book->codes[i].edition <= known) continue;
        onr_put_golomb(writer, i - next + 1, 0);
        onr_put_code(writer, &book->codes[i]);
        next = i + 1;
    }
    onr_put_golomb(writer, 0, 0);
}

void onr_get_book(onr_reader *reader, onr_book *book) {
    bool has_gains = onr_get(reader, 1);
    for (uint32_t i = 0; has_gains && i < book->lane_count; i++) {
        book->gains[i] = (uint32_t)onr_get(reader, GAIN_BITS);
        if (book->gains[i] > ONR_FULL_GAIN) onr_reader_fail(reader);
    }
    for (uint32_t next = 0;;) {
        uint64_t step = onr_get_golomb(reader, 0);
        if (step > book->code_count - next) onr_reader_fail(reader);
        if (!step || onr_reader_failed(reader)) return;
        next += (uint32_t)step;
        onr_get_code(reader, &book->codes[next - 1]);
    }
}
