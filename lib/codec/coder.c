/* Keeps each class's books by edition, and makes, sends and receives editions. */
#include "codec/coder.h"

#include "codec/learner.h"
#include "codec/record.h"

enum { TICKS_BETWEEN_EDITIONS = 16 };

typedef struct class_books {
    const onr_book *in_slot[ONR_EDITIONS]; /* editions that left the class alone share a book */
    uint32_t records_to_sample;
    bool is_in_use, is_due;
    onr_learner *learner;
    onr_book *built_in, *clones[ONR_EDITIONS];
} class_books;

struct onr_coder {
    onr_heap *heap;
    class_books *classes;
    uint32_t class_count;
    uint32_t editions[ONR_EDITIONS]; /* a ring of slots; 0 in one that is empty */
    uint32_t newest_slot;
    uint32_t *in_use, in_use_count; /* the classes that were ever encoded; a server's */
    uint32_t ticks_to_review;
    onr_built_in_codes codes;
};

static bool open_classes(onr_coder *coder, const onrep_schema *schema) {
    coder->classes = onr_alloc_zeroed(coder->heap, coder->class_count * sizeof *coder->classes);
    if (!coder->classes) return false;
    for (uint32_t i = 0; i < coder->class_count; i++) {
        class_books *books = &coder->classes[i];
        books->built_in = onr_book_built_in(coder->heap, &schema->classes[i].state, &coder->codes);
        if (!books->built_in) return false;
        for (uint32_t slot = 0; slot < ONR_EDITIONS; slot++) books->in_slot[slot] = books->built_in;
    }
    return true;
}

onr_coder *onr_coder_create(onr_heap *heap, const onrep_schema *schema, bool is_server) {
    onr_coder *coder = onr_alloc_zeroed(heap, sizeof *coder);
    if (!coder) return NULL;
    coder->heap = heap;
    coder->class_count = schema->class_count;
    if (is_server) coder->in_use = onr_alloc(heap, coder->class_count * sizeof *coder->in_use);
    if ((coder->in_use || !is_server) && onr_built_in_codes_open(heap, &coder->codes) &&
        open_classes(coder, schema)) {
        return coder;
    }
    onr_coder_destroy(coder);
    return NULL;
}

void onr_coder_destroy(onr_coder *coder) {
    if (!coder) return;
    onr_heap *heap = coder->heap;
    for (uint32_t i = 0; coder->classes && i < coder->class_count; i++) {
        class_books *books = &coder->classes[i];
        onr_learner_destroy(books->learner);
        onr_book_destroy(heap, books->built_in);
        for (uint32_t k = 0; k < ONR_EDITIONS; k++) onr_book_destroy(heap, books->clones[k]);
    }
    onr_built_in_codes_close(heap, &coder->codes);
    onr_free(heap, coder->classes, coder->class_count * sizeof *coder->classes);
    onr_free(heap, coder->in_use, coder->class_count * sizeof *coder->in_use);
    onr_free(heap, coder, sizeof *coder);
}

/* ---- Records ---- */

uint32_t onr_coder_newest(const onr_coder *coder) {
    return coder->editions[coder->newest_slot];
}

/* NULL for an edition that is not here. */
static const onr_book *book_of(const onr_coder *coder, const class_books *books, uint32_t edition) {
    if (edition == onr_coder_newest(coder)) return books->in_slot[coder->newest_slot];
    if (!edition) return books->built_in;
    for (uint32_t slot = 0; slot < ONR_EDITIONS; slot++) {
        if (coder->editions[slot] == edition) return books->in_slot[slot];
    }
    return NULL;
}

bool onr_coder_has(const onr_coder *coder, uint32_t edition) {
    bool has = !edition;
    for (uint32_t slot = 0; slot < ONR_EDITIONS; slot++) has |= coder->editions[slot] == edition;
    return has;
}

/* Every client gets the codes, so they learn nothing from a record that is for an owner or a group.
 */
static bool is_for_onlookers(const onr_class *type, const uint8_t *filter) {
    for (uint32_t i = 0; filter && i < (type->state.lane_count + 7) / 8; i++) {
        if (filter[i] & ~type->audience_lanes[0][i]) return false;
    }
    return type->desc->relevancy != ONREP_RELEVANT_TO_OWNER;
}

bool onr_coder_wants_sample(onr_coder *coder, const onr_class *type, const uint8_t *filter) {
    return is_for_onlookers(type, filter) && coder->classes[type->id].records_to_sample-- == 0;
}

void onr_coder_sample(onr_coder *coder, const onr_class *type, const onr_basis *basis,
                      const uint32_t *lanes, const uint8_t *filter) {
    class_books *books = &coder->classes[type->id];
    if (books->learner) {
        const onr_book *book = books->in_slot[coder->newest_slot];
        books->records_to_sample =
            onr_learner_sample(books->learner, book, basis, lanes, filter) - 1;
    } else if (coder->in_use && !books->is_in_use) {
        books->is_in_use = true;
        coder->in_use[coder->in_use_count++] = type->id;
    }
}

uint32_t *onr_records_to_pass_over(onr_coder *coder, uint32_t class_id) {
    return &coder->classes[class_id].records_to_sample;
}

const onr_book *onr_coder_book(const onr_coder *coder, uint32_t edition, const onr_class *type) {
    return book_of(coder, &coder->classes[type->id], edition);
}

