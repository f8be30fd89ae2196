/* Fuzzes all that libonrep-web parses by itself: a request's frames and headers, a datagram's
 * prefix, and origins. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "web/request.h"

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) abort();
}

/* Once a request is decided, no later byte changes that. */
static void try_request(const uint8_t *data, size_t size) {
    onr_request whole, early;
    onr_request_state state = onr_read_request(data, size, &whole);
    onr_request_state early_state = onr_read_request(data, size / 2, &early);
    require(early_state == ONR_REQUEST_INCOMPLETE || early_state == state);
    require(state != ONR_REQUEST_INCOMPLETE || size < ONR_MAX_REQUEST_BYTES);
    if (state != ONR_REQUEST_WHOLE) return;
    require(strlen(whole.origin) < sizeof whole.origin);
    (void)onr_is_origin_allowed(NULL, whole.origin, whole.authority);
}

/* Up to a zero byte it is a list of origins, and after that a page's. */
static void try_origins(const uint8_t *data, size_t size) {
    char *list = calloc(size + 2, 1);
    require(list != NULL);
    memcpy(list, data, size);
    const char *origin = list + strlen(list) + 1;
    if (onr_check_origins(list, NULL) == ONREP_OK) (void)onr_is_origin_allowed(list, origin, "");
    (void)onr_is_origin_allowed(NULL, origin, list);
    require(!onr_is_origin_allowed("https://a.b", origin, list) ||
            strncasecmp(origin, "https://a.b", strlen("https://a.b")) == 0);
    free(list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_request(data, size);
    try_origins(data, size);
    require(onr_datagram_prefix(data, size) <= size);
    return 0;
}

static void save_seed(const char *folder, const char *name, const char *bytes, size_t size) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature. */
int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count;
    (void)words;
    /* A frame to skip; then CONNECT, :protocol, :authority and origin, by QPACK's static table. */
    static const char request[] = "\x21\x01x\x01\x2E\x00\x00\xCF\x27\x02:protocol\x0Cwebtransport"
                                  "\x50\x03z.z\x5F\x4B\x0Bhttps://z.z";
    static const char origins[] = "https://a.b:443/, http://[::1]:80 *\0https://a.b";
    onr_request read;
    require(onr_read_request((const uint8_t *)request, sizeof request - 1, &read) ==
            ONR_REQUEST_WHOLE);
    const char *folder = getenv("FUZZ_CORPUS");
    if (!folder) return 0;
    save_seed(folder, "request", request, sizeof request - 1);
    save_seed(folder, "origins", origins, sizeof origins - 1);
    return 0;
}
