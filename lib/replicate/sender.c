/* The order of a server's work: at the end of a tick, and when it sends. */
#include "replicate/sender.h"

#include "replicate/capture.h"
#include "replicate/forecast.h"
#include "replicate/frame_writer.h"
#include "replicate/level_writer.h"
#include "replicate/lookahead.h"
#include "replicate/outbox.h"
#include "replicate/records.h"
#include "replicate/sight.h"
#include "replicate/slots.h"
#include "replicate/snapshots.h"

static size_t filter_bytes(const onr_sender *sender) {
    return (sender->work->registry->schema->max_lanes + 7) / 8;
}

bool onr_sender_open(onr_sender *sender, onr_workspace *work, uint32_t axes) {
    onr_registry *registry = work->registry;
    *sender =
        (onr_sender){.relevancy = {.registry = registry, .hooks = &onr_sight_hooks, .axes = axes},
                     .work = work,
                     .window = onr_window_of(work->tick_rate),
                     .first_waiting_call = UINT64_MAX,
                     .code_bits = {.heap = work->heap}};
    onr_spell_short_gaps(sender);
    registry->extension = &onr_replica_extension;
    registry->extension_context = &sender->relevancy;
    sender->coder = onr_coder_create(work->heap, registry->schema, true);
    sender->filter = onr_alloc(work->heap, filter_bytes(sender));
    return sender->coder && sender->filter && onr_relevancy_open(&sender->relevancy);
}

void onr_sender_close(onr_sender *sender) {
    onr_heap *heap = sender->work->heap;
    onr_relevancy_close(&sender->relevancy);
    if (sender->coder) onr_coder_destroy(sender->coder);
    onr_free(heap, sender->filter, filter_bytes(sender));
    onr_writer_release(&sender->code_bits);
    ONR_RELEASE(heap, &sender->multicasts);
    ONR_RELEASE(heap, &sender->codes);
    ONR_RELEASE(heap, &sender->records);
    ONR_RELEASE(heap, &sender->ranking);
    ONR_RELEASE(heap, &sender->chosen);
    ONR_RELEASE(heap, &sender->by_slot);
    ONR_RELEASE(heap, &sender->ready);
    ONR_RELEASE(heap, &sender->trays);
    ONR_RELEASE(heap, &sender->stirring);
    ONR_RELEASE(heap, &sender->forecasts);
    ONR_RELEASE(heap, &sender->remotes);
}

void onr_add_remote(onr_sender *sender, onr_remote *remote) {
    remote->transfer.heap = sender->work->heap;
    sender->relevancy.has_changes = true;
    remote->place = sender->remotes.count;
    if (!ONR_PUSH(sender->work->heap, &sender->remotes, remote))
        onr_drop_for_memory(&remote->connection);
}

static void unlist_remote(onr_sender *sender, const onr_remote *remote) {
    onr_remote **remotes = sender->remotes.items;
    if (remote->place >= sender->remotes.count || remotes[remote->place] != remote) return;
    sender->remotes.count--;
    for (uint32_t place = remote->place; place < sender->remotes.count; place++) {
        remotes[place] = remotes[place + 1];
        remotes[place]->place = place;
    }
}

void onr_remove_remote(onr_sender *sender, onr_remote *remote) {
    onr_heap *heap = sender->work->heap;
    remote->connection.is_open = false;
    unlist_remote(sender, remote);
    onr_forget_viewer(&sender->relevancy, &remote->viewer);
    onr_close_all_slots(sender, remote);
    onr_close_outbox(sender, remote);
    onr_close_connection(sender->work, &remote->connection);
    onr_writer_release(&remote->transfer);
    ONR_RELEASE(heap, &remote->slots);
    ONR_RELEASE(heap, &remote->spare_slots);
    ONR_RELEASE(heap, &remote->words);
    ONR_RELEASE(heap, &remote->dirty_words);
    ONR_RELEASE(heap, &remote->sent_frames);
    ONR_RELEASE(heap, &remote->sent_slots);
    ONR_RELEASE(heap, &remote->confirmations);
    ONR_RELEASE(heap, &remote->spawns);
    ONR_RELEASE(heap, &remote->anchors);
    ONR_RELEASE(heap, &remote->streaming);
    ONR_RELEASE(heap, &remote->leaving);
}

void onr_set_readiness(onr_sender *sender, onr_remote *remote, bool wants_to_play,
                       uint64_t level_hash) {
    if (level_hash != remote->level.hash) remote->level.is_told = false;
    remote->level.hash = level_hash;
    remote->level.wants_to_play = wants_to_play;
    remote->viewer.peer.is_ready =
        wants_to_play && level_hash == onr_level_hash(sender->work->registry);
    remote->must_clear |= remote->viewer.is_watching;
    sender->relevancy.has_changes = true;
}

/* A client's stream gets a tick's news in this order: spawns, calls, receipts, despawns. */
void onr_sender_end_tick(onr_sender *sender) {
    onr_wake_changed(sender);
    onr_settle_sight(sender);
    onr_add_withheld_multicasts(sender);
    sender->tick = sender->work->registry->tick;
    sender->codes.count = 0;
    onr_writer_rewind(&sender->code_bits, 0);
    onr_coder_learn(sender->coder);
    onr_open_trays(sender);
    onr_capture_changes(sender);
    onr_forecast_repeats(sender);
    onr_release_waiting_calls(sender);
    for (uint32_t place = 0; place < sender->remotes.count; place++) {
        onr_remote *remote = sender->remotes.items[place];
        onr_prefetch_for_feeding(sender, place);
        onr_feed(sender, remote);
        onr_flush_outbox(sender, remote);
        onr_send_receipts(sender, remote);
        onr_despawn_leaving(sender, remote);
        onr_tell_of_level(sender, remote);
        onr_drop_if_too_slow(sender, remote);
    }
    onr_despawn_ended(sender);
    onr_send_gone(sender);
}

void onr_send_to(onr_sender *sender, onr_remote *remote) {
    onr_prefetch_for_sending(sender, remote->place);
    if (remote->connection.is_open) {
        onr_take_confirmations(remote);
        onr_feed(sender, remote);
        onr_flush_outbox(sender, remote);
        onr_despawn_leaving(sender, remote);
    }
    onr_send_frame(sender, remote);
}

void onr_send_final_state(onr_sender *sender, onr_remote *remote) {
    for (uint32_t index = 0; index < remote->slots.count && remote->connection.is_open; index++) {
        const onr_slot *slot = &remote->slots.items[index];
        if (slot->replica) onr_freshen_wholly(sender, remote, index);
    }
    onr_feed(sender, remote);
}
