/* Worlds of the realm that run on no network, and the bytes of their files. */
#ifndef ONREP_TESTS_SUPPORT_FILES_H
#define ONREP_TESTS_SUPPORT_FILES_H

#include "support/match.h"
#include "support/realm.h"

/* Free `data`. */
typedef struct file {
    uint8_t *data;
    size_t size;
} file;

void append_to_file(file *to, const void *bytes, size_t size);

/* Appends the parts that wait. */
void take_parts(onrep_world *world, uint32_t recording, file *to);

/* The tests run from the project's root. */
file read_whole_file(const char *path);

/* These fail the test where the library's call fails. */
file save_of(onrep_world *world);
const knight *read_knight(onrep_world *world, onrep_actor actor);
knight *write_knight(onrep_world *world, onrep_actor actor);
onrep_actor spawn_knight(onrep_world *world, uint32_t class_id, int32_t number, onrep_peer owner);

/* A match's server that has not run yet. A NULL plan is the realm as it is drawn. */
match *start_realm(void **state, const realm_plan *plan, onrep_world_desc server);

/* The first field that differs in its bytes, or KNIGHT_FIELDS. `skipped` has a bit for each that
 * does not count. */
uint32_t first_unequal_field(const knight *a, const knight *b, uint32_t skipped);

#endif
