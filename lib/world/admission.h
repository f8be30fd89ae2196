/* A server's checks of a client that asks to join. */
#ifndef ONR_WORLD_ADMISSION_H
#define ONR_WORLD_ADMISSION_H

#include "world/server.h"

/* Takes the message after its kind. */
void onr_take_join(onr_session *session, onr_reader *reader);

/* False if the server is full, and then the session is refused. */
bool onr_admit_session(onr_session *session);

/* For a session before admission. */
void onr_refuse_session(onr_session *session, uint32_t reason, const char *text);
void onr_expire_session(onr_session *session);

/* A client that is not ready may be loading, and is given longer. */
void onr_set_session_timeout(onr_session *session, bool is_ready);

#endif
