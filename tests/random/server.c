/* Plays the server: does random things to it and to the model alike, and takes its events. */
#include "trial.h"

enum { MAX_LIVING = 16 };

static onrep_world *server(const trial *t) {
    return t->machines[SERVER].world;
}

/* A call that fails must have changed nothing, so the model then stays as it is. */
static bool ok(trial *t, onrep_result result) {
    return succeeds(&t->machines[SERVER], result);
}

/* Often the same as last time, since the faults hide where several things befall one actor. */
int pick_actor(trial *t) {
    if (t->actor_count == 0) return NOBODY;
    if (!is_replicating(&t->actors[t->focus]) || !one_in(t, 3)) {
        for (int tries = 0; tries < 12; tries++) {
            t->focus = (int)roll(t, (uint32_t)t->actor_count);
            /* Some placed actors must sleep until clients have joined. */
            if (is_as_loaded(&t->machines[SERVER], t->focus) && !one_in(t, 6)) continue;
            if (is_replicating(&t->actors[t->focus])) break;
        }
    }
    return is_replicating(&t->actors[t->focus]) ? t->focus : NOBODY;
}

static int pick_living(trial *t) {
    int a = pick_actor(t);
    return a != NOBODY && t->actors[a].fate == LIVING ? a : NOBODY;
}

static int pick_peer(trial *t) {
    int p = (int)roll(t, (uint32_t)t->machine_count);
    return t->peers[p].presence == PLAYING ? p : NOBODY;
}

static int pick_remote_peer(trial *t) {
    int p = pick_peer(t);
    return p == SERVER ? NOBODY : p;
}

static void write_some(trial *t, int a) {
    for (uint32_t n = 1 + roll(t, 5); n > 0; n--) {
        write_field(t, a, roll(t, t->actors[a].type->state->field_count));
    }
    bool has_list = t->actors[a].type->state->field_count > FIELD_LIST;
    if (t->is_bulky && has_list) write_field(t, a, FIELD_LIST + roll(t, FIELD_COUNT - FIELD_LIST));
}

static void spawn(trial *t) {
    int living = 0;
    for (int a = 0; a < t->actor_count; a++) living += is_replicating(&t->actors[a]);
    if (t->actor_count == MAX_ACTORS || living >= MAX_LIVING) return;
    uint32_t class_id = roll(t, CLASS_COUNT);
    int parent = one_in(t, 5) ? pick_living(t) : NOBODY;
    int owner = one_in(t, 3) ? NOBODY : pick_peer(t);
    uint32_t group = roll(t, GROUPS + 1);
    onrep_actor handle = onrep_spawn(server(t), class_id,
                                     ONREP_DESC(onrep_spawn_desc, .owner = peer_handle(t, owner),
                                                .parent = actor_handle(t, parent), .group = group));
    if (!ok(t, handle ? ONREP_OK : onrep_last_error(server(t))->code)) return;
    t->focus = t->actor_count;
    actor *born = model_spawn(t, class_id);
    born->handle = handle;
    born->own_owner = owner;
    born->parent = parent;
    born->group = group;
    REQUIRE(t, actor_index(t, born->handle) == t->focus, "a handle repeats");
    trace(t, "spawn actor %d, a %s: owner %d, parent %d, group %u", t->focus, born->type->name,
          born->own_owner, born->parent, born->group);
    if (!one_in(t, 4)) write_some(t, t->focus);
}

static void call_rpc(trial *t, int a) {
    uint32_t rpc = roll(t, RPC_COUNT);
    int only_peer = rpc == RPC_MULTICAST && one_in(t, 3) ? pick_peer(t) : NOBODY;
    make_call(&t->machines[SERVER], a, rpc, one_in(t, 2) ? pick_actor(t) : NOBODY, only_peer);
}

static void destroy(trial *t, int a) {
    trace(t, "destroy actor %d", a);
    if (ok(t, onrep_destroy(server(t), t->actors[a].handle))) model_destroy(t, a);
}

static void say_last_words(trial *t, int a) {
    write_some(t, a);
    make_call(&t->machines[SERVER], a, RPC_MULTICAST, NOBODY, NOBODY);
    if (t->actors[a].fate == LIVING) destroy(t, a);
}

static void tear_off(trial *t, int a) {
    trace(t, "tear off actor %d", a);
    if (!ok(t, onrep_tear_off(server(t), t->actors[a].handle))) return;
    model_tear_off(t, a);
    if (one_in(t, 3)) destroy(t, a);
}

