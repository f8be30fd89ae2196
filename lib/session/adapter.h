/* A client's part when the server's schema is not its own: see offer.h. Whatever fails here ends
 * the connection, with the cause. */
#ifndef ONR_SESSION_ADAPTER_H
#define ONR_SESSION_ADAPTER_H

#include "connection/connection.h"
#include "receive/receiver.h"

typedef struct onr_adapter {
    onr_receiver *receiver;
    onr_connection *connection;
    uint8_t *digest; /* of the server's latest level, or NULL */
    size_t digest_size;
} onr_adapter;

void onr_close_adapter(onr_adapter *adapter);

/* Takes ONR_SCHEMA after its kind. Returns true if the workspace now has a translator, and the
 * client is to ask again. */
bool onr_take_schema(onr_adapter *adapter, onr_reader *reader);

/* Takes ONR_DIGEST after its kind. Returns whether the hash of the client's level has changed. */
bool onr_take_digest(onr_adapter *adapter, onr_reader *reader);

/* For a level that the game has just loaded. False when memory runs out, which ends nothing. */
bool onr_adapt_level(onr_adapter *adapter);

#endif
