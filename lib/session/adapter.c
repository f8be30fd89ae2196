/* Judges the server's schema, and fits the client's receiver and level to it. */
#include "session/adapter.h"

#include "patch/differences.h"
#include "patch/digest.h"
#include "wire/joining.h"

void onr_close_adapter(onr_adapter *adapter) {
    onr_free(adapter->receiver->work->heap, adapter->digest, adapter->digest_size);
    adapter->digest = NULL;
    adapter->digest_size = 0;
}

static bool adopt_servers_level(const onr_adapter *adapter) {
    onr_workspace *work = adapter->receiver->work;
    return !work->translator || !adapter->digest ||
           onr_adopt_level(work->translator, work->registry->level,
                           onr_reader_of(adapter->digest, adapter->digest_size));
}

bool onr_adapt_level(onr_adapter *adapter) {
    const onr_workspace *work = adapter->receiver->work;
    if (work->translator) onr_disown_level_hash(work->registry->level);
    return adopt_servers_level(adapter);
}

bool onr_take_digest(onr_adapter *adapter, onr_reader *reader) {
    const onr_workspace *work = adapter->receiver->work;
    uint64_t hash = onr_level_hash(work->registry);
    size_t size = onr_reader_bits_left(reader) / 8;
    onr_close_adapter(adapter);
    adapter->digest = onr_alloc(work->heap, size);
    if (adapter->digest) {
        adapter->digest_size = size;
        onr_get_bytes(reader, adapter->digest, size);
    }
    if (!adapter->digest || !adopt_servers_level(adapter)) onr_drop_for_memory(adapter->connection);
    return onr_level_hash(work->registry) != hash;
}

static bool accepts_differences(const onr_adapter *adapter, const onr_translator *translator,
                                bool allows_patches) {
    onr_comparison comparison = {.sides = {"the server", "the client"}, .is_live = true};
    onr_find_differences(&translator->schemas, &comparison);
    const onrep_error *cause =
        allows_patches ? &comparison.first_refusal : &comparison.first_difference;
    if (allows_patches && cause->code == ONREP_OK) return true;
    onr_drop(adapter->connection, ONREP_REASON_SCHEMA, "%s",
             cause->code == ONREP_OK ? "the schemas' hashes differ" : cause->message);
    return false;
}

static void flush_lacks(const onr_adapter *adapter, onr_lacks *lacks, uint64_t next_word) {
    onr_workspace *work = adapter->receiver->work;
    if (lacks->bits) {
        onr_put_lacks(onr_begin_message(work, ONR_LACKS), lacks);
        onr_send_message(work, adapter->connection, ONR_PROMPT);
    }
    *lacks = (onr_lacks){.word = next_word};
}

static void send_lacks(const onr_adapter *adapter, const onr_translator *translator) {
    onr_lacks lacks = {0};
    for (uint32_t id = 0; id < translator->theirs->class_count; id++) {
        const onr_class_pair *pair = &translator->schemas.classes[id];
        const onr_class *theirs = pair->type[ONR_THEIRS];
        for (uint32_t i = 0; i < theirs->desc->rpc_count; i++) {
            uint32_t number = theirs->rpcs[i].number;
            if (pair->type[ONR_OURS] && pair->rpcs[i].rpc[ONR_OURS]) continue;
            if (number / 64 != lacks.word) flush_lacks(adapter, &lacks, number / 64);
            lacks.bits |= (uint64_t)1 << number % 64;
        }
    }
    flush_lacks(adapter, &lacks, 0);
}

bool onr_take_schema(onr_adapter *adapter, onr_reader *reader) {
    onr_workspace *work = adapter->receiver->work;
    onr_offer offer = onr_get_schema(reader);
    onrep_error error;
    onr_translator *translator =
        onr_translator_create(work->heap, work->registry->schema, offer.bytes, offer.size, &error);
    if (!translator && error.code != ONREP_ERROR_MEMORY) {
        onr_drop(adapter->connection, ONREP_REASON_SCHEMA,
                 "the server's schema differs, and cannot be read: %s", error.message);
        return false;
    }
    if (translator && !accepts_differences(adapter, translator, offer.allows_patches)) {
        onr_translator_destroy(translator);
        return false;
    }
    if (!translator || !onr_receive_through(adapter->receiver, translator) ||
        !onr_adapt_level(adapter)) {
        onr_drop_for_memory(adapter->connection);
        return false;
    }
    send_lacks(adapter, translator);
    return true;
}
