/* Writes the messages about the level. */
#include "send/watches.h"

#include <stdlib.h>

#include "actors/level.h"
#include "send/departures.h"
#include "wire/level_news.h"

static onr_writer *begin_level_news(onr_workspace *work, onr_level_news news) {
    onr_writer_rewind(&work->message, 0);
    onr_put_level_news(&work->message, news);
    return &work->message;
}

static void add_notice(onr_sender *sender, onr_remote *remote, onr_notice_type type,
                       const onr_writer *message) {
    if (!onr_add_notice(sender->work->heap, &remote->notices, type, message))
        onr_drop_for_memory(&remote->connection);
}

/* The first rank from `rank` on that is gone, or is not, or else the level's count. */
static uint32_t seek_rank(const onr_level *level, uint32_t rank, bool is_gone) {
    for (; rank < level->count; rank = (rank / 64 + 1) * 64) {
        uint64_t bits = (is_gone ? level->gone[rank / 64] : ~level->gone[rank / 64]) >> rank % 64;
        if (bits) return ONR_MIN(rank + onr_lowest_bit(bits), level->count);
    }
    return level->count;
}

static onr_writer *write_opening(onr_workspace *work, const onr_remote *remote) {
    const onr_level *level = work->registry->level;
    onr_writer *message = begin_level_news(work, ONR_LEVEL_OPEN);
    onr_put_level_opening(message, &(onr_level_opening){remote->watch.ready_count, level->hash,
                                                        level->first - ONR_HANDLE_PLACED,
                                                        level->tick, work->registry->tick});
    onr_rank_run run = {0, 0};
    while ((run.first = seek_rank(level, run.end, true)) < level->count) {
        uint32_t previous_end = run.end;
        run.end = seek_rank(level, run.first, false);
        onr_put_rank_run(message, run, previous_end);
    }
    onr_end_rank_runs(message);
    return message;
}

void onr_start_watch(onr_sender *sender, onr_remote *remote) {
    remote->watch.started_count = remote->watch.ready_count;
    remote->watch.awaits_synced = true;
    remote->level.is_open = sender->work->registry->level != NULL;
    add_notice(sender, remote, ONR_NOTICE_START,
               remote->level.is_open ? write_opening(sender->work, remote) : NULL);
    if (onr_has_too_many_watches(&remote->notices)) {
        onr_drop(&remote->connection, ONREP_REASON_TOO_SLOW,
                 "the client has become ready over a hundred times without catching up");
    }
}

void onr_stop_watch(onr_sender *sender, onr_remote *remote) {
    /* One bit tells the stale observers from the others, so those of an earlier watch go first. */
    if (remote->watch.has_stale) onr_part_stale(sender, remote, &(uint64_t){UINT64_MAX});
    remote->watch.has_stale = true;
    remote->watch.next_stale = 0;
    remote->watch.stopped_tick = sender->work->registry->tick;
    remote->watch.awaits_synced = false;
    add_notice(sender, remote, ONR_NOTICE_END,
               remote->level.is_open ? begin_level_news(sender->work, ONR_LEVEL_CLEAR) : NULL);
    remote->level.is_open = false;
}

void onr_note_gone_rank(onr_sender *sender, onr_remote *remote, uint32_t rank) {
    sender->has_gone_ranks = true;
    if (remote->level.is_open && !ONR_PUSH(sender->work->heap, &remote->level.gone, rank))
        onr_drop_for_memory(&remote->connection);
}

static int compare_ranks(const void *left, const void *right) {
    const uint32_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static void tell_remote_of_gone(onr_sender *sender, onr_remote *remote) {
    const uint32_t *ranks = remote->level.gone.items;
    uint32_t count = remote->level.gone.count, previous_end = 0;
    onr_writer *message = begin_level_news(sender->work, ONR_LEVEL_GONE);
    qsort(remote->level.gone.items, count, sizeof *ranks, compare_ranks);
    for (uint32_t i = 0; i < count;) {
        onr_rank_run run = {ranks[i], ranks[i]};
        for (; i < count && ranks[i] == run.end; i++) run.end++;
        onr_put_rank_run(message, run, previous_end);
        previous_end = run.end;
    }
    onr_end_rank_runs(message);
    add_notice(sender, remote, ONR_NOTICE_NEWS, message);
    ONR_RELEASE(sender->work->heap, &remote->level.gone);
}

void onr_tell_of_gone(onr_sender *sender) {
    for (uint32_t place = 0; sender->has_gone_ranks && place < onr_remote_count(sender); place++) {
        onr_remote *remote = onr_remote_at(sender, place);
        if (remote->level.gone.count > 0) tell_remote_of_gone(sender, remote);
    }
    sender->has_gone_ranks = false;
}

void onr_tell_of_other_level(onr_sender *sender, onr_remote *remote) {
    const onr_registry *registry = sender->work->registry;
    if (remote->level.is_told || remote->level.hash == onr_level_hash(registry)) return;
    onr_writer *message = begin_level_news(sender->work, ONR_LEVEL_OTHER);
    onr_put_other_level(message, onr_level_hash(registry),
                        registry->level ? registry->level->name : "");
    add_notice(sender, remote, ONR_NOTICE_NEWS, message);
    remote->level.is_told = true;
}
