/* One seed's match: the real worlds, and the plain model that they are checked against.
 *
 * The model keeps the whole past: each actor's state at the end of each tick, and what each peer
 * could see of it. Whatever a client shows must be found there. Machine 0 is the server, and peer 0
 * its own player, if it has one. Actors, peers and calls are numbered in the order they appear. */
#ifndef RANDOM_TRIAL_H
#define RANDOM_TRIAL_H

#include "base/compiler.h"
#include "game.h"

enum {
    MAX_PEERS = 7,
    MAX_ACTORS = 56,
    MAX_PLACED = 7,
    MAX_ROUNDS = 2, /* times that the server loads the level again */
    MAX_CALLS = 2048,
    MAX_TICKS = 24000,
    MEMORY_WORDS = 24 * 1024 * 1024,
    MAX_READINGS = 16, /* times that one client becomes ready */
    MAX_JOURNEYS = 2048,
    PUPPETS = 2,
    GROUPS = 2,
    VIEWPOINTS = 2,
    SCRIBBLE = INT32_MAX, /* what a client writes where it must not */
    SERVER = 0,
    NOBODY = -1 /* no peer, actor or call */
};

#define BIT(field) (1U << (field))
#define ALL_FIELDS (BIT(FIELD_COUNT) - 1)
#define WHOLE_FIELDS (BIT(FIELD_BLOB) - 1)

enum { GUESSED_FIELDS = 2 };
static const uint32_t guessed_fields[GUESSED_FIELDS] = {FIELD_GUESS, FIELD_CHART};

/* MAYBE is where the guarantees allow both. */
typedef enum answer { NO, MAYBE, YES } answer;

/* What one peer could see of one actor. The masks have a bit for each field. */
typedef struct view {
    answer sight;
    uint32_t due;     /* the fields that it must get */
    uint32_t allowed; /* those that it may get */
} view;

/* One actor at the end of one tick, or as it was destroyed within that tick. */
typedef struct moment {
    const thing *state; /* NULL outside its life */
    int owner, parent;
    view views[MAX_PEERS];
    answer nearness[MAX_PEERS];
} moment;

typedef enum fate { LIVING, TEARING, TORN_OFF, DESTROYED } fate;

typedef struct actor {
    onrep_actor handle;
    const onrep_class_desc *type;
    const onrep_placement_desc *placement; /* NULL if it was spawned */
    fate fate;
    uint64_t first_tick, last_tick; /* the last is 0 while it replicates */
    int own_owner, parent;
    uint32_t group;
    uint32_t overrides[MAX_PEERS];
    double radius;
    float velocity[3];
    bool is_torn; /* for its clients, even if the server then destroyed it */
    bool is_custom_off;
    bool may_be_needed; /* a call has named it, or it has had a child */
    bool is_written;    /* since its last moment */
    moment final;
    thing state;
} actor;

/* A peer as the server knows it. */
typedef enum presence { UNKNOWN, PLAYING, DISMISSED, GONE } presence;

typedef struct peer {
    onrep_peer handle;
    presence presence;
    uint64_t dismissed_tick; /* of the kick or the close */
    uint64_t unready_tick;   /* it may lose everything in this one, even if it is ready again */
    bool is_ready, is_kicked;
    bool is_doomed; /* a failed allocation has left it wrong, so it must be disconnected */
    bool groups[GROUPS + 1];
    int viewpoints[VIEWPOINTS];
    uint64_t start_ticks[MAX_READINGS + MAX_ROUNDS]; /* as it became ready, or a round began */
    uint32_t ready_count, start_count;
    uint32_t drop_warnings;
} peer;

/* LOADED is a placed actor of which the server has said nothing. */
typedef enum holding { ABSENT, LOADED, HELD, KEPT, ADOPTED } holding;

/* One actor on one client, as its events have told it. */
typedef struct replica {
    holding holding;
    bool was_adopted;
    bool is_unloaded;      /* by its own client, so it gets no last words */
    uint32_t new_guesses;  /* the fields that are predicted, and perhaps not yet told */
    uint32_t late_guesses; /* those predicted in a callback, whose OnReps may wait for a dispatch */
    uint32_t role;
    int predictions[GUESSED_FIELDS]; /* the calls whose guesses show */
    uint64_t tick;
    uint64_t waking_tick;              /* of the first state that a placed actor got */
    uint64_t field_ticks[FIELD_COUNT]; /* each value is at least so new */
    uint16_t amounts[ITEM_KEYS];       /* from element events alone; 0 is no such item */
    thing told;                        /* from OnReps alone */
    thing *whole_home, *field_home;    /* the game's own memory for it */
    uint32_t bound_fields;
    uint32_t arrived_fields; /* those of which check_origin has found a value */
    bool was_owned;
} replica;

