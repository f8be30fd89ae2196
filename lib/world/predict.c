/* Predicted writes. Each asks the server for a receipt, which comes behind the actor's state from
 * after the call, and ends the prediction. */
#include "actors/binding.h"
#include "codec/absolute.h"
#include "world/world.h"

static bool names(const onr_call *call, const onr_actor *actor) {
    for (uint32_t i = 0; i < call->actor_count; i++) {
        if (call->actors[i] == actor) return true;
    }
    return false;
}

static const char *find_obstacle(const onr_client *client, const onr_actor *actor) {
    if (!client->last_call) return "call a reliable Server RPC just before";
    if (!names(client->last_call, actor))
        return "the actor is neither the last RPC's nor among its arguments";
    return client->receiver.connection.is_open ? NULL : "the connection has ended";
}

void *onrep_predict(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_actor(world, handle, __func__);
    if (!actor) return NULL;
    const char *name = actor->type->desc->name;
    if (!actor->mirror) {
        /* Not logged: code that runs on every machine does this on purpose. */
        onr_fail(&world->error, ONREP_ERROR_ROLE,
                 "%s: class \"%s\": the Authority has nothing to predict", __func__, name);
        return NULL;
    }
    onr_receiver *receiver = &world->client->receiver;
    const char *obstacle = find_obstacle(world->client, actor);
    if (obstacle) {
        onr_refuse(world, ONREP_ERROR_STATE, "%s: class \"%s\": %s", __func__, name, obstacle);
        return NULL;
    }
    uint64_t number = actor->mirror->prediction;
    if (number <= world->client->earlier_predictions) {
        onr_put_handle(onr_begin_message(&world->work, ONR_RECEIPT), handle);
        if (!onr_try_message(&world->work, &receiver->connection, ONR_PROMPT)) {
            onr_refuse_memory(world, __func__);
            return NULL;
        }
        number = ++receiver->predictions;
    }
    onr_mirror_open(&world->registry, actor, number);
    onr_gather(actor);
    return actor->state;
}
