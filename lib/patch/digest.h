/* Lets a client with another schema find out whether it has the server's level.
 *
 * A level's hash covers its lanes, so it changes with the schema. Its digest has a hash for each
 * field of each class that is placed. The client checks those of the fields that it has too, and if
 * all agree it takes the server's hash for its own.
 *
 *   digest = level-hash outline-hash (field-hash)*     classes in the order of their ids */
#ifndef ONR_PATCH_DIGEST_H
#define ONR_PATCH_DIGEST_H

#include "actors/level.h"
#include "base/bits.h"
#include "patch/translator.h"

/* Fails the writer when memory runs out. */
void onr_put_digest(onr_writer *writer, const onrep_schema *schema, const onr_level *level);

static inline size_t onr_max_digest_bytes(const onrep_schema *schema) {
    return (2 + (size_t)schema->field_count) * sizeof(uint64_t);
}

/* Once for each level of such a client, whose own hash could equal the server's by chance: equal
 * lanes may stand for other values. Takes NULL. */
void onr_disown_level_hash(onr_level *level);

/* If the digest is of this level, gives it the server's hash, and its placements the values that
 * the server's have. Any bytes will do. False when memory runs out, and then the hash stays. */
bool onr_adopt_level(onr_translator *translator, onr_level *level, onr_reader digest);

#endif
