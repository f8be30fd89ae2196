/* Every command and flag, and the help that is made from them. */
#include "flags.h"

#include <string.h>

#include <onrep/onrep.h>

#include "text.h"

enum { DEMO = COMMAND_DEMO, SERVER = COMMAND_SERVER, BOT = COMMAND_BOT, PLAY = COMMAND_PLAY };
enum { ALL = DEMO | SERVER | BOT | PLAY, WITH_SERVER = PLAY_ALONE | PLAY_HOST | PLAY_SIDE_BY_SIDE };

#define SWITCH(member) .type = FLAG_SWITCH, .offset = offsetof(options, member)
#define TEXT(member, most) .type = FLAG_TEXT, .offset = offsetof(options, member), .max = (most)
#define PATH(member) TEXT(member, PATH_MOST_BYTES), .min = 1
#define WHOLE(member, least, most, text)                                                           \
    .type = FLAG_WHOLE, .offset = offsetof(options, member), .min = (least), .max = (most),        \
    .initial = (text)
#define REAL(member, most, suffix, text)                                                           \
    .type = FLAG_REAL, .offset = offsetof(options, member), .max = (most), .unit = (suffix),       \
    .initial = (text)

const command_info command_table[] = {
    {"demo", COMMAND_DEMO, "a server and three bots fight over loopback UDP, then compare views"},
    {"server", COMMAND_SERVER, "a dedicated server"},
    {"bot", COMMAND_BOT, "a client without a window, which fights and drains"},
    {"play", COMMAND_PLAY, "the game in a window: alone, hosting, joining, or all side by side"},
    {"replay", COMMAND_REPLAY, "plays a file from --record in a window, with a bar to scrub"},
    {"ticket", COMMAND_TICKET,
     "stands in for a matchmaker: prints a ticket that admits one player"},
    {.name = NULL},
};

