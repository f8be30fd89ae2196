#include "cli.h"

#include "demo.h"
#include "online.h"
#include "text.h"

#include <inttypes.h>
#include <string.h>

enum command { DEMO = 1, SERVE = 2, JOIN = 4, ANY_COMMAND = DEMO | SERVE | JOIN };
enum option_id {
    GAMES,
    LOSS,
    SEED,
    JSON,
    ADDRESS,
    TABLES,
    FILL,
    TURN,
    PAUSE,
    NAME,
    TOKEN,
    OPTIONS
};

static const struct {
    int id;
    const char *name, *help;
} commands[] = {
    {DEMO, "demo", "Bots play whole games on a simulated network."},
    {SERVE, "serve", "Runs a server, whose bots take the seats that people leave free."},
    {JOIN, "join", "Joins a server, and reads typed commands."},
};

typedef struct option {
    int commands;
    const char *flag;
    const char *value; /* What the help calls it. Empty for a switch. */
    const char *help;
    const char *preset;
    uint64_t min, max; /* A `max` makes it a whole number. */
} option;

static const option options[OPTIONS] = {
    [GAMES] = {DEMO, "--games", "N", "games to play", "1", 1, 1000000},
    [LOSS] = {DEMO, "--loss", "PERCENT", "datagrams lost each way", "0", 0, 0},
    [SEED] = {DEMO, "--seed", "N", "the same seed gives the same run", "1", 0, UINT64_MAX},
    [JSON] = {DEMO, "--json", "", "print one JSON object", NULL, 0, 0},
    [ADDRESS] = {SERVE | JOIN, "--address", "HOST:PORT", "the server's; it can listen on *:PORT",
                 "localhost:7777", 0, 0},
    [TABLES] = {SERVE, "--tables", "N", "tables to open", "3", 1, MAX_TABLES},
    [FILL] = {SERVE, "--fill", "SECONDS", "until bots take free seats", "10", 0, 3600},
    [TURN] = {SERVE, "--turn", "SECONDS", "until a bot moves for a player", "60", 0, 3600},
    [PAUSE] = {SERVE, "--pause", "SECONDS", "before a bot's move and after a round", "1", 0, 60},
    [NAME] = {JOIN, "--name", "NAME", "what others call you", "guest", 0, 0},
    [TOKEN] = {JOIN, "--token", "N", "takes your seat again; 0 is a new player", "0", 0,
               UINT64_MAX},
};

typedef struct values {
    const char *text[OPTIONS];
    uint64_t number[OPTIONS];
    double loss;
} values;

static int print_help(FILE *out, int wanted) {
    for (uint32_t i = 0; i < ONREP_COUNT(commands); i++) {
        if (!(commands[i].id & wanted)) continue;
        fprintf(out, "usage: cards %s [options]\n%s\n", commands[i].name, commands[i].help);
        for (const option *o = options; o < options + OPTIONS; o++) {
            if (!(o->commands & commands[i].id)) continue;
            fprintf(out, "  %-9s %-9s  %s", o->flag, o->value, o->help);
            if (o->preset) fprintf(out, " (default %s)", o->preset);
            fputc('\n', out);
        }
        if (wanted == ANY_COMMAND) fputc('\n', out);
    }
    return STATUS_OK;
}

static int complain(FILE *err, int status, const char *problem, const char *detail) {
    fprintf(err, "cards: %s", problem);
    text_print(err, detail);
    fputc('\n', err);
    return status;
}

static int check_values(values *v, FILE *err) {
    for (int id = 0; id < OPTIONS; id++) {
        const option *o = &options[id];
        if (!o->max || text_to_number(v->text[id], o->min, o->max, &v->number[id])) continue;
        fprintf(err, "cards: %s takes a whole number from %" PRIu64 " to %" PRIu64 "\n", o->flag,
                o->min, o->max);
        return STATUS_USAGE;
    }
    if (!text_to_percent(v->text[LOSS], &v->loss))
        return complain(err, STATUS_USAGE, "--loss takes a number from 0 to 100, such as 2.5", "");
    if (text_is_name(v->text[NAME]) && strlen(v->text[NAME]) < NAME_BYTES) return STATUS_OK;
    fprintf(err, "cards: --name takes 1 to %d letters, digits, - and _\n", NAME_BYTES - 1);
    return STATUS_USAGE;
}

static int read_options(int command, int count, char **words, values *v, FILE *err) {
    for (int id = 0; id < OPTIONS; id++) v->text[id] = options[id].preset;
    for (int i = 0; i < count; i++) {
        int id = 0;
        while (id < OPTIONS && strcmp(options[id].flag, words[i]) != 0) id++;
        if (id == OPTIONS || !(options[id].commands & command))
            return complain(err, STATUS_USAGE, "--help lists no option ", words[i]);
        if (options[id].value[0] && ++i == count)
            return complain(err, STATUS_USAGE, "a value must follow ", options[id].flag);
        v->text[id] = words[i];
    }
    return check_values(v, err);
}

static int run_demo(const values *v, FILE *out, FILE *err) {
    demo_report report;
    onrep_error error;
    bool is_done =
        demo_run((uint32_t)v->number[GAMES], v->loss / 100, v->number[SEED], &report, &error);
    demo_print(out, &report, v->text[JSON] != NULL);
    if (!is_done) return complain(err, STATUS_FAILED, "", error.message);
    return report.cards_leaked ? complain(err, STATUS_FAILED, "cards leaked", "") : STATUS_OK;
}

static int run_online(int command, const values *v, FILE *err) {
    server_settings settings = {
        .tables = (uint8_t)v->number[TABLES],
        .fill_seconds = (double)v->number[FILL],
        .turn_seconds = (double)v->number[TURN],
        .pause_seconds = (double)v->number[PAUSE],
    };
    const char *address = v->text[ADDRESS];
    onrep_error error = {0};
    onrep_schema *schema = schema_create(&error);
    if (!schema) return complain(err, STATUS_FAILED, "", error.message);
    bool is_done = command == SERVE
                       ? online_serve(schema, address, settings, &error)
                       : online_join(schema, address, v->text[NAME], v->number[TOKEN], &error);
    onrep_schema_destroy(schema);
    if (is_done) return STATUS_OK;
    int status = error.code == ONREP_ERROR_ADDRESS ? STATUS_USAGE : STATUS_FAILED;
    return complain(err, status, "", error.message);
}

int cli_run(int argc, char **argv, FILE *out, FILE *err) {
    int command = ANY_COMMAND;
    for (uint32_t i = 0; argc > 1 && i < ONREP_COUNT(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0) command = commands[i].id;
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0) return print_help(out, command);
    if (command == ANY_COMMAND)
        return complain(err, STATUS_USAGE, "start with demo, serve, join or --help", "");

    values v = {0};
    int status = read_options(command, argc - 2, argv + 2, &v, err);
    if (status != STATUS_OK) return status;
    return command == DEMO ? run_demo(&v, out, err) : run_online(command, &v, err);
}
