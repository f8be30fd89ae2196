-- The whole C API: `C` has the functions, and the rest is constants. Nothing here checks a pointer
-- or a lifetime. The library is the file that ONREP_LIBRARY names, or else the system's.
local ffi = require("ffi")
local constants = require("onrep.raw.constants")
require("onrep.raw.declarations")

local system_names = {Windows = "onrep.dll", OSX = "libonrep.%d.dylib"}
local system_name = (system_names[ffi.os] or "libonrep.so.%d"):format(constants.VERSION_MAJOR)
local is_loaded, library = pcall(ffi.load, os.getenv("ONREP_LIBRARY") or system_name)
if not is_loaded then error(library .. "; install onrep, or set ONREP_LIBRARY to its file", 0) end

local raw = {C = library}
for name, value in pairs(constants) do raw[name] = value end
return raw
