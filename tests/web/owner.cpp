// The C++ owner of the driver: it opens a port, or says why it could not.
#include <cstdio>
#include <cstring>

#include <onrep/onrep.hpp>
#include <onrep/web.hpp>

struct lamp {
    int32_t glow = 0;

    static constexpr auto describe() {
        return onrep::describe<lamp>("lamp", onrep::field<&lamp::glow>("glow"));
    }
};

int main() {
    onrep::schema schema(onrep::classes<lamp>{});
    onrep::world server(schema, ONREP_MODE_DEDICATED);
    onrep::web web(server);
    bool is_open = web && web.receive() == ONREP_OK && web.send() == ONREP_OK;

    onrep::desc<onrep_web_desc> same;
    same.port = is_open ? web.info()->port : 0;
    onrep::web second(server, same);
    if (is_open && !second && std::strstr(second.last_error().message, "of its own")) return 0;
    std::printf("FAILED onrep::web: %s\n", (is_open ? second : web).last_error().message);
    return 1;
}
