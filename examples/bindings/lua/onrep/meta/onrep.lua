---@meta onrep
-- luacheck: ignore 212 241
-- The binding's reference, for people and for the Lua language server. Nothing here is run.
-- The C headers say more of each function, under much the same name.

---A number, or LuaJIT's `int64_t` or `uint64_t`. `tostring` makes one fit for a table's key.
---@alias onrep.Int64 integer|ffi.cdata*

---What a failure raises. As text it has the game's file and line in front.
---@class onrep.Error
---@field code onrep.ResultCode
---@field message string
---@field position string As in "game.lua:12: ".
---@field traceback? string If it was raised within a handler.

---@class onrep
---@field raw table The whole C API: `C` has the functions, and the rest is constants.
local onrep = {}

---Hears, once each, of likely mistakes: a misspelt handler or field, or a change to a copy that is
---not assigned back in the same frame, which is checked for a field's first few reads in a frame,
---up to 4 KiB. It writes to stderr; replace it, as in `onrep.warn = error`.
---@param text string
function onrep.warn(text) end

---Returns a table for the class's handlers and methods. Define the handlers before the schema.
---@param name string
---@param declared? onrep.ClassOptions
---@return onrep.Class
function onrep.class(name, declared) end

---Declares the classes in a schema's JSON, and returns them in order and by name. A field or an RPC
---whose name an actor needs, such as `owner`, gets `field_` or `rpc_` in front.
---@param json string|table The text, which needs the module dkjson, or what any decoder made of it.
---@return table<string|integer, onrep.Class>
function onrep.classes(json) end

---Takes a game's classes, or one list of them, in the same order on every machine.
---@param ... onrep.Class|onrep.Class[]
---@return onrep.Schema
function onrep.schema(...) end

---Reads a schema's bytes, for `compare` and `write`. A world needs classes: see `onrep.classes`.
---@param bytes string
---@return onrep.Schema
function onrep.read_schema(bytes) end

---@param schema onrep.Schema
---@param settings? onrep.WorldSettings
---@return onrep.World
function onrep.world(schema, settings) end

---Opens a socket on which a server listens or a client connects. It is destroyed with its world.
---@param world onrep.World
---@param options? onrep.UdpOptions
---@return onrep.Udp
function onrep.udp(world, options) end

---A seeded network in memory, for one server and its clients.
---@param options? {faults?: onrep.Faults, seed?: onrep.Int64}
---@return onrep.Simulator
function onrep.simulator(options) end

---A way into a world for datagrams that the game carries itself. It is destroyed with its world.
---@param world onrep.World
---@return onrep.Transport
function onrep.transport(world) end

---@class onrep.FileInfo
---@field kind onrep.FileKind
---@field tick integer
---@field version integer
---@field tick_rate integer
---@field level string Its name, or "".
---@field schema string For `onrep.read_schema`.

---Says what a save or a recording holds.
---@param bytes string
---@return onrep.FileInfo
function onrep.peek_file(bytes) end

---The type of a field, an argument or a member.
---@class onrep.Type

---Read-only: assign the whole field.
---@class onrep.Vector
---@field x number
---@field y number
---@field z number Not in a Vec2.
---@field w number Only in a Quat.

---Without a range it takes all that it can store.
---@alias onrep.IntegerType fun(min?: onrep.Int64, max?: onrep.Int64): onrep.Type
---Without a step it travels exactly. A vector's field also takes `{1, 2}` or `{x = 1, y = 2}`.
---@alias onrep.RealType fun(min?: number, max?: number, step?: number): onrep.Type

---@class onrep
---@field i8 onrep.IntegerType
---@field u8 onrep.IntegerType
---@field i16 onrep.IntegerType
---@field u16 onrep.IntegerType
---@field i32 onrep.IntegerType
---@field u32 onrep.IntegerType
---@field i64 onrep.IntegerType It reads as an `int64_t`.
---@field u64 onrep.IntegerType It reads as a `uint64_t`.
---@field f32 onrep.RealType
---@field f64 onrep.RealType
---@field angle onrep.RealType It wraps from `max` to `min`; by default in radians.
---@field vec2 onrep.RealType
---@field vec3 onrep.RealType
---@field dvec2 onrep.RealType Of doubles, for big worlds.
---@field dvec3 onrep.RealType Of doubles, for big worlds.
---@field quat fun(step?: number): onrep.Type
---@field boolean fun(): onrep.Type
---@field actor_ref fun(): onrep.Type It reads as nil where its actor is absent.
---@field peer_ref fun(): onrep.Type
---@field string fun(max_bytes: integer): onrep.Type UTF-8. `string(31)` is C's `char[32]`.
---@field Vec2 fun(x?: number, y?: number): onrep.Vector
---@field Vec3 fun(x?: number, y?: number, z?: number): onrep.Vector
---@field Quat fun(x?: number, y?: number, z?: number, w?: number): onrep.Vector

---A string of up to `capacity` bytes, or exactly so many if `fixed`.
---@param capacity integer
---@param options? {fixed?: boolean}
---@return onrep.Type
function onrep.blob(capacity, options) end

---A table with these members. A read gives a copy: change it, and assign it.
---@param members onrep.Member[]
---@return onrep.Type
function onrep.struct(members) end

---A list of up to `capacity` elements, or exactly so many if `fixed`. A read gives a copy, in which
---a null reference is false. `key` names the integer member that tells its structs apart.
---@param element onrep.Type
---@param capacity integer
---@param options? {fixed?: boolean, key?: string}
---@return onrep.Type
function onrep.array(element, capacity, options) end

---Any number of structs, told apart by an integer member. It reads as an `onrep.Collection`.
---@param element onrep.Type
---@param options {key: string}
---@return onrep.Type
function onrep.collection(element, options) end

---@param size integer
---@return string
function onrep.random_bytes(size) end

---Puts "?" for each control character, and each byte that is not UTF-8.
---@param text string
---@return string
function onrep.printable(text) end

---@param kind "server_secret"|"issuer_secret"
---@return string secret, string public
function onrep.generate_key(kind) end

---@param kind "server_secret"|"issuer_secret"
---@param secret string
---@return string
function onrep.public_key(kind, secret) end

---@param kind onrep.KeyKind
---@param key string
---@return string
function onrep.key_to_text(kind, key) end

---@param kind onrep.KeyKind
---@param text string
---@return string
function onrep.key_from_text(kind, text) end

---@class onrep.TicketOptions
---@field player_id? onrep.Int64
---@field expires_at number In seconds since 1970.
---@field secret_key string The issuer's.
---@field server_key? string The public key of the one server that takes it.

---@param options onrep.TicketOptions
---@return string
function onrep.issue_ticket(options) end

return onrep
