// Looks into every machine of a match, and measures how well the clients' screens agree with the
// rules and with the server. Only crates that move count.
#ifndef CRATES_REFEREE_HPP
#define CRATES_REFEREE_HPP

#include <set>
#include <vector>

#include "match.hpp"

class referee {
  public:
    explicit referee(match &watched);
    referee(const referee &) = delete;
    referee &operator=(const referee &) = delete;

    void watch_frame();

    // In metres. For each frame in which a client draws its player against a moving crate, how deep
    // it is in the worst one.
    std::vector<float> overlaps;
    // For each moving crate that a client predicts, in each tick that follows such a frame, how far
    // its first prediction is from where the server has it in that tick.
    std::vector<float> errors;
    uint64_t throws = 0;
    uint64_t ticks = 0, ticks_together = 0; // in which both players were at one pile

  private:
    struct guess {
        onrep_actor crate;
        b2Vec2 position;
        bool moves;
    };

    match &match_;
    std::multimap<uint64_t, guess> guesses_; // by the server's tick
    std::set<const machine *> in_contact_;
    std::set<onrep_actor> carriers_;

    void note_guesses(const machine &client, uint64_t tick);
    void judge_guesses(uint64_t tick);
    void watch_players();
};

#endif
