/* Samples often while a class is new or changing, and seldom once its codes have settled. */
#include "codec/learner.h"

#include "base/random.h"
#include "codec/record.h"
#include "codec/residual.h"

enum {
    SHORTEST_WAIT = 16, /* ticks between reviews */
    LONGEST_WAIT = 256,
    SAMPLES_PER_REVIEW = 768, /* aimed at */
    FEWEST_SAMPLES = 32,
    MEMORY_SAMPLES = 2000, /* past this, a review halves the counts */
    MOST_SAMPLES = 30000,  /* keeps the counts within 16 bits */
    LONGEST_STRIDE = 4096,
    /* An edition must pay a client back within so many ticks. One client sees only a part of what
     * the server encodes, taken to be at most so many records of a class a tick. */
    PAYBACK_TICKS = 300,
    RECORDS_SEEN = 64,
    BITS_PER_WORD = 6,  /* to send a code */
    EDITION_BITS = 128, /* for the message around the codes */
    GAINS = ONR_FULL_GAIN + 1
};

typedef struct lane_trial {
    uint32_t bits[GAINS]; /* roughly what the samples would have cost with each gain */
} lane_trial;

/* How often each symbol of one code was seen. */
typedef struct symbol_counts {
    uint16_t size;
    uint16_t of[];
} symbol_counts;

struct onr_learner {
    onr_heap *heap;
    size_t bytes;
    uint64_t random;
    uint32_t samples;          /* in the counts */
    uint32_t fresh_samples;    /* since the last review */
    uint32_t records, ticks;   /* since the last review; records are estimated */
    uint32_t tick_records;     /* in this tick */
    uint32_t stride, wait;     /* the mean records between samples, and the ticks between reviews */
    uint32_t records_to_repay; /* as of the last review */
    uint32_t code_count;
    symbol_counts **counts; /* by code: NULL until a sample has used it */
    lane_trial *trials;
};

onr_learner *onr_learner_create(onr_heap *heap, const onr_book *book) {
    size_t bytes = sizeof(onr_learner) + book->code_count * sizeof(symbol_counts *) +
                   book->lane_count * sizeof(lane_trial);
    onr_learner *learner = onr_alloc_zeroed(heap, bytes);
    if (!learner) return NULL;
    *learner = (onr_learner){.heap = heap,
                             .bytes = bytes,
                             .stride = 1,
                             .wait = SHORTEST_WAIT,
                             .code_count = book->code_count};
    learner->counts = (void *)(learner + 1);
    learner->trials = (void *)(learner->counts + book->code_count);
    return learner;
}

static size_t counts_bytes(uint32_t size) {
    return sizeof(symbol_counts) + size * sizeof(uint16_t);
}

void onr_learner_destroy(onr_learner *learner) {
    if (!learner) return;
    for (uint32_t i = 0; i < learner->code_count; i++) {
        symbol_counts *counts = learner->counts[i];
        if (counts) onr_free(learner->heap, counts, counts_bytes(counts->size));
    }
    onr_free(learner->heap, learner, learner->bytes);
}

static void count_symbol(onr_learner *learner, const onr_book *book, size_t index,
                         uint32_t symbol) {
    symbol_counts **counts = &learner->counts[index];
    if (!*counts) {
        *counts = onr_alloc_zeroed(learner->heap, counts_bytes(book->codes[index]->size));
        if (!*counts) return;
        (*counts)->size = book->codes[index]->size;
    }
    (*counts)->of[symbol]++;
}

static void fade(onr_learner *learner, const onr_book *book) {
    for (uint32_t i = 0; i < learner->code_count; i++) {
        symbol_counts *counts = learner->counts[i];
        for (uint32_t symbol = 0; counts && symbol < counts->size; symbol++)
            counts->of[symbol] /= 2;
    }
    learner->samples /= 2;
    for (uint32_t i = 0; i < book->lane_count; i++) {
        for (uint32_t gain = 0; gain < GAINS; gain++) learner->trials[i].bits[gain] /= 2;
    }
}

/* ---- Sampling ---- */

static void try_gains(lane_trial *trial, const onr_book *book, uint32_t lane,
                      const onr_basis *basis, uint32_t value) {
    uint32_t reach = onr_reach(basis), residuals[GAINS];
    for (uint32_t gain = 0; gain < GAINS; gain++) {
        uint32_t predicted = onr_predict_lane(book, lane, reach * gain, basis);
        residuals[gain] = onr_residual(book, lane, predicted, value);
    }
    /* One bit for a hit; for a miss, its own and two more. */
    for (uint32_t gain = 0; gain < GAINS; gain++)
        trial->bits[gain] += onr_bit_length((uint64_t)residuals[gain] << 2 | 1);
}

static void count_record(onr_learner *learner, const onr_book *book, const onr_basis *basis,
                         const uint32_t *lanes, const uint8_t *filter) {
    uint32_t level = onr_age_level(basis->age);
    for (uint32_t index = 0; index < book->group_count; index++) {
        onr_group group;
        onr_compare_group(book, basis, lanes, index, &group);
        uint32_t first = index * ONR_GROUP_LANES, shown = filter ? filter[index] : UINT8_MAX;
        uint32_t pattern = group.pattern & shown;
        if (pattern || !onr_book_is_wide(book)) {
            uint32_t context = onr_pattern_context(book, index, group.moved);
            count_symbol(learner, book, onr_pattern_index(index, context), pattern);
        }
        for (uint32_t left = group.moved & shown; left; left &= left - 1) {
            uint32_t i = first + onr_lowest_bit(left);
            try_gains(&learner->trials[i], book, i, basis, lanes[i]);
        }
        for (uint32_t left = pattern; left; left &= left - 1) {
            uint32_t k = onr_lowest_bit(left), symbol = onr_symbol_of(group.residuals[k]);
            uint32_t context = onr_residual_context(level, group.moved, k);
            count_symbol(learner, book, onr_residual_index(book, first + k, context), symbol);
            level = onr_symbol_at(symbol)->level;
        }
    }
}

