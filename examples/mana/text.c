/* Reads UTF-8, and escapes whatever a terminal or a JSON parser would act on. */
#include "text.h"

#include <stdint.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, MAX_CODE_POINT = 0x10FFFF };

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80;
}

/* Reads one character and returns its length, or 0 if the bytes are not UTF-8. */
static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t least_for_length[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text[0];
    *code = lead;
    if (lead < 0x80) return 1;

    size_t length = 0;
    while (lead & (0x80U >> length)) length++;
    if (length < 2 || length > 4) return 0;

    *code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text[i])) return 0;
        *code = (*code << 6) | ((unsigned char)text[i] & 0x3FU);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    if (*code < least_for_length[length] || *code > MAX_CODE_POINT || is_surrogate) return 0;
    return length;
}

/* Controls, line separators, and the marks that reverse the text after them. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

bool text_is_name(const char *text) {
    if (strlen(text) >= NAME_SIZE) return false;
    while (*text) {
        uint32_t code = 0;
        size_t length = decode(text, &code);
        if (length == 0) return false;
        text += length;
    }
    return true;
}

void text_number_name(char name[NAME_SIZE], const char *stem, unsigned number) {
    size_t room = NAME_SIZE - 1 - (size_t)snprintf(NULL, 0, "-%u", number);
    size_t length = strlen(stem) < room ? strlen(stem) : room;
    while (length > 0 && is_continuation(stem[length])) length--;
    snprintf(name, NAME_SIZE, "%.*s-%u", (int)length, stem, number);
}

static void print_escaped(FILE *out, const char *text, const char *needs_backslash) {
    while (*text) {
        uint32_t code = 0;
        size_t length = decode(text, &code);
        if (length == 0 || is_control(code)) {
            fprintf(out, "\\u%04x", (unsigned)(length ? code : REPLACEMENT_CHARACTER));
        } else {
            fprintf(out, "%s%.*s", strchr(needs_backslash, *text) ? "\\" : "", (int)length, text);
        }
        text += length ? length : 1;
    }
}

void text_print(FILE *out, const char *text) {
    print_escaped(out, text, "");
}

void text_print_json(FILE *out, const char *text) {
    fputc('"', out);
    print_escaped(out, text, "\"\\");
    fputc('"', out);
}
