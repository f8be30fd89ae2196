/* Prints an error. */
#include "complain.h"

#include <stdarg.h>

#include "text.h"

void complain(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    fputs("mana: ", stderr);
    text_print(stderr, line);
    fputc('\n', stderr);
}
