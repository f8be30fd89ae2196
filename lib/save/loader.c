/* Creates a save's actors under their old handles, checks how they are related, and only then lets
 * the world know of them. */
#include "save/loader.h"

#include "actors/events.h"
#include "actors/family.h"
#include "actors/report.h"
#include "onrep/actor.h"
#include "relevancy/distance.h"
#include "relevancy/groups.h"
#include "save/states.h"
#include "sight/placed.h"

typedef struct save_loader {
    onr_load load;
    onr_relevancy *relevancy;
    onr_file_header header;
    uint64_t placed_before;
} save_loader;

static bool match_level_name(const save_loader *loader) {
    const char *saved = loader->header.level;
    const char *given = loader->load.level ? loader->load.level->name : "";
    if (strcmp(saved, given) == 0) return true;
    if (*saved) {
        onr_fail(loader->load.error, ONREP_ERROR_ARGUMENT,
                 "the save needs its level, \"%.100s\", and was given %s%.100s%s", saved,
                 *given ? "\"" : "none", given, *given ? "\"" : "");
    } else {
        onr_fail(loader->load.error, ONREP_ERROR_ARGUMENT,
                 "the save has no level, and was given \"%.100s\"", given);
    }
    return false;
}

static bool load_handles(onr_load *load) {
    uint32_t count = onr_get_length(&load->body);
    if (count > ONR_INDEX_MASK + 1) return onr_load_is_damaged(load, "it has too many handles");
    for (uint32_t i = 0; i < count; i++) {
        if (!onr_table_restore(load->registry->heap, &load->registry->actors,
                               onr_get_at_most(&load->body, ONR_LAST_GENERATION)))
            return onr_load_lacks_memory(load);
    }
    return true;
}

/* Every placement starts as gone if the save knows its key, until the save turns out to have its
 * actor. Handles go by rank, so a level with other keys gets new ones. */
static bool load_level_keys(save_loader *loader) {
    onr_load *load = &loader->load;
    onr_level *level = load->level;
    loader->placed_before = onr_get_at_most(&load->body, ONR_HANDLE_PLACED / 2);
    if (!level) return true;
    uint64_t before = onr_get_at_most(&load->body, loader->placed_before);
    level->tick = loader->header.tick + 1 - onr_get_at_most(&load->body, loader->header.tick);
    uint32_t count = onr_get_length(&load->body);
    if (count > loader->placed_before - before) onr_reader_fail(&load->body);
    bool is_same = count == level->count;
    uint64_t key = 0;
    for (uint32_t saved = 0; saved < count && !onr_reader_failed(&load->body); saved++) {
        uint64_t gap = onr_get_at_most(&load->body, UINT64_MAX - key);
        if (saved > 0 && gap == 0) onr_reader_fail(&load->body);
        uint32_t rank = onr_rank_of_key(level, key += gap);
        if (!ONR_PUSH(load->registry->heap, &load->ranks, rank)) return onr_load_lacks_memory(load);
        if (rank != ONREP_NO_INDEX) onr_add_rank(level->gone, rank);
        is_same &= rank == saved;
    }
    load->saved_first = ONR_HANDLE_PLACED + before;
    level->first = is_same ? load->saved_first : ONR_HANDLE_PLACED + loader->placed_before;
    return true;
}

static bool load_players(onr_load *load) {
    onr_heap *heap = load->registry->heap;
    for (uint32_t left = onr_get_length(&load->body); left > 0; left--) {
        onr_absent_player *player =
            onr_add_absent_player(heap, load->absent, onr_get_number(&load->body));
        if (!player || !ONR_PUSH(heap, &load->players, player)) return onr_load_lacks_memory(load);
        for (uint32_t claims = onr_get_length(&load->body); claims > 0; claims--) {
            onr_claim claim = onr_get_claim(&load->body);
            claim.actor = onr_loaded_handle(load, claim.actor);
            if (!onr_add_claim(heap, load->absent, player, claim))
                return onr_load_lacks_memory(load);
        }
    }
    return !onr_reader_failed(&load->body) ||
           onr_load_is_damaged(load, "its handles, level or players are malformed");
}

static bool has_room_for_actor(onr_load *load) {
    const onr_registry *registry = load->registry;
    if (registry->stats.actors >= registry->max_actors) {
        onr_fail(load->error, ONREP_ERROR_LIMIT,
                 "the save has more actors than the world's max_actors of %u",
                 registry->max_actors);
        return false;
    }
    return ONR_RESERVE(registry->heap, &load->actors, (size_t)load->actors.count + 1) ||
           onr_load_lacks_memory(load);
}

