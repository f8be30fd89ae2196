/* Compares origins as a browser does: by scheme, host and port (RFC 6454). */
#include "web/origins.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

typedef struct piece {
    const char *start;
    size_t length;
} piece;

typedef struct site {
    piece scheme, host, port;
} site;

static piece piece_of(const char *text) {
    return (piece){text, strlen(text)};
}

static bool is_same(piece a, piece b) {
    return a.length == b.length && strncasecmp(a.start, b.start, a.length) == 0;
}

/* Takes the longest start of `rest` that consists of `allowed` and of letters, if those are. */
static piece take_run(piece *rest, const char *allowed, bool with_letters) {
    piece run = {rest->start, 0};
    for (; run.length < rest->length; run.length++) {
        char next = run.start[run.length];
        bool is_letter = (next | 0x20) >= 'a' && (next | 0x20) <= 'z';
        if (!(with_letters && is_letter) && !strchr(allowed, next)) break;
    }
    *rest = (piece){rest->start + run.length, rest->length - run.length};
    return run;
}

static bool take_word(piece *rest, const char *word) {
    size_t length = strlen(word);
    if (rest->length < length || memcmp(rest->start, word, length) != 0) return false;
    *rest = (piece){rest->start + length, rest->length - length};
    return true;
}

static bool take_host_and_port(piece *rest, site *found) {
    bool is_ipv6 = take_word(rest, "[");
    found->host = take_run(rest, is_ipv6 ? "0123456789:." : "0123456789-_.", true);
    if (found->host.length == 0 || (is_ipv6 && !take_word(rest, "]"))) return false;
    if (take_word(rest, ":")) {
        found->port = take_run(rest, "0123456789", false);
        return found->port.length > 0;
    }
    found->port = piece_of(is_same(found->scheme, piece_of("https")) ? "443" : "80");
    return true;
}

static bool read_origin(piece text, site *found) {
    found->scheme = take_run(&text, "0123456789+-.", true);
    if (!found->scheme.length || !take_word(&text, "://") || !take_host_and_port(&text, found))
        return false;
    take_word(&text, "/"); /* as when it is copied from the address bar */
    return text.length == 0;
}

/* Returns an empty piece after the last. */
static piece next_entry(const char **list) {
    const char *at = onr_skip_blanks(*list);
    while (*at == ',') at = onr_skip_blanks(at + 1);
    piece entry = {at, 0};
    while (*at && *at != ',' && onr_skip_blanks(at) == at) at++;
    entry.length = (size_t)(at - entry.start);
    *list = at;
    return entry;
}

onrep_result onr_check_origins(const char *list, onrep_error *error) {
    if (!list) return ONREP_OK;
    piece entry = next_entry(&list);
    if (entry.length == 0)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "origins: it is empty; name one, or *");
    for (site found; entry.length > 0; entry = next_entry(&list)) {
        if (is_same(entry, piece_of("*")) || read_origin(entry, &found)) continue;
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "origins: \"%.*s\" is no origin; give a scheme and a whole host in ASCII, "
                        "and no path, as in https://example.com",
                        (int)ONR_MIN(entry.length, 100), entry.start);
    }
    return ONREP_OK;
}

bool onr_is_origin_allowed(const char *list, const char *origin, const char *dialled) {
    site page, other = {.scheme = piece_of("")};
    bool is_known = read_origin(piece_of(origin), &page);
    if (!list) {
        piece host = piece_of(dialled);
        return is_known && take_host_and_port(&host, &other) && is_same(page.host, other.host);
    }
    for (piece entry; (entry = next_entry(&list)).length > 0;) {
        if (is_same(entry, piece_of("*"))) return true;
        if (is_known && read_origin(entry, &other) && is_same(page.scheme, other.scheme) &&
            is_same(page.host, other.host) && is_same(page.port, other.port))
            return true;
    }
    return false;
}
