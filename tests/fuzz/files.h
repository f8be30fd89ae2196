/* What the fuzzers of saves and recordings share. They play the realm, and forge the checksums that
 * would otherwise stop every mutation at the door. */
#ifndef ONREP_TESTS_FUZZ_FILES_H
#define ONREP_TESTS_FUZZ_FILES_H

#include "base/bits.h"
#include "support/realm.h"

/* A world of the realm, or of a patched one. Its allocator fails beyond a few megabytes, so that a
 * run is quick. */
onrep_world *open_realm(uint32_t mode, bool is_patched, uint32_t flags);

/* Fails unless all of its memory has come back. */
void close_realm(onrep_world *world);

/* Runs one tick, and reads all that its events point to. */
void run_realm(onrep_world *world);

/* Tells the story on a host, and leaves its save, or its recording, in the corpus. */
void seed_with_story(bool is_recorded);

/* Leaves in the corpus what a client with a timeline records of the story. Only such a recording
 * has LEAD entries. */
void seed_with_timeline(void);

/* A copy of the input to free, whose header has the right checksum. `rest` is what follows that. */
uint8_t *forge_header(const uint8_t *bytes, size_t size, onr_reader *rest);

#endif