/* Returns NULL after leaving an error. There is room for it. */
static onr_loaded *list_loaded(onr_load *load, onr_actor *actor) {
    if (!actor) {
        onr_load_lacks_memory(load);
        return NULL;
    }
    load->actors.items[load->actors.count] = (onr_loaded){.actor = actor};
    return &load->actors.items[load->actors.count++];
}

static bool take_gone_rank(onr_level *level, uint32_t rank) {
    if (!onr_has_rank(level->gone, rank)) return false;
    level->gone[rank / 64] ^= (uint64_t)1 << rank % 64;
    return true;
}

/* Returns NULL after leaving an error. */
static onr_loaded *create_saved(save_loader *loader, const onr_saved_actor *saved,
                                const onr_class_pair *pair) {
    onr_load *load = &loader->load;
    onr_registry *registry = load->registry;
    const onr_class *type = pair->type[ONR_OURS];
    onrep_actor handle = onr_loaded_handle(load, saved->handle);
    bool is_of_level = saved->handle - load->saved_first < load->ranks.count;
    onr_loaded *loaded = NULL;
    if (is_of_level && take_gone_rank(load->level, onr_rank_of(load->level, handle))) {
        return list_loaded(
            load, onr_create_placement(registry, load->level, onr_rank_of(load->level, handle)));
    }
    /* What was torn off outlives its level. */
    if (!is_of_level && saved->is_torn_off && handle - ONR_HANDLE_PLACED < loader->placed_before &&
        !onr_find(registry, handle)) {
        loaded = list_loaded(load, onr_create_actor(registry, type, handle, ONR_ACTOR_REPLICA));
    } else if (onr_table_expect(&registry->actors, handle & ~ONR_HANDLE_LOCAL)) {
        uint32_t flags = handle & ONR_HANDLE_LOCAL ? 0 : ONR_ACTOR_REPLICA;
        loaded = list_loaded(load, onr_create_actor(registry, type, 0, flags));
    } else {
        onr_load_is_damaged(load, "an actor's handle is impossible, or is used twice");
    }
    return loaded && onr_load_defaults(load, pair, loaded->actor) ? loaded : NULL;
}

static bool load_switches(onr_load *load, const onr_saved_actor *saved, const onr_class_pair *pair,
                          onr_actor *actor) {
    for (uint32_t i = 0; i < saved->type->state.field_count; i++) {
        const onr_field *field = pair->state.fields[i].field[ONR_OURS];
        if (!field || field->desc->condition != ONREP_COND_CUSTOM ||
            !onr_is_off(saved->inactive, &saved->type->state.fields[i]))
            continue;
        if (!actor->inactive)
            actor->inactive =
                onr_alloc_zeroed(load->registry->heap, onr_set_bytes(&actor->type->state));
        if (!actor->inactive) return onr_load_lacks_memory(load);
        onr_set_put(actor->inactive, field->index, true);
    }
    return true;
}

static bool load_settings(save_loader *loader, const onr_saved_actor *saved,
                          const onr_class_pair *pair, onr_actor *actor) {
    actor->spawn_tick = loader->header.tick + 1 - saved->age;
    actor->group = saved->group;
    if (!(actor->flags & ONR_ACTOR_REPLICA)) return true;
    onr_replica *replica = onr_as_replica(actor);
    if (saved->is_torn_off) {
        actor->flags |= ONR_ACTOR_TORN_OFF;
        actor->flags &= ~(uint32_t)ONR_ACTOR_DORMANT;
        replica->final_tick = loader->header.tick + 1;
        return true;
    }
    if (saved->priority > 0) replica->priority = saved->priority;
    if (onr_goes_by_distance(&replica->subject)) replica->subject.body.own_radius = saved->radius;
    if (saved->group) {
        if (!onr_open_group(loader->relevancy, saved->group))
            return onr_load_lacks_memory(&loader->load);
        onr_list_in_group(loader->relevancy, &replica->subject, saved->group);
    }
    return !saved->has_inactive || load_switches(&loader->load, saved, pair, actor);
}

/* A placement that now has another class starts afresh. */
static bool has_place_for(onr_load *load, const onr_saved_actor *saved, const onr_class *type) {
    if (saved->handle - load->saved_first >= load->ranks.count) return type != NULL;
    uint32_t rank = load->ranks.items[saved->handle - load->saved_first];
    if (rank == ONREP_NO_INDEX) return false;
    if (load->level->placements[rank].type == type) return true;
    take_gone_rank(load->level, rank);
    return false;
}