/* A passing trouble of one machine. One that dawdles leaves events in the queue. */
typedef enum spell { FAIR, DEAF, MUTE, LAGGING, THROTTLED, STALLED, DAWDLING, SPELL_COUNT } spell;

typedef struct machine {
    struct trial *trial;
    int index;
    onrep_world *world;
    bool has_joined, has_quit, is_unplugged, has_ended;
    bool polls, is_ready, is_synced, needs_audit;
    int depth; /* callbacks and calls in progress */
    bool is_put_back_owed, has_reloaded;
    bool is_dropped; /* for being too slow or for want of memory, which counts as quitting */
    bool is_set_up, has_timeline;
    uint64_t timed_tick;  /* the server's when this client first had a view's time, or 0 */
    uint64_t synced_tick; /* and when it last took SYNCED */
    uint64_t puppet_ticks[PUPPETS]; /* each state is at least so new */
    uint32_t failures, failures_reported, failures_audited,
        failures_to_come; /* of its allocations */
    size_t bytes_held;
    bool is_behind; /* its events were not drained */
    spell spell;
    uint32_t spell_frames;
    uint32_t ready_count, synced_count;
    int last_reliable; /* the newest reliable call from the server that ran here */
    int last_asked;    /* the newest reliable call from here that ran on the server */
    int last_unreliable[MAX_ACTORS][RPC_COUNT]; /* likewise, in either direction */
    onrep_event previous;
    replica replicas[MAX_ACTORS];
} machine;

typedef struct call {
    int from, actor, subject;
    uint32_t rpc, payload_size;
    int32_t power;
    uint64_t tick;         /* the server's; for one that waited for its peer, the tick it left in */
    uint64_t handled_tick; /* for a client's call: the first in which it may have been handled */
    bool is_open;          /* the end of a tick has yet to decide who gets it */
    bool is_excused;       /* the server has had cause to drop it */
    bool is_subject_held;  /* by the client that called */
    bool is_between_ticks; /* so it may leave at once, to those that see its actor now */
    uint64_t actor_tick, subject_tick; /* their state must be at least so new */
    answer actor_sight[MAX_PEERS], subject_sight[MAX_PEERS]; /* at the call */
    int owner;
    bool addressed[MAX_PEERS];
    answer seen_at_call[MAX_PEERS]; /* YES only if the peer surely held the actor, too */
    answer runs_on[MAX_PEERS];
    bool has_run[MAX_PEERS];
} call;

typedef struct puppet_model {
    onrep_actor handle;
    puppet state, past[MAX_TICKS];
    uint64_t stepped_tick;
    uint32_t poses[MAX_TICKS]; /* the default, and then those that were accepted */
    uint32_t last_pose, played_pose;
    uint32_t newest_poses[MAX_PEERS]; /* that the server took from each */
} puppet_model;

typedef struct match_files {
    uint64_t dice;
    uint32_t of_everything, of_peer, by_client; /* the numbers of recordings, or 0 */
    uint64_t restart_tick;                      /* the first after the load, or 0 */
    const void *saved;                          /* until it is loaded */
    uint64_t saved_size;
} match_files;

typedef enum phase { STORM, CALM, FINALE, CLOSING } phase;

typedef struct trial {
    uint64_t seed, random;
    bool is_traced, is_encrypted, is_in_tick, has_spells, has_short_queues;
    onrep_faults faults;
    bool has_motion;
    bool is_bulky;         /* long values are common */
    bool is_starved;       /* budgets are tiny until the calm */
    bool is_restless;      /* sight and readiness come and go quickly */
    uint32_t failure_odds; /* one in so many allocations fails; or 0 */
    uint32_t tick_rate, frame_rate;
    onrep_schema *schema;
    onrep_simulator *network;
    phase phase;
    uint64_t tick;   /* the server's tick in progress, or its next one */
    uint32_t stamp;  /* makes each written value unlike any before */
    uint32_t pace;   /* the most actions in one of the server's ticks */
    int stale_ticks; /* coming ticks that cannot share the moments of the one before */
    int departing;   /* the peer whose actors go at the next poll */
    int focus;       /* the actor that was picked last */
    int actor_count, machine_count, call_count;
    uint64_t *memory; /* MEMORY_WORDS, for the history */
    size_t words_used;
    uint32_t placed_count, rounds;
    onrep_placement_desc placements[MAX_PLACED];
    match_files files;
    char difference[96];
    moment *history[MAX_TICKS]; /* MAX_ACTORS for each tick */
    uint32_t journey_count, journey_lengths[MAX_JOURNEYS];
    puppet_model puppets[PUPPETS];
    actor actors[MAX_ACTORS];
    peer peers[MAX_PEERS];
    machine machines[MAX_PEERS];
    call calls[MAX_CALLS];
} trial;

/* trial.c */
void play_trial(trial *t);

