/* The built-in checks of admission: a password, and signed tickets that work once. */
#ifndef ONR_LINK_TICKET_H
#define ONR_LINK_TICKET_H

#include "base/heap.h"

typedef struct onr_ticket_checker onr_ticket_checker;

/* Copies the issuer's public key. NULL when memory runs out. */
onr_ticket_checker *onr_ticket_checker_create(onr_heap *heap, const uint8_t *issuer_key);
void onr_ticket_checker_destroy(onr_ticket_checker *checker);

/* Sets how many unexpired tickets it remembers: at least 1, and at first 65,536. Past that it
 * forgets those that expire soonest, and refuses every ticket that expires no later. */
void onr_ticket_checker_set_capacity(onr_ticket_checker *checker, uint32_t capacity);

/* Uses a ticket up and returns NULL, or returns a static text that says what is wrong with it.
 * `server_key` is this server's public key, or NULL if it has none. */
const char *onr_ticket_redeem(onr_ticket_checker *checker, const uint8_t *ticket, size_t size,
                              const uint8_t *server_key, double unix_time, uint64_t *player_id);

/* Compares in constant time. */
bool onr_password_matches(const char *password, const uint8_t *given, size_t given_size);

#endif
