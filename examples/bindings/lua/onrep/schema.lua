-- Turns a game's classes into descriptors, and those into a schema.
local actor = require("onrep.actor")
local bit = require("bit")
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")
local types = require("onrep.types")

local C = raw.C
local HOOKS = {spawn = true, despawn = true, relevancy = true, call_refused = true, step = true}
local schema = {}

local function refuse(class, format, ...)
    native.fail("error_schema", 'class "%s": ' .. format, class.name, ...)
end

local function claim(class, name)
    if type(name) ~= "string" then refuse(class, "a field or an RPC starts with its name") end
    if actor.is_reserved(name) or class.slots[name] or class.rpcs_by_name[name] then
        refuse(class, '"%s" is taken; rename it, and give the name that travels as `name`', name)
    end
    return name
end

local function declare_rpc(class, declared)
    native.list(declared, "an RPC", "flags", "max_per_second", "name")
    local name = claim(class, declared[1])
    if HOOKS[name] or name:find("^rep_") then refuse(class, "on_%s has another job", name) end
    local layout = types.layout({unpack(declared, 3)})
    local rpc = {name = name, index = #class.rpcs, layout = layout,
                 place = ('class "%s", RPC "%s"'):format(class.name, name)}
    rpc.desc = native.describe("onrep_rpc_desc", {
        name = declared.name or name, args = #layout > 0 and layout.desc or nil,
        kind = native.value_of(raw.RpcKind, declared[2], "kind of RPC"),
        flags = native.bits_of(raw.RpcFlag, declared.flags, "flag of an RPC"),
        max_per_second = declared.max_per_second,
    })
    rpc.call = actor.caller_of(rpc)
    class.rpcs[#class.rpcs + 1], class.rpcs_by_name[name] = rpc, rpc
    class.methods[name] = rpc.call
end

local function declare_fields(class, fields)
    local members, extras = {}, {}
    for i, field in ipairs(fields) do
        native.list(field, "a field", "default", "condition", "flags", "name")
        local name = claim(class, field[1])
        local flags = native.bits_of(raw.FieldFlag, field.flags, "flag of a field")
        if class.methods["on_rep_" .. name] then flags = bit.bor(flags, raw.FieldFlag.notify) end
        class.slots[name] = true
        members[i] = {name, field[2]}
        extras[i] = {name = field.name, flags = flags,
                     condition = native.value_of(raw.Condition, field.condition or "none",
                                                 "condition")}
    end
    class.state = types.layout(members, extras)
    for i, slot in ipairs(class.state) do
        class.slots[slot.name] = slot
        slot.place = ('class "%s", field "%s"'):format(class.name, slot.name)
        if fields[i].default ~= nil then
            slot.default = types.encode(slot.kind, fields[i].default, nil, slot.place)
        end
    end
end

-- Returns a table for the class's methods. Fields wait for the schema, when every OnRep is there.
function schema.class(name, declared)
    declared = native.options(declared, "a class", "fields", "rpcs", "input", "flags", "relevancy",
                              "radius", "priority", "update_rate")
    local class = {name = native.text(name), declared = declared, input = declared.input,
                   methods = {}, slots = {}, rpcs = {}, rpcs_by_name = {},
                   input_place = ('class "%s", input'):format(name)}
    if class.input and not class.input.layout then refuse(class, "an input is an onrep.struct") end
    for _, rpc in ipairs(native.list(declared.rpcs, "rpcs, a list of {name, kind, ...}")) do
        declare_rpc(class, rpc)
    end
    class.methods._declaration = class
    return class.methods
end

local function complete(methods)
    local declaration = type(methods) == "table" and rawget(methods, "_declaration") or
        native.fail("error_schema", "%s is not from onrep.class", tostring(methods))
    local class = setmetatable({slots = {}}, {__index = declaration})
    declare_fields(class, native.list(class.declared.fields, "fields, a list of {name, type}"))
    for _, rpc in ipairs(class.rpcs) do
        if methods[rpc.name] ~= rpc.call then
            refuse(class, "%s calls the RPC; name its handler on_%s", rpc.name, rpc.name)
        end
    end
    for key in pairs(methods) do
        local field = tostring(key):match("^on_rep_(.*)")
        if field and not class.slots[field] then refuse(class, "%s names no field", key) end
    end
    return class
end

local function defaults_of(class)
    local defaults
    for _, slot in ipairs(class.state) do
        if slot.default then
            defaults = defaults or ffi.new("uint8_t[?]", class.state.size)
            ffi.copy(defaults + slot.offset, slot.default, slot.kind.size)
        end
    end
    return defaults
end

local function describe(class)
    local declared, rpcs = class.declared, {}
    for i, rpc in ipairs(class.rpcs) do rpcs[i] = rpc.desc end
    return native.describe("onrep_class_desc", {
        name = class.name, state = #class.state > 0 and class.state.desc or nil,
        defaults = defaults_of(class), input = class.input and class.input.layout.desc,
        rpcs = native.array_of("onrep_rpc_desc", rpcs), rpc_count = #rpcs,
        flags = native.bits_of(raw.ClassFlag, declared.flags, "flag of a class"),
        relevancy = native.value_of(raw.Relevancy, declared.relevancy or "to_all", "relevancy"),
        radius = declared.radius, priority = declared.priority, update_rate = declared.update_rate,
    })
end

local function create(classes)
    local descs = {}
    for i, class in ipairs(classes) do descs[i] = describe(class) end
    return native.attempt(C.onrep_schema_create, native.describe("onrep_schema_desc", {
        classes = native.array_of("onrep_class_desc", descs), class_count = #descs,
    }))
end

local Schema, properties, new = native.wrapper_class("schema", C.onrep_schema_destroy)

-- A uint64_t. A client joins only a server with the same.
function properties:hash() return C.onrep_schema_hash(self.pointer) end

function Schema:_class_id(methods)
    return self._class_ids[methods] or
        native.fail("error_argument", "the class is not in the world's schema")
end

-- Takes a game's classes, in the same order on every machine.
function schema.new(...)
    local classes, ids = {}, {}
    for i = 1, select("#", ...) do
        classes[i] = complete((select(i, ...)))
        ids[classes[i].methods] = i - 1
    end
    return new(create(classes), {_classes = classes, _class_ids = ids})
end

return schema
