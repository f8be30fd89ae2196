/* Browsers accept by hash only a certificate that lasts under two weeks. Each of the server's own
 * is shown for six days, and is valid for three more at either end, for clocks that are wrong. */
#include "web/identity.h"

#include <stdio.h>
#include <uv.h>

enum { DAY = 24 * 60 * 60, TERM = 6 * DAY, MARGIN = 3 * DAY };

/* Differs once the file has been written or replaced. */
static uint64_t version_of(const char *path) {
    uv_fs_t request;
    const uv_stat_t *file = &request.statbuf;
    uint64_t version = 0;
    if (uv_fs_stat(NULL, &request, path, NULL) == 0) {
        version = (uint64_t)file->st_ctim.tv_sec * 1000000000 + (uint64_t)file->st_ctim.tv_nsec +
                  file->st_ino + file->st_size;
    }
    uv_fs_req_cleanup(&request);
    return version;
}

static onrep_result follow_files(onr_identity *identity, onrep_error *error) {
    uint64_t version = version_of(identity->chain_file) + version_of(identity->key_file);
    if (identity->current && version == identity->files_version) return ONREP_OK;
    onr_certificate *read =
        onr_certificate_read(identity->heap, identity->chain_file, identity->key_file, error);
    if (!read) return error->code;
    onr_certificate_let_go(identity->heap, identity->current);
    identity->current = read;
    identity->files_version = version;
    return ONREP_OK;
}

static onr_certificate *make_for_term(onr_heap *heap, int64_t start, onrep_error *error) {
    return onr_certificate_make(heap, start - MARGIN, start + TERM + MARGIN, error);
}

static onrep_result renew(onr_identity *identity, int64_t now, onrep_error *error) {
    int64_t age = now - identity->current_since;
    if (identity->current && age > -DAY && age < TERM) return ONREP_OK;

    /* Otherwise this is the first, or the clock has jumped. */
    bool is_on_time = identity->current && age >= TERM && age < 2 * TERM;
    int64_t since = is_on_time ? identity->current_since + TERM : now;
    onr_certificate *next = make_for_term(identity->heap, since + TERM, error);
    if (!next) return error->code;
    onr_certificate *current =
        is_on_time ? identity->next : make_for_term(identity->heap, since, error);
    if (!current) {
        onr_certificate_let_go(identity->heap, next);
        return error->code;
    }
    if (is_on_time) identity->next = NULL;
    onr_identity_release(identity);
    identity->current = current;
    identity->next = next;
    identity->current_since = since;
    snprintf(identity->hashes, sizeof identity->hashes, "%s,%s", current->hash, next->hash);
    return ONREP_OK;
}

onrep_result onr_identity_refresh(onr_identity *identity, int64_t now, onrep_error *error) {
    return identity->chain_file ? follow_files(identity, error) : renew(identity, now, error);
}

void onr_identity_release(onr_identity *identity) {
    onr_certificate_let_go(identity->heap, identity->current);
    onr_certificate_let_go(identity->heap, identity->next);
    identity->current = identity->next = NULL;
}
