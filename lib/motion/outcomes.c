/* An input brings a check of what its owner predicted. While the server finds the same, the owner
 * has nothing to correct, and a few outcomes a second keep its pace. Otherwise it gets one in each
 * tick, with the exact values that it needs in order to go on just as the server does.
 *
 *   outcome = actor short-number tick unchanged-for received surplus exact-values? */
#include "motion/outcomes.h"

#include <math.h>

#include "codec/absolute.h"
#include "commit/replica.h"
#include "motion/inputs.h"
#include "motion/predictions.h"
#include "motion/remainders.h"
#include "schema/types.h"

enum { TICK_ORDER = 12, RECEIVED_ORDER = 1, SURPLUS_ORDER = 4, SURPLUS_STEPS = 16 };
enum { MOST_SURPLUS = 8, USUAL_PER_SECOND = 10, URGENT_PART_OF_SECOND = 4, GAP_PART_OF_SECOND = 6 };

static void put_exact(onr_writer *note, const onr_remainders *kept) {
    for (uint32_t i = 0; i < kept->count; i++) {
        uint32_t size = kept->reals->list.items[i].size;
        uint8_t bytes[sizeof(double)];
        onr_store_real(bytes, size, kept->values[i]);
        uint64_t bits = onr_load_unsigned(bytes, size);
        for (uint32_t done = 0; done < size; done += 4, bits >>= 32)
            onr_put(note, (uint32_t)bits, 32);
    }
}

/* `exact` is NULL if they are of no use any more. */
static void get_exact(onr_reader *reader, const onr_reals *reals, double *exact) {
    for (uint32_t i = 0; i < reals->list.count; i++) {
        uint32_t size = reals->list.items[i].size;
        uint8_t bytes[sizeof(double)];
        onr_store_unsigned(bytes, size,
                           size == sizeof(float) ? onr_get(reader, 32) : onr_get64(reader));
        if (exact) exact[i] = onr_load_real(bytes, size);
    }
}

static void send_outcome(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    onr_inputs *inputs = actor->track->inputs;
    const onr_remainders *kept = actor->track->remainders;
    const onr_replica *replica = onr_as_replica(actor);
    uint64_t tick = inputs->outcome_tick = motion->sender->commit.tick;
    uint64_t number = controller->buffer.last;
    uint64_t changed = onr_changed_tick(
        replica, onr_audience_of(&replica->subject, &controller->remote.watcher.viewer));
    double surplus =
        fmax(-MOST_SURPLUS, fmin(MOST_SURPLUS, onr_surplus_of(motion, &controller->buffer)));
    bool has_exact = kept && kept->reals->fits_note && kept->check != inputs->owners_check;
    uint32_t bits = onr_short_number_bits(motion);
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_INPUT);
    onr_put_handle(note, actor->handle);
    onr_put(note, onr_low_bits(number, bits), bits);
    onr_put_golomb(note, tick, TICK_ORDER);
    onr_put_golomb(note, tick - changed, 0);
    onr_put_golomb(note,
                   inputs->newest < number ? 0 : ONR_MIN(inputs->newest - number + 1, UINT32_MAX),
                   RECEIVED_ORDER);
    onr_put_golomb(note, onr_zigzag(lround(surplus * SURPLUS_STEPS)), SURPLUS_ORDER);
    onr_put(note, has_exact, 1);
    if (has_exact) put_exact(note, kept);
    onr_send_note(motion->work, &controller->remote.connection);
}

static onr_inputs *applied_inputs(const onr_actor *actor, const onr_controller *controller) {
    onr_inputs *inputs = onr_present_inputs(actor);
    return inputs && inputs->has_applied && controller->remote.watcher.viewer.is_watching ? inputs
                                                                                          : NULL;
}

