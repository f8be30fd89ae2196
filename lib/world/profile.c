/* Starts and stops the traffic profile, and turns its tallies into rows. */
#include "world/profile.h"

#include <stdlib.h>

#include "world/checks.h"

void onr_free_profile(onrep_world *world, onr_profile *profile) {
    if (!profile) return;
    onr_profiler_close(&profile->profiler, world->registry.schema);
    ONR_RELEASE(&world->heap, &profile->rows);
    ONR_RELEASE(&world->heap, &profile->table);
    onr_free(&world->heap, profile, sizeof *profile);
}

/* It has room for every row, so that reading it cannot fail. */
static onr_profile *create_profile(onrep_world *world) {
    onr_profile *profile = onr_alloc_zeroed(&world->heap, sizeof *profile);
    if (!profile) return NULL;
    if (onr_profiler_open(&profile->profiler, &world->heap, world->registry.schema) &&
        ONR_RESERVE(&world->heap, &profile->rows, profile->profiler.total.cell_count + 1)) {
        return profile;
    }
    onr_free_profile(world, profile);
    return NULL;
}

static void restart_tally(onrep_world *world, onr_connection *connection) {
    onr_tally_close(&world->heap, &connection->tally);
    connection->tally.start = connection->tally.end = onr_traffic_of(connection);
}

static void catch_up_profile(onrep_world *world) {
    const onrep_world_stats *stats = &world->registry.stats;
    if (!world->work.profiler) return;
    world->profile->end = world->work.now;
    world->work.profiler->total.end = (onr_traffic){stats->bytes_sent, stats->datagrams_sent};
}

onrep_result onrep_start_profile(onrep_world *world) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    onr_profile *profile = create_profile(world);
    if (!profile) return onr_refuse_memory(world, __func__);
    onr_free_profile(world, world->profile);
    world->profile = profile;
    world->work.profiler = &profile->profiler;
    catch_up_profile(world);
    profile->start = profile->end;
    profile->profiler.total.start = profile->profiler.total.end;
    if (world->client) restart_tally(world, &world->client->connection);
    for (onr_node *node = world->server ? world->server->sessions.first : NULL; node;
         node = node->next) {
        restart_tally(world, onr_session_connection(onr_session_at(node)));
    }
    return ONREP_OK;
}

static bool need_profile(onrep_world *world, const char *function) {
    if (world && !world->profile)
        onr_refuse(world, ONREP_ERROR_STATE, "%s: call onrep_start_profile first", function);
    return world && world->profile;
}

onrep_result onrep_stop_profile(onrep_world *world) {
    if (!need_profile(world, __func__)) return onr_failure(world);
    catch_up_profile(world);
    world->work.profiler = NULL;
    return ONREP_OK;
}

static void add_row(onr_profile *profile, onrep_profile_row row, onr_cell cell) {
    if (cell.bits == 0 && cell.count == 0) return;
    row.size = sizeof row;
    row.bits = cell.bits;
    row.count = cell.count;
    profile->rows.items[profile->rows.count++] = row;
    profile->summary.bits += cell.bits;
}

static void add_class_rows(onr_profile *profile, const onr_class *type, const onr_cell *cells) {
    static const uint32_t kinds[ONR_CELL_FIELDS] = {[ONR_CELL_SPAWNS] = ONREP_PROFILE_SPAWNS,
                                                    [ONR_CELL_UPDATES] = ONREP_PROFILE_UPDATES,
                                                    [ONR_CELL_DESPAWNS] = ONREP_PROFILE_DESPAWNS};
    onrep_profile_row row = {.class_id = type->id, .index = ONREP_NO_INDEX};
    for (uint32_t cell = 0; cell < ONR_CELL_FIELDS; cell++) {
        row.kind = kinds[cell];
        add_row(profile, row, cells[cell]);
    }
    row.kind = ONREP_PROFILE_FIELD;
    for (row.index = 0; row.index < type->state.field_count; row.index++)
        add_row(profile, row, cells[ONR_CELL_FIELDS + row.index]);
    row.kind = ONREP_PROFILE_RPC;
    for (row.index = 0; row.index < type->desc->rpc_count; row.index++)
        add_row(profile, row, cells[onr_rpc_cell(type, row.index)]);
}

static void add_overhead(onr_profile *profile, const onr_tally *tally) {
    uint64_t sent = (tally->end.bytes - tally->start.bytes) * 8;
    onrep_profile_row row = {
        .kind = ONREP_PROFILE_OVERHEAD, .class_id = ONREP_NO_INDEX, .index = ONREP_NO_INDEX};
    add_row(profile, row,
            (onr_cell){sent - ONR_MIN(sent, profile->summary.bits),
                       tally->end.datagrams - tally->start.datagrams});
}

/* No two rows are equal, so that their order is the same on every platform. */
static int compare_rows(const void *a, const void *b) {
    const onrep_profile_row *first = a;
    const onrep_profile_row *second = b;
    if (first->bits != second->bits) return first->bits > second->bits ? -1 : 1;
    if (first->class_id != second->class_id) return first->class_id < second->class_id ? -1 : 1;
    if (first->kind != second->kind) return first->kind < second->kind ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

static const onr_tally *need_tally(onrep_world *world, onrep_peer handle, const char *function) {
    if (!need_profile(world, function)) return NULL;
    if (!handle) return &world->profile->profiler.total;
    const onr_peer *peer = onr_need_peer(world, handle, function);
    if (!peer) return NULL;
    return world->client ? &world->client->connection.tally
                         : &onr_as_remote(&world->registry, peer)->connection.tally;
}

const onrep_profile *onr_sum_profile(onrep_world *world, onrep_peer peer, const char *function) {
    const onr_tally *tally = need_tally(world, peer, function);
    if (!tally) return NULL;
    const onrep_schema *schema = world->registry.schema;
    onr_profile *profile = world->profile;
    catch_up_profile(world);
    profile->rows.count = 0;
    profile->summary = (onrep_profile){.size = sizeof profile->summary,
                                       .seconds = onr_seconds_of(profile->end - profile->start)};
    for (uint32_t id = 0; tally->cells && id < schema->class_count; id++)
        add_class_rows(profile, &schema->classes[id],
                       tally->cells + profile->profiler.first_cells[id]);
    add_overhead(profile, tally);
    qsort(profile->rows.items, profile->rows.count, sizeof(onrep_profile_row), compare_rows);
    profile->summary.row_count = profile->rows.count;
    return &profile->summary;
}

const onrep_profile *onrep_get_profile(onrep_world *world, onrep_peer peer) {
    return onr_sum_profile(world, peer, __func__);
}

const onrep_profile_row *onrep_get_profile_row(onrep_world *world, uint32_t index) {
    if (!need_profile(world, __func__)) return NULL;
    if (index < world->profile->rows.count) return &world->profile->rows.items[index];
    onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: index is %u, but the last profile got has %u rows",
               __func__, index, world->profile->rows.count);
    return NULL;
}
