/* A server's answer to onrep_explain. */
#ifndef ONR_WORLD_EXPLAIN_SERVER_H
#define ONR_WORLD_EXPLAIN_SERVER_H

#include "world/question.h"

/* `remote` has joined, and is not the host. */
void onr_explain_sending(onr_question *question, const onr_remote *remote);

#endif
