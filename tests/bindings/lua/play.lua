-- The Lua layer, used rightly.
local game = require("game")
local onrep = require("onrep")

local Chest, Hero, same = game.Chest, game.Hero, game.same
local tests = {}

local function item(id, label, holder) return {id = id, label = label, holder = holder} end

function tests.every_type_arrives(m)
    local values = {
        is_open = true, i8 = -128, u8 = 255, i16 = -32768, u16 = 65535, i32 = -2 ^ 31,
        u32 = 2 ^ 32 - 1, i64 = -9223372036854775807LL, u64 = 18446744073709551615ULL, f32 = 0.25,
        f64 = -2.5, angle = 90, vec2 = onrep.Vec2(1, -2), vec3 = onrep.Vec3(4, 5, 6),
        quat = onrep.Quat(1, 0, 0, 0), title = "één", note = "a\0b", seal = "\255\0",
        dials = {1, -2, 3}, best = item(7, "sword"), items = {item(1, "a"), item(2, "b")},
    }
    local chest = m.server:spawn(Chest)
    for name, value in pairs(values) do chest[name] = value end
    local copy = m:seen(chest)
    for name, value in pairs(values) do same(copy[name], value) end
    chest.vec2 = {x = 3, y = 4}
    same(tostring(chest.vec2), "(3, 4)")
end

function tests.fields_start_at_their_default_or_nearest_to_zero(m)
    local chest = m.server:spawn(Chest)
    same({chest.title, chest.vec3.z, chest.level, chest.quat.w, chest.items, chest.is_open},
         {"chest", 3, 1, 1, {}, false})
end

function tests.compiled_loops_read_what_they_wrote(m)
    local chest = m.server:spawn(Chest)
    for i = 1, 5000 do
        chest.i32, chest.vec2 = chest.i32 + 1, {chest.vec2.y, i}
        chest.items = {item(i, "a")}
        same({chest.i32, chest.vec2.x, chest.items[1].id}, {i, i - 1, i})
    end
end

function tests.references_are_this_worlds_objects_and_heal(m)
    local chest, hero = m.server:spawn(Chest), m.server:spawn(Hero)
    chest.guards, chest.best, chest.keeper = {false, hero}, item(1, "", hero), m.peer
    local copy, guard = m:seen(chest), m:seen(hero)
    same({copy.guards, copy.best.holder, copy.keeper}, {{false, guard}, guard, m.client.local_peer})
    hero:destroy()
    same(m:seen(chest).guards, {false, false})
    same(guard.log, {{"despawn", 100}})
end

