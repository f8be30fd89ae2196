/* The ledger of RPCs: where each call must, may and must not run, and in what order. */
#include "trial.h"

static const onrep_rpc_desc *rpc_of(const trial *t, const call *c) {
    return onrep_class_rpc(t->actors[c->actor].type, c->rpc, NULL);
}

static bool is_reliable(const trial *t, const call *c) {
    return !(rpc_of(t, c)->flags & ONREP_UNRELIABLE);
}

static uint8_t payload_byte(int id, uint32_t at) {
    return (uint8_t)((uint32_t)id * 31 + at);
}

/* The client has the actor, and the server has had no cause to take it back. */
static bool surely_holds(const trial *t, int p, int a) {
    const replica *r = &t->machines[p].replicas[a];
    return r->holding == HELD && is_seen_since(t, a, p, r->tick);
}

static bool is_addressed(const trial *t, const call *c, int p, int only_peer) {
    const onrep_rpc_desc *rpc = rpc_of(t, c);
    if (rpc->kind == ONREP_RPC_SERVER) return p == SERVER;
    if (rpc->kind == ONREP_RPC_CLIENT) return p == (c->owner == NOBODY ? SERVER : c->owner);
    if (only_peer != NOBODY) return p == only_peer;
    return !(rpc->flags & ONREP_SKIP_OWNER) || p != c->owner;
}

static uint64_t tick_of_state(const trial *t, int a) {
    return t->is_in_tick || t->actors[a].is_written ? t->tick : t->tick - 1;
}

static void address_from_server(const trial *t, call *c, int only_peer) {
    c->owner = owner_of(t, c->actor);
    c->runs_on[SERVER] = is_addressed(t, c, SERVER, only_peer) ? YES : NO;
    c->is_open = true;
    c->is_between_ticks = !t->is_in_tick;
    c->actor_tick = tick_of_state(t, c->actor);
    if (c->subject != NOBODY) c->subject_tick = tick_of_state(t, c->subject);
    for (int p = 1; p < MAX_PEERS; p++) {
        /* One that joins later in this tick may get a Multicast too. */
        bool may_come = t->peers[p].presence == PLAYING || t->peers[p].presence == UNKNOWN;
        c->addressed[p] = may_come && is_addressed(t, c, p, only_peer);
        if (!c->addressed[p]) continue;
        if (c->subject != NOBODY) c->subject_sight[p] = sight_now(t, c->subject, p);
        answer seen = c->actor_sight[p] = sight_now(t, c->actor, p);
        c->seen_at_call[p] = seen == YES && !surely_holds(t, p, c->actor) ? MAYBE : seen;
    }
}

/* Returns what the call must return. */
static onrep_result address_from_client(trial *t, call *c) {
    uint32_t role = onrep_role_of(t->machines[c->from].world, t->actors[c->actor].handle);
    bool is_owner = role == ONREP_ROLE_AUTONOMOUS;
    uint32_t kind = rpc_of(t, c)->kind;
    if (!is_owner && kind != ONREP_RPC_MULTICAST) return ONREP_ERROR_ROLE;
    if (kind != ONREP_RPC_SERVER) {
        c->runs_on[c->from] = YES;
        return ONREP_OK;
    }
    if (one_in(t, 10)) c->power = 0;
    c->runs_on[SERVER] = is_reliable(t, c) ? YES : MAYBE;
    return ONREP_OK;
}

static bool is_overflow(onrep_result result) {
    return result == ONREP_ERROR_BUSY || result == ONREP_ERROR_NOT_CONNECTED;
}

/* Whether the one remote peer that a call is for gives the server cause to refuse it. */
static bool may_refuse(const trial *t, const call *c, int only_peer, onrep_result result) {
    int p = rpc_of(t, c)->kind == ONREP_RPC_CLIENT ? c->owner : only_peer;
    if (c->from != SERVER && result == ONREP_ERROR_NOT_CONNECTED &&
        has_lacked_memory(&t->machines[c->from]))
        return true;
    /* A level's actors end at once, and their last OnReps come afterwards. */
    if (c->from != SERVER && result == ONREP_ERROR_STALE)
        return t->machines[c->from].replicas[c->actor].is_unloaded;
    if (c->from != SERVER) return t->has_short_queues && is_overflow(result);
    if (p == NOBODY) return false;
    if (t->has_short_queues && is_overflow(result)) return p != SERVER;
    if (result == ONREP_ERROR_NOT_RELEVANT) {
        bool waits = c->rpc == RPC_CLIENT;
        return !waits && (p == SERVER || sight_now(t, c->actor, p) != YES);
    }
    bool is_going = t->peers[p].presence != PLAYING || t->machines[p].has_quit ||
                    has_lacked_memory(&t->machines[p]);
    return result == ONREP_ERROR_NOT_CONNECTED && is_going;
}