/* A difference that the owner tolerates may last, so it is urgent only while either side moves. */
static void compare_checks(const onr_motion *motion, const onr_actor *actor, onr_inputs *inputs) {
    const onr_remainders *kept = actor->track->remainders;
    if (!kept || (!inputs->owners_check && !inputs->missed_in_a_row)) return;
    uint32_t checks = kept->check << ONR_CHECK_BITS | inputs->owners_check;
    if (kept->check == inputs->owners_check) {
        inputs->urgent_until = 0;
    } else if (checks != inputs->last_checks) {
        inputs->urgent_until =
            motion->sender->commit.tick + motion->work->tick_rate / URGENT_PART_OF_SECOND;
    }
    inputs->last_checks = checks;
}

static bool is_usual_one_due(const onr_motion *motion, const onr_inputs *inputs) {
    return motion->sender->commit.tick - inputs->outcome_tick >=
           ONR_MAX(motion->work->tick_rate / USUAL_PER_SECOND, 1);
}

void onr_send_outcome(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    const onr_input_buffer *buffer = &controller->buffer;
    onr_inputs *inputs = applied_inputs(actor, controller);
    if (!inputs || buffer->tick != motion->sender->commit.tick) return;
    compare_checks(motion, actor, inputs);
    /* Each tick of a short gap in the inputs would be a correction, and the one after it is enough.
     */
    if (buffer->empty_in_a_row > 0 &&
        buffer->empty_in_a_row <= motion->work->tick_rate / GAP_PART_OF_SECOND)
        return;
    if (buffer->tick <= inputs->urgent_until ||
        (!buffer->is_holding && (buffer->wants_all_outcomes || is_usual_one_due(motion, inputs)))) {
        send_outcome(motion, actor, controller);
    }
}

void onr_answer_reminder(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    const onr_inputs *inputs = applied_inputs(actor, controller);
    if (inputs && controller->buffer.tick == motion->sender->commit.tick &&
        is_usual_one_due(motion, inputs)) {
        send_outcome(motion, actor, controller);
    }
}

static void note_applied(onr_motion *motion, onr_applied applied, double surplus) {
    onr_predictor *predictor = &motion->predictor;
    onr_applied *place = &predictor->applied.items[applied.number & (predictor->applied.count - 1)];
    if (applied.tick > place->tick) *place = applied;
    if (applied.tick <= predictor->newest_applied.tick) return;
    predictor->newest_applied = applied;
    motion->surplus = surplus;
}

void onr_take_outcome(onr_motion *motion, onr_actor *actor, onr_reader *reader) {
    onr_inputs *inputs = onr_present_inputs(actor);
    onr_predictions *made = onr_predictions_of(motion, actor);
    if (!inputs || !made) return;
    uint32_t bits = onr_short_number_bits(motion);
    uint64_t lag = onr_low_bits(inputs->newest - onr_get(reader, bits), bits);
    onr_applied applied = {inputs->newest - lag, onr_get_golomb(reader, TICK_ORDER)};
    uint64_t rest = onr_get_golomb(reader, 0);
    uint64_t received = onr_get_golomb(reader, RECEIVED_ORDER);
    double surplus = (double)onr_unzigzag(onr_get_golomb(reader, SURPLUS_ORDER)) / SURPLUS_STEPS;
    bool has_exact = onr_get(reader, 1);
    const onr_reals *reals = actor->track->remainders->reals;
    onr_reader exact = *reader;
    if (has_exact) get_exact(reader, reals, NULL);
    /* For a held input, the server may count further than this client has. */
    if (!onr_reader_is_done(reader) || applied.tick <= made->outcome_tick ||
        lag >= ONR_MIN(inputs->newest, ((uint64_t)3 << bits) / 4) || rest > applied.tick) {
        return;
    }
    if (has_exact && applied.number >= made->oldest && applied.number <= made->newest)
        get_exact(&exact, reals, onr_predicted_exact(made, applied.number));
    if (received > 0 && received - 1 <= lag) inputs->acknowledged = applied.number + received - 1;
    made->outcome_tick = applied.tick;
    made->changed_tick = applied.tick - rest;
    note_applied(motion, applied, fmax(-MOST_SURPLUS, fmin(MOST_SURPLUS, surplus)));
}
