/* A world's motion, and what it keeps for each actor that uses any.
 *
 * A moment is a time in ticks of the server: tick N begins, and its state holds, at moment N. */
#ifndef ONR_MOTION_STATE_H
#define ONR_MOTION_STATE_H

#include "motion/cadence.h"
#include "motion/clock.h"
#include "motion/order.h"
#include "motion/playout.h"
#include "motion/predictor.h"
#include "onrep/motion.h"
#include "receive/receiver.h"
#include "send/sender.h"

/* A moment travels as a whole number of these parts of a tick. */
enum { ONR_STAMPS_PER_TICK = 64 };

/* Each part is made when it is first needed. */
typedef struct onr_track {
    struct onr_view_state *view_state;
    struct onr_inputs *inputs;
    struct onr_remainders *remainders;
    struct onr_predictions *predictions;
    struct onr_writes *writes;
    onr_time warned_until; /* each warning of its owner's notes moves this on */

    /* On a server, for owner-written fields: the owner that clients were last told of, and in
     * which tick. That is 0 for the actor's first, which has no earlier samples on the way. */
    onrep_peer told_owner;
    uint64_t tenure_tick;
} onr_track;

/* A client had no update between these two ticks, and drew up to `mended` before the second came.
 */
typedef struct onr_outage {
    uint64_t from, to;
    double mended;
} onr_outage;

/* A server's peer, with what motion keeps of it. */
typedef struct onr_controller {
    onr_remote remote;
    uint64_t view_stamp;      /* the moment that it was drawing when it last acted */
    uint64_t view_stamp_tick; /* the tick in which that reached the game, or 0 if none has */
    onr_time next_answer;     /* its requests for the time are ignored until then */
    uint64_t newest_input;    /* the highest number that has ever come, for any actor */
    onr_input_buffer buffer;
    onr_outage outage; /* the last that it told of */
} onr_controller;

/* Every peer of a server is one, the host included. Takes NULL. */
static inline onr_controller *onr_as_controller(const onr_registry *registry,
                                                const onr_peer *peer) {
    return peer ? ONR_CONTAINER(onr_as_remote(registry, peer), onr_controller, remote) : NULL;
}

static inline bool onr_has_step(const onr_class *type) {
    return type->desc->input || type->desc->on_step || type->desc->flags & ONREP_STEPPED;
}

/* The seconds for which its view goes on, past the time at which the next update was due. */
static inline double onr_extrapolation_of(const onr_class *type) {
    if (type->desc->flags & ONREP_NO_EXTRAPOLATION) return 0;
    return type->desc->flags & ONREP_LONG_EXTRAPOLATION ? 0.5 : 0.1;
}

/* A class with a step or owner-written fields. */
typedef struct onr_driven_class {
    uint32_t id;
    bool has_warned[2]; /* that nobody took its steps, and its writes */
    onr_step_order order;
} onr_driven_class;

/* What comes next in a tick's steps. */
typedef enum onr_step_stage {
    ONR_STAGE_DONE,
    ONR_STAGE_RECONCILE,
    ONR_STAGE_RESTORED, /* the first replayed tick */
    ONR_STAGE_REPLAY,   /* a member's step, or the physics after the last */
    ONR_STAGE_REPLAYED, /* the end of a replayed tick */
    ONR_STAGE_NEXT_CLASS,
    ONR_STAGE_NEXT_ACTOR,
    ONR_STAGE_WRITE,
    ONR_STAGE_STEP
} onr_step_stage;

/* Where this tick's steps have got to. */
typedef struct onr_stepper {
    onr_step_stage stage;
    uint32_t next_class, next_member;
    onr_actor *actor; /* held */
    onr_applied replayed;
    onrep_event event; /* its type is 0 unless the game is doing it */
    bool is_refused;
    bool is_polled;        /* the game has asked for a step at some time */
    bool has_physics;      /* ONREP_WORLD_PHYSICS */
    bool has_lost_physics; /* and has warned of it */
} onr_stepper;

