/// @file
/// The version of the headers, and that of the library.
#ifndef ONREP_VERSION_H
#define ONREP_VERSION_H

#include "base.h"

/// The first part of the version.
#define ONREP_VERSION_MAJOR 0
/// Rises when something is added.
#define ONREP_VERSION_MINOR 2
/// Rises with a fix.
#define ONREP_VERSION_PATCH 0

/// These headers' version as one number that can be compared: 1.2.3 is 10203.
#define ONREP_VERSION                                                                              \
    (ONREP_VERSION_MAJOR * 10000 + ONREP_VERSION_MINOR * 100 + ONREP_VERSION_PATCH)

ONREP_BEGIN

/// Returns the ONREP_VERSION of the library that is running, which may not be the headers'.
ONREP_API uint32_t onrep_version(void);

ONREP_END
#endif
