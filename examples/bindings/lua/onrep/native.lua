-- What every wrapper needs: errors, names for numbers, descriptors, and freeing in a safe order.
local bit = require("bit")
local ffi = require("ffi")
local raw = require("onrep.raw")

local native = {}

local Error = {__tostring = function(self) return self.message end}

function native.fail(code, format, ...)
    error(setmetatable({code = code, message = format:format(...)}, Error))
end

-- Returns the number itself if a later library has added it.
function native.name_of(enum, value)
    for name, each in pairs(enum) do
        if each == value then return name end
    end
    return value
end

function native.value_of(enum, name, what)
    return enum[name] or native.fail("error_argument", "%s is no %s", tostring(name), what)
end

function native.bits_of(enum, names, what)
    local bits = 0
    for _, name in pairs(type(names) == "table" and names or {names}) do
        bits = bit.bor(bits, native.value_of(enum, name, what))
    end
    return bits
end

function native.set_of(enum, bits)
    local set = {}
    for name, each in pairs(enum) do set[name] = bit.band(bits, each) ~= 0 end
    return set
end

function native.raise(cause)
    native.fail(native.name_of(raw.ResultCode, cause.code), "%s", ffi.string(cause.message))
end

-- Calls a function whose last parameter is an onrep_error, which only a failure fills in.
function native.attempt(call, ...)
    local cause, count, arguments = ffi.new("onrep_error"), select("#", ...), {...}
    arguments[count + 1] = cause
    local result = call(unpack(arguments, 1, count + 1))
    if cause.code ~= 0 then native.raise(cause) end
    return result
end

function native.text(text)
    if text ~= nil and (type(text) ~= "string" or text:find("%z")) then
        native.fail("error_value", "expected a string with no zero byte")
    end
    return text
end

-- Refuses a misspelt option, which Lua would ignore.
function native.options(options, what, ...)
    local known = {}
    for _, name in ipairs({...}) do known[name] = true end
    for name in pairs(options or {}) do
        if type(name) ~= "number" and not known[name] then
            native.fail("error_argument", "%s is no option of %s", tostring(name), what)
        end
    end
    return options or {}
end

local function assign(desc, name, value)
    desc[name] = type(value) == "string" and native.text(value) or value
    -- The FFI wraps a number that does not fit.
    if type(value) == "number" and value == value and tonumber(desc[name]) ~= value then
        error(value .. " is out of range", 0)
    end
end

-- The collector does not follow C pointers, so each descriptor holds on to its members here.
local anchors = setmetatable({}, {__mode = "k"})

function native.describe(c_type, members)
    local desc = ffi.new(c_type, ffi.sizeof(c_type))
    for name, value in pairs(members) do
        local is_set, why = pcall(assign, desc, name, value)
        if not is_set then native.fail("error_argument", "%s: %s", name, tostring(why)) end
    end
    anchors[desc] = members
    return desc
end

function native.array_of(c_type, descs)
    local array = ffi.new(c_type .. "[?]", #descs)
    for i, desc in ipairs(descs) do ffi.copy(array + (i - 1), desc, ffi.sizeof(c_type)) end
    anchors[array] = descs
    return array
end

-- A C object. Whenever it is freed, and by whom, those that depend on it are freed first.
local Resource = {}
Resource.__index = Resource

function native.resource(name, pointer, free, ...)
    local self = {name = name, pointer = pointer, free = free, needs = {...}, dependants = {}}
    for _, each in ipairs(self.needs) do each.dependants[self] = true end
    return setmetatable(self, Resource)
end

function Resource:get()
    return self.pointer or native.fail("error_state", "the %s has been destroyed", self.name)
end

function Resource:release()
    local pointer = self.pointer
    if not pointer then return end
    self.pointer = nil
    for _, each in ipairs(self.needs) do each.dependants[self] = nil end
    while next(self.dependants) do next(self.dependants):release() end
    self.free(pointer)
end

-- Returns a table for methods, one for properties, and a function that makes objects with both.
function native.class()
    local methods, properties = {}, {}
    local meta = {}
    function meta.__index(self, key)
        if properties[key] then return properties[key](self) end
        return methods[key]
    end
    function meta.__newindex(self, key, value)
        if properties[key] then native.fail("error_argument", "%s cannot be assigned", key) end
        rawset(self, key, value)
    end
    return methods, properties, function(object) return setmetatable(object, meta) end
end

local function guard(resource)
    return ffi.gc(ffi.new("char[1]"), function() resource:release() end)
end

-- The same for objects that own a resource, which is freed at the latest when they are collected.
function native.wrapper_class()
    local methods, properties, new = native.class()
    function properties:pointer() return self._resource:get() end
    return methods, properties, function(resource, object)
        object._resource, object._guard = resource, guard(resource)
        return new(object)
    end
end

function native.pointer_of(wrapper, name)
    local resource = type(wrapper) == "table" and rawget(wrapper, "_resource")
    if resource and resource.name == name then return resource:get() end
    native.fail("error_argument", "%s is no %s", tostring(wrapper), name)
end

function native.destroy(self) self._resource:release() end

return native
