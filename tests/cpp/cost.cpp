// The same work through the C API and through the C++ headers, for tests/cpp/cost to count.
#include <cstdio>
#include <cstdlib>
#include <string>

#include <onrep/onrep.hpp>

// Callgrind starts a new count at each call.
extern "C" [[gnu::noinline]] void boundary() {
    asm volatile("" ::: "memory");
}

namespace {

constexpr uint32_t repeats = 1000;

struct hit {
    int32_t damage = 1;

    static constexpr auto describe() {
        return onrep::describe<hit>("hit", onrep::field<&hit::damage>("damage"));
    }
};

struct heal {};
struct taunt {};
struct rest {};
struct doze {};

struct enemy {
    int32_t life = 100;

    void recover() {
        life++;
    }
    static constexpr auto describe() {
        return onrep::describe<enemy>(
            "enemy", onrep::field<&enemy::life>("life").flags(ONREP_NOTIFY_AUTHORITY),
            onrep::rpc<hit>("hit", ONREP_RPC_SERVER), onrep::rpc<heal>("heal", ONREP_RPC_SERVER),
            onrep::rpc<taunt>("taunt", ONREP_RPC_SERVER),
            onrep::rpc<rest>("rest", ONREP_RPC_SERVER), onrep::rpc<doze>("doze", ONREP_RPC_SERVER));
    }
};

using game = onrep::classes<enemy>;

// What the handlers change. C reaches it through the world, and a lambda captures it.
struct score {
    int64_t damage = 0, changes = 0;
};

void require(bool is_true) {
    if (!is_true) std::abort();
}

template <class Work> [[gnu::noinline]] void count(const char *name, Work work) {
    std::puts(name);
    boundary();
    work();
    boundary();
}

void take_hit(onrep_world *world, const onrep_event *event) {
    int32_t damage = static_cast<const hit *>(event->data)->damage;
    static_cast<enemy *>(onrep_write(world, event->actor))->life -= damage;
    static_cast<score *>(onrep_world_user(world))->damage += damage;
}

void add_life(onrep_world *world, const onrep_event *event) {
    static_cast<enemy *>(onrep_write(world, event->actor))->life++;
}

void note_life(onrep_world *world, const onrep_event *) {
    static_cast<score *>(onrep_world_user(world))->changes++;
}

void play_in_c(onrep_world *world) {
    onrep_actor foes[repeats];
    onrep_peer player = onrep_local_peer(world);
    count("spawn", [&] {
        for (onrep_actor &foe : foes) foe = onrep_spawn(world, 0, nullptr);
    });
    for (onrep_actor foe : foes) onrep_destroy(world, foe);
    count("spawn with an owner", [&] {
        for (onrep_actor &foe : foes) {
            onrep_spawn_desc desc = {sizeof desc, 0, player, 0, 0, nullptr, nullptr};
            foe = onrep_spawn(world, 0, &desc);
        }
    });
    onrep_dispatch(world);
    count("write", [&] {
        for (onrep_actor foe : foes) static_cast<enemy *>(onrep_write(world, foe))->life++;
    });
    count("local RPC", [&] {
        hit blow{2};
        for (onrep_actor foe : foes) onrep_call(world, foe, 0, &blow);
    });
    onrep_set_time(world, 0);
    onrep_set_time(world, 0.1);
    count("tick and OnRep", [&] {
        while (onrep_next_tick(world)) continue;
        onrep_dispatch(world);
    });
    int64_t total = 0;
    count("list and read", [&] {
        for (onrep_actor foe = 0; (foe = onrep_next_actor(world, 0, foe)) != 0;)
            total += static_cast<const enemy *>(onrep_read(world, foe))->life;
    });
    require(total == int64_t{99} * repeats);
    count("RPC, no capture", [&] {
        for (onrep_actor foe : foes) onrep_call(world, foe, 1, nullptr);
    });
    count("RPC, lambda given twice", [&] {
        for (onrep_actor foe : foes) onrep_call(world, foe, 2, nullptr);
    });
    count("RPC, member pointer", [&] {
        for (onrep_actor foe : foes) onrep_call(world, foe, 3, nullptr);
    });
    count("RPC, inlined member", [&] {
        for (onrep_actor foe : foes) onrep_call(world, foe, 4, nullptr);
    });
    for (onrep_actor foe : foes)
        require(static_cast<const enemy *>(onrep_read(world, foe))->life == 103);
    for (const char *name : {"spawn, kept as a ref", "spawn by world_ref"}) {
        onrep_dispatch(world);
        count(name, [&] {
            for (onrep_actor &foe : foes) foe = onrep_spawn(world, 0, nullptr);
        });
    }
    count("poll", [&] {
        while (const onrep_event *event = onrep_poll(world))
            total += event->type == ONREP_EVENT_SPAWN;
    });
    count("idle frame", [&] {
        for (uint32_t frame = 0; frame < repeats; frame++) {
            onrep_dispatch(world);
            while (onrep_next_tick(world)) continue;
        }
    });
    require(total == int64_t{99 + 1} * repeats);
}

void play_in_cpp(const onrep::world<game> &world) {
    onrep::actor<enemy> foes[repeats];
    onrep::peer player = world.local_peer();
    count("spawn", [&] {
        for (auto &foe : foes) foe = world.spawn<enemy>();
    });
    for (auto foe : foes) foe.destroy();
    count("spawn with an owner", [&] {
        for (auto &foe : foes) foe = world.spawn<enemy>(player);
    });
    world.dispatch();
    count("write", [&] {
        for (auto foe : foes) foe.write()->life++;
    });
    count("local RPC", [&] {
        hit blow{2};
        for (auto foe : foes) foe.call(blow);
    });
    world.set_time(0);
    world.set_time(0.1);
    count("tick and OnRep", [&] {
        while (world.next_tick()) continue;
        world.dispatch();
    });
    int64_t total = 0;
    count("list and read", [&] {
        for (auto foe : world.actors<enemy>()) total += foe->life;
    });
    require(total == int64_t{99} * repeats);
    count("RPC, no capture", [&] {
        for (auto foe : foes) foe.call(heal{});
    });
    count("RPC, lambda given twice", [&] {
        for (auto foe : foes) foe.call(taunt{});
    });
    count("RPC, member pointer", [&] {
        for (auto foe : foes) foe.call(rest{});
    });
    count("RPC, inlined member", [&] {
        for (auto foe : foes) foe.call(doze{});
    });
    for (auto foe : foes) require(foe->life == 103);
    onrep::ref<enemy> refs[repeats];
    world.dispatch();
    count("spawn, kept as a ref", [&] {
        for (auto &foe : refs) foe = world.spawn<enemy>();
    });
    onrep::world_ref untyped = world;
    world.dispatch();
    count("spawn by world_ref", [&] {
        for (auto &foe : refs) foe = untyped.spawn<enemy>();
    });
    count("poll", [&] {
        while (onrep::event event = world.poll()) total += event->type == ONREP_EVENT_SPAWN;
    });
    count("idle frame", [&] {
        for (uint32_t frame = 0; frame < repeats; frame++) {
            world.dispatch();
            while (world.next_tick()) continue;
        }
    });
    require(total == int64_t{99 + 1} * repeats);
}

// The same schema, with C's handlers in place of the headers' own.
onrep_schema *twin_of(const onrep_schema *schema) {
    onrep_class_desc type = *onrep_schema_class(schema, 0, nullptr);
    onrep_struct_desc state = *type.state;
    onrep_field_desc life = state.fields[0];
    onrep_rpc_desc rpcs[] = {type.rpcs[0], type.rpcs[1], type.rpcs[2], type.rpcs[3], type.rpcs[4]};
    life.on_rep = note_life;
    rpcs[0].handler = take_hit;
    rpcs[1].handler = rpcs[2].handler = rpcs[3].handler = rpcs[4].handler = add_life;
    state.fields = &life;
    type.state = &state;
    type.rpcs = rpcs;
    onrep_schema_desc whole = {sizeof whole, 1, &type, nullptr};
    return onrep_schema_create(&whole, nullptr);
}

} // namespace

