-- A game's class: its declaration, with all that it inherits, and its descriptor.
local actor = require("onrep.actor")
local bit = require("bit")
local ffi = require("ffi")
local mistakes = require("onrep.mistakes")
local native = require("onrep.native")
local raw = require("onrep.raw")
local types = require("onrep.types")

local HOOKS = {spawn = true, despawn = true, relevancy = true, call_refused = true, step = true}
local classes = {}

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

function classes.has_other_job(rpc_name) return HOOKS[rpc_name] or rpc_name:find("^rep_") end

local function declaration_of(methods)
    return type(methods) == "table" and rawget(methods, "_declaration") or
        native.fail("error_schema", "%s is not from onrep.class", tostring(methods))
end

local function list_of(flags) return type(flags) == "table" and flags or {flags} end

local function both(flags, more)
    local sum = {}
    for _, list in ipairs({list_of(flags), list_of(more)}) do
        for _, flag in pairs(list) do sum[#sum + 1] = flag end
    end
    return sum
end

local function overlay(under, over)
    local result = {}
    for key, value in pairs(under) do result[key] = value end
    for key, value in pairs(over) do result[key] = value end
    result.flags = both(under.flags, over.flags)
    return result
end

-- Returns the base's fields or RPCs, and then the new ones. One that is declared again replaces the
-- base's or, if it has only a name and options, changes those.
local function inherit(inherited, own)
    local list, places = {}, {}
    for i, each in ipairs(inherited or {}) do list[i], places[each[1]] = each, i end
    for _, each in ipairs(own) do
        local place = type(each) == "table" and places[each[1]]
        if place then
            list[place], places[each[1]] = each[2] and each or overlay(list[place], each), nil
        else
            list[#list + 1] = each
        end
    end
    return list
end

local function inherit_settings(base, declared)
    local own_flags = native.bits_of(raw.ClassFlag, declared.flags, "flag of a class")
    if not base or bit.band(own_flags, raw.ClassFlag.own_settings) ~= 0 then return declared end
    local settings = overlay(base.settings, declared)
    if settings.relevancy ~= "nearby" then settings.radius = declared.radius end
    return settings
end

local function declare_rpc(class, declared)
    native.list(declared, "an RPC", "flags", "max_per_second", "name", "former_names")
    local name = claim(class, declared[1])
    if classes.has_other_job(name) then refuse(class, "on_%s has another job", name) end
    local layout = types.layout({unpack(declared, 3)})
    local rpc = {name = name, index = #class.rpcs, layout = layout,
                 place = ('class "%s", RPC "%s"'):format(class.name, name)}
    rpc.desc = native.describe("onrep_rpc_desc", {
        name = declared.name or name, args = #layout > 0 and layout.desc or nil,
        kind = native.value_of(raw.RpcKind, declared[2], "kind of RPC"),
        flags = native.bits_of(raw.RpcFlag, declared.flags, "flag of an RPC"),
        max_per_second = declared.max_per_second, former_names = types.former_names(declared),
    })
    rpc.call = actor.caller_of(rpc)
    class.rpcs[#class.rpcs + 1], class.rpcs_by_name[name] = rpc, rpc
    class.methods[name] = rpc.call
end

local function declare_fields(class, fields)
    local members, extras = {}, {}
    for i, field in ipairs(fields) do
        native.list(field, "a field", "default", "condition", "flags", "name", "former_names")
        local name = claim(class, field[1])
        local flags = native.bits_of(raw.FieldFlag, field.flags, "flag of a field")
        if class.methods["on_rep_" .. name] then flags = bit.bor(flags, raw.FieldFlag.notify) end
        class.slots[name] = true
        members[i] = {name, field[2], former_names = field.former_names}
        extras[i] = {name = field.name, flags = flags,
                     condition = native.value_of(raw.Condition, field.condition or "none",
                                                 "condition")}
    end
    class.state = types.layout(members, extras)
    for i, slot in ipairs(class.state) do
        class.slots[slot.name] = slot
        slot.place = ('class "%s", field "%s"'):format(class.name, slot.name)
        local flags = native.set_of(raw.FieldFlag, extras[i].flags)
        slot.is_notified = flags.notify or flags.notify_authority
        class.is_predicted = class.is_predicted or flags.predicted
        slot.is_written_by_clients = flags.predicted or flags.owner_written
        if fields[i].default ~= nil then
            slot.default = types.encode(slot.kind, fields[i].default, nil, slot.place)
        end
    end
end

-- Checks what a game adds to the table once a schema has been made of it.
local function add_member(methods, key, value)
    local class = rawget(methods, "_declaration").completed
    if class then mistakes.check_class_member(class, key, value) end
    rawset(methods, key, value)
end

-- Returns a table for the class's methods. Fields wait for the schema, when every OnRep is there.
function classes.declare(name, declared)
    declared = native.options(declared, "a class", "fields", "rpcs", "input", "flags", "relevancy",
                              "radius", "priority", "update_rate", "base", "former_names")
    local base = declared.base ~= nil and declaration_of(declared.base) or nil
    local class = {name = native.text(name), declared = declared, base = base,
                   input = declared.input or base and base.input,
                   settings = inherit_settings(base, declared),
                   methods = {}, slots = {}, rpcs = {}, rpcs_by_name = {},
                   input_place = ('class "%s", input'):format(name)}
    if class.input and not class.input.layout then refuse(class, "an input is an onrep.struct") end
    class.declared_rpcs = inherit(base and base.declared_rpcs,
                                  native.list(declared.rpcs, "rpcs, a list of {name, kind, ...}"))
    for _, rpc in ipairs(class.declared_rpcs) do declare_rpc(class, rpc) end
    class.methods._declaration = class
    return setmetatable(class.methods, {__index = declared.base, __newindex = add_member})
end

local function fields_of(class)
    return inherit(class.base and fields_of(class.base),
                   native.list(class.declared.fields, "fields, a list of {name, type}"))
end

-- Returns the class as one schema has it.
function classes.complete(methods)
    local declaration = declaration_of(methods)
    local class = setmetatable({slots = {}, checked_keys = {}, checked_calls = {}},
                               {__index = declaration})
    declare_fields(class, fields_of(class))
    class.flags = native.bits_of(raw.ClassFlag, class.settings.flags, "flag of a class")
    if methods.on_step and not class.input and class.is_predicted then
        class.flags = bit.bor(class.flags, raw.ClassFlag.stepped)
    end
    class.has_relations = bit.band(class.flags, raw.ClassFlag.notify_relations) ~= 0
    class.handlers = mistakes.handlers_of(class)
    for _, rpc in ipairs(class.rpcs) do
        if methods[rpc.name] ~= rpc.call then
            refuse(class, "%s calls the RPC; name its handler on_%s", rpc.name, rpc.name)
        end
    end
    for key, value in pairs(methods) do
        local field = tostring(key):match("^on_rep_(.*)")
        if field and not class.slots[field] then refuse(class, "%s names no field", key) end
        mistakes.check_class_member(class, key, value)
    end
    declaration.completed = class
    return class
end

local function defaults_of(class)
    local defaults = ffi.new("uint8_t[?]", class.state.size)
    for _, slot in ipairs(class.state) do
        if slot.default then ffi.copy(defaults + slot.offset, slot.default, slot.kind.size) end
    end
    return class.state.size > 0 and defaults or nil
end

-- All that the class inherits is written out, so the library is told to add no setting of the base.
function classes.describe(class)
    local settings, rpcs = class.settings, {}
    for i, rpc in ipairs(class.rpcs) do rpcs[i] = rpc.desc end
    return native.describe("onrep_class_desc", {
        name = class.name, state = #class.state > 0 and class.state.desc or nil,
        base = class.base and class.base.name, former_names = types.former_names(class.declared),
        defaults = defaults_of(class), input = class.input and class.input.layout.desc,
        rpcs = native.array_of("onrep_rpc_desc", rpcs), rpc_count = #rpcs,
        flags = bit.bor(class.flags, class.base and raw.ClassFlag.own_settings or 0),
        relevancy = native.value_of(raw.Relevancy, settings.relevancy or "to_all", "relevancy"),
        radius = settings.radius, priority = settings.priority, update_rate = settings.update_rate,
    })
end

return classes
