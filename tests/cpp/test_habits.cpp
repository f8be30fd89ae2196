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
    onrep::world world(onrep::schema{classes}, ONREP_MODE_HOST,
                       [&sum, owned = std::make_unique<int>(10)](onrep::event event) {
                           if (event.is(ONREP_EVENT_SPAWN)) sum += *owned;
                       });
    world.spawn<boss>();
    world.spawn<enemy>();
    assert_ok(world.dispatch());
    assert_int_equal(sum, 11);
}

void one_lambda_serves_many_worlds_each_with_its_own_captures(void **) {
    int roars[3] = {}, spawns[3] = {};
    auto make = [&](int which) {
        game_classes classes;
        classes.on_rpc<boss, roar>([&count = roars[which]] { count++; });
        return onrep::world(
            onrep::schema(classes), ONREP_MODE_HOST,
            [&count = spawns[which]](onrep::event event) { count += event.is(ONREP_EVENT_SPAWN); });
    };
    auto play = [](onrep::world_ref world) {
        assert_ok(world.spawn<boss>().call(roar{}));
        assert_ok(world.dispatch());
    };
    onrep::world<> first = make(0), second = make(1);
    play(first);
    play(second);
    first = {};
    play(second);
    onrep::world third = make(2);
    play(second);
    play(third);
    assert_true(roars[0] == 1 && roars[1] == 3 && roars[2] == 1);
    assert_memory_equal(spawns, roars, sizeof roars);
}

struct counter {
    int spawns = 0;
    void count(onrep::event event) {
        spawns += event.is(ONREP_EVENT_SPAWN);
    }
};

void a_worlds_handler_may_be_inlined(void **) {
    counter seen;
    onrep::world world(onrep::schema(game_classes{}), ONREP_MODE_HOST,
                       onrep::inlined<&counter::count>, &seen);
    world.spawn<enemy>();
    assert_ok(world.dispatch());
    assert_int_equal(seen.spawns, 1);
}

void each_schema_numbers_a_class_in_its_own_way(void **) {
    onrep::world whole(onrep::schema(game_classes{}), ONREP_MODE_HOST);
    onrep::world part(onrep::schema(onrep::classes<runner>{}), ONREP_MODE_HOST);
    assert_true(whole.spawn<runner>().class_id() == 2 && part.spawn<runner>().class_id() == 0);
    assert_int_equal(onrep::world_ref(whole).class_id<runner>(), 2);
    assert_int_equal(onrep::world_ref(part).class_id<runner>(), 0);
    assert_false(static_cast<bool>(whole.find(onrep::ref<boss>{whole.spawn<enemy>().handle()})));
}

void a_game_moves_its_own_datagrams(void **) {
    onrep::schema schema(game_classes{});
    onrep::world server(schema, ONREP_MODE_DEDICATED), client(schema, ONREP_MODE_CLIENT),
        lost(schema, ONREP_MODE_CLIENT);
    onrep_address address{};
    assert_ok(server.listen());
    assert_ok(server.start_profile());
    assert_ok(client.connect(&address));
    assert_ok(lost.set_unreachable());
    server.spawn<boss>();
    auto run_frame = [&address](onrep::world_ref from, onrep::world_ref to, double time) {
        assert_ok(from.set_time(time));
        assert_ok(from.dispatch());
        while (from.next_tick()) continue;
        while (const onrep_datagram *sent = from.next_datagram())
            to.receive(address, sent->data, sent->data_size);
    };
    for (int frame = 0; frame <= 16; frame++) {
        run_frame(server, client, frame / 16.0);
        run_frame(client, server, frame / 16.0);
    }
    assert_ok(server.set_unix_time(1e9));
    assert_true(server.time() == 1 && server.next_tick_time() > 1);
    uint8_t own_key[ONREP_KEY_BYTES], proved_key[ONREP_KEY_BYTES];
    assert_ok(server.server_key(own_key));
    assert_ok(client.server_key(proved_key));
    assert_memory_equal(own_key, proved_key, sizeof own_key);
    onrep_actor row = 0;
    uint32_t count = 0;
    assert_ok(client.copy_actors<enemy>(false, sizeof row, &row, sizeof row, &count));
    assert_true(count == 1 && client.find(onrep::ref<boss>{row}));
    assert_true(server.profile() && server.profile_row(0));
}

void a_schema_is_stored_and_compared(void **) {
    onrep::schema schema(game_classes{});
    assert_string_equal(schema.class_desc(schema.class_count() - 1)->name, "chest");
    std::vector<uint8_t> bytes = schema.write(ONREP_SCHEMA_BYTES);
    onrep::stored_schema stored(bytes.data(), static_cast<uint32_t>(bytes.size()));
    assert_int_equal(onrep_schema_hash(stored), schema.hash());
    assert_ok(schema.compare(stored));
    assert_int_not_equal(onrep::stored_schema(bytes.data(), 3).error().code, ONREP_OK);
}

// With C callbacks, which count spawns and the errors in the log.
onrep::desc<onrep_world_desc> settings_that_count(int &spawns, int &lines) {
    onrep::desc<onrep_world_desc> settings;
    settings.user = &spawns;
    settings.on_event = [](onrep_world *world, const onrep_event *event) {
        *static_cast<int *>(onrep_world_user(world)) += event->type == ONREP_EVENT_SPAWN;
    };
    settings.log_context = &lines;
    settings.log = [](void *count, uint32_t level, const char *) {
        *static_cast<int *>(count) += level == ONREP_LOG_ERROR;
    };
    return settings;
}

void c_callbacks_get_the_games_own_pointers(void **) {
    int spawns = 0, lines = 0;
    auto settings = settings_that_count(spawns, lines);
    onrep::world world(onrep::schema(game_classes{}), settings);
    assert_ptr_equal(onrep_world_user(world), &spawns);
    world.spawn<enemy>();
    assert_ok(world.dispatch());
    assert_null(onrep_read(world, 0));
    assert_true(spawns == 1 && lines == 1);
}

void a_worlds_settings_serve_for_its_successor(void **) {
    int spawns = 0, lines = 0;
    auto settings = settings_that_count(spawns, lines);
    onrep::schema schema(game_classes{});
    onrep::world world(schema, settings);
    assert_ptr_equal(world.settings()->log_context, &lines);
    assert_int_equal(world.settings()->tick_rate, 30);
    world = onrep::world(schema, *world.settings());
    world.spawn<enemy>();
    assert_ok(world.dispatch());
    assert_null(onrep_read(world, 0));
    assert_true(spawns == 1 && lines == 1);
    assert_null(onrep::world<>().settings());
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
    assert_false(static_cast<bool>(onrep::world_ref(world).spawn<flyer>()));
    assert_non_null(std::strstr(world.last_error().message, "not in the schema"));
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(handles_are_keys_and_ranges_suit_algorithms),
        cmocka_unit_test(a_handler_may_own_what_cannot_be_copied),
        cmocka_unit_test(one_lambda_serves_many_worlds_each_with_its_own_captures),
        cmocka_unit_test(a_worlds_handler_may_be_inlined),
        cmocka_unit_test(each_schema_numbers_a_class_in_its_own_way),
        cmocka_unit_test(a_game_moves_its_own_datagrams),
        cmocka_unit_test(a_schema_is_stored_and_compared),
        cmocka_unit_test(c_callbacks_get_the_games_own_pointers),
        cmocka_unit_test(a_worlds_settings_serve_for_its_successor),
        cmocka_unit_test(a_derived_class_has_an_input_of_its_own),
        cmocka_unit_test(a_mistake_that_only_shows_at_run_time_is_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
