/* Works in stages: each reads only what the stage further ahead has fetched. */
#include "send/lookahead.h"

#include "send/records.h"

enum { MOST_SLOTS = 32, MOST_WORDS = 24, MOST_QUEUED = 16, STAGES = 4, RANKED_AGES = 16 };

/* The data of so few stays in the cache. */
enum { FEW_REMOTES = 8, FEW_KEYS = 8192 };

enum {
    KEYS_PER_LINE = ONR_CACHE_LINE / sizeof(uint32_t),
    CARRIED_PER_LINE = ONR_CACHE_LINE / sizeof(onr_carried)
};

/* NULL past the last. */
static const onr_remote *remote_ahead(const onr_sender *sender, uint32_t place) {
    uint32_t count = onr_remote_count(sender);
    return place < count && count > FEW_REMOTES ? onr_remote_at(sender, place) : NULL;
}

void onr_prefetch_for_binding(const onr_sender *sender, uint32_t place) {
    const onr_remote *remote = remote_ahead(sender, place + 8);
    if (!remote) return;
    ONR_PREFETCH(&remote->calls.waiting);
    ONR_PREFETCH(&remote->calls.of_tick.count);
    ONR_PREFETCH(&remote->receipts.asked.count);
    ONR_PREFETCH(&remote->level);
}

static void prefetch_slot(const onr_remote *remote, uint32_t index) {
    onr_prefetch_bytes(&remote->slots.all.items[index], sizeof(onr_slot));
    ONR_PREFETCH(&remote->acks.slots.items[index]);
}

static const uint32_t *next_spare(const onr_spare_slots *spare) {
    return &spare->numbers.items[spare->numbers.count - 1];
}

void onr_prefetch_for_arrivals(const onr_sender *sender) {
    for (uint32_t place = 0; remote_ahead(sender, place); place++) {
        const onr_remote *remote = remote_ahead(sender, place + 12);
        if (remote) {
            onr_prefetch_bytes(&remote->slots, sizeof remote->slots);
            ONR_PREFETCH(&remote->acks.slots);
            ONR_PREFETCH(&remote->notices.slot_count);
        }
        /* Most arrivals are of still actors. */
        if ((remote = remote_ahead(sender, place + 6)) != NULL &&
            remote->slots.spare[0].numbers.count) {
            ONR_PREFETCH(next_spare(&remote->slots.spare[0]));
            ONR_PREFETCH(remote->slots.listed.items);
        }
        remote = onr_remote_at(sender, place);
        if (remote->slots.spare[0].numbers.count)
            prefetch_slot(remote, *next_spare(&remote->slots.spare[0]));
    }
}

void onr_prefetch_observers(const onr_sender *sender, const onr_observed *observed) {
    for (uint32_t i = 0; i < observed->observers.count; i++) {
        const onr_observer *observer = &observed->observers.items[i];
        const onr_remote *remote = onr_observing_remote(sender, observer);
        prefetch_slot(remote, observer->slot);
        ONR_PREFETCH(onr_word_of(&remote->acks, observer->slot));
    }
}

static uint32_t words_to_fetch(const onr_remote *remote) {
    return ONR_MIN(remote->acks.words.count, MOST_WORDS);
}

static void prefetch_row(const onr_remote *remote, uint64_t tick) {
    onr_prefetch_bytes(onr_lacking_row(&remote->acks, tick),
                       words_to_fetch(remote) * sizeof(uint64_t));
}

static void prefetch_batches(const onr_tracker *acks) {
    for (uint32_t i = 0; i <= ONR_MIN(acks->batches.count, MOST_QUEUED) && acks->batches.items;
         i += 2)
        ONR_PREFETCH(&ONR_QUEUE_AT(&acks->batches, i));
}

void onr_prefetch_for_acks(const onr_sender *sender) {
    for (uint32_t place = 0; remote_ahead(sender, place - ONR_MIN(place, 4)); place++) {
        const onr_remote *remote = remote_ahead(sender, place);
        if (remote) {
            ONR_PREFETCH(&remote->connection.link);
            onr_prefetch_bytes(&remote->acks.acked,
                               offsetof(onr_tracker, carried) - offsetof(onr_tracker, acked));
        }
        if ((remote = remote_ahead(sender, place - 2)) != NULL && remote->connection.link) {
            onr_link_prefetch(remote->connection.link);
            prefetch_batches(&remote->acks);
        }
        if ((remote = remote_ahead(sender, place - 4)) != NULL && remote->connection.link)
            onr_link_prefetch_queues(remote->connection.link);
    }
}

