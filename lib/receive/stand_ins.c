/* A spawn names the RPC that caused it, and comes before that RPC's receipt. So by the receipt, a
 * stand-in has been replaced, or never will be. */
#include "receive/stand_ins.h"

#include "actors/lifetime.h"

onrep_actor onr_replace_stand_in(onr_receiver *receiver, onr_actor *actor, uint64_t call) {
    onr_registry *registry = receiver->work->registry;
    for (uint32_t i = 0; i < receiver->stand_ins.count; i++) {
        const onr_stand_in *waiting = &ONR_QUEUE_AT(&receiver->stand_ins, i);
        onr_actor *stand_in = waiting->call == call ? onr_find(registry, waiting->actor) : NULL;
        if (!stand_in || stand_in->type != actor->type) continue;
        actor->track = stand_in->track;
        actor->epoch = stand_in->epoch + 1;
        stand_in->track = NULL;
        onr_destroy(registry, stand_in, ONREP_REASON_REPLACED);
        return waiting->actor;
    }
    return 0;
}

void onr_end_stand_ins(onr_receiver *receiver, uint64_t last) {
    onr_registry *registry = receiver->work->registry;
    while (receiver->stand_ins.count > 0 &&
           ONR_QUEUE_AT(&receiver->stand_ins, 0).prediction <= last) {
        onr_actor *stand_in = onr_find(registry, ONR_QUEUE_AT(&receiver->stand_ins, 0).actor);
        ONR_DEQUEUE(&receiver->stand_ins, 1);
        if (stand_in) onr_destroy(registry, stand_in, ONREP_REASON_UNCONFIRMED);
    }
}
