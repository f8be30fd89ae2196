/* The parts of an answer that are worded alike on a server and on a client. */
#include "world/question.h"

static const char *condition_in_words(uint32_t condition) {
    switch (condition) {
    case ONREP_COND_INITIAL_ONLY:
        return "ONREP_COND_INITIAL_ONLY, so the peer got it with the spawn and gets no later value";
    case ONREP_COND_OWNER_ONLY:
        return "ONREP_COND_OWNER_ONLY, and the peer does not own the actor";
    case ONREP_COND_SKIP_OWNER:
        return "ONREP_COND_SKIP_OWNER, and the peer owns the actor";
    case ONREP_COND_INITIAL_OR_OWNER:
        return "ONREP_COND_INITIAL_OR_OWNER, so after the spawn only the owner gets it, which this "
               "peer is not";
    case ONREP_COND_GROUP:
        return "ONREP_COND_GROUP, and the peer is not in the actor's group";
    case ONREP_COND_NEVER:
        return "ONREP_COND_NEVER, so no peer gets it";
    default:
        return "ONREP_COND_CUSTOM, and onrep_set_field_active has turned it off";
    }
}

bool onr_explain_condition(onr_question *question, const onr_field *sent, uint32_t audience,
                           const uint64_t *inactive) {
    if (onr_receives(sent, audience, inactive)) return false;
    onr_append(&question->answer, "no, the field is %s.",
               condition_in_words(sent->desc->condition));
    return true;
}

void onr_explain_arrived_field(onr_question *question) {
    const onrep_field_desc *desc = question->field->desc;
    if (desc->step > 0) onr_append(&question->answer, " It is rounded to steps of %g.", desc->step);
    if (question->field->has_references)
        onr_append(&question->answer, " A reference reads null there while its target is absent.");
    if (!question->field->notifies)
        onr_append(&question->answer, " It gives no OnRep: it has no on_rep and no ONREP_NOTIFY.");
}
