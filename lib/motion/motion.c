/* Ties the parts of motion to a world's frame, and keeps its time. */
#include "motion/motion.h"

#include <math.h>

#include "actors/events.h"
#include "codec/absolute.h"
#include "motion/inputs.h"
#include "motion/steps.h"
#include "motion/view.h"
#include "motion/writes.h"

enum { EARLY_PINGS = 200, PING_BITS = 32, SERVER_TIME_ORDER = 24, MAX_COUNTED_LOSSES = 4 };
enum { FRAME_ORDER = 4, PINGS_IN_STEP = 4 };

#define EARLY_PING_INTERVAL (ONR_SECOND / 20)
#define PING_INTERVAL (ONR_SECOND / 10)
#define MAX_ROUND_TRIP (10 * ONR_SECOND)
#define LONGEST_SERVER_FRAME 0.25
#define WARNING_INTERVAL (ONR_SECOND / 2)
#define WARNING_BURST (4 * WARNING_INTERVAL)
#define MAX_DRAG 0.08
#define DRAG_PER_TICK 0.02
#define MAX_UNHEARD_SECONDS 0.25 /* by which views run on while the server is silent */

/* The share of frames for which a view may have to extrapolate. */
#define BEARABLE_LOSS 0.01

static void close_track(onr_registry *registry, onr_actor *actor) {
    onr_close_look(registry->heap, actor);
    onr_close_inputs(registry->heap, actor);
    onr_close_writes(registry->heap, actor);
    onr_free(registry->heap, actor->track, sizeof *actor->track);
}

bool onr_motion_open(onr_motion *motion) {
    onr_heap *heap = motion->work->heap;
    onr_registry *registry = motion->work->registry;
    registry->close_track = close_track;
    motion->stats.size = sizeof motion->stats;
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        const onr_class *type = &registry->schema->classes[id];
        bool is_driven = type->desc->input || type->motion & ONREP_OWNER_WRITTEN;
        onr_driven_class driven = {.id = id};
        if (is_driven && !ONR_PUSH(heap, &motion->driven_classes, driven)) return false;
        if (!is_driven && !type->motion) continue;
        motion->has_smooth_class |= (type->motion & ONREP_INTERPOLATE) != 0;
        motion->has_written_class |= (type->motion & ONREP_OWNER_WRITTEN) != 0;
        motion->struct_bytes = ONR_MAX(motion->struct_bytes, type->state.struct_size);
        motion->struct_bytes = ONR_MAX(motion->struct_bytes, type->input.struct_size);
        motion->wants_clock = true;
    }
    if (!motion->wants_clock) return true;
    motion->scratch[0] = onr_alloc_zeroed(heap, motion->struct_bytes);
    motion->scratch[1] = onr_alloc_zeroed(heap, motion->struct_bytes);
    motion->event_data = onr_alloc_zeroed(heap, motion->struct_bytes);
    motion->rewound = onr_alloc_zeroed(heap, motion->struct_bytes);
    return motion->scratch[0] && motion->scratch[1] && motion->event_data && motion->rewound;
}

void onr_motion_close(onr_motion *motion) {
    if (!motion->work) return;
    onr_heap *heap = motion->work->heap;
    onr_let_go(motion->work->registry, motion->stepper.actor);
    ONR_RELEASE(heap, &motion->driven_classes);
    onr_free(heap, motion->scratch[0], motion->struct_bytes);
    onr_free(heap, motion->scratch[1], motion->struct_bytes);
    onr_free(heap, motion->event_data, motion->struct_bytes);
    onr_free(heap, motion->rewound, motion->struct_bytes);
}

onr_track *onr_track_of(onr_motion *motion, onr_actor *actor) {
    if (!actor->track) actor->track = onr_alloc_zeroed(motion->work->heap, sizeof(onr_track));
    return actor->track;
}

