/* The rules of relevancy, and the search for the pairs that they may hold for. */
#include "relevancy/relevancy.h"

#include "actors/family.h"
#include "relevancy/distance.h"
#include "relevancy/groups.h"

bool onr_relevancy_open(onr_relevancy *relevancy) {
    return onr_open_distance(relevancy);
}

void onr_relevancy_close(onr_relevancy *relevancy) {
    onr_heap *heap = relevancy->registry->heap;
    if (relevancy->proximity) onr_proximity_destroy(relevancy->proximity);
    onr_map_release(heap, &relevancy->groups);
    ONR_RELEASE(heap, &relevancy->strays);
    ONR_RELEASE(heap, &relevancy->crossed);
}

static bool is_near(const onr_relevancy *relevancy, const onr_subject *subject,
                    const onr_viewer *viewer) {
    return subject->body.cell && onr_proximity_is_near(relevancy->proximity, &subject->body,
                                                       onr_index_of(viewer->peer.handle),
                                                       relevancy->hooks->holds(subject, viewer));
}

const onr_subject *onr_deciding_subject(const onr_subject *subject, const onr_viewer *viewer) {
    while (subject->actor.parent && subject->actor.parent->flags & ONR_ACTOR_REPLICA &&
           subject->actor.owner != viewer->peer.handle &&
           !onr_map_get(&viewer->overrides, subject->actor.handle)) {
        subject = (const onr_subject *)subject->actor.parent;
    }
    return subject;
}

bool onr_may_see(const onr_relevancy *relevancy, const onr_subject *subject,
                 const onr_viewer *viewer) {
    subject = onr_deciding_subject(subject, viewer);
    if (subject->actor.owner == viewer->peer.handle) return true;
    const onr_override *override = onr_map_get(&viewer->overrides, subject->actor.handle);
    if (override) return override->mode == ONREP_OVERRIDE_SHOW;
    uint64_t group = subject->actor.group;
    switch (subject->actor.type->desc->relevancy) {
    case ONREP_RELEVANT_TO_ALL:
        return true;
    case ONREP_RELEVANT_TO_GROUP:
        return onr_is_in_group(viewer, group);
    case ONREP_RELEVANT_NEARBY:
        return (!group || onr_is_in_group(viewer, group)) && is_near(relevancy, subject, viewer);
    default:
        return false;
    }
}

static bool has_group_fields(const onr_class *type) {
    return type->conditions & 1U << ONREP_COND_GROUP;
}

uint32_t onr_audience_of(const onr_subject *subject, const onr_viewer *viewer) {
    const onr_actor *actor = &subject->actor;
    bool is_grouped = has_group_fields(actor->type) && onr_is_in_group(viewer, actor->group);
    return (actor->owner == viewer->peer.handle ? ONR_AUDIENCE_OWNER : 0U) |
           (is_grouped ? ONR_AUDIENCE_GROUP : 0U);
}

static void consider_pair(onr_relevancy *relevancy, onr_actor *actor, onr_viewer *viewer) {
    onr_count_work(relevancy->registry, 1);
    if (viewer && viewer->is_watching && actor->flags & ONR_ACTOR_REPLICA)
        relevancy->hooks->consider(relevancy, (onr_subject *)actor, viewer);
}

/* Has `actor` considered for each viewer that the class of `root`, its eldest ancestor, admits. */
static void find_by_class(onr_relevancy *relevancy, onr_actor *actor, onr_subject *root) {
    uint32_t rule = root->actor.type->desc->relevancy;
    if (rule == ONREP_RELEVANT_TO_ALL) {
        for (onr_node *node = relevancy->watching.first; node; node = node->next)
            consider_pair(relevancy, actor, onr_viewer_at(node));
    } else if (rule == ONREP_RELEVANT_TO_GROUP) {
        const onr_peer_group *group = onr_map_get(&relevancy->groups, root->actor.group);
        for (uint32_t i = 0; group && i < group->viewers.count; i++)
            consider_pair(relevancy, actor, group->viewers.items[i]);
    } else if (rule == ONREP_RELEVANT_NEARBY && root->body.cell) {
        onr_proximity_find_viewers(relevancy->proximity, &root->body);
        for (uint32_t i = 0; i < relevancy->crossed.count; i++)
            consider_pair(relevancy, actor, relevancy->crossed.items[i].viewer);
        relevancy->crossed.count = 0;
    }
}

void onr_find_viewers(onr_relevancy *relevancy, onr_subject *subject) {
    onr_actor *actor = &subject->actor;
    if (!relevancy->watching.first) return;
    for (;; subject = (onr_subject *)subject->actor.parent) {
        onr_peer *owner = onr_find_peer(relevancy->registry, subject->actor.owner);
        consider_pair(relevancy, actor, (onr_viewer *)owner);
        for (onr_node *node = subject->overrides.first; node; node = node->next)
            consider_pair(relevancy, actor, ONR_CONTAINER(node, onr_override, node)->pair.viewer);
        if (!subject->actor.parent || !(subject->actor.parent->flags & ONR_ACTOR_REPLICA)) break;
    }
    find_by_class(relevancy, actor, subject);
}

