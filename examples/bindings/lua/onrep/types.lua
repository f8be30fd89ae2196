-- The types of fields, arguments and inputs: how each is declared, and its values as bytes.
--
-- A type has a `size`, and members for its descriptor in `desc`. `decode(at, world)` returns a
-- value. `encode(value, at, world)` writes over zeros, and returns what is wrong, if anything.
local copies = require("onrep.copies")
local errors = require("onrep.errors")
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")
local spelling = require("onrep.spelling")
local vector_type = require("onrep.vector")

local COUNT_SIZE = 4
local makers = {}
local types = {makers = makers}

-- A count stands just before what it counts. The library needs no alignment.
local function new_type(code, size, desc, is_counted)
    desc.type = desc.type or raw.FieldType[code]
    desc.element_size = desc.element_size or size
    local start = is_counted and COUNT_SIZE or 0
    return {_is = "type", size = start + size, start = start, desc = desc}
end

local function need_type(kind, name)
    if type(kind) == "table" and rawget(kind, "_is") == "type" then return kind end
    native.fail("error_schema", '"%s" needs a type, as onrep.i32() gives', tostring(name))
end

-- Values pass through a cell, since their places are not aligned.
local count_cell = ffi.new("uint32_t[1]")

local function put_count(kind, count, capacity, at)
    if count > capacity or (count < capacity and kind.start == 0) then
        local bound = kind.start > 0 and "at most " or ""
        return ("the length is %d, but must be %s%d"):format(count, bound, capacity)
    end
    count_cell[0] = count
    ffi.copy(at, count_cell, kind.start)
end

local function get_count(kind, capacity, at)
    if kind.start == 0 then return capacity end
    ffi.copy(count_cell, at, COUNT_SIZE)
    return math.min(count_cell[0], capacity)
end

local function expected(what, value)
    return ("expected %s, not %s"):format(what, tostring(value))
end

-- `store(value, cell, world)` fills the cell or returns what is wrong, and `load` is its inverse.
local function celled(code, c_type, length, desc, store, load)
    local cell = ffi.new(c_type .. "[?]", length)
    local kind = new_type(code, ffi.sizeof(cell), desc)
    function kind.encode(value, at, world)
        return store(value, cell, world) or ffi.copy(at, cell, kind.size)
    end
    function kind.decode(at, world)
        ffi.copy(cell, at, kind.size)
        return load(cell, world)
    end
    return kind
end

local function first(cell) return cell[0] end

function makers.boolean()
    return celled("bool", "uint8_t", 1, {}, function(value, cell)
        if type(value) ~= "boolean" then return expected("a boolean", value) end
        cell[0] = value
    end, function(cell) return cell[0] ~= 0 end)
end

local function integers(code, c_type, least, beyond)
    local function store(value, cell)
        if ffi.istype("int64_t", value) or ffi.istype("uint64_t", value) then
            cell[0] = value
            if cell[0] == value and (cell[0] < 0) == (value < 0) then return end
        elseif type(value) == "number" and value % 1 == 0 and value >= least and value < beyond then
            cell[0] = value
            return
        end
        return expected("an integer that fits " .. c_type, value)
    end
    -- The descriptor's bounds are signed, and read as unsigned for a u64.
    local function bound(value)
        local is_high = type(value) == "number" and value >= 2 ^ 63 and value < beyond
        return is_high and value - 2 ^ 64 or value
    end
    makers[code] = function(min, max)
        return celled(code, c_type, 1, {int_min = bound(min), int_max = bound(max)}, store, first)
    end
end

for _, bits in ipairs({8, 16, 32, 64}) do
    integers("i" .. bits, "int" .. bits .. "_t", -2 ^ (bits - 1), 2 ^ (bits - 1))
    integers("u" .. bits, "uint" .. bits .. "_t", 0, 2 ^ bits)
end

local function store_real(value, cell)
    if type(value) ~= "number" then return expected("a number", value) end
    cell[0] = value
end

for code, c_type in pairs({f32 = "float", f64 = "double", angle = "float"}) do
    makers[code] = function(min, max, step)
        return celled(code, c_type, 1, {min = min, max = max, step = step}, store_real, first)
    end
end

