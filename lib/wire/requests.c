/*   ready   = is-ready level-hash?
 *   loading = count
 *   receipt = actor
 *   refusal = actor class rpc is-over-rate text-size text */
#include "wire/requests.h"

#include "base/text.h"
#include "codec/absolute.h"

void onr_put_readiness(onr_writer *message, onr_readiness readiness) {
    onr_put(message, readiness.is_ready, 1);
    onr_put(message, readiness.level_hash != 0, 1);
    if (readiness.level_hash) onr_put64(message, readiness.level_hash);
}

bool onr_get_readiness(onr_reader *reader, onr_readiness *readiness) {
    readiness->is_ready = onr_get(reader, 1);
    readiness->level_hash = onr_get(reader, 1) ? onr_get64(reader) : 0;
    return onr_reader_is_done(reader);
}

void onr_put_loading(onr_writer *message, uint64_t count) {
    onr_put_golomb(message, count, 0);
}

bool onr_get_loading(onr_reader *reader, uint64_t *count) {
    *count = onr_get_golomb(reader, 0);
    return onr_reader_is_done(reader);
}

void onr_put_receipt_request(onr_writer *message, onrep_actor actor) {
    onr_put_handle(message, actor);
}

bool onr_get_receipt_request(onr_reader *reader, onrep_actor *actor) {
    *actor = onr_get_handle(reader);
    return onr_reader_is_done(reader);
}

void onr_put_refusal(onr_writer *message, const onr_refusal *refusal) {
    size_t size = strlen(refusal->text);
    onr_put_handle(message, refusal->actor);
    onr_put_golomb(message, refusal->class_id, 0);
    onr_put_golomb(message, refusal->rpc, 0);
    onr_put(message, refusal->is_over_rate, 1);
    onr_put(message, size, 8);
    onr_put_bytes(message, refusal->text, size);
}

bool onr_get_refusal(onr_reader *reader, onr_refusal *refusal) {
    char sent[ONREP_MAX_TEXT_BYTES];
    refusal->actor = onr_get_handle(reader);
    uint64_t class_id = onr_get_golomb(reader, 0);
    uint64_t rpc = onr_get_golomb(reader, 0);
    refusal->is_over_rate = onr_get(reader, 1);
    size_t size = (size_t)onr_get(reader, 8);
    onr_get_bytes(reader, sent, size);
    if (!onr_reader_is_done(reader) || class_id > UINT32_MAX || rpc > UINT32_MAX) return false;
    refusal->class_id = (uint32_t)class_id;
    refusal->rpc = (uint32_t)rpc;
    onr_copy_printable(refusal->text, sizeof refusal->text, sent, size);
    return true;
}
