/* Packs records into payloads, and learns from their acks which ticks the client has.
 *
 *   payload = (1 call)* 0  1 tick edition ages gap-order  (1 odd-record)* 0  (gap record)*
 *
 * Each payload stands alone, so a slot becomes known whatever happens to the tick's other ones. */
#include "replicate/frame_writer.h"

#include "replicate/records.h"
#include "replicate/slots.h"

enum { HEADER_BITS = 128, HEADER_BYTES = 4, ODD_RECORD_BITS = 192, MAX_GAP_BITS = 64 };

/* A frame is given up once a later one by so many ticks has arrived, or so many are waiting. */
enum { REORDER_TICKS = 8, MAX_SENT_FRAMES = 2048 };

typedef struct framer {
    onr_packer packer;
    onr_sender *sender;
    onr_remote *remote;
    onr_ages common;
    uint32_t edition, gap_order;
    onr_sent_frame *sent; /* of the open payload, once it has a frame */
    uint32_t next_slot;   /* the one that a gap of 0 names */
    bool is_in_odd_records;
} framer;

void onr_frame_delivered(onr_remote *remote, uint64_t packet) {
    for (uint32_t i = 0; i < remote->sent_frames.count; i++) {
        onr_sent_frame *sent = &ONR_QUEUE_AT(&remote->sent_frames, i);
        if (sent->packet < packet) continue;
        if (sent->packet > packet) return;
        sent->is_delivered = true;
        remote->acked_tick = ONR_MAX(remote->acked_tick, sent->tick);
        return;
    }
}

static void learn_tick(onr_slot *slot, uint64_t tick) {
    if (tick <= slot->anchor_tick) return; /* the record was for an earlier anchor, or actor */
    if (tick > slot->known_tick) {
        uint64_t step = tick - slot->known_tick;
        slot->known_bits = step < 32 ? slot->known_bits << step | 1 : 1;
        slot->known_tick = tick;
    } else if (slot->known_tick - tick < 32) {
        slot->known_bits |= 1U << (slot->known_tick - tick);
    }
}

static void count_deliveries(onr_remote *remote) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < remote->sent_frames.count; i++) {
        onr_sent_frame *sent = &ONR_QUEUE_AT(&remote->sent_frames, i);
        if (sent->is_delivered && !sent->is_counted) {
            for (uint32_t k = first; k < first + sent->slot_count; k++)
                learn_tick(&remote->slots.items[ONR_QUEUE_AT(&remote->sent_slots, k)], sent->tick);
            sent->is_counted = true;
        }
        first += sent->slot_count;
    }
    while (remote->sent_frames.count > 0) {
        const onr_sent_frame *oldest = &ONR_QUEUE_AT(&remote->sent_frames, 0);
        if (!oldest->is_counted && oldest->tick + REORDER_TICKS > remote->acked_tick &&
            remote->sent_frames.count <= MAX_SENT_FRAMES) {
            break;
        }
        ONR_DEQUEUE(&remote->sent_slots, oldest->slot_count);
        ONR_DEQUEUE(&remote->sent_frames, 1);
    }
}

/* Returns the edition to use, and sends a newer one if none is on its way. */
static uint32_t settle_edition(onr_sender *sender, onr_remote *remote) {
    onr_connection *connection = &remote->connection;
    uint32_t newest = onr_coder_newest(sender->coder);
    if (remote->edition != remote->sent_edition &&
        onr_link_acked(connection->link) >= remote->edition_position) {
        remote->edition = remote->sent_edition;
    }
    if (remote->edition == remote->sent_edition && remote->edition != newest &&
        remote->sent_frames.count > 0) {
        onr_coder_put_edition(sender->coder, remote->edition,
                              onr_begin_message(sender->work, ONR_EDITION));
        onr_send_message(sender->work, connection, ONR_BULK);
        remote->sent_edition = newest;
        remote->edition_position = onr_link_queued(connection->link);
    }
    return onr_coder_has(sender->coder, remote->edition) ? remote->edition : 0;
}

static void put_ages(onr_writer *payload, onr_ages ages) {
    onr_put_golomb(payload, ages.age, ONR_AGE_ORDER);
    if (ages.age > 0) onr_put_golomb(payload, ages.span, ONR_SPAN_ORDER);
}

static void put_header(const framer *frame) {
    onr_writer *payload = &frame->packer.work->payload;
    uint64_t tick = frame->sender->tick;
    bool is_near = tick - frame->remote->acked_tick < 1U << ONR_TICK_BITS;
    onr_put(payload, 2, 2); /* the end of the calls, and a frame */
    onr_put(payload, is_near, 1);
    if (is_near) {
        onr_put(payload, onr_low_bits(tick, ONR_TICK_BITS), ONR_TICK_BITS);
    } else {
        onr_put_golomb(payload, tick, ONR_TICK_BITS);
    }
    onr_put(payload, frame->edition != 0, 1);
    if (frame->edition)
        onr_put(payload, onr_low_bits(frame->edition, ONR_EDITION_BITS), ONR_EDITION_BITS);
    put_ages(payload, frame->common);
    onr_put(payload, frame->gap_order, ONR_GAP_ORDER_BITS);
}

static void end_odd_records(framer *frame) {
    if (!frame->is_in_odd_records) return;
    onr_put(&frame->packer.work->payload, 0, 1);
    frame->is_in_odd_records = false;
    frame->next_slot = 0;
}