static onrep_result send_call(machine *m, int id, int only_peer) {
    const trial *t = m->trial;
    const call *c = &t->calls[id];
    call_args args = {.subject = actor_handle(t, c->subject),
                      .id = (uint32_t)id,
                      .power = c->power,
                      .payload_size = c->payload_size};
    for (uint32_t i = 0; i < c->payload_size; i++) args.payload[i] = payload_byte(id, i);
    trace(t, "machine %d makes call %d, %s on actor %d: subject %d, power %d, peer %d", m->index,
          id, rpc_of(t, c)->name, c->actor, c->subject, c->power, only_peer);
    onrep_actor handle = t->actors[c->actor].handle;
    if (only_peer == NOBODY) return onrep_call(m->world, handle, c->rpc, &args);
    return onrep_call_peer(m->world, handle, c->rpc, &args, t->peers[only_peer].handle);
}

/* Returns the call's number if it was accepted. */
int make_call(machine *m, int a, uint32_t rpc, int subject, int only_peer) {
    trial *t = m->trial;
    if (t->call_count == MAX_CALLS) return NOBODY;
    int id = t->call_count++;
    call *c = &t->calls[id];
    *c = (call){.from = m->index, .actor = a, .subject = subject, .rpc = rpc, .tick = t->tick};
    t->actors[a].may_be_needed = true;
    if (subject != NOBODY) t->actors[subject].may_be_needed = true;
    c->power = 1 + (int32_t)roll(t, MAX_POWER);
    c->payload_size =
        is_reliable(t, c) && one_in(t, t->is_bulky ? 8 : 25) ? 900 + roll(t, 1700) : roll(t, 12);
    onrep_result expected = ONREP_OK;
    if (m->index == SERVER) {
        address_from_server(t, c, only_peer);
    } else {
        expected = address_from_client(t, c);
        c->is_subject_held = subject != NOBODY && surely_holds(t, m->index, subject);
    }
    if (expected == ONREP_OK && one_in(t, 40) && c->runs_on[m->index] == YES) {
        c->power = MAX_POWER + 1;
        expected = ONREP_ERROR_VALUE;
    }
    m->depth++;
    onrep_result result = send_call(m, id, only_peer);
    m->depth--;
    REQUIRE(t, result == expected || lacks_memory(m, result) || may_refuse(t, c, only_peer, result),
            "guarantee 9: call %d returned \"%s\", not \"%s\"", id, onrep_result_name(result),
            onrep_result_name(expected));
    bool runs_here = result == ONREP_OK && c->runs_on[m->index] == YES;
    REQUIRE(t, c->has_run[m->index] == runs_here, "guarantee 8: call %d %s where it was made", id,
            runs_here ? "did not run" : "ran");
    if (result == ONREP_OK) return id;
    *c = (call){.from = m->index, .actor = a, .subject = NOBODY, .rpc = rpc};
    return NOBODY;
}

static answer route_to(const trial *t, const call *c, int p) {
    const moment *end = moment_at(t, c->actor, c->tick);
    answer runs = ONR_MAX(end->views[p].sight, c->seen_at_call[p]);
    bool is_skipped = (rpc_of(t, c)->flags & ONREP_SKIP_OWNER) && end->owner == p;
    bool is_late = c->is_between_ticks && c->actor_sight[p] != YES && c->rpc != RPC_CLIENT;
    if (rpc_of(t, c)->kind == ONREP_RPC_CLIENT && runs == NO) {
        bool has_outlasted_actor = within_life(t, c->actor, c->tick) < c->tick;
        /* No client can be shown a placed actor that has ended. */
        if (t->actors[c->actor].placement) return MAYBE;
        return has_outlasted_actor && t->peers[p].presence == PLAYING ? YES : MAYBE;
    }
    return !is_reliable(t, c) || is_skipped || is_late ? ONR_MIN(runs, MAYBE) : runs;
}