typedef struct onr_motion {
    onr_workspace *work;
    onr_sender *sender; /* one of these two */
    onr_receiver *receiver;
    onr_connection *connection; /* a client's, to its server */
    double own_moment;          /* by this world's own ticks */
    onr_cadence cadence;
    ONR_VECTOR(onr_driven_class) driven_classes;
    bool has_stepped_class;
    bool has_smooth_class, has_written_class;
    double shortest_extrapolation, longest_extrapolation; /* among the smooth classes */
    uint32_t struct_bytes;
    /* Structs; NULL if the schema declares no motion. */
    void *scratch[2], *event_data, *rewound, *guess;
    onr_stepper stepper;
    onr_predictor predictor;
    struct onr_reals *reals; /* by class, or NULL */
    onrep_motion_stats stats;

    uint64_t call_tick;  /* on a timeline: of the server's call that ran last, if it was reliable */
    bool is_played_back; /* a recording sets `view_moment`, which is the server's time too */
    bool has_every_tick; /* of every class, whatever its update rate: a server made the recording */
    bool wants_clock;
    onr_clock clock;
    onr_time next_ping;
    uint64_t pings;
    onr_playout playout;
    double heard_time; /* the server's latest, by any update or answer, or when the next is due */
    onr_landmark newest_update;
    uint64_t datagrams; /* received by that update */
    double update_loss;
    double loss_run; /* the mean of the recent runs of lost updates */
    uint32_t loss_runs, outage_copies;
    onr_outage outage;    /* the last, of which so many copies are yet to be sent */
    uint64_t outage_tick; /* in which the last copy went */
    uint64_t input_tick;  /* in which inputs last went, and when */
    onr_time input_time;
    double drawn_moment;    /* that views showed when one was last asked for */
    double server_stride;   /* the ticks that the server runs in one of its own frames */
    double view_moment;     /* that views show */
    uint64_t view_stamp;    /* on a client: the same, as it travels */
    double called_moment;   /* a host's, when it last called an RPC with ONREP_TIMED */
    double surplus;         /* the ticks by which the server finds this client's inputs too early */
    uint64_t samples_taken; /* the highest number of any owner-written sample */
    uint64_t moves;         /* of owners, by this server */
    void *written;          /* a struct, if any class has owner-written fields */
    bool is_within_tick;
    bool is_backed_up; /* a client's notes wait for its budget or its path */
    bool has_loans;    /* in this tick some client's actor is ahead of what is played of it */
} onr_motion;

typedef enum onr_note_type {
    ONR_NOTE_TIME,
    ONR_NOTE_INPUT,
    ONR_NOTE_WRITE,
    ONR_NOTE_OUTAGE,
    ONR_NOTE_BITS = 2
} onr_note_type;

onr_writer *onr_begin_note(onr_motion *motion, onr_note_type type);

/* Tells the playout that what bears this stamp has just arrived. */
void onr_note_lateness(const onr_motion *motion, onr_playout *playout, double stamp);

/* Warns that the owner sent a bad "input" or "write", unless it does so all the time. */
void onr_warn_of_note(onr_motion *motion, onr_actor *actor, const char *what);

/* NULL when memory runs out. */
onr_track *onr_track_of(onr_motion *motion, onr_actor *actor);

/* The client that owns an actor of this server, or NULL. */
onr_controller *onr_controller_of(const onr_motion *motion, const onr_actor *actor);

static inline bool onr_is_autonomous(const onr_actor *actor) {
    return actor->mirror && actor->mirror->standing.audience & ONR_AUDIENCE_OWNER;
}

static inline bool onr_is_driven_here(const onr_motion *motion, const onr_actor *actor) {
    return onr_is_autonomous(actor) && motion->connection->is_open;
}

/* What has arrived of a client's actor, or NULL if its despawn has. */
const onr_arrival *onr_arrival_of(const onr_motion *motion, const onr_actor *actor);

/* What is tuned in ticks at 30 a second takes so many times more of them at this world's rate. */
static inline double onr_rate_scale(const onr_motion *motion) {
    return ONR_MAX(motion->work->tick_rate, 30) / 30.0;
}

/* The ticks between two updates of the class. */
double onr_period_of(const onr_motion *motion, const onr_class *type);

/* Restores the inline fields that have any of these flags, or all if that is 0. Returns the faults.
 */
uint32_t onr_restore_fields(const onr_layout *layout, uint32_t flags, const uint32_t *lanes,
                            void *data);

#endif
