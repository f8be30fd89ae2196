-- What every actor can do, and how its fields and properties are read and written.
local copies = require("onrep.copies")
local ffi = require("ffi")
local mistakes = require("onrep.mistakes")
local native = require("onrep.native")
local new_collection = require("onrep.collection")
local raw = require("onrep.raw")
local types = require("onrep.types")

local C = raw.C
local Actor, getters, setters = {}, {}, {}

-- Methods whose names a field or an RPC may take, so that a new one here breaks no game.
local Extra = {}

local function own_handle(self)
    if self._live_handle ~= 0 then return self._live_handle end
    native.fail("error_stale", 'this "%s" has despawned', self._class.name)
end

local function ask(self, call, ...) return call(self.world.pointer, self._live_handle, ...) end

local function run(self, call, ...) self.world:_run(call, own_handle(self), ...) end

local function need_state(self, call, ...)
    return ffi.cast("uint8_t *", self.world:_need(call, own_handle(self), ...))
end

local function slot_in(class, name)
    return class.slots[name] or
        native.fail("error_argument", 'class "%s" has no field "%s"', class.name, name)
end

local function slot_of(self, name) return slot_in(self._class, name) end

local function encode_field(self, slot, value)
    if self._snapshot then
        native.fail("error_state", "a view cannot be written; write its actor")
    end
    copies.note_assignment(self, slot)
    return types.encode(slot.kind, value, self.world, slot.place)
end

local function read(self, slot)
    if slot.kind.key then return new_collection(self, slot, own_handle) end
    local state = self._snapshot or need_state(self, C.onrep_read)
    local value = slot.kind.decode(state + slot.offset, self.world)
    if type(value) == "table" and not self._snapshot then
        copies.watch(self, slot, value, state + slot.offset)
    end
    -- A tail call would let the collector take the actor, and so the state, during the decoding.
    return value
end

local function encode_arguments(self, rpc, ...)
    if select("#", ...) > #rpc.layout then
        native.fail("error_argument", "%s: it has %d arguments, not %d", rpc.place, #rpc.layout,
                    select("#", ...))
    end
    local arguments = ffi.new("uint8_t[?]", rpc.layout.size)
    for i, slot in ipairs(rpc.layout) do
        local fault = slot.kind.encode((select(i, ...)), arguments + slot.offset, self.world)
        if fault then
            native.fail("error_value", '%s, argument "%s": %s', rpc.place, slot.name, fault)
        end
    end
    return arguments
end

local function frozen(self, state)
    local copy, size = {}, self._class.state.size
    for key, value in pairs(self) do copy[key] = value end
    copy._snapshot = ffi.new("uint8_t[?]", size)
    ffi.copy(copy._snapshot, state, size)
    return setmetatable(copy, getmetatable(self))
end

-- Never raises: it is false in a world that has been destroyed.
function getters:exists()
    return self.world._resource.pointer ~= nil and ask(self, C.onrep_exists) ~= 0
end

function getters:role() return native.name_of(raw.Role, ask(self, C.onrep_role_of)) end
function getters:is_mine() return ask(self, C.onrep_is_mine) ~= 0 end
function getters:owner() return self.world:_peer(ask(self, C.onrep_owner_of)) end
function getters:parent() return self.world:find(ask(self, C.onrep_parent_of)) end
function setters:owner(peer) run(self, C.onrep_set_owner, self.world:_handle(peer, "peer")) end
function setters:parent(to) run(self, C.onrep_set_parent, self.world:_handle(to, "actor")) end
function setters:group(group) run(self, C.onrep_set_group, native.unsigned(group, "a group")) end

-- A uint64_t, on a server only. Zero is none.
function getters:group()
    local group = C.onrep_group_of(self.world.pointer, own_handle(self))
    if not (self.world.is_server and self.exists) then self.world:_raise() end
    return group
end

function Actor:destroy() run(self, C.onrep_destroy) end
function Actor:tear_off() run(self, C.onrep_tear_off) end
function Actor:teleport() run(self, C.onrep_teleport) end
function Extra:move_owner() run(self, C.onrep_move_owner) end

-- Calls the Multicast with this name for one peer alone.
function Actor:call_peer(peer, name, ...)
    local rpc = self._class.rpcs_by_name[name] or
        native.fail("error_argument", 'class "%s" has no RPC "%s"', self._class.name, name)
    run(self, C.onrep_call_peer, rpc.index, encode_arguments(self, rpc, ...),
        self.world:_handle(peer, "peer"))
end

-- Shows a field's value until the server has answered the RPC that was just called. Further names
-- and values may follow. On the Authority it writes nothing, and returns false.
function Actor:predict(...)
    if self.role == "authority" then return false end
    local writes = {}
    for i = 1, select("#", ...), 2 do
        local name, value = select(i, ...)
        local slot = slot_of(self, name)
        writes[slot] = encode_field(self, slot, value)
    end
    local state = need_state(self, C.onrep_predict)
    for slot, data in pairs(writes) do ffi.copy(state + slot.offset, data, slot.kind.size) end
    return true
