-- The Lua layer, used wrongly: an error that names the cause, and never a crash.
local game = require("game")
local native = require("onrep.native")
local onrep = require("onrep")

local Chest, Hero, fails, same = game.Chest, game.Hero, game.fails, game.same
local tests = {}

local function get(object, key) return object[key] end
local function set(object, key, value) object[key] = value end

function tests.a_value_that_does_not_fit_changes_nothing(m)
    local chest, item = m.server:spawn(Chest), {id = 1, label = "a"}
    chest.items = {item}
    for _, case in ipairs({
        {"u8", 256}, {"u8", 256LL}, {"u64", -1}, {"u64", -1LL}, {"i64", 2 ^ 63}, {"i32", 1.5},
        {"i32", 0 / 0}, {"i32", math.huge}, {"i32", "1"}, {"f32", nil}, {"is_open", 0},
        {"vec3", {1, 2}}, {"vec2", {1, 2, 3}}, {"vec3", onrep.Vec2()}, {"vec2", 1},
        {"title", "ééé"}, {"title", "a\0"}, {"title", 1}, {"note", "12345"}, {"seal", "1"},
        {"dials", {1}}, {"best", nil}, {"best", {id = 1}}, {"keeper", chest}, {"guards", {1}},
        {"guards", {m.client:spawn(Hero, {is_local = true})}},
        {"items", {first = item}}, {"items", {[0] = item}}, {"items", {[1] = item, [3] = item}},
        {"items", {item, item, item, item, item}},
        {"items", {{id = 2, label = "b"}, {id = 3, label = "far too long"}}},
    }) do
        local before = chest[case[1]]
        fails("value", ('class "chest", field "%s"'):format(case[1]), set, chest, case[1], case[2])
        same(chest[case[1]], before)
    end
    assert(not pcall(set, chest.vec3, "x", 5))
end

function tests.wrong_calls(m)
    local hero, chest = m.server:spawn(Hero), m.server:spawn(Chest)
    local copy = m:seen(hero)
    fails("role", "not the actor's owner", copy.heal, copy, 1)
    fails("value", "life", hero.heal, hero, 101)
    fails("value", 'argument "life"', hero.heal, hero)
    fails("argument", "1 arguments, not 2", hero.heal, hero, 1, 2)
    fails("state", "Server RPC", copy.predict, copy, "life", 1)
    fails("argument", 'no field "lief"', copy.predict, copy, "lief", 1)
    fails("argument", 'no RPC "log"', hero.call_peer, hero, m.peer, "log")
    fails("argument", "no input", chest.give_input, chest, {})
    fails("argument", "no peer of this world", copy.is_relevant, copy, m.peer)
    fails("argument", "not in the world's schema", m.server.spawn, m.server, {})
    fails("argument", "onwer is no option", m.server.spawn, m.server, Hero, {onwer = m.peer})
    fails("argument", "role cannot be assigned", set, hero, "role", "none")
    fails("role", "", m.client.spawn, m.client, Hero)
    fails("role", "", copy.teleport, copy)
    fails("state", "within a tick", m.server.run_steps, m.server)
    fails("argument", "32 bytes", onrep.world, game.schema, {secret_key = "short"})
    fails("argument", "no setting", onrep.world, game.schema, {allocator = 1})
    fails("argument", "guest is no mode", onrep.world, game.schema, {mode = "guest"})
    fails("argument", "max_peers", onrep.world, game.schema, {max_peers = -1})
    fails("argument", "max_peers", onrep.world, game.schema, {max_peers = 0x100000001ULL})
    fails("argument", "is no schema", onrep.world, m.server)
    fails("argument", "lag", onrep.simulator, {faults = {lag = 1}})
    fails("argument", "needs its name", m.server.spawn, m.server, Hero, {m.peer})
    fails("argument", "expected a table", onrep.udp, m.server, "127.0.0.1:7777")
    fails("argument", "expected a table", onrep.world, game.schema, "client")
    fails("argument", "name cannot be assigned", set, m.peer, "name", "lost")
    for _, group in ipairs({-1, -1LL, 1.5, 2 ^ 64, 0 / 0, "1"}) do
        fails("argument", "a group must", set, hero, "group", group)
    end
    fails("argument", "a player id must", m.peer.admit, m.peer, -1)
    fails("argument", "uint32_t", m.peer.set_viewpoint, m.peer, nil, 0x100000000ULL)
    fails("argument", "a handle must", m.server.find, m.server, hero)
    fails("role", "", get, copy, "group")
    fails("argument", "cannot wait", function() onrep.udp(onrep.world(game.schema)):wait(-1) end)
    fails("address", "70000", onrep.udp, onrep.world(game.schema), {port = 70000})
end

