/* Inspects a save. */
#ifndef ONR_INSPECT_SAVE_H
#define ONR_INSPECT_SAVE_H

#include "subject.h"

void summarise_save(subject *file);
void print_saved_state(subject *file);

#endif
