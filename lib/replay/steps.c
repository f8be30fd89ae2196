/* Codes steps with Exp-Golomb codes whose order follows the size of recent ones. */
#include "replay/steps.h"

#include "base/pen.h"

enum { TOGGLE_ORDER = 1, MOST_BYTES_PER_LANE = 16 };

/* Lanes wrap at 2^bits, so the shorter way round counts. In the order 0, -1, 1, -2, ... */
static inline uint32_t fold_step(uint32_t step, uint32_t bits) {
    uint32_t top = step << (32 - bits);
    return (top << 1 ^ (0 - (top >> 31))) >> (32 - bits);
}

static inline uint32_t unfold_step(uint32_t code) {
    return code >> 1 ^ (0 - (code & 1));
}

static inline uint32_t lane_mask(uint32_t bits) {
    return (uint32_t)onr_low_bits(UINT32_MAX, bits);
}

static inline bool is_steady(onr_lane_costs costs, uint32_t last_step) {
    return last_step != 0 && costs.steady < costs.plain;
}

static inline uint32_t order_for(uint32_t cost) {
    return cost < 16 ? 0 : (cost - 8) / 16;
}

static inline uint16_t blend_cost(uint32_t cost, uint32_t code) {
    return (uint16_t)(cost - (cost + 3) / 4 + 4 * onr_bit_length(code));
}

static inline void learn_step(onr_lane_costs *costs, uint32_t step, uint32_t last_step,
                              uint32_t bits) {
    costs->plain = blend_cost(costs->plain, fold_step(step, bits) - 1);
    if (last_step) costs->steady = blend_cost(costs->steady, fold_step(step - last_step, bits));
}

static inline void pen_golomb(onr_pen *pen, uint32_t value, uint32_t order) {
    uint64_t biased = value + ((uint64_t)1 << order);
    uint32_t width = onr_bit_length(biased >> 1), zeros = width - order;
    uint64_t rest = biased ^ (uint64_t)1 << width;
    if (zeros + 1 + width <= ONR_MAX_BITS_AT_ONCE) {
        onr_pen_put(pen, (rest << 1 | 1) << zeros, zeros + 1 + width);
    } else {
        onr_pen_put(pen, (uint64_t)1 << zeros, zeros + 1);
        onr_pen_put(pen, rest, width);
    }
}

void onr_put_steps(onr_writer *writer, onr_cast *cast, onr_recorded *recorded,
                   const uint32_t *lanes) {
    const onr_layout *layout = &recorded->type->state;
    uint32_t count = layout->lane_count, changing_count = 0, passed = 0;
    uint32_t *held = recorded->lanes, *steps = recorded->steps, *changing = cast->scratch;
    onr_lane_costs *costs = cast->costs + cast->first_costs[recorded->type->id];
    if (!onr_writer_reserve(writer, ((size_t)count + 1) * MOST_BYTES_PER_LANE)) return;
    onr_pen pen = onr_pen_take(writer);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t changes = lanes[i] != held[i];
        changing[changing_count] = i;
        changing_count += changes;
        if (changes == (steps[i] != 0)) continue;
        pen_golomb(&pen, i + 1 - passed, TOGGLE_ORDER);
        passed = i + 1;
        steps[i] = 0;
    }
    pen_golomb(&pen, 0, TOGGLE_ORDER);
    for (uint32_t k = 0; k < changing_count; k++) {
        uint32_t i = changing[k], bits = layout->lanes[i].bits;
        uint32_t step = (lanes[i] - held[i]) & lane_mask(bits);
        bool steady = is_steady(costs[i], steps[i]);
        pen_golomb(&pen, steady ? fold_step(step - steps[i], bits) : fold_step(step, bits) - 1,
                   order_for(steady ? costs[i].steady : costs[i].plain));
        learn_step(&costs[i], step, steps[i], bits);
        steps[i] = step;
        held[i] = lanes[i];
    }
    onr_pen_return(pen, writer);
}

/* Lists the lanes that start or stop changing in the cast's scratch, and ends the list with one
 * that does not exist. */
static void get_toggles(onr_reader *reader, onr_cast *cast, uint32_t count, uint64_t *lane_bits) {
    uint32_t *toggles = cast->scratch;
    for (uint32_t passed = 0;;) {
        size_t start = reader->bits;
        uint64_t gap = onr_get_golomb(reader, TOGGLE_ORDER);
        if (gap > count - passed) onr_reader_fail(reader);
        if (gap == 0 || onr_reader_failed(reader)) break;
        passed += (uint32_t)gap;
        *toggles++ = passed - 1;
        if (lane_bits) lane_bits[passed - 1] += reader->bits - start;
    }
    *toggles = count;
}

void onr_get_steps(onr_reader *reader, onr_cast *cast, onr_recorded *recorded,
                   uint64_t *lane_bits) {
    const onr_layout *layout = &recorded->type->state;
    onr_lane_costs *costs = cast->costs + cast->first_costs[recorded->type->id];
    const uint32_t *toggle = cast->scratch;
    uint32_t *steps = recorded->steps;
    get_toggles(reader, cast, layout->lane_count, lane_bits);
    for (uint32_t i = 0; i < layout->lane_count; i++) {
        bool is_toggled = *toggle == i;
        toggle += is_toggled;
        if (is_toggled == (steps[i] != 0)) {
            steps[i] = 0;
            continue;
        }
        size_t start = reader->bits;
        uint32_t bits = layout->lanes[i].bits;
        bool steady = is_steady(costs[i], steps[i]);
        uint64_t code =
            onr_get_golomb(reader, order_for(steady ? costs[i].steady : costs[i].plain)) + !steady;
        uint32_t step = ((steady ? steps[i] : 0) + unfold_step((uint32_t)code)) & lane_mask(bits);
        if (code >> bits || step == 0 || onr_reader_failed(reader)) {
            onr_reader_fail(reader);
            return;
        }
        learn_step(&costs[i], step, steps[i], bits);
        steps[i] = step;
        recorded->lanes[i] = (recorded->lanes[i] + step) & lane_mask(bits);
        if (lane_bits) lane_bits[i] += reader->bits - start;
    }
}
