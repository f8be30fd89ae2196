/* Puts in words how two schemas differ, and judges which of the differences cannot be bridged. */
#ifndef ONR_PATCH_DIFFERENCES_H
#define ONR_PATCH_DIFFERENCES_H

#include "base/text.h"
#include "patch/pairs.h"

typedef struct onr_comparison {
    const char *sides[ONR_SIDES]; /* what to call them, such as "the server" */
    /* Whether we are to send as well. A save or a recording takes no input and no calls from us. */
    bool is_live;
    onr_text *report; /* gets whole lines, as onrep_schema_compare promises; may be NULL */

    /* The results. The code of each is ONREP_OK if there is none. */
    onrep_error first_difference, first_refusal;
} onr_comparison;

/* Set the first three members, and leave the rest zero. */
void onr_find_differences(const onr_schema_pair *schemas, onr_comparison *comparison);

#endif
