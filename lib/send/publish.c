/* The loops of a commit. A big server's actors leave the processor's cache between ticks, so each
 * loop fetches those that it will reach next.
 *
 * Workers capture the written actors, and encode those that were active already. The game's thread
 * then does what touches shared data, for the few that need it, and workers encode the rest. */
#include "send/publish.h"

enum { ACTORS_AHEAD = 6, REMOTES_AHEAD = 4 };
enum { MOST_STATE_BYTES = 512 };

/* The news of so few fits on the stack. */
enum { FEW_ACTORS = 64 };

enum { ACTORS_PER_JOB = 128 };

/* Takes any actor, as it reads nothing. */
static void prefetch_replica(const onr_actor *actor) {
    ONR_PREFETCH(actor);
    onr_prefetch_at(actor, offsetof(onr_replica, history));
}

/* Its newest entry and the place of its next, its place in the cache, and its first observers. */
static inline void prefetch_parts(const onr_cache *cache, const onr_observed *observed) {
    const onr_history *history = &observed->replica.history;
    const uint32_t *newest = onr_history_entry(history, 0), *next = onr_history_next(history);
    size_t bytes = ONR_MIN(history->stride * sizeof *next, MOST_STATE_BYTES), at = 0;
    do {
        onr_prefetch_at(newest, at);
        onr_prefetch_at(next, at);
    } while ((at += ONR_CACHE_LINE) < bytes);
    onr_prefetch_at(next, bytes - 1);
    size_t place = (size_t)observed->replica.cache_place - 1;
    onr_prefetch_at(cache->active.items, place * sizeof(onr_active_replica));
    ONR_PREFETCH(observed->observers.items);
    if (observed->observers.count > ONR_CACHE_LINE / sizeof(onr_observer))
        onr_prefetch_at(observed->observers.items, ONR_CACHE_LINE);
}

/* Works in two stages, of which the second reads what the first has fetched. It looks at no actor
 * from `end` on, since another worker may be writing those. */
static inline void prefetch_for_capture(const onr_cache *cache, onr_actor *const *actors,
                                        uint32_t place, uint32_t end) {
    if (place < end) prefetch_replica(actors[place]);
    place -= ACTORS_AHEAD;
    if (place >= end) return;
    const onr_actor *actor = actors[place];
    if (!(actor->flags & ONR_ACTOR_REPLICA)) return;
    onr_prefetch_bytes(actor->state, ONR_MIN(actor->type->state.struct_size, MOST_STATE_BYTES));
    prefetch_parts(cache, onr_as_observed(actor));
}

static void name_baselines(onr_sender *sender) {
    uint32_t rate_count = sender->commit.rates.all.count;
    for (uint32_t place = 0; place < onr_remote_count(sender); place++) {
        onr_remote *remote = onr_remote_at(sender, place);
        onr_client_baselines *baselines = &remote->baselines;
        if (place + REMOTES_AHEAD < onr_remote_count(sender)) {
            ONR_PREFETCH(&onr_remote_at(sender, place + REMOTES_AHEAD)->acks.whole);
            ONR_PREFETCH(&onr_remote_at(sender, place + REMOTES_AHEAD)->baselines);
            ONR_PREFETCH(onr_remote_at(sender, place + REMOTES_AHEAD / 2)->baselines.by_rate.items);
        }
        if (onr_awaits_edition(baselines) && remote->connection.link)
            onr_confirm_edition(baselines, onr_link_acked(remote->connection.link));
        onr_choose_baselines(baselines, &remote->acks, &sender->commit);
        uint8_t *named = sender->named_baselines.items +
                         (size_t)onr_watcher_index(&remote->watcher) * rate_count;
        for (uint32_t rate = 0; rate < rate_count; rate++)
            named[rate] = (uint8_t)baselines->by_rate.items[rate].number;
    }
}

