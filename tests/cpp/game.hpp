// The classes that the tests of the C++ headers play with. docs/cpp.md shows some.
#ifndef ONREP_TESTS_CPP_GAME_HPP
#define ONREP_TESTS_CPP_GAME_HPP

#include <onrep/onrep.hpp>

struct vec3 {
    float x, y, z;
};
template <> struct onrep::field_type<vec3> : onrep::stored_as<ONREP_VEC3> {};

struct enemy;

struct hit {
    int32_t damage = 0;
    onrep::ref<enemy> by;

    static constexpr auto describe() {
        return onrep::describe<hit>("hit", onrep::field<&hit::damage>("damage"),
                                    onrep::field<&hit::by>("by"));
    }
};
struct roar {};

struct enemy {
    vec3 position{};
    int32_t life = 100;
    bool is_selected = false; // not declared, so it stays on each machine

    void take(const hit &blow) {
        life -= blow.damage;
    }
    static constexpr auto describe() {
        return onrep::describe<enemy>(
            "enemy", onrep::field<&enemy::position>("position").range(-500, 500).step(0.01),
            onrep::field<&enemy::life>("life").range(0, 1000),
            onrep::rpc<hit>("hit", ONREP_RPC_SERVER).max_per_second(10));
    }
};

struct boss : enemy {
    uint8_t phase = 1;

    static constexpr auto describe() {
        return onrep::describe<boss, enemy>("boss", onrep::field<&boss::phase>("phase"),
                                            onrep::rpc<roar>("roar", ONREP_RPC_MULTICAST))
            .priority(4);
    }
};

struct stick {
    float x = 0;

    static constexpr auto describe() {
        return onrep::describe<stick>("stick", onrep::field<&stick::x>("x"));
    }
};

struct item {
    int32_t id, count;

    static constexpr auto describe() {
        return onrep::describe<item>("item", onrep::field<&item::id>("id"),
                                     onrep::field<&item::count>("count"));
    }
};

struct runner {
    float x = 0, aim = 0;
    item bag[4] = {};
    uint8_t bag_count = 0;
    int32_t hint = 0;

    static constexpr auto describe() {
        return onrep::describe<runner>(
            "runner", onrep::field<&runner::x>("x").flags(ONREP_PREDICTED | ONREP_INTERPOLATE),
            onrep::field<&runner::aim>("aim").flags(ONREP_OWNER_WRITTEN),
            onrep::field<&runner::bag>("bag").counted_by<&runner::bag_count>().key("id").flags(
                ONREP_NOTIFY),
            onrep::field<&runner::hint>("hint").condition(ONREP_COND_CUSTOM).flags(ONREP_NOTIFY),
            onrep::input<stick>());
    }
};

struct chest {
    onrep::collection<item> items;

    static constexpr auto describe() {
        return onrep::describe<chest>("chest", onrep::field<&chest::items>("items").key("id"));
    }
};

using game_classes = onrep::classes<enemy, boss, runner, chest>;

#endif
