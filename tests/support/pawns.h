/* The small game that most tests play: one state struct and one RPC table, under a class for each
 * kind of relevancy and lifetime. It has no callbacks, so all its events reach the log. */
#ifndef ONREP_TESTS_SUPPORT_PAWNS_H
#define ONREP_TESTS_SUPPORT_PAWNS_H

#include "support/match.h"

enum { FULL_LIFE = 100, MOST_LIFE = 1000, MOST_NUMBER = 1000000, SIGHT = 100 };

typedef struct pawn {
    float position[3];  /* within ±10,000, in steps of 0.01; gives no OnRep */
    int32_t life;       /* 0 to MOST_LIFE; FULL_LIFE by default */
    int32_t score;      /* any value */
    int32_t glow;       /* not declared */
    onrep_actor target; /* a reference */
    uint64_t secret;    /* for the owner only */
} pawn;

enum pawn_field { PAWN_POSITION, PAWN_LIFE, PAWN_SCORE, PAWN_TARGET, PAWN_SECRET };

enum pawn_class {
    PAWN,
    PRIVATE_PAWN,  /* relevant to its owner */
    ROOM_PAWN,     /* relevant to its group */
    NEARBY_PAWN,   /* relevant within SIGHT */
    KEPT_PAWN,     /* likewise, and kept when irrelevant */
    DURABLE_PAWN,  /* outlives its owner */
    WATCHED_PAWN,  /* compared every tick */
    NOTIFYING_PAWN /* its OnReps fire on the Authority too */
};

/* The arguments of every RPC. */
typedef struct pawn_args {
    onrep_actor subject;
    int32_t number; /* 0 to MOST_NUMBER */
} pawn_args;

/* "ask" is a Server RPC, "tell" a Client RPC and "shout" a Multicast. */
enum pawn_rpc {
    ASK,
    TELL,
    SHOUT,
    SHOUT_TO_OTHERS,
    ASK_UNRELIABLY,
    TELL_UNRELIABLY,
    SHOUT_UNRELIABLY,
    SHOUT_TO_OTHERS_UNRELIABLY,
    SHOUT_UNORDERED
};

extern const onrep_schema_desc pawn_schema;

match *match_with_clients(void **state, uint32_t clients);
match *wired_match_with_clients(void **state, uint32_t clients);

/* These fail the test where the library's call fails. */
onrep_actor spawn_owned(match *m, uint32_t class_id, onrep_peer owner);
onrep_actor spawn_child(match *m, onrep_actor parent, onrep_peer owner);
onrep_actor spawn_local(onrep_world *world, uint32_t class_id);
onrep_actor spawn_at(match *m, uint32_t class_id, float x, float y, float z);
const pawn *read_pawn(onrep_world *world, onrep_actor actor);
pawn *write_pawn(onrep_world *world, onrep_actor actor);
void move_pawn(match *m, onrep_actor actor, float x, float y, float z);

/* Gives a peer a viewpoint at the origin, and returns the local actor that it follows. */
onrep_actor add_camera(match *m, onrep_peer peer, uint32_t index);

onrep_result call_with(onrep_world *world, onrep_actor actor, uint32_t rpc, int32_t number);
onrep_result call_about(onrep_world *world, onrep_actor actor, uint32_t rpc, onrep_actor subject);

const pawn *pawn_in(const logged_event *entry);
const pawn_args *args_in(const logged_event *entry);

/* The world ran exactly `count` RPCs, whose numbers count up from zero. */
void assert_rpcs_count_up(const onrep_world *world, size_t count);

#endif
