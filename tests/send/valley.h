/* A game with more to send than fits: walkers, rocks, chunks of terrain and long calls. */
#ifndef SEND_VALLEY_H
#define SEND_VALLEY_H

#include "support/match.h"

enum { VALLEY_RADIUS = 200, VOXEL_BYTES = 20000, PARCEL_BYTES = 180000, GOSSIP_BYTES = 120 };

typedef struct walker {
    float position[3];
    uint32_t stamp; /* a tick, or whatever else a test wants to follow */
    uint64_t noise;
    char name[16];
} walker;

typedef struct chunk {
    float position[3];
    uint32_t stamp;
    uint8_t voxels[VOXEL_BYTES]; /* streamed */
} chunk;

enum walker_field { WALKER_POSITION, WALKER_STAMP, WALKER_NOISE, WALKER_NAME };
enum chunk_field { CHUNK_POSITION, CHUNK_STAMP, CHUNK_VOXELS };

/* All but CHUNK have a walker's state. */
enum valley_class {
    WALKER,
    ROCK,       /* relevant within VALLEY_RADIUS */
    ALARM,      /* likewise, with a priority of 200 */
    GUEST,      /* relevant to its group */
    SCOREBOARD, /* sent SLOW_RATE times a second, with a priority of 50 */
    WEATHER,    /* likewise, with the usual priority */
    CHUNK       /* relevant within VALLEY_RADIUS */
};

enum { SLOW_RATE = 3 };

enum valley_rpc {
    PING,    /* a Client RPC with a stamp */
    DELIVER, /* a Client RPC with PARCEL_BYTES of noise */
    RING,    /* a Multicast with a stamp */
    GOSSIP,  /* an unreliable Multicast with a stamp and GOSSIP_BYTES of noise */
    PICK     /* a Server RPC with a stamp */
};

/* The arguments of every RPC start with the stamp. */
typedef struct stamped {
    uint32_t stamp;
} stamped;

/* Zero is the default, or no limit. */
typedef struct valley_desc {
    uint32_t tick_rate, budget;
    double line; /* bytes a second towards each client, behind a short queue */
    double delay;
    uint32_t max_queued_bytes;
} valley_desc;

extern const onrep_schema_desc valley_schema;

/* One client, joined. */
match *start_valley(void **state, valley_desc desc);

/* With noise in its state, so that it is no cheaper than a game's. */
onrep_actor spawn_in_valley(match *m, uint32_t class_id, float x, onrep_peer owner);

/* Spawns a walker that the peer owns and sees from. */
onrep_actor spawn_hero(match *m, onrep_peer peer);

walker *write_walker(match *m, onrep_actor actor);
void repaint(match *m, onrep_actor terrain);
void stir_walkers(match *m, const onrep_actor *walkers, size_t count);

/* The stamp is the server's tick. */
onrep_result call_stamped(match *m, onrep_actor actor, uint32_t rpc);
uint32_t stamp_now(const match *m);

double seconds_since(const match *m, uint32_t stamp);

#endif