onr_remote *onr_controller_of(const onr_motion *motion, const onr_actor *actor) {
    const onr_registry *registry = motion->work->registry;
    if (!onr_replicates(actor) || onr_is_local_peer(registry, actor->owner)) return NULL;
    return (onr_remote *)onr_find_peer(registry, actor->owner);
}

const onr_arrival *onr_arrival_of(const onr_motion *motion, const onr_actor *actor) {
    const onr_arrival *arrival = onr_arrival_at(motion->receiver, actor->mirror->slot);
    return arrival && arrival->handle == actor->handle && arrival->type == actor->type ? arrival
                                                                                       : NULL;
}

double onr_period_of(const onr_motion *motion, const onr_class *type) {
    double rate = type->desc->update_rate;
    return rate > 0 ? fmax(1, motion->work->tick_rate / rate) : 1;
}

uint32_t onr_restore_fields(const onr_layout *layout, uint32_t flags, const uint32_t *lanes,
                            void *data) {
    uint32_t faults = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!flags || field->desc->flags & flags)
            faults |= onr_restore(field, lanes + field->first, field->lane_count, data);
    }
    return faults;
}

/* ---- Time ---- */

static double seconds_now(const onr_motion *motion) {
    return onr_seconds_of(motion->work->now);
}

double onr_server_moment(onr_motion *motion) {
    if (!motion->receiver) return motion->own_moment;
    const onr_receiver *receiver = motion->receiver;
    double rate = motion->work->tick_rate;
    double reached = (double)ONR_MAX(receiver->newest.tick, receiver->stream_tick) / rate;
    return onr_clock_read(&motion->clock, seconds_now(motion), reached) * rate;
}

/* The next frame is a tick away, and further by each one that is likely to be lost on the way. */
static double frames_to_wait(const onr_motion *motion) {
    if (motion->frame_loss <= BEARABLE_LOSS) return 1;
    return fmin(log(BEARABLE_LOSS) / log(fmin(motion->frame_loss, 0.5)) + 0.25, MAX_COUNTED_LOSSES);
}

void onr_note_lateness(const onr_motion *motion, onr_playout *playout, double stamp) {
    if (!motion->cadence.has_stalled || playout->samples == 0)
        onr_playout_sample(playout, stamp, seconds_now(motion));
}

void onr_motion_set_time(onr_motion *motion, double own_moment) {
    double rate = motion->work->tick_rate;
    onr_cadence_see(&motion->cadence, seconds_now(motion));
    motion->own_moment = fmax(motion->own_moment, own_moment);
    if (!motion->receiver) {
        motion->view_moment = fmax(motion->own_moment - 1, 0);
    } else if (motion->wants_clock) {
        double wait = frames_to_wait(motion) * fmax(motion->server_stride, 1) / rate;
        double shown = onr_playout_read(&motion->playout, seconds_now(motion), wait,
                                        motion->heard_time + MAX_UNHEARD_SECONDS);
        motion->view_moment = fmax(motion->view_moment, shown * rate);
        motion->work->view_stamp = (uint64_t)(motion->view_moment * ONR_STAMPS_PER_TICK + 0.5);
        onr_server_moment(motion);
    }
}

/* A tick without a frame is no loss unless a datagram is missing too: the world may be at rest. */
static void count_losses(onr_motion *motion, onr_landmark frame) {
    onrep_peer_stats link = {0};
    onr_link_stats(motion->connection->link, &link);
    double missing = (double)(frame.packet - motion->newest_frame.packet) -
                     (double)(link.datagrams_received - motion->datagrams);
    double lost = fmax(0, fmin((double)(frame.tick - motion->newest_frame.tick - 1), missing));
    motion->datagrams = link.datagrams_received;
    /* No delay would hide a longer outage. */
    if (lost <= MAX_COUNTED_LOSSES)
        motion->frame_loss += (lost - motion->frame_loss * (lost + 1)) / 256;
}

