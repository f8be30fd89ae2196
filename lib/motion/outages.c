/*   outage = from length overrun        the last is in stamps, from `from` to the view's moment */
#include "motion/outages.h"

#include <math.h>

#include "send/extra_delays.h"

enum {
    OUTAGE_TICK_ORDER = 12,
    OUTAGE_LENGTH_ORDER = 2,
    OVERRUN_ORDER = 7,
    COPIES = 4,
    REMEMBERED_RUNS = 32
};

#define BURSTY_RUN 1.3 /* lost updates in a row, on average */
#define BEARABLE_LOSS 0.01
#define LEAST_OVERRUN 0.25 /* ticks; less is as good as the truth */

void onr_see_gap(onr_motion *motion, uint64_t tick, double lost) {
    uint64_t from = motion->newest_update.tick;
    if (lost < 1) return;
    motion->loss_runs = ONR_MIN(motion->loss_runs + 1, REMEMBERED_RUNS);
    motion->loss_run += (fmin(lost, 8) - motion->loss_run) / motion->loss_runs;
    if (motion->drawn_moment < (double)from + LEAST_OVERRUN ||
        tick - from > motion->receiver->window)
        return;
    motion->outage = (onr_outage){from, tick, motion->drawn_moment};
    motion->outage_copies = COPIES;
    motion->outage_tick = 0;
}

bool onr_is_bursty(const onr_motion *motion) {
    return motion->loss_run > BURSTY_RUN && motion->update_loss > BEARABLE_LOSS;
}

void onr_send_outage(onr_motion *motion) {
    const onr_outage *outage = &motion->outage;
    if (motion->outage_copies == 0 || motion->outage_tick == motion->work->registry->tick) return;
    motion->outage_copies--;
    motion->outage_tick = motion->work->registry->tick;
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_OUTAGE);
    onr_put_golomb(note, outage->from, OUTAGE_TICK_ORDER);
    onr_put_golomb(note, outage->to - outage->from, OUTAGE_LENGTH_ORDER);
    double overrun = (outage->mended - (double)outage->from) * ONR_STAMPS_PER_TICK;
    onr_put_golomb(note, (uint64_t)(overrun + 0.5), OVERRUN_ORDER);
    onr_send_note(motion->work, motion->connection);
}

void onr_take_outage(onr_controller *controller, onr_reader *reader) {
    uint64_t from = onr_get_golomb(reader, OUTAGE_TICK_ORDER);
    uint64_t length = onr_get_golomb(reader, OUTAGE_LENGTH_ORDER);
    double overrun = (double)onr_get_golomb(reader, OVERRUN_ORDER) / ONR_STAMPS_PER_TICK;
    const onr_tracker *acks = &controller->remote.acks;
    if (!onr_reader_is_done(reader) || length == 0 || length > acks->window ||
        from + length > acks->tick || from <= controller->outage.from) {
        return;
    }
    controller->outage = (onr_outage){from, from + length, (double)from + overrun};
}

bool onr_find_outage(const onr_controller *controller, const onr_observed *observed, double moment,
                     onr_outage *found) {
    const onr_remote *remote = &controller->remote;
    uint64_t acked = remote->acks.acked.newest;
    /* The acks came with the action, or after it, so they are all that the client had. */
    if (acked > controller->outage.from && moment > (double)acked &&
        onr_lacks_all_after(remote, observed, acked)) {
        *found = (onr_outage){acked, 0, INFINITY};
        return true;
    }
    *found = controller->outage;
    return found->from && moment > (double)found->from &&
           moment < found->mended + remote->acks.window / 2.0;
}
