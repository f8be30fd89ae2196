-- Levels, and saves, which are loaded with one.
local actor = require("onrep.actor")
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")

local C = raw.C
local World = {}
local levels = {world_methods = World}

local function describe_level(world, level)
    if level == nil then return nil end
    native.options(level, "a level", "name", "placements")
    local descs = {}
    for i, each in ipairs(native.list(level.placements, "placements, a list")) do
        native.options(each, "a placement", "class", "key", "fields")
        local class_id = world.schema:_class_id(each.class)
        descs[i] = native.describe("onrep_placement_desc", {
            class_id = class_id, key = native.unsigned(each.key, "a placement's key"),
            state = actor.first_state(world, class_id, each.fields),
        })
    end
    return native.describe("onrep_level_desc", {
        name = native.text(level.name), placement_count = #descs,
        placements = native.array_of("onrep_placement_desc", descs),
    })
end

function World:load_level(level) self:_run(C.onrep_load_level, describe_level(self, level)) end

function World:get_level_name() return ffi.string(C.onrep_level_name(self.pointer)) end

function World:find_placed(key)
    return self:find(C.onrep_find_placed(self.pointer, native.unsigned(key, "a key")))
end

function World:get_placed_status(key)
    local status = C.onrep_placed_status_of(self.pointer, native.unsigned(key, "a key"))
    return native.name_of(raw.PlacedStatus, status)
end

function World:save()
    local size = ffi.new("uint64_t[1]")
    local bytes = self:_need(C.onrep_save, size)
    return ffi.string(bytes, size[0])
end

function World:load(bytes, level)
    self:_run(C.onrep_load, native.bytes(bytes, "a save"), #bytes, describe_level(self, level))
end

function levels.peek_file(bytes)
    local info = native.describe("onrep_file_info", {})
    native.attempt(C.onrep_peek_file, native.bytes(bytes, "a file"), #bytes, info)
    return {
        kind = native.name_of(raw.FileKind, info.kind), tick = tonumber(info.tick),
        version = info.version, tick_rate = info.tick_rate, level = ffi.string(info.level),
        schema = bytes:sub(info.schema_offset + 1, info.schema_offset + info.schema_size),
    }
end

return levels
