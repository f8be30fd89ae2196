-- Notices handlers that will never run, and writes that will never replicate. Each is a warning and
-- no error, since a game may keep whatever it likes in a class or an actor.
local errors = require("onrep.errors")
local spelling = require("onrep.spelling")

local mistakes = {}

local function warn(class, culprit, format, ...)
    errors.warn(errors.position_of(culprit), 'class "%s": ' .. format, class.name, ...)
end

-- Returns the handlers that a class can have, as a list and as a set in one.
function mistakes.handlers_of(class)
    local names = {"on_spawn", "on_despawn", "on_role", "on_relevancy", "on_call_refused",
                   "on_step", "on_owner", "on_parent"}
    for _, rpc in ipairs(class.rpcs) do names[#names + 1] = "on_" .. rpc.name end
    for _, slot in ipairs(class.state) do names[#names + 1] = "on_rep_" .. slot.name end
    for _, name in ipairs(names) do names[name] = true end
    return names
end

local function handler_meant(class, holder, key)
    local missing = {}
    for _, name in ipairs(class.handlers) do
        if not rawget(holder, name) then missing[#missing + 1] = name end
    end
    local stem = key:gsub("_changed$", "")
    for _, name in ipairs({(stem:gsub("^on_", "on_rep_")), stem, (stem:gsub("ed$", ""))}) do
        if class.handlers[name] and not rawget(holder, name) then return name end
    end
    return spelling.meant(key, missing)
end

-- `holder` is the class's table or one of its actors.
local function check_function(class, holder, key, value)
    local field = key:match("^on_rep_(.*)")
    local slot = class.slots[field]
    if slot and not slot.is_notified then
        warn(class, value, '%s never runs: define it before onrep.schema, or flag "%s" with ' ..
             '"notify"', key, field)
    elseif (key == "on_owner" or key == "on_parent") and not class.has_relations then
        warn(class, value, '%s never runs without the flag "notify_relations"', key)
    elseif not class.handlers[key] and not class.rpcs_by_name[key] then
        local meant = handler_meant(class, holder, key)
        if meant then
            warn(class, value, "%s handles nothing; is it meant to be %s?", key, meant)
        elseif field then
            warn(class, value, "%s names no field", key)
        end
    end
end

function mistakes.check_class_member(class, key, value)
    if type(key) ~= "string" then return end
    if class.slots[key] and not class.handlers[key] then
        warn(class, value, 'no actor sees the "%s" in its table, since a field has that name; ' ..
             "a field starts at its `default`", key)
    elseif type(value) == "function" then
        check_function(class, class.methods, key, value)
    end
end

-- For a key that is new to an actor. One that the class's table has too is meant to be local.
function mistakes.check_attribute(actor, key, value)
    local class = actor._class
    if class.checked_keys[key] or type(key) ~= "string" or value == nil then return end
    if type(value) == "function" then
        check_function(class, actor, key, value)
    elseif class.methods[key] == nil then
        local names = {"owner", "parent", "group"}
        for i, slot in ipairs(class.state) do table.insert(names, i, slot.name) end
        local meant = spelling.meant(key, names)
        if meant then
            warn(class, nil, '"%s" is no field, and stays on this machine; is it meant to be ' ..
                 '"%s"? If not, give it a value in the class\'s table', key, meant)
        end
    end
    class.checked_keys[key] = true
end

-- For an RPC that has run with no handler, which is right if the world's on_event takes it.
function mistakes.check_unhandled(actor, rpc_name)
    local class, handler = actor._class, "on_" .. rpc_name
    if class.checked_calls[rpc_name] then return end
    local idle
    for key, value in pairs(class.methods) do
        local name = "_" .. tostring(key) .. "_"
        local is_alike = name:find("^_[Oo]n[_%u]") or name:find("_" .. rpc_name .. "_", 1, true)
        if type(value) == "function" and is_alike and not class.handlers[key] and
           not class.rpcs_by_name[key] then
            idle = key
        end
    end
    if idle then
        warn(class, class.methods[idle], 'RPC "%s" found no %s, and %s handles nothing', rpc_name,
             handler, idle)
    elseif not actor.world.on_event then
        warn(class, nil, 'RPC "%s" was dropped: there is no %s, and the world has no on_event',
             rpc_name, handler)
    else
        return
    end
    class.checked_calls[rpc_name] = true
end

return mistakes
