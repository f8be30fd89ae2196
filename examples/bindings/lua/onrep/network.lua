-- What carries worlds: a UDP socket, or the seeded simulator.
local native = require("onrep.native")
local raw = require("onrep.raw")

local C = raw.C
local network = {}

-- `faults` has the members of onrep_faults, and holds for each direction.
local function describe_faults(faults)
    if native.table(faults, "faults").size then
        native.fail("error_argument", "size is no fault")
    end
    return faults and native.describe("onrep_faults", faults)
end

local Udp, udp_properties, new_udp = native.wrapper_class("socket", C.onrep_udp_destroy)

function udp_properties:port() return C.onrep_udp_port(self.pointer) end

function Udp:receive()
    self.world:_refuse_reentry("receive")
    self.world:_check(C.onrep_udp_receive(self.pointer))
end

function Udp:send()
    self.world:_refuse_reentry("send")
    self.world:_check(C.onrep_udp_send(self.pointer))
end

-- Sleeps until a datagram arrives, a tick is due, or `seconds` have passed.
function Udp:wait(seconds) self.world:_check(C.onrep_udp_wait(self.pointer, seconds)) end

function Udp:set_faults(faults)
    self.world:_check(C.onrep_udp_set_faults(self.pointer, describe_faults(faults)))
end

function Udp:get_faults()
    return native.numbers_of(C.onrep_udp_faults(self.pointer), "onrep_faults")
end

function Udp:destroy()
    self.world._sockets[self] = nil
    native.destroy(self)
end

-- A socket on which a server listens or a client connects. No address is loopback, and "*" is every
-- interface. It is destroyed with its world.
function network.udp(world, options)
    options = native.options(options, "a socket", "address", "port", "faults", "seed", "threads",
                             "flags")
    local desc = native.describe("onrep_udp_desc", {
        address = native.text(options.address), port = options.port, seed = options.seed,
        faults = describe_faults(options.faults), threads = options.threads,
        flags = native.bits_of(raw.UdpFlag, options.flags, "flag of a socket"),
    })
    native.pointer_of(world, "world")
    local udp = new_udp(world:_need(C.onrep_udp_create, desc), {world = world})
    world._sockets[udp] = true
    return udp
end

local Simulator, simulator_properties, new_simulator =
    native.wrapper_class("simulator", C.onrep_simulator_destroy)

function simulator_properties:time() return C.onrep_simulator_time(self.pointer) end

function Simulator:add(world)
    native.attempt(C.onrep_simulator_add, self.pointer, native.pointer_of(world, "world"))
    self._worlds[world] = true
end

-- Takes a world off the network, as if its cable were pulled.
function Simulator:remove(world)
    native.attempt(C.onrep_simulator_remove, self.pointer, native.pointer_of(world, "world"))
    self._worlds[world] = nil
end

-- Sets the faults of one client, or of every present and future one.
function Simulator:set_faults(faults, client)
    local desc = describe_faults(faults)
    native.attempt(C.onrep_simulator_set_faults, self.pointer,
                   client and native.pointer_of(client, "world"), desc, desc)
end

function Simulator:get_faults(client, is_to_server)
    local faults = native.attempt(C.onrep_simulator_faults, self.pointer,
                                  client and native.pointer_of(client, "world"),
                                  is_to_server and 1 or 0)
    return native.numbers_of(faults, "onrep_faults")
end

-- Sends, moves the clock on, and delivers. Dispatch and tick the worlds between calls.
function Simulator:advance(seconds)
    for world in pairs(self._worlds) do
        self._worlds[world] = world._resource.pointer and true
        if self._worlds[world] then world:_refuse_reentry("advance") end
    end
    native.attempt(C.onrep_simulator_advance, self.pointer, seconds)
end

Simulator.destroy = native.destroy

-- A network in memory for one server and its clients. A destroyed world leaves it.
function network.simulator(options)
    options = native.options(options, "a simulator", "faults", "seed")
    local desc = native.describe("onrep_simulator_desc",
                                 {seed = options.seed, faults = describe_faults(options.faults)})
    return new_simulator(native.attempt(C.onrep_simulator_create, desc), {_worlds = {}})
end

return network
