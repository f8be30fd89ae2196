/* The reference model of the server: who owns and sees what, worked out afresh for every pair. */
#include "trial.h"

int actor_index(const trial *t, onrep_actor handle) {
    for (int a = 0; a < t->actor_count; a++) {
        if (t->actors[a].handle == handle) return a;
    }
    return NOBODY;
}

int peer_index(const trial *t, onrep_peer handle) {
    for (int p = 0; handle && p < MAX_PEERS; p++) {
        if (t->peers[p].handle == handle) return p;
    }
    return NOBODY;
}

onrep_actor actor_handle(const trial *t, int a) {
    return a == NOBODY ? 0 : t->actors[a].handle;
}

onrep_peer peer_handle(const trial *t, int p) {
    return p == NOBODY ? 0 : t->peers[p].handle;
}

bool is_replicating(const actor *a) {
    return a->fate == LIVING || a->fate == TEARING;
}

int owner_of(const trial *t, int a) {
    while (t->actors[a].own_owner == NOBODY && t->actors[a].parent != NOBODY) {
        a = t->actors[a].parent;
    }
    int p = t->actors[a].own_owner;
    return p > SERVER && t->peers[p].presence == UNKNOWN ? NOBODY : p; /* awaited since a load */
}

static answer nearness(const trial *t, const actor *a, const peer *viewer) {
    answer best = NO;
    for (int i = 0; i < VIEWPOINTS; i++) {
        if (viewer->viewpoints[i] == NOBODY) continue;
        const float *eye = t->actors[viewer->viewpoints[i]].state.position;
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double gap = (double)(eye[axis] - a->state.position[axis]);
            squared += gap * gap;
        }
        if (squared <= a->radius * a->radius) return YES;
        if (squared <= 1.21 * a->radius * a->radius) best = MAYBE;
    }
    return best;
}

/* Distance is measured only when a tick ends, so within one it decides nothing for sure, unless the
 * actor was as near, or as far, when the last one ended. */
static answer distance_sight(const trial *t, int a, int p, bool is_tick_over) {
    answer now = nearness(t, &t->actors[a], &t->peers[p]);
    if (is_tick_over) return now;
    return moment_at(t, a, t->tick - 1)->nearness[p] == now ? now : MAYBE;
}

static answer sight(const trial *t, int a, int p, bool is_tick_over) {
    const peer *viewer = &t->peers[p];
    bool is_here = viewer->presence == PLAYING || viewer->dismissed_tick == t->tick;
    if (!is_here || !viewer->is_ready) return NO;
    for (;; a = t->actors[a].parent) {
        if (owner_of(t, a) == p || t->actors[a].overrides[p] == ONREP_OVERRIDE_SHOW) return YES;
        if (t->actors[a].overrides[p] == ONREP_OVERRIDE_HIDE) return NO;
        if (t->actors[a].parent == NOBODY) break;
    }
    const actor *root = &t->actors[a];
    switch (root->type->relevancy) {
    case ONREP_RELEVANT_TO_ALL:
        return YES;
    case ONREP_RELEVANT_TO_GROUP:
        return viewer->groups[root->group] ? YES : NO;
    case ONREP_RELEVANT_NEARBY:
        if (root->group && !viewer->groups[root->group]) return NO;
        return distance_sight(t, a, p, is_tick_over);
    default:
        return NO;
    }
}

answer sight_now(const trial *t, int a, int p) {
    answer seen = sight(t, a, p, false);
    return t->peers[p].unready_tick == t->tick ? ONR_MIN(seen, MAYBE) : seen;
}

static uint32_t fields_for(const trial *t, int a, int p) {
    const actor *subject = &t->actors[a];
    bool is_owner = owner_of(t, a) == p;
    const bool passes[] = {
        [ONREP_COND_NONE] = true,
        [ONREP_COND_OWNER_ONLY] = is_owner,
        [ONREP_COND_SKIP_OWNER] = !is_owner,
        [ONREP_COND_INITIAL_OR_OWNER] = is_owner,
        [ONREP_COND_GROUP] = t->peers[p].groups[subject->group],
        [ONREP_COND_CUSTOM] = !subject->is_custom_off,
    };
    uint32_t fields = 0;
    for (uint32_t field = 0; field < subject->type->state->field_count; field++) {
        if (passes[thing_fields[field].condition]) fields |= 1U << field;
    }
    return fields;
}

const moment *moment_at(const trial *t, int a, uint64_t tick) {
    static const moment never = {.owner = NOBODY, .parent = NOBODY};
    return tick > 0 && tick < t->tick ? &t->history[tick][a] : &never;
}

