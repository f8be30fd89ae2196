/* UTF-8, and text that is put together piece by piece. */
#ifndef ONR_BASE_TEXT_H
#define ONR_BASE_TEXT_H

#include "base/compiler.h"

/* Returns the length of the longest start of `text` that is valid UTF-8 and holds no zero byte. */
size_t onr_utf8_prefix(const char *text, size_t length);

/* Copies what fits of `text`, terminated, with '?' for each control character and invalid byte, so
 * that words from another machine are safe to show. `capacity` is at least 1. */
void onr_copy_printable(char *copy, size_t capacity, const char *text, size_t length);

typedef struct onr_text {
    char *bytes;
    size_t capacity, length; /* the length goes on past the capacity */
} onr_text;

/* Adds as much as fits, terminated. */
void onr_append(onr_text *text, const char *format, ...) ONR_PRINTF(2, 3);

/* Returns the end of the white space that starts a terminated text. That includes what pasting from
 * a page or a chat brings unseen: no-break spaces, marks of direction, a byte order mark. */
const char *onr_skip_blanks(const char *text);

#endif
