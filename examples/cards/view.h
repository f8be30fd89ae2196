/* Prints a client's game. Names and text come from other machines, so all go through text_print. */
#ifndef CARDS_VIEW_H
#define CARDS_VIEW_H

#include "client.h"

#include <stdio.h>

/* Prints the lobby, or the table at which the client is. */
void view_room(FILE *out, const client *c);

/* Prints the client's hand and deck, if it has a seat. */
void view_cards(FILE *out, const client *c);

/* Prints a line for a message, a refusal, a move or a note, and for no other event. */
void view_event(FILE *out, const client *c, const onrep_event *event);

#endif
