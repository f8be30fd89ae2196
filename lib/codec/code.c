/* Fits, builds, reads and sends Huffman codes. */
#include "codec/code.h"

enum { MAX_WORDS = ONR_MAX_SYMBOLS + 1, LENGTH_BITS = 4 };

static uint32_t number_bits(uint32_t size) {
    return onr_bit_length(size - 1);
}

static size_t code_bytes(uint32_t size) {
    return sizeof(onr_code) + size * sizeof(uint32_t) + (size + 1) * sizeof(uint16_t);
}

static const uint16_t *sorted_symbols(const onr_code *code) {
    return (const void *)(code->words + code->size);
}

/* ---- Fitting ---- */

typedef struct leaf {
    uint32_t weight, symbol;
} leaf;

static void insert_by_weight(leaf *leaves, uint32_t count, leaf added) {
    for (; count > 0 && leaves[count - 1].weight > added.weight; count--) {
        leaves[count] = leaves[count - 1];
    }
    leaves[count] = added;
}

/* Huffman's algorithm with two queues, no leaf weighing less than `least`. Returns the depth. */
static uint32_t grow_tree(const leaf *leaves, uint32_t count, uint32_t least,
                          onr_lengths *lengths) {
    struct {
        uint32_t weight;
        uint16_t parent, depth;
    } nodes[2 * MAX_WORDS] = {{0}};
    uint32_t root = 2 * count - 2, next_leaf = 0, next_branch = count, deepest = 0;
    for (uint32_t i = 0; i < count; i++) nodes[i].weight = ONR_MAX(leaves[i].weight, least);
    for (uint32_t made = count; made <= root; made++) {
        for (uint32_t side = 0; side < 2; side++) {
            bool takes_leaf =
                next_leaf < count &&
                (next_branch == made || nodes[next_leaf].weight <= nodes[next_branch].weight);
            uint32_t child = takes_leaf ? next_leaf++ : next_branch++;
            nodes[child].parent = (uint16_t)made;
            nodes[made].weight += nodes[child].weight;
        }
    }
    for (uint32_t i = root; i-- > 0;) nodes[i].depth = (uint16_t)(nodes[nodes[i].parent].depth + 1);
    for (uint32_t i = 0; i < count; i++) {
        lengths->of[leaves[i].symbol] = (uint8_t)nodes[i].depth;
        deepest = ONR_MAX(deepest, nodes[i].depth);
    }
    return deepest;
}

void onr_lengths_fit(onr_lengths *lengths, const uint16_t *counts, uint32_t size) {
    leaf leaves[MAX_WORDS];
    uint32_t count = 0, escapes = 0;
    memset(lengths->of, 0, (size_t)size + 1);
    /* What was seen once says little about itself, and much about how often the unseen comes. */
    for (uint32_t i = 0; i < size; i++) {
        if (counts[i] > 1) {
            insert_by_weight(leaves, count++, (leaf){counts[i], i});
        } else {
            escapes += counts[i];
        }
    }
    if (count < size) insert_by_weight(leaves, count++, (leaf){escapes, size});
    if (count == 1) return;
    uint32_t least = 1;
    while (grow_tree(leaves, count, least, lengths) > ONR_MAX_WORD_BITS) least *= 2;
}

uint32_t onr_lengths_cost(const onr_lengths *lengths, const uint16_t *counts, uint32_t size) {
    uint32_t escaped = lengths->of[size] + number_bits(size), bits = 0;
    for (uint32_t i = 0; i < size; i++) {
        bits += counts[i] * (lengths->of[i] ? lengths->of[i] : escaped);
    }
    return bits;
}

uint32_t onr_code_cost(const onr_code *code, const uint16_t *counts) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < code->size; i++) bits += counts[i] * onr_word_length(code->words[i]);
    return bits;
}

/* ---- Using ---- */

static uint32_t reversed(uint32_t bits, uint32_t length) {
    uint32_t result = 0;
    for (uint32_t i = 0; i < length; i++) result = result << 1 | (bits >> i & 1);
    return result;
}

enum { SHORT_LENGTH_BITS = 3 };

static void note_short_word(onr_code *code, uint32_t symbol, uint32_t word) {
    uint32_t length = onr_word_length(word), entry = symbol << SHORT_LENGTH_BITS | length;
    if (length > ONR_SHORT_WORD_BITS || entry > UINT8_MAX) return;
    for (uint32_t bits = word >> ONR_WORD_SHIFT; bits < sizeof code->short_words;
         bits += 1U << length)
        code->short_words[bits] = (uint8_t)entry;
}