const flag flag_table[] = {
    {"host", "", PLAY, PLAY_HOST, SWITCH(host), .help = "let others join"},
    {"connect", "HOST:PORT", PLAY, PLAY_JOIN, TEXT(connect, 1024), .help = "join this server"},
    {"side-by-side", "", PLAY, PLAY_SIDE_BY_SIDE, SWITCH(side_by_side),
     .help = "show a server and two clients, all in this process"},
    {"screenshot", "FILE", PLAY, PATH(screenshot),
     .help = "save a frame of a bot's fight as a BMP, without a display"},
    {"name", "NAME", PLAY, TEXT(name, NAME_SIZE - 1), .initial = "player",
     .help = "up to 31 bytes of UTF-8"},
    {"port", "P", SERVER | PLAY, PLAY_HOST, WHOLE(port, 0, 65535, "7777"),
     .help = "0 takes any free port"},
    {"bind", "ADDRESS", SERVER | PLAY, PLAY_HOST, TEXT(bind, 1024), .initial = "127.0.0.1",
     .help = "where to listen; '*' is every interface"},
    {"threads", "N", SERVER, WHOLE(threads, 1, ONREP_MAX_THREADS, "1"),
     .help = "that share the server's work"},
    {"web", "PORT", SERVER, WHOLE(web_port, 0, 65535, NULL),
     .help = "let browsers fetch the game and play on this port too"},
    {"web-cert", "FILE", SERVER, PATH(web_certificate),
     .help = "its certificate in PEM, for https"},
    {"web-key", "FILE", SERVER, PATH(web_key), .help = "that certificate's key"},
    {"web-origins", "LIST", SERVER, TEXT(web_origins, 4096),
     .help = "the sites whose pages may connect, if not this host's"},
    {"web-folder", "FOLDER", SERVER, PATH(web_folder),
     .help = "the page, if it is not the build's"},
    {"metrics", "PORT", SERVER, WHOLE(metrics_port, 0, 65535, NULL),
     .help = "serve /metrics for Prometheus on this TCP port"},
    {"metrics-bind", "HOST", SERVER, TEXT(metrics_bind, 255), .min = 1,
     .help = "where that listens, if not on loopback; '*' is every interface"},
    {"agones", "", SERVER, SWITCH(agones),
     .help = "report to the Agones SDK, on the port in AGONES_SDK_HTTP_PORT"},
    {"idle", "SECONDS", SERVER, WHOLE(idle_seconds, 0, 1000000, "0"),
     .help = "end so long after the last player has left; 0 never does"},
    {"max-players", "N", SERVER | PLAY, PLAY_HOST, WHOLE(max_players, 1, 65535, "256"),
     .help = "refuse players beyond these"},
    {"players", "N", SERVER | PLAY, PLAY_HOST, WHOLE(players, 1, 65535, "1"),
     .help = "wait for so many players"},
    {"kills", "K", SERVER | PLAY, WITH_SERVER, WHOLE(kills, 0, 1000000, "0"),
     .help = "end the match after so many enemies; 0 never does"},
    {"kills", "K", DEMO, WHOLE(kills, 1, 1000000, "10"),
     .help = "end the match after so many enemies"},
    {"tick-rate", "HZ", DEMO | SERVER | PLAY, WITH_SERVER, WHOLE(tick_rate, 1, 1000, "30"),
     .help = "ticks a second"},
    {"send-seeds", "", DEMO | SERVER | PLAY, WITH_SERVER, SWITCH(send_seeds),
     .help = "send each life mana's seed in place of its vector"},
    {"key", "FILE", SERVER | PLAY, PLAY_HOST, PATH(key_file),
     .help = "keep the secret key here; made if missing"},
    {"record", "FILE", DEMO | SERVER, PATH(record), .help = "record the match, for mana replay"},
    {"save", "FILE", DEMO | SERVER, PATH(save),
     .help = "keep the world here, and carry on from it if it exists"},
    {"connect", "HOST:PORT", BOT, TEXT(connect, 1024), .initial = "127.0.0.1:7777",
     .help = "the server"},
    {"name", "NAME", BOT, TEXT(name, NAME_SIZE - 1), .initial = "bot",
     .help = "up to 31 bytes of UTF-8"},
    {"count", "N", BOT, WHOLE(count, 1, 10000, "1"),
     .help = "run so many bots, with numbered names"},
    {"pin", "KEY", BOT | PLAY, PLAY_JOIN, TEXT(pin, 1024),
     .help = "join only the server with this public key"},
    {"password", "TEXT", SERVER | BOT | PLAY, PLAY_HOST | PLAY_JOIN,
     TEXT(password, ONREP_MAX_TEXT_BYTES), .help = "what players must know"},
    {"issuer", "KEY", SERVER | PLAY, PLAY_HOST, TEXT(issuer, 1024),
     .help = "admit only tickets of the issuer with this public key"},
    {"ticket", "HEX", BOT | PLAY, PLAY_JOIN, TEXT(ticket, 1024),
     .help = "what mana ticket printed"},
    {"key", "FILE", COMMAND_TICKET, PATH(key_file), .initial = "issuer.key",
     .help = "keep the issuer's secret key here; made if missing"},
    {"seconds", "N", COMMAND_TICKET, WHOLE(seconds, 0, 86400, "60"),
     .help = "until the ticket expires"},
    {"seed", "N", ALL, WHOLE(seed, 0, UINT64_MAX, "1"), .help = "for all that is random"},
    {"lag", "MS", SERVER | BOT | PLAY, REAL(lag_ms, 10000, "ms", "0"),
     .help = "added to the round trip"},
    {"lag", "MS", DEMO, REAL(lag_ms, 10000, "ms", "100"), .help = "added to the round trip"},
    {"jitter", "MS", SERVER | BOT | PLAY, REAL(jitter_ms, 10000, "ms", "0"),
     .help = "the most that each delay varies"},
    {"jitter", "MS", DEMO, REAL(jitter_ms, 10000, "ms", "10"),
     .help = "the most that each delay varies"},
    {"loss", "PERCENT", SERVER | BOT | PLAY, REAL(loss_percent, 100, "%", "0"),
     .help = "datagrams lost each way"},
    {"loss", "PERCENT", DEMO, REAL(loss_percent, 100, "%", "10"),
     .help = "datagrams lost each way"},
    {"profile", "", SERVER, SWITCH(profile), .help = "print where the bytes went, at the end"},
    {"json", "", ALL, SWITCH(json), .help = "print nothing but the result, as one JSON object"},
    {"json", "", COMMAND_REPLAY, SWITCH(json),
     .help = "open no window, and print the final view as one JSON object"},
    {.name = NULL},
};

static void print_commands(void) {
    printf("usage: mana COMMAND [FLAGS]\n\n");
    for (const command_info *info = command_table; info->name; info++) {
        printf("  %-8s%s\n", info->name, info->help);
    }
    printf("\nEach command has --help.\n");
}

static void print_flags(const command_info *info) {
    printf("usage: mana %s%s [FLAGS]\n%s\n\n", info->name,
           info->command == COMMAND_REPLAY ? " FILE" : "", info->help);
    for (const flag *f = flag_table; f->name; f++) {
        if (!(f->commands & info->command)) continue;
        printf("  --%s %-*s%s", f->name, 19 - (int)strlen(f->name), f->value_name, f->help);
        if (f->initial) printf(" (default %s)", f->initial);
        printf("\n");
    }
}

void flags_print_help(const command_info *info) {
    if (info) {
        print_flags(info);
    } else {
        print_commands();
    }
}
