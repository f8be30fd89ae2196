/* Packs records into payloads, and learns from their acks which ticks the client has.
 *
 *   payload = (1 call)* 0  1 tick edition ages gap-order  (1 odd-record)* 0  (gap record)*
 *
 * Each payload stands alone, so a slot becomes known whatever happens to the tick's other ones. */
#include "replicate/frame_writer.h"

#include "base/pen.h"
#include "replicate/records.h"
#include "replicate/slots.h"
#include "replicate/steady.h"

enum { HEADER_BITS = 128, HEADER_BYTES = 4, ODD_RECORD_BITS = 192, MAX_GAP_BITS = 64 };
enum { GAP_REVIEW_TICKS = 16, SMALL_FRAME_BITS = 256 };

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
    uint32_t payload_count, record_count;
    bool is_in_odd_records;
} framer;

void onr_spell_short_gaps(onr_sender *sender) {
    for (uint32_t order = 0; order < ONREP_COUNT(sender->short_gaps); order++) {
        for (uint32_t gap = 0; gap < ONR_SHORT_GAPS; gap++) {
            uint8_t bytes[32];
            onr_writer code = {.bytes = bytes, .capacity = sizeof bytes};
            onr_put_golomb(&code, gap, order);
            sender->short_gaps[order][gap] = (uint32_t)(onr_load64(bytes) << 8 | code.bits);
        }
    }
}

void onr_frame_delivered(onr_remote *remote, uint64_t packet) {
    for (uint32_t i = 0; i < remote->sent_frames.count; i++) {
        onr_sent_frame *sent = &ONR_QUEUE_AT(&remote->sent_frames, i);
        if (sent->packet < packet) continue;
        if (sent->packet > packet) return;
        sent->is_delivered = true;
        remote->acked_tick = ONR_MAX(remote->acked_tick, sent->tick);
        onr_count_payload(remote, sent->tick);
        return;
    }
}

static void count_delivery(const onr_remote *remote, onr_sent_frame *sent, uint32_t first) {
    onr_slot_queue indexes = remote->sent_slots;
    onr_slot *slots = remote->slots.items;
    uint64_t tick = sent->tick;
    for (uint32_t k = first, end = first + sent->slot_count; k < end; k++) {
        onr_slot *slot = &slots[ONR_QUEUE_AT(&indexes, k)];
        /* Or else the record was for an earlier anchor, or actor. */
        if (tick > slot->anchor_tick)
            onr_learn_ticks(&slot->known_tick, &slot->known_bits, tick, 1);
    }
    sent->is_counted = true;
}

static void count_deliveries(onr_remote *remote) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < remote->sent_frames.count; i++) {
        onr_sent_frame *sent = &ONR_QUEUE_AT(&remote->sent_frames, i);
        if (sent->is_delivered && !sent->is_counted) count_delivery(remote, sent, first);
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
    return onr_usable_edition(sender, remote);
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
    frame->payload_count++;
    return true;
}

/* False when memory runs out. */
static bool make_room(framer *frame, size_t bits) {
    return (frame->sent && onr_fits(&frame->packer, bits)) || open_frame(frame, bits);
}

/* For a slot that is awake. */
static void note_sent(framer *frame, uint32_t index) {
    onr_remote *remote = frame->remote;
    onr_slot *slot = &remote->slots.items[index];
    if (slot->unconfirmed) { /* its ack would not say whether it was skipped */
        slot->sent_tick = frame->sender->tick;
        return;
    }
    onr_extend_run(remote, index, frame->sender->tick);
    ONR_QUEUE_AT(&remote->sent_slots, remote->sent_slots.count++) = index;
    frame->sent->slot_count++;
}

/* Ends a record whose head began at bit `start`. */
static void put_body(framer *frame, uint32_t index, onr_packed record, onr_ages ages,
                     size_t start) {
    onr_writer *payload = &frame->packer.work->payload;
    uint32_t bits = onr_packed_bits(record);
    if (bits <= ONR_MAX_PACKED_BITS) {
        onr_put(payload, record >> ONR_LENGTH_BITS, bits);
    } else {
        onr_put_copy(payload, &frame->sender->code_bits, (size_t)(record >> ONR_LENGTH_BITS), bits);
    }
    if (frame->packer.work->profiler) {
        onr_count_record(frame->sender, frame->remote, index, (onr_recipe){ages, frame->edition},
                         payload->bits - start);
    }
    frame->next_slot = index + 1;
    frame->record_count++;
}

/* The client may not have the slot's anchor yet, so the record names it, and can be skipped. */
static bool put_odd_record(framer *frame, const onr_record *record) {
    onr_writer *payload = &frame->packer.work->payload;
    const onr_slot *slot = &frame->remote->slots.items[record->slot];
    if (!make_room(frame, onr_packed_bits(record->packed) + ODD_RECORD_BITS)) return false;
    size_t start = payload->bits;
    onr_put(payload, 1, 1);
    onr_put_golomb(payload, record->slot - frame->next_slot, ONR_ODD_GAP_ORDER);
    put_ages(payload, record->ages);
    onr_put(payload, slot->unconfirmed > 0, 1);
    if (slot->unconfirmed) {
        onr_put_golomb(payload, frame->sender->tick - slot->anchor_tick, ONR_AGE_ORDER);
        onr_put_golomb(payload, onr_packed_bits(record->packed), ONR_LENGTH_ORDER);
    }
    put_body(frame, record->slot, record->packed, record->ages, start);
    note_sent(frame, record->slot);
    return true;
}

static bool put_record(framer *frame, uint32_t index) {
    onr_packed record = frame->sender->by_slot.items[index];
    if (!make_room(frame, onr_packed_bits(record) + MAX_GAP_BITS)) return false;
    end_odd_records(frame);
    size_t start = frame->packer.work->payload.bits;
    onr_put_golomb(&frame->packer.work->payload, index - frame->next_slot, frame->gap_order);
    put_body(frame, index, record, frame->common, start);
    return true;
}

