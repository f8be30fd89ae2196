/* The clock of playback, and the order in which it queues things. */
#include "replay/playback.h"

#include <math.h>

#include "actors/events.h"
#include "receive/timeline.h"
#include "receive/updates.h"
#include "replay/winding.h"
#include "session/peer_events.h"

/* A clock that adds a tick's length in floating point must show exactly one tick more. */
#define TICK_MARGIN 0.01

/* Playback waits for a game that does not poll. */
#define MOST_UNPOLLED_BYTES ((size_t)32 << 20)

static onr_client *client_of(const onr_playback *playback) {
    return playback->projector.client;
}

static onr_list *inbox_of(const onr_playback *playback) {
    return &client_of(playback)->context->registry->events.inbox;
}

static bool run_recorded_join(onr_registry *registry, onr_task *task) {
    onr_client *client = ONR_CONTAINER(task, onr_client, joined_task);
    client->player.state = ONR_PEER_JOINED;
    registry->local_peer = &client->player;
    return onr_give_peer_event(registry, ONREP_EVENT_PEER_JOINED, &client->player);
}

static bool open_recordings_schema(onr_playback *playback, const onr_file_header *header,
                                   onrep_error *error) {
    onr_receiver *receiver = &client_of(playback)->receiver;
    const onr_registry *registry = receiver->work->registry;
    onr_translator *translator =
        onr_open_file_schema(registry->heap, header, registry->schema, error);
    if (!translator) return false;
    bool is_same = translator->theirs->hash == registry->schema->hash;
    if (is_same) onr_translator_destroy(translator);
    if ((is_same || onr_receive_through(receiver, translator)) &&
        onr_open_entry_reader(&playback->projector.reader, registry->heap,
                              onr_coded_schema(receiver), registry->max_actors))
        return true;
    onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
    return false;
}

static bool take_recordings_header(void *context, const onr_file_header *header,
                                   onrep_error *error) {
    static const onr_task_type joined_task = {.run = run_recorded_join};
    onr_playback *playback = context;
    onr_client *client = client_of(playback);
    if (!open_recordings_schema(playback, header, error)) return false;
    client->context->motion->has_every_tick = !header->is_from_client;
    client->context->work->tick_rate = header->tick_rate;
    client->context->status = ONREP_STATUS_ONLINE;
    client->receiver.window = onr_window_of(header->tick_rate);
    client->receiver.peer = client->player.handle = header->peer;
    client->player.player_id = header->player_id;
    if (header->peer) onr_queue(inbox_of(playback), &client->joined_task, &joined_task);
    return true;
}

onr_playback *onr_create_playback(onr_client *client) {
    onr_context *context = client->context;
    onr_playback *playback = onr_alloc_zeroed(context->heap, sizeof *playback);
    if (!playback) return NULL;
    playback->projector.client = client;
    playback->reel = (onr_reel){
        .heap = context->heap, .take_header = take_recordings_header, .context = playback};
    playback->speed = 1;
    playback->is_on_timeline = client->receiver.timeline != NULL;
    onr_close_timeline(&client->receiver);
    context->motion->is_played_back = true;
    context->status = ONREP_STATUS_CONNECTING;
    return playback;
}

void onr_stop_playback(onr_playback *playback) {
    if (!playback) return;
    for (onr_node *node; (node = playback->held.first) != NULL;) {
        onr_task *task = ONR_CONTAINER(node, onr_task, node);
        const onr_task_type *type = task->type;
        ONR_ASSERT(type);
        onr_list_remove(&playback->held, node);
        task->type = NULL;
        if (type->release) type->release(client_of(playback)->context->registry, task);
    }
    playback->is_holding = false;
}

void onr_destroy_playback(onr_playback *playback) {
    if (!playback) return;
    onr_heap *heap = playback->reel.heap;
    onr_close_entry_reader(&playback->projector.reader);
    ONR_RELEASE(heap, &playback->projector.endings);
    onr_release_reel(&playback->reel);
    onr_free(heap, playback, sizeof *playback);
}

