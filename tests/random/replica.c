/* Checks that what a client shows of an actor is a moment of its past that the client could see. */
#include <string.h>

#include "trial.h"

#define SPAWN_FIELDS (BIT(FIELD_INITIAL_ONLY) | BIT(FIELD_INITIAL_OR_OWNER))

static const thing *shown(const machine *m, int a) {
    const thing *state = onrep_read(m->world, m->trial->actors[a].handle);
    REQUIRE(m->trial, state, "client %d cannot read actor %d", m->index, a);
    return state;
}

/* Amid events, a reference may have yet to follow its target's coming or going. */
static bool is_right_reference(const machine *m, int a, uint64_t tick, bool is_settled) {
    const trial *t = m->trial;
    onrep_actor has = shown(m, a)->target;
    onrep_actor meant = moment_at(t, a, tick)->state->target;
    if (!meant || (has && has != meant)) return has == meant;
    if (!is_settled) return true;
    int target = actor_index(t, meant);
    /* It may have been cleared between the two actors' ends, if those share a tick. The model does
     * not know the tick in which a torn-off target left the server. */
    bool may_end_with_it =
        t->actors[target].last_tick == tick ||
        (t->actors[target].fate == TORN_OFF && !onrep_exists(t->machines[SERVER].world, meant));
    if (!has && t->actors[a].last_tick == tick && may_end_with_it) return true;
    return (has != 0) == (m->replicas[target].holding != ABSENT);
}

/* A prediction, or a write that has yet to be put back. */
static bool is_own_value(const machine *m, int a, uint32_t field) {
    if (field == FIELD_SCORE) return m->is_put_back_owed && shown(m, a)->score == SCRIBBLE;
    for (int i = 0; i < GUESSED_FIELDS; i++) {
        int id = m->replicas[a].predictions[i];
        if (guessed_fields[i] == field) return id != NOBODY && is_guess(shown(m, a), field, id);
    }
    return false;
}

bool is_predicting(const replica *r) {
    for (int i = 0; i < GUESSED_FIELDS; i++) {
        if (r->predictions[i] != NOBODY) return true;
    }
    return false;
}

static void forget_predictions(replica *r) {
    for (int i = 0; i < GUESSED_FIELDS; i++) r->predictions[i] = NOBODY;
}

/* The first of `fields` that was due at `tick` and is not as it was then, or FIELD_COUNT. */
uint32_t wrong_field(const machine *m, int a, uint64_t tick, uint32_t fields, bool is_settled) {
    const moment *then = moment_at(m->trial, a, tick);
    const thing *state = shown(m, a);
    fields &= then->views[m->index].due;
    for (uint32_t field = 0; field < FIELD_COUNT; field++) {
        if (!(fields & BIT(field)) || is_own_value(m, a, field)) continue;
        bool is_right = field == FIELD_TARGET ? is_right_reference(m, a, tick, is_settled)
                                              : is_same_field(state, then->state, field);
        if (!is_right) return field;
    }
    return FIELD_COUNT;
}

static bool shows(const machine *m, int a, uint64_t tick, uint32_t fields, bool is_settled) {
    return sight_at(m->trial, a, m->index, tick) != NO &&
           wrong_field(m, a, tick, fields, is_settled) == FIELD_COUNT;
}

/* An actor that has not changed need not be sent again, so its tick may be older than `tick`. */
static bool shows_since(const machine *m, int a, uint64_t tick, bool is_settled) {
    for (tick = ONR_MAX(tick, m->replicas[a].tick); tick < m->trial->tick; tick++) {
        if (shows(m, a, tick, WHOLE_FIELDS, is_settled)) return true;
    }
    return false;
}

bool has_field_since(const machine *m, int a, uint32_t field, uint64_t tick) {
    for (; tick < m->trial->tick; tick++) {
        if (shows(m, a, tick, BIT(field), false)) return true;
    }
    return false;
}

