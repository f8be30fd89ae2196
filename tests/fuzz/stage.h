/* Runs scripts against one world, the target, and records them from real play. */
#ifndef FUZZ_STAGE_H
#define FUZZ_STAGE_H

#include "fuzz/game.h"
#include "fuzz/script.h"

/* Comes before the rest. */
void stage_prepare(void);

/* Returns the target's game as it stood at the end. */
game stage_run(bool is_server, const uint8_t *bytes, size_t size);

/* Plays `frames` against a real other side. What the target got becomes two scripts: one of the
 * datagrams, and one of the messages and payloads in them. */
void stage_record(bool is_server, uint8_t settings, uint64_t seed, uint32_t frames,
                  script *datagrams, script *messages);

#endif
