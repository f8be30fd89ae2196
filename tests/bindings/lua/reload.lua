-- Loads the binding anew, as a game's hot reload does, and uses old and new together.
local function load_anew()
    for name in pairs(package.loaded) do
        if name:find("^onrep") then package.loaded[name] = nil end
    end
    collectgarbage()
    return require("onrep")
end

local getenv = os.getenv
rawset(os, "getenv", function() return "./missing.so" end)
assert(not pcall(require, "onrep"))
rawset(os, "getenv", getenv)

local old = require("onrep")
local PLACE = old.vec3()
local Ship = old.class("ship", {fields = {{"at", PLACE}}})
local ship = old.world(old.schema(Ship)):spawn(Ship)

local new = load_anew()
assert(new ~= old)
ship.at = new.Vec3(1, 2, 3)
local Boat = new.class("boat", {base = Ship, fields = {{"to", PLACE}}})
local boat = new.world(new.schema(Ship, Boat)):spawn(Boat, {fields = {to = ship.at}})
assert(new.udp(ship.world).port > 0)
load_anew()
print(boat.to, boat.to == old.Vec3(1, 2, 3))