uint32_t onr_learner_sample(onr_learner *learner, const onr_book *book, const onr_basis *basis,
                            const uint32_t *lanes, const uint8_t *filter) {
    if (learner->samples >= MOST_SAMPLES) fade(learner, book);
    count_record(learner, book, basis, lanes, filter);
    learner->samples++;
    learner->fresh_samples++;
    learner->tick_records += learner->stride;
    /* At random, or the samples could keep falling on the same actors. */
    return 1 + (uint32_t)((onr_random(&learner->random) >> 32) * (2 * learner->stride - 1) >> 32);
}

bool onr_learner_tick(onr_learner *learner) {
    /* Idle ticks count too, up to a point: they make an edition slower to pay. */
    learner->ticks = ONR_MIN(learner->ticks + 1, 100U * LONGEST_WAIT);
    if (learner->tick_records) {
        uint64_t stride = (uint64_t)learner->tick_records * learner->wait / SAMPLES_PER_REVIEW;
        learner->stride = (uint32_t)ONR_MIN((learner->stride + stride) / 2 + 1, LONGEST_STRIDE);
        learner->records += ONR_MIN(learner->tick_records, 16U * RECORDS_SEEN);
        learner->tick_records = 0;
    }
    return learner->ticks >= learner->wait && learner->fresh_samples >= FEWEST_SAMPLES;
}

/* ---- Reviewing. Savings are in bits, over the samples in the counts. ---- */

static uint32_t best_gain(const lane_trial *trial, uint32_t current) {
    uint32_t best = current;
    for (uint32_t gain = 0; gain < GAINS; gain++) {
        if (trial->bits[gain] < trial->bits[best]) best = gain;
    }
    /* The costs are rough, and a change makes the lane's codes stale. */
    uint32_t margin = trial->bits[current] / 32 + 32;
    return trial->bits[best] + margin < trial->bits[current] ? best : current;
}

/* What `bits` in an edition must save. */
static uint32_t price_of(const onr_learner *learner, uint32_t bits) {
    return (uint32_t)((uint64_t)bits * learner->samples / learner->records_to_repay);
}

/* Returns what a code fitted to the counts saves beyond its price, if anything. */
static uint32_t fit_code(const onr_learner *learner, const onr_book *book, uint32_t index,
                         onr_lengths *lengths) {
    if (!learner->counts[index]) return 0;
    const onr_code *code = book->codes[index];
    const uint16_t *counts = learner->counts[index]->of;
    uint32_t before = onr_code_cost(code, counts), words = 1;
    if (!before) return 0;
    onr_lengths_fit(lengths, counts, code->size);
    for (uint32_t i = 0; i < code->size; i++) words += lengths->of[i] != 0;
    /* A code flatters the samples that it was fitted to, by about a bit a word. */
    uint32_t after = onr_lengths_cost(lengths, counts, code->size) + words +
                     price_of(learner, words * BITS_PER_WORD);
    return before > after ? before - after : 0;
}

static uint64_t possible_saving(const onr_learner *learner, const onr_book *book) {
    uint64_t saving = 0;
    for (uint32_t i = 0; i < book->lane_count; i++) {
        const lane_trial *trial = &learner->trials[i];
        uint32_t gain = book->gains[i];
        saving += trial->bits[gain] - trial->bits[best_gain(trial, gain)];
    }
    for (uint32_t i = 0; i < book->code_count; i++) {
        onr_lengths lengths;
        saving += fit_code(learner, book, i, &lengths);
    }
    return saving;
}

bool onr_learner_review(onr_learner *learner, const onr_book *book) {
    uint64_t records = (uint64_t)learner->records * PAYBACK_TICKS / learner->ticks + 1;
    learner->records_to_repay = (uint32_t)ONR_MIN(records, (uint64_t)RECORDS_SEEN * PAYBACK_TICKS);
    learner->records = learner->ticks = learner->fresh_samples = 0;
    uint64_t saving = possible_saving(learner, book);
    bool is_unsettled = saving > learner->samples; /* by over a bit a record */
    learner->wait = is_unsettled ? SHORTEST_WAIT : ONR_MIN(2 * learner->wait, LONGEST_WAIT);
    if (saving > price_of(learner, EDITION_BITS) + learner->samples / 32) return true;
    if (learner->samples > MEMORY_SAMPLES) fade(learner, book);
    return false;
}

static void revise_gain(onr_learner *learner, onr_book *book, uint32_t index) {
    uint32_t gain = best_gain(&learner->trials[index], book->gains[index]);
    if (gain == book->gains[index]) return;
    book->gains[index] = gain;
    book->gains_edition = book->edition;
    /* The counts were of another prediction's residuals. */
    for (uint32_t context = 0; context < ONR_RESIDUAL_CONTEXTS; context++) {
        symbol_counts *stale = learner->counts[onr_residual_index(book, index, context)];
        if (stale) memset(stale->of, 0, stale->size * sizeof *stale->of);
    }
}

void onr_learner_revise(onr_learner *learner, onr_book *book, uint32_t edition) {
    book->edition = edition;
    for (uint32_t i = 0; i < book->lane_count; i++) revise_gain(learner, book, i);
    for (uint32_t i = 0; i < book->code_count; i++) {
        onr_lengths lengths;
        if (fit_code(learner, book, i, &lengths))
            onr_book_set_code(learner->heap, book, i, &lengths);
    }
    if (learner->samples > MEMORY_SAMPLES) fade(learner, book);
}
