/* A world: the layers below put together, and what the public functions share. */
#ifndef ONR_WORLD_WORLD_H
#define ONR_WORLD_WORLD_H

#include "link/ticket.h"
#include "motion/motion.h"
#include "onrep/onrep.h"
#include "receive/receiver.h"
#include "replicate/sender.h"

/* What a connection's RPCs must pass on their way in. */
typedef struct onr_inlet {
    onrep_world *world;
    onr_connection *connection;
    struct onr_session *session; /* NULL on a client */
    struct onr_gate *gates;      /* by the schema's gate number, once one is needed */
    size_t unpolled_bytes;       /* of the calls and requests that wait */
    uint64_t reliable_calls;     /* that have run or been dropped */
    bool is_broken;              /* a reliable call was lost, so no later one may run */
    double busy_until;   /* when its calls so far would end, at the rate that it is allowed */
    double warned_until; /* likewise, the warnings of calls that were over that rate */
} onr_inlet;

/* Why a connection ended, kept until the game has polled it. */
typedef struct onr_farewell {
    onr_task task;
    uint32_t reason;
    bool is_ended_here;
    char text[ONREP_MAX_TEXT_BYTES + 1];
} onr_farewell;

typedef struct onr_server {
    onr_sender sender;
    onr_remote host; /* the local player, which has no connection */
    onr_list sessions;
    onr_node *next_to_send;
    onr_ticket_booth *booth;
    uint32_t players;          /* admitted, and not yet polled as left */
    uint32_t pending, parting; /* sessions before admission, and before their last words */
    uint32_t kicked;           /* players whose sessions have not yet been freed */
    uint32_t unpolled_refusals;
    bool host_awaits_synced;
    char close_text[ONREP_MAX_TEXT_BYTES + 1];
} onr_server;

typedef struct onr_client {
    onr_connection connection;
    onr_receiver receiver;
    onr_inlet inlet;
    onr_peer player;
    bool joined_ready; /* what its request to join said */
    uint64_t joined_level;
    onr_task joined_task;
    onr_farewell farewell;
    uint64_t reliable_calls, refusals;
    onr_call *last_call;          /* the one that a prediction would belong to */
    uint64_t earlier_predictions; /* those of calls before it */
    uint8_t *ticket;
    uint32_t ticket_size;
} onr_client;

typedef struct onr_ticker {
    bool has_time, is_within_tick;
    double time_origin; /* the game's time at the world's zero */
    onr_time start;     /* when `count` was zero */
    uint64_t count;
} onr_ticker;

/* A transport that holds the world, and must let go when the world is destroyed. */
typedef struct onr_attachment {
    onr_node node;
    void (*detach)(struct onr_attachment *attachment); /* takes it off the world's list */
} onr_attachment;

struct onrep_world {
    onr_heap heap;
    onr_registry registry;
    onr_workspace work;
    uint32_t callback_depth;
    struct onr_hearing *hearing; /* the innermost, or NULL */
    uint32_t status;
    bool is_sending; /* between the first datagram of a pass and the last */
    bool has_dispatched;
    onr_ticker ticker;
    onr_server *server; /* one of these two */
    onr_client *client;
    onr_endpoint *endpoint;
    onr_list attachments;
    onr_motion motion;
    onrep_schema *schema; /* held */
    onrep_world_desc settings;
    onrep_error error;
    onrep_peer_stats peer_stats;
    struct onr_profile *profile; /* or NULL */
    char explanation[768];
    char password[ONREP_MAX_TEXT_BYTES + 1];
    uint8_t key[ONREP_KEY_BYTES]; /* a server's secret one, or a client's pinned one */
    bool has_key;
};

static inline onrep_world *onr_world_of(onr_registry *registry) {
    return ONR_CONTAINER(registry, onrep_world, registry);
}

static inline void onr_attach(onrep_world *world, onr_attachment *attachment,
                              void (*detach)(onr_attachment *attachment)) {
    attachment->detach = detach;
    onr_list_append(&world->attachments, &attachment->node);
}

/* Leaves the error in the world, logs it, and returns its code. */
onrep_result onr_refuse(onrep_world *world, onrep_result code, const char *format, ...)
    ONR_PRINTF(3, 4);
onrep_result onr_refuse_memory(onrep_world *world, const char *function);

/* Logs an error that a lower layer has left in the world. */
onrep_result onr_refused(onrep_world *world);

/* The code of the failure that one of the functions below has just left. */
static inline onrep_result onr_failure(const onrep_world *world) {
    return world ? world->error.code : ONREP_ERROR_ARGUMENT;
}

/* Finds a live actor, or a dead one during its own event. It takes a NULL world. */
onr_actor *onr_find_readable(const onrep_world *world, onrep_actor handle);

/* Each of these takes a NULL world, and returns NULL or false after leaving an error that names
 * `function`. */

/* The caller is not within a callback. */
bool onr_need_frame(onrep_world *world, const char *function);
bool onr_need_server(onrep_world *world, const char *function);
const onr_class *onr_need_class(onrep_world *world, uint32_t class_id, const char *function);
onr_actor *onr_need_actor(onrep_world *world, onrep_actor handle, const char *function);

/* A dead actor will do, during its own event. */
onr_actor *onr_need_readable(onrep_world *world, onrep_actor handle, const char *function);
onr_actor *onr_need_authority(onrep_world *world, onrep_actor handle, const char *function);
onr_replica *onr_need_replica(onrep_world *world, onrep_actor handle, const char *function);
const onr_field *onr_need_field(onrep_world *world, const onr_actor *actor, uint32_t index,
                                const char *function);
onr_peer *onr_need_peer(onrep_world *world, onrep_peer handle, const char *function);

/* A server's peer, the local one included. */
onr_remote *onr_need_remote(onrep_world *world, onrep_peer handle, const char *function);

/* Runs one of the game's callbacks. */
void onr_run_callback(onrep_world *world, onrep_event_fn callback, const onrep_event *event);

/* Runs the steps that the game has left in this tick. */
void onr_run_steps(onrep_world *world, bool is_ending_tick);
void onr_refuse_write(onrep_world *world, const char *why);

/* Ends the tick that writes belong to. */
void onr_end_tick(onrep_world *world);
void onr_set_tick_rate(onrep_world *world, uint32_t tick_rate);

void onr_set_farewell(onr_farewell *farewell, uint32_t reason, const char *text);

/* For a task that runs. */
onrep_event *onr_give_peer_event(onr_registry *registry, uint32_t type, const onr_peer *peer);
void onr_give_farewell(onr_registry *registry, uint32_t type, const onr_peer *peer,
                       const onr_farewell *farewell);
onrep_event onr_peer_event(uint32_t type, const onr_peer *peer);

#endif