void check_no_older(machine *m, int a, uint64_t tick) {
    REQUIRE(m->trial, m->replicas[a].holding == HELD && shows_since(m, a, tick, false),
            "guarantee 5: client %d has no state of actor %d from tick %d or later", m->index, a,
            (int)tick);
}

/* Whether the server may have sent its last word on the actor. */
bool is_cut_off(const machine *m, int a) {
    const trial *t = m->trial;
    return !is_seen_since(t, a, m->index, m->replicas[a].tick) || t->actors[a].last_tick ||
           m->has_quit || t->peers[m->index].presence != PLAYING;
}

static void check_prediction(machine *m, int a) {
    const trial *t = m->trial;
    replica *r = &m->replicas[a];
    for (int i = 0; i < GUESSED_FIELDS; i++) {
        uint32_t field = guessed_fields[i];
        if (r->predictions[i] == NOBODY || is_own_value(m, a, field)) continue;
        uint64_t handled = t->calls[r->predictions[i]].handled_tick;
        bool is_answered =
            handled && (BIT(field) & WHOLE_FIELDS ? shows_since(m, a, handled, false)
                                                  : has_field_since(m, a, field, handled) ||
                                                        sight_at(t, a, m->index, handled) == NO);
        REQUIRE(t, is_answered || is_cut_off(m, a),
                "guarantee 7: client %d takes back call %d's %s for actor %d too early", m->index,
                r->predictions[i], thing_fields[field].name, a);
        r->predictions[i] = NOBODY;
    }
}

static void check_whole(machine *m, int a, uint64_t tick) {
    const trial *t = m->trial;
    replica *r = &m->replicas[a];
    REQUIRE(t, tick >= r->tick, "guarantee 1: actor %d goes back from tick %d to %d on client %d",
            a, (int)r->tick, (int)tick, m->index);
    REQUIRE(t, sight_at(t, a, m->index, tick) != NO,
            "guarantee 10: client %d has actor %d from tick %d, when it could not see it", m->index,
            a, (int)tick);
    uint32_t field = wrong_field(m, a, tick, WHOLE_FIELDS, false);
    REQUIRE(t, field == FIELD_COUNT, "guarantee 2: %s of actor %d on client %d is not from tick %d",
            thing_fields[field].name, a, m->index, (int)tick);
    check_prediction(m, a);
    r->tick = tick;
}

/* For a field that need not be from the actor's tick: a streamed one, or one that is withheld. */
static void check_origin(machine *m, int a, uint32_t field) {
    const trial *t = m->trial;
    uint64_t *tick = &m->replicas[a].field_ticks[field];
    m->replicas[a].arrived_fields |= BIT(field);
    for (; *tick < t->tick; ++*tick) {
        const moment *then = moment_at(t, a, *tick);
        const view *seen = &then->views[m->index];
        if (seen->sight == NO || !(seen->allowed & BIT(field))) continue;
        if (is_same_field(shown(m, a), then->state, field)) return;
    }
    fail_trial(t, "guarantees 1 and 10: client %d has an old or secret %s of actor %d", m->index,
               thing_fields[field].name, a);
}

/* A guess can be taken back before the server's first value of its field has come. */
static bool is_as_at_first(const machine *m, int a, uint32_t field) {
    const onrep_placement_desc *placement = m->trial->actors[a].placement;
    return field == FIELD_CHART && !(m->replicas[a].arrived_fields & BIT(field)) &&
           is_same_field(shown(m, a), placement ? placement->state : &thing_defaults, field);
}

static uint32_t role_at(const machine *m, int a, uint64_t tick) {
    bool is_owner = moment_at(m->trial, a, tick)->owner == m->index;
    return is_owner ? ONREP_ROLE_AUTONOMOUS : ONREP_ROLE_SIMULATED;
}

