#include "text.h"

#include <onrep/onrep.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

void text_print(FILE *out, const char *text) {
    char copy[sizeof(onrep_error)]; /* An error's message is the longest text. */
    fputs(onrep_printable(text, copy, sizeof copy), out);
}

bool text_copy(char *to, size_t capacity, const char *text) {
    size_t bytes = strlen(text) + 1;
    if (bytes > capacity) return false;
    memcpy(to, text, bytes);
    return true;
}

static bool is_made_of(const char *text, const char *characters) {
    return text[0] && !text[strspn(text, characters)];
}

bool text_is_name(const char *text) {
    return is_made_of(text, LETTERS DIGITS "-_");
}

bool text_to_number(const char *text, uint64_t min, uint64_t max, uint64_t *number) {
    if (!is_made_of(text, DIGITS)) return false;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return errno == 0 && *number >= min && *number <= max;
}

bool text_to_percent(const char *text, double *percent) {
    char *end;
    *percent = strtod(text, &end);
    return is_made_of(text, DIGITS ".") && !*end && *percent <= 100;
}
