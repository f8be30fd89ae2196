/* Predicted writes and spawns. Each asks the server for a receipt, which comes behind the actor's
 * state from after the call, and ends the prediction. */
#include "actors/binding.h"
#include "actors/touch.h"
#include "receive/stand_ins.h"
#include "world/checks.h"

/* Returns the number of a new prediction on this actor, or 0 after leaving an error. */
static uint64_t ask_for_receipt(onrep_world *world, const onr_actor *actor, const char *function) {
    uint64_t number = onr_ask_for_receipt(world->client, actor->handle);
    if (!number) onr_refuse_memory(world, function);
    return number;
}

/* `actor` is the one to be written, if any. */
static bool may_predict(onrep_world *world, const onr_class *type, const onr_actor *actor,
                        const char *function) {
    const onr_client *client = world->client;
    if (!client || (actor && !actor->mirror)) {
        /* Not logged: code that runs on every machine does this on purpose. */
        onr_fail(&world->error, ONREP_ERROR_ROLE,
                 "%s: class \"%s\": the Authority has nothing to predict", function,
                 type->desc->name);
        return false;
    }
    const char *obstacle = NULL;
    if (!client->last_call) {
        obstacle = "call a reliable Server RPC just before";
    } else if (actor && actor->mirror->last_call != client->reliable_calls) {
        obstacle = "the actor is neither the last RPC's nor among its arguments";
    } else if (actor && actor->mirror->is_ending) {
        obstacle = "the actor is about to despawn or be torn off";
    } else if (!client->connection.is_open) {
        obstacle = "the connection has ended";
    }
    if (obstacle)
        onr_refuse(world, ONREP_ERROR_STATE, "%s: class \"%s\": %s", function, type->desc->name,
                   obstacle);
    return !obstacle;
}

void *onrep_predict(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_actor(world, handle, __func__);
    if (!actor || !may_predict(world, actor->type, actor, __func__)) return NULL;
    uint64_t number = actor->mirror->prediction;
    if (number <= world->client->earlier_predictions)
        number = ask_for_receipt(world, actor, __func__);
    if (!number) return NULL;
    onr_mirror_open(&world->registry, actor, number);
    onr_gather(actor);
    return actor->state;
}

onrep_actor onrep_predict_spawn(onrep_world *world, uint32_t class_id,
                                const onrep_spawn_desc *desc) {
    const onr_class *type = onr_need_class(world, class_id, __func__);
    if (!type) return 0;
    if (!(type->desc->flags & ONREP_PREDICTED_SPAWN)) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\" lacks ONREP_PREDICTED_SPAWN",
                   __func__, type->desc->name);
        return 0;
    }
    if (!may_predict(world, type, NULL, __func__)) return 0;
    onr_client *client = world->client;
    onrep_spawn_desc own;
    if (ONR_READ_DESC(onrep_spawn_desc, &own, desc, &world->error) != ONREP_OK) {
        onr_refused(world);
        return 0;
    }
    onr_stand_ins *stand_ins = &client->receiver.stand_ins;
    if (!onr_reserve_stand_in(&world->heap, stand_ins)) {
        onr_refuse_memory(world, __func__);
        return 0;
    }
    own.flags |= ONREP_SPAWN_LOCAL;
    uint64_t number = ask_for_receipt(world, client->last_call->actors[0], __func__);
    onrep_actor actor = number ? onrep_spawn(world, class_id, &own) : 0;
    if (!actor) return 0;
    onr_add_stand_in(&world->registry, stand_ins, actor, client->reliable_calls, number);
    return actor;
}
