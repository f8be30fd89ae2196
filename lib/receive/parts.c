/* Collects each channel's parts. */
#include "receive/parts.h"

static bool add_part(onr_receiver *receiver, onr_channel *channel, onr_reader *reader,
                     size_t size) {
    onr_writer *bytes = &channel->bytes;
    size_t most = onr_max_message_bytes(receiver->work);
    if (onr_coded_schema(receiver)->has_collections) most += ONREP_MAX_COLLECTION_BYTES;
    if (size == 0 || onr_writer_size(bytes) + size > most) {
        onr_fault_malformed(receiver, ONR_PART);
        return false;
    }
    bytes->heap = receiver->work->heap;
    if (!onr_writer_reserve(bytes, size)) {
        onr_fault_for_memory(receiver);
        return false;
    }
    if (bytes->bits == 0) channel->base_tick = receiver->base_tick;
    onr_get_bytes(reader, bytes->bytes + onr_writer_size(bytes), size);
    bytes->bits += size * 8;
    return true;
}

onr_message onr_assemble_message(onr_receiver *receiver, const uint8_t *bytes, size_t size) {
    onr_reader reader = onr_reader_of(bytes, size);
    if (receiver->assembled.bytes) onr_writer_release(&receiver->assembled);
    receiver->message_count++;
    if (onr_get_kind(&reader) != ONR_PART)
        return (onr_message){bytes, size, receiver->base_tick, false};
    onr_part part = onr_get_part(&reader);
    onr_channel *channel = &receiver->channels[part.channel];
    if (!add_part(receiver, channel, &reader, part.size) || !part.is_last) return (onr_message){0};
    receiver->assembled = channel->bytes;
    channel->bytes = (onr_writer){0};
    return (onr_message){receiver->assembled.bytes, onr_writer_size(&receiver->assembled),
                         channel->base_tick, true};
}
