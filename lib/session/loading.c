/* Counts changes of level at both ends, and sets the link's timeout by them. */
#include "session/loading.h"

#include "actors/events.h"
#include "wire/requests.h"

static void choose_timeout(const onr_context *context, const onr_connection *connection,
                           const onr_loading *loading) {
    const onrep_world_desc *settings = context->settings;
    bool is_loading = loading->is_peer_unready || loading->ended < loading->begun;
    double seconds =
        is_loading ? ONR_MAX(settings->loading_timeout, settings->timeout) : settings->timeout;
    if (connection->link) onr_link_set_timeout(connection->link, onr_time_of(seconds));
}

void onr_set_peer_unready(const onr_context *context, onr_connection *connection,
                          onr_loading *loading, bool is_unready) {
    loading->is_peer_unready = is_unready;
    choose_timeout(context, connection, loading);
}

void onr_begin_loading(const onr_context *context, onr_connection *connection,
                       onr_loading *loading) {
    if (!connection->is_open) return;
    onr_put_loading(onr_begin_message(context->work, ONR_LOADING), ++loading->begun);
    /* The server may send once more, and then fall silent. */
    onr_send_message(context->work, connection, ONR_VITAL);
    choose_timeout(context, connection, loading);
}

static bool pass_marker(onr_registry *registry, onr_task *task) {
    (void)registry;
    (void)task;
    return false;
}

void onr_take_loading(const onr_context *context, onr_connection *connection, onr_loading *loading,
                      onr_reader *reader) {
    static const onr_task_type marker_task = {.run = pass_marker};
    onr_list *inbox = &context->registry->events.inbox;
    bool is_server = context->registry->is_server;
    uint64_t count;
    if (!onr_get_loading(reader, &count) ||
        (is_server ? count <= loading->ended || count > loading->begun
                   : count != loading->begun + 1)) {
        onr_drop_malformed(connection, ONR_LOADING);
        return;
    }
    if (is_server) {
        loading->ended = count;
    } else {
        loading->begun = count;
        if (loading->marker.type) onr_list_remove(inbox, &loading->marker.node);
        onr_queue(inbox, &loading->marker, &marker_task);
    }
    choose_timeout(context, connection, loading);
}

void onr_end_loading(const onr_context *context, onr_connection *connection, onr_loading *loading) {
    /* While the marker waits, this SYNCED is of the level before. */
    if (loading->ended == loading->begun || loading->marker.type || !connection->is_open) return;
    loading->ended = loading->begun;
    onr_put_loading(onr_begin_message(context->work, ONR_LOADING), loading->ended);
    onr_send_message(context->work, connection, ONR_PROMPT);
    choose_timeout(context, connection, loading);
}