/* A reliable Client RPC waits while its actor's owner is not ready. */
static bool waits_for_owner(const trial *t, const call *c) {
    if (c->rpc != RPC_CLIENT || c->owner <= SERVER || c->seen_at_call[c->owner] != NO) return false;
    const peer *owner = &t->peers[c->owner];
    bool is_unready = !owner->is_ready || owner->unready_tick == c->tick;
    return owner->presence == PLAYING && is_unready &&
           moment_at(t, c->actor, within_life(t, c->actor, c->tick))->owner == c->owner;
}

/* An actor that ends while a call waits for its owner is shown to that owner with the call. */
bool is_owed_to(const trial *t, int a, int p) {
    for (int id = 0; id < t->call_count; id++) {
        const call *c = &t->calls[id];
        if (c->actor == a && c->rpc == RPC_CLIENT && c->addressed[p] && !c->has_run[p]) return true;
    }
    return false;
}

/* Decides who gets the calls of the tick that has just ended. */
void route_calls(trial *t) {
    for (int id = 0; id < t->call_count; id++) {
        call *c = &t->calls[id];
        if (!c->is_open) continue;
        c->tick = t->tick - 1;
        c->is_open = waits_for_owner(t, c);
        for (int p = 1; p < MAX_PEERS && !c->is_open; p++) {
            if (c->addressed[p]) c->runs_on[p] = route_to(t, c, p);
        }
    }
}

/* The first call before `before` that a client is owed and has not run. */
int missing_call(const trial *t, int p, int before) {
    for (int id = 0; id < before; id++) {
        const call *c = &t->calls[id];
        if (may_be_unloaded(&t->machines[p], c->actor)) continue;
        if (c->from == SERVER && c->runs_on[p] == YES && !c->has_run[p]) return id;
    }
    return NOBODY;
}

/* The first of a client's reliable calls that the server has neither run nor had cause to drop. */
int missing_request(const trial *t, int p, int before) {
    for (int id = 0; id < before; id++) {
        const call *c = &t->calls[id];
        if (c->from != p || c->runs_on[SERVER] != YES || c->has_run[SERVER]) continue;
        if (!c->is_excused) return id;
    }
    return NOBODY;
}

bool has_silent_drop(const trial *t, int p) {
    uint32_t drops = 0;
    for (int id = 0; id < t->call_count; id++) {
        const call *c = &t->calls[id];
        drops += c->from == p && c->runs_on[SERVER] == YES && !c->has_run[SERVER];
    }
    /* Without memory for its event, a warning goes only to the log. */
    return drops > t->peers[p].drop_warnings + t->machines[SERVER].failures;
}

static bool may_run_on_server(const trial *t, const call *c) {
    return c->power != 0 && t->actors[c->actor].fate == LIVING &&
           owner_of(t, c->actor) == c->from && t->peers[c->from].presence != GONE &&
           !t->peers[c->from].is_kicked;
}

/* Before each of the server's polls: notes the calls that it would drop if they were next. */
void excuse_requests(trial *t) {
    for (int id = 0; id < t->call_count; id++) {
        call *c = &t->calls[id];
        if (c->from == SERVER || c->runs_on[SERVER] != YES || c->handled_tick) continue;
        if (may_run_on_server(t, c)) continue;
        c->is_excused = true;
        c->handled_tick = t->tick;
    }
}

static void check_order(trial *t, machine *client, int id) {
    const call *c = &t->calls[id];
    if (rpc_of(t, c)->flags & ONREP_UNORDERED) return;
    bool is_request = c->from != SERVER;
    int *last = is_request ? &client->last_asked : &client->last_reliable;
    if (!is_reliable(t, c)) last = &client->last_unreliable[c->actor][c->rpc];
    REQUIRE(t, id > *last, "guarantee 5: call %d runs after call %d", id, *last);
    *last = id;
    if (!is_reliable(t, c)) return;
    int missing = (is_request ? missing_request : missing_call)(t, client->index, id);
    REQUIRE(t, missing == NOBODY, "guarantees 5 and 9: call %d runs without call %d, for peer %d",
            id, missing, client->index);
}