/* The first words that may have a dirty slot, a bit for each. */
static uint64_t first_dirty_words(const onr_remote *remote) {
    return remote->acks.groups.count ? onr_low_bits(remote->acks.groups.items[0].dirty, MOST_WORDS)
                                     : 0;
}

static void prefetch_queues(const onr_remote *remote, uint64_t tick) {
    const onr_tracker *acks = &remote->acks;
    if (remote->connection.link) onr_link_prefetch(remote->connection.link);
    if (acks->words.count == 0) return;
    onr_prefetch_bytes(acks->words.items, words_to_fetch(remote) * sizeof(onr_ack_word));
    ONR_PREFETCH(acks->groups.items);
    if (remote->baselines.by_rate.count > 1) ONR_PREFETCH(remote->slow_slots.items);
    ONR_PREFETCH(remote->baselines.by_rate.items);
    prefetch_row(remote, tick);
    prefetch_batches(acks);
    /* The oldest batch is likely to be counted, and the next to be as long. */
    uint32_t carried = ONR_MIN(acks->carried.count / ONR_MAX(acks->batches.count, 1), MOST_WORDS);
    for (uint32_t i = 0; i <= carried && acks->carried.items; i += CARRIED_PER_LINE) {
        ONR_PREFETCH(&ONR_QUEUE_AT(&acks->carried, i));
        ONR_PREFETCH(&ONR_QUEUE_AT(&acks->carried, acks->carried.count + i));
    }
    if (acks->confirmations.count) ONR_PREFETCH_QUEUE(&acks->confirmations);
    if (remote->slots.retired.count) ONR_PREFETCH_QUEUE(&remote->slots.retired);
    if (remote->slots.listed.count) ONR_PREFETCH(remote->slots.listed.items);
}

static void prefetch_slots(const onr_remote *remote, uint64_t tick) {
    const onr_tracker *acks = &remote->acks;
    if (remote->connection.link) onr_link_prefetch_queues(remote->connection.link);
    if (acks->words.count == 0) return;
    onr_ages ages = onr_plain_ages(remote);
    prefetch_row(remote, tick - ages.age);
    prefetch_row(remote, tick - ages.age - ages.span);
    for (uint64_t words = first_dirty_words(remote); words; words &= words - 1) {
        uint32_t at = onr_lowest_bit(words);
        uint64_t slots = onr_candidates_in(&acks->words.items[at]);
        const uint32_t *keys = remote->cache_keys.items + (size_t)at * 64;
        /* A line that is not needed is exchanged for the word's own, which takes no branch. */
        for (uint32_t first = 0; slots && first < 64; first += KEYS_PER_LINE) {
            const void *word = &acks->words.items[at];
            ONR_PREFETCH(onr_low_bits(slots >> first, KEYS_PER_LINE) ? keys + first : word);
        }
        for (slots &= acks->words.items[at].young; slots; slots &= slots - 1)
            prefetch_slot(remote, at * 64 + onr_lowest_bit(slots));
    }
    for (uint32_t i = 0; i < ONR_MIN(remote->slots.listed.count, MOST_SLOTS); i++)
        prefetch_slot(remote, remote->slots.listed.items[i]);
    for (uint32_t i = 0; i < ONR_MIN(acks->confirmations.count, MOST_SLOTS); i++)
        ONR_PREFETCH(&acks->slots.items[ONR_QUEUE_AT(&acks->confirmations, i).slot]);
    if (remote->slots.retired.count && remote->slots.spare[0].numbers.count)
        ONR_PREFETCH(next_spare(&remote->slots.spare[0]));
}

static void prefetch_replica_head(const onr_observed *observed) {
    ONR_PREFETCH(observed);
    ONR_PREFETCH(&observed->replica.history);
    ONR_PREFETCH(&observed->replica.inactive);
    onr_prefetch_at(observed, sizeof(onr_served));
}

static void prefetch_actor(const onr_slot *slot) {
    if (!slot->observed) return;
    ONR_PREFETCH(slot->observed);
    onr_prefetch_bytes(&slot->observed->replica.blobs,
                       sizeof(onr_served) - offsetof(onr_replica, blobs) + ONR_CACHE_LINE);
    if (slot->final) onr_prefetch_bytes(slot->final, sizeof *slot->final + ONR_CACHE_LINE);
}