function tests.wrong_declarations()
    local function declare(field, methods)
        local class = onrep.class("bad", {fields = {field}, rpcs = {{"hit", "server"}}})
        for _, name in ipairs(methods or {}) do class[name] = print end
        return onrep.schema(class)
    end
    fails("schema", "above max", declare, {"life", onrep.i32(10, 1)})
    fails("schema", '"owner" is taken', declare, {"owner", onrep.i32()})
    fails("schema", '"hit" is taken', declare, {"hit", onrep.i32()})
    fails("schema", "needs a type", declare, {"life", onrep.i32})
    fails("schema", "on_rep_lief names no field", declare, {"life", onrep.i32()}, {"on_rep_lief"})
    fails("schema", "name its handler on_hit", declare, {"life", onrep.i32()}, {"hit"})
    fails("argument", "defualt is no option", declare, {"life", onrep.i32(), defualt = 1})
    fails("argument", "fast is no flag", declare, {"life", onrep.i32(), flags = {"fast"}})
    fails("argument", "a list of {name, type}", onrep.schema,
          onrep.class("bad", {fields = {life = onrep.i32()}}))
    fails("argument", "a list of {name, kind", onrep.class, "bad", {rpcs = {hit = {"server"}}})
    fails("argument", "needs its name", onrep.class, "bad", {{"life", onrep.i32()}})
    fails("schema", "{name, type}", onrep.class, "bad", {rpcs = {{"hit", "server", onrep.i32()}}})
    fails("schema", "another job", onrep.class, "bad", {rpcs = {{"call_refused", "server"}}})
    fails("schema", "put it in a struct", onrep.array, onrep.blob(2), 2)
    fails("schema", "not from onrep.class", onrep.schema, {})
end

function tests.a_stale_actor(m)
    local hero = m.server:spawn(Hero)
    hero:destroy()
    for _ in ipairs({"before its despawn event", "after it"}) do
        same({hero.exists, hero.role, hero.owner}, {false, "none"})
        fails("stale", "", get, hero, "life")
        fails("stale", "", get, hero, "group")
        fails("stale", "", set, hero, "life", 1)
        fails("stale", "", m.server.spawn, m.server, Hero, {parent = hero})
        for _, method in ipairs({"view", "fire", "destroy"}) do
            fails("stale", "", hero[method], hero)
        end
        m:run(1)
    end
end

function tests.a_destroyed_world(m)
    local hero, words = m.server:spawn(Hero), "the world has been destroyed"
    m.server:destroy()
    m.server:destroy()
    same(hero.exists, false)
    fails("state", words, get, hero, "life")
    fails("state", words, hero.fire, hero)
    fails("state", words, m.peer.kick, m.peer)
    fails("state", words, m.server.dispatch, m.server)
    fails("state", words, m.server.next_tick, m.server)
    fails("state", words, m.network.add, m.network, m.server)
    fails("state", words, onrep.udp, m.server)
    m.network:advance(1)
end

function tests.a_handler_may_raise_or_destroy_its_world_but_not_dispatch(m)
    local heroes, handled = {}, {}
    for i = 1, 4 do heroes[i] = m.server:spawn(Hero) end
    function m.server.on_event() m.server:dispatch() end
    fails("state", "from a handler", m.server.dispatch, m.server)
    function m.server.on_event() m.network:advance(1) end
    fails("state", "from a handler", m.server.dispatch, m.server)
    function m.server.on_event(event)
        table.insert(handled, event.actor)
        m.server:destroy()
    end
    m.server:dispatch()
    same(handled, {heroes[3]})
end

function tests.any_order_of_freeing_is_safe()
    for order = 0, 23 do
        local schema, network = onrep.schema(Hero), onrep.simulator()
        local world = onrep.world(schema)
        local parts, is_whole = {schema, world, onrep.udp(world), network}, true
        network:add(world)
        local hero, rest = world:spawn(Hero), order
        for count = 4, 1, -1 do
            local part = table.remove(parts, rest % count + 1)
            rest, is_whole = math.floor(rest / count), is_whole and part ~= world
            -- What the collector does, in an order that is its own choice.
            native.destroy(part)
            same(hero.exists, is_whole)
            if network._resource.pointer then network:advance(0.1) end
        end
    end
end

function tests.a_destroyed_world_takes_its_socket_along()
    local world = onrep.world(game.schema)
    local udp = onrep.udp(world)
    local port = udp.port
    world:destroy()
    for _, method in ipairs({"receive", "send", "wait"}) do
        fails("state", "has been destroyed", udp[method], udp, 0)
    end
    same(onrep.udp(onrep.world(game.schema), {port = port}).port, port)
end

function tests.an_actor_keeps_its_world_and_the_collector_then_frees_the_port()
    local kept = {}
    -- On a stack of its own, so that no slot here still holds the world.
    coroutine.wrap(function()
        local world = onrep.world(onrep.schema(Hero))
        kept.hero, kept.port = world:spawn(Hero), onrep.udp(world).port
    end)()
    collectgarbage()
    coroutine.wrap(function() same(kept.hero.life, 100) end)()
    kept.hero = nil
    collectgarbage()
    same(onrep.udp(onrep.world(game.schema), {port = kept.port}).port, kept.port)
end

return tests