static void set_owner(trial *t, int a) {
    int p = pick_peer(t);
    trace(t, "give actor %d to peer %d", a, p);
    if (ok(t, onrep_set_owner(server(t), t->actors[a].handle, peer_handle(t, p))))
        t->actors[a].own_owner = p;
}

static void set_parent(trial *t, int a) {
    int parent = one_in(t, 3) ? NOBODY : pick_living(t);
    bool is_loop = false;
    for (int above = parent; above != NOBODY; above = t->actors[above].parent) {
        is_loop |= above == a;
    }
    trace(t, "put actor %d under %d%s", a, parent, is_loop ? ", a loop" : "");
    onrep_result result = onrep_set_parent(server(t), t->actors[a].handle, actor_handle(t, parent));
    if (lacks_memory(&t->machines[SERVER], result)) return;
    REQUIRE(t, is_loop == (result != ONREP_OK), "setting a parent: %s", onrep_result_name(result));
    if (!is_loop) t->actors[a].parent = parent;
}

static void set_group(trial *t, int a) {
    uint32_t group = roll(t, GROUPS + 1);
    trace(t, "put actor %d in group %u", a, group);
    if (ok(t, onrep_set_group(server(t), t->actors[a].handle, group))) t->actors[a].group = group;
}

static void override(trial *t, int a, int p, uint32_t mode) {
    trace(t, "override actor %d for peer %d with %u", a, p, mode);
    if (ok(t, onrep_set_override(server(t), t->actors[a].handle, t->peers[p].handle, mode)))
        t->actors[a].overrides[p] = mode;
}

static void set_override(trial *t, int a) {
    int p = pick_remote_peer(t);
    if (p != NOBODY) override(t, a, p, roll(t, 3));
}

/* An actor that leaves sight with news unsent, and soon returns, finds its last state waiting. */
static void flicker(trial *t) {
    int a = pick_living(t);
    if (a == NOBODY) return;
    model_change(t);
    if (one_in(t, 2)) write_some(t, a);
    for (int p = 1; p < t->machine_count; p++) {
        if (t->peers[p].presence != PLAYING || one_in(t, 3)) continue;
        bool is_shown = t->actors[a].overrides[p] == ONREP_OVERRIDE_SHOW;
        override(t, a, p, is_shown ? ONREP_OVERRIDE_HIDE : ONREP_OVERRIDE_SHOW);
    }
}

static void switch_custom(trial *t, int a) {
    actor *subject = &t->actors[a];
    if (subject->type->state->field_count <= FIELD_CUSTOM) return;
    trace(t, "turn custom of actor %d %s", a, subject->is_custom_off ? "on" : "off");
    if (ok(t, onrep_set_field_active(server(t), subject->handle, FIELD_CUSTOM,
                                     subject->is_custom_off)))
        subject->is_custom_off = !subject->is_custom_off;
}

static void set_reach(trial *t, int a) {
    actor *subject = &t->actors[a];
    ok(t, onrep_set_priority(server(t), subject->handle, 0.25 * (1 + roll(t, 16))));
    if (subject->type->relevancy != ONREP_RELEVANT_NEARBY) return;
    double radius = 10 + roll(t, 2 * RADIUS);
    trace(t, "set the radius of actor %d to %g", a, radius);
    if (ok(t, onrep_set_radius(server(t), subject->handle, radius))) subject->radius = radius;
}

static void bind(trial *t, int a) {
    rebind(&t->machines[SERVER], a);
}

static void switch_group(trial *t, int p) {
    uint32_t group = 1 + roll(t, GROUPS);
    bool joins = !t->peers[p].groups[group];
    trace(t, "peer %d %s group %u", p, joins ? "joins" : "leaves", group);
    if (ok(t, (joins ? onrep_join_group : onrep_leave_group)(server(t), t->peers[p].handle, group)))
        t->peers[p].groups[group] = joins;
}

static void set_viewpoint(trial *t, int p) {
    uint32_t index = roll(t, VIEWPOINTS);
    int a = one_in(t, 6) ? NOBODY : pick_living(t);
    trace(t, "peer %d looks from actor %d in viewpoint %u", p, a, index);
    if (ok(t, onrep_set_viewpoint(server(t), t->peers[p].handle, index, actor_handle(t, a))))
        t->peers[p].viewpoints[index] = a;
}

