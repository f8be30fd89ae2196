/* A server's checks of a client that asks to join. */
#ifndef ONR_SESSION_ADMISSION_H
#define ONR_SESSION_ADMISSION_H

#include "session/session.h"

/* Takes the message after its kind. */
void onr_take_join(onr_session *session, onr_reader *reader);

/* False if the server is full, and then the session is refused. */
bool onr_admit_session(onr_session *session);

/* Refuses those that have waited too long to be admitted. */
void onr_expire_sessions(onr_server *server);

#endif