void onr_motion_see_frames(onr_motion *motion) {
    onr_landmark frame = motion->receiver->newest;
    if (!motion->wants_clock || frame.tick <= motion->newest_frame.tick) return;
    double time = (double)frame.tick / motion->work->tick_rate;
    count_losses(motion, frame);
    motion->newest_frame = frame;
    motion->heard_time = fmax(motion->heard_time, time);
    onr_note_lateness(motion, &motion->playout, time);
}

double onr_motion_drag(onr_motion *motion) {
    if (motion->surplus == 0) return 0;
    double drag = motion->surplus * DRAG_PER_TICK / onr_rate_scale(motion);
    motion->surplus *= 1 - 0.1 / onr_rate_scale(motion); /* it ends if the server falls silent */
    return fmax(-MAX_DRAG, fmin(MAX_DRAG, drag));
}

/* ---- Notes ---- */

onr_writer *onr_begin_note(onr_motion *motion, onr_note_type type) {
    onr_writer *note = onr_begin_message(motion->work, ONR_NOTE);
    onr_put(note, type, ONR_NOTE_BITS);
    return note;
}

void onr_warn_of_note(onr_motion *motion, onr_actor *actor, const char *what) {
    onr_time now = motion->work->now;
    onr_track *track = actor->track;
    if (track->warned_until - now >= WARNING_BURST) return;
    track->warned_until = ONR_MAX(track->warned_until, now) + WARNING_INTERVAL;
    onrep_event about = onr_make_event(motion->work->registry, 0, actor);
    about.peer = actor->owner;
    onr_warn(
        motion->work->registry, about, ONREP_ERROR_VALUE,
        "class \"%s\": its owner's %s was dropped: it is malformed, out of range or not finite",
        actor->type->desc->name, what);
}

static void send_ping(onr_motion *motion) {
    onr_time now = motion->work->now;
    if (now < motion->next_ping) return;
    onr_time interval = motion->pings++ < EARLY_PINGS ? EARLY_PING_INTERVAL : PING_INTERVAL;
    /* Every so often one is a frame late, so that they meet each part of the server's frames. */
    motion->next_ping =
        now + interval + (motion->pings % PINGS_IN_STEP ? -ONR_MILLISECOND : ONR_MILLISECOND);
    onr_put(onr_begin_note(motion, ONR_NOTE_TIME), onr_low_bits((uint64_t)now, PING_BITS),
            PING_BITS);
    onr_send_note(motion->work, motion->connection);
}

static void answer_ping(onr_motion *motion, onr_remote *remote, onr_reader *reader) {
    uint64_t echo = onr_get(reader, PING_BITS);
    /* One a frame, however many it asks for. */
    if (!onr_reader_is_done(reader) || motion->work->now < remote->next_answer) return;
    remote->next_answer = motion->work->now + ONR_MILLISECOND;
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_TIME);
    onr_put(note, echo, PING_BITS);
    /* Halfway between the question's arrival and now. */
    double time =
        motion->own_moment / motion->work->tick_rate - onr_cadence_wait(&motion->cadence) / 2;
    onr_put_golomb(note, (uint64_t)onr_time_of(fmax(time, 0)), SERVER_TIME_ORDER);
    onr_put_golomb(note, (uint64_t)(onr_time_of(motion->cadence.length) / ONR_MILLISECOND),
                   FRAME_ORDER);
    onr_send_note(motion->work, &remote->connection);
}