static void set_budget(trial *t, int p) {
    uint32_t budget = one_in(t, 2) ? 3000 + roll(t, 5000) : 200000;
    if (t->is_starved && t->phase == STORM) budget = 1000 + roll(t, 3000);
    trace(t, "peer %d gets %u bytes a second", p, budget);
    ok(t, onrep_set_budget(server(t), t->peers[p].handle, budget));
}

static void dismiss(trial *t, int p) {
    t->peers[p].presence = DISMISSED;
    t->peers[p].dismissed_tick = t->tick;
    model_change(t);
}

static void kick(trial *t, int p) {
    if (t->phase != STORM || !one_in(t, 3)) return;
    trace(t, "kick peer %d", p);
    if (!ok(t, onrep_kick(server(t), t->peers[p].handle, "out"))) return;
    t->peers[p].is_kicked = true;
    dismiss(t, p);
}

void server_calm(trial *t) {
    for (int p = 1; t->is_starved && p < t->machine_count; p++) {
        if (t->peers[p].presence == PLAYING) set_budget(t, p);
    }
}

void server_close(trial *t) {
    trace(t, "close");
    expect_ok(&t->machines[SERVER], onrep_close(server(t), "over"));
    for (int p = 1; p < t->machine_count; p++) {
        if (t->peers[p].presence == PLAYING) dismiss(t, p);
    }
}

static const struct action {
    uint32_t weight;
    int (*pick)(trial *t);
    void (*run)(trial *t, int picked);
} actions[] = {
    {60, pick_actor, write_some},        {44, pick_actor, call_rpc},
    {4, pick_living, destroy},           {4, pick_living, say_last_words},
    {3, pick_living, tear_off},          {14, pick_living, set_owner},
    {6, pick_living, set_parent},        {6, pick_living, set_group},
    {10, pick_living, set_override},     {6, pick_living, switch_custom},
    {3, pick_living, set_reach},         {4, pick_living, bind},
    {8, pick_remote_peer, switch_group}, {8, pick_remote_peer, set_viewpoint},
    {3, pick_remote_peer, set_budget},   {1, pick_remote_peer, kick},
};

void server_act(trial *t) {
    if (t->phase != STORM && t->phase != FINALE) return;
    model_change(t);
    uint32_t dice = roll(t, 204);
    for (uint32_t i = 0; i < ONREP_COUNT(actions); i++) {
        if (dice < actions[i].weight) {
            int picked = actions[i].pick(t);
            if (picked != NOBODY) actions[i].run(t, picked);
            return;
        }
        dice -= actions[i].weight;
    }
    spawn(t);
}

void server_step(trial *t) {
    if (t->phase != STORM && t->phase != FINALE) return;
    for (uint32_t n = t->tick == 1 ? 8 : 0; n > 0; n--) spawn(t);
    move_actors(t);
    for (uint32_t n = roll(t, t->pace + 1); n > 0; n--) server_act(t);
    if (t->is_restless && one_in(t, 2)) flicker(t);
    if (t->phase == STORM && one_in(t, 150)) begin_round(t);
    if (t->phase == STORM && one_in(t, 40)) add_client(t);
}

static void set_ready(trial *t, int p, const onrep_event *event) {
    peer *player = &t->peers[p];
    if (player->is_ready) player->unready_tick = t->tick;
    player->is_ready = (event->flags & ONREP_EVENT_IS_READY) != 0;
    if (player->is_ready) {
        REQUIRE(t, player->ready_count < MAX_READINGS, "peer %d is ready too often", p);
        player->ready_count++;
        player->start_ticks[player->start_count++] = t->tick;
    } else {
        player->unready_tick = t->tick;
    }
    model_change(t);
}

static void welcome(trial *t, const onrep_event *event) {
    int p = (int)onrep_player_id_of(server(t), event->peer);
    REQUIRE(t, p < t->machine_count && t->peers[p].presence == UNKNOWN, "peer %d joins twice", p);
    t->peers[p].handle = event->peer;
    t->peers[p].presence = PLAYING;
    if (t->files.restart_tick) model_change(t);

    set_ready(t, p, event);
    if (p == SERVER) return;
    switch_group(t, p);
    set_viewpoint(t, p);
    if (t->is_starved || one_in(t, 3)) set_budget(t, p);
}

