/* The indexes of groups and overrides, each kept from both ends. */
#include "relevancy/groups.h"

static uint32_t position_of(const onr_viewer *viewer, uint64_t group) {
    uint32_t at = 0;
    while (at < viewer->groups.count && viewer->groups.items[at] != group) at++;
    return at;
}

bool onr_is_in_group(const onr_viewer *viewer, uint64_t group) {
    return position_of(viewer, group) < viewer->groups.count;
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
    relevancy->has_changes = true;
    return !viewer->is_watching ||
           ONR_PUSH(relevancy->registry->heap, &viewer->changed_groups, group);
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
    if (!ONR_PUSH(heap, &members->viewers, viewer)) {
        onr_close_group_if_empty(relevancy, group);
        return false;
    }
    viewer->groups.items[viewer->groups.count++] = group;
    return true;
}

static void remove_member(onr_relevancy *relevancy, onr_viewer *viewer, uint32_t position) {
    uint64_t group = viewer->groups.items[position];
    viewer->groups.items[position] = viewer->groups.items[--viewer->groups.count];
    onr_peer_group *members = onr_map_get(&relevancy->groups, group);
    uint32_t at = 0;
    while (members->viewers.items[at] != viewer) at++;
    members->viewers.items[at] = members->viewers.items[--members->viewers.count];
    onr_close_group_if_empty(relevancy, group);
}

bool onr_leave_group(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t group) {
    if (!onr_is_in_group(viewer, group)) return true;
    if (!note_change(relevancy, viewer, group)) return false;
    remove_member(relevancy, viewer, position_of(viewer, group));
    return true;
}

void onr_leave_all_groups(onr_relevancy *relevancy, onr_viewer *viewer) {
    while (viewer->groups.count > 0) remove_member(relevancy, viewer, 0);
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
