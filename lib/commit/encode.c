/* Finds a record's baseline in the history, and the lanes that its audience may see. */
#include "commit/encode.h"

#include "commit/describe.h"

bool onr_encoder_open(onr_encoder *encoder, onr_heap *heap, const onrep_schema *schema,
                      const onr_coder *coder) {
    *encoder = (onr_encoder){
        .coder = coder, .bits = {.heap = heap}, .filter_bytes = (schema->max_lanes + 7) / 8};
    encoder->filter = onr_alloc(heap, encoder->filter_bytes);
    return encoder->filter != NULL;
}

void onr_encoder_close(onr_encoder *encoder) {
    if (!encoder->bits.heap) return;
    onr_free(encoder->bits.heap, encoder->filter, encoder->filter_bytes);
    onr_writer_release(&encoder->bits);
}

void onr_encoder_start(onr_encoder *encoder, uint64_t tick) {
    encoder->tick = tick;
    onr_writer_rewind(&encoder->bits, 0);
}

/* A bit for each lane that the audience receives, or NULL for all. */
static const uint8_t *filter_of(onr_encoder *encoder, const onr_record_key *key) {
    const onr_replica *replica = key->replica;
    const onr_class *type = onr_class_of(replica);
    if (!replica->audience_ticks) return NULL;
    if (!replica->inactive) return type->audience_lanes[key->audience];
    memcpy(encoder->filter, type->audience_lanes[key->audience], (type->state.lane_count + 7) / 8);
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (field->is_blob || !onr_is_off(replica->inactive, field)) continue;
        for (uint32_t lane = field->first; lane < field->first + field->lane_count; lane++)
            encoder->filter[lane / 8] &= (uint8_t) ~(1U << lane % 8);
    }
    return encoder->filter;
}

/* Packs what has been written since `start`. A short record leaves the writer again. */
static onr_packed pack_record(onr_encoder *encoder, size_t start) {
    onr_writer *writer = &encoder->bits;
    uint64_t bits = ONR_MIN(writer->bits - start, UINT16_MAX);
    if (writer->has_failed || bits == 0) return 0;
    if (bits > ONR_MAX_PACKED_BITS)
        return encoder->mark | (uint64_t)start << ONR_LENGTH_BITS | bits;
    /* Only zeros follow the newest bits. */
    uint64_t word = onr_load64(writer->bytes + start / 8) >> start % 8;
    onr_writer_rewind(writer, start);
    return word << ONR_LENGTH_BITS | bits;
}

onr_packed onr_encode_record(onr_encoder *encoder, const onr_record_key *key) {
    const onr_history *history = &key->replica->history;
    const onr_class *type = onr_class_of(key->replica);
    const uint32_t *lanes = onr_history_entry(history, 0);
    size_t start = encoder->bits.bits;
    if (key->baseline.ages.age == 0) {
        onr_field_set fields;
        onr_find_changed_fields(key->replica, key->audience, ONR_NEVER, fields);
        onr_put_absolute(&encoder->bits, type, fields, lanes, NULL);
        return pack_record(encoder, start);
    }
    onr_basis basis = onr_basis_of(history, encoder->tick, key->baseline.ages);
    if (!basis.newer || !basis.older) return 0;
    onr_encode(encoder->coder, key->baseline.edition, type, &basis, lanes, filter_of(encoder, key),
               &encoder->bits);
    return pack_record(encoder, start);
}

void onr_put_packed(onr_writer *writer, const onr_encoder *encoder, onr_packed record) {
    uint32_t bits = onr_packed_bits(record);
    if (bits <= ONR_MAX_PACKED_BITS) {
        onr_put(writer, record >> ONR_LENGTH_BITS, bits);
    } else {
        onr_put_copy(writer, &encoder->bits, (size_t)((record ^ encoder->mark) >> ONR_LENGTH_BITS),
                     bits);
    }
}

void onr_learn_from_record(onr_coder *coder, onr_encoder *encoder, const onr_record_key *key) {
    const onr_history *history = &key->replica->history;
    const onr_class *type = onr_class_of(key->replica);
    const uint8_t *filter = filter_of(encoder, key);
    if (key->baseline.ages.age == 0 || !onr_coder_wants_sample(coder, type, filter)) return;
    onr_basis basis = onr_basis_of(history, encoder->tick, key->baseline.ages);
    onr_coder_sample(coder, type, &basis, onr_history_entry(history, 0), filter);
}

void onr_measure_record(onr_encoder *encoder, const onr_record_key *key, uint32_t *lane_bits) {
    const onr_history *history = &key->replica->history;
    onr_basis basis = onr_basis_of(history, encoder->tick, key->baseline.ages);
    onr_measure(encoder->coder, key->baseline.edition, onr_class_of(key->replica), &basis,
                onr_history_entry(history, 0), filter_of(encoder, key), lane_bits);
}
