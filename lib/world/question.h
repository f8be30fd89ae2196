/* The question behind onrep_explain, which a server and a client each answer in their own way. */
#ifndef ONR_WORLD_QUESTION_H
#define ONR_WORLD_QUESTION_H

#include "base/text.h"
#include "world/world.h"

typedef struct onr_question {
    onrep_world *world;
    onr_actor *actor;       /* a mirror or a replica, with its state gathered */
    const onr_field *field; /* or NULL */
    onr_text answer;
} onr_question;

/* Answers, and returns true, if its condition keeps the field, as the server declares it, from a
 * peer with this audience. */
bool onr_explain_condition(onr_question *question, const onr_field *sent, uint32_t audience,
                           const uint64_t *inactive);

/* Adds what may still surprise about a field that has arrived. */
void onr_explain_arrived_field(onr_question *question);

#endif
