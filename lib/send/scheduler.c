/* Ranks what waits, and hands out turns until the pass is full. */
#include "send/scheduler.h"

#include "relevancy/distance.h"
#include "send/batches.h"
#include "send/extra_delays.h"
#include "send/lookahead.h"
#include "send/records.h"
#include "send/snapshots.h"
#include "send/turns.h"

/* At a viewpoint an actor counts this much more than at its radius. */
#define NEARNESS_FACTOR 4.0
#define OWNER_FACTOR 16.0
#define OWN_ARRIVAL_FACTOR 1e6
#define HIDDEN_FACTOR 0.125

/* Weights are renewed only where slots wait long enough for them to go out of date. */
enum { REVIEW_PARTS_OF_SECOND = 4, REVIEW_ROUNDS = 8, MOST_REVIEWS = 1024 };

/* Records take their turns in runs, since several are quicker to encode than one. */
enum { RUN_BYTES = 512, SHORT_RUN = 4, LIKELY_RECORD_BITS = 64 };

/* A budget saves up for this long, so at higher tick rates records can wait for the next tick. */
enum { LEAST_RATE_TO_SAVE_UP = 10 };

enum {
    ALL_KINDS = (1 << ONR_TRAFFIC_KINDS) - 1,
    PAYLOAD_KINDS = 1 << ONR_UNRELIABLE_CALLS | 1 << ONR_RECORDS,
    ORDERED_KINDS = 1 << ONR_NOTICES | 1 << ONR_CALLS | 1 << ONR_RECEIPTS
};

double onr_weight_of(const onr_sight *sight, const onr_remote *remote, uint32_t index) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_replica *replica = onr_slot_replica(slot);
    double weight = onr_class_of(replica)->desc->priority * replica->priority;
    if (slot->flags & ONR_SLOT_IS_HIDDEN) return weight * HIDDEN_FACTOR;
    if (slot->audience & ONR_AUDIENCE_OWNER)
        return weight * (slot->holding == ONR_HELD ? OWNER_FACTOR : OWN_ARRIVAL_FACTOR);
    if (slot->is_predicted) return weight * OWNER_FACTOR;
    double remoteness =
        onr_remoteness(&sight->relevancy, &replica->subject, &remote->watcher.viewer);
    return weight * (NEARNESS_FACTOR - (NEARNESS_FACTOR - 1) * remoteness);
}

/* ---- Ranking ---- */

static void rank_for(const onr_serving *serving, uint32_t index, uint32_t kinds, uint64_t since) {
    onr_remote *remote = serving->remote;
    double weight = kinds ? onr_weight_of(serving->sight, remote, index) : 0;
    for (; kinds; kinds &= kinds - 1) {
        if (!onr_put_on_agenda(serving->worker->heap, &remote->agenda,
                               (onr_traffic_kind)onr_lowest_bit(kinds), index, weight, since))
            onr_drop_for_memory(&remote->connection);
    }
}

/* As onr_kinds_of_slot, but none while the slot's watch is not open. */
static uint32_t sendable_kinds(const onr_serving *serving, uint32_t index) {
    onr_remote *remote = serving->remote;
    uint32_t kinds = onr_kinds_of_slot(serving, index);
    if (!kinds || onr_is_watch_open(&remote->notices, onr_slot_at(&remote->slots, index)->watch))
        return kinds;
    remote->watch.has_held_slots = true;
    return 0;
}

static void rank_listed(const onr_serving *serving) {
    onr_slots *slots = &serving->remote->slots;
    for (uint32_t i = 0; i < slots->listed.count; i++) {
        uint32_t index = slots->listed.items[i];
        rank_for(serving, index, sendable_kinds(serving, index), serving->commit->tick);
    }
    onr_clear_listed(slots);
}

static void rank_records(onr_serving *serving, uint64_t served_tick) {
    onr_remote *remote = serving->remote;
    onr_tracker *acks = &remote->acks;
    onrep_peer_stats link = {0};
    onr_prefetch_for_ranking(remote);
    onr_link_stats(remote->connection.link, &link);
    uint32_t flight_ticks = (uint32_t)(link.round_trip * serving->work->tick_rate) + 2;
    ONR_EACH_DIRTY_WORD(at, acks) {
        uint64_t due = onr_due_records(serving, at, served_tick, flight_ticks);
        /* In two loops, so that the actors of a word are on their way from memory together. */
        double weights[64];
        for (uint64_t slots = due; slots; slots &= slots - 1) {
            uint32_t place = onr_lowest_bit(slots);
            weights[place] = onr_weight_of(serving->sight, remote, at * 64 + place);
        }
        for (uint64_t slots = due; slots; slots &= slots - 1) {
            uint32_t place = onr_lowest_bit(slots);
            if (onr_put_on_agenda(serving->worker->heap, &remote->agenda, ONR_RECORDS,
                                  at * 64 + place, weights[place], serving->commit->tick))
                continue;
            onr_drop_for_memory(&remote->connection);
            due &= ~onr_slot_bit(place);
        }
        onr_note_ranked(acks, at, due);
    }
}

