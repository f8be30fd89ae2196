/* Plays a client: does random things on it, takes its events, and tells when it has caught up. */
#include <stdio.h>

#include "trial.h"

static int pick_replica(machine *m, holding wanted, bool prefers_own) {
    trial *t = m->trial;
    int found = NOBODY;
    int start = (int)roll(t, MAX_ACTORS);
    for (int i = 0; i < MAX_ACTORS; i++) {
        int a = (start + i) % MAX_ACTORS;
        /* A level's actors all end before the first of their events. */
        if (m->replicas[a].holding != wanted || !onrep_exists(m->world, t->actors[a].handle))
            continue;
        found = a;
        if (!prefers_own || m->replicas[a].role == ONREP_ROLE_AUTONOMOUS) break;
    }
    return found;
}

/* Mostly one that the server keeps up to date. */
static int pick_any_replica(machine *m) {
    static const holding choices[] = {HELD, HELD, HELD, KEPT, LOADED};
    return pick_replica(m, choices[roll(m->trial, ONREP_COUNT(choices))], false);
}

static void predict(machine *m, int a, int id) {
    bool is_amid_events = m->depth > 0 || m->is_behind;
    thing *state = onrep_predict(m->world, m->trial->actors[a].handle);
    if (!state && lacks_memory(m, onrep_last_error(m->world)->code)) return;
    if (!state && is_amid_events && is_cut_off(m, a)) return;
    REQUIRE(m->trial, state, "guarantee 7: client %d cannot predict: %s", m->index,
            onrep_last_error(m->world)->message);
    for (int i = 0; i < GUESSED_FIELDS; i++) {
        uint32_t field = guessed_fields[i];
        if (field >= m->trial->actors[a].type->state->field_count || one_in(m->trial, 4)) continue;
        trace(m->trial, "client %d predicts %s of actor %d with call %d", m->index,
              thing_fields[field].name, a, id);
        write_guess(home_of(m, a, field, state), field, id);
        m->replicas[a].predictions[i] = id;
        m->replicas[a].new_guesses |= BIT(field);
        if (is_amid_events) m->replicas[a].late_guesses |= BIT(field);
    }
    m->needs_audit = true;
}

static void call_rpc(machine *m) {
    static const uint32_t choices[] = {RPC_SERVER,
                                       RPC_SERVER,
                                       RPC_SERVER,
                                       RPC_SERVER,
                                       RPC_CLIENT,
                                       RPC_SERVER_UNRELIABLE,
                                       RPC_SERVER_UNRELIABLE,
                                       RPC_MULTICAST};
    trial *t = m->trial;
    int a = pick_replica(m, HELD, !one_in(t, 8));
    if (a == NOBODY) return;
    int subject = one_in(t, 2) ? pick_any_replica(m) : NOBODY;
    uint32_t rpc = choices[roll(t, ONREP_COUNT(choices))];
    int id = make_call(m, a, rpc, subject, NOBODY);
    if (id == NOBODY || rpc != RPC_SERVER) return;
    if (one_in(t, 2)) predict(m, a, id);
    if (subject != NOBODY && one_in(t, 3)) predict(m, subject, id);
}

static bool is_active(const machine *m) {
    return m->trial->phase == STORM && m->has_joined && !m->has_quit && !m->has_ended &&
           onrep_world_status(m->world) == ONREP_STATUS_ONLINE;
}

void client_act(machine *m) {
    if (is_active(m)) call_rpc(m);
}

static void switch_readiness(machine *m) {
    if (m->ready_count + 1 >= MAX_READINGS) return;
    if (!succeeds(m, onrep_set_ready(m->world, !m->is_ready))) return;
    m->is_ready = !m->is_ready;
    m->ready_count += m->is_ready;
    m->is_synced = false;
    trace(m->trial, "client %d is %s", m->index, m->is_ready ? "ready" : "not ready");
}

static void scribble(machine *m) {
    int a = pick_any_replica(m);
    if (a == NOBODY) return;
    trace(m->trial, "client %d writes to actor %d", m->index, a);
    thing *state = onrep_write(m->world, m->trial->actors[a].handle);
    if (!state && lacks_memory(m, onrep_last_error(m->world)->code)) return;
    home_of(m, a, FIELD_SCORE, state)->score = SCRIBBLE;
    m->is_put_back_owed = true;
    m->needs_audit = true;
}

static void quit(machine *m) {
    m->has_quit = true;
    m->is_unplugged = one_in(m->trial, 4);
    trace(m->trial, "client %d %s", m->index, m->is_unplugged ? "is unplugged" : "closes");
    expect_ok(m, m->is_unplugged ? onrep_simulator_remove(m->trial->network, m->world, NULL)
                                 : onrep_close(m->world, "bye"));
}

void client_step(machine *m) {
    trial *t = m->trial;
    if (!is_active(m)) return;
    if (one_in(t, 3)) call_rpc(m);
    if (one_in(t, (m->is_ready ? 120U : 8U) / (t->is_restless ? 4U : 1U))) switch_readiness(m);
    if (one_in(t, 60) && !m->is_behind) scribble(m);
    int a = one_in(t, 20) ? pick_any_replica(m) : NOBODY;
    if (a != NOBODY) rebind(m, a);
    if (one_in(t, 250)) reload_level(m);
    if (one_in(t, 300)) quit(m);
}

static bool is_current(const replica *r) {
    return r->holding == HELD || r->holding == LOADED;
}

