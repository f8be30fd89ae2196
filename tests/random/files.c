/* Saves and recordings in a match. A server that is loaded from a save takes the place of the one
 * that made it, and the model goes on. Recordings are played back against the model's past.
 *
 * Neither is tried while allocations fail, and both roll dice of their own, so that a seed's match
 * is otherwise the same without them. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "trial.h"

enum { RECORDED_PEER = 1, MOST_PLAYED_TICKS = 200, SEEKS = 12 };

/* Beyond this, the rounding of the clock could amount to a visible part of a tick. */
enum { LONGEST_STRIDE = 10 };

static uint64_t roll_for_files(trial *t, uint64_t sides) {
    if (!t->files.dice) t->files.dice = ~t->seed;
    return onr_random(&t->files.dice) % sides;
}

/* ---- Recording ---- */

static uint32_t start_recording(trial *t, const machine *m, onrep_peer whose) {
    uint32_t number = onrep_start_recording(
        m->world, ONREP_DESC(onrep_recording_desc, .peer = whose,
                             .keyframe_interval = (double)roll_for_files(t, 3)));
    expect_ok(m, number ? ONREP_OK : onrep_last_error(m->world)->code);
    return number;
}

void keep_recording(trial *t) {
    match_files *files = &t->files;
    const machine *client = &t->machines[RECORDED_PEER];
    if (t->failure_odds || t->phase != STORM || roll_for_files(t, 8) != 0) return;
    if (!files->of_everything) files->of_everything = start_recording(t, &t->machines[SERVER], 0);
    if (!files->of_peer && t->peers[RECORDED_PEER].presence == PLAYING)
        files->of_peer = start_recording(t, &t->machines[SERVER], peer_handle(t, RECORDED_PEER));
    if (!files->by_client && client->has_joined) files->by_client = start_recording(t, client, 0);
}

static void drain(trial *t, onrep_world *played) {
    for (const onrep_event *event; (event = onrep_poll(played)) != NULL;) {
        REQUIRE(t,
                event->type != ONREP_EVENT_WARNING &&
                    !(event->type == ONREP_EVENT_PEER_LEFT && *event->text),
                "playback fails: %s", event->text);
    }
    REQUIRE(t, onrep_world_status(played) <= ONREP_STATUS_ONLINE, "playback has ended");
}

static onrep_world *open_playback(trial *t, const machine *m, uint32_t number) {
    uint32_t flags = roll_for_files(t, 2) ? ONREP_WORLD_TIMELINE : 0;
    onrep_world *played = onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = t->schema,
                                                        .mode = ONREP_MODE_CLIENT, .flags = flags),
                                             NULL);
    REQUIRE(t, played && onrep_set_time(played, 0) == ONREP_OK, "no world for playback");
    for (const onrep_part *part; (part = onrep_next_part(m->world, number)) != NULL;) {
        REQUIRE(t, onrep_feed(played, part->data, part->data_size) == ONREP_OK, "%s",
                onrep_last_error(played)->message);
    }
    expect_ok(m, onrep_stop_recording(m->world, number));
    drain(t, played);
    return played;
}

static void check_fields(trial *t, onrep_world *played, int a, uint64_t tick, uint32_t fields) {
    const moment *then = moment_at(t, a, tick);
    const thing *shown = onrep_read(played, actor_handle(t, a));
    REQUIRE(t, shown, "playback of tick %d lacks actor %d", (int)tick, a);
    thing expected = *then->state;
    if (!onrep_exists(played, expected.target)) expected.target = 0;
    for (uint32_t field = 0; field < t->actors[a].type->state->field_count; field++) {
        REQUIRE(t, !(fields & BIT(field)) || is_same_field(shown, &expected, field),
                "playback of tick %d has the wrong %s for actor %d", (int)tick,
                thing_fields[field].name, a);
    }
    onrep_actor parent = actor_handle(t, then->parent);
    REQUIRE(t,
            onrep_owner_of(played, actor_handle(t, a)) == peer_handle(t, then->owner) &&
                onrep_parent_of(played, actor_handle(t, a)) ==
                    (onrep_exists(played, parent) ? parent : 0),
            "playback of tick %d has the wrong owner or parent for actor %d", (int)tick, a);
}

/* A search may wait, so what the peer sees may be missing yet. What it cannot see never shows. */
static void check_peers_view(trial *t, onrep_world *played, int a, uint64_t tick) {
    const view *seen = &moment_at(t, a, tick)->views[RECORDED_PEER];
    if (t->actors[a].placement ||
        !onrep_is_relevant(played, actor_handle(t, a), onrep_local_peer(played)))
        return;
    bool is_leaving = t->peers[RECORDED_PEER].presence != PLAYING;
    REQUIRE(t, seen->sight != NO || is_leaving, "a peer's recording shows actor %d in tick %d", a,
            (int)tick);
    check_fields(t, played, a, tick, seen->due);
    const thing *shown = onrep_read(played, actor_handle(t, a));
    REQUIRE(t,
            t->machines[RECORDED_PEER].replicas[a].was_owned ||
                is_same_field(shown, &thing_defaults, FIELD_OWNER_ONLY),
            "a peer's recording holds the secret of actor %d", a);
}

static void check_tick(trial *t, onrep_world *played, uint64_t tick) {
    drain(t, played);
    REQUIRE(t, onrep_get_playback(played)->tick == tick, "playback misses tick %d", (int)tick);
    for (int a = 0; a < t->actor_count; a++) {
        const actor *known = &t->actors[a];
        bool has_ended = known->last_tick && tick >= known->last_tick;
        if (tick < known->first_tick || has_ended) {
            REQUIRE(t, !onrep_exists(played, known->handle) || (has_ended && known->is_torn),
                    "playback of tick %d has actor %d outside its life", (int)tick, a);
        } else if (onrep_local_peer(played)) {
            check_peers_view(t, played, a, tick);
        } else {
            check_fields(t, played, a, tick, ALL_FIELDS);
        }
    }
}

