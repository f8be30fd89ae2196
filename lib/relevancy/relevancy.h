/* Who may see what. It answers for one pair, and names the pairs whose answer may have changed, so
 * that nobody has to look at every actor for every peer. */
#ifndef ONR_RELEVANCY_RELEVANCY_H
#define ONR_RELEVANCY_RELEVANCY_H

#include "actors/registry.h"
#include "onrep/relevancy.h"
#include "relevancy/proximity.h"

/* An actor that a server replicates. */
typedef struct onr_subject {
    onr_actor actor;
    uint64_t listed_group; /* the one whose list it is on */
    onr_body body;
    onr_node group_node;
    onr_list overrides;
} onr_subject;

/* Any peer of a server. */
typedef struct onr_viewer {
    onr_peer peer;
    /* Whether it gets anything. It follows `peer.is_ready` at the end of a tick, for a remote. */
    bool is_watching;
    onr_node watching_node;
    ONR_VECTOR(uint64_t) groups;
    onr_map memberships;                 /* by group */
    ONR_VECTOR(uint64_t) changed_groups; /* joined or left in this tick, each once */
    onr_tree changed_group_set;          /* the same, as keys */
    onr_map overrides;                   /* by actor */
    onrep_actor viewpoints[ONREP_MAX_VIEWPOINTS];
    uint32_t viewpoint_count; /* those beyond it are null */
} onr_viewer;

typedef struct onr_pair {
    onr_subject *subject;
    onr_viewer *viewer;
} onr_pair;

typedef struct onr_relevancy onr_relevancy;

typedef struct onr_relevancy_hooks {
    /* Whether the viewer had the subject in sight when this was last settled. */
    bool (*holds)(const onr_subject *subject, const onr_viewer *viewer);
    /* The answer for this pair, and so for the subject's descendants, may have changed. */
    void (*consider)(onr_relevancy *relevancy, onr_subject *subject, onr_viewer *viewer);
    /* Memory ran out, and this viewer's pairs can no longer be trusted. */
    void (*fail)(onr_relevancy *relevancy, onr_viewer *viewer);
} onr_relevancy_hooks;

struct onr_relevancy {
    onr_registry *registry;
    const onr_relevancy_hooks *hooks;
    uint32_t axes;
    bool has_changes; /* since the last tick ended */
    onr_list watching;
    onr_map groups;
    onr_proximity *proximity;     /* NULL if no class goes by distance */
    ONR_VECTOR(uint8_t) strays;   /* with workers: whether each changed actor may have strayed */
    ONR_VECTOR(onr_pair) crossed; /* found by distance, and considered once all have moved */
};

static inline onr_viewer *onr_viewer_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_viewer, watching_node);
}

/* Set the first three members. Close it even if this fails for want of memory. */
bool onr_relevancy_open(onr_relevancy *relevancy);
void onr_relevancy_close(onr_relevancy *relevancy);

/* The subject, or the ancestor that it follows: the first that the viewer owns or has an override
 * for, or else the eldest. */
const onr_subject *onr_deciding_subject(const onr_subject *subject, const onr_viewer *viewer);

/* The rules, whether or not the viewer is watching. */
bool onr_may_see(const onr_relevancy *relevancy, const onr_subject *subject,
                 const onr_viewer *viewer);
uint32_t onr_audience_of(const onr_subject *subject, const onr_viewer *viewer);

/* Both have every pair considered that may now be relevant. A subject's former viewers are the
 * caller's to consider. */
void onr_find_viewers(onr_relevancy *relevancy, onr_subject *subject);
void onr_find_subjects(onr_relevancy *relevancy, onr_viewer *viewer);

/* Starting has only the viewer's own actors considered, and leaves onr_find_subjects to the caller.
 */
void onr_start_watching(onr_relevancy *relevancy, onr_viewer *viewer);
void onr_stop_watching(onr_relevancy *relevancy, onr_viewer *viewer);

/* Has the pairs considered that the viewer's changes of group bear on. Returns true if it has put
 * off a group that the viewer joined: the caller then owes it onr_find_subjects. */
bool onr_settle_groups(onr_relevancy *relevancy, onr_viewer *viewer, bool should_put_off_joins);

/* Take them out of every index. Both may be called twice. */
void onr_forget_subject(onr_relevancy *relevancy, onr_subject *subject);
void onr_forget_viewer(onr_relevancy *relevancy, onr_viewer *viewer);

#endif
