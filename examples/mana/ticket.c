/* Two digits for each byte. */
#include "ticket.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "complain.h"

void ticket_print(const ticket *t) {
    for (uint32_t i = 0; i < t->size; i++) printf("%02x", t->bytes[i]);
    printf("\n");
}

bool ticket_read(ticket *t, const char *text) {
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || digits == 0 || digits % 2 || digits / 2 > sizeof t->bytes) {
        complain("--ticket takes the whole line that mana ticket printed, and nothing else");
        return false;
    }
    for (t->size = 0; *text; text += 2)
        t->bytes[t->size++] = (uint8_t)strtoul((char[]){text[0], text[1], 0}, NULL, 16);
    return true;
}
