// The C++ in README.md.
#include <cstdio>

#include "duo.hpp"

struct drink {}; // an RPC's arguments

struct hero {
    int32_t life = 0;

    static constexpr auto describe() {
        return onrep::describe<hero>("hero", onrep::field<&hero::life>("life"),
                                     onrep::rpc<drink>("drink", ONREP_RPC_SERVER));
    }
};

static void a_drink_reaches_the_client(void **) {
    onrep::classes<hero> classes;
    classes.on_rpc<hero, drink>([](onrep::actor<hero> h) {
        if (h->life <= 90) h.write()->life += 10;
    });
    classes.on_rep<&hero::life>([](onrep::actor<hero> h) { std::printf("life: %d\n", h->life); });
    duo match(classes);
    onrep::world_ref server = match.server, client = match.client;
    onrep::peer player = match.player;
    onrep::actor<hero> me = server.spawn<hero>(player);
    match.run();
    client.find(me).call(drink{});
    match.run();
    assert_int_equal(client.find(me)->life, 10);
}

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(a_drink_reaches_the_client)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
