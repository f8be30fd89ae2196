/*   piece = order (changed residual...)...        for each field that has lanes in it
 *
 * The order of the codes suits the piece, so no lane takes much more than its 32 bits. */
#include "motion/pieces.h"

enum { PIECE_ORDER_ORDER = 2, HIGHEST_ORDER = 32 };

/* The lanes of one field that lie in the piece. */
typedef struct lane_run {
    uint32_t next_field, passed_lanes; /* where the search goes on */
    uint32_t first, count;
    const uint32_t *base;
} lane_run;

static bool next_run(const onr_piece *piece, lane_run *at) {
    const onr_class_pair *servers = piece->servers;
    const onr_class *coded = servers ? servers->type[ONR_THEIRS] : piece->type;
    uint32_t start = piece->index * ONR_PIECE_LANES, end = start + ONR_PIECE_LANES;
    while (at->next_field < coded->state.field_count && at->passed_lanes < end) {
        uint32_t index = at->next_field++, before = at->passed_lanes;
        const onr_field *field = &coded->state.fields[index];
        if (!onr_is_written(field)) continue;
        at->passed_lanes += field->lane_count;
        if (at->passed_lanes <= start) continue;
        const onr_field *ours = servers ? servers->state.fields[index].field[ONR_OURS] : field;
        uint32_t skipped = ONR_MAX(start, before) - before;
        at->first = ours->first + skipped;
        at->count = ONR_MIN(at->passed_lanes, end) - before - skipped;
        at->base =
            piece->base ? piece->base + at->first : coded->default_lanes + field->first + skipped;
        return true;
    }
    return false;
}

static bool has_changed(const lane_run *at, const uint32_t *lanes) {
    return memcmp(lanes + at->first, at->base, at->count * sizeof *lanes) != 0;
}

/* The shorter way round 2^32. */
static uint64_t residual_of(const lane_run *at, const uint32_t *lanes, uint32_t k) {
    uint32_t way = lanes[at->first + k] - at->base[k];
    return way >> 31 ? (uint64_t)~way << 1 | 1 : (uint64_t)way << 1;
}

/* A residual's length tells its code's to within two bits. */
static uint32_t choose_order(const onr_piece *piece, const uint32_t *lanes) {
    uint32_t by_length[HIGHEST_ORDER + 1] = {0}, longest = 0;
    for (lane_run at = {0}; next_run(piece, &at);) {
        if (!has_changed(&at, lanes)) continue;
        for (uint32_t k = 0; k < at.count; k++) {
            uint32_t length = onr_bit_length(residual_of(&at, lanes, k));
            by_length[length]++;
            longest = ONR_MAX(longest, length);
        }
    }
    uint32_t best = 0, fewest = UINT32_MAX;
    for (uint32_t order = 0; order <= longest; order++) {
        uint32_t bits = onr_golomb_bits(order, PIECE_ORDER_ORDER);
        for (uint32_t length = 0; length <= longest; length++)
            bits += by_length[length] * onr_golomb_bits(((uint64_t)1 << length) - 1, order);
        if (bits < fewest) best = order;
        fewest = ONR_MIN(fewest, bits);
    }
    return best;
}

void onr_put_piece(onr_writer *writer, const onr_piece *piece, const uint32_t *lanes) {
    uint32_t order = choose_order(piece, lanes);
    onr_put_golomb(writer, order, PIECE_ORDER_ORDER);
    for (lane_run at = {0}; next_run(piece, &at);) {
        bool differs = has_changed(&at, lanes);
        onr_put(writer, differs, 1);
        for (uint32_t k = 0; differs && k < at.count; k++)
            onr_put_golomb(writer, residual_of(&at, lanes, k), order);
    }
}

void onr_get_piece(onr_reader *reader, const onr_piece *piece, uint32_t *lanes) {
    uint64_t order = onr_get_golomb(reader, PIECE_ORDER_ORDER);
    if (order > HIGHEST_ORDER) onr_reader_fail(reader);
    for (lane_run at = {0}; !onr_reader_failed(reader) && next_run(piece, &at);) {
        bool differs = onr_get(reader, 1);
        for (uint32_t k = 0; k < at.count; k++) {
            uint64_t residual = differs ? onr_get_golomb(reader, (uint32_t)order) : 0;
            uint32_t value = at.base[k] + (uint32_t)onr_unzigzag(residual);
            if (residual > UINT32_MAX || value > piece->type->state.lanes[at.first + k].max)
                onr_reader_fail(reader);
            lanes[at.first + k] = value;
        }
    }
}
