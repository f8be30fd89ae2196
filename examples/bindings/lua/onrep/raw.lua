-- The whole C API: `C` has the functions, and the rest is constants. Nothing here checks a pointer
-- or a lifetime. The library is the file that ONREP_LIBRARY names, or else the system's.
local ffi = require("ffi")
local constants = require("onrep.raw.constants")
require("onrep.raw.declarations")

-- MSVC and MinGW name it differently.
local SYSTEM_NAMES = {
    Windows = {"onrep.dll", "libonrep.dll"},
    OSX = {("libonrep.%d.dylib"):format(constants.VERSION_MAJOR)},
    Other = {("libonrep.so.%d"):format(constants.VERSION_MAJOR)},
}

local function load_library()
    local chosen, failures = os.getenv("ONREP_LIBRARY"), {}
    for i, name in ipairs(chosen and {chosen} or SYSTEM_NAMES[ffi.os] or SYSTEM_NAMES.Other) do
        local is_loaded, library = pcall(ffi.load, name)
        if is_loaded then return library end
        failures[i] = library
    end
    error(table.concat(failures, "; ") .. "; install onrep, or set ONREP_LIBRARY to its file", 0)
end

local raw = {C = load_library()}
for name, value in pairs(constants) do raw[name] = value end
return raw
