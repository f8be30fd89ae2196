/* The public functions on levels. */
#include "actors/lifetime.h"
#include "replay/playback.h"
#include "session/offer.h"
#include "session/requests.h"
#include "sight/placed.h"
#include "world/checks.h"

static uint32_t count_placed(const onr_registry *registry) {
    const onr_level *level = registry->level;
    uint32_t count = 0;
    for (uint32_t rank = 0; level && rank < level->count; rank++) {
        const onr_actor *actor = onr_find(registry, level->first + rank);
        count += actor && onr_replicates(actor);
    }
    return count;
}

static onrep_result load_on_server(onrep_world *world, onr_level *level) {
    onr_registry *registry = &world->registry;
    if (!level && !registry->level) return ONREP_OK;
    uint32_t others = registry->stats.actors - count_placed(registry);
    if (level && level->count > registry->max_actors - others) {
        return onr_refuse(
            world, ONREP_ERROR_LIMIT,
            "level \"%s\": %u placements and %u other actors are over max_actors (%u)", level->name,
            level->count, others, registry->max_actors);
    }
    if (level && !onr_create_placed(registry, level, &world->server->sender.placed_before))
        return onr_refuse_memory(world, "onrep_load_level");
    onr_clear_level(registry, registry->level, ONREP_REASON_DESTROYED);
    registry->level = level;
    for (uint32_t rank = 0; level && rank < level->count; rank++)
        onr_announce(registry, onr_find(registry, level->first + rank));
    onr_offer_level(world->server);
    onr_judge_readiness(world->server);
    return ONREP_OK;
}

static onrep_result load_on_client(onrep_world *world, onr_level *level) {
    onr_registry *registry = &world->registry;
    onr_level *former = registry->level;
    if (!level && !former) return ONREP_OK;
    registry->level = level;
    if (!onr_adapt_level(&world->client->adapter) || !onr_report_level(world->client)) {
        registry->level = former;
        return onr_refuse_memory(world, "onrep_load_level");
    }
    onr_clear_level(registry, former, ONREP_REASON_UNREADY);
    if (world->playback) onr_playback_has_level(world->playback);
    return ONREP_OK;
}

onrep_result onrep_load_level(onrep_world *world, const onrep_level_desc *desc) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    onr_level *former = world->registry.level;
    onr_level *level =
        desc ? onr_level_create(&world->registry, desc, world->work.blob_lanes, &world->error)
             : NULL;
    if (desc && !level) return onr_refused(world);
    onrep_result result =
        world->server ? load_on_server(world, level) : load_on_client(world, level);
    onr_level_destroy(&world->heap, result == ONREP_OK ? former : level);
    return result;
}

const char *onrep_level_name(const onrep_world *world) {
    return world && world->registry.level ? world->registry.level->name : "";
}

static uint32_t rank_of_key(const onrep_world *world, uint64_t key) {
    return onr_rank_of_key(world ? world->registry.level : NULL, key);
}

static const onr_actor *find_by_rank(const onr_registry *registry, uint32_t rank) {
    return registry->level->first ? onr_find(registry, registry->level->first + rank) : NULL;
}

onrep_actor onrep_find_placed(onrep_world *world, uint64_t key) {
    uint32_t rank = rank_of_key(world, key);
    const onr_actor *actor = rank == ONREP_NO_INDEX ? NULL : find_by_rank(&world->registry, rank);
    return actor ? actor->handle : 0;
}

uint32_t onrep_placed_status_of(onrep_world *world, uint64_t key) {
    uint32_t rank = rank_of_key(world, key);
    if (rank == ONREP_NO_INDEX) return ONREP_PLACED_UNKNOWN;
    const onr_actor *actor = find_by_rank(&world->registry, rank);
    if (!actor) {
        bool is_gone = world->server || onr_has_rank(world->registry.level->gone, rank);
        return is_gone ? ONREP_PLACED_GONE : ONREP_PLACED_WAITING;
    }
    if (actor->flags & ONR_ACTOR_TORN_OFF) return ONREP_PLACED_GONE;
    if (actor->flags & ONR_ACTOR_DORMANT) return ONREP_PLACED_AS_LOADED;
    return actor->mirror && actor->mirror->is_away ? ONREP_PLACED_IRRELEVANT : ONREP_PLACED_CURRENT;
}

int32_t onrep_is_placed(onrep_world *world, onrep_actor actor, uint64_t *key) {
    const onr_level *level = onr_find_readable(world, actor) ? world->registry.level : NULL;
    uint32_t rank = onr_rank_of(level, actor);
    if (rank == ONREP_NO_INDEX) return 0;
    if (key) *key = level->placements[rank].key;
    return 1;
}
