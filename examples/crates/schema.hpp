// What travels: players and crates on a floor that is seen from above. Lengths are in metres.
#ifndef CRATES_SCHEMA_HPP
#define CRATES_SCHEMA_HPP

#include <box2d/box2d.h>
#include <onrep/onrep.hpp>

template <> struct onrep::field_type<b2Vec2> : onrep::stored_as<ONREP_VEC2> {};

constexpr uint32_t tick_rate = 60;
constexpr float half_floor = 24;
constexpr float half_crate = 0.35F;
constexpr float player_radius = 0.45F;

constexpr uint32_t glides = ONREP_PREDICTED | ONREP_INTERPOLATE;

// All that the physics engine needs in order to go on from a tick.
struct body {
    b2Vec2 position{0, 0};
    float angle = 0;
    b2Vec2 velocity{0, 0};
    float spin = 0;

    static constexpr auto describe() {
        return onrep::describe<body>(
            "body",
            onrep::field<&body::position>("position").range(-32, 32).step(0.002).flags(glides),
            onrep::field<&body::angle, ONREP_ANGLE>("angle").step(2 * b2_pi / 2048).flags(glides),
            onrep::field<&body::velocity>("velocity")
                .range(-30, 30)
                .step(0.02)
                .flags(ONREP_PREDICTED),
            onrep::field<&body::spin>("spin").range(-60, 60).step(0.05).flags(ONREP_PREDICTED));
    }
};

struct crate : body {
    static constexpr auto describe() {
        return onrep::describe<crate, body>("crate");
    }
};

struct controls {
    b2Vec2 stick{0, 0};
    bool grips = false; // picks a crate up and carries it; letting go throws it

    static constexpr auto describe() {
        return onrep::describe<controls>(
            "controls", onrep::field<&controls::stick>("stick").range(-1, 1).step(0.02),
            onrep::field<&controls::grips>("grips"));
    }
};

struct player : body {
    controls last; // by which the others predict this player
    onrep::ref<crate> held;

    static constexpr auto describe() {
        return onrep::describe<player, body>(
            "player", onrep::field<&player::last>("last").flags(ONREP_PREDICTED),
            onrep::field<&player::held>("held").flags(ONREP_PREDICTED), onrep::input<controls>());
    }
};

#endif