/* ---- Playing ---- */

/* A fault ends it as it would a connection. */
static bool is_playing(onr_playback *playback) {
    onr_client *client = client_of(playback);
    const onrep_error *error = &playback->projector.reader.error;
    const onr_receive_fault *fault = &client->receiver.fault;
    if (error->code != ONREP_OK) {
        onr_end_client(
            client, error->code == ONREP_ERROR_FILE ? ONREP_REASON_PROTOCOL : ONREP_REASON_MEMORY,
            error->message);
    } else if (fault->reason) {
        onr_end_client(client, fault->reason, fault->text.message);
    } else if (client->context->registry->has_failed) {
        onr_end_client(client, ONREP_REASON_MEMORY, "memory ran out for playback");
    }
    return playback->has_begun && client->context->status == ONREP_STATUS_ONLINE;
}

uint64_t onr_played_tick(const onr_playback *playback) {
    return (uint64_t)(playback->is_on_timeline ? playback->moment : ceil(playback->moment));
}

static void show_moment(onr_playback *playback, double moment) {
    playback->moment = fabs(moment - round(moment)) < TICK_MARGIN ? round(moment) : moment;
    client_of(playback)->context->motion->view_moment = playback->moment;
}

static void move_on_from(onr_playback *playback, double moment) {
    show_moment(playback, moment);
    playback->base_moment = moment;
    playback->base_time = client_of(playback)->context->work->now;
}

static void move_tasks(onr_list *from, onr_node *first, onr_list *to) {
    for (onr_node *node = first, *next; node; node = next) {
        next = node->next;
        onr_list_remove(from, node);
        onr_list_append(to, node);
    }
}

static void hold_delta(onr_playback *playback, const onr_read_part *part) {
    onr_projector *projector = &playback->projector;
    onr_receiver *receiver = &client_of(playback)->receiver;
    onr_list *inbox = inbox_of(playback);
    onr_node *last = inbox->last;
    receiver->message_count++; /* so that no update that is due is replaced by one that is not */
    onr_begin_entries(&projector->reader, part->body, part->tick);
    for (onr_entry entry; !receiver->fault.reason && onr_next_entry(&projector->reader, &entry);)
        onr_project_entry(projector, &entry);
    move_tasks(inbox, last ? last->next : inbox->first, &playback->held);
    playback->is_holding = true;
}

static void queue_seek(onr_playback *playback, bool shows_from_keyframe);

/* False if there is none to read, or not yet. */
static bool read_next_part(onr_playback *playback) {
    onr_reel_cursor next = playback->cursor;
    onr_read_part part;
    if (!onr_next_reel_part(&playback->reel, &next, &part)) return false;
    if (part.type == ONR_PART_RESTART) {
        if (part.tick > onr_played_tick(playback)) return false;
        playback->cursor = (onr_reel_cursor){.segment = next.segment};
        queue_seek(playback, true);
        return false;
    }
    playback->cursor = next;
    if (part.type == ONR_PART_DELTA) {
        hold_delta(playback, &part);
    } else {
        onr_forget_steps(&playback->projector.reader.cast);
    }
    return true;
}

static void play_to_moment(onr_playback *playback) {
    onr_receiver *receiver = &client_of(playback)->receiver;
    onr_cast *cast = &playback->projector.reader.cast;
    cast->work = 0;
    while (is_playing(playback) && !playback->seek_task.type) {
        if (playback->is_holding) {
            if (playback->cursor.tick > onr_played_tick(playback)) return;
            receiver->stream_tick = playback->cursor.tick;
            move_tasks(&playback->held, playback->held.first, inbox_of(playback));
            onr_project_endings(&playback->projector);
            playback->is_holding = false;
        } else if (cast->work > ONR_AMPLE_CAST_WORK ||
                   (receiver->unpolled_bytes > MOST_UNPOLLED_BYTES && inbox_of(playback)->first)) {
            if (onr_played_tick(playback) > playback->cursor.tick)
                move_on_from(playback, (double)playback->cursor.tick);
            return;
        } else if (!read_next_part(playback)) {
            return;
        }
    }
}

