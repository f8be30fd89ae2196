/* The messages by which a client joins, from both ends. */
#ifndef ONR_WORLD_JOINING_H
#define ONR_WORLD_JOINING_H

#include "connection/workspace.h"
#include "onrep/peer.h"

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

/* The writers fill the workspace's message. The readers start after the kind, and return whether
 * the message is well formed. */
void onr_put_join(onr_workspace *work, const onr_join *join);
bool onr_get_join(onr_reader *reader, onr_join *join);

void onr_put_welcome(onr_workspace *work, const onr_welcome *welcome);
bool onr_get_welcome(onr_reader *reader, onr_welcome *welcome);

/* For a client whose schema differs: the server's classes, from which it can tell where. */
void onr_put_classes(onr_workspace *work);
void onr_compare_classes(const onrep_schema *schema, onr_reader *reader, onrep_error *difference);

#endif