static void check_request(trial *t, int id, const onrep_event *event) {
    call *c = &t->calls[id];
    const call_args *args = event->data;
    REQUIRE(t, may_run_on_server(t, c), "guarantee 10: call %d had to be dropped", id);
    REQUIRE(t, event->peer == t->peers[c->from].handle, "call %d names the wrong caller", id);
    c->handled_tick = t->tick;
    if (c->is_subject_held && is_seen_since(t, c->subject, c->from, c->tick - 1) &&
        sight_now(t, c->subject, c->from) == YES && t->actors[c->subject].fate == LIVING) {
        REQUIRE(t, args->subject, "guarantee 4: call %d lost its subject", id);
    }
    if (args->subject) {
        REQUIRE(t, t->actors[c->subject].fate != DESTROYED,
                "guarantee 4: call %d names a destroyed actor", id);
    }
    /* The answer to a prediction: the server agrees, differs, or leaves the field as it is. */
    if (t->phase == STORM && one_in(t, 2)) write_field(t, c->actor, FIELD_GUESS);
    bool has_chart = t->actors[c->actor].type->state->field_count > FIELD_CHART;
    if (t->phase == STORM && has_chart && one_in(t, 6)) write_field(t, c->actor, FIELD_CHART);
}

static void check_delivery(machine *m, int id, const onrep_event *event) {
    const trial *t = m->trial;
    const call *c = &t->calls[id];
    const call_args *args = event->data;
    if (!is_reliable(t, c)) return;
    check_call_time(m, id);
    if (sight_at(t, c->actor, m->index, c->tick) == YES) check_no_older(m, c->actor, c->actor_tick);
    if (c->subject == NOBODY || t->actors[c->subject].last_tick == c->tick) return;
    if (sight_at(t, c->subject, m->index, c->tick) != YES || may_be_unloaded(m, c->subject)) return;
    if (c->is_between_ticks && c->subject_sight[m->index] != YES) return;
    REQUIRE(t, args->subject, "guarantee 5: call %d runs on client %d without its subject", id,
            m->index);
    check_no_older(m, c->subject, c->subject_tick);
}

static void check_arguments(const machine *m, int id, const onrep_event *event) {
    const trial *t = m->trial;
    const call *c = &t->calls[id];
    const call_args *args = event->data;
    bool is_intact = event->actor == t->actors[c->actor].handle && event->index == c->rpc &&
                     args->power == c->power && args->payload_size == c->payload_size &&
                     (!args->subject || args->subject == actor_handle(t, c->subject));
    for (uint32_t i = 0; is_intact && i < c->payload_size; i++) {
        is_intact = args->payload[i] == payload_byte(id, i);
    }
    REQUIRE(t, is_intact, "guarantee 5: call %d arrives changed on machine %d", id, m->index);
    REQUIRE(t, onrep_exists(m->world, event->actor), "guarantee 5: call %d has no actor", id);
    REQUIRE(t, !args->subject || onrep_exists(m->world, args->subject),
            "guarantee 4: the subject of call %d is absent from machine %d", id, m->index);
}

void check_call(machine *m, const onrep_event *event) {
    trial *t = m->trial;
    uint32_t number = ((const call_args *)event->data)->id;
    REQUIRE(t, number < (uint32_t)t->call_count, "call %u was never made", number);
    int id = (int)number;
    call *c = &t->calls[id];
    trace(t, "machine %d runs call %d", m->index, id);
    bool may_run =
        c->is_open && m->index != SERVER ? c->addressed[m->index] : c->runs_on[m->index] != NO;
    REQUIRE(t, may_run, "guarantee 10: call %d must not run on machine %d", id, m->index);
    REQUIRE(t, !c->has_run[m->index], "guarantee 5: call %d runs twice", id);
    c->has_run[m->index] = true;
    check_arguments(m, id, event);
    if (c->from == m->index) return;
    check_order(t, m->index == SERVER ? &t->machines[c->from] : m, id);
    if (m->index == SERVER) {
        check_request(t, id, event);
    } else {
        check_delivery(m, id, event);
    }
}
