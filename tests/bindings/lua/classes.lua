-- Bases, collections, patches, and the rest of what a class can declare.
local game = require("game")
local onrep = require("onrep")

local fails, same = game.fails, game.same
local tests = {}

local function family()
    local Enemy = onrep.class("enemy", {
        fields = {{"life", onrep.i32(0, 100), default = 100},
                  {"at", onrep.dvec3(), flags = "position"}},
        rpcs = {{"roar", "multicast"}}, relevancy = "nearby", radius = 5, priority = 3,
    })
    function Enemy:on_roar() self.heard = "enemy" end
    function Enemy:on_rep_life(old) self.was = old end
    local Boss = onrep.class("boss", {
        base = Enemy, relevancy = "to_all", rpcs = {{"stomp", "multicast"}},
        fields = {{"rage", onrep.u8()}, {"life", onrep.i32(0, 5000), default = 5000}},
    })
    function Boss:on_roar()
        Enemy.on_roar(self)
        self.heard = self.heard .. " and boss"
    end
    local Imp = onrep.class("imp", {base = Enemy, fields = {{"life", default = 7}}})
    return game.match(onrep.schema(Enemy, Boss, Imp)), Enemy, Boss, Imp
end

function tests.a_derived_class_inherits_and_overrides()
    local m, Enemy, Boss, Imp = family()
    local boss, imp = m.server:spawn(Boss), m.server:spawn(Imp)
    local copy = m:seen(boss)
    boss.life, boss.rage = 4000, 2
    boss:roar()
    m:run()
    same({copy.life, copy.was, copy.rage, copy.heard}, {4000, 5000, 2, "enemy and boss"})
    same({imp.life, imp:get_settings().radius, m:seen(imp)}, {7, 5})
    same({boss:is_a(Enemy), boss:is_a(Imp), m.server:actors(Enemy)}, {true, false, {boss, imp}})
end

function tests.a_wrong_derivation()
    local _, Enemy = family()
    local function derive(field)
        return onrep.schema(Enemy, onrep.class("bad", {base = Enemy, fields = {field}}))
    end
    fails("schema", "life", derive, {"life", onrep.f32()})
    fails("schema", '"lief" needs a type', derive, {"lief", default = 1})
    fails("schema", "enemy", onrep.schema, onrep.class("orphan", {base = Enemy}))
    fails("schema", "not from onrep.class", onrep.class, "bad", {base = "enemy"})
end

function tests.a_step_needs_no_input()
    local Crate = onrep.class("crate", {fields = {{"x", onrep.i32(), flags = "predicted"}}})
    local Raft = onrep.class("raft", {base = Crate})
    function Raft:on_step() self.x = self.x + 1 end
    local m = game.match(onrep.schema(Crate, Raft))
    local crate, raft = m.server:spawn(Crate), m.server:spawn(Raft)
    m:run()
    assert(crate.x == 0 and raft.x > 0)
end

function tests.double_vectors_keep_their_precision()
    local Ship = onrep.class("ship", {fields = {{"at", onrep.dvec3()}, {"aim", onrep.dvec2()}}})
    local m = game.match(onrep.schema(Ship))
    local fields = {at = onrep.Vec3(1e12 + 0.25, 0.1, -3), aim = onrep.Vec2(0.1, 2 ^ 40 + 1)}
    local copy = m:seen(m.server:spawn(Ship, {fields = fields}))
    same({at = copy.at, aim = copy.aim}, fields)
end

local function item(id, amount) return {id = id, amount = amount} end

local function vault_match()
    local element = onrep.struct({{"amount", onrep.u16(0, 999)}, {"id", onrep.u64()}})
    local Vault = onrep.class("vault", {
        fields = {{"items", onrep.collection(element, {key = "id"}), flags = "notify"}},
        rpcs = {{"take", "server"}},
    })
    function Vault:on_take() self.world:refuse() end
    local m = game.match(onrep.schema(Vault))
    return m, m.server:spawn(Vault, {owner = m.peer})
end