static void fill_cache(const onr_sender *sender, onr_encoder *encoder,
                       const onr_observed *observed) {
    const onr_commit *commit = &sender->commit;
    const onr_replica *replica = &observed->replica;
    uint32_t rate = onr_rate_of(&commit->rates, onr_class_of(replica));
    uint32_t named_count = commit->cache.baselines.items[rate].count, wanted[ONR_AUDIENCES] = {0};
    const onr_observer *observers = observed->observers.items;
    const uint8_t *named = sender->named_baselines.items + rate;
    size_t stride = commit->rates.all.count,
           count = named_count > 1 ? observed->observers.count : 0;
    uint32_t onlookers = 0, audience_bits = onr_class_of(replica)->audience_bits;
    if (!audience_bits && count == onr_remote_count(sender)) {
        onlookers = (uint32_t)onr_low_bits(UINT32_MAX, named_count);
        count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t bit = 1U << named[observers[i].peer_index * stride];
        if (ONR_SELDOM(observers[i].audience & audience_bits)) {
            wanted[observers[i].audience & audience_bits] |= bit;
        } else {
            onlookers |= bit;
        }
    }
    wanted[0] = onlookers;
    onr_cache_fill(&commit->cache, encoder, replica, rate, wanted);
}

static void tell_slot(onr_heap *heap, onr_remote *remote, uint32_t index, onr_news news) {
    onr_slot *slot = onr_slot_at(&remote->slots, index);
    if (slot->holding != ONR_HELD) return;
    if (news.has_new_fields) slot->flags |= ONR_SLOT_NEEDS_ALL;
    if (news.anchor >> slot->audience & 1) onr_need_anchor(heap, remote, index);
    if (news.streamed >> slot->audience & 1) onr_need_streaming(heap, remote, index);
}

/* A slot stays dirty through the tick of a change, so one that goes on changing needs no telling.
 */
static void tell_observers(onr_sender *sender, const onr_observed *observed, onr_news news) {
    for (uint32_t i = 0; i < observed->observers.count; i++) {
        const onr_observer *observer = &observed->observers.items[i];
        if (observer->is_away) continue;
        onr_remote *remote = onr_observing_remote(sender, observer);
        if (news.is_torn) onr_drop_for_memory(&remote->connection);
        if (news.after_rest >> observer->audience & 1)
            onr_mark_dirty(&remote->acks, observer->slot);
        if (news.anchor | news.streamed)
            tell_slot(sender->work->heap, remote, observer->slot, news);
    }
}

/* ---- Written actors ---- */

/* Some of the registry's `changed`, from `first` on, and what their captures found. */
typedef struct captures {
    const onr_sender *sender;
    uint32_t first;
    onr_news *news;
} captures;

/* Leaves `lanes` in the news only if the actor has yet to be made active. */
static inline void capture_actor(const onr_sender *sender, onr_committer *committer,
                                 const onr_actor *actor, onr_news *news) {
    *news = (onr_news){0};
    if (!(actor->flags & ONR_ACTOR_REPLICA)) return;
    onr_observed *observed = onr_as_observed(actor);
    if (actor->flags & (ONR_ACTOR_DEAD | ONR_ACTOR_TORN_OFF) && observed->replica.final_tick)
        return;
    onr_capture_replica(&committer->capturer, &observed->replica, news);
    if (observed->observers.count == 0) {
        news->lanes = news->after_rest = 0;
    } else if (news->lanes && observed->replica.cache_place) {
        fill_cache(sender, &committer->encoder, observed);
        news->lanes = 0;
    }
}

static void capture_some(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const captures *all = context;
    onr_actor *const *actors = all->sender->work->registry->changed.items + all->first + first;
    onr_committer *committer = all->sender->commit.committers.items[worker];
    uint32_t count = end - first;
    for (uint32_t ahead = 0; ahead < count + 2 * ACTORS_AHEAD; ahead++) {
        uint32_t place = ahead - 2 * ACTORS_AHEAD;
        prefetch_for_capture(&all->sender->commit.cache, actors, ahead, count);
        if (place < count)
            capture_actor(all->sender, committer, actors[place], &all->news[first + place]);
    }
    onr_finish_records(&committer->encoder);
}