uint64_t within_life(const trial *t, int a, uint64_t tick) {
    return t->actors[a].last_tick ? ONR_MIN(tick, t->actors[a].last_tick) : tick;
}

answer sight_at(const trial *t, int a, int p, uint64_t tick) {
    return moment_at(t, a, tick)->views[p].sight;
}

bool is_seen_since(const trial *t, int a, int p, uint64_t tick) {
    for (; tick < t->tick; tick++) {
        if (sight_at(t, a, p, tick) != YES) return false;
    }
    return true;
}

static moment capture(trial *t, int a, bool is_tick_over) {
    actor *subject = &t->actors[a];
    moment now = {.state = moment_at(t, a, t->tick - 1)->state,
                  .owner = owner_of(t, a),
                  .parent = subject->parent};
    if (subject->parent != NOBODY) t->actors[subject->parent].may_be_needed = true;
    if (now.owner != NOBODY) t->machines[now.owner].replicas[a].was_owned = true;
    if (subject->is_written) {
        thing *copy = remember(t, sizeof *copy);
        *copy = subject->state;
        now.state = copy;
        subject->is_written = false;
    }
    for (int p = 1; p < t->machine_count; p++) {
        uint32_t fields = fields_for(t, a, p);
        now.views[p] = (view){sight(t, a, p, is_tick_over), fields, fields};
        /* A saved viewpoint measures nothing until its player is back. */
        now.nearness[p] = t->peers[p].presence == UNKNOWN ? NO : nearness(t, subject, &t->peers[p]);
    }
    return now;
}

void model_change(trial *t) {
    /* The second tick drops what the first destroyed. */
    t->stale_ticks = 2;
}

actor *model_spawn(trial *t, uint32_t class_id) {
    actor *born = &t->actors[t->actor_count++];
    born->type = onrep_schema_class(t->schema, class_id, NULL);
    born->own_owner = born->parent = NOBODY;
    born->radius = RADIUS;
    born->state = thing_defaults;
    born->is_written = true;
    born->first_tick = t->tick;
    model_change(t);
    return born;
}

/* Lists an actor and the descendants that share its lifetime. */
static int list_family(const trial *t, int a, int family[MAX_ACTORS]) {
    int count = 0;
    family[count++] = a;
    for (int i = 0; i < count; i++) {
        for (int child = 0; child < t->actor_count; child++) {
            const actor *c = &t->actors[child];
            if (is_replicating(c) && c->parent == family[i] && c->own_owner == NOBODY) {
                family[count++] = child;
            }
        }
    }
    return count;
}

static void free_passengers(trial *t, int a) {
    for (int child = 0; child < t->actor_count; child++) {
        actor *c = &t->actors[child];
        if (is_replicating(c) && c->parent == a && c->own_owner != NOBODY) c->parent = NOBODY;
    }
}

static void drop_viewpoints(trial *t, int a) {
    for (int p = 0; p < MAX_PEERS; p++) {
        for (int i = 0; i < VIEWPOINTS; i++) {
            if (t->peers[p].viewpoints[i] == a) t->peers[p].viewpoints[i] = NOBODY;
        }
    }
}

void model_destroy(trial *t, int a) {
    int family[MAX_ACTORS];
    int count = list_family(t, a, family);
    for (int i = 0; i < count; i++) t->actors[family[i]].final = capture(t, family[i], false);
    for (int i = 0; i < count; i++) {
        t->actors[family[i]].fate = DESTROYED;
        t->actors[family[i]].last_tick = t->tick;
        free_passengers(t, family[i]);
        drop_viewpoints(t, family[i]);
    }
    model_change(t);
}

void model_tear_off(trial *t, int a) {
    int family[MAX_ACTORS];
    int count = list_family(t, a, family);
    for (int i = 0; i < count; i++) {
        t->actors[family[i]].fate = TEARING;
        t->actors[family[i]].is_torn = true;
        free_passengers(t, family[i]);
    }
    model_change(t);
}

/* The model no longer follows a torn-off actor, which may go when its owner does. */
static bool has_vanished(const trial *t, int a) {
    return t->actors[a].fate == TORN_OFF &&
           !onrep_exists(t->machines[SERVER].world, t->actors[a].handle);
}