function tests.a_collection_replicates_with_its_events()
    local m, vault = vault_match()
    local high = 0xFFFFFFFFFFFFFFFFULL
    for _, id in ipairs({high, 3, 1, 2}) do vault.items:set(item(id, 10)) end
    local items = m:seen(vault).items
    same({#items, items:get(high), items:get(4)}, {4, item(high, 10)})
    same(m:last(m.client, "element_added").data, item(high, 10))
    vault.items:set(item(3, 30))
    vault.items:remove(2)
    m:run()
    same(items:list(), {item(1, 10), item(3, 30), item(high, 10)})
    same({items:list(2, 1), items:list(high)}, {{item(3, 30)}, {}})
    local changed = m:last(m.client, "element_changed")
    same({changed.name, changed.old, changed.data}, {"items", item(3, 10), item(3, 30)})
    same(m:last(m.client, "element_removed").old, item(2, 10))
    same({m:last(m.client, "on_rep").name, m:last(m.client, "on_rep").old}, {"items"})
end

function tests.a_collection_is_predicted()
    local m, vault = vault_match()
    vault.items:set(item(1, 5))
    local mine = m:seen(vault)
    fails("role", "", mine.items.remove, mine.items, 1)
    mine:take()
    mine:predict()
    mine.items:remove(1)
    same(#mine.items, 0)
    same(#m:seen(vault).items, 1)
end

function tests.a_collection_refuses_what_it_would_lose()
    local _, vault = vault_match()
    local items = vault.items
    fails("value", "amount", items.set, items, item(1, 1000))
    fails("value", "key", items.get, items, -1)
    fails("value", "its set and remove", function() vault.items = {} end)
    fails("argument", "has only get", function() items[1] = item(1, 1) end)
    fails("argument", "has only get", function() return items[1] end)
    fails("argument", "with a colon", items.set, item(1, 1))
    fails("state", "a view", function() vault:view().items:set(item(1, 1)) end)
    fails("schema", "`key`", onrep.collection, onrep.struct({{"id", onrep.u8()}}), {key = "di"})
    assert(not pcall(table.insert, items, item(1, 1)) and not pcall(ipairs, items))
    vault:destroy()
    fails("stale", "", items.get, items, 1)
    fails("stale", "", items.list, items)
end

function tests.a_patched_server_takes_a_client_with_former_names()
    local Old = onrep.class("hero", {
        fields = {{"hp", onrep.i16()}, {"bag", onrep.struct({{"coins", onrep.u8()}})}},
        rpcs = {{"cure", "server", {"by", onrep.u8()}}},
    })
    local New = onrep.class("player", {
        former_names = "hero",
        fields = {{"mana", onrep.u8()}, {"life", onrep.i32(), former_names = {"health", "hp"}},
                  {"bag", onrep.struct({{"gold", onrep.u32(), former_names = "coins"}})}},
        rpcs = {{"heal", "server", {"life", onrep.i32(), former_names = "by"},
                 former_names = "cure"}},
    })
    function New:on_heal(life) self.life = life end
    local new, old = onrep.schema(New), onrep.schema(Old)
    local m = game.match(new, "allow_patches", old)
    local player = m.server:spawn(New, {owner = m.peer, fields = {bag = {gold = 3}}})
    m:seen(player):cure(40)
    same({m:seen(player).hp, m:seen(player).bag}, {40, {coins = 3}})
    local can_join, report = new:compare(onrep.read_schema(old:write("bytes")))
    assert(can_join and report:find("mana"), report)
end

function tests.a_long_comparison_is_whole()
    local function schema_of(kind)
        local fields = {}
        for i = 1, 300 do fields[i] = {"field" .. i, kind} end
        return onrep.schema(onrep.class("wide", {fields = fields}))
    end
    local can_join, report = schema_of(onrep.i32()):compare(schema_of(onrep.string(3)))
    same({can_join, select(2, report:gsub("refused: ", ""))}, {false, 300})
end

function tests.relations_have_handlers()
    local Box = onrep.class("box", {flags = "notify_relations"})
    function Box:on_owner(old) self.old_owner = old end
    function Box:on_parent(old) self.old_parent = old end
    local m = game.match(onrep.schema(Box))
    local outer = m.server:spawn(Box)
    local inner = m.server:spawn(Box, {parent = outer, owner = m.peer})
    same(m:seen(outer):get_children(), {m:seen(inner)})
    inner.parent, inner.owner = nil, nil
    local copy = m:seen(inner)
    same({copy.old_parent, copy.old_owner}, {m:seen(outer), m.client.local_peer})
end

function tests.a_game_keeps_names_that_are_methods_too()
    local Old = onrep.class("old", {fields = {{"is_a", onrep.u8(), default = 1}},
                                    rpcs = {{"move_owner", "server"}}})
    local world = onrep.world(onrep.schema(Old))
    local actor = world:spawn(Old)
    world.save, actor.get_children = "slot 1", 2
    same({actor.is_a, actor.get_children, world.save}, {1, 2, "slot 1"})
end

function tests.a_timeline_holds_a_change_until_the_view_reaches_it()
    local frames = {}
    for i, flags in ipairs({{}, {"timeline"}}) do
        local m = game.match(nil, flags)
        local hero = m.server:spawn(game.Hero)
        local copy = m:seen(hero)
        hero.life, frames[i] = 1, 0
        while copy.life ~= 1 and frames[i] < 60 do
            m:run(1)
            frames[i] = frames[i] + 1
        end
        assert(m.client:get_view_time() < m.client.server_time and copy.life == 1)
        assert(math.abs(m.client:get_server_tick() - m.server.tick) <= 2)
    end
    assert(frames[1] < frames[2])
end

function tests.a_predicted_set_is_moved_by_physics_within_its_tolerance()
    local Crate = onrep.class("crate", {fields = {{"x", onrep.f32(), flags = "predicted"}}})
    local m = game.match(onrep.schema(game.Hero, Crate), "physics")
    m.server:spawn(game.Hero, {owner = m.peer})
    local crate = m.server:spawn(Crate)
    local copy = m:seen(crate)
    same({crate:is_moved_here(), copy:is_moved_here()}, {true, false})
    copy:set_predicted(true)
    m.client:set_tolerance(Crate, "x", 0.5)
    same({m.client:get_tolerance(Crate, "x"), copy:get_settings().is_predicted}, {0.5, true})
    m:run()
    local corrections = m.client:get_motion_stats().corrections
    crate.x = 0.25
    same({m:seen(crate).x, copy:is_moved_here()}, {0, true})
    same(m.client:get_motion_stats().corrections, corrections)
    crate.x = 9
    same(m:seen(crate).x, 9)
    assert(m:last(m.client, "restore") and m:last(m.client, "physics"))
end

function tests.the_server_moves_an_owner_and_rounds(m)
    local hero, chest = m.server:spawn(game.Hero, {owner = m.peer}), m.server:spawn(game.Chest)
    m:run()
    hero.aim, chest.f64 = 8, 1.4
    hero:move_owner()
    chest:round_fields()
    same({chest.f64, m:seen(hero).aim}, {1.5, 8})
end

return tests