/* Viewpoints move and priorities change while a slot waits. */
static void review_weights(const onr_serving *serving) {
    onr_agenda *agenda = &serving->remote->agenda;
    uint64_t now = serving->commit->tick;
    for (uint32_t kinds = agenda->ranked_kinds; kinds; kinds &= kinds - 1) {
        onr_traffic_kind kind = (onr_traffic_kind)onr_lowest_bit(kinds);
        onr_ranking *ranking = onr_ranking_of(agenda, kind);
        uint32_t wait = onr_longest_wait(ranking, onr_waiting_time(agenda, kind, now));
        if (wait <= serving->work->tick_rate / REVIEW_PARTS_OF_SECOND) continue;
        uint32_t most = ONR_MIN(ranking->slots.count / REVIEW_ROUNDS + 1, MOST_REVIEWS);
        for (uint32_t index; (index = onr_next_to_review(ranking, &most)) != ONREP_NO_INDEX;)
            rank_for(serving, index, 1U << kind, now);
    }
}

/* ---- Turns ---- */

/* State leaves half of max_queued_bytes free, so that it never makes a call fail. A join needs all
 * of it to fill a long path, so there the other half goes uncounted. */
static bool has_backlog_room(const onr_serving *serving) {
    size_t most = serving->work->max_queued_bytes / (serving->remote->watch.awaits_synced ? 1 : 2);
    return onr_backlog(&serving->remote->connection) <= most;
}

static void excuse_join(const onr_serving *serving) {
    onr_remote *remote = serving->remote;
    size_t half = serving->work->max_queued_bytes / 2;
    size_t backlog = onr_backlog(&remote->connection);
    if (backlog <= half) return;
    remote->watch.uncounted_end =
        onr_link_acked(remote->connection.link) + ONR_MIN(backlog - half, half);
}

/* The kinds that the pass still has room for. */
static uint32_t open_kinds(const onr_serving *serving) {
    if (!onr_is_serving(serving) || onr_room_left(serving) == 0) return 0;
    if (serving->room == UINT64_MAX) return ALL_KINDS & ~(uint32_t)PAYLOAD_KINDS;
    if (serving->stream_bytes >= serving->stream_room) return PAYLOAD_KINDS;
    return has_backlog_room(serving) ? ALL_KINDS : PAYLOAD_KINDS | ORDERED_KINDS;
}

/* Gives up to `most` records their turns, for as long as there is room. */
static void take_record_turns(onr_serving *serving, uint32_t most) {
    onr_remote *remote = serving->remote;
    onr_worker *worker = serving->worker;
    onr_urgent_slot turns[ONR_MOST_PREPARED];
    bool needs_record[ONR_MOST_PREPARED];
    uint32_t count = onr_most_urgent(onr_ranking_of(&remote->agenda, ONR_RECORDS),
                                     serving->commit->tick, turns, most);
    onr_prefetch_for_turns(remote, turns, count);
    /* Without memory, dirty slots stay dirty, so a later tick makes up for this one. */
    bool can_send = !remote->watch.has_stale &&
                    onr_reserve_chosen(worker->heap, &worker->chosen, &remote->acks);
    for (uint32_t i = 0; i < count; i++)
        needs_record[i] = can_send && onr_prepare_record(serving, turns[i].slot);
    onr_finish_records(&worker->encoder);
    uint64_t end = ONR_MIN(onr_spent_bytes(serving) + RUN_BYTES, serving->room);
    for (uint32_t i = 0; i < count && onr_spent_bytes(serving) < end; i++) {
        uint32_t index = turns[i].slot;
        onr_take_off_agenda(&remote->agenda, ONR_RECORDS, index);
        onr_note_unranked(&remote->acks, index);
        if (needs_record[i]) onr_take_record(serving, index);
        if (onr_slot_at(&remote->slots, index)->observed)
            onr_note_record_wait(serving, index, turns[i].wait);
    }
}

/* As many as the pass seems to have room for, but few while other kinds wait. */
static uint32_t records_in_a_run(const onr_serving *serving, bool are_others_ready) {
    uint64_t taken = serving->worker->chosen.count;
    uint64_t usual_bits = taken ? serving->payload_bits / taken + 1 : LIKELY_RECORD_BITS;
    uint64_t fitting = ONR_MIN(onr_room_left(serving), RUN_BYTES) * 8 / usual_bits + 1;
    return (uint32_t)ONR_MIN(fitting, are_others_ready ? SHORT_RUN : ONR_MOST_PREPARED);
}

