/* Finds a record's baseline in the history, and the lanes that its audience may see. */
#include "commit/encode.h"

#include "commit/describe.h"

_Static_assert((int)ONR_MAX_RECORD_BITS < (int)ONR_LONGEST_RECORD_BITS, "too long a record shows");

void onr_encoder_open(onr_encoder *encoder, onr_heap *heap, const onr_coder *coder, uint8_t mark) {
    *encoder = (onr_encoder){.coder = coder, .store = {.bits = {.heap = heap}, .mark = mark}};
}

void onr_encoder_close(onr_encoder *encoder) {
    if (encoder->store.bits.heap) onr_writer_release(&encoder->store.bits);
}

void onr_encoder_start(onr_encoder *encoder, uint64_t tick) {
    ONR_ASSERT(!encoder->used_bundles);
    encoder->tick = tick;
    encoder->newest_edition = onr_coder_newest(encoder->coder);
    onr_writer_rewind(&encoder->store.bits, 0);
}

onr_bundle *onr_open_bundle(onr_encoder *encoder, uint32_t place, const onr_class *type,
                            uint32_t edition) {
    const onr_book *book = onr_coder_book(encoder->coder, edition, type);
    onr_bundle *bundle = &encoder->bundles[place];
    if (bundle->count > 0 && bundle->book != book) onr_encode_bundle(bundle, &encoder->store);
    bundle->book = book;
    encoder->purposes[place] = onr_purpose_of(type, edition);
    encoder->used_bundles |= 1U << place;
    return bundle;
}

void onr_finish_records(onr_encoder *encoder) {
    for (; encoder->used_bundles; encoder->used_bundles &= encoder->used_bundles - 1) {
        uint32_t place = onr_lowest_bit(encoder->used_bundles);
        onr_encode_bundle(&encoder->bundles[place], &encoder->store);
        encoder->purposes[place] = 0;
    }
}

static ONR_NEVER_INLINE onr_packed encode_absolute(onr_encoder *encoder,
                                                   const onr_record_key *key) {
    size_t start = encoder->store.bits.bits;
    onr_field_set fields;
    onr_find_changed_fields(key->replica, key->audience, ONR_NEVER, fields);
    onr_put_absolute(&encoder->store.bits, onr_class_of(key->replica), fields,
                     onr_history_entry(&key->replica->history, 0), NULL);
    return onr_pack_record(&encoder->store, start);
}

bool onr_request_record(onr_encoder *encoder, const onr_record_key *key, onr_packed *record) {
    const onr_replica *replica = key->replica;
    if (key->baseline.ages.age == 0) {
        *record = encode_absolute(encoder, key);
        return true;
    }
    onr_basis basis = onr_basis_of(&replica->history, encoder->tick, key->baseline.ages);
    if (!basis.older) return false;
    /* They arrive while the rest of the bundle is gathered. */
    ONR_PREFETCH(basis.newer);
    ONR_PREFETCH(basis.newer + replica->history.stride - 1);
    ONR_PREFETCH(basis.older);
    ONR_PREFETCH(basis.older + replica->history.stride - 1);
    onr_bundle *bundle = onr_bundle_for(encoder, onr_class_of(replica), key->baseline.edition);
    bundle->requests[bundle->count++] = (onr_request){onr_history_entry(&replica->history, 0),
                                                      onr_filter_of(replica, key->audience),
                                                      basis.newer,
                                                      basis.older,
                                                      onr_aging_of(basis.age, basis.span),
                                                      record};
    onr_encode_if_ripe(encoder, bundle);
    return true;
}

void onr_learn_from_record(onr_coder *coder, uint64_t tick, const onr_record_key *key) {
    const onr_history *history = &key->replica->history;
    const onr_class *type = onr_class_of(key->replica);
    const uint8_t *filter = onr_filter_of(key->replica, key->audience);
    if (key->baseline.ages.age == 0 || !onr_coder_wants_sample(coder, type, filter)) return;
    onr_basis basis = onr_basis_of(history, tick, key->baseline.ages);
    onr_coder_sample(coder, type, &basis, onr_history_entry(history, 0), filter);
}

void onr_measure_record(const onr_encoder *encoder, const onr_record_key *key,
                        uint32_t *lane_bits) {
    const onr_history *history = &key->replica->history;
    onr_basis basis = onr_basis_of(history, encoder->tick, key->baseline.ages);
    onr_measure(encoder->coder, key->baseline.edition, onr_class_of(key->replica), &basis,
                onr_history_entry(history, 0), onr_filter_of(key->replica, key->audience),
                lane_bits);
}
