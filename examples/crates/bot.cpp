// Both bots make for the thick of one pile, and go on to the next when it has had time to scatter.
#include "bot.hpp"

#include <cmath>

#include "machine.hpp"

namespace {

constexpr float sight = 4;
constexpr double seconds_at_a_pile = 8;
constexpr float thumb_speed = 8; // a stick goes from the middle to its rim in an eighth of a second

// Along one row of piles and back along the next, from the one where the players start.
b2Vec2 pile_at(double server_time) {
    int turn = (static_cast<int>(server_time / seconds_at_a_pile) + 2) % (2 * piles_across);
    return turn < piles_across ? pile_centre(turn, 1) : pile_centre(2 * piles_across - 1 - turn, 2);
}

// The middle of the crates that are still near a place.
b2Vec2 thick_of_crates(onrep::world_ref world, b2Vec2 around) {
    b2Vec2 sum = around;
    float count = 1;
    for (onrep::actor<crate> each : world.actors<crate>()) {
        if (b2Distance(each->position, around) > sight) continue;
        sum += each->position;
        count++;
    }
    return 1 / count * sum;
}

} // namespace

// The standard's distributions differ between libraries, and a seed is to give one game.
float bot::roll(float least, float most) {
    return least + (most - least) * static_cast<float>(dice_() >> 40) / (1 << 24);
}

void bot::think(onrep::actor<player> self) {
    onrep::world_ref world = self.world();
    b2Vec2 way = thick_of_crates(world, pile_at(world.server_time())) - self->position;
    float heading = std::atan2(way.y, way.x) + roll(-0.5F, 0.5F);
    wanted_ = roll(0.6F, 1) * b2Vec2(std::cos(heading), std::sin(heading));
    pressed_.grips = !pressed_.grips && roll(0, 1) < 0.15F;
    patience_ = static_cast<uint32_t>(roll(0.5F, 1.5F) * tick_rate);
}

controls bot::operator()(onrep::actor<player> self) {
    if (patience_-- == 0) think(self);
    b2Vec2 way = wanted_ - pressed_.stick;
    float length = way.Normalize();
    pressed_.stick += b2Min(length, thumb_speed / tick_rate) * way;
    return pressed_;
}
