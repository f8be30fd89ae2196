/* The messages by which a client joins: JOIN, and in answer WELCOME or CLASSES.
 *
 * Writers and readers start after the kind. A reader that returns a bool says whether the message
 * is well formed. */
#ifndef ONR_WIRE_JOINING_H
#define ONR_WIRE_JOINING_H

#include "base/bits.h"
#include "onrep/peer.h"
#include "schema/schema.h"

enum { ONR_MAX_TICK_RATE = 1000, ONR_CLASS_NAME_SIZE_BITS = 6 };
enum { ONR_MAX_JOIN_BYTES = ONREP_MAX_TICKET_BYTES + ONREP_MAX_TEXT_BYTES + 32 };

typedef struct onr_join {
    uint64_t schema_hash;
    uint64_t level_hash; /* 0 is no level */
    bool is_ready;
    uint32_t password_size, ticket_size;
    uint8_t password[ONREP_MAX_TEXT_BYTES];
    uint8_t ticket[ONREP_MAX_TICKET_BYTES];
} onr_join;

typedef struct onr_welcome {
    onrep_peer peer;
    uint64_t player_id;
    uint32_t tick_rate;
} onr_welcome;

typedef struct onr_class_summary {
    uint64_t hash;
    char name[1 << ONR_CLASS_NAME_SIZE_BITS];
} onr_class_summary;

void onr_put_join(onr_writer *message, const onr_join *join);
bool onr_get_join(onr_reader *reader, onr_join *join);

void onr_put_welcome(onr_writer *message, const onr_welcome *welcome);
bool onr_get_welcome(onr_reader *reader, onr_welcome *welcome);

/* For a client whose schema differs: a count, and a summary of each of the server's classes. */
void onr_put_classes(onr_writer *message, const onrep_schema *schema);
uint32_t onr_get_class_count(onr_reader *reader);
onr_class_summary onr_get_class_summary(onr_reader *reader);

#endif