local function vectors(code, c_type, axes)
    local Vector = vector_type(axes)
    local function store(value, cell)
        local is_table = type(value) == "table" and #value <= #axes
        if not (is_table or ffi.istype(Vector, value)) then return expected("a " .. code, value) end
        for i, axis in ipairs(axes) do
            local part = value[axis] or value[i]
            if type(part) ~= "number" then return expected("a number as " .. axis, part) end
            cell[i - 1] = part
        end
    end
    local function load(cell)
        if #axes == 2 then return Vector(cell[0], cell[1]) end
        if #axes == 3 then return Vector(cell[0], cell[1], cell[2]) end
        return Vector(cell[0], cell[1], cell[2], cell[3])
    end
    return Vector, function(min, max, step)
        return celled(code, c_type, #axes, {min = min, max = max, step = step}, store, load)
    end
end

makers.Vec2, makers.vec2 = vectors("vec2", "float", {"x", "y"})
makers.Vec3, makers.vec3 = vectors("vec3", "float", {"x", "y", "z"})
makers.dvec2 = select(2, vectors("dvec2", "double", {"x", "y"}))
makers.dvec3 = select(2, vectors("dvec3", "double", {"x", "y", "z"}))
local Quat, quat = vectors("quat", "float", {"x", "y", "z", "w"})
makers.Quat = Quat
function makers.quat(step) return quat(nil, nil, step) end

-- Returns the handle of an actor or a peer of this world, zero for nil, or else nil.
function types.handle_of(value, code, world)
    if value == nil then return 0 end
    local is_fit = type(value) == "table" and rawget(value, "_is") == code and value.world == world
    return is_fit and value.handle or nil
end

local function reference(code, find)
    return celled(code, "uint64_t", 1, {}, function(value, cell, world)
        local handle = types.handle_of(value, code, world)
        if not handle then return ("%s is no %s of this world"):format(tostring(value), code) end
        cell[0] = handle
    end, function(cell, world) return world[find](world, cell[0]) end)
end

function makers.actor_ref() return reference("actor", "find") end
function makers.peer_ref() return reference("peer", "_peer") end

local function need_count(count, least, what)
    if type(count) == "number" and count % 1 == 0 and count >= least then return count end
    native.fail("error_schema", "%s must be an integer of at least %d", what, least)
end

-- Up to `max_bytes` of UTF-8: char[max_bytes + 1] in C.
function makers.string(max_bytes)
    local kind = new_type("string", need_count(max_bytes, 0, "max_bytes") + 1, {})
    function kind.encode(value, at)
        if type(value) ~= "string" or value:find("%z") then
            return "expected a string with no zero byte"
        elseif #value > max_bytes then
            return ("the text has %d bytes, but %d fit"):format(#value, max_bytes)
        end
        ffi.copy(at, value, #value)
    end
    function kind.decode(at) return ffi.string(at, kind.size):match("^%Z*") end
    return kind
end

-- A string of up to `capacity` bytes, or exactly so many if `fixed`.
function makers.blob(capacity, options)
    options = native.options(options, "a blob", "fixed")
    local kind = new_type("bytes", need_count(capacity, 1, "a capacity"), {}, not options.fixed)
    function kind.encode(value, at)
        if type(value) ~= "string" then return expected("a string", value) end
        return put_count(kind, #value, capacity, at) or ffi.copy(at + kind.start, value, #value)
    end
    function kind.decode(at) return ffi.string(at + kind.start, get_count(kind, capacity, at)) end
    return kind
end

-- Up to `capacity` elements, or exactly so many if `fixed`. A null reference in it is false, since
-- nil would end the list.
function makers.array(element, capacity, options)
    options = native.options(options, "an array", "fixed", "key")
    if need_type(element, "element").element or element.start > 0 then
        native.fail("error_schema",
                    "an array's element cannot be an array or have a count; put it in a struct")
    end
    local desc = {capacity = need_count(capacity, 1, "a capacity"), key = options.key}
    for name, value in pairs(element.desc) do desc[name] = value end
    local kind = new_type(nil, element.size * capacity, desc, not options.fixed)
    local is_boolean = desc.type == raw.FieldType.bool
    kind.element = element
    function kind.encode(list, at, world)
        if type(list) ~= "table" then return expected("a table", list) end
        copies.note_use(world, list)
        local count = #list
        for key in pairs(list) do
            if type(key) ~= "number" or key % 1 ~= 0 or key < 1 or key > count then
                return ("expected a list from 1 with no hole, but it has the key %s"):format(key)
            end
        end
        local fault = put_count(kind, count, capacity, at)
        if fault then return fault end
        for i = 1, count do
            local value = list[i]
            if value == false and not is_boolean then value = nil end
            fault = element.encode(value, at + kind.start + (i - 1) * element.size, world)
            if fault then return ("element %d: %s"):format(i, fault) end
        end
    end
    function kind.decode(at, world)
        local list = {}
        for i = 1, get_count(kind, capacity, at) do
            list[i] = element.decode(at + kind.start + (i - 1) * element.size, world) or false
        end
        return list
    end
    return kind
end

function types.former_names(declared)
    local names = declared.former_names
    return native.text(type(names) == "table" and table.concat(names, ", ") or names)
end

-- Lays out members, each {name, type}, one after another. `extras` adds to their descriptors.
function types.layout(members, extras)
    local layout, descs = {size = 0, by_name = {}}, {}
    for i, member in ipairs(members) do
        if type(member) ~= "table" or type(member[1]) ~= "string" then
            native.fail("error_schema", "argument or member %d must be {name, type}", i)
        end
        local name, kind = member[1], need_type(member[2], member[1])
        local desc = {name = name, offset = kind.size > 0 and layout.size + kind.start or 0,
                      former_names = types.former_names(member), count_size = kind.start,
                      count_offset = kind.start > 0 and layout.size or 0}
        for key, value in pairs(kind.desc) do desc[key] = value end
        for key, value in pairs(extras and extras[i] or {}) do desc[key] = value end
        descs[i] = native.describe("onrep_field_desc", desc)
        layout[i] = {name = name, kind = kind, offset = layout.size, index = i - 1}
        layout.size, layout.by_name[name] = layout.size + kind.size, layout[i]
    end
    layout.desc = native.describe("onrep_struct_desc", {
        struct_size = layout.size, field_count = #descs,
        fields = native.array_of("onrep_field_desc", descs),
    })
    return layout
end

-- A reference is the one member that may be left out, so a misspelt one would be sent as null.
local function check_left_out(value, name, layout)
    for key in pairs(value) do
        if spelling.meant(key, {name}) and not layout.by_name[key] then
            errors.warn(nil, '"%s" is no member of the struct; is it meant to be "%s"?', key, name)
        end
    end
end

-- A table with these members, each {name, type}.
function makers.struct(members)
    for _, member in ipairs(native.list(members, "a struct, a list of {name, type}")) do
        native.list(member, "a member", "former_names")
    end
    local layout = types.layout(members)
    local kind = new_type("struct", layout.size, {members = layout.desc})
    kind.layout = layout
    function kind.encode(value, at, world)
        if type(value) ~= "table" then return expected("a table", value) end
        copies.note_use(world, value)
        for _, slot in ipairs(layout) do
            if value[slot.name] == nil then check_left_out(value, slot.name, layout) end
            local fault = slot.kind.encode(value[slot.name], at + slot.offset, world)
            if fault then return ('member "%s": %s'):format(slot.name, fault) end
        end
    end
    function kind.decode(at, world)
        local value = {}
        for _, slot in ipairs(layout) do
            value[slot.name] = slot.kind.decode(at + slot.offset, world)
        end
        return value
    end
    return kind
end

-- The library stores its elements, so it has no bytes in the state.
function makers.collection(element, options)
    local key = native.options(options, "a collection", "key").key
    local layout = need_type(element, "element").layout
    if not (layout and layout.by_name[key]) then
        native.fail("error_schema", "a collection needs an onrep.struct, and a member as its `key`")
    end
    local kind = new_type("collection", 0, {members = layout.desc, key = key})
    kind.element, kind.key = element, layout.by_name[key]
    function kind.encode() return "a collection changes only by its set and remove" end
    function kind.decode() return nil end
    return kind
end

-- Returns the value at an offset in a buffer.
function types.decode(kind, buffer, offset, world)
    local value = kind.decode(buffer + offset, world)
    -- A tail call would let the collector take the buffer during the decoding.
    return value
end

-- Returns the value's bytes in a new buffer, or raises an error that names `place`.
function types.encode(kind, value, world, place)
    local buffer = ffi.new("uint8_t[?]", kind.size)
    local fault = kind.encode(value, buffer, world)
    if fault then native.fail("error_value", "%s: %s", place, fault) end
    return buffer
end

return types
