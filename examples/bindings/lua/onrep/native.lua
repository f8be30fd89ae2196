-- What every wrapper needs: checked arguments, names for numbers, descriptors, and freeing.
local bit = require("bit")
local errors = require("onrep.errors")
local ffi = require("ffi")
local NUMBERS = require("onrep.raw.numbers")
local raw = require("onrep.raw")

local native = {fail = errors.fail}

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

function native.bytes(value, what)
    if type(value) == "string" then return value end
    native.fail("error_argument", "expected a string for %s, not %s", what, tostring(value))
end

function native.copy_of(bytes)
    local copy = ffi.new("uint8_t[?]", #bytes)
    ffi.copy(copy, bytes, #bytes)
    return copy
end

function native.key(key, what)
    if type(key) == "string" and #key == raw.KEY_BYTES then return native.copy_of(key) end
    native.fail("error_argument", "%s must be a string of %d bytes", what, raw.KEY_BYTES)
end

-- Copies the numbers of a struct into a table.
function native.numbers_of(struct, c_type)
    local numbers = {}
    for _, name in ipairs(NUMBERS[c_type]) do numbers[name] = tonumber(struct[name]) end
    return numbers
end

function native.to_signed(integer) return ffi.cast("int64_t", integer) end

local function is_64_bit(value)
    return ffi.istype("int64_t", value) or ffi.istype("uint64_t", value)
end

-- Refuses what the FFI would wrap or round.
function native.unsigned(value, what, bits)
    bits = bits or 64
    local is_whole = type(value) == "number" and value % 1 == 0 or is_64_bit(value)
    local is_wide = bits == 64 and is_64_bit(value)
    if is_whole and value >= 0 and (is_wide or value < 2 ^ bits) then return value end
    native.fail("error_argument", "%s must be an integer that fits uint%d_t, not %s", what, bits,
                tostring(value))
end

function native.table(value, what)
    if value == nil or type(value) == "table" then return value or {} end
    native.fail("error_argument", "expected a table for %s, not %s", what, tostring(value))
end

-- Refuses a misspelt option, which Lua would ignore.
local function check_keys(given, is_list, what, ...)
    local known = {}
    for _, name in ipairs({...}) do known[name] = true end
    for key, value in pairs(native.table(given, what)) do
        if type(key) ~= "number" and not known[key] then
            native.fail("error_argument", "%s is no option of %s", tostring(key), what)
        elseif type(key) == "number" and not is_list then
            native.fail("error_argument", "%s: each option of %s needs its name", tostring(value),
                        what)
        end
    end
    return given or {}
end

function native.options(given, what, ...) return check_keys(given, false, what, ...) end

-- The same for a list, which may also have options.
function native.list(given, what, ...) return check_keys(given, true, what, ...) end

local function assign(desc, name, value)
    desc[name] = type(value) == "string" and native.text(value) or value
    -- The FFI wraps a number that does not fit.
    local is_number = type(value) == "number" and value == value
    if is_number and tonumber(desc[name]) ~= value or is_64_bit(value) and desc[name] ~= value then
        error(tostring(value) .. " is out of range", 0)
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

-- Returns a table for methods, one for properties, and a function that makes objects with both.
-- Those that are sealed take no other keys; for the rest, `check_key(key, value)` may judge each.
function native.class(is_sealed, check_key)
    local methods, properties = {}, {}
    local meta = {}
    function meta.__index(self, key)
        if properties[key] then return properties[key](self) end
        return methods[key]
    end
    function meta.__newindex(self, key, value)
        if is_sealed or properties[key] then
            native.fail("error_argument", "%s cannot be assigned", key)
        end
        if check_key then check_key(key, value) end
        rawset(self, key, value)
    end
    return methods, properties, function(object) return setmetatable(object, meta) end
end

local function release(resource)
    local pointer = resource.pointer
    resource.pointer = nil
    if pointer then resource.free(pointer) end
end

local function guard(resource)
    return ffi.gc(ffi.new("char[1]"), function() release(resource) end)
end

-- The same for objects that own a C object, which is freed at the latest when they are collected.
function native.wrapper_class(name, free, check_key)
    local methods, properties, new = native.class(false, check_key)
    function properties:pointer() return native.pointer_of(self, name) end
    return methods, properties, function(pointer, object)
        object._resource = {name = name, pointer = pointer, free = free}
        object._guard = guard(object._resource)
        return new(object)
    end
end

function native.pointer_of(wrapper, name)
    local resource = type(wrapper) == "table" and rawget(wrapper, "_resource")
    if not resource or resource.name ~= name then
        native.fail("error_argument", "%s is no %s", tostring(wrapper), name)
    end
    return resource.pointer or native.fail("error_state", "the %s has been destroyed", name)
end

function native.destroy(self) release(self._resource) end

return native
