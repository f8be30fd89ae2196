/* The schema and the level's digest are each written once, since any stranger can ask for them. */
#include "session/offer.h"

#include "patch/digest.h"
#include "schema/stored.h"
#include "wire/joining.h"

/* Leaves no bytes if they are too many. False when memory runs out. */
static bool prepare_schema_bytes(onr_server *server) {
    const onrep_schema *schema = server->context->registry->schema;
    if (!server->schema_size) server->schema_size = onr_write_schema(schema, NULL, 0);
    if (server->schema_bytes || server->schema_size > ONR_MAX_SENT_SCHEMA_BYTES) return true;
    server->schema_bytes = onr_alloc(server->context->heap, (size_t)server->schema_size);
    if (!server->schema_bytes) return false;
    onr_write_schema(schema, server->schema_bytes, (size_t)server->schema_size);
    return true;
}

static void send_digest(onr_session *session) {
    const onr_context *context = session->server->context;
    const onr_registry *registry = context->registry;
    onr_writer *digest = &session->server->digest;
    if (!session->is_patched || !registry->level) return;
    if (digest->bits == 0 || digest->has_failed) {
        digest->heap = context->heap;
        onr_writer_rewind(digest, 0);
        onr_put_digest(digest, registry->schema, registry->level);
    }
    if (digest->has_failed) {
        onr_drop_for_memory(onr_session_connection(session));
        return;
    }
    onr_put_bytes(onr_begin_message(context->work, ONR_DIGEST), digest->bytes,
                  onr_writer_size(digest));
    onr_send_message(context->work, onr_session_connection(session), ONR_PROMPT);
}

void onr_offer_schema(onr_session *session) {
    onr_server *server = session->server;
    const onr_context *context = server->context;
    if (session->stage == ONR_COMPARING) {
        onr_refuse_session(session, ONREP_REASON_SCHEMA, "the schemas' hashes differ");
    } else if (!prepare_schema_bytes(server)) {
        onr_refuse_session(session, ONREP_REASON_MEMORY, NULL);
    } else if (!server->schema_bytes) {
        onr_refuse_session(session, ONREP_REASON_SCHEMA,
                           "the schemas differ, and the server's is over 16 MiB, too big to send");
    } else {
        session->stage = ONR_COMPARING;
        session->deadline = context->work->now + onr_time_of(context->settings->timeout);
        session->is_patched = context->settings->flags & ONREP_WORLD_ALLOW_PATCHES;
        send_digest(session);
        onr_offer offer = {session->is_patched, server->schema_bytes, (size_t)server->schema_size};
        onr_put_schema(onr_begin_message(context->work, ONR_SCHEMA), &offer);
        onr_send_message(context->work, onr_session_connection(session), ONR_PROMPT);
    }
}

void onr_take_lacks(onr_session *session, onr_reader *reader) {
    const onr_context *context = session->server->context;
    size_t size = onr_rpc_set_bytes(context->registry->schema);
    onr_peer *peer = onr_session_peer(session);
    onr_lacks lacks;
    if (!onr_get_lacks(reader, &lacks) || lacks.word >= size / sizeof lacks.bits) {
        onr_drop_malformed(onr_session_connection(session), ONR_LACKS);
        return;
    }
    if (!peer->lacked_rpcs) peer->lacked_rpcs = onr_alloc_zeroed(context->heap, size);
    if (peer->lacked_rpcs) {
        peer->lacked_rpcs[lacks.word] = lacks.bits;
    } else {
        onr_drop_for_memory(onr_session_connection(session));
    }
}

void onr_offer_level(onr_server *server) {
    onr_writer_rewind(&server->digest, 0);
    for (onr_node *node = server->sessions.first; node; node = node->next)
        send_digest(onr_session_at(node));
}

void onr_release_offers(onr_server *server) {
    if (server->digest.heap) onr_writer_release(&server->digest);
    onr_free(server->context->heap, server->schema_bytes, (size_t)server->schema_size);
}
