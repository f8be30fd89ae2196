/* Filling in errors, and taking in the descriptors that callers pass. */
#ifndef ONR_BASE_ERROR_H
#define ONR_BASE_ERROR_H

#include <stdarg.h>

#include "base/compiler.h"
#include "onrep/base.h"

/* Returns `code`, after leaving it and the message in `error`, which may be NULL. */
onrep_result onr_fail(onrep_error *error, onrep_result code, const char *format, ...)
    ONR_PRINTF(3, 4);
onrep_result onr_vfail(onrep_error *error, onrep_result code, const char *format, va_list values)
    ONR_PRINTF(3, 0);

/* Copies a caller's descriptor, of whatever version, into this version's struct at `copy`. What it
 * lacks becomes zero, as does everything if it is NULL. `name` is its type's, for the message. */
onrep_result onr_read_desc(void *copy, size_t size, const void *desc, const char *name,
                           onrep_error *error);
#define ONR_READ_DESC(type, copy, desc, error) onr_read_desc(copy, sizeof(type), desc, #type, error)

#endif
