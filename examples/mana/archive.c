/* The library gives and takes bytes, and this is all that a game must add: the files. */
#include "archive.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <uv.h>

#include "complain.h"

enum { FIRST_ROOM = 1 << 16, MOST_SAVE_BYTES = 1 << 30 };

static const double SAVE_SECONDS = 10;

/* Returns bytes to free, or NULL with the cause in errno. */
static char *read_all(FILE *file, size_t *size) {
    char *bytes = NULL;
    errno = EFBIG;
    for (size_t room = FIRST_ROOM; room <= MOST_SAVE_BYTES; room *= 2) {
        char *grown = realloc(bytes, room);
        if (!grown) break;
        bytes = grown;
        *size += fread(bytes + *size, 1, room - *size, file);
        if (ferror(file)) break;
        if (*size < room) return bytes;
    }
    free(bytes);
    return NULL;
}

bool archive_load(game *g, const options *opts) {
    const char *path = opts->save;
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file && (!path || errno == ENOENT)) return true;
    size_t size = 0;
    char *bytes = file ? read_all(file, &size) : NULL;
    bool is_loaded = bytes && onrep_load(g->world, bytes, size, NULL) == ONREP_OK;
    if (!is_loaded) {
        complain("cannot load %s: %s", path,
                 bytes ? onrep_last_error(g->world)->message : strerror(errno));
    }
    if (file) fclose(file);
    free(bytes);
    return is_loaded;
}

/* Returns libuv's error. */
static int write_to_disk(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return -errno;
    uv_fs_t request;
    int result = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 ? 0 : -errno;
    if (result == 0) {
        result = uv_fs_fsync(NULL, &request, fileno(file), NULL);
        uv_fs_req_cleanup(&request);
    }
    return fclose(file) != 0 && result == 0 ? -errno : result;
}

/* The old save stays whole until the new one is, so a crash leaves one or the other. */
static bool save(const char *path, onrep_world *world) {
    uint64_t size;
    const void *bytes = onrep_save(world, &size);
    if (!bytes) {
        complain("cannot save %s: %s", path, onrep_last_error(world)->message);
        return false;
    }
    char draft[PATH_MOST_BYTES + 32];
    snprintf(draft, sizeof draft, "%s.%d.new", path, (int)uv_os_getpid());
    int result = write_to_disk(draft, bytes, (size_t)size);
    if (result == 0) {
        uv_fs_t request;
        result = uv_fs_rename(NULL, &request, draft, path, NULL);
        uv_fs_req_cleanup(&request);
    }
    if (result == 0) return true;
    remove(draft);
    complain("cannot save %s: %s", path, uv_strerror(result));
    return false;
}

/* A slip of the keyboard must not cost a save, or anything else. */
static bool may_be_replaced(const char *path) {
    static const char start[] = "onrep play";
    uv_fs_t request;
    bool is_file = uv_fs_stat(NULL, &request, path, NULL) == 0 && request.statbuf.st_size > 0 &&
                   (request.statbuf.st_mode & S_IFMT) == S_IFREG;
    uv_fs_req_cleanup(&request);
    FILE *file = is_file ? fopen(path, "rb") : NULL;
    if (!file) return true;
    char found[sizeof start - 1];
    bool is_recording =
        fread(found, sizeof found, 1, file) == 1 && memcmp(found, start, sizeof found) == 0;
    fclose(file);
    return is_recording;
}

bool archive_open(archive *a, game *g, const options *opts) {
    /* Saving at once finds a bad path before there is anything to lose. */
    if (opts->save && !save(opts->save, g->world)) return false;
    *a = (archive){opts->save, opts->record, NULL, game_time(g->world) + SAVE_SECONDS};
    if (!opts->record) return true;
    if (!may_be_replaced(opts->record)) {
        complain("cannot record to %s: it exists, and is no recording", opts->record);
        return false;
    }
    a->recording = fopen(opts->record, "wb");
    if (a->recording) g->recording = onrep_start_recording(g->world, NULL);
    if (g->recording) return true;
    complain("cannot record to %s: %s", opts->record,
             a->recording ? onrep_last_error(g->world)->message : strerror(errno));
    return false;
}

/* Flushing lets mana replay follow the match, and a crash lose next to nothing. */
static bool write_parts(archive *a, game *g) {
    for (const onrep_part *part; (part = onrep_next_part(g->world, g->recording)) != NULL;)
        fwrite(part->data, 1, part->data_size, a->recording);
    if (fflush(a->recording) == 0 && !ferror(a->recording)) return true;
    complain("cannot record to %s: %s", a->recording_path, strerror(errno));
    return false;
}

bool archive_frame(archive *a, game *g) {
    bool is_recorded = !a->recording || write_parts(a, g);
    bool is_due = g->is_over || !is_recorded || game_time(g->world) >= a->next_save_time;
    if (!a->save_path || !is_due || isinf(a->next_save_time)) return is_recorded;
    a->next_save_time = g->is_over ? INFINITY : game_time(g->world) + SAVE_SECONDS;
    return save(a->save_path, g->world) && is_recorded;
}

void archive_close(archive *a) {
    if (a->recording) fclose(a->recording);
    *a = (archive){0};
}
