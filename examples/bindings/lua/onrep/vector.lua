-- The values of vectors and quaternions.
local ffi = require("ffi")

-- The components are const, so that a write to a field's copy fails and is not lost.
local function define(name, axes)
    ffi.cdef(("%s { const double %s; };"):format(name, table.concat(axes, ", ")))
    local Vector = ffi.typeof(name)
    local meta = {}
    function meta.__tostring(vector)
        local components = {}
        for i, axis in ipairs(axes) do components[i] = vector[axis] end
        return "(" .. table.concat(components, ", ") .. ")"
    end
    function meta.__eq(a, b)
        if not (ffi.istype(Vector, a) and ffi.istype(Vector, b)) then return false end
        for _, axis in ipairs(axes) do
            if a[axis] ~= b[axis] then return false end
        end
        return true
    end
    return ffi.metatype(Vector, meta)
end

-- The FFI keeps a named type when this module is loaded anew, so old and new values go together.
return function(axes)
    local name = "struct onrep_lua_" .. table.concat(axes)
    return pcall(ffi.new, name) and ffi.typeof(name) or define(name, axes)
end
