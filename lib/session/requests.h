/* What a player asks of its server beside calls: to be ready or not, and for receipts. */
#ifndef ONR_SESSION_REQUESTS_H
#define ONR_SESSION_REQUESTS_H

#include "session/session.h"
#include "wire/requests.h"

/* Takes what a client says of itself as it asks to join. */
void onr_take_first_readiness(onr_session *session, onr_readiness readiness);

/* Takes ONR_READY or ONR_RECEIPT after its kind. */
void onr_take_request(onr_session *session, onr_kind kind, onr_reader *reader);

/* After the server has loaded a level: decides anew who is ready. */
void onr_judge_readiness(onr_server *server);

#endif
