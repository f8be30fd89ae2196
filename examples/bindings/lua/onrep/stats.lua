-- A world's counters and its profile.
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")

local C = raw.C
local World = {}

function World:get_stats()
    return native.numbers_of(self:_need(C.onrep_get_world_stats), "onrep_world_stats")
end

function World:get_motion_stats()
    return native.numbers_of(self:_need(C.onrep_get_motion_stats), "onrep_motion_stats")
end

function World:start_profile() self:_run(C.onrep_start_profile) end
function World:stop_profile() self:_run(C.onrep_stop_profile) end

function World:get_profile(peer)
    local total = self:_need(C.onrep_get_profile, self:_handle(peer, "peer"))
    local profile = {bits = tonumber(total.bits), seconds = total.seconds, rows = {}}
    for i = 1, total.row_count do
        local row = self:_need(C.onrep_get_profile_row, i - 1)
        local kind = native.name_of(raw.ProfileKind, row.kind)
        local class = self.schema._classes[row.class_id + 1]
        local member = class and (kind == "rpc" and class.rpcs or class.state)[row.index + 1]
        profile.rows[i] = {kind = kind, class = class and class.name, name = member and member.name,
                           bits = tonumber(row.bits), count = tonumber(row.count)}
    end
    return profile
end

function World:format_profile(peer)
    return ffi.string(self:_need(C.onrep_format_profile, self:_handle(peer, "peer")))
end

return {world_methods = World}
