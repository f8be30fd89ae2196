/* A note leads back from the newest input, by the change from each to the one before it.
 *
 *   inputs = actor wants-all check is-held (1 newest older stamp fields | 0 short-newest)
 *            orders changes...
 *
 * The first form has the newest input whole. The second reaches back to one that the server has
 * acknowledged, and needs none, nor any changes if it is held. Either way the server reads only as
 * far as the first that it knows. */
#include "motion/input_notes.h"

#include "codec/absolute.h"
#include "motion/inputs.h"
#include "motion/remainders.h"
#include "onrep/rpc.h"

enum { NUMBER_ORDER = 12, OLDER_ORDER = 2, ORDER_ORDER = 1, MOST_ORDER = 32 };
enum { LEAST_COPIES = 6, MOST_COPIES = 64, UNCHANGED = UINT8_MAX };

/* The server holds an input that is not zeros for a quarter of a second, which with its buffer has
 * room for four reminders. Where more than this share of losses are followed by another, all four
 * would be lost too often, so it is not held. */
#define REMINDERS_A_SECOND 13.3
#define BEARABLE_RUNS 0.07F

/* Between two pings: with inputs of zeros, which need no other reminder, and with any other. */
#define IDLE_INTERVAL (ONR_SECOND / 6)
#define HELD_INTERVAL (ONR_SECOND * 7 / 20)

/* What a note says before its changes. */
typedef struct heading {
    uint64_t newest, count;
    uint32_t check;
    bool is_held;
    uint8_t stamp_order, orders[ONREP_MAX_FIELDS]; /* of the changes' codes, or UNCHANGED */
} heading;

/* A fifth of a second's. */
static uint32_t usual_copies(const onr_motion *motion) {
    return ONR_MIN(ONR_MAX(motion->work->tick_rate / 5, LEAST_COPIES), MOST_COPIES);
}

/* ---- The owner ---- */

static bool is_holding(const onr_motion *motion) {
    return motion->predictor.calm_ticks > usual_copies(motion);
}

onr_time onr_quiet_interval(const onr_motion *motion) {
    if (motion->predictor.calm_ticks <= 2 * usual_copies(motion)) return 0;
    return motion->predictor.has_only_zeros ? IDLE_INTERVAL : HELD_INTERVAL;
}

bool onr_take_reminders_turn(onr_motion *motion) {
    onr_predictor *predictor = &motion->predictor;
    if (predictor->has_only_zeros) return motion->work->now >= motion->next_ping;
    double seconds = (double)motion->work->registry->tick / motion->work->tick_rate;
    uint64_t before = predictor->reminders;
    predictor->reminders = (uint64_t)(seconds * REMINDERS_A_SECOND);
    return predictor->reminders != before;
}

static bool may_hold(const onr_motion *motion) {
    const onr_link *link = motion->connection->link;
    return motion->predictor.has_only_zeros || (motion->work->tick_rate > REMINDERS_A_SECOND &&
                                                link && !onr_link_loses_runs(link, BEARABLE_RUNS));
}

/* While updates come, a packet goes back for each anyway, and exact view stamps matter. */
void onr_count_calm(onr_motion *motion, bool has_changed) {
    onr_predictor *predictor = &motion->predictor;
    bool is_calm =
        !has_changed && predictor->calm_update == motion->receiver->newest.tick && may_hold(motion);
    predictor->calm_update = motion->receiver->newest.tick;
    if (!is_calm && is_holding(motion)) predictor->resumed = motion->work->registry->tick;
    predictor->calm_ticks = is_calm ? ONR_MIN(predictor->calm_ticks + 1, UINT16_MAX) : 0;
}

static uint64_t stamp_change(const onr_input *later, const onr_input *earlier) {
    return onr_zigzag((int64_t)(later->view_stamp - earlier->view_stamp) - ONR_STAMPS_PER_TICK);
}

/* The short way round the lane's bits. */
static uint64_t lane_change(const onr_layout *layout, uint32_t lane, const onr_input *later,
                            const onr_input *earlier) {
    uint32_t bits = layout->lanes[lane].bits;
    int64_t half = ((int64_t)1 << bits) / 2;
    uint64_t change = later->lanes[lane] - earlier->lanes[lane];
    return onr_zigzag((int64_t)onr_low_bits(change + (uint64_t)half, bits) - half);
}

/* The changes of one field over a note's inputs, or of their stamps if that is NULL. */
typedef struct column {
    const onr_inputs *inputs;
    const onr_layout *layout;
    const onr_field *field;
} column;

