-- The whole C API: `C` has the functions, and the rest is constants. Nothing here checks a pointer
-- or a lifetime. The library is the file that ONREP_LIBRARY names, or else the rock's, or else the
-- system's.
local ffi = require("ffi")
local constants = require("onrep.raw.constants")
require("onrep.raw.declarations")

-- MSVC and MinGW name it differently.
local SYSTEM_NAMES = {
    Windows = {"onrep.dll", "libonrep.dll"},
    OSX = {("libonrep.%d.dylib"):format(constants.VERSION_MAJOR)},
    Other = {("libonrep.so.%d"):format(constants.VERSION_MAJOR)},
}

-- LuaJIT unloads a library when its state closes, but the thread of a name lookup may still be
-- running in it, and not every system or build of the library prevents that.
local function keep_loaded(library)
    local meta = debug.getmetatable(library)
    return debug.setmetatable(library, {__index = meta.__index}) and library
end

local function load_library()
    local chosen = os.getenv("ONREP_LIBRARY") or package.searchpath("onrep.libonrep", package.cpath)
    local failures = {}
    for i, name in ipairs(chosen and {chosen} or SYSTEM_NAMES[ffi.os] or SYSTEM_NAMES.Other) do
        local is_loaded, library = pcall(ffi.load, name)
        if is_loaded then return keep_loaded(library) end
        failures[i] = library
    end
    -- Lua would answer the next require with "previous error", even if the library is there.
    package.loaded["onrep.raw"], package.loaded.onrep = nil, nil
    error(table.concat(failures, "; ") .. "; install onrep, or set ONREP_LIBRARY to its file", 0)
end

local raw = {C = load_library()}
for name, value in pairs(constants) do raw[name] = value end
return raw
