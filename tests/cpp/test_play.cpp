// Actors, handlers and ranges, between a server and a client.
#include "duo.hpp"
#include "game.hpp"

namespace {

using onrep::actor;

static_assert(sizeof(actor<boss>) == sizeof(void *) + 8 || sizeof(void *) == 4);
static_assert(std::is_trivially_copyable_v<actor<boss>> &&
              std::is_trivially_copyable_v<onrep::world_ref>);
static_assert(onrep::field_index<&boss::phase>() == 2 && onrep::rpc_index<boss, roar>() == 1);

struct hud {
    int32_t lost = 0;
    void show_life(actor<enemy> self, int32_t before) {
        lost += before - self->life;
    }
};

void each_form_of_handler_runs(void **) {
    hud display;
    int roars = 0;
    game_classes classes;
    classes.on_rpc<enemy, hit>(&enemy::take);
    classes.validate<enemy, hit>([](auto, const hit &blow) { return blow.damage > 0; });
    classes.on_rep<&enemy::life>(&hud::show_life, &display);
    classes.on_rpc<boss, roar>([&roars] { roars++; });
    duo match(classes);
    onrep::world_ref server = match.server, client = match.client;
    onrep::peer player = match.player;

    onrep::actor<boss> dragon = server.spawn<boss>(player);
    dragon.write()->phase = 2;
    match.run();
    for (onrep::actor<enemy> foe : client.actors<enemy>()) foe.call(hit{30, foe});
    assert_ok(client.find(dragon).call(hit{-5, {}}));
    assert_ok(dragon.call(roar{}));
    assert_int_equal(roars, 1);
    match.run();
    assert_int_equal(dragon->life, 70);
    assert_int_equal(client.find(dragon)->phase, 2);
    assert_int_equal(display.lost, 30);
    assert_ok(dragon.call_peer(player, roar{}));
    match.run();
    assert_int_equal(roars, 3);
}

struct shy : enemy {
    mutable int32_t looks = 0;
    void look() const noexcept {
        looks++;
    }
    static constexpr auto describe() {
        return onrep::describe<shy, enemy>(
            "shy", onrep::field<&shy::life>("life").condition(ONREP_COND_OWNER_ONLY));
    }
};

void a_derived_class_overrides_handlers_and_fields(void **) {
    onrep::classes<enemy, boss, shy> classes;
    classes.on_rpc<boss, hit>([](actor<boss> self) { self.write()->phase++; });
    classes.on_rpc<enemy, hit>(onrep::inlined<&enemy::take>).on_spawn<shy>(&shy::look);
    duo match(classes);
    actor<enemy> foes[] = {match.server.spawn<enemy>(), match.server.spawn<boss>(),
                           match.server.spawn<shy>()};
    for (actor<enemy> foe : foes) assert_ok(foe.call(hit{10, {}}));
    match.run();
    assert_true(foes[0]->life == 90 && foes[1]->life == 100 && foes[2]->life == 90);
    assert_int_equal(foes[1].as<boss>()->phase, 2);
    assert_false(static_cast<bool>(foes[0].as<boss>()));
    assert_int_equal(match.client.find(foes[2])->life, 100);
    assert_int_equal(match.client.find(foes[2]).as<shy>()->looks, 1);
    boss moved;
    assert_int_equal(foes[1].bind(&moved), ONREP_ERROR_ARGUMENT);
    assert_ok(foes[1].as<boss>().bind(&moved));
    assert_int_equal(moved.phase, 2);
}

void a_reference_to_another_class_is_not_followed(void **) {
    int calls = 0;
    game_classes classes;
    classes.on_rpc<enemy, hit>([&calls](actor<enemy> self, const hit &blow) {
        calls += blow.by && !self.world().find(blow.by);
    });
    duo match(classes);
    auto foe = match.server.spawn<enemy>(match.player);
    auto other = match.server.spawn<runner>();
    match.run();
    assert_ok(match.client.find(foe).call(hit{1, {other.handle()}}));
    match.run();
    assert_int_equal(calls, 1);
}

template <class Range> std::ptrdiff_t count(const Range &range) {
    return std::distance(range.begin(), range.end());
}

void ranges_bear_destruction(void **) {
    duo match{game_classes()};
    auto leader = match.server.spawn<boss>(match.player);
    for (int i = 0; i < 4; i++) match.server.spawn<enemy>(leader);
    match.run();
    assert_int_equal(count(match.client.actors<enemy>()), 5);
    assert_int_equal(count(match.client.actors<boss>()), 1);
    assert_int_equal(count(match.client.find(leader).children()), 4);
    assert_int_equal(count(match.server.owned_by(match.player)), 5);
    assert_true(*match.server.peers().begin() == match.player);
    assert_true(match.client.find_owned<enemy>(match.player) == leader);
    for (onrep::any_actor child : leader.children()) assert_ok(child.destroy());
    assert_int_equal(count(match.server.actors<enemy>()), 1);
}

void an_actors_life_is_told(void **) {
    std::string story;
    auto tell = [&story](const char *word) {
        return [&story, word](actor<enemy> self) { story += self.world().is_server() ? "" : word; };
    };
    game_classes classes;
    classes.on_spawn<enemy>(tell("spawn ")).on_role<enemy>(tell("role "));
    classes.on_owner<enemy>(tell("owner ")).on_parent<enemy>(tell("parent "));
    classes.on_despawn<enemy>([&story](actor<enemy> self, onrep::event event) {
        if (!self.world().is_server()) story += onrep_reason_name(event->reason);
    });
    duo match(classes);
    auto foe = match.server.spawn<boss>();
    auto master = match.server.spawn<runner>(match.player);
    match.run();
    assert_ok(foe.set_parent(master));
    match.run();
    assert_ok(foe.destroy());
    match.run();
    assert_string_equal(story.c_str(), "spawn role owner parent destroyed");
}

void element_events_are_typed(void **) {
    int32_t total = 0;
    game_classes classes;
    classes.on_element<&runner::bag>([&total](actor<runner>, onrep::element_change<item> change) {
        total += (change.now ? change.now->count : 0) - (change.before ? change.before->count : 0);
    });
    duo match(classes);
    auto self = match.server.spawn(runner{0, 0, {{1, 10}, {2, 20}}, 2, 0});
    match.run();
    assert_int_equal(total, 30);
    *self.write() = runner{0, 0, {{2, 25}}, 1, 0};
    match.run();
    assert_int_equal(total, 25);
}

void a_collection_is_a_container(void **) {
    int32_t told = 0, on_reps = 0, total = 0;
    game_classes classes;
    classes.on_element<&chest::items>([&told](actor<chest>, onrep::element_change<item> change) {
        told += (change.now ? change.now->count : 0) - (change.before ? change.before->count : 0);
    });
    classes.on_rep<&chest::items>([&on_reps] { on_reps++; });
    duo match(classes);
    auto box = match.server.spawn<chest>();
    auto items = box.elements<&chest::items>();
    for (int32_t id = -2; id <= 3; id++) items.set({id, 10});
    match.run();
    for (const item &each : items)
        assert_ok(each.id < 0 ? items.remove(each.id) : items.set({each.id, each.id}));
    match.run();
    auto seen = match.client.find(box).elements<&chest::items>();
    for (const item &each : seen) total += each.count;
    assert_true(total == 6 && told == 6 && on_reps == 2 && seen.size() == 4);
    assert_true(seen.get(3).value().count == 3 && !seen.get(-1) && seen.contains(0));
    assert_int_equal(seen.set({9, 9}), ONREP_ERROR_ROLE);
}

void inputs_step_and_writes_are_judged(void **) {
    game_classes classes;
    classes.on_step<runner>(
        [](actor<runner> self, const stick &given) { self.write()->x += given.x; });
    classes.validate_write<runner>([](actor<runner>, const runner &next) { return next.aim < 10; });
    duo match(classes);
    auto self = match.server.spawn<runner>(match.player);
    match.run();
    auto mine = match.client.find(self);
    for (float aim : {5.0F, 50.0F}) {
        match.run([&](onrep::world_ref world) {
            if (world.is_server()) return;
            assert_ok(mine.give_input(stick{1}));
            mine.write()->aim = aim;
        });
    }
    assert_true(self->x > 40 && mine->x > self->x && mine.view()->x > 40);
    assert_true(self->aim == 5);
}

void a_game_can_poll(void **) {
    duo match{game_classes()};
    auto foe = match.server.spawn<boss>(match.player);
    auto other = match.server.spawn<runner>();
    match.run();
    assert_ok(match.client.find(foe).call(hit{7, {}}));
    match.client.find(foe).predict()->life = 93;
    other.write()->hint = 4;
    other.write()->bag_count = 1;
    match.deliver();
    int32_t damage = 0, hints = 0, items = 0;
    while (onrep::event event = match.server.poll()) {
        if (const hit *blow = event.rpc<enemy, hit>()) damage += blow->damage;
        assert_null((event.rpc<boss, roar>()));
    }
    while (onrep::event event = match.client.poll()) {
        hints += event.on_rep<&runner::hint>() != nullptr;
        if (auto change = event.element<&runner::bag>()) items += change->now && !change->before;
    }
    assert_true(damage == 7 && hints == 1 && items == 1);
    assert_ok(other.set_field_active<&runner::hint>(false));
    assert_int_equal(other.settings()->inactive_fields[0], onrep::field_index<&runner::hint>());
}

void a_game_can_poll_for_refusals_and_writes(void **) {
    duo match{game_classes()};
    auto foe = match.server.spawn<boss>(match.player);
    auto self = match.server.spawn<runner>(match.player);
    match.run();
    assert_ok(match.client.find(foe).call(hit{7, {}}));
    match.client.find(self).write()->aim = 5;
    int refusals = 0;
    float aim = 0;
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(match.network.advance(1.0 / 30));
        while (onrep::event event = match.server.poll()) {
            if (event.rpc<enemy, hit>()) assert_ok(match.server.refuse_call());
        }
        while (onrep::event event = match.client.poll()) {
            refusals += event.refuses<enemy, hit>();
            assert_false((event.refuses<boss, roar>()));
        }
        while (match.client.next_tick()) continue;
        while (match.server.next_tick()) {
            while (onrep::event step = match.server.next_step()) {
                if (const runner *next = step.written<runner>()) aim = next->aim;
                assert_null(step.written<enemy>());
            }
        }
    }
    assert_true(refusals == 1 && aim == 5);
}

void a_level_places_typed_actors(void **) {
    int synced = 0;
    duo match(game_classes(),
              [&synced](onrep::event event) { synced += event.is(ONREP_EVENT_SYNCED); });
    boss guard;
    guard.phase = 9;
    onrep::level lair("lair");
    lair.place(1, enemy{}).place(2, guard);
    assert_ok(match.server.load_level(lair));
    assert_ok(match.client.load_level(lair));
    match.run();
    assert_int_equal(match.client.find_placed(2).as<boss>()->phase, 9);
    assert_int_equal(synced, 2);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(each_form_of_handler_runs),
        cmocka_unit_test(a_derived_class_overrides_handlers_and_fields),
        cmocka_unit_test(a_reference_to_another_class_is_not_followed),
        cmocka_unit_test(ranges_bear_destruction),
        cmocka_unit_test(an_actors_life_is_told),
        cmocka_unit_test(element_events_are_typed),
        cmocka_unit_test(a_collection_is_a_container),
        cmocka_unit_test(inputs_step_and_writes_are_judged),
        cmocka_unit_test(a_game_can_poll),
        cmocka_unit_test(a_game_can_poll_for_refusals_and_writes),
        cmocka_unit_test(a_level_places_typed_actors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