static uint32_t width_of(column of) {
    return of.field ? of.field->lane_count : 1;
}

static uint64_t change_at(column of, uint64_t number, uint32_t lane) {
    const onr_input *later = onr_input_place(of.inputs, number);
    const onr_input *earlier = onr_input_place(of.inputs, number - 1);
    return of.field ? lane_change(of.layout, of.field->first + lane, later, earlier)
                    : stamp_change(later, earlier);
}

/* The order that suits the mean change, unless most are none. */
static uint8_t best_order(column of, uint64_t changes) {
    uint64_t count = changes * width_of(of);
    uint64_t sum = 0;
    for (uint64_t i = 0; i < count; i++)
        sum += change_at(of, of.inputs->newest - i % changes, (uint32_t)(i / changes));
    if (sum == 0) return UNCHANGED;
    uint32_t order = ONR_MIN(onr_bit_length(sum / count * 3 / 4), MOST_ORDER);
    int64_t saved = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t change = change_at(of, of.inputs->newest - i % changes, (uint32_t)(i / changes));
        saved += (int64_t)onr_golomb_bits(change, 0) - onr_golomb_bits(change, order);
    }
    return saved > 1 ? (uint8_t)order : 0;
}

static uint8_t put_order(onr_writer *note, column of, uint64_t changes) {
    uint8_t order = best_order(of, changes);
    onr_put(note, order != UNCHANGED, 1);
    if (order != UNCHANGED) onr_put_golomb(note, order, ORDER_ORDER);
    return order;
}

static void put_change(onr_writer *note, column of, uint64_t number, uint8_t order) {
    for (uint32_t lane = 0; order != UNCHANGED && lane < width_of(of); lane++)
        onr_put_golomb(note, change_at(of, number, lane), order);
}

/* A server whose schema differs may have the fields in another order. */
static column servers_column(const onr_motion *motion, const onr_actor *actor, uint32_t index) {
    const onr_class_pair *servers = onr_servers_class(motion->work, actor->type);
    const onr_layout *layout = &actor->type->input;
    return (column){actor->track->inputs, layout,
                    servers ? servers->input.fields[index].field[ONR_OURS]
                            : &layout->fields[index]};
}

static void put_changes(const onr_motion *motion, const onr_actor *actor, onr_writer *note,
                        uint64_t changes) {
    const onr_inputs *inputs = actor->track->inputs;
    uint32_t field_count = actor->type->input.field_count;
    column stamps = {.inputs = inputs};
    uint8_t orders[ONREP_MAX_FIELDS];
    if (changes == 0) return;
    uint8_t stamp_order = put_order(note, stamps, changes);
    for (uint32_t i = 0; i < field_count; i++)
        orders[i] = put_order(note, servers_column(motion, actor, i), changes);
    for (uint64_t number = inputs->newest; number > inputs->newest - changes; number--) {
        put_change(note, stamps, number, stamp_order);
        for (uint32_t i = 0; i < field_count; i++)
            put_change(note, servers_column(motion, actor, i), number, orders[i]);
    }
}

/* How many inputs before the newest a note can lead back to, up to `most`. */
static uint64_t reach_of_note(const onr_motion *motion, const onr_inputs *inputs, uint64_t most) {
    uint64_t reach = 0;
    while (reach < most && inputs->newest - reach > motion->predictor.resumed &&
           onr_find_input(inputs, inputs->newest - reach - 1)) {
        reach++;
    }
    return reach;
}

static void put_whole(const onr_motion *motion, const onr_actor *actor, onr_writer *note,
                      uint64_t older) {
    const onr_inputs *inputs = actor->track->inputs;
    const onr_input *input = onr_input_place(inputs, inputs->newest);
    onr_put_golomb(note, inputs->newest, NUMBER_ORDER);
    onr_put_golomb(note, older, OLDER_ORDER);
    onr_put_golomb(note, input->view_stamp, ONR_STAMP_ORDER);
    for (uint32_t i = 0; i < actor->type->input.field_count; i++) {
        const onr_field *field = servers_column(motion, actor, i).field;
        onr_put_lanes(note, field, input->lanes + field->first);
    }
}

static onr_writer *write_note(onr_motion *motion, const onr_actor *actor, bool is_whole,
                              uint64_t changes) {
    const onr_inputs *inputs = actor->track->inputs;
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_INPUT);
    onr_put_handle(note, actor->handle);
    onr_put(note, motion->predictor.added.count > 0, 1);
    onr_put(note, onr_input_place(inputs, inputs->newest)->check, ONR_CHECK_BITS);
    onr_put(note, is_holding(motion), 1);
    onr_put(note, is_whole, 1);
    if (is_whole) {
        put_whole(motion, actor, note, changes);
    } else {
        uint32_t bits = onr_short_number_bits(motion);
        onr_put(note, onr_low_bits(inputs->newest, bits), bits);
    }
    put_changes(motion, actor, note, changes);
    return note;
}

