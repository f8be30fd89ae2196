/* The indexes of groups and overrides, each kept from both ends. */
#include "relevancy/groups.h"

/* Where a viewer and a group stand in each other's vectors. */
typedef struct membership {
    uint32_t among_groups, among_viewers;
} membership;

bool onr_is_in_group(const onr_viewer *viewer, uint64_t group) {
    return onr_map_get(&viewer->memberships, group) != NULL;
}

bool onr_open_group(onr_relevancy *relevancy, uint64_t group) {
    onr_heap *heap = relevancy->registry->heap;
    if (group == 0 || onr_map_get(&relevancy->groups, group)) return true;
    onr_peer_group *members = onr_alloc_zeroed(heap, sizeof *members);
    if (members && onr_map_put(heap, &relevancy->groups, group, members)) return true;
    onr_free(heap, members, sizeof *members);
    return false;
}

void onr_close_group_if_empty(onr_relevancy *relevancy, uint64_t group) {
    onr_heap *heap = relevancy->registry->heap;
    onr_peer_group *members = onr_map_get(&relevancy->groups, group);
    if (!members || members->subjects.first || members->viewers.count) return;
    onr_map_remove(&relevancy->groups, group);
    ONR_RELEASE(heap, &members->viewers);
    onr_free(heap, members, sizeof *members);
}

void onr_list_in_group(onr_relevancy *relevancy, onr_subject *subject, uint64_t group) {
    uint64_t former = subject->listed_group;
    if (former == group) return;
    onr_peer_group *left = onr_map_get(&relevancy->groups, former);
    onr_peer_group *joined = onr_map_get(&relevancy->groups, group);
    if (left) onr_list_remove(&left->subjects, &subject->group_node);
    if (joined) onr_list_append(&joined->subjects, &subject->group_node);
    subject->listed_group = group;
    onr_close_group_if_empty(relevancy, former);
}

/* Only a viewer that is watching has pairs to settle. */
static bool note_change(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t group) {
    onr_heap *heap = relevancy->registry->heap;
    relevancy->has_changes = true;
    if (!viewer->is_watching || onr_tree_get(&viewer->changed_group_set, group)) return true;
    return ONR_RESERVE(heap, &viewer->changed_groups, viewer->changed_groups.count + 1) &&
           onr_tree_put(heap, &viewer->changed_group_set, group, viewer) &&
           ONR_PUSH(heap, &viewer->changed_groups, group);
}

void onr_clear_group_changes(onr_relevancy *relevancy, onr_viewer *viewer) {
    if (viewer->changed_groups.count == 0) return;
    viewer->changed_groups.count = 0;
    onr_tree_release(relevancy->registry->heap, &viewer->changed_group_set);
}

bool onr_join_group(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t group) {
    onr_heap *heap = relevancy->registry->heap;
    if (onr_is_in_group(viewer, group)) return true;
    if (!note_change(relevancy, viewer, group) ||
        !ONR_RESERVE(heap, &viewer->groups, viewer->groups.count + 1) ||
        !onr_open_group(relevancy, group)) {
        return false;
    }
    onr_peer_group *members = onr_map_get(&relevancy->groups, group);
    membership *places = onr_alloc(heap, sizeof *places);
    if (!places || !ONR_RESERVE(heap, &members->viewers, members->viewers.count + 1) ||
        !onr_map_put(heap, &viewer->memberships, group, places)) {
        onr_free(heap, places, sizeof *places);
        onr_close_group_if_empty(relevancy, group);
        return false;
    }
    *places = (membership){viewer->groups.count, members->viewers.count};
    viewer->groups.items[viewer->groups.count++] = group;
    members->viewers.items[members->viewers.count++] = viewer;
    return true;
}

static membership *membership_of(const onr_viewer *viewer, uint64_t group) {
    return onr_map_get(&viewer->memberships, group);
}

/* In each vector, the last takes the place that is left. */
static void remove_member(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t group) {
    onr_peer_group *members = onr_map_get(&relevancy->groups, group);
    membership *places = membership_of(viewer, group);
    ONR_ASSERT(viewer->groups.items[places->among_groups] == group);
    ONR_ASSERT(members->viewers.items[places->among_viewers] == viewer);
    uint64_t last_group = viewer->groups.items[--viewer->groups.count];
    viewer->groups.items[places->among_groups] = last_group;
    membership_of(viewer, last_group)->among_groups = places->among_groups;
    onr_viewer *last_viewer = members->viewers.items[--members->viewers.count];
    members->viewers.items[places->among_viewers] = last_viewer;
    membership_of(last_viewer, group)->among_viewers = places->among_viewers;
    onr_map_remove(&viewer->memberships, group);
    onr_free(relevancy->registry->heap, places, sizeof *places);
    onr_close_group_if_empty(relevancy, group);
}

bool onr_leave_group(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t group) {
    if (!onr_is_in_group(viewer, group)) return true;
    if (!note_change(relevancy, viewer, group)) return false;
    remove_member(relevancy, viewer, group);
    return true;
}

void onr_leave_all_groups(onr_relevancy *relevancy, onr_viewer *viewer) {
    onr_heap *heap = relevancy->registry->heap;
    while (viewer->groups.count > 0) remove_member(relevancy, viewer, viewer->groups.items[0]);
    ONR_RELEASE(heap, &viewer->groups);
    onr_map_release(heap, &viewer->memberships);
}

bool onr_set_override(onr_relevancy *relevancy, onr_pair pair, uint32_t mode) {
    onr_heap *heap = relevancy->registry->heap;
    onrep_actor handle = pair.subject->actor.handle;
    onr_override *override = onr_map_get(&pair.viewer->overrides, handle);
    if (mode == ONREP_OVERRIDE_NONE) {
        if (!override) return true;
        onr_list_remove(&pair.subject->overrides, &override->node);
        onr_map_remove(&pair.viewer->overrides, handle);
        onr_free(heap, override, sizeof *override);
        return true;
    }
    if (!override) {
        override = onr_alloc(heap, sizeof *override);
        if (!override || !onr_map_put(heap, &pair.viewer->overrides, handle, override)) {
            onr_free(heap, override, sizeof *override);
            return false;
        }
        override->pair = pair;
        onr_list_append(&pair.subject->overrides, &override->node);
    }
    override->mode = mode;
    return true;
}
