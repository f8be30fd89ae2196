/* The public functions on saves. */
#include "save/loader.h"
#include "save/saver.h"
#include "session/offer.h"
#include "session/requests.h"
#include "world/checks.h"
#include "world/ticks.h"

const void *onrep_save(onrep_world *world, uint64_t *size) {
    if (size) *size = 0;
    if (!onr_need_server(world, __func__)) return NULL;
    if (!size) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: size is NULL", __func__);
        return NULL;
    }
    onr_server *server = world->server;
    onr_writer *out = &server->saved;
    out->heap = &world->heap;
    onr_writer_rewind(out, 0);
    bool is_written =
        onr_write_save(&server->sender, &server->absent, onrep_current_tick(world), out);
    if (onr_writer_size(out) > ONR_MAX_BLOCK_BYTES) {
        onr_refuse(world, ONREP_ERROR_LIMIT, "%s: a save takes at most %u MiB", __func__,
                   (unsigned)(ONR_MAX_BLOCK_BYTES >> 20));
    } else if (!is_written) {
        onr_refuse_memory(world, __func__);
    } else {
        *size = onr_writer_size(out);
        return out->bytes;
    }
    onr_writer_release(out);
    return NULL;
}

/* NULL if there is nothing. */
static const char *obstacle_to_loading(const onrep_world *world) {
    const onr_registry *registry = &world->registry;
    if (registry->level || world->server->sender.placed_before)
        return "loaded a level; give that to onrep_load instead";
    if (registry->actors.entries.count > 0 || registry->allocated_actors > 0) return "had actors";
    if (onrep_current_tick(world) > 0) return "run a tick";
    return world->server->sessions.first ? "a client" : NULL;
}

onrep_result onrep_load(onrep_world *world, const void *bytes, uint64_t size,
                        const onrep_level_desc *level) {
    if (!onr_need_server(world, __func__)) return onr_failure(world);
    if (!bytes && size > 0)
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: bytes is NULL", __func__);
    const char *obstacle = obstacle_to_loading(world);
    if (obstacle) {
        return onr_refuse(world, ONREP_ERROR_STATE, "%s needs a new world, and this one has %s",
                          __func__, obstacle);
    }
    onr_load_request request = {&world->server->sender, &world->server->absent, bytes, size, NULL};
    if (level) {
        request.level =
            onr_level_create(&world->registry, level, world->work.blob_lanes, &world->error);
        if (!request.level) return onr_refused(world);
    }
    onrep_error cause;
    if (onr_load_save(&request, &cause) != ONREP_OK) {
        onr_level_destroy(&world->heap, request.level);
        return onr_refuse(world, cause.code, "%s: %s", __func__, cause.message);
    }
    if (level) {
        onr_offer_level(world->server);
        onr_judge_readiness(world->server);
    }
    onr_resume_ticks(world);
    return ONREP_OK;
}

onrep_result onrep_peek_file(const void *bytes, uint64_t size, onrep_file_info *info,
                             onrep_error *error) {
    if ((!bytes && size > 0) || !info || info->size < sizeof *info) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "%s needs bytes, and an info whose size is set", __func__);
    }
    onr_reader file = onr_reader_of(bytes, (size_t)ONR_MIN(size, ONR_MAX_BLOCK_BYTES));
    onr_file_header header;
    if (onr_get_file_header(&file, 0, &header, error) != ONR_WHOLE) return ONREP_ERROR_FILE;
    *info = (onrep_file_info){.size = sizeof *info,
                              .kind = header.kind,
                              .tick = header.tick,
                              .version = ONR_FILE_VERSION,
                              .tick_rate = header.tick_rate,
                              .schema_offset = (uint32_t)(header.schema - file.bytes),
                              .schema_size = (uint32_t)header.schema_size};
    memcpy(info->level, header.level, strlen(header.level));
    return ONREP_OK;
}
