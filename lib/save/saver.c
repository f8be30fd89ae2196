/* Walks the players and the actors, and writes what differs from how a load would make them. */
#include "save/saver.h"

#include "actors/binding.h"
#include "actors/collection.h"
#include "actors/level.h"
#include "relevancy/groups.h"
#include "save/ages.h"
#include "save/values.h"

typedef struct saving {
    onr_registry *registry;
    const onr_absent *absent;
    onr_writer *out;
    onr_value_writer values;
    uint64_t tick;
    /* These two give a place in `numbers`, which is the player's number in the save. */
    onr_map by_id;    /* for each player that is saved */
    onr_map by_place; /* for each null reference that an absent one claims */
    uint8_t *numbers;
    const onr_field *collection; /* the one that is being written */
} saving;

static uint64_t number_in(const saving *save, const onr_map *map, uint64_t key) {
    const uint8_t *number = onr_map_get(map, key);
    return number ? (uint64_t)(number - save->numbers) : 0;
}

/* Nobody could tell that a remote peer without an id has returned. */
static bool can_return(const onr_registry *registry, const onr_peer *peer) {
    return peer && peer->state == ONR_PEER_JOINED &&
           (peer->player_id || peer == registry->local_peer);
}

static uint64_t number_of_peer(const saving *save, onrep_peer handle) {
    const onr_peer *peer = onr_find_peer(save->registry, handle);
    return can_return(save->registry, peer) ? number_in(save, &save->by_id, peer->player_id) : 0;
}

static uint64_t number_of_reference(void *context, const uint8_t *place) {
    const saving *save = context;
    onrep_peer handle = onr_load_unsigned(place, sizeof handle);
    return handle ? number_of_peer(save, handle)
                  : number_in(save, &save->by_place, (uintptr_t)place);
}

static void put_present_player(const saving *save, const onr_viewer *viewer) {
    uint32_t viewpoints = 0;
    for (uint32_t i = 0; i < viewer->viewpoint_count; i++) viewpoints += viewer->viewpoints[i] != 0;
    onr_put_number(save->out, viewer->peer.player_id);
    onr_put_number(save->out, viewer->groups.count + viewpoints + viewer->overrides.count);
    for (uint32_t i = 0; i < viewer->groups.count; i++)
        onr_put_claim(save->out,
                      &(onr_claim){.kind = ONR_CLAIM_GROUP, .number = viewer->groups.items[i]});
    for (uint32_t i = 0; i < viewer->viewpoint_count; i++) {
        onr_claim claim = {
            .kind = ONR_CLAIM_VIEWPOINT, .actor = viewer->viewpoints[i], .number = i};
        if (claim.actor) onr_put_claim(save->out, &claim);
    }
    for (uint32_t i = 0; i < viewer->overrides.capacity; i++) {
        const onr_override *override = viewer->overrides.entries[i].value;
        if (!override) continue;
        onr_put_claim(save->out, &(onr_claim){.kind = ONR_CLAIM_OVERRIDE,
                                              .actor = override->pair.subject->actor.handle,
                                              .number = override->mode});
    }
}

static bool put_absent_player(saving *save, const onr_absent_player *player, uint8_t *number) {
    const onr_claim *claims = player->claims.items;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < player->claims.count; i++)
        listed += claims[i].kind <= ONR_CLAIM_OVERRIDE;
    onr_put_number(save->out, player->id);
    onr_put_number(save->out, listed);
    for (uint32_t i = 0; i < player->claims.count; i++) {
        if (claims[i].kind <= ONR_CLAIM_OVERRIDE) onr_put_claim(save->out, &claims[i]);
        if (claims[i].kind != ONR_CLAIM_REFERENCE) continue;
        const uint8_t *place = onr_claimed_place(save->registry, &claims[i]);
        if (place && !onr_map_put(save->registry->heap, &save->by_place, (uintptr_t)place, number))
            return false;
    }
    return true;
}

static uint32_t count_players(const saving *save) {
    const onr_table *peers = &save->registry->peers;
    uint32_t count = save->absent->by_id.count;
    for (uint32_t i = 0; i < peers->entries.count; i++)
        count += can_return(save->registry, peers->entries.items[i].item);
    return count;
}

static bool put_players(saving *save, uint32_t count) {
    onr_heap *heap = save->registry->heap;
    const onr_table *peers = &save->registry->peers;
    uint8_t *number = save->numbers;
    onr_put_number(save->out, count);
    for (uint32_t i = 0; i < peers->entries.count; i++) {
        const onr_peer *peer = peers->entries.items[i].item;
        if (!can_return(save->registry, peer)) continue;
        put_present_player(save, ONR_CONTAINER(peer, onr_viewer, peer));
        if (!onr_map_put(heap, &save->by_id, peer->player_id, ++number)) return false;
    }
    for (onr_node *node = save->absent->players.first; node; node = node->next) {
        const onr_absent_player *player = ONR_CONTAINER(node, onr_absent_player, node);
        if (!onr_map_put(heap, &save->by_id, player->id, ++number) ||
            !put_absent_player(save, player, number))
            return false;
    }
    return true;
}

