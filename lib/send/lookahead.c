/* Works in stages: each reads only pointers that the stage further ahead has fetched. */
#include "send/lookahead.h"

#include "send/records.h"

enum { MOST_SLOTS = 32, MOST_WORDS = 16 };

/* The data of so few stays in the cache. */
enum { FEW_REMOTES = 8 };

/* NULL past the last. */
static const onr_remote *remote_ahead(const onr_sender *sender, uint32_t place) {
    uint32_t count = onr_remote_count(sender);
    return place < count && count > FEW_REMOTES ? onr_remote_at(sender, place) : NULL;
}

void onr_prefetch_for_binding(const onr_sender *sender, uint32_t place) {
    const onr_remote *remote = remote_ahead(sender, place + 6);
    if (remote)
        onr_prefetch_bytes(&remote->connection,
                           offsetof(onr_remote, agenda) - offsetof(onr_remote, connection));
    if ((remote = remote_ahead(sender, place + 3)) != NULL && remote->connection.link)
        onr_link_prefetch_stream(remote->connection.link);
}

static void prefetch_queues(const onr_remote *remote, uint64_t tick) {
    const onr_tracker *acks = &remote->acks;
    size_t words = ONR_MIN(acks->words.count, MOST_WORDS);
    if (remote->connection.link) onr_link_prefetch(remote->connection.link);
    if (words == 0 || remote->baselines.by_rate.count == 0) return;
    onr_prefetch_bytes(acks->words.items, words * sizeof(onr_ack_word));
    onr_prefetch_bytes(remote->cache_keys.items, words * 64 * sizeof(uint32_t));
    ONR_PREFETCH(acks->active.items);
    ONR_PREFETCH(remote->baselines.by_rate.items);
    onr_prefetch_bytes(onr_lacking_row(acks, tick), words * sizeof(uint64_t));
    ONR_PREFETCH_QUEUE(&acks->batches);
    ONR_PREFETCH_QUEUE(&acks->carried);
    if (acks->confirmations.count) ONR_PREFETCH_QUEUE(&acks->confirmations);
    if (remote->slots.retired.count) ONR_PREFETCH_QUEUE(&remote->slots.retired);
    if (remote->slots.listed.count) ONR_PREFETCH(remote->slots.listed.items);
}

static void prefetch_slot(const onr_remote *remote, uint32_t index) {
    onr_prefetch_bytes(&remote->slots.all.items[index], sizeof(onr_slot));
    ONR_PREFETCH(&remote->acks.slots.items[index]);
}

/* Lists the slots that a pass will probably have to look at, and returns their number. */
static uint32_t likely_slots(const onr_remote *remote, uint32_t *indexes) {
    const onr_tracker *acks = &remote->acks;
    uint32_t count = ONR_MIN(remote->slots.listed.count, MOST_SLOTS);
    for (uint32_t i = 0; i < count; i++) indexes[i] = remote->slots.listed.items[i];
    for (uint32_t at = 0; at < ONR_MIN(acks->words.count, MOST_WORDS); at++) {
        uint64_t bits = onr_candidates_in(&acks->words.items[at]) & acks->words.items[at].young;
        for (; bits && count < MOST_SLOTS; bits &= bits - 1)
            indexes[count++] = at * 64 + onr_lowest_bit(bits);
    }
    return count;
}

static void prefetch_slots(const onr_remote *remote, uint64_t tick) {
    const onr_tracker *acks = &remote->acks;
    uint32_t indexes[MOST_SLOTS];
    if (remote->connection.link) onr_link_prefetch_queues(remote->connection.link);
    if (acks->words.count == 0 || remote->baselines.by_rate.count == 0) return;
    onr_ages ages = onr_plain_ages(remote);
    size_t row_bytes = ONR_MIN(acks->words.count, MOST_WORDS) * sizeof(uint64_t);
    onr_prefetch_bytes(onr_lacking_row(acks, tick - ages.age), row_bytes);
    onr_prefetch_bytes(onr_lacking_row(acks, tick - ages.age - ages.span), row_bytes);
    for (uint32_t i = likely_slots(remote, indexes); i > 0; i--)
        prefetch_slot(remote, indexes[i - 1]);
    for (uint32_t i = 0; i < ONR_MIN(acks->confirmations.count, MOST_SLOTS); i++)
        ONR_PREFETCH(&acks->slots.items[ONR_QUEUE_AT(&acks->confirmations, i).slot]);
    if (remote->slots.retired.count)
        ONR_PREFETCH(remote->slots.spare.items + remote->slots.spare.count);
}

static void prefetch_actors(const onr_remote *remote) {
    uint32_t indexes[MOST_SLOTS];
    for (uint32_t i = likely_slots(remote, indexes); i > 0; i--) {
        const onr_slot *slot = &remote->slots.all.items[indexes[i - 1]];
        if (!slot->observed) continue;
        ONR_PREFETCH(slot->observed);
        onr_prefetch_bytes(&slot->observed->replica.history,
                           sizeof(onr_served) - offsetof(onr_replica, history) + ONR_CACHE_LINE);
        if (slot->final) onr_prefetch_bytes(slot->final, sizeof *slot->final + ONR_CACHE_LINE);
    }
}

void onr_prefetch_for_serving(const onr_sender *sender, uint32_t place) {
    const onr_remote *remote = remote_ahead(sender, place + 4);
    if (remote) onr_prefetch_bytes(remote, offsetof(onr_remote, agenda.clocks));
    if ((remote = remote_ahead(sender, place + 3)) != NULL)
        prefetch_queues(remote, sender->commit.tick);
    if ((remote = remote_ahead(sender, place + 2)) != NULL)
        prefetch_slots(remote, sender->commit.tick);
    if ((remote = remote_ahead(sender, place + 1)) != NULL) prefetch_actors(remote);
}
