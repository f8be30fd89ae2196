-- A player, remote or local. A world has one object for each, so a peer can be a key.
local native = require("onrep.native")
local raw = require("onrep.raw")

local C = raw.C

-- Sealed, since the collector may take one that the game does not hold.
local Peer, properties, new = native.class(true)

-- A uint64_t.
function properties:player_id() return C.onrep_player_id_of(self.world.pointer, self.handle) end
function properties:is_ready() return C.onrep_is_ready(self.world.pointer, self.handle) ~= 0 end

-- In seconds, smoothed.
function properties:round_trip()
    return self.world:_need(C.onrep_get_peer_stats, self.handle).round_trip
end

-- Returns the actors that it owns.
function Peer:actors() return self.world:_list("find", C.onrep_next_owned, self.handle) end

-- Returns an actor of this class that it owns, such as its character, or else nil.
function Peer:find_owned(class)
    local world = self.world
    return world:find(C.onrep_find_owned(world.pointer, self.handle, world.schema:_class_id(class)))
end

function Peer:admit(player_id)
    self.world:_run(C.onrep_admit, self.handle, native.unsigned(player_id or 0, "a player id"))
end

function Peer:kick(text) self.world:_run(C.onrep_kick, self.handle, native.text(text)) end

local function group_id(group) return native.unsigned(group, "a group") end

function Peer:join_group(group)
    self.world:_run(C.onrep_join_group, self.handle, group_id(group))
end

function Peer:leave_group(group)
    self.world:_run(C.onrep_leave_group, self.handle, group_id(group))
end

function Peer:is_in_group(group)
    return C.onrep_is_in_group(self.world.pointer, self.handle, group_id(group)) ~= 0
end

function Peer:set_viewpoint(actor, index)
    local world = self.world
    world:_run(C.onrep_set_viewpoint, self.handle, native.unsigned(index or 0, "an index", 32),
               world:_handle(actor, "actor"))
end

function Peer:set_budget(bytes_per_second)
    self.world:_run(C.onrep_set_budget, self.handle,
                    native.unsigned(bytes_per_second, "a budget", 32))
end

function Peer:get_stats()
    return native.numbers_of(self.world:_need(C.onrep_get_peer_stats, self.handle),
                             "onrep_peer_stats")
end

function Peer:get_settings()
    local settings, viewpoints = self.world:_need(C.onrep_get_peer_settings, self.handle), {}
    for index = 0, raw.MAX_VIEWPOINTS - 1 do
        viewpoints[index] = self.world:find(settings.viewpoints[index])
    end
    return {budget = settings.budget, viewpoints = viewpoints}
end

return function(world, handle) return new({world = world, handle = handle, _is = "peer"}) end
