/* The traffic profile as a table of text. */
#include <stdlib.h>

#include "base/text.h"
#include "world/checks.h"
#include "world/profile.h"

typedef struct table {
    onr_text text;
    const onrep_profile *profile;
} table;

typedef struct peer_line {
    onrep_peer peer;
    onr_cell sent;
} peer_line;

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

static void append_figures(table *out, onr_cell cell) {
    double bits = (double)cell.bits;
    onr_append(&out->text, "%12.0f %10.0f %5.1f%% %10llu %10.1f  ", bits / 8,
               ratio(bits / 8, out->profile->seconds),
               100 * ratio(bits, (double)out->profile->bits), (unsigned long long)cell.count,
               ratio(bits, (double)cell.count));
}

static void append_row(table *out, const onrep_schema *schema, const onrep_profile_row *row) {
    static const char *const kinds[] = {[ONREP_PROFILE_SPAWNS] = "spawns",
                                        [ONREP_PROFILE_UPDATES] = "updates",
                                        [ONREP_PROFILE_DESPAWNS] = "despawns"};
    append_figures(out, (onr_cell){row->bits, row->count});
    if (row->kind == ONREP_PROFILE_OVERHEAD) {
        onr_append(&out->text, "overhead\n");
        return;
    }
    const onr_class *type = &schema->classes[row->class_id];
    if (row->kind == ONREP_PROFILE_FIELD) {
        onr_append(&out->text, "%s.%s\n", type->desc->name,
                   type->state.fields[row->index].desc->name);
    } else if (row->kind == ONREP_PROFILE_RPC) {
        onr_append(&out->text, "%s.%s()\n", type->desc->name, type->rpcs[row->index].desc->name);
    } else {
        onr_append(&out->text, "%s %s\n", type->desc->name, kinds[row->kind]);
    }
}

static int compare_peers(const void *a, const void *b) {
    const peer_line *first = a;
    const peer_line *second = b;
    if (first->sent.bits != second->sent.bits) return first->sent.bits > second->sent.bits ? -1 : 1;
    return (first->peer > second->peer) - (first->peer < second->peer);
}

/* A peer goes by the number that the log gives it. False when memory runs out. */
static bool append_peers(table *out, onrep_world *world) {
    size_t size = world->registry.peers.entries.count * sizeof(peer_line);
    peer_line *lines = onr_alloc(&world->heap, size);
    size_t count = 0;
    if (!lines) return false;
    onr_close_watcher_gaps(&world->server->sender.sight);
    for (uint32_t place = 0; place < onr_remote_count(&world->server->sender); place++) {
        const onr_remote *remote = onr_remote_at(&world->server->sender, place);
        const onr_tally *tally = &remote->connection.tally;
        lines[count++] = (peer_line){remote->watcher.viewer.peer.handle,
                                     {(tally->end.bytes - tally->start.bytes) * 8,
                                      tally->end.datagrams - tally->start.datagrams}};
    }
    qsort(lines, count, sizeof *lines, compare_peers);
    if (count > 0) onr_append(&out->text, "\n");
    for (size_t i = 0; i < count; i++) {
        append_figures(out, lines[i].sent);
        onr_append(&out->text, "peer %u\n", onr_index_of(lines[i].peer));
    }
    onr_free(&world->heap, lines, size);
    return true;
}

/* False when memory runs out. */
static bool append_table(table *out, onrep_world *world, onrep_peer peer) {
    onr_append(&out->text, "%.0f bytes sent in %.1f seconds\n", (double)out->profile->bits / 8,
               out->profile->seconds);
    onr_append(&out->text, "%12s %10s %6s %10s %10s  %s\n", "bytes", "bytes/s", "share", "count",
               "bits each", "what");
    for (uint32_t i = 0; i < out->profile->row_count; i++)
        append_row(out, world->registry.schema, &world->profile->rows.items[i]);
    return peer || !world->server || append_peers(out, world);
}

const char *onrep_format_profile(onrep_world *world, onrep_peer peer) {
    table out = {.profile = onr_sum_profile(world, peer, __func__)};
    if (!out.profile) return NULL;
    onr_profile *profile = world->profile;
    /* The first pass only measures. */
    if (append_table(&out, world, peer) &&
        ONR_RESERVE(&world->heap, &profile->table, out.text.length + 1)) {
        out.text = (onr_text){profile->table.items, profile->table.capacity, 0};
        if (append_table(&out, world, peer)) return profile->table.items;
    }
    onr_refuse_memory(world, __func__);
    return NULL;
}
