/* Keeps the claims of absent players, and honours them. */
#include "save/absent.h"

#include <sodium.h>

#include "actors/binding.h"
#include "actors/family.h"
#include "actors/shown.h"
#include "actors/touch.h"
#include "relevancy/groups.h"

onr_absent_player *onr_add_absent_player(onr_heap *heap, onr_absent *absent, uint64_t id) {
    if (!absent->by_id.secret) {
        randombytes_buf(absent->secret, sizeof absent->secret);
        absent->by_id.secret = absent->by_actor.secret = absent->secret;
    }
    onr_absent_player *player = onr_map_get(&absent->by_id, id);
    if (player) return player;
    player = onr_alloc_zeroed(heap, sizeof *player);
    if (!player || !onr_map_put(heap, &absent->by_id, id, player)) {
        onr_free(heap, player, sizeof *player);
        return NULL;
    }
    player->id = id;
    onr_list_append(&absent->players, &player->node);
    return player;
}

bool onr_add_claim(onr_heap *heap, onr_absent *absent, onr_absent_player *player, onr_claim claim) {
    return ONR_PUSH(heap, &player->claims, claim) &&
           (claim.kind != ONR_CLAIM_ACTOR ||
            onr_map_put(heap, &absent->by_actor, claim.actor, player));
}

static void forget_absent_player(onr_heap *heap, onr_absent *absent, onr_absent_player *player) {
    for (uint32_t i = 0; i < player->claims.count; i++) {
        if (player->claims.items[i].kind == ONR_CLAIM_ACTOR)
            onr_map_remove(&absent->by_actor, player->claims.items[i].actor);
    }
    onr_map_remove(&absent->by_id, player->id);
    onr_list_remove(&absent->players, &player->node);
    ONR_RELEASE(heap, &player->claims);
    onr_free(heap, player, sizeof *player);
}

void onr_release_absent(onr_heap *heap, onr_absent *absent) {
    while (absent->players.first)
        forget_absent_player(heap, absent,
                             ONR_CONTAINER(absent->players.first, onr_absent_player, node));
    onr_map_release(heap, &absent->by_id);
    onr_map_release(heap, &absent->by_actor);
}

uint8_t *onr_claimed_place(const onr_registry *registry, const onr_claim *claim) {
    const onr_actor *actor = onr_find(registry, claim->actor);
    if (!actor) return NULL;
    const onr_field *field = &actor->type->state.fields[claim->field];
    if (!field->is_collection) return (uint8_t *)actor->state + claim->offset;
    const onr_blob *leaf = onr_trie_find(onr_collection_of(actor, field)->shown, claim->number);
    return leaf ? (uint8_t *)onr_leaf_value(leaf) + claim->offset : NULL;
}

/* Leaves alone what the game has set in the meantime. */
static bool return_reference(onr_registry *registry, onr_actor *actor, const onr_claim *claim,
                             onrep_peer peer) {
    const onr_field *field = &actor->type->state.fields[claim->field];
    onr_gather(actor);
    uint8_t *place = onr_claimed_place(registry, claim);
    if (!place || onr_load_unsigned(place, sizeof peer)) return true;
    if (!field->is_collection) {
        memcpy(place, &peer, sizeof peer);
        onr_scatter(actor);
        return true;
    }
    onr_blob *leaf =
        onr_element_create(registry->heap, field, claim->number, place - claim->offset);
    if (!leaf) return false;
    memcpy((uint8_t *)onr_leaf_value(leaf) + claim->offset, &peer, sizeof peer);
    onr_capture_element(field, leaf, &(uint32_t){0});
    bool is_shown = onr_show_element(registry, actor, field, claim->number, leaf);
    onr_blob_release(registry->heap, leaf);
    return is_shown;
}

static bool return_override(onr_relevancy *relevancy, onr_actor *actor, const onr_claim *claim,
                            onr_viewer *viewer) {
    onr_pair pair = {ONR_CONTAINER(actor, onr_subject, actor), viewer};
    return onr_set_override(relevancy, pair, (uint32_t)claim->number);
}

