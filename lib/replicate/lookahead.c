/* Works in stages: each reads only pointers that the stage further ahead has fetched. */
#include "replicate/lookahead.h"

#include "replicate/forecast.h"
#include "replicate/slots.h"

enum {
    ACTORS_AHEAD = 6,
    LIKELY_FRAMES = 8,
    MOST_SLOTS = 32,
    MOST_WORDS = 16,
    MOST_STATE_BYTES = 256
};

/* The data of so few stays in the cache. */
enum { FEW_ACTORS = 64, FEW_REMOTES = 8 };

static void prefetch_replica(const onr_replica *replica) {
    ONR_PREFETCH(replica);
    ONR_PREFETCH(&replica->history);
}

/* The place of the next frame, and the likely baselines. */
static void prefetch_frames(const onr_history *history) {
    ONR_PREFETCH(onr_history_frame(history, UINT32_MAX));
    for (uint32_t back = 0; back < LIKELY_FRAMES; back += 2)
        ONR_PREFETCH(onr_history_frame(history, back));
    ONR_PREFETCH(onr_history_frame(history, LIKELY_FRAMES - 1));
}

static void prefetch_parts(const onr_replica *replica) {
    prefetch_frames(&replica->history);
    onr_prefetch_bytes(replica->observers.items, replica->observers.count * sizeof(onr_observer));
}

void onr_prefetch_replicas(onr_replica *const *replicas, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) prefetch_replica(replicas[i]);
    for (uint32_t i = 0; i < count; i++) prefetch_parts(replicas[i]);
}

void onr_prefetch_for_capture(const onr_sender *sender, uint32_t place) {
    const onr_registry *registry = sender->work->registry;
    if (place + 2 * ACTORS_AHEAD >= registry->changed.count ||
        registry->changed.count <= FEW_ACTORS)
        return;
    const onr_actor *far_one = registry->changed.items[place + 2 * ACTORS_AHEAD];
    const onr_actor *actor = registry->changed.items[place + ACTORS_AHEAD];
    ONR_PREFETCH(far_one);
    onr_prefetch_at(far_one, offsetof(onr_replica, history));
    if (!(actor->flags & ONR_ACTOR_REPLICA)) return;
    onr_prefetch_bytes(actor->state, ONR_MIN(actor->type->state.struct_size, MOST_STATE_BYTES));
    prefetch_parts((const onr_replica *)actor);
}

/* NULL past the last. */
static const onr_remote *remote_at(const onr_sender *sender, uint32_t place) {
    uint32_t count = sender->remotes.count;
    return place < count && count > FEW_REMOTES ? sender->remotes.items[place] : NULL;
}

static void prefetch_slot(const onr_remote *remote, uint32_t index) {
    onr_prefetch_bytes(&remote->slots.items[index], sizeof(onr_slot));
}

/* With the slot that it would open next. */
void onr_prefetch_viewer(const onr_sender *sender, uint32_t place) {
    const onr_remote *remote = remote_at(sender, place + 12);
    if (remote) onr_prefetch_bytes(remote, sizeof *remote);
    if (!sender->work->registry->has_new_relations) return;
    if ((remote = remote_at(sender, place + 8)) != NULL && remote->spare_slots.count)
        ONR_PREFETCH(&remote->spare_slots.items[remote->spare_slots.count - 1]);
    if ((remote = remote_at(sender, place + 2)) != NULL && remote->spare_slots.count)
        prefetch_slot(remote, remote->spare_slots.items[remote->spare_slots.count - 1]);
}

void onr_prefetch_observed_slots(const onr_sender *sender, const onr_replica *replica) {
    for (uint32_t i = 0; i < replica->observers.count; i++) {
        const onr_observer *observer = &replica->observers.items[i];
        prefetch_slot(onr_remote_of(sender, observer), observer->slot);
    }
}

