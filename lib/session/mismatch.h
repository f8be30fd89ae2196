/* Tells a client whose schema is not the server's where they differ. */
#ifndef ONR_SESSION_MISMATCH_H
#define ONR_SESSION_MISMATCH_H

#include "wire/joining.h"

/* Takes ONR_CLASSES after its kind, and names the first difference. */
void onr_compare_classes(const onrep_schema *schema, onr_reader *reader, onrep_error *difference);

#endif