void add_client(trial *t);
void on_event(onrep_world *world, const onrep_event *event);
void *remember(trial *t, size_t size); /* zeros that last as long as the trial */
uint32_t roll(trial *t, uint32_t sides);
bool one_in(trial *t, uint32_t sides);
void trace(const trial *t, const char *format, ...) ONR_PRINTF(2, 3);
_Noreturn void fail_trial(const trial *t, const char *format, ...) ONR_PRINTF(2, 3);
void expect_ok(const machine *m, onrep_result result);
#define REQUIRE(t, condition, ...) ((condition) ? (void)0 : fail_trial(t, __VA_ARGS__))

/* memory.c */
onrep_allocator allocator_for(machine *m);
bool lacks_memory(machine *m, onrep_result result);
bool succeeds(machine *m, onrep_result result); /* only the lack of memory may stop it */
bool has_lacked_memory(const machine *client);  /* or its server has */

/* model.c */
int actor_index(const trial *t, onrep_actor handle);
int peer_index(const trial *t, onrep_peer handle);
onrep_actor actor_handle(const trial *t, int a);
onrep_peer peer_handle(const trial *t, int p);
bool is_replicating(const actor *a);
int owner_of(const trial *t, int a);
answer sight_now(const trial *t, int a, int p);
const moment *moment_at(const trial *t, int a, uint64_t tick);
uint64_t within_life(const trial *t, int a, uint64_t tick);
answer sight_at(const trial *t, int a, int p, uint64_t tick);
bool is_seen_since(const trial *t, int a, int p, uint64_t tick);
void model_change(trial *t);
actor *model_spawn(trial *t, uint32_t class_id);
void model_destroy(trial *t, int a);
void model_tear_off(trial *t, int a);
void model_depart(trial *t);
void model_end_tick(trial *t);

/* server.c and writes.c */
void server_act(trial *t);
void server_step(trial *t);
void server_event(trial *t, const onrep_event *event);
void server_calm(trial *t);
void server_close(trial *t);
void check_server(trial *t);
int pick_actor(trial *t);
void change_field(trial *t, actor *subject, uint32_t field); /* in the model alone */
void write_field(trial *t, int a, uint32_t field);
void move_actors(trial *t);
void write_guess(thing *state, uint32_t field, int id); /* what a client predicts with a call */
bool is_guess(const thing *state, uint32_t field, int id);

/* weather.c */
void choose_weather(trial *t);
void pass_weather(machine *m);
void notice_drop(machine *client, const onrep_event *event);
bool is_lost_goodbye(const trial *t, const onrep_event *event);

/* binding.c */
void rebind(machine *m, int a);
thing *home_of(const machine *m, int a, uint32_t field, thing *state); /* where to write a field */

/* level.c */
void make_level(trial *t);
bool load_level(machine *m);
void begin_round(trial *t);
void reload_level(machine *m);
bool may_be_unloaded(const machine *m, int a);
bool is_as_loaded(const machine *m, int a);
void notice_wakings(machine *m, const onrep_event *event);

/* client.c */
void client_act(machine *m);
void client_step(machine *m);
void client_event(machine *m, const onrep_event *event);
const char *find_difference(machine *m, uint64_t tick);

/* replica.c */
void check_actor_event(machine *m, const onrep_event *event);
void check_no_older(machine *m, int a, uint64_t tick);
bool has_field_since(const machine *m, int a, uint32_t field, uint64_t tick);
bool is_cut_off(const machine *m, int a);
bool is_predicting(const replica *r);
void audit_replicas(machine *m);
uint32_t wrong_field(const machine *m, int a, uint64_t tick, uint32_t fields, bool is_settled);

/* views.c */
void begin_journey(trial *t, thing *state);
void advance_journey(trial *t, thing *state);
void check_views(machine *m);
void check_call_time(const machine *m, int id);
const char *unsettled_view(machine *m);

/* puppets.c */
void step_puppet(onrep_world *world, const onrep_event *event);
int32_t take_pose(onrep_world *world, const onrep_event *event);
void pass_puppets(trial *t);
void drive_puppets(machine *m);
void record_puppets(trial *t);
void check_puppets(machine *m);
const char *unsettled_puppet(const machine *m);

/* files.c */
void keep_recording(trial *t);
void check_servers_recordings(trial *t);
void check_clients_recording(trial *t); /* once it has settled */
bool is_restart_due(trial *t);
void save_server(trial *t);
void load_server(trial *t, const onrep_level_desc *level);

/* calls.c */
int make_call(machine *m, int a, uint32_t rpc, int subject, int only_peer);
bool is_owed_to(const trial *t, int a, int p);
void route_calls(trial *t);
void check_call(machine *m, const onrep_event *event);
void excuse_requests(trial *t);
bool has_silent_drop(const trial *t, int p);
int missing_call(const trial *t, int p, int before);
int missing_request(const trial *t, int p, int before);

#endif
