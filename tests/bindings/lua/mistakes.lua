-- Ordinary mistakes, which must not pass in silence, and where they are said to be.
local game = require("game")
local onrep = require("onrep")

local same = game.same
local tests = {}

local function here(offset)
    return ("mistakes.lua:%d: "):format(debug.getinfo(2).currentline + offset)
end

local function has(text, words) assert(tostring(text):find(words, 1, true), tostring(text)) end

local function warnings_of(call)
    local warnings = {}
    function onrep.warn(text) warnings[#warnings + 1] = text end
    call()
    return table.concat(warnings, "\n"), #warnings
end

local function warns(words, call)
    local text, count = warnings_of(call)
    has(text, words)
    same(count, 1)
end

local function knight(base)
    return onrep.class(base and "squire" or "knight", base and {base = base} or {
        fields = {{"life", onrep.i32()}, {"x", onrep.f32()}, {"on_fire", onrep.boolean()},
                  {"pack", onrep.struct({{"holder", onrep.actor_ref()}})}},
        rpcs = {{"hurt", "server"}, {"fire", "server"}},
    })
end

local function spawned(class, settings)
    return onrep.world(onrep.schema(class), settings):spawn(class)
end

function tests.a_misspelt_handler_is_named_with_its_line_and_the_right_name()
    for wrong, right in pairs({
        on_hrut = "on_hurt", on_hurtt = "on_hurt", on_hur = "on_hurt", on_hart = "on_hurt",
        onHurt = "on_hurt", OnHurt = "on_hurt", no_hurt = "on_hurt", on_spwan = "on_spawn",
        onDespawn = "on_despawn", onrep_life = "on_rep_life", on_life = "on_rep_life",
        on_call_refuse = "on_call_refused", on_setp = "on_step", on_spawned = "on_spawn",
        on_life_changed = "on_rep_life", on_role_changed = "on_role",
    }) do
        local Knight = knight()
        Knight[wrong] = function() end
        warns(('%sclass "knight": %s handles nothing; is it meant to be %s?'):format(
            here(-2), wrong, right), function() onrep.schema(Knight) end)
    end
end

function tests.so_is_one_in_a_derived_class_an_actor_or_a_world_or_after_the_schema()
    local Knight = knight()
    function Knight.on_hurt() end
    local Squire = knight(Knight)
    function Squire.on_hrut() end
    warns('"squire": on_hrut', function() onrep.schema(Knight, Squire) end)
    local actor = spawned(Knight)
    warns("be on_fire?", function() function Knight.on_fier() end end)
    warns("be on_despawn?", function() function actor.on_despwan() end end)
    warns("be on_event?", function() function actor.world.on_evnet() end end)
    warns("on_rep_mana names no field", function() function Knight.on_rep_mana() end end)
end

function tests.a_handler_that_can_never_run()
    local Knight = knight()
    local actor = spawned(Knight)
    warns("on_rep_life never runs", function() function Knight.on_rep_life() end end)
    warns("on_rep_x never runs", function() function actor.on_rep_x() end end)
    warns("notify_relations", function() function Knight.on_owner() end end)
end

function tests.a_call_that_nothing_handles_is_reported_once()
    local function call_twice(actor)
        actor:hurt()
        actor:hurt()
        actor.world:dispatch()
    end
    warns('RPC "hurt" was dropped', function() call_twice(spawned(knight())) end)
    local Knight, listens = knight(), {on_event = function() end}
    call_twice(spawned(Knight, listens))
    for _, name in ipairs({"on_damage", "handle_hurt", "hurt_implementation"}) do
        Knight = knight()
        Knight[name] = function() end
        warns("no on_hurt, and " .. name, function() call_twice(spawned(Knight, listens)) end)
    end
end

function tests.a_field_does_not_hide_a_handler_of_its_name()
    local Knight = knight()
    function Knight:on_fire() self.on_fire = true end
    local actor = spawned(Knight)
    actor:fire()
    actor.world:dispatch()
    same(actor.on_fire, true)
end

function tests.a_write_that_would_stay_on_this_machine()
    local Knight = knight()
    local actor = spawned(Knight)
    warns(here(0) .. 'class "knight": "lief" is no field', function() actor.lief = 1 end)
    warns('meant to be "owner"', function() actor.onwer = false end)
    warns('meant to be "holder"', function() actor.pack = {holdr = actor} end)
end

local function item(id) return {id = id, label = "a"} end

function tests.a_change_to_a_copy_that_is_never_assigned(m)
    local chest = m.server:spawn(game.Chest, {fields = {items = {item(1)}}})
    for i, change in ipairs({
        function() chest.best.id = chest.best.id + 1 end,
        function() chest.items[1].label = "b" end,
        function() table.insert(chest.items, item(2)) end,
        function() table.remove(chest.items) end,
        function() chest.best.holder = chest end,
    }) do
        change()
        warns(here(i - 8) .. 'class "chest", field "', function() m:run(1) end)
    end
end

function tests.a_copy_that_is_put_to_use_is_left_alone(m)
    local chest, other = m.server:spawn(game.Chest), m.server:spawn(game.Chest)
    chest.items = {item(2), item(1)}
    local items, first, best, dials = chest.items, chest.items[1], chest.best, chest.dials
    items[3], first.id, best.note, dials[1] = item(3), 9, "mine", 4
    m.server:spawn(game.Hero):shout("", {first})
    other.items, chest.dials = items, {unpack(dials)}
    table.remove(m:seen(chest).items)
    same({m:seen(other).items[3].id, chest.dials[1]}, {3, 4})
end

function tests.a_value_in_the_class_table_never_hides_the_servers()
    local Knight = knight()
    Knight.life = 5
    local m
    warns("a field starts at its `default`", function() m = game.match(onrep.schema(Knight)) end)
    function Knight:on_spawn() self.first_seen = self.life end
    same(m:seen(m.server:spawn(Knight, {fields = {life = 9}})).first_seen, 9)
end

function tests.helpers_and_local_state_are_left_alone()
    local Knight = knight()
    Knight.lift, Knight.on_ground = 0, true
    function Knight.on_hurt() end
    function Knight.on_hurts() end
    function Knight.on_death() end
    local actor = spawned(Knight)
    actor.lift, actor.vx, actor._life, actor.old_life, actor[1] = 1, 2, 3, 4, 5
    actor:hurt()
    actor.world:dispatch()
    same({actor.lift, actor._life, actor.life}, {1, 3, 0})
end

function tests.an_error_has_the_games_line()
    local actor = spawned(knight())
    local _, failure = pcall(function() actor.life = "full" end)
    has("failed: " .. failure, here(-1) .. failure.message)
    _, failure = pcall(function() actor.world:set_tolerance(knight(), "x", 1) end)
    has(failure, here(-1) .. "the class is not")
end

function tests.an_error_in_a_handler_keeps_the_handlers_line_and_stack()
    local Knight, own = knight(), {}
    local actor = spawned(Knight)
    local function failure_of(handler)
        function Knight:on_hurt() handler(self) end
        actor:hurt()
        return select(2, pcall(actor.world.dispatch, actor.world))
    end
    local failure = failure_of(function(self) self.life = "full" end)
    has(failure, here(-1) .. 'class "knight", field "life"')
    has(failure, here(-6) .. "in function")
    same(failure.code, "error_value")
    has(failure_of(function(self) self:set_radius("far") end), here(0))
    has(failure_of(function(self) return self.nothing.here end), here(0) .. "attempt to index")
    assert(failure_of(function() error(own) end) == own)
    function Knight:on_hurt() return self:set_priority(-1) end
    actor:hurt()
    has(select(2, pcall(actor.world.dispatch, actor.world)), here(-2) .. "onrep_set_priority")
end

return tests
