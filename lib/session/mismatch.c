/* Sends the server's schema, and compares it with the client's. */
#include "session/mismatch.h"

#include "patch/differences.h"
#include "schema/stored.h"
#include "wire/joining.h"

/* The memory that a server's schema may take on a client, beyond twice that of the client's own. */
enum { SPARE_SCHEMA_BYTES = 64 << 20 };

/* It is written once, since any stranger can ask for it. False when memory runs out. */
static bool prepare_schema_bytes(onr_server *server) {
    const onrep_schema *schema = server->context->registry->schema;
    if (!server->schema_size) server->schema_size = onr_write_schema(schema, NULL, 0);
    if (server->schema_bytes || server->schema_size > ONR_MAX_SENT_SCHEMA_BYTES) return true;
    server->schema_bytes = onr_alloc(server->context->heap, (size_t)server->schema_size);
    if (!server->schema_bytes) return false;
    onr_write_schema(schema, server->schema_bytes, (size_t)server->schema_size);
    return true;
}

void onr_offer_schema(onr_session *session) {
    onr_server *server = session->server;
    onr_workspace *work = server->context->work;
    if (!prepare_schema_bytes(server)) {
        onr_refuse_session(session, ONREP_REASON_MEMORY, NULL);
        return;
    }
    if (!server->schema_bytes) {
        onr_refuse_session(session, ONREP_REASON_SCHEMA,
                           "the schemas differ, and the server's is over 16 MiB, too big to send");
        return;
    }
    session->stage = ONR_COMPARING;
    onr_put_schema(onr_begin_message(work, ONR_SCHEMA),
                   &(onr_offer){server->schema_bytes, (size_t)server->schema_size});
    onr_send_message(work, onr_session_connection(session), ONR_PROMPT);
}

static void drop_for_schema(onr_connection *connection, const char *start,
                            const onrep_error *error) {
    if (error->code == ONREP_ERROR_MEMORY) {
        onr_drop_for_memory(connection);
    } else {
        onr_drop(connection, ONREP_REASON_SCHEMA, "%s%s", start, error->message);
    }
}

void onr_take_schema(onr_context *context, onr_connection *connection, onr_reader *reader) {
    const onrep_schema *ours = context->registry->schema;
    onr_offer offer = onr_get_schema(reader);
    onrep_error error;
    onrep_schema *theirs = onr_read_schema(offer.bytes, offer.size, &context->heap->allocator,
                                           SPARE_SCHEMA_BYTES + 2 * ours->arena.used, &error);
    onr_schema_pair schemas = {0};
    if (theirs && onr_pair_schemas(&schemas, context->heap, theirs, ours, &error) == ONREP_OK) {
        onr_comparison comparison = {.sides = {"the server", "the client"}, .is_live = true};
        onr_find_differences(&schemas, &comparison);
        onr_fail(&comparison.first_difference, ONREP_ERROR_SCHEMA, "%s",
                 comparison.first_difference.code ? comparison.first_difference.message
                                                  : "the schemas' hashes differ");
        drop_for_schema(connection, "", &comparison.first_difference);
    } else {
        drop_for_schema(connection, "the server's schema differs, and cannot be read: ", &error);
    }
    onr_release_pairs(&schemas);
    onrep_schema_destroy(theirs);
}