static bool load_actor(save_loader *loader, const onr_saved_actor *saved) {
    onr_load *load = &loader->load;
    const onr_class_pair *pair = &load->translator->schemas.classes[saved->type->id];
    const onr_class *type = pair->type[ONR_OURS];
    if (saved->age > loader->header.tick || saved->player > load->players.count)
        return onr_load_is_damaged(load, "an actor's age or owner is impossible");
    if (type && type->desc->flags & ONREP_TRANSIENT_CLASS) return onr_load_fields(load, pair, NULL);
    if (!has_place_for(load, saved, type)) {
        if (load->dropped++ == 0) load->first_dropped = saved->type;
        return onr_load_fields(load, pair, NULL);
    }
    onr_loaded *loaded = has_room_for_actor(load) ? create_saved(loader, saved, pair) : NULL;
    if (!loaded) return false;
    loaded->parent = onr_loaded_handle(load, saved->parent);
    loaded->owner = saved->player ? load->players.items[saved->player - 1] : NULL;
    onr_claim claim = {.kind = ONR_CLAIM_ACTOR, .actor = loaded->actor->handle};
    if (loaded->owner && !onr_add_claim(load->registry->heap, load->absent, loaded->owner, claim))
        return onr_load_lacks_memory(load);
    return load_settings(loader, saved, pair, loaded->actor) &&
           onr_load_fields(load, pair, loaded->actor);
}

static bool load_actors(save_loader *loader) {
    onr_load *load = &loader->load;
    for (onr_saved_actor saved;
         onr_get_saved_actor(&load->body, load->translator->theirs, &saved);) {
        if (!load_actor(loader, &saved)) return false;
    }
    onr_table_list_spare(&load->registry->actors);
    return onr_reader_is_done(&load->body) || onr_load_is_damaged(load, "an actor is malformed");
}

/* Those that are new to the level, and those that no save holds. */
static bool create_unsaved_placements(onr_load *load) {
    onr_level *level = load->level;
    for (uint32_t rank = 0; level && rank < level->count; rank++) {
        if (level->placements[rank].type->desc->flags & ONREP_TRANSIENT_CLASS)
            take_gone_rank(level, rank);
        const onr_actor *actor = onr_find(load->registry, level->first + rank);
        if (actor && actor->flags & ONR_ACTOR_TORN_OFF) onr_add_rank(level->gone, rank);
        if (actor || onr_has_rank(level->gone, rank)) continue;
        if (!has_room_for_actor(load) ||
            !list_loaded(load, onr_create_placement(load->registry, level, rank)))
            return false;
    }
    return true;
}

static bool is_well_descended(const onr_actor *actor) {
    if (actor->parent && onr_replicates(actor) && !onr_replicates(actor->parent)) return false;
    for (uint32_t ancestors = 0; actor->parent; actor = actor->parent) {
        if (++ancestors > ONREP_MAX_ANCESTORS) return false;
    }
    return true;
}

/* Tries the parents out, and takes them away again. */
static bool check_parents(onr_load *load) {
    const onr_loaded *all = load->actors.items, *end = all + load->actors.count;
    bool is_sound = true;
    for (const onr_loaded *at = all; at < end; at++) {
        if (at->parent) at->actor->parent = onr_find(load->registry, at->parent);
    }
    for (const onr_loaded *at = all; at < end && is_sound; at++)
        is_sound = !at->parent || is_well_descended(at->actor);
    for (const onr_loaded *at = all; at < end; at++) {
        if (at->parent) at->actor->parent = NULL;
    }
    return is_sound || onr_load_is_damaged(load, "an actor's parents are impossible");
}

static bool relate_actors(save_loader *loader) {
    onr_load *load = &loader->load;
    if (load->actors.count > 0 && !check_parents(load)) return false;
    for (uint32_t i = 0; load->registry->has_references && i < load->actors.count; i++) {
        if (!onr_load_references(load, load->actors.items[i].actor)) return false;
    }
    onr_peer *host = load->registry->local_peer;
    if (!host) return true;
    onr_viewer *viewer = ONR_CONTAINER(host, onr_viewer, peer);
    uint32_t groups = viewer->groups.count;
    if (onr_prepare_return(loader->relevancy, load->absent, viewer)) return true;
    for (uint32_t i = viewer->groups.count; i-- > groups;)
        onr_leave_group(loader->relevancy, viewer, viewer->groups.items[i]);
    memset(viewer->viewpoints, 0, sizeof viewer->viewpoints);
    return onr_load_lacks_memory(load);
}

