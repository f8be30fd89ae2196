/* Keeps the clock and the views' delay, from pings and from the arrival of updates. */
#include "motion/timing.h"

#include <math.h>

#include "motion/input_notes.h"
#include "motion/outages.h"

enum { EARLY_PINGS = 200, PING_BITS = 24, SERVER_TIME_ORDER = 24, MAX_COUNTED_LOSSES = 4 };
enum { FRAME_ORDER = 4, PINGS_IN_STEP = 4, FIRST_PINGS = 30 };

/* Below it, a wait for lost updates would show more than extrapolating over them does. */
enum { LEAST_RATE_TO_WAIT = 8 };

#define EARLY_PING_INTERVAL (ONR_SECOND / 20)
#define PING_INTERVAL (ONR_SECOND / 10)
#define MAX_ROUND_TRIP (10 * ONR_SECOND)
#define LONGEST_SERVER_FRAME 0.25
#define MAX_DRAG 0.08
#define DRAG_PER_TICK 0.02
#define MAX_UNHEARD_SECONDS 0.25 /* by which views run on while the server is silent */

/* The share of updates for which a view may have to extrapolate. */
#define BEARABLE_LOSS 0.01
#define BURST_SPARE 0.75 /* updates */

static double seconds_now(const onr_motion *motion) {
    return onr_seconds_of(motion->work->now);
}

double onr_server_moment(onr_motion *motion) {
    if (!motion->receiver) return motion->own_moment;
    if (motion->is_played_back) return motion->view_moment;
    const onr_receiver *receiver = motion->receiver;
    double rate = motion->work->tick_rate;
    double reached = (double)ONR_MAX(receiver->newest.tick, receiver->stream_tick) / rate;
    return onr_clock_read(&motion->clock, seconds_now(motion), reached) * rate;
}

/* The next update is a tick away, and further by each one that is likely to be lost on the way. */
static double updates_to_wait(const onr_motion *motion) {
    if (motion->update_loss <= BEARABLE_LOSS || motion->work->tick_rate < LEAST_RATE_TO_WAIT)
        return 1;
    bool bridges_bursts = motion->shortest_extrapolation > MAX_UNHEARD_SECONDS;
    double spare = onr_is_bursty(motion) && !bridges_bursts ? BURST_SPARE : 0.25;
    return fmin(log(BEARABLE_LOSS) / log(fmin(motion->update_loss, 0.5)) + spare,
                MAX_COUNTED_LOSSES);
}

void onr_motion_set_time(onr_motion *motion, double own_moment) {
    double rate = motion->work->tick_rate;
    onr_cadence_see(&motion->cadence, seconds_now(motion));
    motion->own_moment = fmax(motion->own_moment, own_moment);
    if (!motion->receiver) {
        motion->view_moment = fmax(motion->own_moment - 1, 0);
    } else if (motion->wants_clock && !motion->is_played_back) {
        double wait = updates_to_wait(motion) * fmax(motion->server_stride, 1) / rate;
        double end = motion->heard_time + fmax(MAX_UNHEARD_SECONDS, motion->longest_extrapolation);
        double shown = onr_playout_read(&motion->playout, seconds_now(motion), wait, end);
        motion->view_moment = fmax(motion->view_moment, shown * rate);
        motion->view_stamp = (uint64_t)(motion->view_moment * ONR_STAMPS_PER_TICK + 0.5);
        onr_server_moment(motion);
    }
}

/* A tick without an update is no loss unless a datagram is missing too: the world may be at rest.
 */
static void count_losses(onr_motion *motion, onr_landmark update) {
    onrep_peer_stats link = {0};
    onr_link_stats(motion->connection->link, &link);
    double missing = (double)(update.packet - motion->newest_update.packet) -
                     (double)(link.datagrams_received - motion->datagrams);
    double lost = fmax(0, fmin((double)(update.tick - motion->newest_update.tick - 1), missing));
    motion->datagrams = link.datagrams_received;
    onr_see_gap(motion, update.tick, lost);
    /* No delay would hide a longer outage. */
    if (lost <= MAX_COUNTED_LOSSES)
        motion->update_loss += (lost - motion->update_loss * (lost + 1)) / 256;
}

