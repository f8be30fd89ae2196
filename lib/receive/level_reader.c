/* Applies the server's messages about the level.
 *
 * A message is kept as it came, and read as it is polled, since the game may load another level in
 * between. One that spawns or ends many actors takes a step for each, and stays first in the queue.
 */
#include "receive/level_reader.h"

#include "actors/events.h"
#include "actors/level.h"
#include "actors/lifetime.h"
#include "actors/report.h"
#include "base/text.h"
#include "receive/timeline.h"
#include "receive/updates.h"
#include "wire/level_news.h"

typedef struct level_task {
    onr_task task;
    onr_receiver *receiver;
    onr_reader reader;
    onrep_actor first;  /* of the level that it is about */
    uint64_t sent_tick; /* for the ages of spawns */
    uint32_t rank, end; /* what is left of the present run of ranks */
    bool is_reported;   /* the actor at `rank` has had its last OnReps */
    uint8_t bytes[];
} level_task;

static void release_task(onr_registry *registry, onr_task *task) {
    level_task *work = (level_task *)task;
    size_t size = sizeof *work + work->reader.size;
    if (task->type) return; /* it goes on */
    work->receiver->unpolled_bytes -= size;
    onr_free(registry->heap, work, size);
}

static void go_on(onr_registry *registry, level_task *work, const onr_task_type *type) {
    work->task.type = type;
    onr_list_insert(&registry->events.inbox, NULL, &work->task.node);
}

static bool is_well_formed(const level_task *work) {
    if (onr_reader_is_done(&work->reader)) return true;
    onr_fault_malformed(work->receiver, ONR_LEVEL);
    return false;
}

/* NULL once the game has loaded another. */
static onr_level *level_of(const onr_registry *registry, const level_task *work) {
    onr_level *level = registry->level;
    return level && level->first && level->first == work->first ? level : NULL;
}

/* Moves `rank` and `end` to the message's next run of ranks. False after the last. */
static bool get_run(level_task *work, const onr_level *level) {
    onr_rank_run run = {work->rank, work->end};
    if (!onr_get_rank_run(&work->reader, &run, level->count)) return false;
    work->rank = run.first;
    work->end = run.end;
    return true;
}

static onr_actor *create_mirror(onr_registry *registry, const onr_level *level, uint32_t rank) {
    const onr_placement *placement = &level->placements[rank];
    const onr_layout *layout = &placement->type->state;
    onr_image image = {.tick = level->tick, .lanes = placement->lanes, .blobs = placement->blobs};
    onr_actor *actor = onr_mirror_spawn(registry, placement->type, level->first + rank, &image);
    if (!actor) return NULL;
    actor->flags |= ONR_ACTOR_PLACED | ONR_ACTOR_DORMANT;
    actor->user = placement->user;
    /* Members that are not declared are as placed, and fields as they would have travelled. */
    memcpy(actor->state, placement->state, layout->struct_size);
    for (uint32_t i = 0; i < layout->field_count; i++)
        onr_copy_field(&layout->fields[i], actor->state, actor->mirror->expected);
    return actor;
}

static bool run_spawns(onr_registry *registry, onr_task *task);
static const onr_task_type spawns_task = {.run = run_spawns, .release = release_task};

static bool run_spawns(onr_registry *registry, onr_task *task) {
    level_task *work = (level_task *)task;
    const onr_level *level = level_of(registry, work);
    if (!level || work->rank == level->count) return false;
    uint32_t rank = work->rank++;
    if (registry->stats.actors >= registry->max_actors && !onr_has_rank(level->gone, rank)) {
        onr_fault_for_actors(work->receiver);
        return false;
    }
    go_on(registry, work, &spawns_task);
    if (onr_has_rank(level->gone, rank) || onr_find_any(registry, level->first + rank))
        return false;
    onr_actor *actor = create_mirror(registry, level, rank);
    if (!actor) {
        registry->has_failed = true;
        work->rank = level->count;
        return false;
    }
    uint64_t now = ONR_MAX(work->receiver->newest.tick, work->sent_tick);
    onr_begin_report(registry, actor, ONREP_EVENT_IS_INITIAL);
    onr_give_event(registry, ONREP_EVENT_SPAWN, actor)->age =
        (double)(now - level->tick) / work->receiver->work->tick_rate;
    return true;
}