function tests.a_keyed_array_gives_element_events(m)
    local chest = m.server:spawn(Chest)
    chest.items = {item(1, "a"), item(2, "b")}
    m:run()
    chest.items = {item(2, "c")}
    m:run()
    local removed = m:last(m.client, "element_removed")
    local changed = m:last(m.client, "element_changed")
    same({removed.name, removed.old}, {"items", item(1, "a")})
    same({changed.element, changed.old}, {1, item(2, "b")})
    same(#m:last(m.client, "on_rep").old, 2)
end

function tests.rpcs_and_on_reps_are_methods(m)
    local hero = m.server:spawn(Hero, {owner = m.peer})
    local mine = m:seen(hero)
    same({mine.role, mine.is_mine, hero.owner}, {"autonomous", true, m.peer})
    same(m:last(m.client, "spawn").flags.is_new, true)
    mine:heal(40)
    m:run()
    hero:shout("hi", {item(1, "a")})
    hero:call_peer(m.peer, "shout", "psst", {})
    m:run()
    same(hero.log, {{"heal", 40, m.peer}, {"hi", {item(1, "a")}}})
    same(mine.log, {{100, 40}, {"hi", {item(1, "a")}}, {"psst", {}}})
end

function tests.a_refused_call_takes_its_prediction_back(m)
    local hero = m.server:spawn(Hero, {owner = m.peer})
    local mine = m:seen(hero)
    same(hero:predict("life", 1), false)
    mine:heal(13)
    same(mine:predict("life", 13), true)
    m:run()
    same(mine.log, {{100, 13}, {13, 100}})
    same(m:last(m.server, "warning").code, "error_refused")
    same(mine.refusal, {"heal", "unlucky", "error_refused"})
end

function tests.a_kept_actor_hears_of_its_relevancy(m)
    local Kept = onrep.class("kept", {flags = {"keep_when_irrelevant"}})
    function Kept:on_relevancy() self.is_seen = self.world.event.flags.is_relevant end
    local schema = onrep.schema(Kept)
    m.server, m.client = onrep.world(schema), onrep.world(schema, {mode = "client"})
    m.network, m.worlds = onrep.simulator(), {m.server, m.client}
    m.network:add(m.server)
    m.network:add(m.client)
    local kept = m.server:spawn(Kept)
    m:run()
    kept:set_override(m.server:peers()[2], "hide")
    same(m:seen(kept).is_seen, false)
end

function tests.a_u64_takes_a_range_above_the_signed_one()
    local High = onrep.class("high", {fields = {{"id", onrep.u64(2 ^ 63, 0xFFFFFFFFFFFFFFFFULL)}}})
    same(onrep.world(onrep.schema(High)):spawn(High).id, 0x8000000000000000ULL)
end

function tests.a_stand_in_is_replaced(m)
    local hero = m.server:spawn(Hero, {owner = m.peer})
    m:seen(hero):fire()
    local stand_in = m.client:predict_spawn(game.Arrow)
    same(m.server:predict_spawn(game.Arrow), nil)
    m:run()
    same(m:last(m.client, "spawn").replaced, stand_in.handle)
    same({stand_in.exists, hero.log}, {false, {{"rewound", 100}}})
end

function tests.input_steps_at_once_and_then_on_the_server(m)
    local hero = m.server:spawn(Hero, {owner = m.peer})
    local mine = m:seen(hero)
    m:run(2, function(world) return world == m.client and mine:give_input({dx = 1}) end)
    assert(hero.x == 0 and mine.x > 0)
    m:run()
    assert(hero.x > 0 and hero.x == mine.x)
end

function tests.a_view_trails_and_keeps_its_values(m)
    local hero = m.server:spawn(Hero)
    local copy = m:seen(hero)
    m:run(60, function(world) return world == m.server and hero:give_input({dx = 1}) end)
    local view = copy:view()
    assert(0 < view.x and view.x < copy.x)
    game.fails("state", "a view cannot be written", function() view.life = 1 end)
    m.client:destroy()
    same(view.life, 100)
end

function tests.an_owners_write_can_be_refused(m)
    function m.server.on_event(event)
        if event.type == "write" and event.data.aim > 10 then m.server:refuse() end
    end
    local hero = m.server:spawn(Hero, {owner = m.peer})
    for _, aim in ipairs({5, 50}) do
        m:seen(hero).aim = aim
        m:run()
        same(hero.aim, 5)
    end
end

function tests.a_write_whose_judge_raises_is_refused(m)
    local hero = m.server:spawn(Hero, {owner = m.peer})
    function m.server.on_event(event) assert(event.type ~= "write" or event.data.aim ~= 50) end
    m:seen(hero).aim = 50
    assert(not pcall(m.run, m))
    m.server:dispatch()
    same(hero.aim, 0)
end

function tests.relevancy(m)
    local torch = m.server:spawn(game.Torch)
    torch.place = {15, 0}
    m.peer:set_viewpoint(m.server:spawn(game.Torch, {is_local = true}))
    same(m:seen(torch), nil)
    assert(torch:explain(m.peer):find("radius"))
    torch:set_radius(20)
    torch:set_priority(2)
    local first = m:seen(torch)
    assert(torch:is_relevant(m.peer))
    local group = 0xFFFFFFFFFFFFFFFFULL
    torch.group = group
    same({torch.group, m.peer:is_in_group(group)}, {group, false})
    same(m:seen(torch), nil)
    m.peer:join_group(group)
    assert(m.peer:is_in_group(group))
    same({m:seen(torch).exists, first.exists}, {true, false})
    m.peer:leave_group(group)
    same(m:seen(torch), nil)
    torch:set_override(m.peer, "show")
    assert(m:seen(torch))
    m.client:set_ready(false)
    same({m:seen(torch), m.peer.is_ready}, {nil, false})
    same(m:last(m.client, "despawn").reason, "unready")
end

function tests.family_conditions_and_tear_off(m)
    local hero = m.server:spawn(Hero)
    local chest = m.server:spawn(Chest, {parent = hero})
    hero.owner = m.peer
    chest:set_field_active("secret", false)
    chest.secret = 5
    local copy = m:seen(chest)
    same({copy.parent, copy.secret}, {m:seen(hero), 0})
    same({#m.peer:actors(), m.server:actors(Chest)}, {2, {chest}})
    same({m.peer:find_owned(Chest), m.peer:find_owned(game.Torch)}, {chest})
    hero.owner = nil
    same(m:seen(hero).last_role, "simulated")
    chest.parent = nil
    chest:tear_off()
    same(m:seen(chest).role, "authority")
    assert(m.peer.round_trip > 0.09)
end

function tests.admission(m)
    m.server:destroy()
    m.worlds = {}
    local server = m:add({mode = "dedicated", flags = {"manual_admission"}, password = "pw"})
    local good = m:add({mode = "client", ticket = "a\0", password = "pw"})
    local bad = m:add({mode = "client", ticket = "b", password = "pw"})
    function server.on_event(event)
        if event.type ~= "peer_asks" then return end
        if event.data == "a\0" then event.peer:admit(2 ^ 63) else event.peer:kick("no") end
    end
    m:run(120)
    same({good.status, server:peers()[1].player_id}, {"online", 9223372036854775808ULL})
    local refusal = m:last(bad, "peer_refused")
    same({refusal.reason, refusal.text}, {"kicked", "no"})
end

function tests.the_simulator_cuts_a_client_off(m)
    m.network:set_faults({loss = 1}, m.client)
    local hero = m.server:spawn(Hero)
    same(m:seen(hero), nil)
    m.network:set_faults(nil)
    m.network:remove(m.client)
    same(m:seen(hero), nil)
    m.network:add(m.client)
    m:run()
    assert(m:seen(hero))
end

function tests.a_host_serves_over_udp_and_closes()
    local host, client = onrep.world(game.schema), onrep.world(game.schema, {mode = "client"})
    local listener = onrep.udp(host)
    local sockets = {listener, onrep.udp(client, {port = listener.port})}
    host:spawn(Hero).life = 7
    for _ = 1, 3000 do
        for _, udp in ipairs(sockets) do
            udp:wait(0.005)
            udp:receive()
            udp.world:dispatch()
            repeat until not udp.world:next_tick()
            udp:send()
        end
        if client:actors(Hero)[1] then host:close() end
        if client.status == "closed" then break end
    end
    same({client.status, client:actors(Hero)[1].life}, {"closed", 7})
end

function tests.single_player_needs_only_the_time()
    local world = onrep.world(game.schema)
    local hero = world:spawn(Hero)
    hero:heal(5)
    world:dispatch()
    world:set_time(0)
    assert(world:next_tick())
    hero:give_input({dx = 1})
    world:run_steps()
    same({hero.x, hero.life, world.tick}, {1, 5, 1})
end

return tests
