-- Transports, sockets' settings, keys, and what a server can be asked.
local game = require("game")
local onrep = require("onrep")

local Hero, fails, same = game.Hero, game.fails, game.same
local tests = {}

local function run_frame(world)
    world:dispatch()
    repeat until not world:next_tick()
end

function tests.a_game_carries_its_own_datagrams_and_checks_a_ticket()
    local issuer, issuer_public = onrep.generate_key("issuer_secret")
    local secret = onrep.generate_key("server_secret")
    local public = onrep.public_key("server_secret", secret)
    local server = onrep.world(game.schema, {secret_key = secret, issuer_key = issuer_public})
    local as_text = onrep.key_to_text("server_public", public)
    local client = onrep.world(game.schema, {
        mode = "client", pinned_key = onrep.key_from_text("server_public", as_text),
        ticket = onrep.issue_ticket({player_id = 42, expires_at = 2000, secret_key = issuer,
                                     server_key = server:get_server_key()}),
    })
    local at_server, at_client = onrep.transport(server), onrep.transport(client)
    server:listen()
    client:connect("server\0")
    server:spawn(Hero, {fields = {life = 7}})
    for frame = 0, 30 do
        at_server:set_time(frame / 30)
        at_client:set_time(frame / 30)
        server:set_unix_time(1000)
        local batch = {}
        for to, data in at_client.next_datagram, at_client do
            same(to, "server\0")
            batch[#batch + 1] = {"client", data}
        end
        at_server:receive_many(batch)
        run_frame(server)
        for to, data in at_server.next_datagram, at_server do
            same({to, at_client:receive("server\0", data)}, {"client", true})
        end
        run_frame(client)
    end
    same({client:actors(Hero)[1].life, server:peers()[2].player_id, server:get_time()}, {7, 42, 1})
    assert(server:get_next_tick_time() > 1)
    same(at_server:receive("client", onrep.random_bytes(40)), false)
    fails("argument", "31 fit", at_server.receive, at_server, ("x"):rep(32), "")
    fails("argument", "an address", at_server.receive_many, at_server, {{nil, "data"}})
    server:destroy()
    fails("state", "destroyed", at_server.next_datagram, at_server)
end

function tests.a_transport_says_that_the_server_is_out_of_reach()
    local text
    local client = onrep.world(game.schema, {mode = "client", on_event = function(event)
        text = event.text
    end})
    client:set_unreachable("no relay")
    client:dispatch()
    same(text, "no relay")
end

function tests.a_server_has_threads_and_two_sockets()
    local flags = "no_encryption"
    local server = onrep.world(game.schema, {mode = "dedicated", flags = flags})
    local sockets = {onrep.udp(server, {threads = 2, flags = "allow_unencrypted"}),
                     onrep.udp(server, {flags = "allow_unencrypted"})}
    for i = 1, 2 do
        local client = onrep.world(game.schema, {mode = "client", flags = flags})
        sockets[i + 2] = onrep.udp(client, {port = sockets[i].port, flags = "allow_unencrypted"})
    end
    server:spawn(Hero)
    local function is_done()
        return sockets[3].world:actors(Hero)[1] and sockets[4].world:actors(Hero)[1]
    end
    for _ = 1, 3000 do
        for _, udp in ipairs(sockets) do
            udp:wait(0.002)
            udp:receive()
            run_frame(udp.world)
            udp:send()
        end
        if is_done() then break end
    end
    assert(is_done())
    sockets[1]:set_faults({loss = 0.5})
    same(sockets[1]:get_faults().loss, 0.5)
    assert(not pcall(onrep.udp, onrep.world(game.schema), {threads = onrep.raw.MAX_THREADS + 1}))
end

function tests.settings_are_read_back(m)
    local chest, torch = m.server:spawn(game.Chest, {group = 3}), m.server:spawn(game.Torch)
    chest:set_field_active("secret", false)
    chest:set_override(m.peer, "hide")
    m.peer:set_budget(5000)
    m.peer:set_viewpoint(torch, 2)
    local settings = chest:get_settings(m.peer)
    same({settings.override, settings.inactive_fields, chest.group}, {"hide", {"secret"}, 3})
    same(m.peer:get_settings(), {budget = 5000, viewpoints = {[2] = torch}})
    m.network:set_faults(m.network:get_faults(m.client, true))
    same(m.network:get_faults().delay, 0.05)
end

function tests.counters_and_the_profile(m)
    local hero = m.server:spawn(Hero)
    m:run()
    m.server:start_profile()
    hero.life = 1
    hero:shout("hi", {})
    m:run()
    m.server:stop_profile()
    local kinds = {}
    for _, row in ipairs(m.server:get_profile(m.peer).rows) do kinds[row.name or ""] = row.kind end
    same({kinds.life, kinds.shout, m.server:get_stats().actors}, {"field", "rpc", 1})
    assert(m.server:format_profile():find("shout") and m.peer:get_stats().bytes_sent > 0)
end

function tests.untrusted_text_and_keys()
    same(onrep.printable("a\0\27[é\255"), "a??[é?")
    fails("argument", "32 bytes", onrep.key_to_text, "server_public", "short")
    fails("value", "", onrep.key_from_text, "server_public", "no key")
end

return tests
