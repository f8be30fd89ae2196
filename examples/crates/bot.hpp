// A player that shoves the crates of one pile about, and now and then carries one off and throws
// it.
#ifndef CRATES_BOT_HPP
#define CRATES_BOT_HPP

#include <random>

#include "schema.hpp"

class bot {
  public:
    explicit bot(uint64_t seed) : dice_(seed) {
    }

    // For one tick.
    controls operator()(onrep::actor<player> self);

  private:
    std::mt19937_64 dice_;
    controls pressed_;
    b2Vec2 wanted_{0, 0};
    uint32_t patience_ = 0; // the ticks until it thinks again

    float roll(float least, float most);
    void think(onrep::actor<player> self);
};

#endif