/* The server answers a whole reminder, so that goes where a ping wants an answer anyway. */
static void send_reminder(onr_motion *motion, const onr_actor *actor) {
    onr_inputs *inputs = actor->track->inputs;
    bool is_known = inputs->newest - inputs->acknowledged <=
                    ONR_MIN(motion->predictor.calm_ticks, motion->work->tick_rate);
    write_note(motion, actor, !is_known || inputs->pings != motion->pings, 0);
    inputs->pings = motion->pings;
    onr_send_note(motion->work, motion->connection);
}

void onr_send_inputs(onr_motion *motion, onr_actor *actor) {
    onr_inputs *inputs = onr_present_inputs(actor);
    if (!inputs || inputs->sent == inputs->newest) return;
    inputs->sent = inputs->newest;
    if (is_holding(motion)) {
        send_reminder(motion, actor);
        return;
    }
    uint64_t copies = usual_copies(motion);
    uint64_t unacknowledged = inputs->newest - inputs->acknowledged;
    /* One goes whole in each second, so that no error could live on in those that rest on it. */
    bool is_whole =
        unacknowledged == 0 || inputs->newest - inputs->sent_whole > motion->work->tick_rate ||
        reach_of_note(motion, inputs, ONR_MIN(unacknowledged, 2 * copies)) < unacknowledged;
    if (is_whole || onr_writer_size(write_note(motion, actor, false, unacknowledged)) >
                        ONREP_MAX_UNRELIABLE_BYTES) {
        uint64_t wanted = ONR_MIN(ONR_MAX(unacknowledged, 1), copies);
        uint64_t older = reach_of_note(motion, inputs, wanted - 1);
        while (onr_writer_size(write_note(motion, actor, true, older)) >
                   ONREP_MAX_UNRELIABLE_BYTES &&
               older > 0) {
            older /= 2;
        }
        inputs->sent_whole = inputs->newest;
    }
    onr_send_note(motion->work, motion->connection);
}

/* ---- The server ---- */

static uint8_t get_order(onr_reader *reader) {
    if (!onr_get(reader, 1)) return UNCHANGED;
    uint64_t order = onr_get_golomb(reader, ORDER_ORDER);
    if (order <= MOST_ORDER) return (uint8_t)order;
    onr_reader_fail(reader);
    return UNCHANGED;
}

static void get_orders(onr_reader *reader, const onr_layout *layout, heading *head) {
    head->stamp_order = get_order(reader);
    for (uint32_t i = 0; i < layout->field_count; i++) head->orders[i] = get_order(reader);
}

static uint64_t get_change(onr_reader *reader, uint8_t order) {
    return order == UNCHANGED ? 0 : (uint64_t)onr_unzigzag(onr_get_golomb(reader, order));
}

/* An input as it is being read. Its lanes are the workspace's. */
typedef struct note_reading {
    uint64_t view_stamp;
    uint32_t *lanes;
} note_reading;

/* Turns an input into the one before it. */
static void go_back(onr_reader *reader, const onr_layout *layout, const heading *head,
                    note_reading *input) {
    input->view_stamp -= get_change(reader, head->stamp_order) + ONR_STAMPS_PER_TICK;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (head->orders[i] == UNCHANGED) continue;
        for (uint32_t lane = field->first; lane < field->first + field->lane_count; lane++) {
            input->lanes[lane] = (uint32_t)onr_low_bits(
                input->lanes[lane] - get_change(reader, head->orders[i]), layout->lanes[lane].bits);
        }
    }
}

static void get_whole(onr_reader *reader, const onr_layout *layout, heading *head,
                      note_reading *input) {
    head->newest = onr_get_golomb(reader, NUMBER_ORDER);
    head->count = onr_get_golomb(reader, OLDER_ORDER) + 1;
    input->view_stamp = onr_get_golomb(reader, ONR_STAMP_ORDER);
    for (uint32_t i = 0; i < layout->field_count; i++)
        onr_get_lanes(reader, &layout->fields[i], input->lanes + layout->fields[i].first);
    if (head->count > MOST_COPIES || head->count > head->newest) onr_reader_fail(reader);
    if (head->count > 1) get_orders(reader, layout, head);
}

