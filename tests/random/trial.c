/* Runs one seed: a storm of random play, a calm in which all must converge, and a close amid a last
 * flurry. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <setjmp.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "spreading.h"
#include "trial.h"

enum { USUAL_RATE = 30, STORM_TICKS = 90, FINALE_TICKS = 8, PATIENCE_SECONDS = 80 };
enum { SHORT_QUEUE_BYTES = 2048 };

void *remember(trial *t, size_t size) {
    size_t words = (size + sizeof *t->memory - 1) / sizeof *t->memory;
    REQUIRE(t, t->words_used + words <= MEMORY_WORDS, "the model is full: raise MEMORY_WORDS");
    t->words_used += words;
    return memset(t->memory + t->words_used - words, 0, size);
}

uint32_t roll(trial *t, uint32_t sides) {
    return (uint32_t)((onr_random(&t->random) >> 32) * sides >> 32);
}

bool one_in(trial *t, uint32_t sides) {
    return roll(t, sides) == 0;
}

void trace(const trial *t, const char *format, ...) {
    if (!t->is_traced) return;
    va_list arguments;
    va_start(arguments, format);
    printf("tick %d%s: ", (int)t->tick, t->is_in_tick ? "" : " is next");
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n");
    (void)fflush(stdout);
}

_Noreturn void fail_trial(const trial *t, const char *format, ...) {
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail_msg("tick %d: %s", (int)t->tick, message);
    abort(); /* cmocka has left by longjmp, but does not declare so */
}

void expect_ok(const machine *m, onrep_result result) {
    REQUIRE(m->trial, result == ONREP_OK, "a call fails on machine %d: %s", m->index,
            onrep_last_error(m->world)->message);
}

static void trace_event(const machine *m, const onrep_event *event) {
    static const char *const names[] = {
        "?",      "joined", "left",   "refused", "asks",      "ready", "spawn",   "despawn", "role",
        "on_rep", "rpc",    "synced", "warning", "relevancy", "added", "changed", "removed"};
    const trial *t = m->trial;
    if (!t->is_traced || event->type >= ONREP_COUNT(names)) return;
    bool has_field = event->type == ONREP_EVENT_ON_REP;
    trace(t, "machine %d takes %s: actor %d, peer %d, tick %d, flags %u %s", m->index,
          names[event->type], actor_index(t, event->actor), peer_index(t, event->peer),
          (int)event->tick, event->flags,
          has_field ? thing_fields[event->index].name : event->text);
}

static void act(machine *m) {
    if (m->index == SERVER) {
        server_act(m->trial);
    } else {
        client_act(m);
    }
}

static void finish_departure(trial *t) {
    if (t->departing == NOBODY) return;
    model_depart(t);
    excuse_requests(t);
}

void on_event(onrep_world *world, const onrep_event *event) {
    machine *m = onrep_world_user(world);
    trial *t = m->trial;
    if (event->class_id == CLASS_PUPPET) {
        REQUIRE(t, event->type != ONREP_EVENT_WARNING, "machine %d warns: %s", m->index,
                event->text);
        return;
    }
    bool is_queued = m->depth++ == 0;
    if (m->index == SERVER && is_queued) finish_departure(t);
    trace_event(m, event);
    if (m->index == SERVER) {
        server_event(t, event);
    } else {
        client_event(m, event);
    }
    if (event->type == ONREP_EVENT_RPC) check_call(m, event);
    if (!m->polls && one_in(t, 50)) {
        REQUIRE(t, !onrep_poll(world) && onrep_world_destroy(world) != ONREP_OK,
                "guarantee 11: a callback re-enters the frame");
    }
    bool is_frequent = event->type == ONREP_EVENT_ON_REP;
    if (m->depth < 5 && one_in(t, is_frequent ? 40 : 6)) act(m);
    m->depth--;
    if (m->index == SERVER && is_queued) excuse_requests(t);
}

