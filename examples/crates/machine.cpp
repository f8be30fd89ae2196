// All that the game has to do with the network is in this file.
#include "machine.hpp"

namespace {

// A client predicts what is this near, and goes on until it is somewhat further.
constexpr float predicted_radius = 6;
constexpr float released_radius = 7;

// The step only takes the input. Another player's step has none, so that one goes on as it last
// did.
void take_input(onrep::actor<player> self, const controls &input) {
    if (self.role() != ONREP_ROLE_SIMULATED) self.write()->last = input;
}

const auto &game_schema() {
    static const onrep::schema schema(
        onrep::classes<body, crate, player>().on_step<player>(take_input));
    return schema;
}

onrep_world_desc settings_for(onrep_mode mode) {
    onrep::desc<onrep_world_desc> settings;
    settings.mode = mode;
    settings.tick_rate = tick_rate;
    settings.flags = ONREP_WORLD_PHYSICS | ONREP_WORLD_TIMELINE;
    return settings;
}

} // namespace

b2Vec2 pile_centre(int column, int row) {
    return {9 * static_cast<float>(column) - 18, 10 * static_cast<float>(row) - 15};
}

machine::machine(onrep_mode mode)
    : world(game_schema(), settings_for(mode), &machine::on_event, this) {
    // Box2D keeps more between steps than a body's state, so two machines never agree to the bit.
    world.set_tolerance<&body::position>(0.004);
    world.set_tolerance<&body::angle>(0.01);
    world.set_tolerance<&body::velocity>(0.06);
    world.set_tolerance<&body::spin>(0.2);
    if (world.is_server()) stack_crates();
}

void machine::stack_crates() const {
    for (int pile = 0; pile < piles_across * piles_down; pile++) {
        for (int i = 0; i < pile_side * pile_side; i++) {
            int column = i % pile_side - pile_side / 2;
            int row = i / pile_side - pile_side / 2;
            crate stacked;
            stacked.position =
                pile_centre(pile % piles_across, pile / piles_across) +
                2.1F * half_crate * b2Vec2(static_cast<float>(column), static_cast<float>(row));
            world.spawn(stacked);
        }
    }
}

void machine::on_event(onrep::event event) {
    if (event.is(ONREP_EVENT_PEER_JOINED) && world.is_server()) {
        player joined;
        joined.position = pile_centre(2, 1) + b2Vec2(-4, -1);
        for ([[maybe_unused]] onrep::actor<player> earlier : world.actors<player>())
            joined.position.y += 3 * player_radius;
        world.spawn(joined, event.peer());
    }
    if (event.is(ONREP_EVENT_RESTORE)) engine.restore(world);
    if (!event.is(ONREP_EVENT_PHYSICS)) return;
    bool is_replay = event.has(ONREP_EVENT_IS_REPLAY);
    if (!is_replay) engine.match_actors(world);
    engine.step(world);
    if (!is_replay && on_moved) on_moved(event->tick);
}

void machine::predict_around(onrep::actor<player> self) const {
    for (onrep::actor<body> other : world.actors<body>()) {
        float radius = other.is_moved_here() ? released_radius : predicted_radius;
        other.set_predicted(b2Distance(other->position, self->position) < radius);
    }
}

void machine::run_frame() {
    world.dispatch();
    while (world.next_tick()) {
        onrep::actor<player> self = own_player();
        if (!self) continue;
        predict_around(self);
        self.give_input(steer(self));
    }
}
