-- A player, remote or local. A world has one object for each, so a peer can be a key.
local native = require("onrep.native")
local C = require("onrep.raw").C

local Peer, properties, new = native.class()

-- A uint64_t.
function properties:player_id() return C.onrep_player_id_of(self.world.pointer, self.handle) end
function properties:is_ready() return C.onrep_is_ready(self.world.pointer, self.handle) ~= 0 end

-- In seconds, smoothed.
function properties:round_trip()
    return self.world:_need(C.onrep_get_peer_stats, self.handle).round_trip
end

-- Returns the actors that it owns.
function Peer:actors() return self.world:_list("find", C.onrep_next_owned, self.handle) end

function Peer:admit(player_id) self.world:_run(C.onrep_admit, self.handle, player_id or 0) end
function Peer:kick(text) self.world:_run(C.onrep_kick, self.handle, native.text(text)) end
function Peer:join_group(group) self.world:_run(C.onrep_join_group, self.handle, group) end
function Peer:leave_group(group) self.world:_run(C.onrep_leave_group, self.handle, group) end

function Peer:set_viewpoint(actor, index)
    local world = self.world
    world:_run(C.onrep_set_viewpoint, self.handle, index or 0, world:_handle(actor, "actor"))
end

return function(world, handle) return new({world = world, handle = handle, _is = "peer"}) end
