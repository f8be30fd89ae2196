-- Recording a match, and playing it back.
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")

local C = raw.C
local Recording, _, new = native.class(true)
local World = {}

-- The library answers a recording that has ended as it does one with no part waiting.
local function number_of(self)
    return self._number or native.fail("error_state", "the recording has been stopped")
end

function Recording:next_part()
    local part = C.onrep_next_part(self.world.pointer, number_of(self))
    if part == nil then return nil end
    return {kind = native.name_of(raw.PartKind, part.kind), tick = tonumber(part.tick),
            data = ffi.string(part.data, part.data_size)}
end

function Recording:take()
    local pieces = {}
    for part in self.next_part, self do pieces[#pieces + 1] = part.data end
    return table.concat(pieces)
end

function Recording:add_marker(text)
    self.world:_run(C.onrep_add_marker, number_of(self), native.text(text))
end

function Recording:stop()
    local rest = self:take()
    self.world:_run(C.onrep_stop_recording, number_of(self))
    self._number = false
    return rest
end

function World:start_recording(options)
    options = native.options(options, "a recording", "peer", "keyframe_interval")
    local number = C.onrep_start_recording(self.pointer, native.describe("onrep_recording_desc", {
        peer = self:_handle(options.peer, "peer"), keyframe_interval = options.keyframe_interval,
    }))
    if number == 0 then self:_raise() end
    return new({world = self, _number = number})
end

function World:feed(bytes) self:_run(C.onrep_feed, native.bytes(bytes, "a recording"), #bytes) end
function World:seek(tick) self:_run(C.onrep_seek, native.unsigned(tick, "a tick")) end
function World:set_playback_speed(speed) self:_run(C.onrep_set_playback_speed, speed) end

function World:get_playback()
    return native.numbers_of(self:_need(C.onrep_get_playback), "onrep_playback")
end

function World:get_markers()
    local markers, tick = {}, ffi.new("uint64_t[1]")
    for i = 1, self:get_playback().marker_count do
        local text = ffi.string(self:_need(C.onrep_get_marker, i - 1, tick))
        markers[i] = {text = text, tick = tonumber(tick[0])}
    end
    return markers
end

return {world_methods = World}
