-- What carries worlds: a UDP socket, or the seeded simulator.
local native = require("onrep.native")
local C = require("onrep.raw").C

local network = {}

-- `faults` has the members of onrep_faults, and holds for each direction.
local function describe_faults(faults)
    if faults and faults.size then native.fail("error_argument", "size is no fault") end
    return faults and native.describe("onrep_faults", faults)
end

local Udp, udp_properties, new_udp = native.wrapper_class()

function udp_properties:port() return C.onrep_udp_port(self.pointer) end

local function raise(world) native.raise(C.onrep_last_error(world.pointer)) end

local function check(udp, result)
    if result ~= 0 then raise(udp.world) end
end

function Udp:receive()
    self.world:_refuse_reentry("receive")
    check(self, C.onrep_udp_receive(self.pointer))
end

function Udp:send()
    self.world:_refuse_reentry("send")
    check(self, C.onrep_udp_send(self.pointer))
end

-- Sleeps until a datagram arrives, a tick is due, or `seconds` have passed.
function Udp:wait(seconds) check(self, C.onrep_udp_wait(self.pointer, seconds)) end

Udp.destroy = native.destroy

local function close_udp(pointer) C.onrep_udp_destroy(pointer) end

-- A socket on which a server listens or a client connects. No address is loopback, and "*" is every
-- interface. It is destroyed with its world.
function network.udp(world, options)
    options = native.options(options, "a socket", "address", "port", "faults", "seed")
    local desc = native.describe("onrep_udp_desc", {
        address = native.text(options.address), port = options.port, seed = options.seed,
        faults = describe_faults(options.faults),
    })
    local pointer = C.onrep_udp_create(native.pointer_of(world, "world"), desc)
    if pointer == nil then raise(world) end
    return new_udp(native.resource("socket", pointer, close_udp, world._resource), {world = world})
end

local Simulator, simulator_properties, new_simulator = native.wrapper_class()

function simulator_properties:time() return C.onrep_simulator_time(self.pointer) end

local function remover(simulator)
    return function(world) C.onrep_simulator_remove(simulator, world, nil) end
end

function Simulator:add(world)
    native.attempt(C.onrep_simulator_add, self.pointer, native.pointer_of(world, "world"))
    self._places[world] = native.resource("place", world.pointer, remover(self.pointer),
                                          self._resource, world._resource)
    -- So that the collector takes neither while the other is in use.
    world._simulator = self
end

-- Takes a world off the network, as if its cable were pulled.
function Simulator:remove(world)
    local place = self._places[world] or
        native.fail("error_argument", "the world is not on this simulator")
    self._places[world] = nil
    place:release()
end

-- Sets the faults of one client, or of every present and future one.
function Simulator:set_faults(faults, client)
    local desc = describe_faults(faults)
    native.attempt(C.onrep_simulator_set_faults, self.pointer,
                   client and native.pointer_of(client, "world"), desc, desc)
end

-- Sends, moves the clock on, and delivers. Dispatch and tick the worlds between calls.
function Simulator:advance(seconds)
    for world, place in pairs(self._places) do
        if place.pointer then world:_refuse_reentry("advance") else self._places[world] = nil end
    end
    native.attempt(C.onrep_simulator_advance, self.pointer, seconds)
end

Simulator.destroy = native.destroy

local function free_simulator(pointer) C.onrep_simulator_destroy(pointer) end

-- A network in memory for one server and its clients. A destroyed world leaves it.
function network.simulator(options)
    options = native.options(options, "a simulator", "faults", "seed")
    local desc = native.describe("onrep_simulator_desc",
                                 {seed = options.seed, faults = describe_faults(options.faults)})
    local pointer = native.attempt(C.onrep_simulator_create, desc)
    return new_simulator(native.resource("simulator", pointer, free_simulator), {_places = {}})
end

return network
