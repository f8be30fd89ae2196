/* Wakes placed actors, and writes the messages about the level.
 *
 *   open  = ready-count hash first-handle load-tick age ranks
 *   gone  = ranks
 *   clear =
 *   other = hash name-size name
 *   ranks = (gap+1 length-1)* 0 */
#include "replicate/level_writer.h"

#include "actors/binding.h"
#include "replicate/compare.h"

static void discard(onr_registry *registry, const onr_level *level, uint32_t count) {
    for (uint32_t rank = 0; rank < count; rank++)
        onr_forget_actor(registry, onr_find(registry, level->first + rank));
    registry->stats.actors -= count;
}

bool onr_create_placed(onr_sender *sender, onr_level *level) {
    onr_registry *registry = sender->work->registry;
    level->first = ONR_HANDLE_PLACED | sender->placed_count;
    level->tick = registry->tick;
    for (uint32_t rank = 0; rank < level->count; rank++) {
        const onr_placement *placement = &level->placements[rank];
        onr_actor *actor =
            onr_create_actor(registry, placement->type, level->first + rank,
                             ONR_ACTOR_REPLICA | ONR_ACTOR_PLACED | ONR_ACTOR_DORMANT);
        if (!actor) {
            discard(registry, level, rank);
            return false;
        }
        memcpy(actor->state, placement->state, placement->type->state.struct_size);
        actor->user = placement->user;
        onr_history_restart(&((onr_replica *)actor)->history, 0, placement->lanes);
    }
    sender->placed_count += level->count;
    return true;
}

static bool is_dormant(const onr_registry *registry, const onr_actor *actor) {
    return actor->flags & ONR_ACTOR_DORMANT &&
           onr_rank_of(registry->level, actor->handle) != ONREP_NO_INDEX;
}

void onr_wake_placed(onr_registry *registry, onr_actor *actor) {
    if (!is_dormant(registry, actor)) return;
    actor->flags &= ~(uint32_t)ONR_ACTOR_DORMANT;
    onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
}

static bool has_relations(const onr_replica *replica) {
    const onr_actor *actor = &replica->subject.actor;
    return actor->owner || actor->parent || actor->inactive || replica->subject.overrides.first ||
           actor->flags & ONR_ACTOR_TORN_OFF ||
           (actor->group && actor->type->conditions & 1U << ONREP_COND_GROUP);
}

/* With no owner and no group, a change to a field for those is nobody's to know of. */
static bool has_news(onr_workspace *work, onr_replica *replica) {
    const onr_layout *layout = &replica->subject.actor.type->state;
    if (has_relations(replica)) return true;
    onr_gather(&replica->subject.actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        uint32_t condition = layout->fields[i].desc->condition;
        bool is_secret = condition == ONREP_COND_OWNER_ONLY || condition == ONREP_COND_GROUP;
        if (!is_secret && onr_has_new_value(work, replica, &layout->fields[i], NULL)) return true;
    }
    return false;
}

void onr_wake_changed(onr_sender *sender) {
    onr_registry *registry = sender->work->registry;
    for (uint32_t i = 0; registry->level && i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (is_dormant(registry, actor) && has_news(sender->work, (onr_replica *)actor))
            onr_wake_placed(registry, actor);
        /* Children come into sight through their parent's observers. */
        if (actor->flags & ONR_ACTOR_RELATIONS && actor->flags & ONR_ACTOR_REPLICA && actor->parent)
            onr_wake_placed(registry, actor->parent);
    }
}

/* The first rank from `rank` on whose membership is `wanted`, or else the level's count. */
static uint32_t seek(const onr_level *level, const uint64_t *set, uint32_t rank, bool wanted) {
    for (; rank < level->count; rank = (rank / 64 + 1) * 64) {
        uint64_t bits = (wanted ? set[rank / 64] : ~set[rank / 64]) >> rank % 64;
        if (bits) return ONR_MIN(rank + onr_lowest_bit(bits), level->count);
    }
    return level->count;
}

static void put_ranks(onr_writer *message, const onr_level *level, const uint64_t *set) {
    uint32_t end = 0;
    for (uint32_t start; (start = seek(level, set, end, true)) < level->count;) {
        onr_put_golomb(message, start - end + 1, ONR_RANK_GAP_ORDER);
        end = seek(level, set, start, false);
        onr_put_golomb(message, end - start - 1, 0);
    }
    onr_put_golomb(message, 0, ONR_RANK_GAP_ORDER);
}

static onr_writer *begin_news(onr_workspace *work, onr_level_news news) {
    onr_writer *message = onr_begin_message(work, ONR_LEVEL);
    onr_put(message, news, ONR_LEVEL_NEWS_BITS);
    return message;
}

void onr_send_level(onr_sender *sender, onr_remote *remote) {
    const onr_registry *registry = sender->work->registry;
    const onr_level *level = registry->level;
    if (!level) return;
    onr_writer *message = begin_news(sender->work, ONR_LEVEL_OPEN);
    onr_put_golomb(message, remote->ready_count, 0);
    onr_put64(message, level->hash);
    onr_put_golomb(message, level->first - ONR_HANDLE_PLACED, 0);
    onr_put_golomb(message, level->tick, 0);
    onr_put_golomb(message, registry->tick - level->tick, 0);
    put_ranks(message, level, level->gone);
    onr_send_message(sender->work, &remote->connection, ONR_PROMPT);
    remote->level.is_open = true;
}

static void send_other(onr_workspace *work, onr_remote *remote) {
    const char *name = work->registry->level ? work->registry->level->name : "";
    onr_writer *message = begin_news(work, ONR_LEVEL_OTHER);
    onr_put64(message, onr_level_hash(work->registry));
    onr_put(message, strlen(name), 8);
    onr_put_bytes(message, name, strlen(name));
    onr_send_message(work, &remote->connection, ONR_PROMPT);
    remote->level.is_told = true;
}

void onr_send_gone(onr_sender *sender) {
    onr_registry *registry = sender->work->registry;
    onr_level *level = registry->level;
    bool has_endings = false;
    for (onr_node *node = registry->ended.first; node; node = node->next) {
        uint32_t rank = onr_rank_of(level, ONR_CONTAINER(node, onr_actor, ended_node)->handle);
        if (rank == ONREP_NO_INDEX) continue;
        onr_add_rank(level->gone, rank);
        onr_add_rank(level->ending, rank);
        has_endings = true;
    }
    if (!has_endings) return;
    put_ranks(begin_news(sender->work, ONR_LEVEL_GONE), level, level->ending);
    memset(level->ending, 0, onr_rank_set_bytes(level));
    for (uint32_t place = 0; place < sender->remotes.count; place++) {
        onr_remote *remote = sender->remotes.items[place];
        if (remote->level.is_open) onr_send_message(sender->work, &remote->connection, ONR_BULK);
    }
}

void onr_tell_of_level(onr_sender *sender, onr_remote *remote) {
    if (remote->level.is_open && !remote->viewer.is_watching) {
        begin_news(sender->work, ONR_LEVEL_CLEAR);
        onr_send_message(sender->work, &remote->connection, ONR_BULK);
        remote->level.is_open = false;
    }
    if (!remote->level.is_told && remote->level.hash != onr_level_hash(sender->work->registry))
        send_other(sender->work, remote);
}
