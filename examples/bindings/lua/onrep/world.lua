-- One running game: a server or a client.
local actor = require("onrep.actor")
local copies = require("onrep.copies")
local errors = require("onrep.errors")
local events = require("onrep.event")
local ffi = require("ffi")
local native = require("onrep.native")
local new_peer = require("onrep.peer")
local raw = require("onrep.raw")
local spelling = require("onrep.spelling")
local types = require("onrep.types")

local C = raw.C

local function check_key(key, value)
    if type(value) == "function" and key ~= "on_event" and spelling.meant(key, {"on_event"}) then
        errors.warn(errors.position_of(value),
                    "a world's %s handles nothing; is it meant to be on_event?", key)
    end
end

local World, properties, new = native.wrapper_class("world", C.onrep_world_destroy, check_key)

for _, part in ipairs({require("onrep.level"), require("onrep.recording"), require("onrep.stats"),
                       require("onrep.security"), require("onrep.transport")}) do
    for name, method in pairs(part.world_methods) do World[name] = method end
end

function World:_raise() native.raise(C.onrep_last_error(self.pointer)) end

function World:_check(result)
    if result ~= 0 then self:_raise() end
end

function World:_run(call, ...) self:_check(call(self.pointer, ...)) end

function World:_need(call, ...)
    local result = call(self.pointer, ...)
    local is_null = result == nil or (ffi.istype("uint64_t", result) and result == 0)
    if is_null then self:_raise() end
    return result
end

