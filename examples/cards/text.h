/* Handles text that somebody else wrote. */
#ifndef CARDS_TEXT_H
#define CARDS_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Prints UTF-8 with a '?' for each character that could move the cursor or reorder the line. */
void text_print(FILE *out, const char *text);

/* Copies all of `text`, or returns false: a cut could fall within a character. */
bool text_copy(char *to, size_t capacity, const char *text);

/* A name is letters, digits, '-' and '_', so that it cannot pass for a part of a message. */
bool text_is_name(const char *text);

/* Reads decimal digits and nothing else. Returns false if they are out of range. */
bool text_to_number(const char *text, uint64_t min, uint64_t max, uint64_t *number);

/* Likewise from 0 to 100, with a fraction if it has one. */
bool text_to_percent(const char *text, double *percent);

#endif
