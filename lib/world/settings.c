/* The defaults and the limits of a world's settings. */
#include "world/settings.h"

#include <string.h>

#include "base/error.h"
#include "link/keys.h"
#include "onrep/peer.h"
#include "onrep/schema.h"
#include "wire/joining.h"

enum { MIB = 1 << 20 };

#define WORLD_FLAGS                                                                                \
    (ONREP_WORLD_START_UNREADY | ONREP_WORLD_MANUAL_ADMISSION | ONREP_WORLD_NO_ENCRYPTION |        \
     ONREP_WORLD_CHECK_WRITES | ONREP_WORLD_GUEST_IDS | ONREP_WORLD_UNIQUE_IDS |                   \
     ONREP_WORLD_ALLOW_PATCHES | ONREP_WORLD_TIMELINE | ONREP_WORLD_PHYSICS)

/* Longer than any game runs, and short enough to count in microseconds. */
#define MAX_SECONDS 1e11

typedef struct count_setting {
    const char *name;
    uint32_t *value;
    uint32_t usual, most;
} count_setting;

typedef struct time_setting {
    const char *name;
    double *value;
    double usual;
} time_setting;

static onrep_result read_counts(onrep_world_desc *s, onrep_error *error) {
    const count_setting counts[] = {
        {"mode", &s->mode, 0, ONREP_MODE_CLIENT},
        {"axes", &s->axes, 0, ONREP_AXES_XZ},
        {"tick_rate", &s->tick_rate, 30, ONR_MAX_TICK_RATE},
        {"max_peers", &s->max_peers, 64, 65535},
        {"max_pending_peers", &s->max_pending_peers, 256, 65535},
        {"max_actors", &s->max_actors, MIB, 16 * MIB - 1},
        {"max_rpc_bytes", &s->max_rpc_bytes, MIB, ONREP_MAX_STRUCT_BYTES},
        {"max_queued_bytes", &s->max_queued_bytes, 2 * MIB, 128 * MIB},
        {"receive_bytes_per_second", &s->receive_bytes_per_second, 2 * MIB, UINT32_MAX},
        {"receive_rpcs_per_second", &s->receive_rpcs_per_second, 2000, UINT32_MAX},
        {"ticket_size", &s->ticket_size, 0, ONREP_MAX_TICKET_BYTES},
    };
    for (uint32_t i = 0; i < ONREP_COUNT(counts); i++) {
        if (*counts[i].value == 0) *counts[i].value = counts[i].usual;
        if (*counts[i].value <= counts[i].most) continue;
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_world_desc: %s is %u, but at most %u",
                        counts[i].name, *counts[i].value, counts[i].most);
    }
    return ONREP_OK;
}

static onrep_result read_times(onrep_world_desc *s, onrep_error *error) {
    const time_setting times[] = {
        {"timeout", &s->timeout, 10},
        {"loading_timeout", &s->loading_timeout, 120},
        {"connect_timeout", &s->connect_timeout, 5},
        {"admission_timeout", &s->admission_timeout, 30},
        {"unix_time", &s->unix_time, 0},
        {"max_rewind", &s->max_rewind, 0.5},
    };
    for (uint32_t i = 0; i < ONREP_COUNT(times); i++) {
        if (*times[i].value == 0) *times[i].value = times[i].usual;
        if (*times[i].value >= 0 && *times[i].value <= MAX_SECONDS) continue;
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "onrep_world_desc: %s is %g, but must be from 0 to %g seconds",
                        times[i].name, *times[i].value, MAX_SECONDS);
    }
    return ONREP_OK;
}

static const char *find_conflict(const onrep_world_desc *s) {
    bool is_client = s->mode == ONREP_MODE_CLIENT;
    if (!s->schema) return "schema is NULL";
    if (s->flags & ~(uint32_t)WORLD_FLAGS) return "flags has a bit that this version does not know";
    if (s->max_rewind > 0.9) return "max_rewind is above 0.9 seconds, all that the history holds";
    if (s->reserved_ptr) return "reserved_ptr must be NULL";
    if (s->password && strlen(s->password) > ONREP_MAX_TEXT_BYTES)
        return "password is longer than 255 bytes";
    if (!s->ticket != !s->ticket_size) return "set both ticket and ticket_size, or neither";
    if (is_client && (s->secret_key || s->issuer_key))
        return "secret_key and issuer_key are a server's; a client takes pinned_key";
    if (!is_client && (s->pinned_key || s->ticket))
        return "pinned_key and ticket are a client's; a server takes secret_key and issuer_key";
    if (s->flags & ONREP_WORLD_NO_ENCRYPTION && (s->secret_key || s->pinned_key))
        return "secret_key and pinned_key do nothing with ONREP_WORLD_NO_ENCRYPTION";
    if (s->issuer_key && s->flags & ONREP_WORLD_GUEST_IDS)
        return "a ticket is either signed for issuer_key, or a secret for ONREP_WORLD_GUEST_IDS";
    return NULL;
}

onrep_result onr_read_settings(onrep_world_desc *settings, const onrep_world_desc *desc,
                               onrep_error *error) {
    onrep_result result = ONR_READ_DESC(onrep_world_desc, settings, desc, error);
    if (result == ONREP_OK) result = read_counts(settings, error);
    if (result == ONREP_OK) result = read_times(settings, error);
    if (result != ONREP_OK) return result;
    const char *conflict = find_conflict(settings);
    if (conflict) return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_world_desc: %s", conflict);
    if (!settings->secret_key) return ONREP_OK;
    return onr_check_secret_key(settings->secret_key, "onrep_world_desc: secret_key", error);
}
