/* Tickets as hexadecimal text, which a command line can carry. */
#ifndef MANA_TICKET_H
#define MANA_TICKET_H

#include <stdbool.h>

#include <onrep/onrep.h>

typedef struct ticket {
    uint8_t bytes[ONREP_SIGNED_TICKET_BYTES];
    uint32_t size;
} ticket;

/* Prints one line to standard output. */
void ticket_print(const ticket *t);

/* On failure it has said why. */
bool ticket_read(ticket *t, const char *text);

#endif
