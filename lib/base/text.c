/* Checks and cleans UTF-8, and puts text together. */
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "onrep/security.h"

/* Returns the bytes in the first character, or 0 if it is cut short, overlong or no character. */
static size_t read_character(const uint8_t *bytes, size_t length, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = bytes[0];
    if (bytes[0] < 0x80) return 1;
    size_t size = 8 - onr_bit_length((uint8_t)~bytes[0]);
    if (size < 2 || size > 4 || size > length) return 0;
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    *character = value;
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < least[size] || value > 0x10FFFF || is_surrogate ? 0 : size;
}

size_t onr_utf8_prefix(const char *text, size_t length) {
    size_t at = 0;
    while (at < length) {
        uint32_t character;
        size_t size = read_character((const uint8_t *)text + at, length - at, &character);
        if (size == 0 || character == 0) break;
        at += size;
    }
    return at;
}

/* Beyond the first two ranges are those that break a line, or change its direction. */
static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

void onr_copy_printable(char *copy, size_t capacity, const char *text, size_t length) {
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        uint32_t character;
        size_t size = read_character((const uint8_t *)text + at, length - at, &character);
        bool is_printable = size > 0 && !is_control(character);
        size_t kept = is_printable ? size : 1;
        if (used + kept >= capacity) break;
        memcpy(copy + used, is_printable ? text + at : "?", kept);
        used += kept;
        at += ONR_MAX(size, 1);
    }
    copy[used] = '\0';
}

const char *onrep_printable(const char *text, char *copy, uint32_t capacity) {
    if (!copy || capacity == 0) return "";
    onr_copy_printable(copy, capacity, text, text ? strlen(text) : 0);
    return copy;
}

void onr_append(onr_text *text, const char *format, ...) {
    size_t room = text->capacity - ONR_MIN(text->length, text->capacity);
    va_list values;
    va_start(values, format);
    int length = vsnprintf(room ? text->bytes + text->length : NULL, room, format, values);
    va_end(values);
    if (length > 0) text->length += (size_t)length;
}

static bool is_blank(uint32_t character) {
    static const uint16_t ranges[][2] = {{'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},
                                         {0x2000, 0x200F}, {0x2028, 0x202F}, {0x2060, 0x2069},
                                         {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    }
    return false;
}

const char *onr_skip_blanks(const char *text) {
    for (;;) {
        size_t length = 1;
        while (length < 3 && text[length - 1]) length++;
        uint32_t character;
        size_t size = read_character((const uint8_t *)text, length, &character);
        if (size == 0 || !is_blank(character)) return text;
        text += size;
    }
}