void onr_motion_see_update(onr_motion *motion) {
    onr_landmark update = motion->receiver->newest;
    if (!motion->wants_clock || update.tick <= motion->newest_update.tick) return;
    double time = (double)update.tick / motion->work->tick_rate;
    count_losses(motion, update);
    motion->newest_update = update;
    motion->heard_time = fmax(motion->heard_time, time);
    onr_note_lateness(motion, &motion->playout, time);
}

double onr_motion_drag(onr_motion *motion) {
    if (motion->surplus == 0) return 0;
    double drag = motion->surplus * DRAG_PER_TICK / onr_rate_scale(motion);
    motion->surplus *= 1 - 0.1 / onr_rate_scale(motion); /* it ends if the server falls silent */
    return fmax(-MAX_DRAG, fmin(MAX_DRAG, drag));
}

/* ---- Pings ---- */

void onr_send_ping(onr_motion *motion, onr_time quiet_interval) {
    onr_time now = motion->work->now;
    if (now < motion->next_ping) return;
    onr_time interval = motion->pings++ < EARLY_PINGS ? EARLY_PING_INTERVAL : PING_INTERVAL;
    if (quiet_interval && motion->pings > FIRST_PINGS) interval = quiet_interval;
    /* Every so often one is a frame late, so that they meet each part of the server's frames. */
    motion->next_ping =
        now + interval + (motion->pings % PINGS_IN_STEP ? -ONR_MILLISECOND : ONR_MILLISECOND);
    onr_put(onr_begin_note(motion, ONR_NOTE_TIME), onr_low_bits((uint64_t)now, PING_BITS),
            PING_BITS);
    onr_send_note(motion->work, motion->connection);
}

void onr_answer_ping(onr_motion *motion, onr_controller *controller, onr_reader *reader) {
    uint64_t echo = onr_get(reader, PING_BITS);
    /* One a frame, however many it asks for. */
    if (!onr_reader_is_done(reader) || motion->work->now < controller->next_answer) return;
    controller->next_answer = motion->work->now + ONR_MILLISECOND;
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_TIME);
    onr_put(note, echo, PING_BITS);
    /* Halfway between the question's arrival and now. */
    double time =
        motion->own_moment / motion->work->tick_rate - onr_cadence_wait(&motion->cadence) / 2;
    onr_put_golomb(note, (uint64_t)onr_time_of(fmax(time, 0)), SERVER_TIME_ORDER);
    onr_put_golomb(note, (uint64_t)(onr_time_of(motion->cadence.length) / ONR_MILLISECOND),
                   FRAME_ORDER);
    onr_send_note(motion->work, &controller->remote.connection);
}

void onr_take_answer(onr_motion *motion, onr_reader *reader) {
    onr_time now = motion->work->now;
    onr_time round_trip =
        (onr_time)onr_low_bits((uint64_t)now - onr_get(reader, PING_BITS), PING_BITS);
    double server_time = onr_seconds_of((onr_time)onr_get_golomb(reader, SERVER_TIME_ORDER));
    double server_frame = (double)onr_get_golomb(reader, FRAME_ORDER) / 1000;
    if (!onr_reader_is_done(reader) || round_trip > MAX_ROUND_TRIP) return;
    motion->server_stride = fmin(server_frame, LONGEST_SERVER_FRAME) * motion->work->tick_rate;
    onr_clock_sample(&motion->clock, onr_seconds_of(now - round_trip), server_time,
                     &motion->cadence);
    /* Where pings are seldom, the wait for the next three answers is no silence. */
    double allowance = 3 * onr_seconds_of(onr_quiet_interval(motion));
    motion->heard_time = fmax(motion->heard_time, server_time + allowance);
    /* While no updates come, these keep the views' delay current. */
    if (server_time * motion->work->tick_rate - (double)motion->newest_update.tick >
        MAX_COUNTED_LOSSES * fmax(motion->server_stride, 1))
        onr_note_lateness(motion, &motion->playout, server_time);
}
