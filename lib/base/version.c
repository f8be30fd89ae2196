/* The version that the library was built as. */
#include "onrep/version.h"

uint32_t onrep_version(void) {
    return ONREP_VERSION;
}
