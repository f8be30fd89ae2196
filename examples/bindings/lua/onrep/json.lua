-- Declares classes from a schema's JSON.
local actor = require("onrep.actor")
local classes = require("onrep.class")
local native = require("onrep.native")
local raw = require("onrep.raw")
local makers = require("onrep.types").makers

local FORMAT = 1

local function refuse(format, ...)
    native.fail("error_schema", "the schema's JSON: " .. format, ...)
end

local function need(value, lua_type, what)
    if type(value) == lua_type then return value end
    refuse("%s must be a %s, not %s", what, lua_type, tostring(value))
end

local function name_of(item, what)
    return need(need(item, "table", what).name, "string", "the name of " .. what)
end

local function decode(text)
    local is_there, dkjson = pcall(require, "dkjson")
    if not is_there then
        refuse("text needs the module dkjson; install it, or pass the table that any decoder gives")
    end
    local value, rest, fault = dkjson.decode(text)
    if fault or text:find("%S", rest) then refuse("%s", fault or "text follows its end") end
    return value
end

-- ONREP_COND_OWNER_ONLY is "owner_only".
local function name_in(enum, enumerator)
    if enumerator == nil then return nil end
    local name = tostring(enumerator):lower():gsub("^onrep_", "")
    local short = name:match("^%l+_(.*)")
    return enum[name] and name or enum[short] and short or
        refuse("this version of onrep knows no %s", tostring(enumerator))
end

local function names_in(enum, enumerators)
    local names = {}
    for i, each in ipairs(need(enumerators or {}, "table", '"flags"')) do
        names[i] = name_in(enum, each)
    end
    return names
end

-- One that a double cannot hold comes as text.
local function integer(value)
    if type(value) ~= "string" then return value end
    local sign, digits = value:match("^(%-?)(%d+)$")
    local sum = 0ULL
    for digit in (digits or ""):gmatch(".") do sum = sum * 10 + tonumber(digit) end
    if tostring(sum) ~= tostring(digits) .. "ULL" or (sign == "-" and sum > 2 ^ 63) then
        refuse('"%s" is no integer of 64 bits', value)
    end
    return sign == "-" and native.to_signed(-sum) or sum
end

-- The hash covers a NaN's bits, and LuaJIT's own has the sign set, unlike C's.
local NOT_FINITE = {nan = math.abs(0 / 0), inf = math.huge, ["-inf"] = -math.huge}

local function real(value) return NOT_FINITE[value] or value end

local function from_hex(text)
    if #text % 2 == 1 or text:find("%X") then refuse('"%s" is not bytes in hex', text) end
    return (text:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
end

local function map(list, convert)
    local converted = {}
    for i, each in ipairs(need(list, "table", "a default")) do
        converted[i] = convert(each) or false
    end
    return converted
end

local function same(value) return value end

local function fields_of(struct)
    local fields = need(need(struct, "table", "a struct").fields, "table", '"fields"')
    for _, field in ipairs(fields) do name_of(field, "a field") end
    return fields
end

local type_of

-- Returns {name, type} for each field of a struct, and what reads a default of that struct.
local function members_of(struct)
    local members, readers = {}, {}
    for i, field in ipairs(fields_of(struct)) do
        local kind, read = type_of(field)
        members[i] = {field.name, kind, former_names = field.former_names}
        readers[field.name] = read
    end
    return members, function(object)
        local value = {}
        for name, each in pairs(need(object, "table", "a default")) do
            if readers[name] then value[name] = readers[name](each) end
        end
        return value
    end
end

-- Returns the type of one of a field's values, and what reads its default.
local function element_of(field)
    local code = name_in(raw.FieldType, need(field.type, "string", "the type of " .. field.name))
    if code == "bool" then return makers.boolean(), same end
    if code == "actor" or code == "peer" then return makers[code .. "_ref"](), function() end end
    if code == "string" then
        return makers.string(need(field.element_size, "number", '"element_size"') - 1), same
    elseif code == "bytes" then
        return makers.blob(field.element_size, {fixed = field.capacity or not field.is_counted}),
            function(text) return from_hex(need(text, "string", "a default")) end
    elseif code == "struct" or code == "collection" then
        local members, read = members_of(field.members)
        local struct = makers.struct(members)
        return code == "struct" and struct or makers.collection(struct, {key = field.key}), read
    elseif code:find("^[iu]%d") then
        return makers[code](integer(field.int_min), integer(field.int_max)), integer
    end
    local function vector(list) return map(list, real) end
    if code == "quat" then return makers.quat(field.step), vector end
    return makers[code](field.min, field.max, field.step), code:find("vec") and vector or real
end

function type_of(field)
    local element, read = element_of(field)
    if not field.capacity then return element, read end
    return makers.array(element, field.capacity, {fixed = not field.is_counted, key = field.key}),
        function(list) return map(list, read) end
end

-- A name that Lua cannot use as it is gets "field_" or "rpc_" in front. `names` has those that the
-- class and its bases have chosen so far.
local function lua_name(names, prefix, name)
    local key, chosen = prefix .. ":" .. name, name
    if names[key] then return names[key] end
    while actor.is_reserved(chosen) or names["lua:" .. chosen] or
          (prefix == "rpc" and classes.has_other_job(chosen)) do
        chosen = prefix .. "_" .. chosen
    end
    names[key], names["lua:" .. chosen] = chosen, true
    return chosen
end

local function declare_field(field, names)
    local kind, read = type_of(field)
    local declared = {
        lua_name(names, "field", field.name), kind, name = field.name,
        former_names = field.former_names, flags = names_in(raw.FieldFlag, field.flags),
        condition = name_in(raw.Condition, field.condition),
    }
    if field.default ~= nil then declared.default = read(field.default) end
    return declared
end

local function declare_rpc(rpc, names)
    local name = name_of(rpc, "an RPC")
    return {
        name = name, former_names = rpc.former_names, max_per_second = rpc.max_per_second,
        flags = names_in(raw.RpcFlag, rpc.flags), lua_name(names, "rpc", name),
        name_in(raw.RpcKind, rpc.kind), unpack((members_of(rpc.args))),
    }
end

local function declare_class(class, base, names)
    local fields, rpcs = {}, {}
    for i, field in ipairs(fields_of(class.state)) do fields[i] = declare_field(field, names) end
    for i, rpc in ipairs(need(class.rpcs, "table", '"rpcs"')) do
        rpcs[i] = declare_rpc(rpc, names)
    end
    return classes.declare(class.name, {
        base = base, former_names = class.former_names, fields = fields, rpcs = rpcs,
        input = class.input and makers.struct((members_of(class.input))),
        flags = names_in(raw.ClassFlag, class.flags),
        relevancy = name_in(raw.Relevancy, class.relevancy), radius = class.radius,
        priority = class.priority, update_rate = class.update_rate,
    })
end

-- Returns the classes in their order, in a list that also has each by its name.
return function(json)
    local schema = need(type(json) == "string" and decode(json) or json, "table", "it")
    if schema.format ~= FORMAT then
        refuse('its "format" is %s, and this version reads %d', tostring(schema.format), FORMAT)
    end
    local list, names_of = {}, {}
    for i, class in ipairs(need(schema.classes, "table", '"classes"')) do
        local name = name_of(class, "a class")
        if class.base and not names_of[class.base] then
            refuse('the base of "%s" is no earlier class', name)
        end
        names_of[name] = setmetatable({}, {__index = names_of[class.base]})
        list[i] = declare_class(class, list[class.base], names_of[name])
        list[name] = list[i]
    end
    return list
end
