// One machine's Box2D world. It has a body for each actor that the machine moves: all of them on
// the server, and on a client those that it predicts.
#ifndef CRATES_PHYSICS_HPP
#define CRATES_PHYSICS_HPP

#include <map>

#include "schema.hpp"

class physics {
  public:
    physics();

    // Adds and removes bodies, as the machine comes to move other actors.
    void match_actors(onrep::world_ref world);

    // At ONREP_EVENT_RESTORE.
    void restore(onrep::world_ref world);

    // At ONREP_EVENT_PHYSICS.
    void step(onrep::world_ref world);

    uint64_t steps() const {
        return steps_;
    }

  private:
    b2World engine_{b2Vec2(0, 0)};
    std::map<onrep_actor, b2Body *> bodies_;
    uint64_t steps_ = 0;

    b2Body *add_body(onrep::actor<body> actor);
    b2Body *body_of(onrep_actor actor) const;
    onrep::ref<crate> free_crate_near(onrep::world_ref world, b2Vec2 hands) const;
    void handle_crate(onrep::actor<player> self, b2Body *own);
};

#endif