static void act_on_news(onr_sender *sender, onr_observed *observed, onr_news news) {
    if (news.has_faults || news.may_have_new_blobs)
        onr_finish_capture(sender->work, &observed->replica, &news);
    if (news.lanes) onr_cache_activate(&sender->commit.cache, &observed->replica);
    if (news.after_rest | news.anchor | news.streamed | news.is_torn)
        tell_observers(sender, observed, news);
}

/* Short of memory for all their news, it takes them a few at a time. */
static void capture_changes(onr_sender *sender, const onr_jobs *jobs) {
    const onr_registry *registry = sender->work->registry;
    onr_news few[FEW_ACTORS], none = {0};
    uint32_t total = registry->changed.count, room = FEW_ACTORS;
    captures all = {sender, 0, few};
    if (total > room && ONR_RESERVE(registry->heap, &sender->commit.news, total)) {
        all.news = sender->commit.news.items;
        room = total;
    }
    for (uint32_t count; (count = ONR_MIN(total - all.first, room)) > 0; all.first += count) {
        onr_run_jobs(jobs, count, ACTORS_PER_JOB, capture_some, &all);
        for (uint32_t i = 0; i < count; i++) {
            if (memcmp(&all.news[i], &none, sizeof none) != 0)
                act_on_news(sender, onr_as_observed(registry->changed.items[all.first + i]),
                            all.news[i]);
        }
    }
}

/* ---- The other active ones: those that have just started, and those that have stopped, until
 * their last change has reached every observer ---- */

static void fill_some(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    enum { AT_ONCE = 16 };
    const onr_sender *sender = context;
    const onr_cache *cache = &sender->commit.cache;
    onr_encoder *encoder = &sender->commit.committers.items[worker]->encoder;
    while (first < end) {
        const onr_replica *next[AT_ONCE];
        uint32_t count = 0;
        for (; first < end && count < AT_ONCE; first++) {
            const onr_active_replica *active = &cache->active.items[first];
            next[count] = active->replica;
            count += !onr_is_filled(cache, active) & active->is_needed;
        }
        for (uint32_t i = 0; i < count; i++) prefetch_replica(&next[i]->subject.actor);
        for (uint32_t i = 0; i < count; i++)
            prefetch_parts(cache, onr_as_observed(&next[i]->subject.actor));
        for (uint32_t i = 0; i < count; i++)
            fill_cache(sender, encoder, onr_as_observed(&next[i]->subject.actor));
    }
    onr_finish_records(encoder);
}

/* Each is exchanged for the last, so both are fetched first. */
static void retire_unneeded(onr_cache *cache) {
    enum { AT_ONCE = 16 };
    for (uint32_t place = cache->active.count; place > 0;) {
        onr_replica *next[AT_ONCE];
        uint32_t count = 0;
        while (place > 0 && count < AT_ONCE) {
            next[count] = cache->active.items[--place].replica;
            count += !onr_is_filled(cache, &cache->active.items[place]);
        }
        for (uint32_t i = 0; i < count; i++) {
            prefetch_replica(&next[i]->subject.actor);
            ONR_PREFETCH(&cache->active.items[cache->active.count - 1 - i].replica->cache_place);
        }
        for (uint32_t i = 0; i < count; i++) onr_cache_retire(cache, next[i]);
    }
}

void onr_publish_tick(onr_sender *sender) {
    onr_commit *commit = &sender->commit;
    const onr_jobs *jobs = &sender->work->jobs, alone = {.heap = sender->work->heap};
    if (!onr_commit_start(commit, sender->work->registry->tick, onr_worker_count(jobs)))
        jobs = &alone;
    name_baselines(sender);
    capture_changes(sender, jobs);
    onr_run_jobs(jobs, commit->cache.active.count, 8 * ACTORS_PER_JOB, fill_some, sender);
    retire_unneeded(&commit->cache);
    onr_cache_learn(&commit->cache);
}