static void take_ranked_turn(onr_serving *serving, onr_traffic_kind kind) {
    onr_remote *remote = serving->remote;
    uint64_t now = serving->commit->tick;
    onr_urgent_slot turn = {0};
    onr_most_urgent(onr_ranking_of(&remote->agenda, kind),
                    onr_waiting_time(&remote->agenda, kind, now), &turn, 1);
    uint32_t index = turn.slot;
    serving->has_yielded = false;
    if (sendable_kinds(serving, index) & 1U << kind) onr_take_slot_turn(serving, index, kind);
    /* One that only made way for itself keeps its place. */
    if (!serving->has_yielded) onr_take_off_agenda(&remote->agenda, kind, index);
    rank_for(serving, index, sendable_kinds(serving, index), now);
}

static void take_turns(onr_serving *serving, uint32_t wanted_kinds) {
    onr_agenda *agenda = &serving->remote->agenda;
    for (;;) {
        if (serving->remote->slots.listed.count > 0) rank_listed(serving);
        uint32_t ready = (agenda->ranked_kinds | onr_ready_queues(serving)) & wanted_kinds;
        if (!ready || !(ready &= open_kinds(serving))) return;
        onr_traffic_kind kind = onr_next_turn(agenda, ready);
        uint64_t before = onr_spent_bytes(serving);
        if (kind < ONR_FIRST_RANKED) {
            onr_take_queue_turn(serving, kind);
        } else if (kind == ONR_RECORDS) {
            take_record_turns(serving, records_in_a_run(serving, ready != 1U << kind));
        } else {
            take_ranked_turn(serving, kind);
        }
        onr_charge_turn(agenda, kind, onr_spent_bytes(serving) - before);
    }
}

/* ---- When there is room for all ---- */

static void drain_queue(onr_serving *serving, onr_traffic_kind kind) {
    while (onr_is_queue_ready(serving, kind) && open_kinds(serving) & 1U << kind) {
        onr_take_queue_turn(serving, kind);
        /* A message in parts has to share the line. */
        if (serving->remote->transfers.open.count > 0 && serving->room != UINT64_MAX) return;
    }
}

/* One turn for each listed slot that is going, or for each that is not. */
static void send_listed(onr_serving *serving, bool is_going) {
    const onr_slots *slots = &serving->remote->slots;
    for (uint32_t i = 0; i < slots->listed.count; i++) {
        uint32_t index = slots->listed.items[i];
        if (onr_is_going(onr_slot_at(slots, index)) != is_going) continue;
        uint32_t kinds = sendable_kinds(serving, index) & ~(1U << ONR_LONG_STATE);
        if (kinds && kinds & open_kinds(serving))
            onr_take_slot_turn(serving, index, (onr_traffic_kind)onr_lowest_bit(kinds));
    }
}

/* A tick's news reads best in this order: spawns and changes, calls, receipts, despawns. */
static void send_in_order(onr_serving *serving) {
    send_listed(serving, false);
    drain_queue(serving, ONR_CALLS);
    drain_queue(serving, ONR_RECEIPTS);
    send_listed(serving, true);
}

/* ---- A pass ---- */

/* Records that fit in half of the pass need no ranking, whatever else waits. */
static void choose_records(onr_serving *serving, uint64_t served_tick) {
    const onr_remote *remote = serving->remote;
    uint64_t left = onr_room_left(serving);
    uint64_t others = remote->agenda.ranked_kinds ? left : onr_bytes_in_queues(remote);
    if (remote->agenda.ranked_kinds & 1U << ONR_RECORDS ||
        !onr_take_all_records(serving, served_tick, left - ONR_MIN(others, left / 2))) {
        rank_records(serving, served_tick);
    }
}

/* Between ticks, a packet for records alone would only spend a short budget on its header. */
static bool should_save_up(const onr_serving *serving, onr_allowance allowance) {
    const onr_remote *remote = serving->remote;
    return allowance.is_limited_by_budget && serving->work->tick_rate >= LEAST_RATE_TO_SAVE_UP &&
           remote->agenda.ranked_kinds == 1U << ONR_RECORDS && serving->stream_bytes == 0 &&
           !onr_ready_queues(serving);
}

static void note_ticks_records(const onr_serving *serving) {
    onr_remote *remote = serving->remote;
    onr_worker *worker = serving->worker;
    uint32_t sent = worker->chosen.count;
    uint32_t waiting = remote->agenda.ranked_kinds & 1U << ONR_RECORDS
                           ? onr_ranking_of(&remote->agenda, ONR_RECORDS)->count
                           : 0;
    worker->updates_deferred += waiting;
    onr_note_records(&remote->baselines, sent, waiting);
    if (sent + waiting == 0) onr_note_no_batch(&remote->acks);
}