static void take_answer(onr_motion *motion, onr_reader *reader) {
    onr_time now = motion->work->now;
    onr_time round_trip =
        (onr_time)onr_low_bits((uint64_t)now - onr_get(reader, PING_BITS), PING_BITS);
    double server_time = onr_seconds_of((onr_time)onr_get_golomb(reader, SERVER_TIME_ORDER));
    double server_frame = (double)onr_get_golomb(reader, FRAME_ORDER) / 1000;
    if (!onr_reader_is_done(reader) || round_trip > MAX_ROUND_TRIP) return;
    motion->server_stride = fmin(server_frame, LONGEST_SERVER_FRAME) * motion->work->tick_rate;
    onr_clock_sample(&motion->clock, onr_seconds_of(now - round_trip), server_time,
                     &motion->cadence);
    motion->heard_time = fmax(motion->heard_time, server_time);
    /* While no frames come, these keep the views' delay current. */
    if (server_time * motion->work->tick_rate - (double)motion->newest_frame.tick >
        MAX_COUNTED_LOSSES * fmax(motion->server_stride, 1))
        onr_note_lateness(motion, &motion->playout, server_time);
}

void onr_motion_take_note(onr_motion *motion, onr_remote *remote, onr_reader *reader) {
    uint64_t type = onr_get(reader, ONR_NOTE_BITS);
    if (type == ONR_NOTE_TIME) {
        if (remote) answer_ping(motion, remote, reader);
        if (!remote) take_answer(motion, reader);
        return;
    }
    onr_actor *actor = onr_find(motion->work->registry, onr_get_handle(reader));
    /* Ownership may have moved while the note was on its way. */
    if (!actor || (remote ? onr_controller_of(motion, actor) != remote : !onr_is_autonomous(actor)))
        return;
    if (type == ONR_NOTE_INPUT && actor->type->desc->input) {
        if (remote) onr_take_inputs(motion, actor, reader);
        if (!remote) onr_take_outcome(motion, actor, reader);
    } else if (type == ONR_NOTE_WRITE && actor->type->motion & ONREP_OWNER_WRITTEN) {
        if (remote) onr_take_write(motion, actor, reader);
        if (!remote) onr_take_write_ack(actor, reader);
    }
}

/* ---- A frame ---- */

/* Those of the local player that go to another machine. */
static void visit_own_actors(onr_motion *motion, void (*visit)(onr_motion *, onr_actor *)) {
    const onr_peer *player = motion->work->registry->local_peer;
    for (onr_node *node = player ? player->actors.first : NULL; node; node = node->next) {
        onr_actor *actor = ONR_CONTAINER(node, onr_actor, owner_node);
        if (!(actor->flags & ONR_ACTOR_DEAD) && (onr_is_autonomous(actor) || onr_replicates(actor)))
            visit(motion, actor);
    }
}

void onr_motion_send(onr_motion *motion) {
    const onr_receiver *receiver = motion->receiver;
    if (receiver) {
        if (!motion->wants_clock || !receiver->peer || !motion->connection->is_open) return;
        send_ping(motion);
        if (motion->driven_classes.count > 0) visit_own_actors(motion, onr_send_inputs);
    }
    if (motion->has_written_class) visit_own_actors(motion, onr_send_write);
}

void onr_motion_begin_tick(onr_motion *motion) {
    if (motion->has_written_class) visit_own_actors(motion, onr_see_frames_write);
    onr_begin_steps(motion);
}

void onr_motion_settle_tick(onr_motion *motion) {
    if (motion->has_written_class) visit_own_actors(motion, onr_see_ticks_write);
}

void onr_motion_end_tick(onr_motion *motion) {
    const onr_registry *registry = motion->work->registry;
    if (motion->has_written_class) visit_own_actors(motion, onr_restore_hosts_write);
    if (motion->has_smooth_class) onr_record_local_looks(motion);
    for (uint32_t i = 0; motion->sender && i < motion->driven_classes.count; i++) {
        onr_node *node = registry->by_class[motion->driven_classes.items[i].id].first;
        for (; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            onr_remote *remote = actor->track ? onr_controller_of(motion, actor) : NULL;
            if (!remote || actor->flags & ONR_ACTOR_DEAD) continue;
            onr_send_outcome(motion, actor, remote);
            onr_send_write_ack(motion, actor, remote);
        }
    }
}
