/* The Agones client without a game. Each line of input is a frame, and holds the count of players.
 * With "port", it only prints where it would look for the SDK. */
#include <stdio.h>
#include <stdlib.h>

#include "fleet/agones.h"

int main(int argc, char **argv) {
    (void)argv;
    onrep_error error;
    uint32_t port = agones_find_port(&error);
    if (argc > 1) return printf("%u\n", (unsigned)port) < 0;

    const uint8_t key[ONREP_KEY_BYTES] = {1};
    agones *a = agones_open(&(agones_settings){port, key, .recount_seconds = 1});
    if (!a) return 1;
    for (char line[16]; fgets(line, sizeof line, stdin);)
        agones_note_frame(a, (uint32_t)strtoul(line, NULL, 10), 8);
    agones_close(a, true);
    return 0;
}