static machine *add_machine(trial *t, uint32_t mode, uint32_t flags) {
    machine *m = &t->machines[t->machine_count];
    uint8_t ticket = (uint8_t)t->machine_count;
    m->trial = t;
    m->index = t->machine_count++;
    m->polls = one_in(t, 3);
    m->last_reliable = m->last_asked = NOBODY;
    for (int a = 0; a < MAX_ACTORS; a++) {
        for (int rpc = 0; rpc < RPC_COUNT; rpc++) m->last_unreliable[a][rpc] = NOBODY;
    }
    if (!t->is_encrypted) flags |= ONREP_WORLD_NO_ENCRYPTION;
    onrep_allocator allocator = allocator_for(m);
    onrep_error error;
    m->world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = t->schema, .mode = mode, .flags = flags,
                   .allocator = &allocator, .on_event = on_event, .user = m,
                   .tick_rate = t->tick_rate, .connect_timeout = 30, .loading_timeout = 10,
                   .max_queued_bytes = t->has_short_queues ? SHORT_QUEUE_BYTES : 0,
                   .ticket = ticket ? &ticket : NULL, .ticket_size = ticket ? 1 : 0),
        &error);
    REQUIRE(t, m->world && onrep_simulator_add(t->network, m->world, &error) == ONREP_OK, "%s",
            error.message);
    load_level(m);
    m->is_set_up = true;
    return m;
}

void add_client(trial *t) {
    if (t->machine_count == MAX_PEERS) return;
    bool is_ready = !one_in(t, 4);
    uint32_t flags =
        (is_ready ? 0U : ONREP_WORLD_START_UNREADY) | (one_in(t, 2) ? 0U : ONREP_WORLD_TIMELINE);
    machine *m = add_machine(t, ONREP_MODE_CLIENT, flags);
    m->has_timeline = flags & ONREP_WORLD_TIMELINE;
    m->is_ready = is_ready;
    m->ready_count = is_ready;
    trace(t, "client %d connects with flags %u", m->index, flags);
}

/* Frames keep a usual pace at the lowest tick rates, as a game's would. */
static void choose_rates(trial *t) {
    static const uint32_t tick_rates[] = {2, 3, 5, 9, 10, 20, 60, 64, 100, 128};
    static const double choices[] = {0.5, 1, 3, 8, 8, 15, 29, 50};
    t->tick_rate = one_in(t, 2) ? USUAL_RATE : tick_rates[roll(t, ONREP_COUNT(tick_rates))];
    t->frame_rate = one_in(t, 2) ? USUAL_RATE : ONR_MAX(t->tick_rate, USUAL_RATE / 2);
    t->has_motion = one_in(t, 2);
    game_options options = {.on_event = on_event,
                            .on_step = t->has_motion ? step_puppet : NULL,
                            .validate_write = take_pose};
    double *update_rates = options.update_rates;
    uint32_t odds = one_in(t, 2) ? 2 : CLASS_COUNT;
    for (int i = 0; i < CLASS_COUNT; i++) {
        update_rates[i] = one_in(t, odds) ? choices[roll(t, ONREP_COUNT(choices))] : 0;
        trace(t, "class %d has update rate %g", i, update_rates[i]);
    }
    trace(t, "%u ticks and %u frames a second, motion %d", t->tick_rate, t->frame_rate,
          t->has_motion);
    t->schema = game_schema(&options);
    REQUIRE(t, t->schema, "the schema cannot be created");
}

static void choose_temper(trial *t) {
    t->pace = 2 + roll(t, 8);
    t->is_encrypted = one_in(t, 8);
    t->is_bulky = one_in(t, 4);
    t->is_starved = one_in(t, 4);
    t->is_restless = one_in(t, 3);
    t->failure_odds = one_in(t, 4) ? 200U << roll(t, 5) : 0;
    trace(t, "bulky %d, starved %d, restless %d, one in %u allocations fails", t->is_bulky,
          t->is_starved, t->is_restless, t->failure_odds);
}

static void open_network(trial *t) {
    t->network = onrep_simulator_create(
        ONREP_DESC(onrep_simulator_desc, .seed = t->seed, .faults = &t->faults), NULL);
    REQUIRE(t, t->network, "the simulator cannot be created");
}

