/* What a client can say of an actor that it holds. */
#include "world/explain_client.h"

#include "world/unannounced.h"

static bool explain_overlay(onr_question *question) {
    const onr_actor *actor = question->actor;
    const onr_field *field = question->field;
    const onr_standing *standing = &actor->mirror->standing;
    uint32_t driven = standing->audience & ONR_AUDIENCE_OWNER ? field->desc->flags : 0;
    if (!actor->type->desc->input) driven &= ONREP_OWNER_WRITTEN;
    if (actor->mirror->is_added) driven |= field->desc->flags & ONREP_PREDICTED;
    const char *overlay = NULL;
    if (driven & ONREP_OWNER_WRITTEN) {
        overlay = "it is ONREP_OWNER_WRITTEN, so it shows what this client writes";
    } else if (driven & ONREP_PREDICTED) {
        overlay = "it is ONREP_PREDICTED, so it shows this client's steps ahead of the server";
    } else if (onr_is_predicted(actor, field->index)) {
        overlay = "it shows a predicted write until the server has answered that RPC";
    } else if (onr_is_unannounced(question->world, actor, field)) {
        overlay = "this client has overwritten it, without onrep_write";
    }
    if (overlay) onr_append(&question->answer, "no, %s.", overlay);
    const onr_field *source = onr_source_of(actor->mirror, field);
    if (!overlay && !source) onr_append(&question->answer, "no, the server's schema lacks it.");
    return overlay || !source ||
           onr_explain_condition(question, source, standing->audience, standing->inactive);
}

void onr_explain_mirror(onr_question *question) {
    const onr_mirror *mirror = question->actor->mirror;
    onr_text *answer = &question->answer;
    unsigned long long tick = mirror->tick;
    if (question->world->context.status == ONREP_STATUS_CLOSED) {
        onr_append(answer, "no, the connection has ended; the actor stands as in tick %llu.", tick);
    } else if (mirror->is_away) {
        onr_append(answer, "no, the actor is not relevant, and is kept as in tick %llu.", tick);
    } else if (!question->field || !explain_overlay(question)) {
        onr_append(answer, "yes, as of the server's tick %llu.", tick);
        if (question->world->registry.events.inbox.first)
            onr_append(answer, " Events wait to be polled, and changes are applied only then.");
        if (question->field) onr_explain_arrived_field(question);
    }
}
