#include "keyboard.h"

#include <stdio.h>

enum { NOTHING_YET = EOF - 1 };

#ifdef _WIN32
#include <conio.h>
#include <windows.h>

static int next_byte(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count;
    if (GetConsoleMode(input, &count)) {
        if (!_kbhit()) return NOTHING_YET;
        int key = _getche();
        return key == '\r' ? _putch('\n') : key;
    }
    if (PeekNamedPipe(input, NULL, 0, NULL, &count, NULL) && count == 0) return NOTHING_YET;
    unsigned char byte;
    return ReadFile(input, &byte, 1, &count, NULL) && count == 1 ? byte : EOF;
}
#else
#include <poll.h>
#include <unistd.h>

static int next_byte(void) {
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0) return NOTHING_YET;
    unsigned char byte;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : EOF;
}
#endif

const char *keyboard_line(keyboard *k) {
    /* Bounded, so that input without a line's end cannot hold up the frame. */
    for (size_t i = 0; i < sizeof k->line && !k->has_ended; i++) {
        int byte = next_byte();
        if (byte == NOTHING_YET) break;
        k->has_ended = byte == EOF;
        if (byte == '\n' || k->has_ended) {
            k->line[k->length] = '\0';
            k->length = 0;
            return k->line;
        }
        if (byte == '\b') {
            if (k->length) k->length--;
        } else if (byte != '\r' && k->length < sizeof k->line - 1) {
            k->line[k->length++] = (char)byte;
        }
    }
    return NULL;
}
