/* onrep_explain: the answers that are the same on a server and on a client. */
#include "actors/binding.h"
#include "world/checks.h"
#include "world/explain_client.h"
#include "world/explain_server.h"

static const char *absence_in_words(const onrep_world *world) {
    if (world->server) return "it was destroyed, or the handle is of another machine's own actor";
    if (world->context.status == ONREP_STATUS_OFFLINE) return "this client has not connected";
    if (!world->registry.local_peer) return "this client has not joined";
    if (world->context.status == ONREP_STATUS_CLOSED)
        return "it is not here, and the connection has ended";
    if (!world->registry.local_peer->is_ready) return "this client is not ready";
    if (world->registry.events.inbox.first) return "it is not here, but events wait to be polled";
    return "it is destroyed, not relevant or on its way; ask the server which";
}

static void explain_for_peer(onr_question *question, onrep_peer handle) {
    onrep_world *world = question->world;
    const onr_actor *actor = question->actor;
    const onr_peer *peer = onr_find_peer(&world->registry, handle);
    onr_text *answer = &question->answer;
    if (!peer) {
        onr_append(answer, world->server ? "no, the peer has left, or has not joined yet."
                                         : "a client knows only of itself; ask the server.");
    } else if (actor->mirror) {
        onr_explain_mirror(question);
    } else if (peer == world->registry.local_peer) {
        onr_append(answer, "yes, the peer is this machine's player, and this is the Authority.");
        if (question->field && !(question->field->desc->flags & ONREP_NOTIFY_AUTHORITY))
            onr_append(answer, " An OnRep fires here only with ONREP_NOTIFY_AUTHORITY.");
    } else if (actor->flags & ONR_ACTOR_TORN_OFF) {
        onr_append(answer, "no, the actor is torn off, so each machine's copy is its own.");
    } else if (!onr_replicates(actor)) {
        onr_append(answer, "no, the actor was spawned with ONREP_SPAWN_LOCAL.");
    } else {
        onr_explain_sending(question, onr_as_remote(&world->registry, peer));
    }
}

const char *onrep_explain(onrep_world *world, onrep_actor handle, uint32_t field, onrep_peer peer) {
    if (!world) return NULL;
    onr_question question = {.world = world, .actor = onr_find(&world->registry, handle)};
    if (question.actor && field != ONREP_NO_INDEX) {
        question.field = onr_need_field(world, question.actor, field, __func__);
        if (!question.field) return NULL;
    }
    question.answer = (onr_text){world->explanation, sizeof world->explanation, 0};
    if (!question.actor) {
        onr_append(&question.answer, "actor %llu: no, %s.", (unsigned long long)handle,
                   handle ? absence_in_words(world) : "the handle is null");
        return world->explanation;
    }
    onr_append(&question.answer, "class \"%s\"", question.actor->type->desc->name);
    if (question.field) onr_append(&question.answer, ", field \"%s\"", question.field->desc->name);
    onr_append(&question.answer, ": ");
    onr_gather(question.actor);
    explain_for_peer(&question, peer);
    return world->explanation;
}
