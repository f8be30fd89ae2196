// crates: players push, carry and throw 500 crates on Box2D, and each client predicts those near
// it.
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "match.hpp"

namespace {

constexpr const char *usage =
    "usage: crates play|demo [OPTION]...\n"
    "  play          a window: arrows or WASD to move, space to carry and throw\n"
    "  demo          two bots play, and a referee measures what their clients draw\n"
    "  --seed N      for the network and the bots (1)\n"
    "  --lag MS      the round trip, up to 1000 (100)\n"
    "  --loss P      the percentage that is lost each way, up to 50 (10)\n"
    "  --seconds S   how long to play, up to 86400 (demo: 60)\n"
    "  --json        the demo's figures as one object\n";

bool read_number(const char *text, double most, double &number) {
    char *end = nullptr;
    number = std::strtod(text, &end);
    return end != text && *end == '\0' && number >= 0 && number <= most;
}

bool read_seed(std::string_view text, uint64_t &seed) {
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    return error == std::errc() && end == text.data() + text.size();
}

// Null if all is well.
const char *read_value(std::string_view name, const char *value, options &chosen) {
    if (name == "--seed") return read_seed(value, chosen.seed) ? nullptr : "needs a whole number";
    if (name == "--lag")
        return read_number(value, 1000, chosen.lag) ? nullptr : "needs a number from 0 to 1000";
    if (name == "--loss")
        return read_number(value, 50, chosen.loss) ? nullptr : "needs a number from 0 to 50";
    if (name == "--seconds")
        return read_number(value, 86400, chosen.seconds) ? nullptr
                                                         : "needs a number from 0 to 86400";
    return "is no option";
}

int refuse(std::string_view word, const char *why) {
    std::fprintf(stderr, "crates: \"%.*s\" %s\n%s", static_cast<int>(word.size()), word.data(), why,
                 usage);
    return 2;
}

} // namespace

int main(int argc, char **argv) {
    options chosen;
    std::string_view command = argc > 1 ? argv[1] : "play";
    for (int i = 1; i < argc; i++) {
        std::string_view word = argv[i];
        if (word == "--help" || word == "-h") return std::fputs(usage, stdout) < 0;
        if (i == 1) continue;
        if (word == "--json") {
            chosen.is_json = true;
            continue;
        }
        std::size_t equals = word.find('=');
        const char *value = equals != word.npos ? argv[i] + equals + 1
                            : i + 1 < argc      ? argv[++i]
                                                : "";
        word = word.substr(0, equals);
        if (const char *why = read_value(word, value, chosen)) return refuse(word, why);
    }
    if (command == "demo") return run_demo(chosen);
    return command == "play" ? run_window(chosen) : refuse(command, "is no command");
}
