// What C++ programmers do without a thought: containers, algorithms, lambdas that own things, and
// C code beside the C++.
#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "duo.hpp"
#include "game.hpp"

namespace {

using onrep::actor;

void handles_are_keys_and_ranges_suit_algorithms(void **) {
    onrep::world world(onrep::schema(game_classes{}), ONREP_MODE_HOST);
    actor<enemy> weak = world.spawn<enemy>();
    actor<boss> strong = world.spawn<boss>();
    strong.write()->life = 500;
    auto foes = world.actors<enemy>();
    auto has_less_life = [](actor<enemy> a, actor<enemy> b) { return a->life < b->life; };
    assert_true(*std::max_element(foes.begin(), foes.end(), has_less_life) == strong);
    assert_true(*std::min_element(foes.begin(), foes.end(), has_less_life) == weak);

    std::set<actor<enemy>> ordered(foes.begin(), foes.end());
    std::unordered_set<actor<enemy>> hashed(foes.begin(), foes.end());
    assert_int_equal(ordered.size() + hashed.size() + hashed.count(strong), 5);
    std::map<onrep::peer, std::set<onrep::ref<>>> targets;
    std::unordered_map<onrep::peer, std::unordered_set<onrep::ref<enemy>>> hashed_targets;
    onrep::ref<boss> leader = strong;
    targets[world.local_peer()].insert(leader);
    hashed_targets[world.local_peer()].insert(leader);
    assert_int_equal(targets[world.local_peer()].count(strong), 1);
    assert_int_equal(hashed_targets[world.local_peer()].count(leader), 1);
    static_assert(!std::is_convertible_v<onrep::ref<enemy>, onrep::ref<boss>>);
}

void a_handler_may_own_what_cannot_be_copied(void **) {
    int sum = 0;
    game_classes classes;
    classes.on_spawn<boss>([&sum, owned = std::make_unique<int>(1)] { sum += *owned; });
    onrep::world world(onrep::schema(classes), ONREP_MODE_HOST,
                       [&sum, owned = std::make_unique<int>(10)](onrep::event event) {
                           if (event.is(ONREP_EVENT_SPAWN)) sum += *owned;
                       });
    world.spawn<boss>();
    world.spawn<enemy>();
    assert_ok(world.dispatch());
    assert_int_equal(sum, 11);
}

void c_callbacks_get_the_games_own_pointers(void **) {
    int spawns = 0, lines = 0;
    onrep::desc<onrep_world_desc> settings;
    settings.user = &spawns;
    settings.on_event = [](onrep_world *world, const onrep_event *event) {
        *static_cast<int *>(onrep_world_user(world)) += event->type == ONREP_EVENT_SPAWN;
    };
    settings.log_context = &lines;
    settings.log = [](void *count, uint32_t level, const char *) {
        *static_cast<int *>(count) += level == ONREP_LOG_ERROR;
    };
    onrep::world world(onrep::schema(game_classes{}), settings);
    assert_ptr_equal(onrep_world_user(world), &spawns);
    world.spawn<enemy>();
    assert_ok(world.dispatch());
    assert_null(onrep_read(world, 0));
    assert_true(spawns == 1 && lines == 1);
}

struct yoke {
    float pitch = 0, roll = 0;

    static constexpr auto describe() {
        return onrep::describe<yoke>("yoke", onrep::field<&yoke::pitch>("pitch"),
                                     onrep::field<&yoke::roll>("roll"));
    }
};

struct flyer : runner {
    void fly(actor<flyer>, const yoke &input) {
        x += input.roll;
    }
    static constexpr auto describe() {
        return onrep::describe<flyer, runner>("flyer", onrep::input<yoke>());
    }
};

void a_derived_class_has_an_input_of_its_own(void **) {
    onrep::classes<runner, flyer> classes;
    classes.on_step<runner>([](actor<runner> self, stick input) { self.write()->x += input.x; });
    assert_non_null(std::strstr(onrep::schema(classes).error().message, "its own on_step"));
    onrep::world world(onrep::schema(classes.on_step<flyer>(&flyer::fly)), ONREP_MODE_HOST);
    auto walker = world.spawn<runner>();
    auto plane = world.spawn<flyer>();
    assert_ok(world.set_time(0));
    assert_true(world.next_tick());
    assert_ok(walker.give_input(stick{1}));
    assert_ok(plane.give_input(yoke{2, 3}));
    assert_int_equal(actor<runner>(plane).give_input(stick{4}), ONREP_ERROR_ARGUMENT);
    assert_non_null(std::strstr(world.last_error().message, "an input of its own"));
    assert_ok(world.run_steps());
    assert_true(walker->x == 1 && plane->x == 3);

    assert_ok(world.set_time(0.05));
    assert_true(world.next_tick());
    int sticks = 0, yokes = 0;
    while (onrep::event step = world.next_step()) {
        sticks += step.step<runner>() != nullptr;
        yokes += step.step<flyer>() != nullptr;
    }
    assert_true(sticks == 1 && yokes == 1);
}

void a_mistake_that_only_shows_at_run_time_is_named(void **) {
    onrep::world world(onrep::schema(game_classes{}), ONREP_MODE_HOST);
    enemy too_small;
    assert_int_equal(actor<enemy>(world.spawn<boss>()).bind(&too_small), ONREP_ERROR_ARGUMENT);
    assert_non_null(std::strstr(world.last_error().message, "of a derived class"));
    assert_false(static_cast<bool>(world.spawn<flyer>()));
    assert_non_null(std::strstr(world.last_error().message, "not in the schema"));
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(handles_are_keys_and_ranges_suit_algorithms),
        cmocka_unit_test(a_handler_may_own_what_cannot_be_copied),
        cmocka_unit_test(c_callbacks_get_the_games_own_pointers),
        cmocka_unit_test(a_derived_class_has_an_input_of_its_own),
        cmocka_unit_test(a_mistake_that_only_shows_at_run_time_is_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