static void prefetch_words(const onr_remote *remote) {
    size_t count = ONR_MIN(remote->words.count, MOST_WORDS);
    onr_prefetch_bytes(remote->words.items, count * sizeof(onr_slot_word));
    ONR_PREFETCH(remote->dirty_words.items);
}

void onr_prefetch_for_feeding(const onr_sender *sender, uint32_t place) {
    const onr_remote *remote = remote_at(sender, place + 6);
    if (remote) onr_prefetch_bytes(remote, sizeof *remote);
    if ((remote = remote_at(sender, place + 3)) != NULL && remote->connection.link) {
        onr_link_prefetch_stream(remote->connection.link);
        if (remote->spawns.count || remote->leaving.count) {
            onr_link_prefetch(remote->connection.link);
            ONR_PREFETCH_QUEUE(&remote->spawns);
            ONR_PREFETCH_QUEUE(&remote->confirmations);
        }
    }
}

/* Lists the slots that a frame will probably have to look at, and returns their number. */
static uint32_t unsteady_slots(const onr_remote *remote, uint32_t *indexes) {
    uint32_t count = 0;
    ONR_EACH_DIRTY_WORD(at, remote) {
        const onr_slot_word *word = &remote->words.items[at];
        for (uint64_t bits = word->dirty & ~word->steady; bits; bits &= bits - 1) {
            indexes[count++] = at * 64 + onr_lowest_bit(bits);
            if (count == MOST_SLOTS) return count;
        }
    }
    return count;
}

static void prefetch_queues(const onr_remote *remote) {
    if (remote->connection.link) onr_link_prefetch(remote->connection.link);
    prefetch_words(remote);
    ONR_PREFETCH_QUEUE(&remote->sent_frames);
    ONR_PREFETCH_QUEUE(&remote->sent_slots);
    if (remote->confirmations.count) ONR_PREFETCH_QUEUE(&remote->confirmations);
}

static void prefetch_slots(const onr_remote *remote) {
    uint32_t indexes[MOST_SLOTS];
    if (remote->connection.link) onr_link_prefetch_queues(remote->connection.link);
    for (uint32_t i = unsteady_slots(remote, indexes); i > 0; i--)
        prefetch_slot(remote, indexes[i - 1]);
    for (uint32_t i = 0; i < ONR_MIN(remote->sent_slots.count, MOST_SLOTS); i++)
        ONR_PREFETCH(&remote->slots.items[ONR_QUEUE_AT(&remote->sent_slots, i)]);
    for (uint32_t i = 0; i < ONR_MIN(remote->confirmations.count, MOST_SLOTS); i++)
        ONR_PREFETCH(&remote->slots.items[ONR_QUEUE_AT(&remote->confirmations, i).slot]);
    if (remote->confirmations.count)
        ONR_PREFETCH(remote->spare_slots.items + remote->spare_slots.count);
}

static void prefetch_actors(const onr_sender *sender, const onr_remote *remote) {
    uint32_t indexes[MOST_SLOTS];
    for (uint32_t i = unsteady_slots(remote, indexes); i > 0; i--)
        prefetch_replica(remote->slots.items[indexes[i - 1]].replica);
    const onr_tray *tray = onr_tray_of(sender, remote);
    if (!tray || !tray->recipe) return;
    onr_prefetch_bytes(sender->ready.items + tray->first,
                       (onr_tray_end(tray) - tray->first) * sizeof(onr_ready_record));
}

void onr_prefetch_for_sending(const onr_sender *sender, uint32_t place) {
    const onr_remote *remote = remote_at(sender, place + 4);
    if (remote) onr_prefetch_bytes(remote, sizeof *remote);
    if ((remote = remote_at(sender, place + 3)) != NULL) prefetch_queues(remote);
    if ((remote = remote_at(sender, place + 2)) != NULL) prefetch_slots(remote);
    if ((remote = remote_at(sender, place + 1)) != NULL) prefetch_actors(sender, remote);
}