/* Finds the newest input from the changes that lead back to a known one, and leaves the reader
 * before them. False if the note has no news, or rests on inputs that a change of owner wiped. */
static bool get_chained(const onr_motion *motion, const onr_actor *actor, onr_reader *reader,
                        heading *head, note_reading *input) {
    const onr_inputs *inputs = actor->track->inputs;
    const onr_layout *layout = &actor->type->input;
    uint32_t bits = onr_short_number_bits(motion);
    head->count = onr_low_bits(onr_get(reader, bits) - inputs->newest, bits);
    head->newest = inputs->newest + head->count;
    const onr_input *known = onr_find_input(inputs, inputs->newest);
    uint32_t most = head->is_held ? motion->work->tick_rate : 2 * usual_copies(motion);
    if (!known || head->count == 0 || head->count > most) return false;
    /* It came late, after the wipe, and the note may not reach back so far. */
    if (known->number < inputs->least_base) return false;
    if (head->is_held) {
        memcpy(input->lanes, known->lanes, onr_input_bytes(actor->type));
        input->view_stamp = known->view_stamp + head->count * ONR_STAMPS_PER_TICK;
        head->count = 1;
        return true;
    }
    get_orders(reader, layout, head);
    onr_reader ahead = *reader;
    memset(input->lanes, 0, onr_input_bytes(actor->type));
    for (uint64_t i = 0; i < head->count; i++) go_back(&ahead, layout, head, input);
    if (onr_reader_failed(&ahead)) onr_reader_fail(reader);
    input->view_stamp = known->view_stamp - input->view_stamp;
    for (uint32_t lane = 0; lane < layout->lane_count; lane++) {
        input->lanes[lane] = (uint32_t)onr_low_bits(known->lanes[lane] - input->lanes[lane],
                                                    layout->lanes[lane].bits);
    }
    return true;
}

static bool is_known(const onr_inputs *inputs, uint64_t number) {
    return onr_input_place(inputs, number)->number >= number;
}

/* Returns how many it has stored. It fails the reader at one that is invalid. */
static uint64_t store_inputs(onr_motion *motion, const onr_actor *actor, onr_reader *reader,
                             const heading *head, note_reading *input) {
    onr_inputs *inputs = actor->track->inputs;
    const onr_layout *layout = &actor->type->input;
    uint64_t count = 0;
    for (; count < head->count && !is_known(inputs, head->newest - count); count++) {
        if (count > 0) go_back(reader, layout, head, input);
        if (onr_restore_fields(layout, 0, input->lanes, motion->scratch[0]))
            onr_reader_fail(reader);
        if (onr_reader_failed(reader)) break;
        onr_input *place = onr_input_place(inputs, head->newest - count);
        *place = (onr_input){head->newest - count, input->view_stamp, motion->work->now,
                             count == 0 ? head->check : 0, head->is_held};
        memcpy(place->lanes, input->lanes, onr_input_bytes(actor->type));
        inputs->newest = ONR_MAX(inputs->newest, head->newest);
    }
    return count;
}

bool onr_take_inputs(onr_motion *motion, onr_actor *actor, onr_controller *controller,
                     onr_reader *reader) {
    if (!onr_inputs_of(motion, actor)) return false;
    note_reading input = {.lanes = motion->work->lanes};
    heading head = {0};
    bool wants_all = onr_get(reader, 1);
    head.check = (uint32_t)onr_get(reader, ONR_CHECK_BITS);
    head.is_held = onr_get(reader, 1);
    bool is_whole = onr_get(reader, 1);
    if (is_whole) {
        get_whole(reader, &actor->type->input, &head, &input);
    } else if (!get_chained(motion, actor, reader, &head, &input)) {
        return false;
    }
    uint64_t count =
        onr_reader_failed(reader) ? 0 : store_inputs(motion, actor, reader, &head, &input);
    if (onr_reader_failed(reader)) onr_warn_of_note(motion, actor, "input");
    if (count == 0) return false;
    controller->newest_input = ONR_MAX(controller->newest_input, head.newest);
    onr_buffer_inputs(&controller->buffer, head.newest - count + 1, head.newest, head.is_held);
    controller->buffer.wants_all_outcomes = wants_all;
    onr_inputs *inputs = actor->track->inputs;
    /* It counts even if its own turn has passed. */
    if (head.is_held && inputs->held_ticks > 0)
        inputs->held_ticks = onr_hold_ticks(motion, actor->type, inputs->current);
    return head.is_held && is_whole;
}