/* Does what put_record does, with no call, for the slots in `bits` for as long as each fits in one
 * word with its gap, and in the open frame. Returns the slots that are left. */
static uint64_t put_short_records(framer *frame, uint32_t first, uint64_t bits) {
    if (!frame->sent || frame->is_in_odd_records || frame->packer.work->profiler) return bits;
    onr_writer *payload = &frame->packer.work->payload;
    const onr_packed *by_slot = frame->sender->by_slot.items + first;
    const uint8_t *limit = payload->bytes + frame->packer.room - ONR_MIN(frame->packer.room, 8);
    const uint32_t *gaps = frame->sender->short_gaps[frame->gap_order];
    /* The slot that a gap of 0 names, counted from `first`: it wraps if it lies before. */
    uint32_t next = frame->next_slot - first, count = 0;
    if (onr_lowest_bit(bits) - next >= ONR_SHORT_GAPS) return bits;
    onr_pen pen = onr_pen_take(payload);
    for (; bits && pen.at < limit; bits &= bits - 1, count++) {
        uint32_t index = onr_lowest_bit(bits), gap = gaps[index - next];
        onr_packed record = by_slot[index];
        uint32_t length = onr_packed_bits(record) + (uint8_t)gap;
        if (length > ONR_MAX_PACKED_BITS) break;
        onr_pen_put(&pen, record >> ONR_LENGTH_BITS << (uint8_t)gap | gap >> 8, length);
        next = index + 1;
    }
    onr_pen_return(pen, payload);
    frame->next_slot = first + next;
    frame->record_count += count;
    return bits;
}

/* Writes the chosen records of one word of slots. */
static bool put_word(framer *frame, uint32_t at) {
    uint64_t awake = ~frame->remote->words.items[at].steady;
    for (uint64_t bits = frame->sender->chosen.items[at], left; bits; bits = left) {
        left = put_short_records(frame, at * 64, bits);
        if (left == bits) {
            if (!put_record(frame, at * 64 + onr_lowest_bit(bits))) return false;
            left &= left - 1;
        }
        for (uint64_t sent = (bits ^ left) & awake; sent; sent &= sent - 1)
            note_sent(frame, at * 64 + onr_lowest_bit(sent));
    }
    return true;
}

/* From the mean length of the gaps, which a few long ones do not sway. */
static uint32_t choose_gap_order(const onr_sender *sender, const onr_remote *remote) {
    uint32_t lengths = 0;
    uint32_t count = 0;
    uint32_t next_slot = 0;
    ONR_EACH_DIRTY_WORD(at, remote) {
        for (uint64_t bits = sender->chosen.items[at]; bits; bits &= bits - 1, count++) {
            uint32_t index = at * 64 + onr_lowest_bit(bits);
            lengths += onr_bit_length(index - next_slot);
            next_slot = index + 1;
        }
    }
    uint32_t order = count ? (lengths - ONR_MIN(lengths, count / 4)) / count : 0;
    return ONR_MIN(order, (1U << ONR_GAP_ORDER_BITS) - 1);
}

static void choose_plain_records(onr_sender *sender) {
    for (uint32_t i = 0; i < sender->records.count; i++) {
        const onr_record *record = &sender->records.items[i];
        if (record->is_odd || record->is_left_out) continue;
        sender->chosen.items[record->slot / 64] |= (uint64_t)1 << record->slot % 64;
        sender->by_slot.items[record->slot] = record->packed;
    }
}

static void put_records(framer *frame, uint64_t cost) {
    onr_sender *sender = frame->sender;
    onr_remote *remote = frame->remote;
    if (!ONR_QUEUE_RESERVE(sender->work->heap, &remote->sent_slots,
                           remote->sent_slots.count + sender->records.count)) {
        return;
    }
    choose_plain_records(sender);
    /* The gaps of a big frame are much alike from tick to tick. */
    if (cost < SMALL_FRAME_BITS || sender->tick % GAP_REVIEW_TICKS == 0)
        remote->gap_order = choose_gap_order(sender, remote);
    frame->gap_order = remote->gap_order;
    bool has_room = true;
    for (uint32_t i = 0; has_room && i < sender->records.count; i++) {
        const onr_record *record = &sender->records.items[i];
        if (record->is_odd && !record->is_left_out) has_room = put_odd_record(frame, record);
    }
    ONR_EACH_DIRTY_WORD(at, remote) has_room = has_room && put_word(frame, at);
    end_odd_records(frame);
    onr_expect_payloads(remote, sender->tick, has_room ? frame->payload_count : 0);
    sender->work->registry->stats.updates_sent += frame->record_count;
}

void onr_send_frame(onr_sender *sender, onr_remote *remote) {
    framer frame = {{.work = sender->work, .connection = &remote->connection},
                    .sender = sender,
                    .remote = remote};
    onr_harvest harvest = {0};
    if (remote->framed_tick < sender->tick && remote->connection.is_open) {
        frame.edition = settle_edition(sender, remote);
        count_deliveries(remote);
        harvest = onr_gather_records(sender, remote, frame.edition);
        frame.common = harvest.common;
    }
    uint32_t wanted =
        harvest.cost ? (uint32_t)ONR_MIN(harvest.cost / 8 + HEADER_BYTES, INT32_MAX) : 0;
    uint32_t granted = onr_begin_pass(&frame.packer, wanted);
    if (granted < wanted) onr_fit_records(sender, remote, granted);
    if (wanted > 0) put_records(&frame, harvest.cost);
    remote->steady_tick = remote->framed_tick;
    onr_end_pass(&frame.packer);
}
