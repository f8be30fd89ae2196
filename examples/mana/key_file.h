/* Keeps a secret key in a file, so that its public one stays the same. */
#ifndef MANA_KEY_FILE_H
#define MANA_KEY_FILE_H

#include <stdbool.h>

#include <onrep/onrep.h>

/* Reads the key, or makes one if there is no such file. On failure it has said why. */
bool key_file_load(const char *path, uint32_t kind, uint8_t secret_key[ONREP_KEY_BYTES]);

#endif