static void put_handles_and_level(const saving *save, uint64_t placed_before) {
    const onr_table *table = &save->registry->actors;
    onr_put_number(save->out, table->entries.count);
    for (uint32_t i = 0; i < table->entries.count; i++)
        onr_put_number(save->out, onr_generation_of(table->entries.items[i].handle));
    onr_put_number(save->out, placed_before);
    const onr_level *level = save->registry->level;
    if (!level) return;
    onr_put_number(save->out, level->first - ONR_HANDLE_PLACED);
    onr_put_number(save->out, save->tick + 1 - level->tick);
    onr_put_number(save->out, level->count);
    for (uint32_t rank = 0; rank < level->count; rank++)
        onr_put_number(save->out,
                       level->placements[rank].key - (rank ? level->placements[rank - 1].key : 0));
}

static bool put_saved_element(void *context, onr_leaf_change change) {
    const saving *save = context;
    onr_put_saved_struct(&save->values, save->collection->members, onr_leaf_value(change.after));
    return true;
}

static bool needs_saving(const saving *save, const onr_actor *actor, const onr_field *field,
                         const void *base) {
    if (field->desc->flags & ONREP_TRANSIENT) return false;
    if (field->is_collection) return onr_collection_of(actor, field)->shown != NULL;
    return !onr_same_bytes(field, actor->state, base) ||
           (field->has_references && save->by_place.count > 0);
}

static void put_saved_fields(saving *save, onr_actor *actor) {
    const onr_level *level = save->registry->level;
    const onr_layout *layout = &actor->type->state;
    uint32_t rank = onr_rank_of(level, actor->handle);
    const void *base =
        rank == ONREP_NO_INDEX ? actor->type->desc->defaults : level->placements[rank].state;
    const onr_field *previous = NULL;
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!needs_saving(save, actor, field, base)) continue;
        onr_put_field_gap(save->out, previous, field);
        previous = field;
        if (!field->is_collection) {
            onr_put_saved_field(&save->values, field, actor->state);
            continue;
        }
        const onr_blob *elements = onr_collection_of(actor, field)->shown;
        save->collection = field;
        onr_put_number(save->out, onr_trie_count(elements));
        onr_trie_compare(&(onr_trie_walk){.visit = put_saved_element, .context = save}, NULL,
                         elements);
    }
    onr_put_field_gap(save->out, previous, NULL);
}

/* A child goes with its parent, as when that is destroyed. */
static bool is_left_out(const onr_actor *actor) {
    if (actor->type->desc->flags & ONREP_TRANSIENT_CLASS) return true;
    return actor->parent && !(actor->flags & ONR_ACTOR_OWN_OWNER) && is_left_out(actor->parent);
}

static void put_living_actor(saving *save, onr_actor *actor) {
    onr_saved_actor saved = {.handle = actor->handle,
                             .type = actor->type,
                             .age = save->tick + 1 - actor->spawn_tick,
                             .parent = actor->parent ? actor->parent->handle : 0,
                             .group = actor->group,
                             .is_torn_off = actor->flags & ONR_ACTOR_TORN_OFF};
    if (actor->flags & ONR_ACTOR_OWN_OWNER) {
        const onr_absent_player *awaited = onr_awaited_owner(save->absent, actor);
        saved.player = awaited ? number_in(save, &save->by_id, awaited->id)
                               : number_of_peer(save, actor->owner);
    }
    if (onr_replicates(actor)) {
        const onr_replica *replica = onr_as_replica(actor);
        saved.radius = replica->subject.body.own_radius;
        saved.priority = replica->priority == 1 ? 0 : replica->priority;
        saved.has_inactive = actor->inactive != NULL;
        if (actor->inactive)
            memcpy(saved.inactive, actor->inactive, onr_set_bytes(&actor->type->state));
    }
    onr_put_saved_actor(save->out, &saved);
    put_saved_fields(save, actor);
}

static bool put_living_actors(saving *save) {
    onr_age_walk walk;
    bool is_begun = onr_begin_age_walk(&walk, save->registry);
    for (onr_actor *actor; is_begun && (actor = onr_next_by_age(&walk)) != NULL;) {
        if (!is_left_out(actor)) put_living_actor(save, actor);
        if (onr_writer_size(save->out) > ONR_MAX_BLOCK_BYTES) break;
    }
    onr_end_age_walk(&walk);
    onr_put_saved_actor(save->out, &(onr_saved_actor){0});
    return is_begun;
}

bool onr_write_save(onr_sender *sender, const onr_absent *absent, uint64_t tick, onr_writer *out) {
    onr_registry *registry = sender->work->registry;
    saving save = {.registry = registry, .absent = absent, .out = out, .tick = tick};
    save.values = (onr_value_writer){out, number_of_reference, &save};
    save.by_id.secret = absent->by_id.secret;
    onr_file_header header = {
        .kind = ONREP_FILE_SAVE, .tick_rate = sender->work->tick_rate, .tick = tick};
    if (registry->level) memcpy(header.level, registry->level->name, sizeof header.level);
    onr_put_file_header(out, &header, registry->schema);
    size_t start = onr_begin_block(out);
    put_handles_and_level(&save, sender->placed_before);
    uint32_t players = count_players(&save);
    save.numbers = onr_alloc(registry->heap, (size_t)players + 1);
    bool is_written = save.numbers && put_players(&save, players) && put_living_actors(&save);
    onr_end_block(out, start);
    onr_free(registry->heap, save.numbers, (size_t)players + 1);
    onr_map_release(registry->heap, &save.by_id);
    onr_map_release(registry->heap, &save.by_place);
    return is_written && !out->has_failed;
}
