/* A caller that speaks HTTP and WebSocket byte by byte, so that it can also speak them badly. */
#ifndef ONREP_TESTS_WEB_TCP_CALLER_H
#define ONREP_TESTS_WEB_TCP_CALLER_H

#include "web/harbour.h"

/* The first byte of a frame. */
enum { TEXT_FRAME = 1, BINARY_FRAME = 2, CLOSE_FRAME = 8, IS_FINAL = 0x80 };

typedef struct tcp_caller {
    caller base;
    char offer[256], last_words[128];
    int close_code;
    bool splits_messages;
    uint64_t bytes_heard; /* in binary messages */
    size_t size;
    char text[16384]; /* what has come and has not been taken for a frame, terminated */
} tcp_caller;

tcp_caller *connect_tcp(harbour *h, const char *from);
void send_text(tcp_caller *c, const char *text);
void send_frame(tcp_caller *c, uint8_t kind, const void *data, size_t size);

/* Runs until it has the offer, or has been hung up on. `origin` may be NULL. */
tcp_caller *open_websocket(harbour *h, const char *origin);

/* Sends a whole request on a new connection, and runs until that ends. */
tcp_caller *fetch(harbour *h, const char *first_line);

#endif
