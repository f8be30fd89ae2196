/* What each end keeps of one client's inputs and predictions, for all of its actors together. */
#ifndef ONR_MOTION_PREDICTOR_H
#define ONR_MOTION_PREDICTOR_H

#include "base/vector.h"
#include "onrep/base.h"

/* The server's place in a client's inputs. */
typedef struct onr_input_buffer {
    uint64_t received; /* the newest number that has come */
    uint64_t newest;   /* the same, but counted on while the client holds its inputs */
    uint64_t next;     /* the one to apply, or 0 before any has come */
    uint64_t last;     /* the one that has had its turn... */
    uint64_t tick;     /* ...as of this tick */
    double depth, depth_deviation;
    uint32_t empty_in_a_row; /* ticks for which nothing had come */
    bool has_news;           /* since that tick */
    bool is_holding;
    bool wants_all_outcomes; /* it predicts actors that the checks of its inputs do not cover */
} onr_input_buffer;

/* By the end of its `tick`, the server had applied the inputs up to `number`. */
typedef struct onr_applied {
    uint64_t number, tick;
} onr_applied;

typedef struct onr_added {
    onrep_actor handle;
    bool is_wanted; /* still */
} onr_added;

typedef struct onr_member {
    onrep_actor handle;
    uint32_t class_id;
} onr_member;

/* A client's. All zeros is an empty one. */
typedef struct onr_predictor {
    ONR_VECTOR(onr_added) added; /* by handle */
    ONR_VECTOR(onr_member) members;
    ONR_VECTOR(onr_applied) applied; /* a ring, by number */
    onr_applied newest_applied;
    double *tolerances; /* by field of the schema; NULL if all are zero */

    uint32_t calm_ticks;  /* in which nothing has changed here or on the server */
    uint64_t calm_update; /* the tick of the last update then */
    uint64_t resumed;     /* the first number after the inputs were last held */
    uint64_t reminders;   /* that were due so far */
    bool has_only_zeros;  /* as its last inputs */

    onrep_actor late_mover; /* the last that moved where a replay does not reach */
    bool has_warned;
} onr_predictor;

#endif