static void fill_pass(onr_serving *serving, onr_allowance allowance, uint64_t served_tick) {
    onr_remote *remote = serving->remote;
    bool is_new_tick = served_tick < serving->commit->tick;
    drain_queue(serving, ONR_NOTICES);
    if (!remote->agenda.ranked_kinds &&
        remote->slots.listed_bytes + onr_bytes_in_queues(remote) <= onr_room_left(serving)) {
        send_in_order(serving);
    }
    rank_listed(serving);
    if (is_new_tick) {
        review_weights(serving);
        if (remote->waits.slots.count > 0) onr_send_extra_delays(serving);
        /* Stale slots get their last state in the stream, and the new ones wait for that. */
        if (!remote->watch.has_stale) choose_records(serving, served_tick);
    }
    if (is_new_tick || !should_save_up(serving, allowance)) take_turns(serving, ALL_KINDS);
    onr_send_synced(serving);
    if (is_new_tick) note_ticks_records(serving);
}

static onr_limit limit_of(const onr_serving *serving, onr_allowance allowance) {
    uint32_t waiting = serving->remote->agenda.ranked_kinds | onr_ready_queues(serving);
    if (!waiting) return ONR_NO_LIMIT;
    if (onr_room_left(serving) > 0 && !(waiting & open_kinds(serving)))
        return ONR_LIMITED_BY_BACKLOG;
    return allowance.is_limited_by_budget ? ONR_LIMITED_BY_BUDGET : ONR_LIMITED_BY_PATH;
}

/* Returns the tick in which the client was last served. */
static uint64_t take_acks(const onr_serving *serving) {
    onr_remote *remote = serving->remote;
    uint64_t position = onr_link_acked(remote->connection.link), served_tick = remote->acks.tick;
    onr_reuse_slots(&remote->slots, position);
    onr_take_confirmations(serving->worker->heap, &remote->acks, position);
    onr_count_deliveries(&remote->acks);
    onr_advance_tracker(&remote->acks, serving->commit->tick);
    onr_encoder_start(&serving->worker->encoder, serving->commit->tick);
    return served_tick;
}

void onr_serve(onr_serving *serving) {
    onr_remote *remote = serving->remote;
    onr_worker *worker = serving->worker;
    onr_packer packer = {.link = remote->connection.link, .payload = &worker->payload};
    onr_allowance allowance = onr_link_begin(packer.link, remote->has_bulk);
    serving->room = allowance.bytes;
    serving->stream_room = allowance.stream_bytes;
    bool is_joining = remote->watch.awaits_synced;
    if (onr_is_serving(serving)) fill_pass(serving, allowance, take_acks(serving));
    if (is_joining) excuse_join(serving);
    if (is_joining && !remote->watch.awaits_synced) onr_trim_agenda(worker->heap, &remote->agenda);
    remote->limit = onr_is_serving(serving) ? limit_of(serving, allowance) : ONR_NO_LIMIT;
    remote->has_bulk =
        remote->limit != ONR_NO_LIMIT && remote->limit != ONR_LIMITED_BY_BACKLOG &&
        (remote->agenda.ranked_kinds | onr_ready_queues(serving)) & ~(uint32_t)PAYLOAD_KINDS;
    onr_link_grant(packer.link, (uint32_t)((serving->payload_bits + 7) / 8),
                   remote->limit == ONR_LIMITED_BY_PATH);
    if (onr_is_serving(serving)) {
        onr_pack_unreliable(&remote->connection.unreliable, &packer);
        onr_pack_unreliable(&remote->calls.unreliable, &packer);
        onr_send_batches(serving, &packer);
    }
    onr_forget_chosen(&worker->chosen);
    onr_seal_payload(&packer);
    onr_link_end(packer.link);
}

void onr_serve_last_words(onr_serving *serving, bool is_thorough) {
    onr_remote *remote = serving->remote;
    serving->room = serving->stream_room = UINT64_MAX;
    take_acks(serving);
    drain_queue(serving, ONR_NOTICES);
    send_in_order(serving);
    /* A call may wait for the end of an earlier watch, and so for that one's despawns. */
    if (!is_thorough && !onr_next_bound(&remote->calls)) return;
    take_turns(serving, ALL_KINDS);
    for (uint32_t index = 0; is_thorough && index < remote->slots.all.count; index++) {
        const onr_slot *slot = onr_slot_at(&remote->slots, index);
        if (!slot->observed || slot->flags & ONR_SLOT_IS_DONE || slot->holding != ONR_HELD)
            continue;
        while (onr_is_serving(serving) && !onr_freshen(serving, index, serving->commit->tick)) {
        }
    }
    onr_send_synced(serving);
}