static void consider_group(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t number) {
    const onr_peer_group *group = onr_map_get(&relevancy->groups, number);
    for (onr_node *node = group ? group->subjects.first : NULL; node; node = node->next)
        consider_pair(relevancy, &ONR_CONTAINER(node, onr_subject, group_node)->actor, viewer);
}

static void consider_public_classes(onr_relevancy *relevancy, onr_viewer *viewer) {
    const onr_registry *registry = relevancy->registry;
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        if (registry->schema->classes[id].desc->relevancy != ONREP_RELEVANT_TO_ALL) continue;
        for (onr_node *node = registry->by_class[id].first; node; node = node->next)
            consider_pair(relevancy, ONR_CONTAINER(node, onr_actor, class_node), viewer);
    }
}

void onr_start_watching(onr_relevancy *relevancy, onr_viewer *viewer) {
    viewer->is_watching = true;
    onr_list_append(&relevancy->watching, &viewer->watching_node);
    for (onr_node *node = viewer->peer.actors.first; node; node = node->next)
        consider_pair(relevancy, ONR_CONTAINER(node, onr_actor, owner_node), viewer);
}

void onr_find_subjects(onr_relevancy *relevancy, onr_viewer *viewer) {
    for (uint32_t i = 0; i < viewer->overrides.capacity; i++) {
        const onr_override *override = viewer->overrides.entries[i].value;
        if (override) consider_pair(relevancy, &override->pair.subject->actor, viewer);
    }
    for (uint32_t i = 0; i < viewer->groups.count; i++)
        consider_group(relevancy, viewer, viewer->groups.items[i]);
    consider_public_classes(relevancy, viewer);
    if (relevancy->proximity)
        onr_proximity_find_bodies(relevancy->proximity, onr_index_of(viewer->peer.handle));
    onr_consider_crossed(relevancy);
}

void onr_stop_watching(onr_relevancy *relevancy, onr_viewer *viewer) {
    if (!viewer->is_watching) return;
    viewer->is_watching = false;
    onr_clear_group_changes(relevancy, viewer);
    onr_list_remove(&relevancy->watching, &viewer->watching_node);
}

/* An actor in sight goes on being updated, and an update is whole, so its fields cannot wait. */
static void consider_group_fields(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t number) {
    const onrep_schema *schema = relevancy->registry->schema;
    uint32_t id = 0;
    while (id < schema->class_count && !has_group_fields(&schema->classes[id])) id++;
    if (id == schema->class_count) return;
    const onr_peer_group *group = onr_map_get(&relevancy->groups, number);
    for (onr_node *node = group->subjects.first; node; node = node->next) {
        onr_subject *subject = ONR_CONTAINER(node, onr_subject, group_node);
        if (has_group_fields(subject->actor.type) && relevancy->hooks->holds(subject, viewer))
            consider_pair(relevancy, &subject->actor, viewer);
    }
}

bool onr_settle_groups(onr_relevancy *relevancy, onr_viewer *viewer, bool should_put_off_joins) {
    bool has_put_off = false;
    for (uint32_t i = 0; i < viewer->changed_groups.count; i++) {
        uint64_t group = viewer->changed_groups.items[i];
        bool is_put_off = should_put_off_joins && onr_is_in_group(viewer, group);
        (is_put_off ? consider_group_fields : consider_group)(relevancy, viewer, group);
        has_put_off |= is_put_off;
    }
    onr_clear_group_changes(relevancy, viewer);
    return has_put_off;
}

void onr_forget_subject(onr_relevancy *relevancy, onr_subject *subject) {
    onr_list_in_group(relevancy, subject, 0);
    while (subject->overrides.first) {
        onr_pair pair = ONR_CONTAINER(subject->overrides.first, onr_override, node)->pair;
        onr_set_override(relevancy, pair, ONREP_OVERRIDE_NONE);
    }
    if (subject->body.cell) onr_proximity_remove(relevancy->proximity, &subject->body);
}

void onr_forget_viewer(onr_relevancy *relevancy, onr_viewer *viewer) {
    onr_heap *heap = relevancy->registry->heap;
    onr_stop_watching(relevancy, viewer);
    onr_leave_all_groups(relevancy, viewer);
    for (uint32_t i = 0; i < viewer->overrides.capacity; i++) {
        onr_override *override = viewer->overrides.entries[i].value;
        if (!override) continue;
        onr_list_remove(&override->pair.subject->overrides, &override->node);
        onr_free(heap, override, sizeof *override);
    }
    onr_map_release(heap, &viewer->overrides);
    ONR_RELEASE(heap, &viewer->changed_groups);
    viewer->viewpoint_count = 0;
    onr_move_viewpoints(relevancy, viewer);
}