/* The n-th of these events answers the n-th time that the client was ready, or a later one. */
static void check_synced(machine *m) {
    const trial *t = m->trial;
    const peer *me = &t->peers[m->index];
    REQUIRE(t, m->synced_count < me->start_count, "guarantee 3: client %d is synced once too often",
            m->index);
    uint64_t tick = me->start_ticks[m->synced_count++];
    for (int a = 0; a < t->actor_count; a++) {
        if (tick >= t->tick || t->actors[a].last_tick || !is_seen_since(t, a, m->index, tick))
            continue;
        REQUIRE(t, is_current(&m->replicas[a]), "guarantee 3: client %d is synced without actor %d",
                m->index, a);
        for (uint32_t field = FIELD_BLOB; field < FIELD_COUNT; field++) {
            REQUIRE(t, has_field_since(m, a, field, tick),
                    "guarantee 2: client %d is synced without the %s of actor %d", m->index,
                    thing_fields[field].name, a);
        }
    }
    m->is_synced = true;
    m->synced_tick = t->tick;
}

static void check_end(machine *m, const onrep_event *event) {
    const trial *t = m->trial;
    const peer *me = &t->peers[m->index];
    m->has_ended = true;
    notice_drop(m, event);
    if (m->has_quit) return;
    REQUIRE(t, !me->is_doomed || me->dismissed_tick,
            "guarantee 12: client %d is not told of the lack of memory", m->index);
    uint32_t reason = me->is_kicked ? ONREP_REASON_KICKED : ONREP_REASON_CLOSED;
    REQUIRE(t, me->dismissed_tick && (event->reason == reason || is_lost_goodbye(t, event)),
            "client %d lost the server: %s, \"%s\"", m->index, onrep_reason_name(event->reason),
            event->text);
    /* The goodbye that was lost may have told of a failed allocation. */
    if (is_lost_goodbye(t, event) && t->machines[SERVER].failures > 0) return;
    int missing = missing_call(t, m->index, t->call_count);
    REQUIRE(t, missing == NOBODY, "guarantee 6: client %d is cut off without call %d", m->index,
            missing);
    if (me->is_kicked) return;
    const char *difference = find_difference(m, me->dismissed_tick);
    REQUIRE(t, !difference, "guarantee 6: after the close, %s", difference);
}

void client_event(machine *m, const onrep_event *event) {
    m->needs_audit = true;
    notice_wakings(m, event);
    switch (event->type) {
    case ONREP_EVENT_PEER_JOINED:
        m->has_joined = true;
        break;
    case ONREP_EVENT_PEER_LEFT:
    case ONREP_EVENT_PEER_REFUSED:
        check_end(m, event);
        break;
    case ONREP_EVENT_SYNCED:
        check_synced(m);
        break;
    case ONREP_EVENT_CALL_REFUSED:
        REQUIRE(m->trial, event->code == ONREP_ERROR_REFUSED,
                "guarantee 9: client %d is refused a call with code %d", m->index, event->code);
        break;
    case ONREP_EVENT_WARNING:
        if (event->index == FIELD_SCORE) m->is_put_back_owed = false;
        break;
    default:
        if (event->actor) check_actor_event(m, event);
    }
    m->previous = *event;
}

/* What is wrong with an actor that replicated to this client at `tick`. */
static const char *compare_replica(const machine *m, int a, uint64_t tick) {
    const trial *t = m->trial;
    const moment *then = moment_at(t, a, tick);
    onrep_actor handle = t->actors[a].handle;
    if (!is_current(&m->replicas[a])) return "presence";
    if (is_predicting(&m->replicas[a])) return "prediction";
    uint32_t field = wrong_field(m, a, tick, UINT32_MAX, true);
    if (field != FIELD_COUNT) return thing_fields[field].name;
    if (onrep_owner_of(m->world, handle) != peer_handle(t, then->owner)) return "owner";
    bool is_autonomous = m->replicas[a].role == ONREP_ROLE_AUTONOMOUS;
    if (is_autonomous != (then->owner == m->index)) return "role";
    bool has_parent = then->parent != NOBODY && m->replicas[then->parent].holding != ABSENT;
    onrep_actor parent = has_parent ? t->actors[then->parent].handle : 0;
    return onrep_parent_of(m->world, handle) == parent ? NULL : "parent";
}

static const char *compare_actor(const machine *m, int a, uint64_t tick) {
    const trial *t = m->trial;
    const actor *subject = &t->actors[a];
    const replica *r = &m->replicas[a];
    if (subject->last_tick && subject->last_tick <= tick) {
        bool is_owed = subject->is_torn && subject->last_tick >= t->files.restart_tick &&
                       !may_be_unloaded(m, a) &&
                       sight_at(t, a, m->index, subject->last_tick) == YES && !r->was_adopted;
        return is_owed || (r->holding != ABSENT && r->holding != ADOPTED) ? "end" : NULL;
    }
    answer sight = sight_at(t, a, m->index, tick);
    if (sight == YES || (sight == MAYBE && r->holding == HELD)) return compare_replica(m, a, tick);
    if (subject->placement && m->is_ready) {
        return r->holding == LOADED || r->holding == KEPT ? NULL : "placement";
    }
    bool may_keep = (subject->type->flags & ONREP_KEEP_WHEN_IRRELEVANT) && m->is_ready;
    return r->holding == ABSENT || (r->holding == KEPT && may_keep) ? NULL : "absence";
}

/* Says how the client differs from what it could see at `tick`, or returns NULL. */
const char *find_difference(machine *m, uint64_t tick) {
    trial *t = m->trial;
    for (int a = 0; a < t->actor_count; a++) {
        const char *what = compare_actor(m, a, tick);
        if (!what) continue;
        (void)snprintf(t->difference, sizeof t->difference,
                       "client %d has yet to match the %s of actor %d", m->index, what, a);
        return t->difference;
    }
    return NULL;
}
