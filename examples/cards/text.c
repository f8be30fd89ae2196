#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Returns the bytes of the control character at `s`, or zero if it is none. */
static int control_length(const unsigned char *s) {
    if (s[0] < 0x20 || s[0] == 0x7F) return 1;
    if (s[0] == 0xC2 && s[1] >= 0x80 && s[1] <= 0x9F) return 2;
    /* U+2028 to U+202E and U+2066 to U+2069 break lines, or change their direction. */
    if (s[0] == 0xE2 && s[1] == 0x80 && s[2] >= 0xA8 && s[2] <= 0xAE) return 3;
    if (s[0] == 0xE2 && s[1] == 0x81 && s[2] >= 0xA6 && s[2] <= 0xA9) return 3;
    return 0;
}

void text_print(FILE *out, const char *text) {
    for (const unsigned char *s = (const unsigned char *)text; *s;) {
        int length = control_length(s);
        fputc(length ? '?' : *s, out);
        s += length ? length : 1;
    }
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