static bool run_open(onr_registry *registry, onr_task *task) {
    level_task *work = (level_task *)task;
    onr_level *level = registry->level;
    onr_level_opening opening = onr_get_level_opening(&work->reader);
    /* It may answer what the client said before it loaded its present level. */
    if (!level || level->hash != opening.hash ||
        opening.ready_count < work->receiver->level_ready_count) {
        return false;
    }
    level->tick = opening.load_tick;
    work->sent_tick = opening.sent_tick;
    onr_hear_tick(work->receiver, opening.sent_tick);
    if (level->first || opening.placed_before + level->count >= ONR_HANDLE_PLACED)
        onr_reader_fail(&work->reader);
    while (get_run(work, level)) {
        for (; work->rank < work->end; work->rank++) onr_add_rank(level->gone, work->rank);
    }
    if (!is_well_formed(work)) return false;
    work->first = level->first = ONR_HANDLE_PLACED | opening.placed_before;
    work->rank = 0;
    go_on(registry, work, &spawns_task);
    return false;
}

static bool run_endings(onr_registry *registry, onr_task *task);
static const onr_task_type endings_task = {.run = run_endings, .release = release_task};

/* As at any despawn, predictions give way to the server's state first. */
static void end_actor(onr_registry *registry, level_task *work, onr_level *level) {
    onr_actor *actor = onr_find(registry, level->first + work->rank);
    bool is_here = actor && actor->mirror;
    work->is_reported = is_here && !work->is_reported;
    if (work->is_reported) {
        onr_mirror_end_predictions(registry, actor, ONR_ALL_PREDICTIONS);
        onr_begin_report(registry, actor, 0);
        return;
    }
    onr_add_rank(level->gone, work->rank++);
    if (is_here) onr_destroy(registry, actor, ONREP_REASON_DESTROYED);
}

static bool run_endings(onr_registry *registry, onr_task *task) {
    level_task *work = (level_task *)task;
    if (!work->first && registry->level) work->first = registry->level->first;
    onr_level *level = level_of(registry, work);
    if (!level) return false;
    if (work->rank < work->end || get_run(work, level)) {
        end_actor(registry, work, level);
        go_on(registry, work, &endings_task);
    } else {
        is_well_formed(work);
    }
    return false;
}

static bool run_clear(onr_registry *registry, onr_task *task) {
    if (is_well_formed((level_task *)task))
        onr_clear_level(registry, registry->level, ONREP_REASON_UNREADY);
    return false;
}

static bool run_other(onr_registry *registry, onr_task *task) {
    level_task *work = (level_task *)task;
    onr_receiver *receiver = work->receiver;
    onr_other_level other;
    onr_get_other_level(&work->reader, &other);
    if (!is_well_formed(work) || other.hash == onr_level_hash(registry)) return false;
    /* The message has been read, and is longer than the name. */
    onr_copy_printable((char *)work->bytes, work->reader.size, other.name, other.name_size);
    onrep_event *event = onr_give_event(registry, ONREP_EVENT_LEVEL, NULL);
    event->peer = receiver->peer;
    event->text = (const char *)work->bytes;
    return true;
}

void onr_queue_level_news(onr_receiver *receiver, onr_reader *reader) {
    static const onr_task_type types[] = {
        [ONR_LEVEL_OPEN] = {.run = run_open, .release = release_task},
        [ONR_LEVEL_GONE] = {.run = run_endings, .release = release_task},
        [ONR_LEVEL_CLEAR] = {.run = run_clear, .release = release_task},
        [ONR_LEVEL_OTHER] = {.run = run_other, .release = release_task}};
    onr_level_news news = onr_get_level_news(reader);
    if (onr_reader_failed(reader)) return;
    if (news == ONR_LEVEL_OPEN) {
        onr_reader ahead = *reader;
        receiver->first_placed = ONR_HANDLE_PLACED | onr_get_level_opening(&ahead).placed_before;
    }
    level_task *work = onr_alloc(receiver->work->heap, sizeof *work + reader->size);
    if (!work) {
        onr_fault_for_memory(receiver);
        return;
    }
    *work = (level_task){.task.type = &types[news], .receiver = receiver, .reader = *reader};
    work->reader.bytes = memcpy(work->bytes, reader->bytes, reader->size);
    reader->bits = reader->size * 8;
    receiver->unpolled_bytes += sizeof *work + reader->size;
    onr_cue_desc cue = {.type = ONR_CUE_RELIABLE,
                        .tick = onr_message_tick(receiver),
                        .bytes = sizeof *work + reader->size};
    if (news == ONR_LEVEL_GONE && onr_add_cue(receiver, &work->task, &cue)) return;
    /* Any other news divides all that came before it from all that follows. */
    onr_release_all_cues(receiver);
    onr_queue(&receiver->work->registry->events.inbox, &work->task, &types[news]);
    if (news == ONR_LEVEL_GONE && !receiver->first_despawn) receiver->first_despawn = &work->task;
}
