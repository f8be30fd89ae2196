// A server and two clients in one process, on the seeded simulator. Bots steer both at first.
#ifndef CRATES_MATCH_HPP
#define CRATES_MATCH_HPP

#include "machine.hpp"

struct options {
    uint64_t seed = 1;
    double lag = 100;   // the round trip, in milliseconds
    double loss = 10;   // in percent, each way
    double seconds = 0; // zero is the command's own
    bool is_json = false;
};

class match {
  public:
    explicit match(const options &chosen);

    // Why it could not start, or null.
    const char *failure() const {
        return failure_;
    }

    void run_frame(double seconds);

    machine server{ONREP_MODE_DEDICATED};
    machine clients[2]{machine(ONREP_MODE_CLIENT), machine(ONREP_MODE_CLIENT)};

  private:
    onrep::simulator network_;
    const char *failure_ = nullptr;

    void connect(const machine &joining);
};

// The commands. Each returns the exit status.
int run_demo(const options &chosen);
int run_window(const options &chosen);

#endif
