-- Unreal-style replication for LuaJIT, through the C library onrep. The reference is in
-- onrep/meta/, and `onrep.raw` has the whole C API.
local raw = require("onrep.raw")
local errors = require("onrep.errors")
local network = require("onrep.network")
local schema = require("onrep.schema")

local onrep = {
    raw = raw,
    warn = errors.print,
    class = require("onrep.class").declare,
    classes = require("onrep.json"),
    schema = schema.new,
    read_schema = schema.read,
    peek_file = require("onrep.level").peek_file,
    world = require("onrep.world"),
    udp = network.udp,
    simulator = network.simulator,
    transport = require("onrep.transport").new,
}
for name, maker in pairs(require("onrep.types").makers) do onrep[name] = maker end
for name, call in pairs(require("onrep.security").functions) do onrep[name] = call end

function errors.report(text) onrep.warn(text) end

return onrep