static void check_spawn_fields(machine *m, int a, uint64_t tick) {
    const trial *t = m->trial;
    const moment *then = moment_at(t, a, tick);
    for (uint32_t field = 0; field < t->actors[a].type->state->field_count; field++) {
        m->replicas[a].field_ticks[field] = tick;
        if (SPAWN_FIELDS & BIT(field)) {
            REQUIRE(t, is_same_field(shown(m, a), then->state, field),
                    "guarantee 3: actor %d spawns on client %d without its %s", a, m->index,
                    thing_fields[field].name);
        } else if (!(then->views[m->index].due & WHOLE_FIELDS & BIT(field)) &&
                   !is_same_field(shown(m, a), &thing_defaults, field)) {
            check_origin(m, a, field);
        }
    }
}

/* A placed actor shows the level's values, whatever this client may see of the server's. */
static void check_as_loaded(const machine *m, int a) {
    const trial *t = m->trial;
    for (uint32_t field = 0; field < FIELD_COUNT; field++) {
        REQUIRE(t,
                is_own_value(m, a, field) ||
                    is_same_field(shown(m, a), t->actors[a].placement->state, field),
                "client %d has lost the level's %s of actor %d", m->index, thing_fields[field].name,
                a);
    }
}

static void check_spawn(machine *m, int a, const onrep_event *event) {
    const trial *t = m->trial;
    replica *r = &m->replicas[a];
    REQUIRE(t, r->holding == ABSENT, "guarantee 3: actor %d spawns twice on client %d", a,
            m->index);
    uint64_t tick = within_life(t, a, event->tick);
    r->holding = HELD;
    forget_predictions(r);
    r->told = thing_defaults;
    r->is_unloaded = false;
    r->whole_home = NULL;
    r->bound_fields = r->arrived_fields = 0;
    memset(r->amounts, 0, sizeof r->amounts);
    r->role = onrep_role_of(m->world, event->actor);
    if (t->actors[a].placement) {
        r->holding = LOADED;
        check_as_loaded(m, a);
        return;
    }
    check_whole(m, a, tick);
    check_spawn_fields(m, a, tick);
    onrep_peer owner = peer_handle(t, moment_at(t, a, tick)->owner);
    REQUIRE(t, r->role == role_at(m, a, tick) && onrep_owner_of(m->world, event->actor) == owner,
            "guarantee 3: actor %d spawns on client %d with the wrong role or owner", a, m->index);
    uint64_t birth = t->actors[a].first_tick;
    bool may_be_new = sight_at(t, a, m->index, birth) != NO;
    REQUIRE(t, may_be_new || !(event->flags & ONREP_EVENT_IS_NEW),
            "guarantee 3: actor %d is not new to client %d", a, m->index);
    double ticks_old = event->age / onrep_tick_seconds(m->world);
    REQUIRE(t, ticks_old > (double)(tick - birth) - 1.01,
            "guarantee 3: actor %d is older than client %d is told", a, m->index);
}

/* The state, its streamed field included, must be from the last tick of a stretch in sight. */
static void check_last_words(machine *m, int a) {
    const trial *t = m->trial;
    for (uint64_t tick = m->replicas[a].tick; tick < t->tick; tick++) {
        bool is_last = tick == t->actors[a].last_tick ||
                       (tick + 1 < t->tick && sight_at(t, a, m->index, tick + 1) != YES);
        if (is_last && shows(m, a, tick, ALL_FIELDS, false)) return;
    }
    fail_trial(t, "guarantee 6: client %d loses actor %d without its last state", m->index, a);
}

static void check_despawn(machine *m, int a, const onrep_event *event) {
    replica *r = &m->replicas[a];
    if (r->holding == HELD && !r->is_unloaded) check_last_words(m, a);
    REQUIRE(m->trial, event->reason != ONREP_REASON_DESTROYED || m->trial->actors[a].last_tick,
            "client %d is told that living actor %d was destroyed", m->index, a);
    r->holding = ABSENT;
}

