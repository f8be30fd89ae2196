// A dedicated server and one client on the simulator, for the tests of the C++ headers.
#ifndef ONREP_TESTS_CPP_DUO_HPP
#define ONREP_TESTS_CPP_DUO_HPP

#include <csetjmp>
#include <cstdarg>
#include <cstring>

#include <onrep/onrep.hpp>

extern "C" {
#include <cmocka.h>
}

#define assert_ok(call) assert_int_equal(call, ONREP_OK)

struct duo {
    onrep::world<> server, client;
    onrep::simulator network;
    onrep::peer player;

    // `on_event`, if there is one, is both worlds' handler.
    template <class... Classes, class... Handler>
    explicit duo(const onrep::classes<Classes...> &classes, Handler... on_event) {
        onrep::schema schema(classes);
        assert_string_equal(schema.error().message, "");
        server = onrep::world(schema, ONREP_MODE_DEDICATED, on_event...);
        client = onrep::world(schema, ONREP_MODE_CLIENT, on_event...);
        assert_ok(network.add(server));
        assert_ok(network.add(client));
        run();
        player = client.local_peer();
        assert_true(static_cast<bool>(player));
    }

    // `within_tick` gets each world in each of its ticks.
    template <class Function> void run(Function within_tick) {
        for (int frame = 0; frame < 30; frame++) {
            assert_ok(network.advance(1.0 / 30));
            for (onrep::world_ref world : {onrep::world_ref(server), onrep::world_ref(client)}) {
                world.dispatch();
                while (world.next_tick()) within_tick(world);
            }
        }
    }
    void run() {
        run([](onrep::world_ref) {});
    }

    // Moves datagrams and ticks, and takes no event.
    void deliver() {
        for (int frame = 0; frame < 10; frame++) {
            assert_ok(network.advance(1.0 / 30));
            while (server.next_tick() || client.next_tick()) continue;
        }
    }
};

#endif
