/* onrep-inspect: its command line. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "onrep/patch.h"
#include "recording.h"
#include "save.h"

static const char usage[] =
    "usage: onrep-inspect FILE            a save's or a recording's length, markers, and bytes by\n"
    "                                     class and field\n"
    "       onrep-inspect FILE --schema   its schema, as JSON\n"
    "       onrep-inspect FILE --json     its actors at its last tick, as JSON\n"
    "       onrep-inspect FILE --tick N   the same at that tick\n";

typedef struct request {
    const char *path;
    bool wants_schema, wants_state, has_tick;
    uint64_t tick;
} request;

static _Noreturn void misused(const char *what, const char *problem) {
    fprintf(stderr, "onrep-inspect: %s %s\n%s", what, problem, usage);
    exit(2);
}

static void take_tick(request *asked, const char *text) {
    char *end;
    errno = 0;
    asked->tick = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno) misused("--tick", "takes a tick's number");
    asked->wants_state = asked->has_tick = true;
}

static request parse(int argc, char **argv) {
    request asked = {0};
    bool are_options_over = false;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (are_options_over || word[0] != '-') {
            if (asked.path) misused(word, "is a second file");
            asked.path = word;
        } else if (strcmp(word, "--") == 0) {
            are_options_over = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else if (strcmp(word, "--schema") == 0) {
            asked.wants_schema = true;
        } else if (strcmp(word, "--json") == 0) {
            asked.wants_state = true;
        } else if (strcmp(word, "--tick") == 0) {
            take_tick(&asked, ++i < argc ? argv[i] : "");
        } else if (strncmp(word, "--tick=", strlen("--tick=")) == 0) {
            take_tick(&asked, word + strlen("--tick="));
        } else {
            misused(word, "is not an option");
        }
    }
    if (!asked.path) misused("FILE", "is missing");
    if (asked.wants_schema && asked.has_tick) misused("--schema", "takes no --tick");
    return asked;
}

static void print_schema(const subject *file) {
    onrep_error error;
    uint32_t size = onrep_schema_write(file->schema, ONREP_SCHEMA_JSON, NULL, 0, &error);
    char *json = need_zeros(file, size, 1);
    if (size == 0 || !onrep_schema_write(file->schema, ONREP_SCHEMA_JSON, json, size, &error))
        give_up(file, "%s", error.message);
    fputs(json, stdout);
    free(json);
}

static bool inspect(subject *file, const request *asked) {
    if (asked->wants_schema) {
        print_schema(file);
    } else if (file->header.kind == ONREP_FILE_RECORDING) {
        return asked->wants_state
                   ? print_recorded_state(file, asked->has_tick ? &asked->tick : NULL)
                   : summarise_recording(file);
    } else if (asked->has_tick && asked->tick != file->header.tick) {
        give_up(file, "a save has only one tick, which here is %" PRIu64, file->header.tick);
    } else {
        (asked->wants_state ? print_saved_state : summarise_save)(file);
    }
    return true;
}

int main(int argc, char **argv) {
    request asked = parse(argc, argv);
    subject file;
    open_subject(&file, asked.path);
    bool is_sound = inspect(&file, &asked);
    if (fflush(stdout) != 0 || ferror(stdout)) give_up(&file, "the output cannot be written");
    close_subject(&file);
    return is_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
