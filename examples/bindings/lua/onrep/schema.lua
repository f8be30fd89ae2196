-- A game's classes as a schema, and a schema as bytes or JSON.
local classes = require("onrep.class")
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")

local C = raw.C
local schema = {}

local Schema, properties, new = native.wrapper_class("schema", C.onrep_schema_destroy)

function properties:hash() return C.onrep_schema_hash(self.pointer) end

function Schema:_class_id(methods)
    return self._class_ids[methods] or
        native.fail("error_argument", "the class is not in the world's schema")
end

function Schema:write(format)
    local code = native.value_of(raw.SchemaFormat, format, "format of a schema")
    local size = native.attempt(C.onrep_schema_write, self.pointer, code, nil, 0)
    local buffer = ffi.new("char[?]", size)
    native.attempt(C.onrep_schema_write, self.pointer, code, buffer, size)
    return ffi.string(buffer, format == "json" and size - 1 or size)
end

function Schema:compare(client)
    local capacity, cause = 4096, ffi.new("onrep_error")
    while true do
        local buffer = ffi.new("char[?]", capacity)
        local result = C.onrep_schema_compare(self.pointer, native.pointer_of(client, "schema"),
                                              buffer, capacity, cause)
        if result ~= 0 and result ~= raw.ResultCode.error_schema then native.raise(cause) end
        local report = ffi.string(buffer)
        if not ("\n" .. report):find("\n%.%.%.\n?$") then return result == 0, report end
        capacity = capacity * 4
    end
end

function schema.new(first, ...)
    local is_list = type(first) == "table" and rawget(first, 1) and select("#", ...) == 0 and
        not rawget(first, "_declaration")
    local given = is_list and first or {first, ...}
    local list, ids, descs = {}, {}, {}
    for i = 1, is_list and #given or 1 + select("#", ...) do
        list[i] = classes.complete(given[i])
        ids[given[i]], descs[i] = i - 1, classes.describe(list[i])
    end
    local desc = native.describe("onrep_schema_desc", {
        classes = native.array_of("onrep_class_desc", descs), class_count = #descs,
    })
    return new(native.attempt(C.onrep_schema_create, desc), {_classes = list, _class_ids = ids})
end

function schema.read(bytes)
    native.bytes(bytes, "a schema")
    return new(native.attempt(C.onrep_schema_read, bytes, #bytes, nil), {})
end

return schema
