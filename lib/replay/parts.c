/* Writes and checks the framing of parts. */
#include "replay/parts.h"

#include <xxhash.h>

enum { PART_CHECK_BYTES = 4, MOST_FRAMING_BYTES = 16 };

static uint64_t check_of_part(const uint8_t *body, size_t size, uint64_t tick) {
    return onr_low_bits(XXH3_64bits_withSeed(body, size, tick), 8 * PART_CHECK_BYTES);
}

/* The usual gap is one tick, which gets the shortest code. */
static uint64_t swap_usual_gap(uint64_t gap) {
    return gap < 2 ? 1 - gap : gap;
}

void onr_begin_part(onr_writer *body, onr_part_type type, uint64_t tick, uint64_t last_tick) {
    onr_writer_rewind(body, 0);
    if (type == ONR_PART_DELTA) {
        onr_put_golomb(body, swap_usual_gap(tick - last_tick), 0);
    } else {
        onr_put_number(body, type);
        onr_put_number(body, tick);
    }
}

bool onr_append_part(onr_writer *out, const onr_writer *body, onr_part_type type, uint64_t tick) {
    size_t size = onr_writer_size(body);
    if (body->has_failed || size + onr_writer_size(out) > ONR_MAX_PART_BYTES) return false;
    if (!onr_writer_reserve(out, size + MOST_FRAMING_BYTES)) {
        out->has_failed = false;
        return false;
    }
    onr_put_number(out, 2 * (uint64_t)size + (type != ONR_PART_DELTA));
    memcpy(out->bytes + onr_writer_size(out), body->bytes, size);
    out->bits += size * 8;
    onr_put(out, check_of_part(body->bytes, size, tick), 8 * PART_CHECK_BYTES);
    return true;
}

onr_wholeness onr_cut_part(onr_reader *file, uint64_t last_tick, bool is_checked,
                           onr_read_part *part) {
    onr_reader ahead = *file;
    uint64_t head = onr_get_number(&ahead), size = head / 2;
    if (onr_reader_failed(&ahead))
        return onr_reader_bits_left(file) / 8 < MOST_FRAMING_BYTES ? ONR_CUT_SHORT : ONR_DAMAGED;
    if (size > ONR_MAX_PART_BYTES) return ONR_DAMAGED;
    if (size + PART_CHECK_BYTES > onr_reader_bits_left(&ahead) / 8) return ONR_CUT_SHORT;
    part->body = onr_reader_of(ahead.bytes + ahead.bits / 8, (size_t)size);
    if (head % 2) {
        part->type = (onr_part_type)onr_get_at_most(&part->body, ONR_PART_MARKER);
        part->tick = onr_get_number(&part->body);
    } else {
        part->type = ONR_PART_DELTA;
        part->tick = last_tick + swap_usual_gap(onr_get_golomb(&part->body, 0));
    }
    ahead.bits += (size_t)size * 8;
    uint64_t check = onr_get(&ahead, 8 * PART_CHECK_BYTES);
    *file = ahead;
    if (onr_reader_failed(&part->body) || part->tick >> ONR_FILE_TICK_BITS) return ONR_DAMAGED;
    return !is_checked || check == check_of_part(part->body.bytes, part->body.size, part->tick)
               ? ONR_WHOLE
               : ONR_DAMAGED;
}
