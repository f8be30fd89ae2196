/* Plays the server: does random things to it and to the model alike, and takes its events. */
#include "trial.h"

enum { MAX_LIVING = 16 };

static onrep_world *server(const trial *t) {
    return t->machines[SERVER].world;
}

static void ok(const trial *t, onrep_result result) {
    expect_ok(&t->machines[SERVER], result);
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
}

static void spawn(trial *t) {
    int living = 0;
    for (int a = 0; a < t->actor_count; a++) living += is_replicating(&t->actors[a]);
    if (t->actor_count == MAX_ACTORS || living >= MAX_LIVING) return;
    uint32_t class_id = roll(t, CLASS_COUNT);
    int parent = one_in(t, 5) ? pick_living(t) : NOBODY;
    t->focus = t->actor_count;
    actor *born = model_spawn(t, class_id);
    born->own_owner = one_in(t, 3) ? NOBODY : pick_peer(t);
    born->parent = parent;
    born->group = roll(t, GROUPS + 1);
    born->handle =
        onrep_spawn(server(t), class_id,
                    ONREP_DESC(onrep_spawn_desc, .owner = peer_handle(t, born->own_owner),
                               .parent = actor_handle(t, born->parent), .group = born->group));
    REQUIRE(t, born->handle, "a spawn failed: %s", onrep_last_error(server(t))->message);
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
    ok(t, onrep_destroy(server(t), t->actors[a].handle));
    model_destroy(t, a);
}

static void say_last_words(trial *t, int a) {
    write_some(t, a);
    make_call(&t->machines[SERVER], a, RPC_MULTICAST, NOBODY, NOBODY);
    if (t->actors[a].fate == LIVING) destroy(t, a);
}

static void tear_off(trial *t, int a) {
    trace(t, "tear off actor %d", a);
    ok(t, onrep_tear_off(server(t), t->actors[a].handle));
    model_tear_off(t, a);
    if (one_in(t, 3)) destroy(t, a);
}

static void set_owner(trial *t, int a) {
    int p = pick_peer(t);
    trace(t, "give actor %d to peer %d", a, p);
    ok(t, onrep_set_owner(server(t), t->actors[a].handle, peer_handle(t, p)));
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
    REQUIRE(t, is_loop == (result != ONREP_OK), "setting a parent: %s", onrep_result_name(result));
    if (!is_loop) t->actors[a].parent = parent;
}

static void set_group(trial *t, int a) {
    t->actors[a].group = roll(t, GROUPS + 1);
    trace(t, "put actor %d in group %u", a, t->actors[a].group);
    ok(t, onrep_set_group(server(t), t->actors[a].handle, t->actors[a].group));
}

static void set_override(trial *t, int a) {
    int p = pick_remote_peer(t);
    if (p == NOBODY) return;
    uint32_t mode = t->actors[a].overrides[p] = roll(t, 3);
    trace(t, "override actor %d for peer %d with %u", a, p, mode);
    ok(t, onrep_set_override(server(t), t->actors[a].handle, t->peers[p].handle, mode));
}

static void switch_custom(trial *t, int a) {
    actor *subject = &t->actors[a];
    if (subject->type->state->field_count <= FIELD_CUSTOM) return;
    subject->is_custom_off = !subject->is_custom_off;
    trace(t, "turn custom of actor %d %s", a, subject->is_custom_off ? "off" : "on");
    ok(t,
       onrep_set_field_active(server(t), subject->handle, FIELD_CUSTOM, !subject->is_custom_off));
}

static void set_reach(trial *t, int a) {
    actor *subject = &t->actors[a];
    ok(t, onrep_set_priority(server(t), subject->handle, 0.25 * (1 + roll(t, 16))));
    if (subject->type->relevancy != ONREP_RELEVANT_NEARBY) return;
    subject->radius = 10 + roll(t, 2 * RADIUS);
    trace(t, "set the radius of actor %d to %g", a, subject->radius);
    ok(t, onrep_set_radius(server(t), subject->handle, subject->radius));
}

static void bind(trial *t, int a) {
    rebind(&t->machines[SERVER], a);
}

static void switch_group(trial *t, int p) {
    uint32_t group = 1 + roll(t, GROUPS);
    bool joins = t->peers[p].groups[group] = !t->peers[p].groups[group];
    trace(t, "peer %d %s group %u", p, joins ? "joins" : "leaves", group);
    ok(t, (joins ? onrep_join_group : onrep_leave_group)(server(t), t->peers[p].handle, group));
}

static void set_viewpoint(trial *t, int p) {
    uint32_t index = roll(t, VIEWPOINTS);
    int a = t->peers[p].viewpoints[index] = one_in(t, 6) ? NOBODY : pick_living(t);
    trace(t, "peer %d looks from actor %d in viewpoint %u", p, a, index);
    ok(t, onrep_set_viewpoint(server(t), t->peers[p].handle, index, actor_handle(t, a)));
}

static void set_budget(trial *t, int p) {
    uint32_t budget = one_in(t, 2) ? 3000 + roll(t, 5000) : 200000;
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
    ok(t, onrep_kick(server(t), t->peers[p].handle, "out"));
    t->peers[p].is_kicked = true;
    dismiss(t, p);
}

void server_close(trial *t) {
    trace(t, "close");
    ok(t, onrep_close(server(t), "over"));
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

    set_ready(t, p, event);
    if (p == SERVER) return;
    switch_group(t, p);
    set_viewpoint(t, p);
    if (one_in(t, 3)) set_budget(t, p);
}

static void see_off(trial *t, int p, const onrep_event *event) {
    machine *client = &t->machines[p];
    notice_slowness(client, event);
    bool is_dismissed = t->peers[p].presence == DISMISSED;
    uint32_t reason = client->is_unplugged ? ONREP_REASON_TIMEOUT : ONREP_REASON_CLOSED;
    /* A kick may come too late to be the reason. */
    if (t->peers[p].is_kicked && !(client->has_quit && event->reason == reason))
        reason = ONREP_REASON_KICKED;
    bool is_expected = client->is_too_slow || event->reason == reason ||
                       (client->has_quit && is_lost_goodbye(t, event));
    REQUIRE(t, (is_dismissed || client->has_quit) && is_expected,
            "peer %d left the server: %s, \"%s\"", p, onrep_reason_name(event->reason),
            event->text);
    if (!is_dismissed && !client->is_unplugged && !client->is_too_slow) {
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
        ok(t, onrep_admit(server(t), event->peer, *(const uint8_t *)event->data));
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
        fail_trial(t, "the server refused a peer: %s", event->text);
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
