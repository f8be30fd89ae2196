/* Joins a server to the Agones client of examples/fleet, where libcurl was there to build with. */
#include "sidecar.h"

#ifdef MANA_HAS_AGONES

#include "fleet/agones.h"

/* As long as the matchmaker's tickets last. */
static const double RECOUNT_SECONDS = 60;

status sidecar_open(sidecar *s, const options *opts) {
    if (!opts->agones) return STATUS_OK;
    onrep_error error;
    s->port = agones_find_port(&error);
    if (s->port) return STATUS_OK;
    complain("%s", error.message);
    return STATUS_USAGE;
}

status sidecar_start(sidecar *s, const game *g) {
    if (!s->port) return STATUS_OK;
    uint8_t key[ONREP_KEY_BYTES];
    if (onrep_server_key(g->world, key) == ONREP_OK)
        s->agones = agones_open(&(agones_settings){s->port, key, RECOUNT_SECONDS});
    if (s->agones) return STATUS_OK;
    complain("--agones: no memory or thread for its client");
    return STATUS_FAILED;
}

void sidecar_note_frame(sidecar *s, const game *g, uint32_t players) {
    if (!s->agones) return;
    /* A closing server offers no places, so the matchmaker passes it by. */
    uint32_t capacity = g->is_over ? players : onrep_world_settings(g->world)->max_peers;
    agones_note_frame(s->agones, players, capacity);
}

void sidecar_close(sidecar *s, status result) {
    agones_close(s->agones, result == STATUS_OK);
}

#else

status sidecar_open(sidecar *s, const options *opts) {
    (void)s;
    if (!opts->agones) return STATUS_OK;
    complain("--agones needs libcurl: make fleet installs it, and builds with it");
    return STATUS_FAILED;
}

status sidecar_start(sidecar *s, const game *g) {
    (void)s, (void)g;
    return STATUS_OK;
}

void sidecar_note_frame(sidecar *s, const game *g, uint32_t players) {
    (void)s, (void)g, (void)players;
}

void sidecar_close(sidecar *s, status result) {
    (void)s, (void)result;
}

#endif