void onr_advance_playback(onr_playback *playback) {
    if (!is_playing(playback)) return;
    const onr_workspace *work = client_of(playback)->context->work;
    double moment = playback->base_moment + onr_seconds_of(work->now - playback->base_time) *
                                                work->tick_rate * playback->speed;
    if (moment > (double)playback->reel.last_tick + TICK_MARGIN) {
        move_on_from(playback, (double)playback->reel.last_tick);
    } else {
        show_moment(playback, moment);
    }
    play_to_moment(playback);
}

void onr_set_playback_speed(onr_playback *playback, double speed) {
    move_on_from(playback, playback->moment);
    playback->speed = speed;
}

/* ---- Seeking ---- */

static bool run_seek(onr_registry *registry, onr_task *task) {
    onr_playback *playback = ONR_CONTAINER(task, onr_playback, seek_task);
    onr_projector *projector = &playback->projector;
    onr_receiver *receiver = &client_of(playback)->receiver;
    (void)registry;
    if (!is_playing(playback)) return false;
    onr_stop_playback(playback);
    onr_clear_projection(projector);
    if (playback->shows_from_keyframe) {
        projector->reader.cast.work = 0;
        onr_read_keyframe(&projector->reader, &playback->reel, &playback->cursor);
    } else {
        playback->cursor = onr_wind_to(&projector->reader, &playback->reel, playback->cursor.tick);
    }
    if (!is_playing(playback)) return false;
    receiver->stream_tick = playback->cursor.tick;
    onr_project_cast(projector);
    play_to_moment(playback);
    onr_queue_synced(receiver, receiver->ready_count);
    return false;
}

/* Until it runs, the cursor names its keyframe, or else only its tick. */
static void queue_seek(onr_playback *playback, bool shows_from_keyframe) {
    static const onr_task_type seek_task = {.run = run_seek};
    playback->shows_from_keyframe = shows_from_keyframe;
    if (!playback->seek_task.type) onr_queue(inbox_of(playback), &playback->seek_task, &seek_task);
}

void onr_seek_playback(onr_playback *playback, uint64_t tick) {
    tick = ONR_MAX(tick, playback->reel.segments.items[0].tick);
    playback->cursor = (onr_reel_cursor){.tick = ONR_MIN(tick, playback->reel.last_tick)};
    move_on_from(playback, (double)playback->cursor.tick);
    queue_seek(playback, false);
}

onrep_result onr_feed_playback(onr_playback *playback, const uint8_t *bytes, uint64_t size) {
    onrep_result result = onr_feed_reel(&playback->reel, bytes, size);
    if (!playback->has_begun && playback->reel.segments.count > 0) {
        playback->has_begun = true;
        move_on_from(playback, (double)playback->reel.segments.items[0].tick);
        queue_seek(playback, true);
    }
    play_to_moment(playback);
    return result;
}

void onr_playback_polled(onr_playback *playback, const onrep_event *event) {
    is_playing(playback);
    if (!event || event->type != ONREP_EVENT_SPAWN) return;
    onr_actor *actor = onr_find(client_of(playback)->context->registry, event->actor);
    if (actor && actor->mirror) onr_bind_placed(&playback->projector, actor);
}

/* Placed actors have yet to spawn if this is the answer to the event. */
void onr_playback_has_level(onr_playback *playback) {
    const onr_registry *registry = client_of(playback)->context->registry;
    onr_bind_level(&playback->projector);
    if (playback->has_begun && !playback->seek_task.type &&
        registry->events.event.type != ONREP_EVENT_LEVEL)
        onr_seek_playback(playback, onr_played_tick(playback));
}
