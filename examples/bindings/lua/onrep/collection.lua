-- What a field of the type onrep.collection reads as. It is a userdata and no table, so that
-- ipairs, table.insert and an index raise an error where they would do nothing.
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")
local types = require("onrep.types")

local C = raw.C
local Collection = {}

-- Returns the world, the actor's handle and the field. The library's questions answer a stale actor
-- as they do an empty collection, so this raises for one.
local function open(self)
    local place = type(self) == "userdata" and debug.getfenv(self) or
        native.fail("error_argument", "call a collection's methods with a colon")
    local world, handle = place.actor.world, place.handle_of(place.actor)
    world:_need(C.onrep_read, handle)
    return world, handle, place.slot
end

local function open_to_write(self)
    local world, handle, slot = open(self)
    if debug.getfenv(self).actor._snapshot then
        native.fail("error_state", "a view cannot be written; write its actor")
    end
    return world, handle, slot
end

-- Returns the key for the library, and an element that has only that.
local function encode_key(slot, key)
    local member, element = slot.kind.key, ffi.new("uint8_t[?]", slot.kind.element.size)
    local fault = member.kind.encode(key, element + member.offset)
    if fault then native.fail("error_value", "%s, key: %s", slot.place, fault) end
    return native.to_signed(member.kind.decode(element + member.offset)), element
end

function Collection:set(element)
    local world, handle, slot = open_to_write(self)
    world:_run(C.onrep_set_element, handle, slot.index,
               types.encode(slot.kind.element, element, world, slot.place))
end

function Collection:remove(key)
    local world, handle, slot = open_to_write(self)
    world:_run(C.onrep_remove_element, handle, slot.index, (encode_key(slot, key)))
end

function Collection:get(key)
    local world, handle, slot = open(self)
    local number, element = encode_key(slot, key)
    if C.onrep_get_element(world.pointer, handle, slot.index, number, element) == 0 then
        return nil
    end
    return types.decode(slot.kind.element, element, 0, world)
end

function Collection:list(after, limit)
    local world, handle, slot = open(self)
    local kind, list = slot.kind.element, {}
    local room = math.min(#self, tonumber(native.unsigned(limit or #self, "a limit")))
    local start = after ~= nil and select(2, encode_key(slot, after)) or nil
    local elements = ffi.new("uint8_t[?]", room * kind.size)
    local count = C.onrep_list_elements(world.pointer, handle, slot.index, start, elements, room)
    for i = 1, count do list[i] = types.decode(kind, elements, (i - 1) * kind.size, world) end
    return list
end

local function refuse_index(self)
    native.fail("error_argument", "%s: a collection has only get, set, remove, list and #",
                debug.getfenv(self).slot.place)
end

local prototype = newproxy(true)
local meta = getmetatable(prototype)
meta.__newindex = refuse_index

function meta:__index(key) return Collection[key] or refuse_index(self) end

function meta:__len()
    local world, handle, slot = open(self)
    return C.onrep_count_elements(world.pointer, handle, slot.index)
end

-- `handle_of(actor)` raises once the actor has despawned.
return function(actor, slot, handle_of)
    return debug.setfenv(newproxy(prototype), {actor = actor, slot = slot, handle_of = handle_of})
end