/* False when memory runs out. */
static bool open_frame(framer *frame, size_t bits) {
    onr_remote *remote = frame->remote;
    if (!ONR_QUEUE_RESERVE(frame->packer.work->heap, &remote->sent_frames,
                           remote->sent_frames.count + 1)) {
        return false;
    }
    if (frame->sent) {
        end_odd_records(frame);
        onr_seal_payload(&frame->packer);
    }
    onr_make_room(&frame->packer, HEADER_BITS + bits);
    put_header(frame);
    frame->sent = &ONR_QUEUE_AT(&remote->sent_frames, remote->sent_frames.count++);
    *frame->sent = (onr_sent_frame){.packet = frame->packer.packet, .tick = frame->sender->tick};
    frame->next_slot = 0;
    frame->is_in_odd_records = true;
    return true;
}

/* The client may not have the slot's anchor yet, so the record names it, and can be skipped. */
static void put_odd_head(framer *frame, const onr_record *record, const onr_slot *slot) {
    onr_writer *payload = &frame->packer.work->payload;
    onr_put(payload, 1, 1);
    onr_put_golomb(payload, record->slot - frame->next_slot, ONR_ODD_GAP_ORDER);
    put_ages(payload, record->ages);
    onr_put(payload, slot->unconfirmed > 0, 1);
    if (!slot->unconfirmed) return;
    onr_put_golomb(payload, frame->sender->tick - slot->anchor_tick, ONR_AGE_ORDER);
    onr_put_golomb(payload, record->bits, ONR_LENGTH_ORDER);
}

static bool put_record(framer *frame, const onr_record *record) {
    onr_remote *remote = frame->remote;
    onr_writer *payload = &frame->packer.work->payload;
    onr_slot *slot = &remote->slots.items[record->slot];
    size_t bits = record->bits + (record->is_odd ? ODD_RECORD_BITS : MAX_GAP_BITS);
    if ((!frame->sent || !onr_fits(&frame->packer, bits)) && !open_frame(frame, bits)) return false;
    size_t start = payload->bits;
    if (record->is_odd) {
        put_odd_head(frame, record, slot);
    } else {
        end_odd_records(frame);
        onr_put_golomb(payload, record->slot - frame->next_slot, frame->gap_order);
    }
    onr_put_copy(payload, &frame->sender->code_bits, record->first_bit, record->bits);
    if (frame->packer.work->profiler)
        onr_count_record(frame->sender, remote, record, frame->edition, payload->bits - start);
    frame->next_slot = record->slot + 1;
    slot->sent_tick = frame->sender->tick;
    frame->packer.work->registry->stats.updates_sent++;
    if (slot->unconfirmed) return true; /* its ack would not say whether it was skipped */
    ONR_QUEUE_AT(&remote->sent_slots, remote->sent_slots.count++) = record->slot;
    frame->sent->slot_count++;
    return true;
}

/* From the mean length of the gaps, which a few long ones do not sway. */
static uint32_t choose_gap_order(const onr_sender *sender) {
    uint32_t lengths = 0;
    uint32_t count = 0;
    uint32_t next_slot = 0;
    for (uint32_t i = 0; i < sender->records.count; i++) {
        const onr_record *record = &sender->records.items[i];
        if (record->is_odd || record->is_left_out) continue;
        lengths += onr_bit_length(record->slot - next_slot);
        next_slot = record->slot + 1;
        count++;
    }
    uint32_t order = count ? (lengths - ONR_MIN(lengths, count / 4)) / count : 0;
    return ONR_MIN(order, (1U << ONR_GAP_ORDER_BITS) - 1);
}

static void put_records(framer *frame) {
    const onr_sender *sender = frame->sender;
    onr_slot_queue *sent_slots = &frame->remote->sent_slots;
    if (!ONR_QUEUE_RESERVE(sender->work->heap, sent_slots,
                           sent_slots->count + sender->records.count)) {
        return;
    }
    frame->gap_order = choose_gap_order(sender);
    bool has_room = true;
    for (uint32_t i = 0; has_room && i < sender->records.count; i++) {
        const onr_record *record = &sender->records.items[i];
        if (record->is_odd && !record->is_left_out) has_room = put_record(frame, record);
    }
    for (uint32_t i = 0; has_room && i < sender->records.count; i++) {
        const onr_record *record = &sender->records.items[i];
        if (!record->is_odd && !record->is_left_out) has_room = put_record(frame, record);
    }
    end_odd_records(frame);
}

void onr_send_frame(onr_sender *sender, onr_remote *remote) {
    framer frame = {{.work = sender->work, .connection = &remote->connection},
                    .sender = sender,
                    .remote = remote};
    uint64_t bits = 0;
    if (remote->framed_tick < sender->tick && remote->connection.is_open) {
        frame.edition = settle_edition(sender, remote);
        count_deliveries(remote);
        frame.common = onr_gather_records(sender, remote, frame.edition);
        for (uint32_t i = 0; i < sender->records.count; i++)
            bits += onr_record_cost(&sender->records.items[i]);
    }
    uint32_t wanted = bits ? (uint32_t)ONR_MIN(bits / 8 + HEADER_BYTES, INT32_MAX) : 0;
    uint32_t granted = onr_begin_pass(&frame.packer, wanted);
    if (granted < wanted) onr_fit_records(sender, remote, granted);
    if (wanted > 0) put_records(&frame);
    onr_end_pass(&frame.packer);
}
