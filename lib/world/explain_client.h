/* A client's answer to onrep_explain. */
#ifndef ONR_WORLD_EXPLAIN_CLIENT_H
#define ONR_WORLD_EXPLAIN_CLIENT_H

#include "world/question.h"

void onr_explain_mirror(onr_question *question);

#endif
