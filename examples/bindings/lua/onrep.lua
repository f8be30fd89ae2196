-- Unreal-style replication for LuaJIT, through the C library onrep. `onrep.raw` has the whole C
-- API. A failure raises a table with a `code`, such as "error_stale", and a `message`.
local network = require("onrep.network")
local schema = require("onrep.schema")

local onrep = {
    raw = require("onrep.raw"),
    class = schema.class,
    schema = schema.new,
    world = require("onrep.world"),
    udp = network.udp,
    simulator = network.simulator,
}
for name, maker in pairs(require("onrep.types").makers) do onrep[name] = maker end
return onrep
