/* The messages by which a client joins: JOIN, and in answer WELCOME or SCHEMA. After
 * SCHEMA, a client may send LACKS and another JOIN.
 *
 * Writers and readers start after the kind. A reader that returns a bool says whether the message
 * is well formed. */
#ifndef ONR_WIRE_JOINING_H
#define ONR_WIRE_JOINING_H

#include "base/bits.h"
#include "onrep/peer.h"

enum { ONR_MAX_TICK_RATE = 1000, ONR_MAX_SENT_SCHEMA_BYTES = 16 << 20 };
enum { ONR_MAX_JOIN_BYTES = ONREP_MAX_TICKET_BYTES + ONREP_MAX_TEXT_BYTES + 32 };

typedef struct onr_join {
    uint64_t schema_hash;
    uint64_t level_hash; /* 0 is no level */
    bool is_ready, wants_dates;
    uint32_t password_size, ticket_size;
    uint8_t password[ONREP_MAX_TEXT_BYTES];
    uint8_t ticket[ONREP_MAX_TICKET_BYTES];
} onr_join;

typedef struct onr_welcome {
    onrep_peer peer;
    uint64_t player_id;
    uint32_t tick_rate;
} onr_welcome;

/* For a client whose schema differs: the server's, as bytes. */
typedef struct onr_offer {
    bool allows_patches;
    const uint8_t *bytes;
    size_t size;
} onr_offer;

/* Which of 64 of the server's RPCs the client lacks, from number 64 times `word` on. */
typedef struct onr_lacks {
    uint64_t word, bits;
} onr_lacks;

void onr_put_join(onr_writer *message, const onr_join *join);
bool onr_get_join(onr_reader *reader, onr_join *join);

void onr_put_welcome(onr_writer *message, const onr_welcome *welcome);
bool onr_get_welcome(onr_reader *reader, onr_welcome *welcome);

/* What is read points into the message. */
void onr_put_schema(onr_writer *message, const onr_offer *offer);
onr_offer onr_get_schema(onr_reader *reader);

void onr_put_lacks(onr_writer *message, const onr_lacks *lacks);
bool onr_get_lacks(onr_reader *reader, onr_lacks *lacks);

#endif
