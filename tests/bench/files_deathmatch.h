/* Records the entities of a Source engine demo, from a folder with fields.csv and updates.csv.
 *
 * fields.csv   class, field, name, type, bits, low, high, flags
 * updates.csv  frame, entity, a class for a spawn or "-" for an end, and field=value ... */
#ifndef BENCH_FILES_DEATHMATCH_H
#define BENCH_FILES_DEATHMATCH_H

#include "tools.h"

/* Returns whether playback showed what the server had, in every frame that was compared. */
bool deathmatch_report(report *out, const char *folder);

#endif