static void see_off(trial *t, int p, const onrep_event *event) {
    machine *client = &t->machines[p];
    notice_drop(client, event);
    bool is_dismissed = t->peers[p].presence == DISMISSED;
    uint32_t reason = client->is_unplugged ? ONREP_REASON_TIMEOUT : ONREP_REASON_CLOSED;
    /* A kick may come too late to be the reason. */
    if (t->peers[p].is_kicked && !(client->has_quit && event->reason == reason))
        reason = ONREP_REASON_KICKED;
    bool is_expected = client->is_dropped || event->reason == reason ||
                       (client->has_quit && is_lost_goodbye(t, event));
    REQUIRE(t, (is_dismissed || client->has_quit) && is_expected,
            "peer %d left the server: %s, \"%s\"", p, onrep_reason_name(event->reason),
            event->text);
    if (!is_dismissed && !client->is_unplugged && !client->is_dropped) {
        int missing = missing_request(t, p, t->call_count);
        REQUIRE(t, missing == NOBODY, "guarantee 6: peer %d closed without call %d", p, missing);
    }
    t->peers[p].presence = GONE;
    t->departing = p;
}

/* Only calls may be dropped. One whose actor is gone cannot be named. */
static void take_warning(trial *t, int p, const onrep_event *event) {
    REQUIRE(t, p != NOBODY || event->code == ONREP_ERROR_BUSY, "the server warns: %s", event->text);
    if (p == NOBODY) return;
    t->peers[p].drop_warnings += event->index == RPC_SERVER || event->index == ONREP_NO_INDEX;
}

/* Scores only grow. A callback can write one between its change and its OnRep, which then shows
 * more than it reports. */
static void check_own_on_reps(trial *t, const onrep_event *event) {
    int a = actor_index(t, event->actor);
    uint32_t *told = &t->machines[SERVER].replicas[a].told.score;
    if (event->type == ONREP_EVENT_DESPAWN) {
        REQUIRE(t, *told == t->actors[a].state.score,
                "guarantee 8: actor %d despawns on the Authority without an OnRep", a);
        return;
    }
    REQUIRE(t, event->index == FIELD_SCORE, "guarantee 8: an OnRep for %s on the Authority",
            thing_fields[event->index].name);
    uint32_t old = *(const uint32_t *)event->old_value;
    REQUIRE(t, old <= *told && old < t->actors[a].state.score,
            "guarantee 8: the Authority gets a wrong OnRep for actor %d", a);
    *told = t->actors[a].state.score;
}

void server_event(trial *t, const onrep_event *event) {
    int p = peer_index(t, event->peer);
    switch (event->type) {
    case ONREP_EVENT_PEER_ASKS:
        while (!ok(t, onrep_admit(server(t), event->peer, *(const uint8_t *)event->data))) continue;
        break;
    case ONREP_EVENT_PEER_JOINED:
        welcome(t, event);
        break;
    case ONREP_EVENT_PEER_READY:
        set_ready(t, p, event);
        break;
    case ONREP_EVENT_PEER_LEFT:
        if (p != SERVER) see_off(t, p, event);
        break;
    case ONREP_EVENT_PEER_REFUSED:
        REQUIRE(t, event->reason == ONREP_REASON_MEMORY && t->failure_odds,
                "the server refused a peer: %s", event->text);
        break;
    case ONREP_EVENT_ON_REP:
    case ONREP_EVENT_DESPAWN:
        check_own_on_reps(t, event);
        break;
    case ONREP_EVENT_WARNING:
        take_warning(t, p, event);
        break;
    default:
        break;
    }
}

static void check_actor(trial *t, int a) {
    const actor *expected = &t->actors[a];
    const thing *state = onrep_read(server(t), expected->handle);
    REQUIRE(t, state, "actor %d is gone from the server", a);
    for (uint32_t field = 0; field < FIELD_COUNT; field++) {
        REQUIRE(t, is_same_field(state, &expected->state, field),
                "the server has the wrong %s for actor %d", thing_fields[field].name, a);
    }
    REQUIRE(t, onrep_owner_of(server(t), expected->handle) == peer_handle(t, owner_of(t, a)),
            "the server has the wrong owner for actor %d", a);
    REQUIRE(t, onrep_parent_of(server(t), expected->handle) == actor_handle(t, expected->parent),
            "the server has the wrong parent for actor %d", a);
}

void check_server(trial *t) {
    for (int a = 0; a < t->actor_count; a++) {
        if (t->actors[a].fate == LIVING) check_actor(t, a);
        /* An event that is still being taken may be the actor's own. */
        if (t->actors[a].fate != DESTROYED || t->machines[SERVER].is_behind) continue;
        REQUIRE(t, !onrep_exists(server(t), t->actors[a].handle),
                "guarantee 4: the handle of destroyed actor %d still names something", a);
    }
}
