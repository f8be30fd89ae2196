/* Learns from a pass's records, closes its finished slots, and lets go of its calls. */
#include "send/results.h"

#include "commit/describe.h"

/* A client with more slots is validated only in one tick of so many for each. */
enum { SLOTS_PER_VALIDATION = 256 };

void onr_validate_now_and_then(const onr_sender *sender, const onr_remote *remote) {
    if (ONR_HAS_CHECKS && remote->connection.is_open &&
        sender->commit.tick % (remote->slots.all.count / SLOTS_PER_VALIDATION + 1) == 0)
        onr_validate_remote(remote);
}

void onr_collect_results(onr_sender *sender, onr_remote *remote, onr_worker *worker,
                         onr_leftovers leftovers) {
    onr_workspace *work = sender->work;
    onr_connection *connection = &remote->connection;
    for (uint32_t i = leftovers.first_encoded; i < leftovers.end_encoded; i++)
        onr_learn_from_record(sender->commit.coder, worker->encoder.tick,
                              &worker->encoded.items[i]);
    for (uint32_t i = leftovers.first_finished; i < leftovers.end_finished; i++) {
        onr_slot *slot = onr_slot_at(&remote->slots, worker->finished.items[i]);
        if (slot->flags & ONR_SLOT_IS_DONE) {
            onr_remove_slot(work->registry, remote, worker->finished.items[i]);
        } else {
            onr_free_snapshot(work->heap, slot->final);
            slot->final = NULL;
        }
    }
    onr_retire_calls(work, &remote->calls, &connection->tally, onr_peer_of(remote));
    onr_finish_pass(work, connection);
    onr_validate_now_and_then(sender, remote);
}
