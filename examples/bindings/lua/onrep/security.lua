-- Keys, tickets and untrusted text. A key is a string of bytes.
local ffi = require("ffi")
local native = require("onrep.native")
local raw = require("onrep.raw")

local C = raw.C
local World, functions = {}, {}

local function kind_of(name) return native.value_of(raw.KeyKind, name, "kind of key") end
local function new_key() return ffi.new("uint8_t[?]", raw.KEY_BYTES) end
local function text_of(key) return ffi.string(key, raw.KEY_BYTES) end

function World:get_server_key()
    local key = new_key()
    self:_run(C.onrep_server_key, key)
    return text_of(key)
end

function functions.random_bytes(size)
    local bytes = ffi.new("uint8_t[?]", native.unsigned(size, "a size", 32))
    native.attempt(C.onrep_random_bytes, bytes, size)
    return ffi.string(bytes, size)
end

function functions.printable(text)
    local copy = ffi.new("char[?]", #native.bytes(text, "a text") + 1)
    C.onrep_printable(text:gsub("%z", "?"), copy, #text + 1)
    return ffi.string(copy)
end

function functions.generate_key(kind)
    local secret, public = new_key(), new_key()
    native.attempt(C.onrep_key_generate, kind_of(kind), secret, public)
    return text_of(secret), text_of(public)
end

function functions.public_key(kind, secret)
    local public = new_key()
    native.attempt(C.onrep_key_public, kind_of(kind), native.key(secret, "a key"), public)
    return text_of(public)
end

function functions.key_to_text(kind, key)
    local text = ffi.new("char[?]", raw.KEY_TEXT_BYTES)
    native.attempt(C.onrep_key_to_text, kind_of(kind), native.key(key, "a key"), text,
                   raw.KEY_TEXT_BYTES)
    return ffi.string(text)
end

function functions.key_from_text(kind, text)
    local key = new_key()
    native.attempt(C.onrep_key_from_text, kind_of(kind), native.text(text), key)
    return text_of(key)
end

function functions.issue_ticket(options)
    options = native.options(options, "a ticket", "player_id", "expires_at", "secret_key",
                             "server_key")
    local desc = native.describe("onrep_ticket_desc", {
        player_id = options.player_id, expires_at = options.expires_at,
        secret_key = native.key(options.secret_key, "secret_key"),
        server_key = options.server_key and native.key(options.server_key, "server_key"),
    })
    local ticket, size = ffi.new("uint8_t[?]", raw.SIGNED_TICKET_BYTES), ffi.new("uint32_t[1]")
    native.attempt(C.onrep_ticket_issue, desc, ticket, raw.SIGNED_TICKET_BYTES, size)
    return ffi.string(ticket, size[0])
end

return {world_methods = World, functions = functions}
