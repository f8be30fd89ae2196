/* mana server --agones: reports to the SDK beside it. Without the flag, these do nothing. */
#ifndef MANA_SIDECAR_H
#define MANA_SIDECAR_H

#include "node.h"

/* All zero is closed. */
typedef struct sidecar {
    uint32_t port;
    struct agones *agones;
} sidecar;

/* Before the game opens: finds the SDK's port. */
status sidecar_open(sidecar *s, const options *opts);

/* Once nothing else can keep the server from starting. */
status sidecar_start(sidecar *s, const game *g);

void sidecar_note_frame(sidecar *s, const game *g, uint32_t players);

/* After the last save, since Agones then deletes the pod. */
void sidecar_close(sidecar *s, status result);

#endif