static void check_role(machine *m, int a, const onrep_event *event) {
    const trial *t = m->trial;
    replica *r = &m->replicas[a];
    uint32_t role = onrep_role_of(m->world, event->actor);
    REQUIRE(t, role != r->role, "client %d is told of a role that actor %d had", m->index, a);
    r->role = role;
    if (!(event->flags & ONREP_EVENT_IS_TORN_OFF)) return;
    REQUIRE(t, role == ONREP_ROLE_AUTHORITY && t->actors[a].is_torn,
            "guarantee 6: actor %d is wrongly torn off on client %d", a, m->index);
    forget_predictions(r);
    if (r->holding == HELD) check_last_words(m, a);
    r->holding = ADOPTED;
    r->was_adopted = true;
}

static void check_relevancy(machine *m, int a, const onrep_event *event) {
    replica *r = &m->replicas[a];
    bool is_back = (event->flags & ONREP_EVENT_IS_RELEVANT) != 0;
    REQUIRE(m->trial, r->holding == (is_back ? KEPT : HELD),
            "client %d is told twice of actor %d's relevancy", m->index, a);
    if (!is_back) check_last_words(m, a);
    r->holding = is_back ? HELD : KEPT;
}

/* A field that only the server's updates change, and always as part of the whole. */
static bool is_plain(uint32_t field) {
    return thing_fields[field].condition == ONREP_COND_NONE && field != FIELD_TARGET &&
           field != FIELD_GUESS && BIT(field) & WHOLE_FIELDS;
}

static void check_on_rep(machine *m, int a, const onrep_event *event) {
    const trial *t = m->trial;
    replica *r = &m->replicas[a];
    uint32_t field = event->index;
    const char *name = thing_fields[field].name;
    /* A prediction can land between a change and its OnRep. */
    if (!(r->new_guesses & BIT(field))) {
        REQUIRE(t, is_same_field(event->old_state, &r->told, field),
                "guarantee 2: client %d gets the wrong old %s of actor %d", m->index, name, a);
        REQUIRE(t, !is_same_field(shown(m, a), &r->told, field),
                "guarantee 2: client %d gets an OnRep for the same %s of actor %d", m->index, name,
                a);
    }
    const onrep_event *before = &m->previous;
    if (before->type == ONREP_EVENT_ON_REP && before->actor == event->actor &&
        before->tick == event->tick && is_plain(field) && is_plain(before->index)) {
        REQUIRE(t, field > before->index, "guarantee 2: OnReps are out of declaration order");
    }
    bool is_initial = (event->flags & ONREP_EVENT_IS_INITIAL) != 0;
    bool is_conditional = thing_fields[field].condition != ONREP_COND_NONE;
    if (SPAWN_FIELDS & BIT(field) && r->holding == HELD && r->waking_tick == r->tick) {
        REQUIRE(t, is_same_field(shown(m, a), moment_at(t, a, r->tick)->state, field),
                "actor %d wakes on client %d with the wrong %s", a, m->index, name);
    } else if (!is_initial && (is_conditional || field >= FIELD_BLOB) &&
               !is_own_value(m, a, field) && !is_as_at_first(m, a, field)) {
        check_origin(m, a, field);
    }
    copy_field(&r->told, shown(m, a), field);
}

/* Without memory for them, warnings and the events of elements go only to the log. */
static bool may_lack_events(const machine *m) {
    return m->failures > m->failures_audited;
}

static void check_element(machine *m, int a, const onrep_event *event) {
    static const item none = {0};
    bool has_old = event->type != ONREP_EVENT_ELEMENT_ADDED;
    bool has_new = event->type != ONREP_EVENT_ELEMENT_REMOVED;
    const item *old = has_old ? event->old_value : &none;
    const item *new = has_new ? &shown(m, a)->items[event->element] : &none;
    uint16_t key = has_new ? new->key : old->key;
    REQUIRE(m->trial,
            key < ITEM_KEYS && (m->replicas[a].amounts[key] == old->amount || may_lack_events(m)),
            "client %d gets a wrong event for item %d of actor %d", m->index, key, a);
    m->replicas[a].amounts[key] = new->amount;
}

