/* Makes, copies and sends books. */
#include "codec/book.h"

#include "codec/history.h"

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
    onr_lengths lengths = {{0}};
    for (uint32_t i = 0; i < ONR_GROUP_LANES; i++) {
        codes->patterns[i] = onr_code_create(heap, 2U << i, &lengths);
        if (!codes->patterns[i]) return false;
    }
    uint16_t counts[ONR_LANE_WIDTHS + ONR_SYMBOL_OVER_WIDTH];
    guess_residual_counts(counts);
    for (uint32_t i = 0; i < ONR_LANE_WIDTHS; i++) {
        onr_lengths_fit(&lengths, counts, residual_symbols(i + 1));
        codes->residuals[i] = onr_code_create(heap, residual_symbols(i + 1), &lengths);
        if (!codes->residuals[i]) return false;
    }
    return true;
}

void onr_built_in_codes_close(onr_heap *heap, onr_built_in_codes *codes) {
    for (uint32_t i = 0; i < ONR_GROUP_LANES; i++) onr_code_release(heap, codes->patterns[i]);
    for (uint32_t i = 0; i < ONR_LANE_WIDTHS; i++) onr_code_release(heap, codes->residuals[i]);
}

/* One block: the book, its codes' addresses, its lanes' properties, and a byte for each group. */
static onr_book *allocate_book(onr_heap *heap, uint32_t lanes) {
    uint32_t groups = (lanes + ONR_GROUP_LANES - 1) / ONR_GROUP_LANES;
    uint32_t codes = groups * ONR_PATTERN_CONTEXTS + lanes * ONR_RESIDUAL_CONTEXTS;
    size_t room = onr_lane_room(lanes);
    size_t bytes = sizeof(onr_book) + codes * sizeof(onr_code *) +
                   room * sizeof(uint32_t) * PROPERTIES + groups;
    onr_book *book = onr_alloc_zeroed(heap, bytes);
    if (!book) return NULL;
    *book = (onr_book){.lane_count = lanes, .group_count = groups, .code_count = codes};
    book->bytes = bytes;
    book->codes = (void *)(book + 1);
    book->residuals = book->codes + onr_residual_index(book, 0, 0);
    book->masks = (void *)(book->codes + codes);
    book->signs = book->masks + room;
    book->gains = book->signs + room;
    book->periods = book->gains + room;
    book->public_lanes = (void *)(book->periods + room);
    return book;
}

static void find_public_lanes(onr_book *book, const onr_layout *layout) {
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
    onr_book *book = allocate_book(heap, layout->lane_count);
    if (!book) return NULL;
    for (uint32_t i = 0; i < book->lane_count; i++) {
        const onr_lane *lane = &layout->lanes[i];
        describe_lane(book, i, lane);
        onr_code *code = codes->residuals[ONR_MAX(lane->bits, 1) - 1];
        for (uint32_t context = 0; context < ONR_RESIDUAL_CONTEXTS; context++)
            book->codes[onr_residual_index(book, i, context)] = onr_code_hold(code);
    }
    for (uint32_t i = 0; i < book->group_count; i++) {
        uint32_t width = ONR_MIN(book->lane_count - i * ONR_GROUP_LANES, ONR_GROUP_LANES);
        for (uint32_t context = 0; context < ONR_PATTERN_CONTEXTS; context++)
            book->codes[onr_pattern_index(i, context)] = onr_code_hold(codes->patterns[width - 1]);
    }
    find_public_lanes(book, layout);
    return book;
}

onr_book *onr_book_clone(onr_heap *heap, const onr_book *from) {
    onr_book *book = allocate_book(heap, from->lane_count);
    if (book) onr_book_copy(heap, book, from);
    return book;
}

void onr_book_destroy(onr_heap *heap, onr_book *book) {
    if (!book) return;
    for (uint32_t i = 0; i < book->code_count; i++) onr_code_release(heap, book->codes[i]);
    onr_free(heap, book, book->bytes);
}

void onr_book_copy(onr_heap *heap, onr_book *to, const onr_book *from) {
    for (uint32_t i = 0; i < to->code_count; i++) {
        if (to->codes[i] == from->codes[i]) continue;
        onr_code_release(heap, to->codes[i]);
        to->codes[i] = onr_code_hold(from->codes[i]);
    }
    memcpy(to->masks, from->masks, onr_lane_room(from->lane_count) * sizeof(uint32_t) * PROPERTIES);
    memcpy(to->public_lanes, from->public_lanes, from->group_count);
    to->has_periods = from->has_periods;
    to->edition = from->edition;
    to->gains_edition = from->gains_edition;
}

bool onr_book_set_code(onr_heap *heap, onr_book *book, uint32_t index, const onr_lengths *lengths) {
    onr_code *code = onr_code_create(heap, book->codes[index]->size, lengths);
    if (!code) return false;
    code->edition = book->edition;
    onr_code_release(heap, book->codes[index]);
    book->codes[index] = code;
    return true;
}

/*   book = has_gains:1 [gain:3...] (golomb(codes skipped + 1) code)... golomb(0)   */
void onr_put_book(onr_writer *writer, const onr_book *book, uint32_t known) {
    bool has_gains = book->gains_edition > known;
    onr_put(writer, has_gains, 1);
    for (uint32_t i = 0; has_gains && i < book->lane_count; i++) {
        onr_put(writer, book->gains[i], GAIN_BITS);
    }
    for (uint32_t i = 0, next = 0; i < book->code_count; i++) {
        if (book->codes[i]->edition <= known) continue;
        onr_put_golomb(writer, i - next + 1, 0);
        onr_put_code(writer, book->codes[i]);
        next = i + 1;
    }
    onr_put_golomb(writer, 0, 0);
}

bool onr_get_book(onr_heap *heap, onr_reader *reader, onr_book *book) {
    bool has_gains = onr_get(reader, 1);
    for (uint32_t i = 0; has_gains && i < book->lane_count; i++) {
        book->gains[i] = (uint32_t)onr_get(reader, GAIN_BITS);
        if (book->gains[i] > ONR_FULL_GAIN) onr_reader_fail(reader);
    }
    for (uint32_t next = 0;;) {
        uint64_t step = onr_get_golomb(reader, 0);
        if (step > book->code_count - next) onr_reader_fail(reader);
        if (!step || onr_reader_failed(reader)) return true;
        next += (uint32_t)step;
        onr_lengths lengths;
        onr_get_code(reader, book->codes[next - 1]->size, &lengths);
        if (onr_reader_failed(reader)) return true;
        if (!onr_book_set_code(heap, book, next - 1, &lengths)) return false;
    }
}