/* An actor that has ended in this tick is still to be shown, so what hides it must come back too.
 * Its handle may find it no more. */
static bool return_overrides_of_ended(onr_relevancy *relevancy, const onr_absent *absent,
                                      const onr_absent_player *player, onr_viewer *viewer) {
    onr_registry *registry = relevancy->registry;
    onr_map ended = {.secret = absent->secret};
    bool is_done = true;
    for (onr_node *node = registry->ended.first; is_done && node; node = node->next) {
        onr_actor *actor = ONR_CONTAINER(node, onr_actor, ended_node);
        is_done = onr_map_put(registry->heap, &ended, actor->handle, actor);
    }
    for (uint32_t i = 0; is_done && i < player->claims.count; i++) {
        const onr_claim *claim = &player->claims.items[i];
        onr_actor *actor = onr_map_get(&ended, claim->actor);
        if (actor && claim->kind == ONR_CLAIM_OVERRIDE)
            is_done = return_override(relevancy, actor, claim, viewer);
    }
    onr_map_release(registry->heap, &ended);
    return is_done;
}

static bool prepare_claim(onr_relevancy *relevancy, const onr_claim *claim, onr_viewer *viewer) {
    if (claim->kind == ONR_CLAIM_GROUP) return onr_join_group(relevancy, viewer, claim->number);
    onr_actor *actor = onr_find(relevancy->registry, claim->actor);
    if (!actor) return true;
    if (claim->kind == ONR_CLAIM_OVERRIDE)
        return !onr_replicates(actor) || return_override(relevancy, actor, claim, viewer);
    if (claim->kind == ONR_CLAIM_REFERENCE)
        return return_reference(relevancy->registry, actor, claim, viewer->peer.handle);
    if (claim->kind == ONR_CLAIM_VIEWPOINT && actor->type->position) {
        viewer->viewpoints[claim->number] = actor->handle;
        viewer->viewpoint_count = ONR_MAX(viewer->viewpoint_count, (uint32_t)claim->number + 1);
        relevancy->has_changes = true;
    }
    return true;
}

/* Nobody can tell whether a remote peer without an id has been here before. */
static onr_absent_player *find_returning(const onr_registry *registry, const onr_absent *absent,
                                         const onr_peer *peer) {
    bool is_known = peer->player_id || peer == registry->local_peer;
    return is_known ? onr_map_get(&absent->by_id, peer->player_id) : NULL;
}

bool onr_prepare_return(onr_relevancy *relevancy, const onr_absent *absent, onr_viewer *viewer) {
    const onr_absent_player *player = find_returning(relevancy->registry, absent, &viewer->peer);
    for (uint32_t i = 0; player && i < player->claims.count; i++) {
        if (!prepare_claim(relevancy, &player->claims.items[i], viewer)) return false;
    }
    return !player || return_overrides_of_ended(relevancy, absent, player, viewer);
}

void onr_finish_return(onr_registry *registry, onr_absent *absent, const onr_peer *peer) {
    onr_absent_player *player = find_returning(registry, absent, peer);
    if (!player) return;
    for (uint32_t i = 0; i < player->claims.count; i++) {
        const onr_claim *claim = &player->claims.items[i];
        onr_actor *actor = onr_find(registry, claim->actor);
        if (!actor) continue;
        if (claim->kind == ONR_CLAIM_ACTOR && onr_awaited_owner(absent, actor) == player)
            onr_set_owner(registry, actor, peer->handle);
        if (claim->kind == ONR_CLAIM_OVERRIDE)
            onr_mark_changed(registry, actor, ONR_ACTOR_RELATIONS);
        if (claim->kind == ONR_CLAIM_REFERENCE) onr_touch(registry, actor);
    }
    forget_absent_player(registry->heap, absent, player);
}
