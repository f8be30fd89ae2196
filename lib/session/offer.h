/* A server's part when a client's schema is not its own. It sends its schema, and the client does
 * the rest: it closes with what differs or, if patches are allowed, asks to join again with the
 * server's hash. From then on the server treats it like any other, but for the RPCs that it lacks.
 */
#ifndef ONR_SESSION_OFFER_H
#define ONR_SESSION_OFFER_H

#include "session/session.h"

/* In answer to a JOIN with another hash. */
void onr_offer_schema(onr_session *session);

/* Takes ONR_LACKS after its kind. */
void onr_take_lacks(onr_session *session, onr_reader *reader);

/* After the server has loaded another level: lets such clients check theirs against it. */
void onr_offer_level(onr_server *server);

void onr_release_offers(onr_server *server);

#endif
