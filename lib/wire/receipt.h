/* The server's answers that tell a client how far it has got: RECEIPT and SYNCED. */
#ifndef ONR_WIRE_RECEIPT_H
#define ONR_WIRE_RECEIPT_H

#include "codec/absolute.h"
#include "wire/wire.h"

/* The predictions on its actor that a receipt ends. */
typedef enum onr_receipt_scope {
    ONR_ENDS_ALL,
    ONR_ENDS_UNSTREAMED, /* a later STREAMED message ends those of the streamed fields */
    ONR_ENDS_NONE,       /* the actor's despawn is on its way, and ends them */
    ONR_RECEIPT_SCOPES
} onr_receipt_scope;

typedef struct onr_receipt {
    onrep_actor actor;
    onr_receipt_scope scope;
} onr_receipt;

static inline void onr_put_receipt(onr_writer *writer, onr_receipt receipt) {
    onr_put_kind(writer, ONR_RECEIPT);
    onr_put_handle(writer, receipt.actor);
    onr_put_golomb(writer, receipt.scope, 0);
}

static inline onr_receipt onr_get_receipt(onr_reader *reader) {
    onrep_actor actor = onr_get_handle(reader);
    uint64_t scope = onr_get_golomb(reader, 0);
    if (scope >= ONR_RECEIPT_SCOPES) onr_reader_fail(reader);
    return (onr_receipt){actor, (onr_receipt_scope)ONR_MIN(scope, ONR_ENDS_NONE)};
}

/* `ready_count` is the number of READY messages before the one that this answers. */
static inline void onr_put_synced(onr_writer *writer, uint64_t ready_count) {
    onr_put_kind(writer, ONR_SYNCED);
    onr_put_golomb(writer, ready_count, 0);
}

static inline uint64_t onr_get_synced(onr_reader *reader) {
    return onr_get_golomb(reader, 0);
}

#endif
