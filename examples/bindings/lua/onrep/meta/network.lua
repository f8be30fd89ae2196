---@meta _
-- luacheck: ignore 212 241
-- What carries worlds.

---@class onrep.UdpOptions
---@field address? string As in "host:7777". None is loopback, and "*" is every interface.
---@field port? integer On a server, none takes any free one.
---@field threads? integer That work on a server's world, the game's included. They run no Lua.
---@field flags? onrep.UdpFlag|onrep.UdpFlag[]
---@field faults? onrep.Faults
---@field seed? onrep.Int64 For the faults.

---@class onrep.Udp
---@field world onrep.World
---@field port integer
---@field pointer ffi.cdata* For `onrep.raw`.
local Udp = {}

---Gives the world the time and the datagrams that have arrived. Call it before the frame.
function Udp:receive() end

---Call it after the frame.
function Udp:send() end

---Sleeps until a datagram arrives, a tick is due, or `seconds` have passed.
---@param seconds number
function Udp:wait(seconds) end

---@param faults? onrep.Faults
function Udp:set_faults(faults) end

---@return onrep.Faults
function Udp:get_faults() end

function Udp:destroy() end

---@class onrep.Simulator
---@field time number
---@field pointer ffi.cdata* For `onrep.raw`.
local Simulator = {}

---@param world onrep.World
function Simulator:add(world) end

---Takes a world off the network, as if its cable were pulled.
---@param world onrep.World
function Simulator:remove(world) end

---Sends, moves the clock on, and delivers. Dispatch and tick the worlds between calls.
---@param seconds number
function Simulator:advance(seconds) end

---Sets the faults of one client, or of every present and future one.
---@param faults? onrep.Faults
---@param client? onrep.World
function Simulator:set_faults(faults, client) end

---@param client? onrep.World
---@param is_to_server? boolean
---@return onrep.Faults
function Simulator:get_faults(client, is_to_server) end

function Simulator:destroy() end

---An address is any string of up to 31 bytes. Let the first 8 be alike for one host's ports.
---Start with the world's `listen` or `connect`.
---@class onrep.Transport
---@field world onrep.World
---@field pointer ffi.cdata* For `onrep.raw`.
local Transport = {}

---Call it before each frame's datagrams.
---@param seconds number From any start.
function Transport:set_time(seconds) end

---@param from string
---@param data string
---@return boolean is_taken One that is dropped needs no handling.
function Transport:receive(from, data) end

---@param datagrams {[1]: string, [2]: string}[] Each is `{from, data}`.
function Transport:receive_many(datagrams) end

---After the frame: `for to, data in transport.next_datagram, transport do ... end`.
---@return string? to, string data
function Transport:next_datagram() end

function Transport:destroy() end
