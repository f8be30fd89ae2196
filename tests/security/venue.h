/* A server and its clients on a perfect wire, where a test can freeze any machine. */
#ifndef SECURITY_VENUE_H
#define SECURITY_VENUE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdbool.h>

#include "onrep/onrep.h"

/* The one class is a box that holds a number. */
enum { BOX };
enum { ASK, HINT, RARE, UPLOAD, TELL, DOWNLOAD, BROADCAST, RPC_COUNT };

typedef struct box {
    uint32_t number;
} box;

/* The arguments of every RPC. */
typedef struct parcel {
    uint32_t number, size;
    uint8_t bytes[8192];
} parcel;

typedef struct machine {
    onrep_world *world;
    bool is_frozen;  /* it makes no call, and what is sent to it is lost */
    bool is_napping; /* it receives and sends, but polls nothing */
    size_t memory;
    uint32_t events[ONREP_EVENT_CALL_REFUSED + 1]; /* how many of each type */
    uint32_t rpcs[RPC_COUNT], last_number[RPC_COUNT];
    onrep_peer peer; /* the last that asked or joined */
    char ticket[64];
    uint32_t ending, reason; /* of the last refusal or leaving */
    char text[ONREP_MAX_TEXT_BYTES + 1];
    onrep_result warning;
} machine;

typedef struct venue {
    onrep_schema *schema;
    double now;
    uint32_t count;
    machine machines[8]; /* the server first */
    /* Optional. Sees each datagram just before it arrives. */
    void (*tap)(struct venue *v, machine *to, const onrep_address *from, const onrep_datagram *d);
} venue;

int venue_open(void **state);
int venue_close(void **state);
#define AT_VENUE(test) cmocka_unit_test_setup_teardown(test, venue_open, venue_close)

/* The first is the server. It fills in the size, the schema and the allocator. */
machine *venue_add(venue *v, onrep_world_desc desc);
#define SERVER(v, ...) venue_add(v, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED, __VA_ARGS__})
#define CLIENT(v, ...) venue_add(v, (onrep_world_desc){.mode = ONREP_MODE_CLIENT, __VA_ARGS__})

/* Runs 60 frames a second. */
void venue_run(venue *v, double seconds);

/* Each runs a second first. Both sides must have heard. */
void assert_joins(venue *v, machine *client);
void assert_refused(venue *v, machine *client, uint32_t reason, const char *words);

/* `ending` is ONREP_EVENT_PEER_REFUSED or ONREP_EVENT_PEER_LEFT. */
void assert_ended(const machine *m, uint32_t ending, uint32_t reason, const char *words);

/* Spawns a box for a client that has joined, and lets it arrive. */
onrep_actor give_box(venue *v, const machine *client);

/* Calls an RPC with `size` bytes that do not compress. */
onrep_result send_parcel(const machine *m, onrep_actor actor, uint32_t rpc, uint32_t number,
                         uint32_t size);

#endif
