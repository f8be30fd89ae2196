// Joins the machines, and runs their frames.
#include "match.hpp"

#include "bot.hpp"

namespace {

onrep::simulator network_for(const options &chosen) {
    onrep::desc<onrep_faults> line;
    line.delay = chosen.lag / 2000;
    line.jitter = line.delay / 10;
    line.loss = chosen.loss / 100;
    onrep::desc<onrep_simulator_desc> settings;
    settings.seed = chosen.seed;
    settings.faults = &line;
    return onrep::simulator(settings);
}

} // namespace

match::match(const options &chosen) : network_(network_for(chosen)) {
    if (!network_) failure_ = network_.last_error().message;
    connect(server);
    uint64_t seed = 2 * chosen.seed;
    for (machine &client : clients) {
        connect(client);
        client.steer = bot(seed++);
    }
}

void match::connect(const machine &joining) {
    if (failure_) return;
    if (!joining.world) {
        failure_ = joining.world.last_error().message;
    } else if (network_.add(joining.world) != ONREP_OK) {
        failure_ = network_.last_error().message;
    }
}

void match::run_frame(double seconds) {
    network_.advance(seconds);
    server.run_frame();
    for (machine &client : clients) client.run_frame();
}
