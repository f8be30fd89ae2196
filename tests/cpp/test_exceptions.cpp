// A handler that throws: the game gets the exception, and the world goes on.
#include <stdexcept>
#include <thread>

#include "duo.hpp"
#include "game.hpp"

namespace {

using onrep::actor;

// What the call throws, or "".
template <class Call> std::string thrown_by(Call call) {
    try {
        call();
    } catch (const std::runtime_error &error) {
        return error.what();
    }
    return "";
}

#define assert_throws(call, text) assert_string_equal(thrown_by([&] { call; }).c_str(), text)

void throw_if_odd(actor<enemy> self, const hit &blow) {
    if (blow.damage % 2) throw std::runtime_error(std::to_string(blow.damage));
    self.write()->life -= blow.damage;
}

void each_exception_comes_in_turn_and_no_event_is_lost(void **) {
    duo match(game_classes().on_rpc<enemy, hit>(throw_if_odd));
    auto foe = match.server.spawn<enemy>(match.player);
    match.run();
    for (int32_t damage = 1; damage <= 4; damage++) match.client.find(foe).call(hit{damage, {}});
    match.deliver();
    assert_throws(match.server.dispatch(), "1");
    assert_throws(foe.call(hit{10, {}}), "");
    assert_throws(match.server.dispatch(), "3");
    match.run();
    assert_int_equal(match.client.find(foe)->life, 84);
}

void a_call_within_a_handler_throws_into_that(void **) {
    std::string caught;
    game_classes classes;
    classes.on_rpc<enemy, hit>(throw_if_odd);
    classes.on_rpc<boss, roar>([&caught](actor<boss> self) {
        caught = thrown_by([&] { self.call(hit{5, {}}); });
        self.call(hit{7, {}});
    });
    onrep::world world(onrep::schema{classes}, ONREP_MODE_HOST);
    assert_throws(world.spawn<boss>().call(roar{}), "7");
    assert_string_equal(caught.c_str(), "5");
    assert_ok(world.dispatch());
}

// The library refuses it. With an exception waiting it throws that, as it does anywhere.
void a_dispatch_within_a_handler_runs_nothing_and_loses_nothing(void **) {
    std::string log;
    game_classes classes;
    classes.on_spawn<enemy>([&log](actor<enemy> self) {
        log += '(';
        if (self->life == 1) throw std::runtime_error("first");
        if (self.world().dispatch() == ONREP_ERROR_STATE && !self.world().poll()) log += ')';
    });
    onrep::world world(onrep::schema{classes}, ONREP_MODE_HOST);
    for (int32_t life : {2, 1, 2, 2}) world.spawn<enemy>().write()->life = life;
    assert_throws(world.dispatch(), "first");
    assert_string_equal(log.c_str(), "()(((");
    world.spawn<enemy>();
    assert_throws(world.dispatch(), "");
    assert_string_equal(log.c_str(), "()(((()");
}

// As when a handler adds a room to a vector of worlds.
void a_handler_may_move_its_worlds_owner(void **) {
    onrep::world<> first, second;
    game_classes classes;
    classes.on_spawn<enemy>([&] {
        second = std::move(first);
        throw std::runtime_error("spawn");
    });
    first = onrep::world(onrep::schema{classes}, ONREP_MODE_HOST);
    first.spawn<enemy>();
    assert_throws(first.dispatch(), "spawn");
    assert_throws(second.dispatch(), "");
}

void a_validator_may_move_its_worlds_owner(void **) {
    onrep::world<> *server = nullptr, moved;
    game_classes classes;
    classes.validate<enemy, hit>([&]() -> bool {
        moved = std::move(*server);
        throw std::runtime_error("validator");
    });
    duo match(classes);
    server = &match.server;
    auto foe = match.server.spawn<enemy>(match.player);
    match.run();
    match.client.find(foe).call(hit{1, {}});
    match.deliver();
    onrep::event event = match.server.poll();
    assert_true(event.world() == moved);
    assert_throws(moved.poll(), "validator");
}

void a_call_throws_only_for_its_own_world(void **) {
    onrep::world other(onrep::schema(game_classes().on_rpc<enemy, hit>(throw_if_odd)),
                       ONREP_MODE_HOST);
    game_classes classes;
    classes.on_rpc<boss, roar>([&other] {
        hit blow{1, {}};
        onrep_call(other, other.spawn<enemy>().handle(), onrep::rpc_index<enemy, hit>(), &blow);
    });
    onrep::world world(onrep::schema{classes}, ONREP_MODE_HOST);
    assert_throws(world.spawn<boss>().call(roar{}), "");
    assert_throws(world.dispatch(), "");
    assert_throws(other.dispatch(), "1");
}

void each_thread_gets_its_own_exceptions(void **) {
    auto play = [](int32_t damage, int *mistakes) {
        for (int round = 0; round < 20; round++) {
            onrep::schema schema(game_classes().on_rpc<enemy, hit>(throw_if_odd));
            onrep::world world(schema, ONREP_MODE_HOST);
            auto foe = world.spawn<enemy>();
            for (int32_t each : {damage, 2, damage}) {
                std::string expected = each % 2 ? std::to_string(each) : "";
                *mistakes += thrown_by([&] { foe.call(hit{each, {}}); }) != expected;
            }
        }
    };
    int here = 0, there = 0;
    std::thread thread(play, 1, &there);
    play(3, &here);
    thread.join();
    assert_int_equal(here + there, 0);
}

void a_validator_that_throws_has_refused(void **) {
    game_classes classes;
    classes.validate<enemy, hit>([](actor<enemy> self, const hit &blow) {
        throw_if_odd(self, blow);
        return true;
    });
    duo match(classes);
    auto foe = match.server.spawn<enemy>(match.player);
    match.run();
    match.client.find(foe).call(hit{1, {}});
    match.client.find(foe).call(hit{2, {}});
    match.deliver();
    int32_t damage = 0;
    auto poll_all = [&] {
        while (onrep::event event = match.server.poll()) {
            if (const hit *blow = event.rpc<enemy, hit>()) damage += blow->damage;
        }
    };
    assert_throws(poll_all(), "1");
    assert_throws(poll_all(), "");
    assert_int_equal(damage, 2);
}

void a_step_and_a_worlds_handler_may_throw(void **) {
    int steps = 0;
    game_classes classes;
    classes.on_step<runner>([&steps] {
        if (++steps <= 2) throw std::runtime_error("step");
    });
    onrep::world world(onrep::schema{classes}, ONREP_MODE_HOST, [](onrep::event event) {
        if (event.is(ONREP_EVENT_SPAWN)) throw std::runtime_error("spawn");
    });
    world.spawn<runner>();
    assert_throws(world.dispatch(), "spawn");
    assert_ok(world.set_time(0));
    assert_ok(world.set_time(0.2));
    assert_true(world.next_tick());
    assert_throws(world.run_steps(), "step");
    assert_true(world.next_tick());
    assert_throws(world.next_tick(), "step");
    while (world.next_tick()) continue;
    assert_true(steps > 2);
}

void a_log_may_throw(void **) {
    onrep::desc<onrep_world_desc> settings;
    settings.log = [](void *, uint32_t level, const char *) {
        if (level == ONREP_LOG_ERROR) throw std::runtime_error("log");
    };
    onrep::world world(onrep::schema(game_classes{}), settings);
    assert_throws(actor<enemy>(world, 0).read(), "");
    assert_throws(world.dispatch(), "log");
    assert_ok(world.dispatch());
}

void a_world_is_freed_as_the_exception_passes(void **) {
    auto token = std::make_shared<int>();
    auto play = [&token] {
        game_classes classes;
        classes.on_spawn<enemy>([token] { throw std::runtime_error("spawn"); });
        onrep::world world(onrep::schema{classes}, ONREP_MODE_HOST);
        world.spawn<enemy>();
        world.spawn<enemy>();
        world.dispatch();
    };
    assert_throws(play(), "spawn");
    assert_int_equal(token.use_count(), 1);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(each_exception_comes_in_turn_and_no_event_is_lost),
        cmocka_unit_test(a_call_within_a_handler_throws_into_that),
        cmocka_unit_test(a_dispatch_within_a_handler_runs_nothing_and_loses_nothing),
        cmocka_unit_test(a_handler_may_move_its_worlds_owner),
        cmocka_unit_test(a_validator_may_move_its_worlds_owner),
        cmocka_unit_test(a_call_throws_only_for_its_own_world),
        cmocka_unit_test(each_thread_gets_its_own_exceptions),
        cmocka_unit_test(a_validator_that_throws_has_refused),
        cmocka_unit_test(a_step_and_a_worlds_handler_may_throw),
        cmocka_unit_test(a_log_may_throw),
        cmocka_unit_test(a_world_is_freed_as_the_exception_passes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