function World:_list(wrap, call, of)
    local list, handle = {}, 0
    while true do
        handle = of and call(self.pointer, of, handle) or call(self.pointer, handle)
        if handle == 0 then return list end
        list[#list + 1] = self[wrap](self, handle)
    end
end

function World:_handle(value, code)
    return types.handle_of(value, code, self) or
        native.fail("error_argument", "%s is no %s of this world", tostring(value), code)
end

function World:_peer(handle)
    handle = tonumber(handle)
    if handle == 0 then return nil end
    local peer = self._peers[handle] or new_peer(self, handle)
    self._peers[handle] = peer
    return peer
end

function World:_refuse_reentry(name)
    native.pointer_of(self, "world")
    if self._is_handling then
        native.fail("error_state", "%s cannot be called from a handler", name)
    end
end

local function take_events(self, take)
    while self._resource.pointer do
        local gone = self._actors[self._despawned]
        if gone then gone._live_handle, self._actors[self._despawned] = 0, nil end
        self._despawned = 0
        local source = take(self.pointer)
        if source == nil then return end
        if source.type == raw.EventType.despawn then self._despawned = tonumber(source.actor) end
        local event = events.copy(self, source)
        self.event = event
        events.run_method(event)
        if self.on_event and self._resource.pointer then errors.call(self.on_event, event) end
    end
end

local function handle_events(self, take)
    self._is_handling = true
    local is_done, failure = xpcall(take_events, errors.add_traceback, self, take)
    -- Or else a client could slip a write past its judge by making that raise.
    if not is_done and self._resource.pointer and self.event and self.event.type == "write" then
        C.onrep_refuse_call(self.pointer, nil)
    end
    self._is_handling, self.event = false, nil
    if not is_done then error(failure, 0) end
end

function properties:status()
    return native.name_of(raw.Status, C.onrep_world_status(self.pointer))
end

function properties:is_server() return C.onrep_is_server(self.pointer) ~= 0 end
function properties:tick() return tonumber(C.onrep_current_tick(self.pointer)) end
function properties:tick_seconds() return C.onrep_tick_seconds(self.pointer) end
function properties:server_time() return C.onrep_server_time(self.pointer) end
function properties:local_peer() return self:_peer(C.onrep_local_peer(self.pointer)) end

function World:get_server_tick() return tonumber(C.onrep_server_tick(self.pointer)) end
function World:get_view_time() return C.onrep_view_time(self.pointer) end

function World:set_tolerance(class, field, tolerance)
    local class_id = self.schema:_class_id(class)
    self:_run(C.onrep_set_tolerance, class_id,
              actor.slot_in(self.schema._classes[class_id + 1], field).index, tolerance)
end

function World:get_tolerance(class, field)
    local class_id = self.schema:_class_id(class)
    local slot = actor.slot_in(self.schema._classes[class_id + 1], field)
    local tolerance = C.onrep_get_tolerance(self.pointer, class_id, slot.index)
    if tolerance < 0 then self:_raise() end
    return tolerance
end

function World:peers() return self:_list("_peer", C.onrep_next_peer) end

function World:actors(class)
    return self:_list("find", C.onrep_next_actor, self.schema:_class_id(class))
end

-- Returns the actor with this handle, or nil if it is not here.
function World:find(handle)
    if C.onrep_exists(self.pointer, native.unsigned(handle, "a handle")) == 0 then return nil end
    handle = tonumber(handle)
    if not self._actors[handle] then
        local class = self.schema._classes[C.onrep_class_of(self.pointer, handle) + 1]
        self._actors[handle] = actor.new(self, class, handle)
    end
    return self._actors[handle]
end

-- Creates an actor. Clients get its fields as they stand when the tick ends.
function World:spawn(class, options)
    options = native.options(options, "a spawn", "owner", "parent", "is_local", "group", "fields")
    local class_id = self.schema:_class_id(class)
    local desc = native.describe("onrep_spawn_desc", {
        owner = self:_handle(options.owner, "peer"), parent = self:_handle(options.parent, "actor"),
        flags = options.is_local and raw.SpawnFlag["local"] or 0,
        group = native.unsigned(options.group or 0, "a group"),
        state = actor.first_state(self, class_id, options.fields),
    })
    return self:find(self:_need(C.onrep_spawn, class_id, desc))
end

-- Spawns a stand-in for what the RPC just called will spawn. A server gets nil.
function World:predict_spawn(class)
    local class_id = self.schema:_class_id(class)
    if self.is_server then return nil end
    return self:find(self:_need(C.onrep_predict_spawn, class_id, nil))
end

-- For a world that has neither a socket nor a simulator.
function World:set_time(seconds)
    self:_refuse_reentry("set_time")
    self:_run(C.onrep_set_time, seconds)
end

function World:set_ready(is_ready) self:_run(C.onrep_set_ready, is_ready and 1 or 0) end

-- Handles every event. If a handler raises, the later events wait for the next call.
function World:dispatch()
    self:_refuse_reentry("dispatch")
    handle_events(self, C.onrep_poll)
end

-- Ends the tick in progress, with the steps that are left, and may begin another.
function World:next_tick()
    self:_refuse_reentry("next_tick")
    if self._is_within_tick then self:run_steps() end
    self._is_within_tick = C.onrep_next_tick(self.pointer) ~= 0
    if not self._is_within_tick then copies.check(self) end
    return self._is_within_tick
end

-- Runs this tick's steps now, and not at its end.
function World:run_steps()
    self:_refuse_reentry("run_steps")
    if not self._is_within_tick then
        native.fail("error_state", "run_steps must be called within a tick")
    end
    handle_events(self, C.onrep_next_step)
end

-- Refuses the RPC or the owner's write that is being handled.
function World:refuse(text) self:_run(C.onrep_refuse_call, native.text(text)) end

-- Ends every connection gracefully. Keep running frames until the status is "closed".
function World:close(text) self:_run(C.onrep_close, native.text(text)) end

-- Frees the world and its socket now, with no goodbye.
function World:destroy()
    for socket in pairs(self._sockets) do socket:destroy() end
    native.destroy(self)
end

local KEYS = {secret_key = true, pinned_key = true, issuer_key = true}
local blank = ffi.new("onrep_world_desc")

local function is_number_setting(name)
    if name == "size" or name == "ticket_size" or not ffi.offsetof(blank, name) then return end
    return type(blank[name]) == "number" or ffi.istype("uint64_t", blank[name])
end

local function setting(name, value)
    if name == "mode" then return native.value_of(raw.Mode, value, "mode") end
    if name == "axes" then return native.value_of(raw.Axes, value, "choice of axes") end
    if name == "flags" then return native.bits_of(raw.WorldFlag, value, "flag of a world") end
    if name == "password" then return native.text(value) end
    if name == "ticket" then return native.copy_of(native.bytes(value, name)) end
    if KEYS[name] then return native.key(value, name) end
    if is_number_setting(tostring(name)) then return value end
    native.fail("error_argument", "%s is no setting of a world", tostring(name))
end

-- `settings` are `on_event`, which gets every event after the actor's own method has, and the
-- numbers, keys, ticket and password of onrep_world_desc, by their names.
return function(schema, settings)
    settings = native.table(settings, "a world's settings")
    local members = {schema = native.pointer_of(schema, "schema")}
    if not schema._classes then
        native.fail("error_argument", "a schema that was read has no classes in Lua; " ..
                    'make them with onrep.classes(schema:write("json"))')
    end
    for name, value in pairs(settings) do
        if name ~= "on_event" then members[name] = setting(name, value) end
    end
    members.ticket_size = #(settings.ticket or "")
    local desc = native.describe("onrep_world_desc", members)
    return new(native.attempt(C.onrep_world_create, desc), {
        schema = schema, on_event = settings.on_event, _actors = {}, _sockets = {}, _despawned = 0,
        _peers = setmetatable({}, {__mode = "v"}), _is_handling = false, _is_within_tick = false,
        _watches = copies.new_watches(),
    })
end