static void set_up(trial *t) {
    t->random = t->seed;
    t->tick = 1;
    t->departing = NOBODY;
    choose_rates(t);
    choose_temper(t);
    for (int p = 0; p < MAX_PEERS; p++) {
        for (int i = 0; i < VIEWPOINTS; i++) t->peers[p].viewpoints[i] = NOBODY;
    }
    model_change(t);
    choose_weather(t);
    open_network(t);
    make_level(t);
    add_machine(t, one_in(t, 2) ? ONREP_MODE_HOST : ONREP_MODE_DEDICATED,
                ONREP_WORLD_MANUAL_ADMISSION);
    if (one_in(t, 3)) {
        uint32_t pairs = 1 + roll(t, 8);
        trace(t, "the server considers %u pairs a tick", pairs);
        limit_pairs_per_tick(t->machines[SERVER].world, pairs);
    }
    for (uint32_t n = 2 + roll(t, 2); n > 0; n--) add_client(t);
}

static void take_events(machine *m) {
    m->is_behind = false;
    if (m->spell == DAWDLING || m->spell == STALLED) {
        m->is_behind = true;
        if (!m->polls || m->spell == STALLED) return;
    }
    if (!m->polls) {
        expect_ok(m, onrep_dispatch(m->world));
        return;
    }
    for (const onrep_event *event; (event = onrep_poll(m->world)) != NULL;) {
        on_event(m->world, event);
        if (m->is_behind && one_in(m->trial, 4)) return;
    }
    m->is_behind = false;
}

static void run_server(trial *t, uint64_t close_tick) {
    machine *m = &t->machines[SERVER];
    if (t->stale_ticks > 0 || t->phase == STORM) excuse_requests(t);
    pass_weather(m);
    take_events(m);
    if (!m->is_behind) finish_departure(t);
    if (one_in(t, 8)) server_act(t);
    for (;;) {
        bool was_in_tick = t->is_in_tick;
        t->is_in_tick = onrep_next_tick(m->world) != 0;
        if (was_in_tick) record_puppets(t);
        if (was_in_tick) model_end_tick(t);
        if (!t->is_in_tick) return;
        REQUIRE(t, onrep_current_tick(m->world) == t->tick, "the server skips a tick");
        server_step(t);
        pass_puppets(t);
        if (t->tick != close_tick) continue;
        server_close(t);
        t->phase = CLOSING;
    }
}

static void run_client(machine *m) {
    if (m->is_unplugged) return;
    pass_weather(m);
    take_events(m);
    if (m->spell == STALLED) return;
    notice_wakings(m, NULL);
    if (m->needs_audit && !m->has_ended && !m->is_behind) audit_replicas(m);
    if (one_in(m->trial, 12)) client_act(m);
    check_views(m);
    check_puppets(m);
    while (onrep_next_tick(m->world)) {
        drive_puppets(m);
        client_step(m);
    }
}

/* Frames are uneven, so that some hold no tick and some hold two. */
static void run_frame(trial *t, uint64_t close_tick) {
    double seconds = (0.3 + 0.1 * roll(t, 10)) / t->frame_rate;
    onrep_error error;
    REQUIRE(t, onrep_simulator_advance(t->network, seconds, &error) == ONREP_OK, "%s",
            error.message);
    run_server(t, close_tick);
    for (int p = 1; p < t->machine_count; p++) run_client(&t->machines[p]);
}

