/* hello's game, for a client in a page and a native server: a bell that its owner rings. */
#ifndef HELLO_BELL_H
#define HELLO_BELL_H

#include <onrep/onrep.h>

typedef struct bell {
    int32_t rings;
} bell;

enum { BELL };      /* the classes */
enum { BELL_RING }; /* a bell's RPCs */

static onrep_world *create_world(uint32_t mode, onrep_event_fn on_event, onrep_error *error) {
    onrep_field_desc fields[] = {ONREP_FIELD(bell, rings, ONREP_I32, .flags = ONREP_NOTIFY)};
    onrep_rpc_desc rpcs[] = {ONREP_RPC("ring", ONREP_RPC_SERVER)};
    onrep_class_desc classes[] = {ONREP_CLASS("bell", ONREP_STATE(bell, fields), ONREP_RPCS(rpcs))};
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), error);
    onrep_world_desc desc = {
        .size = sizeof desc, .mode = mode, .schema = schema, .on_event = on_event};
    onrep_world *world = schema ? onrep_world_create(&desc, error) : NULL;
    onrep_schema_destroy(schema);
    return world;
}

#endif
