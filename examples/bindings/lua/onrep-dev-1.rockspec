-- Run `luarocks make` on this from the top of the checkout. `make rockspec` fills in the version
-- and the URL, for a rockspec that works anywhere.
rockspec_format = "3.0"
package = "onrep"
version = "dev-1"
source = {url = "git+file://."}
description = {
    summary = "Unreal-style replication of actors, fields and RPCs for games",
    detailed = [[
        For LuaJIT, as in LÖVE. It builds its own copy of the C library, which needs GNU make, a C11
        compiler, libsodium, xxHash and libuv. With dkjson, it reads a schema's JSON as text.]],
    license = "MIT",
}
-- LuaRocks for plain Lua 5.1 installs into the tree that LuaJIT reads.
dependencies = {"lua == 5.1"}
supported_platforms = {"unix"}

local FOLDER = "examples/bindings/lua/"
local PARTS = {
    "actor", "class", "collection", "copies", "errors", "event", "json", "level", "meta/actor",
    "meta/generated", "meta/network", "meta/onrep", "meta/world", "mistakes", "native", "network",
    "peer", "raw", "raw/constants", "raw/declarations", "raw/numbers", "recording", "schema",
    "security", "spelling", "stats", "transport", "types", "vector", "world",
}
local modules = {onrep = FOLDER .. "onrep.lua"}
for i = 1, #PARTS do
    modules["onrep." .. PARTS[i]:gsub("/", ".")] = FOLDER .. "onrep/" .. PARTS[i] .. ".lua"
end

build = {
    type = "command",
    build_command = "$(MAKE) rock-library CC='$(CC)'",
    install = {lua = modules, lib = {["onrep.libonrep"] = "build/rock/libonrep.so"}},
}
