/* mana ticket: what a matchmaker does. It needs no server, and no server ever talks to it. */
#include <stdio.h>
#include <time.h>

#include "commands.h"
#include "key_file.h"
#include "ticket.h"

status command_ticket(program *p) {
    uint8_t secret_key[ONREP_KEY_BYTES], public_key[ONREP_KEY_BYTES];
    if (!key_file_load(p->opts->key_file, ONREP_KEY_ISSUER_SECRET, secret_key))
        return STATUS_FAILED;

    const onrep_ticket_desc *desc =
        ONREP_DESC(onrep_ticket_desc, .secret_key = secret_key,
                   .expires_at = (double)time(NULL) + (double)p->opts->seconds);
    ticket issued;
    char text[ONREP_KEY_TEXT_BYTES];
    onrep_error error;
    if (onrep_ticket_issue(desc, issued.bytes, sizeof issued.bytes, &issued.size, &error) !=
            ONREP_OK ||
        onrep_key_public(ONREP_KEY_ISSUER_SECRET, secret_key, public_key, &error) != ONREP_OK ||
        onrep_key_to_text(ONREP_KEY_ISSUER_PUBLIC, public_key, text, sizeof text, &error) !=
            ONREP_OK) {
        complain("%s", error.message);
        return STATUS_FAILED;
    }
    fprintf(stderr, "public key: %s\n", text);
    ticket_print(&issued);
    return STATUS_OK;
}