void model_depart(trial *t) {
    int p = t->departing;
    t->departing = NOBODY;
    bool had_parent[MAX_ACTORS] = {0};
    for (int a = 0; a < t->actor_count; a++) had_parent[a] = t->actors[a].parent != NOBODY;
    for (int a = 0; a < t->actor_count; a++) {
        actor *owned = &t->actors[a];
        if (!is_replicating(owned) || owned->own_owner != p) continue;
        if (owned->type->flags & ONREP_OUTLIVES_OWNER) continue;
        model_destroy(t, a);
        /* Nothing says whether a passenger goes before or after the parent that it is seen by. */
        for (int gone = 0; had_parent[a] && gone < t->actor_count; gone++) {
            if (t->actors[gone].last_tick != t->tick) continue;
            for (int v = 1; v < MAX_PEERS; v++) t->actors[gone].final.views[v].sight = MAYBE;
        }
    }
    for (int a = 0; a < t->actor_count; a++) {
        if (t->actors[a].own_owner == p) t->actors[a].own_owner = NOBODY;
    }
    model_change(t);
}

static void clear_dead_reference(trial *t, actor *holder) {
    int target = actor_index(t, holder->state.target);
    if (target == NOBODY || is_replicating(&t->actors[target])) return;
    if (t->actors[target].fate == TORN_OFF && !has_vanished(t, target)) return;
    holder->state.target = 0;
    holder->is_written = true;
}

/* In the margin beyond a radius either answer is right, so the model takes the library's. */
static void compare_sight(trial *t, int a, moment *now) {
    for (int p = 1; p < t->machine_count; p++) {
        if (t->peers[p].presence != PLAYING) continue;
        onrep_world *server = t->machines[SERVER].world;
        answer real = onrep_is_relevant(server, t->actors[a].handle, t->peers[p].handle) ? YES : NO;
        bool is_right = now->views[p].sight == MAYBE || now->views[p].sight == real;
        t->peers[p].is_doomed |= !is_right && t->machines[SERVER].failures > 0;
        REQUIRE(t, is_right || t->peers[p].is_doomed,
                "the server is wrong to say that actor %d is %srelevant to peer %d", a,
                real == YES ? "" : "not ", p);
        if (is_right) now->views[p].sight = real;
    }
}

/* What changed between a destroy and the end of its tick may or may not count. */
static moment last_moment(trial *t, int a) {
    moment last = t->actors[a].final;
    moment end = capture(t, a, true);
    for (int p = 1; p < t->machine_count; p++) {
        if (last.views[p].sight != end.views[p].sight) last.views[p].sight = MAYBE;
        last.views[p].due &= end.views[p].due;
        last.views[p].allowed |= end.views[p].allowed;
    }
    return last;
}

static void leave_room(const trial *t, int a, moment *now) {
    for (int p = 1; p < t->machine_count; p++) {
        view *seen = &now->views[p];
        if (t->peers[p].unready_tick == t->tick) seen->sight = ONR_MIN(seen->sight, MAYBE);
        bool is_last_owner = t->actors[a].fate != LIVING && now->owner == p;
        if (!is_last_owner || seen->sight == YES || !is_owed_to(t, a, p)) continue;
        /* It comes once the owner is ready, by when that peer may be in other groups. */
        seen->sight = MAYBE;
        seen->due &= ~BIT(FIELD_GROUP_ONLY);
        seen->allowed |= BIT(FIELD_GROUP_ONLY);
    }
}

static moment *record_moments(trial *t) {
    moment *moments = remember(t, MAX_ACTORS * sizeof *moments);
    for (int a = 0; a < t->actor_count; a++) {
        if (has_vanished(t, a)) drop_viewpoints(t, a);
    }
    for (int a = 0; a < t->actor_count; a++) {
        actor *subject = &t->actors[a];
        if (is_replicating(subject)) {
            clear_dead_reference(t, subject);
            moments[a] = capture(t, a, true);
            if (subject->fate == LIVING) compare_sight(t, a, &moments[a]);
        } else if (subject->last_tick == t->tick) {
            moments[a] = last_moment(t, a);
        }
        if (moments[a].state) leave_room(t, a, &moments[a]);
    }
    for (int a = 0; a < t->actor_count; a++) {
        if (t->actors[a].fate != TEARING) continue;
        t->actors[a].fate = TORN_OFF;
        t->actors[a].last_tick = t->tick;
    }
    return moments;
}

void model_end_tick(trial *t) {
    REQUIRE(t, t->tick < MAX_TICKS, "the match never ends");
    bool is_stale = t->stale_ticks > 0;
    t->history[t->tick] = is_stale ? record_moments(t) : t->history[t->tick - 1];
    t->tick++;
    if (!is_stale) return;
    t->stale_ticks--;
    check_server(t);
    route_calls(t);
}
