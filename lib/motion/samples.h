/* The recent samples of one actor's owner-written fields, as its owner or its server keeps them.
 *
 * Samples are numbered through a world's life, so a late one from an earlier ownership is old. */
#ifndef ONR_MOTION_SAMPLES_H
#define ONR_MOTION_SAMPLES_H

#include "motion/state.h"

enum { ONR_KEPT_WRITES = 64, ONR_WRITE_TIME_UNIT = 100 /* microseconds */ };

/* A sample travels in pieces of so many lanes, each of which fits a datagram. */
enum { ONR_PIECE_LANES = 240 };

/* So many samples can be arriving in pieces at once, and one more in the stream. */
enum { ONR_PARTIAL_WRITES = 16 };

/* One sample. */
typedef struct onr_write {
    uint64_t number; /* 0 in an empty place */
    uint64_t time;   /* the owner's, in ONR_WRITE_TIME_UNIT */
    uint64_t jump;   /* the number of the last sample, up to this one, that a teleport led to */
    uint32_t call;   /* the low half of the first reliable call that must find it, if `has_call` */
    uint8_t missing; /* a bit for each piece that has not arrived */
    bool has_call, is_accepted;
    bool is_marked; /* as a teleport's, by the game that judged it */
    uint32_t lanes[];
} onr_write;

/* After it come the samples, the spare ones, and on a server a struct. */
typedef struct onr_writes {
    size_t bytes, stride;
    uint64_t epoch;   /* the actor's, when these began */
    onrep_peer owner; /* likewise, on a server */
    uint64_t newest;
    uint32_t pieces, spares;

    /* The owner's side. */
    uint64_t acked, streamed; /* the newest that the server has; that went ahead of a call */
    uint64_t sent_tick;
    bool has_news;   /* what was last written is in no sample */
    bool is_by_tick; /* it was written within a tick */
    bool is_jumping; /* the next sample is a teleport's */

    /* The server's side. From `judged` to `first` they are numbers of samples. */
    onr_playout playout;
    onr_time first_arrival;
    double interval;
    double earliest;  /* clients have been sent this time, so nothing before it is played */
    uint64_t judged;  /* no sample up to this one is offered to the game any more */
    uint64_t offered; /* the game is judging it */
    uint64_t wanted;  /* a call waits until the steps have judged it */
    uint64_t jump;    /* the last judged one that a teleport led to */
    uint64_t taken;   /* the actor's state is no older */
    uint64_t played;  /* what clients have been sent is no older */
    uint64_t rested;  /* the newest, once it has been played as it is */
    uint64_t first;   /* those before it were written before the server moved the owner */
    uint64_t offer_tick;
    uint32_t offers; /* in that tick */
    bool owes_ack;
    bool is_lent; /* the actor has the played values for the capture, and its own are here */

    /* While the server moves the owner: the move's number, and the tick in which to send it. */
    uint64_t move, move_tick;
} onr_writes;

static inline bool onr_is_written(const onr_field *field) {
    return field->desc->flags & ONREP_OWNER_WRITTEN;
}

/* They start anew whenever the actor changes hands. NULL when memory runs out. */
onr_writes *onr_writes_of(onr_motion *motion, onr_actor *actor);
void onr_close_writes(onr_heap *heap, onr_actor *actor);

/* NULL unless they are of the actor's present owner. One that has lost and regained the actor
 * within a tick of the server never hears of that, and resends nothing that was acknowledged. */
static inline onr_writes *onr_present_writes(const onr_actor *actor) {
    onr_writes *writes = actor->track ? actor->track->writes : NULL;
    if (!writes || writes->epoch == actor->epoch) return writes;
    return writes->owner && writes->owner == actor->owner && onr_replicates(actor) ? writes : NULL;
}

/* The place for this number, which may hold another. */
static inline onr_write *onr_write_place(onr_writes *writes, uint64_t number) {
    size_t index = (size_t)(number % ONR_KEPT_WRITES);
    return (onr_write *)((uint8_t *)(writes + 1) + index * writes->stride);
}

static inline onr_write *onr_find_write(onr_writes *writes, uint64_t number) {
    onr_write *write = onr_write_place(writes, number);
    return number && write->number == number ? write : NULL;
}

/* The owner's first has the fields as it last left them. A server assembles samples in them. */
static inline onr_write *onr_spare_write(onr_writes *writes, size_t index) {
    return (onr_write *)((uint8_t *)(writes + 1) + (ONR_KEPT_WRITES + index) * writes->stride);
}

static inline void *onr_state_on_loan(onr_writes *writes) {
    return onr_spare_write(writes, writes->spares);
}

static inline double onr_seconds_of_write(const onr_write *write) {
    return (double)write->time * ONR_WRITE_TIME_UNIT / 1e6;
}

/* Two samples in a row that lie further apart have a rest between them. */
double onr_longest_glide(const onr_motion *motion);

/* The time at which this tick was due, so that uneven frames do not show. */
double onr_tick_time(const onr_motion *motion);

/* On a server: the sample has just become whole. */
void onr_note_write(onr_motion *motion, onr_writes *writes, const onr_write *write);

/* Copies the actor's fields that have all of these flags from a struct. */
void onr_set_fields(onr_actor *actor, uint32_t flags, const void *values);

#endif