end

function Actor:give_input(input)
    local class = self._class
    if not class.input then
        native.fail("error_argument", 'class "%s" declares no input', class.name)
    end
    run(self, C.onrep_give_input, types.encode(class.input, input, self.world, class.input_place))
end

-- Returns a copy to draw in this frame, in which the interpolated fields glide.
function Actor:view() return frozen(self, need_state(self, C.onrep_view)) end

-- Returns a copy with the interpolated fields where `peer` saw them when it acted.
function Actor:rewind(peer)
    return frozen(self, need_state(self, C.onrep_rewind, self.world:_handle(peer, "peer")))
end

function Actor:set_field_active(name, is_active)
    run(self, C.onrep_set_field_active, slot_of(self, name).index, is_active and 1 or 0)
end

function Actor:set_radius(radius) run(self, C.onrep_set_radius, radius) end
function Actor:set_priority(priority) run(self, C.onrep_set_priority, priority) end

function Actor:set_override(peer, mode)
    run(self, C.onrep_set_override, self.world:_handle(peer, "peer"),
        native.value_of(raw.Override, mode, "override"))
end

function Actor:is_relevant(peer)
    return ask(self, C.onrep_is_relevant, self.world:_handle(peer, "peer")) ~= 0
end

-- Says why the peer does or does not have this actor, or a field's latest value.
function Actor:explain(peer, field)
    local index = field and slot_of(self, field).index or raw.NO_INDEX
    return ffi.string(self.world:_need(C.onrep_explain, self.handle, index,
                                       self.world:_handle(peer, "peer")))
end

function Extra:is_a(class)
    return ask(self, C.onrep_is_a, self.world.schema:_class_id(class)) ~= 0
end

function Extra:get_children()
    return self.world:_list("find", C.onrep_next_child, own_handle(self))
end

function Extra:round_fields() run(self, C.onrep_round) end
function Extra:set_predicted(is_on) run(self, C.onrep_set_predicted, is_on and 1 or 0) end
function Extra:is_moved_here() return ask(self, C.onrep_is_moved_here) ~= 0 end

function Extra:get_placed_key()
    local key = ffi.new("uint64_t[1]")
    return ask(self, C.onrep_is_placed, key) ~= 0 and key[0] or nil
end

function Extra:get_settings(peer)
    local world, inactive = self.world, {}
    local settings = world:_need(C.onrep_get_actor_settings, own_handle(self),
                                 world:_handle(peer, "peer"))
    for i = 1, settings.inactive_count do
        inactive[i] = self._class.state[settings.inactive_fields[i - 1] + 1].name
    end
    return {override = native.name_of(raw.Override, settings.override_mode),
            radius = settings.radius, priority = settings.priority, inactive_fields = inactive,
            awaited_player_id = settings.awaited_player_id,
            is_predicted = settings.is_predicted ~= 0}
end

local meta = {}

function meta:__index(key)
    local class = self._class
    if class.slots[key] then return read(self, class.slots[key]) end
    if getters[key] then return getters[key](self) end
    local member = class.methods[key]
    if member ~= nil then return member end
    return Actor[key] or Extra[key]
end

function meta:__newindex(key, value)
    local slot = self._class.slots[key]
    if slot then
        local data = encode_field(self, slot, value)
        ffi.copy(need_state(self, C.onrep_write) + slot.offset, data, slot.kind.size)
    elseif setters[key] then
        setters[key](self, value)
    elseif getters[key] then
        native.fail("error_argument", "%s cannot be assigned", key)
    else
        mistakes.check_attribute(self, key, value)
        rawset(self, key, value)
    end
end

function meta:__tostring() return ("%s %.0f"):format(self._class.name, self.handle) end

local actor = {frozen = frozen, slot_in = slot_in}

-- `_live_handle` is zero after the despawn: an actor that comes back into sight has its handle, but
-- a new object.
function actor.new(world, class, handle)
    return setmetatable({world = world, handle = handle, _is = "actor", _class = class,
                         _live_handle = handle, _snapshot = false}, meta)
end

-- Returns the class's defaults with these fields laid over them, or nil for just the defaults.
function actor.first_state(world, class_id, fields)
    if fields == nil then return nil end
    local class = world.schema._classes[class_id + 1]
    local desc = native.attempt(C.onrep_schema_class, world.schema.pointer, class_id)
    local state = ffi.new("uint8_t[?]", class.state.size)
    ffi.copy(state, desc.defaults, class.state.size)
    for name, value in pairs(native.table(fields, "fields")) do
        local slot = slot_in(class, name)
        ffi.copy(state + slot.offset, types.encode(slot.kind, value, world, slot.place),
                 slot.kind.size)
    end
    return state
end

function actor.caller_of(rpc)
    return function(self, ...)
        run(self, C.onrep_call, rpc.index, encode_arguments(self, rpc, ...))
    end
end

function actor.is_reserved(name)
    return Actor[name] or getters[name] or name == "world" or name == "handle" or name:find("^_")
end

return actor
