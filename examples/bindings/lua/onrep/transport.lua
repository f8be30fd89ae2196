-- A game's own way to carry datagrams.
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")

local C, DROPPED = raw.C, raw.ResultCode.error_datagram

-- An address is a string. Its length is kept in the last byte, so that it comes back as it was.
local MAX_ADDRESS = ffi.sizeof("onrep_address") - 1

local World = {}
local transports = {world_methods = World}

local function encode_addresses(list)
    local addresses = ffi.new("onrep_address[?]", #list)
    for i, text in ipairs(list) do
        if #native.bytes(text, "an address") > MAX_ADDRESS then
            native.fail("error_argument", "an address has %d bytes, but %d fit", #text, MAX_ADDRESS)
        end
        ffi.copy(addresses[i - 1].bytes, text, #text)
        addresses[i - 1].bytes[MAX_ADDRESS] = #text
    end
    return addresses
end

function World:listen() self:_run(C.onrep_listen) end

function World:connect(...)
    self:_run(C.onrep_connect, encode_addresses({...}), #{...})
end

function World:set_unreachable(text) self:_run(C.onrep_set_unreachable, native.text(text)) end
function World:set_unix_time(seconds) self:_run(C.onrep_set_unix_time, seconds) end
function World:get_time() return C.onrep_time(self.pointer) end
function World:get_next_tick_time() return C.onrep_next_tick_time(self.pointer) end

-- Looked up only when it is needed, so that the binding still loads with the library of 0.1.0.
local function free(pointer) C.onrep_transport_destroy(pointer) end

local Transport, _, new = native.wrapper_class("transport", free)

function Transport:set_time(seconds)
    self.world:_refuse_reentry("set_time")
    self.world:_check(C.onrep_transport_set_time(self.pointer, seconds))
end

function Transport:receive(from, data)
    self.world:_refuse_reentry("receive")
    local result = C.onrep_transport_receive(self.pointer, encode_addresses({from or false}),
                                             native.bytes(data, "a datagram"), #data)
    if result ~= DROPPED then self.world:_check(result) end
    return result == 0
end

function Transport:receive_many(datagrams)
    self.world:_refuse_reentry("receive_many")
    local count = #native.list(datagrams, "datagrams, a list of {from, data}")
    local senders, pieces, sizes = {}, {}, ffi.new("uint32_t[?]", count)
    for i = 1, count do
        local datagram = native.table(datagrams[i], "a datagram")
        senders[i], pieces[i] = datagram[1] or false, native.bytes(datagram[2], "a datagram")
        sizes[i - 1] = #pieces[i]
    end
    local result = C.onrep_transport_receive_many(self.pointer, encode_addresses(senders),
                                                  table.concat(pieces), sizes, count)
    if result ~= DROPPED then self.world:_check(result) end
end

function Transport:next_datagram()
    self.world:_refuse_reentry("next_datagram")
    local datagram = C.onrep_transport_next_datagram(self.pointer)
    if datagram == nil then return nil end
    local to = datagram.to.bytes
    return ffi.string(to, math.min(to[MAX_ADDRESS], MAX_ADDRESS)),
        ffi.string(datagram.data, datagram.data_size)
end

function Transport:destroy()
    self.world._sockets[self] = nil
    native.destroy(self)
end

function transports.new(world)
    native.pointer_of(world, "world")
    local transport = new(world:_need(C.onrep_transport_create), {world = world})
    world._sockets[transport] = true
    return transport
end

return transports