static void play_on(trial *t, onrep_world *played, uint64_t tick, uint64_t count) {
    uint64_t last = ONR_MIN(tick + count, onrep_get_playback(played)->last_tick);
    for (check_tick(t, played, tick); tick < last; check_tick(t, played, tick)) {
        uint64_t stride =
            roll_for_files(t, 8) ? 1 : 1 + roll_for_files(t, ONR_MIN(last - tick, LONGEST_STRIDE));
        onrep_set_playback_speed(played, (double)stride);
        onrep_set_time(played, onrep_time(played) + 1.0 / t->tick_rate);
        tick += stride;
    }
}

static void check_servers_recording(trial *t, uint32_t number) {
    onrep_world *played = open_playback(t, &t->machines[SERVER], number);
    uint64_t first = onrep_get_playback(played)->first_tick;
    uint64_t ticks = first ? t->tick - first : 0;
    REQUIRE(t, !ticks || onrep_get_playback(played)->last_tick == t->tick - 1,
            "a recording lacks its end");
    if (ticks) play_on(t, played, first, MOST_PLAYED_TICKS);
    for (int i = 0; ticks && i < SEEKS; i++) {
        uint64_t tick = first + roll_for_files(t, ONR_MIN(ticks, (uint64_t)2 * MOST_PLAYED_TICKS));
        onrep_seek(played, tick);
        play_on(t, played, tick, roll_for_files(t, 4));
    }
    onrep_world_destroy(played);
}

void check_servers_recordings(trial *t) {
    if (t->files.of_everything) check_servers_recording(t, t->files.of_everything);
    if (t->files.of_peer) check_servers_recording(t, t->files.of_peer);
    t->files.of_everything = t->files.of_peer = 0;
}

/* It has what the client has, by playing and by seeking. */
void check_clients_recording(trial *t) {
    const machine *client = &t->machines[RECORDED_PEER];
    if (!t->files.by_client || client->has_quit || t->peers[RECORDED_PEER].is_kicked) return;
    onrep_world *played = open_playback(t, client, t->files.by_client);
    onrep_set_time(played, MAX_TICKS);
    for (int pass = 0; pass < 2; pass++, onrep_seek(played, UINT64_MAX)) {
        drain(t, played);
        for (int a = 0; a < t->actor_count; a++) {
            const view *seen = &moment_at(t, a, t->tick - 1)->views[RECORDED_PEER];
            onrep_actor handle = actor_handle(t, a);
            if (t->actors[a].is_torn) continue;
            REQUIRE(t, onrep_exists(played, handle) == onrep_exists(client->world, handle),
                    "a client and its recording differ in whether actor %d exists", a);
            if (seen->sight == YES) check_fields(t, played, a, t->tick - 1, seen->due);
        }
    }
    onrep_world_destroy(played);
}

/* ---- Saving ---- */

/* The model knows of no way for a departure or a tearing off to be half done, nor does it follow
 * the puppets' inputs across a load. */
bool is_restart_due(trial *t) {
    if (t->failure_odds || t->has_motion || t->files.restart_tick || t->tick < 2 ||
        roll_for_files(t, 150) != 0)
        return false;
    for (int p = 0; p < t->machine_count; p++) {
        if (t->peers[p].presence == DISMISSED) return false;
    }
    for (int a = 0; a < t->actor_count; a++) {
        if (t->actors[a].fate == TEARING || t->actors[a].last_tick == t->tick) return false;
    }
    return !t->machines[SERVER].is_behind && t->departing == NOBODY;
}

/* A player keeps its actors, groups, viewpoints and overrides for when it returns. */
static void forget_connection(trial *t, int p) {
    peer before = t->peers[p];
    peer *after = &t->peers[p];
    *after = (peer){.handle = p == SERVER ? before.handle : 0};
    for (int i = 0; i < VIEWPOINTS; i++) after->viewpoints[i] = NOBODY;
    if (before.presence == PLAYING) {
        memcpy(after->groups, before.groups, sizeof before.groups);
        memcpy(after->viewpoints, before.viewpoints, sizeof before.viewpoints);
    }
    for (int a = 0; before.presence != PLAYING && a < t->actor_count; a++)
        t->actors[a].overrides[p] = ONREP_OVERRIDE_NONE;
}

void save_server(trial *t) {
    const machine *m = &t->machines[SERVER];
    trace(t, "save the server, and start every machine anew");
    check_servers_recordings(t);
    const void *bytes = onrep_save(m->world, &t->files.saved_size);
    REQUIRE(t, bytes, "%s", onrep_last_error(m->world)->message);
    size_t size = (size_t)t->files.saved_size;
    t->files.saved = memcpy(remember(t, size), bytes, size);
    t->files.restart_tick = t->tick;
    t->files.by_client = 0;
    for (int p = 0; p < MAX_PEERS; p++) forget_connection(t, p);
    memset(t->calls, 0, sizeof t->calls);
    t->call_count = 0;
    model_change(t);
}

void load_server(trial *t, const onrep_level_desc *level) {
    const machine *m = &t->machines[SERVER];
    expect_ok(m, onrep_load(m->world, t->files.saved, t->files.saved_size,
                            t->placed_count ? level : NULL));
    t->files.saved = NULL;
}
