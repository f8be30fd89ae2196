// hello.c in C++: a server and a client in one process, over real UDP. Both have the same schema.
#include <cstdio>

#include <onrep/onrep.hpp>

struct ring {}; // an RPC's arguments, by which it is known

struct bell {
    int32_t rings = 0;

    static constexpr auto describe() {
        return onrep::describe<bell>("bell", onrep::field<&bell::rings>("rings"),
                                     onrep::rpc<ring>("ring", ONREP_RPC_SERVER));
    }
};

// On both: each player gets a bell, and rings it as soon as it appears.
static void on_event(onrep::event event) {
    if (event.is(ONREP_EVENT_PEER_JOINED) && event.world().is_server())
        event.world().spawn<bell>(event.peer());
    if (event.is(ONREP_EVENT_SPAWN) && event.actor().is_mine())
        event.actor().as<bell>().call(ring{});
}

static void run_frame(onrep::world_ref world, const onrep::udp &udp) {
    udp.receive();
    world.dispatch();
    while (world.next_tick()) continue; // a game steps its simulation here
    udp.send();
    udp.wait(0.005);
}

int main() {
    int heard = 0;
    onrep::classes<bell> classes;
    // On the server, when the bell's owner asks. Whatever is written here reaches the clients.
    classes.on_rpc<bell, ring>(
        [](onrep::actor<bell> self) { std::printf("server: ring %d\n", ++self.write()->rings); });
    // On a client, when `rings` has changed.
    classes.on_rep<&bell::rings>([&heard](onrep::actor<bell> self) {
        heard = self->rings;
        std::printf("client: heard ring %d\n", heard);
        if (heard < 3) self.call(ring{});
        if (heard == 3) self.world().close("goodbye");
    });
    onrep::schema schema(classes);
    onrep::world server(schema, ONREP_MODE_DEDICATED, on_event);
    onrep::world client(schema, ONREP_MODE_CLIENT, on_event);

    // With no address the server takes a free port on loopback, and the client looks there.
    onrep::udp server_udp(server);
    onrep::udp client_udp(client, nullptr, server_udp.port());
    if (!server_udp || !client_udp) {
        std::fprintf(stderr, "hello: %s\n", (server_udp ? client : server).last_error().message);
        return 1;
    }

    while (client.status() != ONREP_STATUS_CLOSED) {
        run_frame(server, server_udp);
        run_frame(client, client_udp);
    }
    return heard == 3 ? 0 : 1;
}
