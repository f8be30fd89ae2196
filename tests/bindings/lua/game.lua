-- The classes that the Lua tests use, which Python's and C#'s declare too, a match, and checks.
local onrep = require("onrep")

local game = {}

local ITEM = onrep.struct({
    {"id", onrep.u32()}, {"label", onrep.string(7)}, {"holder", onrep.actor_ref()},
})

game.Chest = onrep.class("chest", {
    fields = {
        {"is_open", onrep.boolean()},
        {"i8", onrep.i8()}, {"u8", onrep.u8()}, {"i16", onrep.i16()}, {"u16", onrep.u16()},
        {"i32", onrep.i32()}, {"u32", onrep.u32()}, {"i64", onrep.i64()}, {"u64", onrep.u64()},
        {"f32", onrep.f32()},
        {"f64", onrep.f64(-10, 10, 0.5)},
        {"angle", onrep.angle(0, 360, 1)},
        {"vec2", onrep.vec2()},
        {"vec3", onrep.vec3(), default = {1, 2, 3}},
        {"quat", onrep.quat()},
        {"title", onrep.string(5), default = "chest"},
        {"level", onrep.u8(1, 9)},
        {"note", onrep.blob(4)},
        {"seal", onrep.blob(2, {fixed = true})},
        {"keeper", onrep.peer_ref()},
        {"best", ITEM},
        {"dials", onrep.array(onrep.i16(), 3, {fixed = true})},
        {"guards", onrep.array(onrep.actor_ref(), 3)},
        {"items", onrep.array(ITEM, 4, {key = "id"}), flags = {"notify"}},
        {"secret", onrep.i32(), condition = "custom", name = "owner"},
    },
})

local Hero = onrep.class("hero", {
    fields = {
        {"x", onrep.f32(), flags = {"predicted", "interpolate"}},
        {"life", onrep.i32(0, 100), default = 100},
        {"aim", onrep.i32(), flags = {"owner_written"}},
    },
    rpcs = {
        {"heal", "server", {"life", onrep.i32(0, 100)}},
        {"shout", "multicast", {"words", onrep.string(7)}, {"items", onrep.array(ITEM, 2)}},
        {"fire", "server", flags = {"timed"}},
    },
    input = onrep.struct({{"dx", onrep.i8(-1, 1)}}),
})
game.Hero = Hero
game.Arrow = onrep.class("arrow", {flags = {"predicted_spawn"}})
game.Torch = onrep.class("lamp", {
    fields = {{"place", onrep.vec2(), flags = {"position"}}}, relevancy = "nearby", radius = 10,
})

function Hero:record(...)
    self.log = self.log or {}
    table.insert(self.log, {...})
end

function Hero:on_heal(life)
    self:record("heal", life, self.world.event.peer)
    if life == 13 then self.world:refuse("unlucky") else self.life = life end
end

function Hero:on_fire()
    self:record("rewound", self:rewind(self.world.event.peer).life)
    self.world:spawn(game.Arrow)
end

function Hero:on_shout(words, items) self:record(words, items) end
function Hero:on_rep_life(old) self:record(old, self.life) end
function Hero:on_step(input) self.x = self.x + input.dx end
function Hero:on_call_refused(rpc, text) self.refusal = {rpc, text, self.world.event.code} end
function Hero:on_role() self.last_role = self.role end
function Hero:on_despawn() self:record("despawn", self.life) end

game.schema = onrep.schema(game.Chest, Hero, game.Arrow, game.Torch)

local Match = {}
Match.__index = Match

function Match:add(settings, schema)
    local world = onrep.world(schema or game.schema, settings)
    self.events[world] = {}
    world.on_event = function(event) table.insert(self.events[world], event) end
    self.network:add(world)
    table.insert(self.worlds, world)
    return world
end

function Match:run(count, on_tick)
    for _ = 1, count or 60 do
        self.network:advance(1 / 30)
        for _, world in ipairs(self.worlds) do
            world:dispatch()
            while world:next_tick() do
                if on_tick then on_tick(world) end
            end
        end
    end
end

function Match:seen(actor)
    self:run()
    return self.client:find(actor.handle)
end

function Match:last(world, kind)
    local found
    for _, event in ipairs(self.events[world]) do
        if event.type == kind then found = event end
    end
    return found
end

-- A dedicated server and one client, which has joined over a bad network.
function game.match(schema, flags, clients_schema)
    local network = onrep.simulator({faults = {delay = 0.05, loss = 0.05}, seed = 1})
    local match = setmetatable({network = network, worlds = {}, events = {}}, Match)
    match.server = match:add({mode = "dedicated", flags = flags}, schema)
    match.client = match:add({mode = "client", flags = flags}, clients_schema or schema)
    match:run()
    match.peer = match.server:peers()[1]
    return match
end

local function is_plain(value) return type(value) == "table" and not getmetatable(value) end

function game.same(actual, expected)
    if is_plain(actual) and is_plain(expected) then
        for key in pairs(actual) do game.same(actual[key], expected[key]) end
        for key in pairs(expected) do game.same(actual[key], expected[key]) end
    elseif actual ~= expected then
        error(("got %s, not %s"):format(tostring(actual), tostring(expected)))
    end
end

function game.fails(code, words, call, ...)
    local is_ok, failure = pcall(call, ...)
    assert(not is_ok, "it did not fail: " .. words)
    assert(failure.code == "error_" .. code and failure.message:find(words, 1, true),
           ("got %s: %s"):format(failure.code, tostring(failure)))
end

return game
