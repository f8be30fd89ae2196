/* The built-in checks of admission: a password, and signed tickets that work once. */
#ifndef ONR_LINK_TICKET_H
#define ONR_LINK_TICKET_H

#include "base/heap.h"

/* Unexpired tickets that a booth remembers. Past that, it refuses those that expire soonest. */
enum { ONR_MAX_USED_TICKETS = 65536 };

typedef struct onr_ticket_booth onr_ticket_booth;

/* Copies the issuer's public key. NULL when memory runs out. */
onr_ticket_booth *onr_ticket_booth_create(onr_heap *heap, const uint8_t *issuer_key);
void onr_ticket_booth_destroy(onr_ticket_booth *booth);

/* Uses a ticket up and returns NULL, or returns a static text that says what is wrong with it.
 * `server_key` is this server's public key, or NULL if it has none. */
const char *onr_ticket_redeem(onr_ticket_booth *booth, const uint8_t *ticket, size_t size,
                              const uint8_t *server_key, double unix_time, uint64_t *player_id);

/* Compares in constant time. */
bool onr_password_matches(const char *password, const uint8_t *given, size_t given_size);

#endif
