/* Chooses the records that a short budget sends.
 *
 * Urgency is priority times the wait since the last record. So each actor's rate of updates comes
 * out in proportion to its priority, and none starves. */
#include "replicate/records.h"

#include "relevancy/distance.h"
#include "replicate/slots.h"

/* At a viewpoint an actor counts this much more than at its radius. */
#define NEARNESS_FACTOR 4.0F

/* A record that repeats one which is probably on its way. */
#define REPEAT_FACTOR 0.125F

static float urgency_of(const onr_sender *sender, const onr_remote *remote, const onr_slot *slot) {
    const onr_replica *replica = slot->replica;
    float urgency = (float)replica->subject.actor.type->desc->priority * replica->priority *
                    (float)(sender->tick - slot->sent_tick);
    if (replica->subject.body.cell) {
        float remoteness =
            onr_proximity_remoteness(sender->relevancy.proximity, &replica->subject.body,
                                     onr_index_of(remote->viewer.peer.handle));
        urgency *= NEARNESS_FACTOR - (NEARNESS_FACTOR - 1) * ONR_MIN(remoteness, 1.0F);
    }
    bool is_repeat = onr_changed_tick(replica, slot->view) <= slot->sent_tick &&
                     remote->acked_tick < slot->sent_tick;
    return is_repeat ? urgency * REPEAT_FACTOR : urgency;
}

static void sift_down(onr_record **heap, uint32_t count, uint32_t at) {
    onr_record *sinking = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && heap[child + 1]->urgency > heap[child]->urgency) child++;
        if (heap[child]->urgency <= sinking->urgency) break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

void onr_fit_records(onr_sender *sender, onr_remote *remote, uint32_t bytes) {
    onr_record **heap = sender->ranking.items;
    uint32_t count = 0;
    onr_list_steady_records(sender, remote);
    for (uint32_t i = 0; i < sender->records.count; i++) {
        onr_record *record = &sender->records.items[i];
        if (record->is_left_out) continue;
        heap[count++] = record;
        record->urgency = urgency_of(sender, remote, &remote->slots.items[record->slot]);
        record->is_left_out = true;
    }
    for (uint32_t at = count / 2; at > 0; at--) sift_down(heap, count, at - 1);
    /* The last one may overrun, or a long record would never have its turn. */
    for (uint64_t bits = 0; count > 0 && bits < (uint64_t)bytes * 8;) {
        heap[0]->is_left_out = false;
        bits += onr_record_cost(heap[0]);
        heap[0] = heap[--count];
        sift_down(heap, count, 0);
    }
    sender->work->registry->stats.updates_deferred += count;
}
