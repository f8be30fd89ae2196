/* Datagrams on their way, packed one after another. */
#ifndef BENCH_MAIL_H
#define BENCH_MAIL_H

#include <string.h>

#include "tools.h"

typedef struct letter {
    int32_t client; /* that it is from, or for */
    uint32_t size;
} letter;

typedef struct mailbag {
    uint8_t *bytes;
    size_t size, capacity;
} mailbag;

/* Every client knows the server by its own address. */
static inline onrep_address address_of(int32_t client) {
    onrep_address address = {{0}};
    memcpy(address.bytes, &client, sizeof client);
    return address;
}

static inline int32_t client_at(const onrep_address *address) {
    int32_t client;
    memcpy(&client, address->bytes, sizeof client);
    return client;
}

static inline void mail_post(mailbag *bag, letter head, const uint8_t *data) {
    size_t size = bag->size + sizeof head + head.size;
    if (size > bag->capacity) bag->bytes = with_room(bag->bytes, &bag->capacity, size, 1);
    memcpy(bag->bytes + bag->size, &head, sizeof head);
    memcpy(bag->bytes + bag->size + sizeof head, data, head.size);
    bag->size = size;
}

/* Returns the data of the letter at `*at`, and moves past it; NULL at the end. */
static inline const uint8_t *mail_next(const mailbag *bag, size_t *at, letter *head) {
    if (*at == bag->size) return NULL;
    memcpy(head, bag->bytes + *at, sizeof *head);
    *at += sizeof *head + head->size;
    return bag->bytes + *at - head->size;
}

#endif
