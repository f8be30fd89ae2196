/* Reads and makes the key file. A file that exists is never replaced, even a damaged one. */
#include "key_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <uv.h>

#include "complain.h"

enum { OWNER_ONLY = 0600 };

static bool read_key(FILE *file, const char *path, uint32_t kind, uint8_t *secret_key) {
    char text[4 * ONREP_KEY_TEXT_BYTES] = {0};
    size_t length = fread(text, 1, sizeof text - 1, file);
    if (length == 0 && ferror(file)) {
        complain("cannot read the key file %s: %s", path, strerror(errno));
        return false;
    }
    onrep_error error;
    if (onrep_key_from_text(kind, text, secret_key, &error) == ONREP_OK) {
        return true;
    }
    complain("the key file %s: %s", path, error.message);
    return false;
}

/* fopen cannot set who may read a new file, and libuv can, except on Windows, where the folder
 * decides. Returns libuv's error. */
static int write_new_file(const char *path, char *text) {
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    uv_file file = uv_fs_open(NULL, &request, path, flags, OWNER_ONLY, NULL);
    uv_fs_req_cleanup(&request);
    if (file < 0) return file;

    uv_buf_t line = uv_buf_init(text, (unsigned)strlen(text));
    int result = uv_fs_write(NULL, &request, file, &line, 1, -1, NULL);
    uv_fs_req_cleanup(&request);
    if (result >= 0) {
        result = (size_t)result < line.len ? UV_ENOSPC : uv_fs_fsync(NULL, &request, file, NULL);
        uv_fs_req_cleanup(&request);
    }
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
    if (result < 0) remove(path);
    return result;
}

static bool make_key(const char *path, uint32_t kind, uint8_t *secret_key) {
    onrep_error error;
    uint8_t public_key[ONREP_KEY_BYTES];
    char text[ONREP_KEY_TEXT_BYTES];
    if (onrep_key_generate(kind, secret_key, public_key, &error) != ONREP_OK ||
        onrep_key_to_text(kind, secret_key, text, sizeof text, &error) != ONREP_OK) {
        complain("%s", error.message);
        return false;
    }
    char line[sizeof text + 1];
    snprintf(line, sizeof line, "%s\n", text);
    int failure = write_new_file(path, line);
    if (failure) complain("cannot make the key file %s: %s", path, uv_strerror(failure));
    return !failure;
}

bool key_file_load(const char *path, uint32_t kind, uint8_t secret_key[ONREP_KEY_BYTES]) {
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT) return make_key(path, kind, secret_key);
    if (!file) {
        complain("cannot open the key file %s: %s", path, strerror(errno));
        return false;
    }
    bool is_read = read_key(file, path, kind, secret_key);
    fclose(file);
    return is_read;
}
