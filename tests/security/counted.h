/* An allocator that keeps the total of its live bytes. */
#ifndef SECURITY_COUNTED_H
#define SECURITY_COUNTED_H

#include <stdlib.h>

#include "onrep/base.h"

static inline void *counted_allocate(void *context, size_t bytes) {
    *(size_t *)context += bytes;
    return malloc(bytes);
}

static inline void counted_release(void *context, void *memory, size_t bytes) {
    *(size_t *)context -= bytes;
    free(memory);
}

#define COUNTED(total)                                                                             \
    ONREP_DESC(onrep_allocator, .allocate = counted_allocate, .release = counted_release,          \
               .context = (total))

#endif
