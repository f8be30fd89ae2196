/* Keeps text from other people as text: in a name, in JSON and in a terminal. */
#ifndef MANA_TEXT_H
#define MANA_TEXT_H

#include <stdbool.h>
#include <stdio.h>

/* Up to 31 bytes of UTF-8, and the terminator. */
enum { NAME_SIZE = 32 };

bool text_is_name(const char *text);

/* Makes "stem-number", with as many whole characters of the stem as fit. */
void text_number_name(char name[NAME_SIZE], const char *stem, unsigned number);

/* Prints any bytes so that a terminal shows them on one line, and obeys none of them. */
void text_print(FILE *out, const char *text);

/* Prints a JSON string, with its quotes, that is as safe in a terminal. */
void text_print_json(FILE *out, const char *text);

#endif
