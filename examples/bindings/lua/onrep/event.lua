-- Copies of the library's events, and the methods that they are for.
local actor = require("onrep.actor")
local errors = require("onrep.errors")
local ffi = require("ffi")
local mistakes = require("onrep.mistakes")
local native = require("onrep.native")
local raw = require("onrep.raw")

local PLAIN_HOOKS = {spawn = true, despawn = true, role = true, relevancy = true}
local events = {}

local function bytes(pointer) return ffi.cast("const uint8_t *", pointer) end

local function add_details(event, source, world)
    local class = event.actor._class
    if event.type == "rpc" then
        local rpc = class.rpcs[source.index + 1]
        event.name, event.data = rpc.name, {n = #rpc.layout}
        for i, slot in ipairs(rpc.layout) do
            event.data[i] = slot.kind.decode(bytes(source.data) + slot.offset, world)
        end
    elseif event.type == "step" and class.input then
        event.data = class.input.decode(bytes(source.data), world)
    elseif event.type == "write" then
        event.data = actor.frozen(event.actor, source.data)
    elseif event.type == "on_rep" then
        local slot = class.state[source.index + 1]
        event.name = slot.name
        event.old = slot.kind.decode(bytes(source.old_state) + slot.offset, world)
    elseif event.type == "owner" then
        event.old = world:_peer(ffi.cast("const onrep_peer *", source.old_value)[0])
    elseif event.type == "parent" then
        event.old = world:find(ffi.cast("const onrep_actor *", source.old_value)[0])
    elseif tostring(event.type):find("^element_") then
        local slot = class.state[source.index + 1]
        event.name = slot.name
        if source.old_value ~= nil then
            event.old = slot.kind.element.decode(bytes(source.old_value), world)
        end
        if slot.kind.key and source.data ~= nil then
            event.data = slot.kind.element.decode(bytes(source.data), world)
        end
    end
end

-- The game may keep the copy. Its `element` counts from 1, as the array's table does.
function events.copy(world, source)
    local event = {
        type = native.name_of(raw.EventType, source.type),
        actor = world._actors[tonumber(source.actor)] or world:find(source.actor),
        peer = world:_peer(source.peer),
        tick = tonumber(source.tick),
        age = source.age,
        flags = native.set_of(raw.EventFlag, source.flags),
        reason = native.name_of(raw.Reason, source.reason),
        code = native.name_of(raw.ResultCode, source.code),
        text = ffi.string(source.text),
        replaced = tonumber(source.replaced),
        element = source.element ~= raw.NO_INDEX and source.element + 1 or nil,
    }
    if event.type == "peer_asks" then event.data = ffi.string(source.data, source.data_size) end
    if event.type == "call_refused" then
        -- The actor may be gone by now.
        event.name = world.schema._classes[source.class_id + 1].rpcs[source.index + 1].name
    end
    if event.actor then add_details(event, source, world) end
    return event
end

-- Returns whether there was a handler. A field is none, though it may be called on_fire.
local function run(event, name, ...)
    local method = rawget(event.actor, name) or event.actor._class.methods[name]
    if method then errors.call(method, event.actor, ...) end
    return method
end

function events.run_method(event)
    if not event.actor then return end
    if PLAIN_HOOKS[event.type] then
        run(event, "on_" .. event.type)
    elseif event.type == "call_refused" then
        run(event, "on_call_refused", event.name, event.text)
    elseif event.type == "step" then
        run(event, "on_step", event.data)
    elseif event.type == "rpc" then
        if not run(event, "on_" .. event.name, unpack(event.data, 1, event.data.n)) then
            mistakes.check_unhandled(event.actor, event.name)
        end
    elseif event.type == "owner" or event.type == "parent" then
        run(event, "on_" .. event.type, event.old)
    elseif event.type == "on_rep" then
        run(event, "on_rep_" .. event.name, event.old)
    end
end

return events