void check_actor_event(machine *m, const onrep_event *event) {
    int a = actor_index(m->trial, event->actor);
    REQUIRE(m->trial, a != NOBODY, "client %d hears of an actor that was never made", m->index);
    holding had = m->replicas[a].holding;
    if (event->type == ONREP_EVENT_SPAWN) {
        check_spawn(m, a, event);
        return;
    }
    REQUIRE(m->trial, had != ABSENT, "guarantee 3: client %d has an event of absent actor %d",
            m->index, a);
    if (had == LOADED) check_as_loaded(m, a);
    if (had == HELD || had == KEPT) check_whole(m, a, within_life(m->trial, a, event->tick));
    if (event->type == ONREP_EVENT_DESPAWN) check_despawn(m, a, event);
    if (had == ADOPTED) return;
    if (event->type == ONREP_EVENT_ROLE) check_role(m, a, event);
    if (event->type == ONREP_EVENT_RELEVANCY) check_relevancy(m, a, event);
    if (event->type == ONREP_EVENT_ON_REP) check_on_rep(m, a, event);
    if (event->type >= ONREP_EVENT_ELEMENT_ADDED) check_element(m, a, event);
}

static void audit_replica(machine *m, int a) {
    const trial *t = m->trial;
    replica *r = &m->replicas[a];
    const thing *state = shown(m, a);
    for (uint32_t field = 0; field < FIELD_COUNT; field++) {
        if (r->late_guesses & BIT(field)) continue;
        REQUIRE(t, is_same_field(state, &r->told, field),
                "guarantee 2: %s of actor %d changed on client %d without an OnRep",
                thing_fields[field].name, a, m->index);
    }
    uint16_t amounts[ITEM_KEYS] = {0};
    for (uint32_t i = 0; i < state->item_count; i++) {
        amounts[state->items[i].key] = state->items[i].amount;
    }
    if (may_lack_events(m)) memcpy(r->amounts, amounts, sizeof amounts);
    REQUIRE(t, memcmp(amounts, r->amounts, sizeof amounts) == 0,
            "the items of actor %d changed on client %d without their events", a, m->index);
    REQUIRE(t, onrep_role_of(m->world, t->actors[a].handle) == r->role,
            "the role for actor %d changed on client %d without an event", a, m->index);
    if (r->holding == LOADED) check_as_loaded(m, a);
    bool is_healed = r->holding == LOADED || shows_since(m, a, r->tick, true);
    m->trial->peers[m->index].is_doomed |= !is_healed && m->failures > 0;
    REQUIRE(t, is_healed || t->peers[m->index].is_doomed,
            "guarantee 4: the reference of actor %d on client %d has not healed", a, m->index);
    check_prediction(m, a);
    m->needs_audit |= r->late_guesses != 0;
    r->new_guesses = r->late_guesses;
    r->late_guesses = 0;
}

/* Once a client's events are drained, its actors are just as those events have told. */
void audit_replicas(machine *m) {
    const trial *t = m->trial;
    m->needs_audit = false;
    for (int a = 0; a < t->actor_count; a++) {
        holding has = m->replicas[a].holding;
        REQUIRE(t, onrep_exists(m->world, t->actors[a].handle) == (has != ABSENT),
                "actor %d came or went on client %d without an event", a, m->index);
        if (has != ABSENT && has != ADOPTED) audit_replica(m, a);
    }
    REQUIRE(t, !m->is_put_back_owed || may_lack_events(m),
            "guarantee 7: client %d wrote without a warning", m->index);
    m->is_put_back_owed = false;
    m->failures_audited = m->failures;
}