void onr_measure(const onr_coder *coder, uint32_t edition, const onr_class *type,
                 const onr_basis *basis, const uint32_t *lanes, const uint8_t *filter,
                 uint32_t *lane_bits) {
    const onr_book *book = book_of(coder, &coder->classes[type->id], edition);
    onr_count_lane_bits(book, basis, lanes, filter, lane_bits);
}

void onr_decode(const onr_coder *coder, uint32_t edition, const onr_class *type,
                const onr_basis *basis, onr_reader *reader, uint32_t *lanes) {
    const class_books *books = &coder->classes[type->id];
    const onr_book *book = book_of(coder, books, edition);
    if (!book) onr_reader_fail(reader);
    onr_get_record(book ? book : books->built_in, type->state.lanes, basis, reader, lanes);
}

/* ---- Editions ---- */

/* Gives up the oldest edition for a copy of the newest, without a number yet. Returns its slot. */
static uint32_t open_slot(onr_coder *coder) {
    uint32_t slot = (coder->newest_slot + 1) % ONR_EDITIONS;
    coder->editions[slot] = 0;
    for (uint32_t i = 0; i < coder->class_count; i++) {
        coder->classes[i].in_slot[slot] = coder->classes[i].in_slot[coder->newest_slot];
    }
    return slot;
}

static void close_slot(onr_coder *coder, uint32_t slot, uint32_t edition) {
    coder->editions[slot] = edition;
    coder->newest_slot = slot;
}

static bool is_in_a_slot(const class_books *books, const onr_book *book) {
    bool is_found = false;
    for (uint32_t slot = 0; slot < ONR_EDITIONS; slot++) is_found |= books->in_slot[slot] == book;
    return is_found;
}

/* All at once, so that a later edition needs only its new codes, which are small blocks. */
static bool take_clones(onr_coder *coder, class_books *books) {
    for (uint32_t i = 0; i < ONR_EDITIONS; i++) {
        if (!books->clones[i]) books->clones[i] = onr_book_clone(coder->heap, books->built_in);
        if (!books->clones[i]) return false;
    }
    return true;
}

/* Gives the open slot a book of its own. It shares one with the newest, so some clone is free. */
static onr_book *own_book(onr_coder *coder, class_books *books, uint32_t slot) {
    onr_book **clone = books->clones;
    while (is_in_a_slot(books, *clone)) clone++;
    onr_book_copy(coder->heap, *clone, books->in_slot[slot]);
    books->in_slot[slot] = *clone;
    return *clone;
}

/* After a failure, the class's next record tries again. */
static bool start_learning(onr_coder *coder, class_books *books) {
    books->records_to_sample = 0;
    if (!take_clones(coder, books)) return false;
    books->learner = onr_learner_create(coder->heap, books->built_in);
    return books->learner != NULL;
}

static void review(onr_coder *coder) {
    uint32_t edition = onr_coder_newest(coder) + 1, slot = ONR_EDITIONS;
    for (uint32_t i = 0; i < coder->in_use_count; i++) {
        class_books *books = &coder->classes[coder->in_use[i]];
        if (!books->is_due) continue;
        if (!onr_learner_review(books->learner, books->in_slot[coder->newest_slot])) continue;
        if (slot == ONR_EDITIONS) slot = open_slot(coder);
        onr_learner_revise(books->learner, own_book(coder, books, slot), edition);
    }
    if (slot == ONR_EDITIONS) return;
    close_slot(coder, slot, edition);
    coder->ticks_to_review = TICKS_BETWEEN_EDITIONS;
}

void onr_coder_learn(onr_coder *coder) {
    for (uint32_t i = coder->in_use_count; i-- > 0;) {
        class_books *books = &coder->classes[coder->in_use[i]];
        if (books->learner || start_learning(coder, books)) {
            books->is_due = onr_learner_tick(books->learner);
        } else {
            books->is_in_use = false;
            coder->in_use[i] = coder->in_use[--coder->in_use_count];
        }
    }
    if (coder->ticks_to_review > 0) coder->ticks_to_review--;
    if (coder->ticks_to_review == 0 && onr_coder_newest(coder) < UINT32_MAX) review(coder);
}

/*   edition = golomb(number) (golomb(classes skipped + 1) book)... golomb(0)   */
void onr_coder_put_edition(const onr_coder *coder, uint32_t known, onr_writer *writer) {
    onr_put_golomb(writer, onr_coder_newest(coder), 0);
    for (uint32_t i = 0, next = 0; i < coder->class_count; i++) {
        const onr_book *book = coder->classes[i].in_slot[coder->newest_slot];
        if (book->edition <= known) continue;
        onr_put_golomb(writer, i - next + 1, 0);
        onr_put_book(writer, book, known);
        next = i + 1;
    }
    onr_put_golomb(writer, 0, 0);
}

bool onr_coder_get_edition(onr_coder *coder, onr_reader *reader) {
    uint64_t edition = onr_get_golomb(reader, 0);
    if (edition <= onr_coder_newest(coder) || edition > UINT32_MAX) onr_reader_fail(reader);
    if (onr_reader_failed(reader)) return true;
    uint32_t slot = open_slot(coder);
    for (uint32_t next = 0;;) {
        uint64_t step = onr_get_golomb(reader, 0);
        if (step > coder->class_count - next) onr_reader_fail(reader);
        if (onr_reader_failed(reader)) return true;
        if (!step) break;
        next += (uint32_t)step;
        class_books *books = &coder->classes[next - 1];
        if (!take_clones(coder, books) ||
            !onr_get_book(coder->heap, reader, own_book(coder, books, slot)))
            return false;
    }
    close_slot(coder, slot, (uint32_t)edition);
    return true;
}
