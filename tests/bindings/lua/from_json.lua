-- Classes from a schema's JSON.
local dkjson = require("dkjson")
local game = require("game")
local onrep = require("onrep")

local fails, same = game.fails, game.same
local tests = {}

local function round_trip(schema)
    local json = schema:write("json")
    local classes = onrep.classes(json)
    same(onrep.schema(classes):write("json"), json)
    return classes
end

function tests.every_type_and_option_comes_back()
    round_trip(game.schema)
    local part = onrep.struct({{"id", onrep.i64()}, {"on", onrep.boolean(), former_names = "lit"},
                               {"to", onrep.actor_ref()}, {"raw", onrep.blob(3)}})
    local Base = onrep.class("base", {
        fields = {
            {"low", onrep.i64(-0x7FFFFFFFFFFFFFFFLL - 1, 5), default = -0x7FFFFFFFFFFFFFFFLL - 1},
            {"high", onrep.u64(0x8000000000000001ULL, -1ULL), default = -1ULL},
            {"odd", onrep.array(onrep.f64(), 4), default = {math.abs(0 / 0), 1 / 0, -1 / 0, 0.1}},
            {"at", onrep.dvec2(-1e9, 1e9, 0.001), default = {1e8, -0.007}, flags = "position"},
            {"turn", onrep.quat(0.01), default = {0.6, 0, 0, 0.8}},
            {"text", onrep.string(20), default = 'é"\\\n\1😀', former_names = "a, b"},
            {"bytes", onrep.array(onrep.blob(2, {fixed = true}), 3), default = {"\0\255", "ab"}},
            {"flags", onrep.array(onrep.boolean(), 2, {fixed = true}), default = {false, true}},
            {"refs", onrep.array(onrep.peer_ref(), 3), default = {false, false}},
            {"parts", onrep.array(part, 2), default = {{id = -3, on = false, raw = "\1"}}},
            {"pile", onrep.collection(part, {key = "id"}), condition = "owner_only"},
            {"wiped", onrep.u8(), default = 4, flags = {"transient", "reset_when_hidden"},
             condition = "skip_owner"},
        },
        rpcs = {{"poke", "server", {"part", part}, max_per_second = 2, flags = "unreliable"}},
        relevancy = "nearby", radius = 3, update_rate = 10, flags = "outlives_owner",
    })
    local Derived = onrep.class("derived", {
        base = Base, former_names = "heir", flags = "own_settings",
        fields = {{"wiped", onrep.u8()}, {"more", onrep.angle()}},
    })
    round_trip(onrep.schema(Base, Derived))
end

function tests.they_play_with_the_schema_that_wrote_them()
    local classes = onrep.classes(dkjson.decode(game.schema:write("json")))
    function classes.hero:on_rep_life(old) self.was = old end
    local m = game.match(game.schema, nil, onrep.schema(classes))
    local mine = m:seen(m.server:spawn(game.Hero, {owner = m.peer}))
    mine:heal(40)
    local chest = m:seen(m.server:spawn(game.Chest, {fields = {secret = 6}}))
    same({mine.life, mine.was, chest.field_owner, classes[2]}, {40, 100, 6, classes.hero})
end

function tests.names_that_lua_needs_get_a_prefix()
    local Odd = onrep.class("odd", {
        fields = {{"a", onrep.u8(), name = "_class", default = 1}, {"b", onrep.u8(), name = "hit"}},
        rpcs = {{"c", "server", name = "hit"}, {"d", "server", name = "spawn"},
                {"e", "server", name = "jump"}},
    })
    local Heir = onrep.class("heir", {base = Odd, fields = {{"f", onrep.u8(), name = "jump"}}})
    local classes = round_trip(onrep.schema(Odd, Heir))
    local heir = onrep.world(onrep.schema(classes)):spawn(classes.heir)
    same({heir.field__class, heir.hit, heir.field_jump}, {1, 0, 0})
    assert(heir.rpc_hit and heir.rpc_spawn and heir.jump)
end

function tests.a_file_of_format_1_still_opens()
    local file = assert(io.open((arg[0]:gsub("main%.lua$", "../schema-1.json"))))
    local json = file:read("*a")
    file:close()
    local written = onrep.schema(onrep.classes(json)):write("json")
    same(written:match('"classes".*'), json:match('"classes".*'))
end

function tests.it_may_be_saved_as_windows_does()
    local json = "\239\187\191" .. game.schema:write("json"):gsub("\n", "\r\n")
    same(onrep.schema(onrep.classes(json)).hash, game.schema.hash)
end

function tests.what_is_wrong_with_it_is_named()
    local json = game.schema:write("json")
    for words, wrong in pairs({
        ["no valid JSON value"] = "", ["line"] = json:sub(1, 500), ["text follows"] = json .. "}",
        ["must be a table"] = "1", ['"format" is 2'] = json:gsub('"format": 1', '"format": 2'),
        ['"classes" must be'] = '{"format": 1}', ["a class must"] = '{"format": 1, "classes": [1]}',
        ["knows no ONREP_I128"] = json:gsub("ONREP_I64", "ONREP_I128"),
        ["knows no ONREP_FAST"] = json:gsub("ONREP_TIMED", "ONREP_FAST"),
        ["no earlier class"] = json:gsub('"name": "hero"', '%0, "base": "lamp"'),
        ["no integer"] = json:gsub('"int_max": 9', '"int_max": "18446744073709551616"'),
    }) do
        fails("schema", words, onrep.classes, wrong)
    end
    fails("argument", "onrep.classes", onrep.world, onrep.read_schema(game.schema:write("bytes")))
end

return tests
