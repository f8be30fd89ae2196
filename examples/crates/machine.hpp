// The game on one machine, server or client: its world and its physics.
#ifndef CRATES_MACHINE_HPP
#define CRATES_MACHINE_HPP

#include <functional>

#include "physics.hpp"

constexpr int piles_across = 5, piles_down = 4, pile_side = 5; // 500 crates

// The middle of one pile.
b2Vec2 pile_centre(int column, int row);

class machine {
  public:
    explicit machine(onrep_mode mode);
    machine(const machine &) = delete;
    machine &operator=(const machine &) = delete;

    void run_frame();

    // Null on the server, and until it has come.
    onrep::actor<player> own_player() const {
        return world.find_owned<player>(world.local_peer());
    }

    onrep::world<> world;
    physics engine;
    std::function<controls(onrep::actor<player>)> steer; // on a client, in each tick
    std::function<void(uint64_t server_tick)> on_moved;  // optional: after each tick's physics

  private:
    void on_event(onrep::event event);
    void stack_crates() const;
    void predict_around(onrep::actor<player> self) const;
};

#endif