static void build_code(onr_code *code, const onr_lengths *lengths) {
    uint16_t *sorted = (void *)(code->words + code->size);
    uint32_t size = code->size, escape = 0;
    uint32_t next_bits[ONR_MAX_WORD_BITS + 1] = {0}, next_place[ONR_MAX_WORD_BITS + 1] = {0};
    for (uint32_t i = 0; i <= size; i++) code->per_length[lengths->of[i]]++;
    code->per_length[0] = code->per_length[0] > size; /* the escape alone, in no bits */
    sorted[0] = (uint16_t)size;
    for (uint32_t length = 1; length < ONR_MAX_WORD_BITS; length++) {
        next_bits[length + 1] = (next_bits[length] + code->per_length[length]) << 1;
        next_place[length + 1] = next_place[length] + code->per_length[length];
    }
    for (uint32_t i = 0; i <= size; i++) {
        uint32_t length = lengths->of[i];
        if (!length) continue;
        uint32_t word = reversed(next_bits[length]++, length) << ONR_WORD_SHIFT | length;
        sorted[next_place[length]++] = (uint16_t)i;
        *(i < size ? &code->words[i] : &escape) = word;
        if (i < size) note_short_word(code, i, word);
    }
    for (uint32_t i = 0; i < size; i++) {
        if (lengths->of[i]) continue;
        code->words[i] = (escape | i << (ONR_WORD_SHIFT + lengths->of[size])) + number_bits(size);
    }
}

onr_code *onr_code_create(onr_heap *heap, uint32_t size, const onr_lengths *lengths) {
    onr_code *code = onr_alloc_zeroed(heap, code_bytes(size));
    if (!code) return NULL;
    code->holders = 1;
    code->size = (uint16_t)size;
    build_code(code, lengths);
    return code;
}

void onr_code_release(onr_heap *heap, onr_code *code) {
    if (code && --code->holders == 0) onr_free(heap, code, code_bytes(code->size));
}

uint32_t onr_get_symbol(onr_reader *reader, const onr_code *code) {
    uint64_t ahead = onr_peek(reader);
    uint32_t entry = code->short_words[ahead % sizeof code->short_words];
    if (entry) {
        reader->bits += entry % (1U << SHORT_LENGTH_BITS);
        return entry >> SHORT_LENGTH_BITS;
    }
    uint32_t length = 0, place = 0, rank = 0; /* rank among the words of this length */
    /* Every code is complete, so some word matches. */
    while (rank >= code->per_length[length]) {
        place += code->per_length[length];
        rank = (rank - code->per_length[length]) << 1 | (uint32_t)(ahead >> length & 1);
        length++;
    }
    reader->bits += length;
    uint32_t symbol = sorted_symbols(code)[place + rank];
    if (symbol == code->size) symbol = (uint32_t)onr_get(reader, number_bits(code->size));
    if (symbol < code->size) return symbol;
    onr_reader_fail(reader);
    return 0;
}

/* ---- Sending ----
 *
 *   code = (golomb(symbols skipped) length:4)...   in order, until the words fill the code
 *
 * The escape counts as the last symbol. If it is the only word, its length is 0. */

void onr_put_code(onr_writer *writer, const onr_code *code) {
    enum { NO_WORD = 0xFF };
    onr_lengths lengths;
    memset(&lengths, NO_WORD, sizeof lengths);
    const uint16_t *symbol = sorted_symbols(code);
    for (uint32_t length = 0; length <= ONR_MAX_WORD_BITS; length++) {
        for (uint32_t i = 0; i < code->per_length[length]; i++) {
            lengths.of[*symbol++] = (uint8_t)length;
        }
    }
    for (uint32_t i = 0, next = 0; i <= code->size; i++) {
        if (lengths.of[i] == NO_WORD) continue;
        onr_put_golomb(writer, i - next, 0);
        onr_put(writer, lengths.of[i], LENGTH_BITS);
        next = i + 1;
    }
}

static bool get_lengths(onr_reader *reader, uint32_t size, onr_lengths *lengths) {
    uint32_t room = 1U << ONR_MAX_WORD_BITS, words = 0;
    for (uint64_t symbol = 0; room > 0; symbol++, words++) {
        symbol += onr_get_golomb(reader, 0);
        uint32_t length = (uint32_t)onr_get(reader, LENGTH_BITS);
        uint32_t share = 1U << (ONR_MAX_WORD_BITS - length);
        if (symbol > size || share > room || (!length && symbol != size)) return false;
        lengths->of[symbol] = (uint8_t)length;
        room -= share;
    }
    bool has_escape = words == 1 || lengths->of[size];
    return (has_escape || words == size) && !onr_reader_failed(reader);
}

void onr_get_code(onr_reader *reader, uint32_t size, onr_lengths *lengths) {
    *lengths = (onr_lengths){{0}};
    if (!get_lengths(reader, size, lengths)) onr_reader_fail(reader);
}