static const char *unsettled_client(trial *t, machine *m) {
    const peer *known = &t->peers[m->index];
    if (m->has_quit || known->is_kicked) {
        bool is_absent = known->presence == GONE || (m->is_dropped && known->presence == UNKNOWN);
        bool is_over = is_absent && (m->has_ended || m->is_unplugged);
        return is_over ? NULL : "a connection has not ended";
    }
    if (known->is_doomed) return "a peer outlives its failed allocation (guarantee 12)";
    if (m->spell != FAIR) return "a spell has not passed";
    if (!m->has_joined || known->presence != PLAYING) return "a client has not joined";
    if (known->is_ready != m->is_ready || known->ready_count != m->ready_count) {
        return "the server has not heard of a client's readiness";
    }
    if (m->is_ready && !m->is_synced) return "a client is not synced (guarantee 3)";
    if (missing_call(t, m->index, t->call_count) != NOBODY) {
        return "a client lacks a reliable RPC (guarantee 5)";
    }
    if (missing_request(t, m->index, t->call_count) != NOBODY || has_silent_drop(t, m->index)) {
        return "the server has neither run nor reported a reliable RPC (guarantee 9)";
    }
    const char *what = find_difference(m, t->tick - 1);
    if (!what) what = unsettled_view(m);
    return what ? what : unsettled_puppet(m);
}

static const char *unsettled(trial *t) {
    const char *what = t->stale_ticks > 0 ? "the server still changes" : NULL;
    for (int a = 0; a < t->actor_count && !what; a++) {
        const thing *told = &t->machines[SERVER].replicas[a].told;
        if (t->actors[a].fate == LIVING && told->score != t->actors[a].state.score)
            what = "the Authority lacks an OnRep (guarantee 8)";
    }
    for (int p = 1; p < t->machine_count && !what; p++) what = unsettled_client(t, &t->machines[p]);
    return what;
}

static const char *unclosed(trial *t) {
    for (int p = 0; p < t->machine_count; p++) {
        const machine *m = &t->machines[p];
        if (m->is_unplugged || onrep_world_status(m->world) == ONREP_STATUS_CLOSED) continue;
        return p == SERVER ? "the server has not closed" : "a client has not closed";
    }
    return NULL;
}

static void run_until_none(trial *t, const char *(*find_fault)(trial *t)) {
    uint64_t deadline = t->tick + (uint64_t)PATIENCE_SECONDS * t->tick_rate;
    for (const char *fault = find_fault(t); fault; fault = find_fault(t)) {
        REQUIRE(t, t->tick < deadline, "guarantee 1: long after the last write, %s", fault);
        for (int frame = 0; frame < 4; frame++) run_frame(t, 0);
    }
}

static void free_machines(trial *t) {
    onrep_simulator_destroy(t->network);
    t->network = NULL;
    for (; t->machine_count > 0; t->machine_count--) {
        const machine *m = &t->machines[t->machine_count - 1];
        onrep_world_destroy(m->world);
        REQUIRE(t, m->bytes_held == 0, "guarantee 12: %lu bytes leak on machine %d",
                (unsigned long)m->bytes_held, m->index);
    }
}

static void restart_from_save(trial *t) {
    int count = t->machine_count;
    uint32_t mode = onrep_world_settings(t->machines[SERVER].world)->mode;
    save_server(t);
    free_machines(t);
    memset(t->machines, 0, sizeof t->machines);
    open_network(t);
    add_machine(t, mode, ONREP_WORLD_MANUAL_ADMISSION);
    while (t->machine_count < count) add_client(t);
}

void play_trial(trial *t) {
    set_up(t);
    uint64_t storm_ticks = one_in(t, 16) ? 5 * STORM_TICKS : STORM_TICKS;
    /* Clients need their time to join, and few ticks are enough where each takes long. */
    if (t->tick_rate > USUAL_RATE) storm_ticks += t->tick_rate / 2;
    storm_ticks = ONR_MIN(storm_ticks, (uint64_t)20 * t->tick_rate);
    while (t->tick <= storm_ticks) {
        keep_recording(t);
        run_frame(t, 0);
        if (is_restart_due(t)) restart_from_save(t);
    }
    t->phase = CALM;
    server_calm(t);
    excuse_requests(t);
    run_until_none(t, unsettled);
    check_clients_recording(t);
    t->phase = FINALE;
    uint64_t close_tick = t->tick + roll(t, FINALE_TICKS);
    while (t->phase == FINALE) run_frame(t, close_tick);
    run_until_none(t, unclosed);
    check_servers_recordings(t);
    free_machines(t);
    onrep_schema_destroy(t->schema);
}
