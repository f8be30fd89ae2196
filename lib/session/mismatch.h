/* What happens when a client's schema is not the server's: the server sends its own, from which the
 * client finds where they differ. */
#ifndef ONR_SESSION_MISMATCH_H
#define ONR_SESSION_MISMATCH_H

#include "session/session.h"

/* On the server, in answer to a JOIN with another hash. */
void onr_offer_schema(onr_session *session);

/* On the client: takes ONR_SCHEMA after its kind, and ends the connection with the cause. */
void onr_take_schema(onr_context *context, onr_connection *connection, onr_reader *reader);

#endif
