/* The loops of a commit. A big server's actors leave the processor's cache between ticks, so each
 * loop fetches those that it will reach next. */
#include "send/publish.h"

#include "commit/capture.h"

enum { ACTORS_AHEAD = 6, REMOTES_AHEAD = 4, LIKELY_ENTRIES = 8, MOST_STATE_BYTES = 256 };

/* The data of so few stays in the cache. */
enum { FEW_ACTORS = 64 };

static void prefetch_replica(const onr_replica *replica) {
    ONR_PREFETCH(replica);
    ONR_PREFETCH(&replica->history);
    onr_prefetch_at(replica, offsetof(onr_observed, observers));
}

/* The place of its next entry, its likely baselines, and its observers. */
static void prefetch_parts(const onr_observed *observed) {
    const onr_history *history = &observed->replica.history;
    ONR_PREFETCH(onr_history_entry(history, UINT32_MAX));
    for (uint32_t back = 0; back < LIKELY_ENTRIES; back += 2)
        ONR_PREFETCH(onr_history_entry(history, back));
    ONR_PREFETCH(onr_history_entry(history, LIKELY_ENTRIES - 1));
    onr_prefetch_bytes(observed->observers.items, observed->observers.count * sizeof(onr_observer));
}

static void prefetch_for_capture(const onr_registry *registry, uint32_t place) {
    if (place + 2 * ACTORS_AHEAD >= registry->changed.count ||
        registry->changed.count <= FEW_ACTORS)
        return;
    const onr_actor *far_one = registry->changed.items[place + 2 * ACTORS_AHEAD];
    const onr_actor *actor = registry->changed.items[place + ACTORS_AHEAD];
    ONR_PREFETCH(far_one);
    onr_prefetch_at(far_one, offsetof(onr_replica, history));
    onr_prefetch_at(far_one, offsetof(onr_observed, observers));
    if (!(actor->flags & ONR_ACTOR_REPLICA)) return;
    onr_prefetch_bytes(actor->state, ONR_MIN(actor->type->state.struct_size, MOST_STATE_BYTES));
    prefetch_parts(onr_as_observed(actor));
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

static void fill_cache(onr_sender *sender, onr_observed *observed) {
    onr_commit *commit = &sender->commit;
    onr_replica *replica = &observed->replica;
    uint32_t rate = onr_rate_of(&commit->rates, onr_class_of(replica));
    uint32_t named_count = commit->cache.baselines.items[rate].count, wanted[ONR_AUDIENCES] = {0};
    const onr_observer *observers = observed->observers.items;
    const uint8_t *named = sender->named_baselines.items + rate;
    size_t stride = commit->rates.all.count,
           count = named_count > 1 ? observed->observers.count : 0;
    if (replica->audience_ticks) {
        for (size_t i = 0; i < count; i++)
            wanted[observers[i].audience] |= 1U << named[observers[i].peer_index * stride];
    } else if (count == onr_remote_count(sender)) {
        wanted[0] = (uint32_t)onr_low_bits(UINT32_MAX, named_count);
    } else {
        uint32_t all = 0;
        for (size_t i = 0; i < count; i++) all |= 1U << named[observers[i].peer_index * stride];
        wanted[0] = all;
    }
    onr_cache_fill(&commit->cache, replica, rate, wanted);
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

static void capture_changes(onr_sender *sender) {
    const onr_registry *registry = sender->work->registry;
    for (uint32_t i = 0; i < registry->changed.count; i++) {
        const onr_actor *actor = registry->changed.items[i];
        prefetch_for_capture(registry, i);
        if (!(actor->flags & ONR_ACTOR_REPLICA) || onr_as_replica(actor)->final_tick) continue;
        onr_observed *observed = onr_as_observed(actor);
        onr_news news =
            onr_capture_replica(sender->work, &observed->replica, sender->commit.window);
        if (observed->observers.count == 0) continue;
        if (news.lanes) fill_cache(sender, observed);
        if (news.after_rest | news.anchor | news.streamed | news.is_torn)
            tell_observers(sender, observed, news);
    }
}

/* Those that have stopped are encoded until their last change has reached every observer. */
static void repeat_last_changes(onr_sender *sender) {
    enum { BATCH = 16 };
    onr_cache *cache = &sender->commit.cache;
    for (uint32_t end = cache->active.count; end > 0;) {
        onr_active_replica batch[BATCH];
        uint32_t count = 0;
        for (; end > 0 && count < BATCH; end--) {
            batch[count] = cache->active.items[end - 1];
            count += batch[count].filled_tick != sender->commit.tick;
        }
        for (uint32_t i = 0; i < count; i++) prefetch_replica(batch[i].replica);
        for (uint32_t i = 0; i < count; i++) {
            if (batch[i].is_needed)
                prefetch_parts(onr_as_observed(&batch[i].replica->subject.actor));
        }
        for (uint32_t i = 0; i < count; i++) {
            if (batch[i].is_needed) {
                fill_cache(sender, onr_as_observed(&batch[i].replica->subject.actor));
            } else {
                onr_cache_retire(cache, batch[i].replica);
            }
        }
    }
}

void onr_publish_tick(onr_sender *sender) {
    onr_commit_start(&sender->commit, sender->work->registry->tick);
    name_baselines(sender);
    capture_changes(sender);
    repeat_last_changes(sender);
}