static void prefetch_actors(const onr_remote *remote) {
    const onr_slot *all = remote->slots.all.items;
    for (uint32_t i = 0; i < ONR_MIN(remote->slots.listed.count, MOST_SLOTS); i++)
        prefetch_actor(&all[remote->slots.listed.items[i]]);
    for (uint64_t words = first_dirty_words(remote); words; words &= words - 1) {
        uint32_t at = onr_lowest_bit(words);
        const onr_ack_word *word = &remote->acks.words.items[at];
        for (uint64_t slots = onr_candidates_in(word) & word->young; slots; slots &= slots - 1)
            ONR_PREFETCH(&all[at * 64 + onr_lowest_bit(slots)].observed->replica.history);
    }
}

static void prefetch_records(const onr_remote *remote, const onr_cache *cache) {
    if (cache->rate_of_key.count <= FEW_KEYS || remote->baselines.by_rate.count == 0) return;
    uint32_t number = remote->baselines.by_rate.items[0].number;
    for (uint64_t words = number ? first_dirty_words(remote) : 0; words; words &= words - 1) {
        uint32_t at = onr_lowest_bit(words);
        const onr_ack_word *word = &remote->acks.words.items[at];
        const uint32_t *keys = remote->cache_keys.items + (size_t)at * 64;
        for (uint64_t slots = onr_candidates_in(word) & ~word->young; slots; slots &= slots - 1)
            ONR_PREFETCH(onr_cached_records(cache, number) + keys[onr_lowest_bit(slots)]);
    }
}

void onr_prefetch_for_ranking(const onr_remote *remote) {
    const onr_tracker *acks = &remote->acks;
    const onr_ranking *ranking = &remote->agenda.rankings[ONR_RECORDS - ONR_FIRST_RANKED];
    ONR_EACH_DIRTY_WORD(at, acks) {
        for (uint64_t slots = onr_candidates_in(&acks->words.items[at]); slots; slots &= slots - 1)
            prefetch_slot(remote, at * 64 + onr_lowest_bit(slots));
    }
    if (acks->words.count > MOST_WORDS) return;
    for (uint32_t age = 0; age < RANKED_AGES; age++) prefetch_row(remote, acks->tick - age);
    onr_prefetch_bytes(ranking->slots.items, ranking->slots.count * sizeof(onr_rank_of_slot));
    for (uint32_t i = 0; i < ranking->levels.count; i++)
        ONR_PREFETCH_QUEUE(&ranking->levels.items[i].waiters);
}

void onr_prefetch_for_turns(const onr_remote *remote, const onr_urgent_slot *turns,
                            uint32_t count) {
    for (uint32_t i = 0; i < count; i++) prefetch_slot(remote, turns[i].slot);
    for (uint32_t i = 0; i < count; i++) {
        const onr_observed *observed = remote->slots.all.items[turns[i].slot].observed;
        if (observed) prefetch_replica_head(observed);
        if (turns[i].slot < remote->waits.slots.count)
            onr_prefetch_bytes(&remote->waits.slots.items[turns[i].slot], sizeof(onr_slot_waits));
    }
}

/* Does for a client what is due when it is `distance` places from being served. */
static inline void prefetch_stage(const onr_watcher *watcher, uint32_t distance,
                                  const onr_commit *commit) {
    uint64_t tick = commit->tick;
    const onr_remote *remote = onr_remote_of(watcher);
    if (distance == 4)
        onr_prefetch_bytes(&remote->connection,
                           offsetof(onr_remote, agenda.clocks) - offsetof(onr_remote, connection));
    if (distance == 3) prefetch_queues(remote, tick);
    /* A client that is short of room looks at few of its slots. */
    if (distance == 2 && !remote->agenda.ranked_kinds) prefetch_slots(remote, tick);
    if (distance != 1 || remote->agenda.ranked_kinds) return;
    prefetch_actors(remote);
    prefetch_records(remote, &commit->cache);
}

void onr_start_prefetching(const onr_sender *sender, onr_watcher *const *clients, uint32_t count) {
    for (uint32_t distance = STAGES; distance > 0; distance--) {
        for (uint32_t i = 0; i < ONR_MIN(distance, count); i++)
            prefetch_stage(clients[i], distance, &sender->commit);
    }
}

void onr_prefetch_for_serving(const onr_sender *sender, onr_watcher *const *clients,
                              uint32_t count) {
    if (onr_remote_count(sender) <= FEW_REMOTES) return;
    for (uint32_t distance = ONR_MIN(STAGES, count - 1); distance > 0; distance--)
        prefetch_stage(clients[distance], distance, &sender->commit);
}
