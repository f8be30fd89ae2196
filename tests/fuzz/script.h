/* A fuzz input: one byte of settings, then steps. A step is its kind (1 byte), the size of its
 * bytes (2, little-endian) and those bytes. Any string is a script. */
#ifndef FUZZ_SCRIPT_H
#define FUZZ_SCRIPT_H

#include "base/compiler.h"

enum { MAX_SCRIPT_BYTES = 32768, STEP_HEADER_BYTES = 3 };

enum setting {
    SETTING_PLAIN = 1,       /* ONREP_WORLD_NO_ENCRYPTION */
    SETTING_NULL_CIPHER = 2, /* encryption is on, but packets are neither hidden nor checked */
    SETTING_GUARDED = 4,     /* a password, a ticket and a pinned key */
    SETTING_MANUAL = 8,      /* ONREP_WORLD_MANUAL_ADMISSION; the client has a timeline */
    SETTING_TIGHT = 16,      /* a small budget and low limits */
    SETTING_OLD_CLIENT = 32, /* the client's schema differs; with a level, that is allowed */
    SETTING_LEVEL = 64,      /* both sides start with a level, which the server may change */
    SETTING_GUESTS = 128     /* unique guest ids, in place of signed tickets */
};

typedef enum step_kind {
    STEP_FRAME,    /* the time that passes, the game's move, and whether its datagrams are lost */
    STEP_DATAGRAM, /* arrives from the other side's address */
    STEP_STRAY,    /* a datagram that arrives from another address */
    STEP_MEET,     /* a bare link completes the handshake as the other side */
    STEP_MESSAGE,  /* that link sends a reliable message */
    STEP_PAYLOAD,  /* that link sends a payload */
    STEP_STARVE,   /* the allocation after so many more fails */
    STEP_KINDS
} step_kind;

typedef struct step {
    step_kind kind;
    const uint8_t *bytes;
    size_t size;
} step;

typedef struct script {
    size_t size;
    uint8_t bytes[MAX_SCRIPT_BYTES];
} script;

/* Reads the step at `*at`, which starts at 1, and moves on. False at the end. */
bool script_next(const uint8_t *bytes, size_t size, size_t *at, step *next);

/* Does nothing if the step does not fit. */
void script_add(script *s, step added);

/* Changes, drops, repeats or moves one step in place, often cuts the script short behind it, and
 * returns the new size. */
size_t script_mutate(uint8_t *bytes, size_t size, size_t max_size, uint64_t seed);

#endif
