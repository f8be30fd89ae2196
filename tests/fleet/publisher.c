/* Serves a text that is far larger than a socket's buffers, until its input ends. */
#include <stdio.h>
#include <string.h>

#include "fleet/metrics_server.h"

static char text[16 << 20];

int main(void) {
    onrep_error error;
    metrics_server *server = metrics_server_open(NULL, 0, &error);
    if (!server) return 1;
    memset(text, '#', sizeof text - 1);
    metrics_server_publish(server, text);
    fprintf(stderr, "metrics at %s\n", metrics_server_url(server));
    for (int letter; (letter = getchar()) != EOF;) {
        metrics_server_publish(server, (char[]){(char)letter, '\0'});
        fprintf(stderr, "published %c\n", letter);
    }
    metrics_server_close(server);
    return 0;
}
