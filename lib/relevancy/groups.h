/* The game's own say in relevancy: groups, and showing or hiding one actor from one peer. Functions
 * that return false have run out of memory, and changed nothing. */
#ifndef ONR_RELEVANCY_GROUPS_H
#define ONR_RELEVANCY_GROUPS_H

#include "relevancy/relevancy.h"

/* It exists while it has a member of either kind. */
typedef struct onr_peer_group {
    onr_list subjects;
    ONR_VECTOR(onr_viewer *) viewers;
} onr_peer_group;

typedef struct onr_override {
    onr_node node; /* in its subject's list */
    onr_pair pair;
    uint32_t mode;
} onr_override;

bool onr_is_in_group(const onr_viewer *viewer, uint64_t group);

/* Makes sure that the group exists, so that the next onr_list_in_group cannot fail. */
bool onr_open_group(onr_relevancy *relevancy, uint64_t group);
void onr_close_group_if_empty(onr_relevancy *relevancy, uint64_t group);
void onr_list_in_group(onr_relevancy *relevancy, onr_subject *subject, uint64_t group);

bool onr_join_group(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t group);
bool onr_leave_group(onr_relevancy *relevancy, onr_viewer *viewer, uint64_t group);
void onr_leave_all_groups(onr_relevancy *relevancy, onr_viewer *viewer);

/* Empties the viewer's `changed_groups`. */
void onr_clear_group_changes(onr_relevancy *relevancy, onr_viewer *viewer);

/* Removing one cannot fail. */
bool onr_set_override(onr_relevancy *relevancy, onr_pair pair, uint32_t mode);

#endif