// Each language gets a process of its own, so that neither finds the allocator warm.
int main(int argc, char **argv) {
    score tally;
    game classes;
    classes.on_rpc<enemy, hit>([&tally](onrep::actor<enemy> self, const hit &blow) {
        self.write()->life -= blow.damage;
        tally.damage += blow.damage;
    });
    classes.on_rep<&enemy::life>([&tally] { tally.changes++; });
    auto revive = [](onrep::actor<enemy> self) { self.write()->life++; };
    classes.on_rpc<enemy, heal>(revive);
    classes.on_rpc<enemy, taunt>(revive).on_rpc<enemy, taunt>(revive);
    classes.on_rpc<enemy, rest>(&enemy::recover);
    classes.on_rpc<enemy, doze>(onrep::inlined<&enemy::recover>);
    onrep::schema schema(classes);
    onrep::desc<onrep_world_desc> settings;
    settings.mode = ONREP_MODE_HOST;
    settings.user = &tally;
    if (argc > 1 && std::string(argv[1]) == "C") {
        onrep::detail::owned<onrep_schema, onrep_schema_destroy> twin(twin_of(schema));
        settings.schema = twin.get();
        onrep_world *world = onrep_world_create(&settings, nullptr);
        play_in_c(world);
        onrep_world_destroy(world);
    } else {
        play_in_cpp(onrep::world(schema, settings));
    }
    require(tally.damage == int64_t{2} * repeats && tally.changes >= repeats);
}