static bool run_loaded_spawn(onr_registry *registry, onr_task *task) {
    onr_actor *actor = ONR_CONTAINER(task, onr_actor, check_task);
    const onr_sender *sender = registry->extension_context;
    onr_begin_report(registry, actor, ONREP_EVENT_IS_INITIAL);
    onr_give_event(registry, ONREP_EVENT_SPAWN, actor)->age =
        (double)(registry->tick - actor->spawn_tick) / sender->work->tick_rate;
    return true;
}

static void warn_of_losses(const onr_load *load) {
    onrep_event about = onr_make_event(load->registry, ONREP_EVENT_WARNING, NULL);
    if (load->dropped > 0) {
        onr_warn(load->registry, about, ONREP_ERROR_SCHEMA,
                 "%u of the save's actors were left out, the first of class \"%s\": the game no "
                 "longer has their class or their placement",
                 load->dropped, load->first_dropped->desc->name);
    }
    if (!load->unfit_field) return;
    about.class_id = load->unfit_class->id;
    about.index = load->unfit_field->index;
    onr_warn(load->registry, about, ONREP_ERROR_VALUE,
             "class \"%s\", field \"%s\": a saved value does not fit the game's schema, and was "
             "clamped or cut",
             load->unfit_class->desc->name, load->unfit_field->desc->name);
}

static void warn_of_tick_rate(onr_registry *registry, uint32_t saved, uint32_t own) {
    if (saved == own) return;
    onr_warn(registry, onr_make_event(registry, ONREP_EVENT_WARNING, NULL), ONREP_ERROR_STATE,
             "the save's tick rate is %u, and the world's %u: the tick goes on, so the server's "
             "time and the actors' ages jump",
             saved, own);
}

static void complete_load(save_loader *loader, onr_sender *sender) {
    static const onr_task_type spawn_task = {.run = run_loaded_spawn};
    onr_load *load = &loader->load;
    onr_registry *registry = load->registry;
    bool has_new_handles = load->level && load->level->first != load->saved_first;
    sender->placed_before = loader->placed_before + (has_new_handles ? load->level->count : 0);
    registry->level = load->level;
    sender->commit.tick = loader->header.tick;
    for (uint32_t i = 0; i < load->actors.count; i++) {
        const onr_loaded *loaded = &load->actors.items[i];
        onr_mark_changed(registry, loaded->actor, ONR_ACTOR_RELATIONS);
        onr_queue(&registry->events.inbox, &loaded->actor->check_task, &spawn_task);
        if (loaded->owner) loaded->actor->flags |= ONR_ACTOR_OWN_OWNER;
        if (loaded->parent)
            onr_set_parent(registry, loaded->actor, onr_find(registry, loaded->parent));
    }
    if (registry->local_peer) onr_finish_return(registry, load->absent, registry->local_peer);
    warn_of_losses(load);
    warn_of_tick_rate(registry, loader->header.tick_rate, sender->work->tick_rate);
}

static void take_back_load(onr_load *load) {
    onr_registry *registry = load->registry;
    for (uint32_t i = 0; i < load->actors.count; i++)
        onr_forget_actor(registry, load->actors.items[i].actor);
    registry->stats.actors = 0;
    registry->tick = 1;
    onr_table_release(registry->heap, &registry->actors);
    onr_release_absent(registry->heap, load->absent);
}

onrep_result onr_load_save(const onr_load_request *request, onrep_error *error) {
    onr_registry *registry = request->sender->work->registry;
    save_loader loader = {.load = {.registry = registry,
                                   .absent = request->absent,
                                   .error = error,
                                   .level = request->level},
                          .relevancy = &request->sender->sight.relevancy};
    onr_load *load = &loader.load;
    if (onr_open_save(request->bytes, request->size, &loader.header, &load->body, error) !=
            ONREP_OK ||
        !match_level_name(&loader))
        return error->code;
    load->translator =
        onr_open_file_schema(registry->heap, &loader.header, registry->schema, error);
    if (!load->translator) return error->code;
    registry->tick = loader.header.tick + 1;
    bool is_loaded = onr_begin_states(load) && load_handles(load) && load_level_keys(&loader) &&
                     load_players(load) && load_actors(&loader) &&
                     create_unsaved_placements(load) && relate_actors(&loader);
    if (is_loaded) {
        complete_load(&loader, request->sender);
    } else {
        take_back_load(load);
    }
    ONR_RELEASE(registry->heap, &load->ranks);
    ONR_RELEASE(registry->heap, &load->players);
    ONR_RELEASE(registry->heap, &load->actors);
    onr_translator_destroy(load->translator);
    return is_loaded ? ONREP_OK : error->code;
}
