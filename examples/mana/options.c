/* Reads the command line by the tables in flags.c. */
#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "complain.h"
#include "flags.h"
#include "text.h"

static const char *skip_spaces(const char *text) {
    while (isspace((unsigned char)*text)) text++;
    return text;
}

/* Whether all that follows a number is spaces and perhaps its unit. */
static bool ends_well(const char *rest, const char *unit) {
    rest = skip_spaces(rest);
    if (unit && strncmp(rest, unit, strlen(unit)) == 0) rest += strlen(unit);
    return *skip_spaces(rest) == '\0';
}

static bool read_whole(const flag *f, const char *text, uint64_t *value) {
    /* strtoull would take "-1" for the greatest number. */
    bool is_digits = isdigit((unsigned char)*skip_spaces(text)) != 0;
    char *rest = NULL;
    errno = 0;
    *value = strtoull(text, &rest, 10);
    if (is_digits && errno == 0 && ends_well(rest, NULL) && *value >= f->min && *value <= f->max) {
        return true;
    }
    complain("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", f->name,
             f->min, f->max, text);
    return false;
}

static bool read_real(const flag *f, const char *text, double *value) {
    char *rest = NULL;
    *value = strtod(text, &rest);
    if (rest != text && ends_well(rest, f->unit) && *value >= 0 && *value <= (double)f->max) {
        return true;
    }
    complain("--%s takes a number from 0 to %" PRIu64 ", not \"%s\"", f->name, f->max, text);
    return false;
}

static bool read_text(const flag *f, const char *text, const char **value) {
    *value = text;
    if (strlen(text) <= f->max) return true;
    complain("--%s takes at most %" PRIu64 " bytes, not %" PRIu64, f->name, f->max,
             (uint64_t)strlen(text));
    return false;
}

/* `text` is NULL if the flag came without a value. */
static bool store(options *opts, const flag *f, const char *text) {
    void *member = (char *)opts + f->offset;
    if (f->type == FLAG_SWITCH) {
        if (text) complain("--%s takes no value", f->name);
        *(bool *)member = true;
        return !text;
    }
    if (!text || (f->type == FLAG_TEXT && strlen(text) < f->min)) {
        complain("--%s needs a value: --%s %s", f->name, f->name, f->value_name);
        return false;
    }
    if (f->type == FLAG_WHOLE) return read_whole(f, text, member);
    if (f->type == FLAG_REAL) return read_real(f, text, member);
    return read_text(f, text, member);
}

static bool is_flag(const char *word) {
    return strncmp(word, "--", 2) == 0;
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const command_info *find_command(const char *word) {
    for (const command_info *info = command_table; info->name; info++) {
        if (strcmp(word, info->name) == 0) return info;
    }
    complain("there is no command \"%s\": see mana --help", word);
    return NULL;
}

static const flag *find_flag(const command_info *info, const char *word) {
    size_t length = strcspn(word, "=");
    for (const flag *f = flag_table; f->name && is_flag(word); f++) {
        bool is_named = length == 2 + strlen(f->name) && memcmp(word + 2, f->name, length - 2) == 0;
        if (is_named && (f->commands & info->command)) return f;
    }
    complain("%s has no flag \"%.*s\": see mana %s --help", info->name, (int)length, word,
             info->name);
    return NULL;
}

static bool is_consistent(const options *opts) {
    if (opts->command == COMMAND_REPLAY && !opts->file) {
        complain("name the recording: mana replay FILE");
        return false;
    }
    if (opts->players > opts->max_players) {
        complain("--players %" PRIu64 " can never come with --max-players %" PRIu64, opts->players,
                 opts->max_players);
        return false;
    }
    if (opts->web_port == NO_PORT &&
        (opts->web_certificate || opts->web_key || opts->web_origins || opts->web_folder)) {
        complain("the flags that start with --web- have no use without --web PORT");
        return false;
    }
    if (opts->metrics_port == NO_PORT && opts->metrics_bind) {
        complain("--metrics-bind has no use without --metrics PORT");
        return false;
    }
    if (opts->name && !text_is_name(opts->name)) {
        complain("--name takes UTF-8, not \"%s\"", opts->name);
        return false;
    }
    return true;
}

/* `given` has a bit for each row of the table that was typed. */
static bool suits_play_mode(const options *opts, uint64_t given) {
    play_mode mode = opts->host           ? PLAY_HOST
                     : opts->connect      ? PLAY_JOIN
                     : opts->side_by_side ? PLAY_SIDE_BY_SIDE
                                          : PLAY_ALONE;
    static const char *const words[] = {[PLAY_ALONE] = "when playing alone",
                                        [PLAY_HOST] = "with --host",
                                        [PLAY_JOIN] = "with --connect",
                                        [PLAY_SIDE_BY_SIDE] = "with --side-by-side"};
    for (const flag *f = flag_table; f->name; f++, given >>= 1) {
        if (!(given & 1) || !f->modes || (f->modes & mode)) continue;
        complain("--%s has no use %s", f->name, words[mode]);
        return false;
    }
    return true;
}

static options_outcome parse_flags(options *opts, const command_info *info, int count,
                                   char **words) {
    *opts = (options){.command = info->command, .web_port = NO_PORT, .metrics_port = NO_PORT};
    for (const flag *f = flag_table; f->name; f++) {
        if (f->initial && (f->commands & info->command)) store(opts, f, f->initial);
    }
    uint64_t given = 0;
    for (int i = 0; i < count; i++) {
        if (is_help(words[i])) {
            flags_print_help(info);
            return OPTIONS_HELP_SHOWN;
        }
        if (info->command == COMMAND_REPLAY && !opts->file && !is_flag(words[i])) {
            opts->file = words[i];
            continue;
        }
        const flag *f = find_flag(info, words[i]);
        if (!f) return OPTIONS_BAD;
        given |= (uint64_t)1 << (f - flag_table);

        const char *equals = strchr(words[i], '=');
        const char *value = equals ? equals + 1 : NULL;
        bool value_follows = f->type != FLAG_SWITCH && i + 1 < count && !is_flag(words[i + 1]);
        if (!equals && value_follows) value = words[++i];
        if (!store(opts, f, value)) return OPTIONS_BAD;
    }
    if (opts->command == COMMAND_PLAY && !suits_play_mode(opts, given)) return OPTIONS_BAD;
    return is_consistent(opts) ? OPTIONS_RUN : OPTIONS_BAD;
}

options_outcome options_parse(options *opts, int argc, char **argv) {
    if (argc < 2) {
        complain("name a command, such as demo: see mana --help");
        return OPTIONS_BAD;
    }
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        bool has_topic = argc > 2 && !is_help(argv[2]);
        const command_info *topic = has_topic ? find_command(argv[2]) : NULL;
        if (has_topic && !topic) return OPTIONS_BAD;
        flags_print_help(topic);
        return OPTIONS_HELP_SHOWN;
    }
    const command_info *info = find_command(argv[1]);
    return info ? parse_flags(opts, info, argc - 2, argv + 2) : OPTIONS_BAD;
}
