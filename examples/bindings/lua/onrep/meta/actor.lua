---@meta _
-- luacheck: ignore 212 241
-- Classes, and their actors.

---What it was called in older schemas.
---@alias onrep.FormerNames string|string[]

---An argument, or a member of a struct.
---@class onrep.Member
---@field [1] string
---@field [2] onrep.Type
---@field former_names? onrep.FormerNames

---In a derived class, one with a base's name replaces it or, with no type, changes its options.
---@class onrep.Field
---@field [1] string
---@field [2]? onrep.Type
---@field default? any
---@field condition? onrep.Condition
---@field flags? onrep.FieldFlag|onrep.FieldFlag[]
---@field name? string The name that travels, if that is another.
---@field former_names? onrep.FormerNames

---Its name, its kind, and its arguments. It overrides a base's as a field does.
---@class onrep.Rpc
---@field [1] string
---@field [2]? onrep.RpcKind
---@field [integer] onrep.Member
---@field flags? onrep.RpcFlag|onrep.RpcFlag[]
---@field max_per_second? number
---@field name? string The name that travels, if that is another.
---@field former_names? onrep.FormerNames

---@class onrep.ClassOptions
---@field base? onrep.Class It inherits that one's fields, RPCs, methods and other options.
---@field fields? onrep.Field[]
---@field rpcs? onrep.Rpc[]
---@field input? onrep.Type An `onrep.struct`.
---@field flags? onrep.ClassFlag|onrep.ClassFlag[]
---@field relevancy? onrep.Relevancy
---@field radius? number
---@field priority? number
---@field update_rate? number
---@field former_names? onrep.FormerNames

---It has what its actors have. An RPC `hurt` is called as `hurt` and handled by `on_hurt`. A change
---of the field `life` is handled by `on_rep_life(old)`.
---@alias onrep.Class onrep.Actor

---One object from its spawn to its despawn. Keys that are no field hold local state.
---@class onrep.Actor
---@field world onrep.World
---@field handle integer The same on every machine.
---@field exists boolean It never raises.
---@field role onrep.Role
---@field is_mine boolean
---@field owner onrep.Peer? Assignable.
---@field parent onrep.Actor? Assignable.
---@field group onrep.Int64 Assignable; on a server only. Zero is none.
---@field on_spawn? fun(self: onrep.Actor)
---@field on_despawn? fun(self: onrep.Actor)
---@field on_role? fun(self: onrep.Actor)
---@field on_relevancy? fun(self: onrep.Actor)
---@field on_step? fun(self: onrep.Actor, input: table)
---@field on_call_refused? fun(self: onrep.Actor, rpc: string, text: string)
---@field on_owner? fun(self: onrep.Actor, old?: onrep.Peer) Needs the flag "notify_relations".
---@field on_parent? fun(self: onrep.Actor, old?: onrep.Actor) Likewise.
---@field [string] any
local Actor = {}

function Actor:destroy() end

---Stops replicating it. Each machine becomes the Authority of its own copy.
function Actor:tear_off() end

---Whether it is of this class, or of one derived from it.
---@param class onrep.Class
---@return boolean
function Actor:is_a(class) end

---@return onrep.Actor[]
function Actor:get_children() end

---Returns its key in the level, or nil if it was not placed.
---@return onrep.Int64?
function Actor:get_placed_key() end

---Rounds and clamps its fields to what clients will receive.
function Actor:round_fields() end

---Calls a Multicast for one peer alone.
---@param peer onrep.Peer
---@param rpc string
---@param ... any
function Actor:call_peer(peer, rpc, ...) end

---Shows fields' values, given as name, value, name, value, until the server has answered the RPC
---that was just called. Its collections can then be changed too.
---@param ... any
---@return boolean is_predicted False on the Authority, where it writes nothing.
function Actor:predict(...) end

---Gives the input for its next step.
---@param input table
function Actor:give_input(input) end

---Has this client predict it together with its own actors, or stop that.
---@param is_on boolean
function Actor:set_predicted(is_on) end

---Whether this machine moves its predicted fields.
---@return boolean
function Actor:is_moved_here() end

---Returns a copy to draw in this frame, in which the interpolated fields glide.
---@return onrep.Actor
function Actor:view() end

---Returns a copy with the interpolated fields where `peer` saw them when it acted.
---@param peer onrep.Peer
---@return onrep.Actor
function Actor:rewind(peer) end

---Says that it jumps in this tick, so that no view glides across.
function Actor:teleport() end

---A teleport that the owner of its owner-written fields must follow.
function Actor:move_owner() end

---For a field with the condition "custom".
---@param field string
---@param is_active boolean
function Actor:set_field_active(field, is_active) end

---@param radius number
function Actor:set_radius(radius) end

---@param priority number
function Actor:set_priority(priority) end

---@param peer onrep.Peer
---@param mode onrep.Override
function Actor:set_override(peer, mode) end

---@class onrep.ActorSettings
---@field override onrep.Override For the peer that was named.
---@field radius number
---@field priority number
---@field inactive_fields string[]
---@field awaited_player_id onrep.Int64 After a load: its owner's, until that returns; or else zero.
---@field is_predicted boolean From set_predicted. It is all that a client sets.

---@param peer? onrep.Peer
---@return onrep.ActorSettings
function Actor:get_settings(peer) end

---@param peer onrep.Peer
---@return boolean
function Actor:is_relevant(peer) end

---Says why the peer does or does not have it, or a field's latest value.
---@param peer onrep.Peer
---@param field? string
---@return string
function Actor:explain(peer, field) end

---Elements go in and out as copies. `#` counts them.
---@class onrep.Collection
---@operator len: integer
local Collection = {}

---Adds an element, or replaces the one with its key.
---@param element table
function Collection:set(element) end

---@param key onrep.Int64
function Collection:remove(key) end

---@param key onrep.Int64
---@return table?
function Collection:get(key) end

---Returns the elements in the order of their keys: those above `after`, and at most `limit`.
---@param after? onrep.Int64
---@param limit? integer
---@return table[]
function Collection:list(after, limit) end

---@class onrep.Schema
---@field hash onrep.Int64 A client joins only a server with the same, unless that allows patches.
---@field pointer ffi.cdata* For `onrep.raw`.
local Schema = {}

---@param format onrep.SchemaFormat
---@return string
function Schema:write(format) end

---Says whether a client can join a server that has this schema and allows patches.
---@param client onrep.Schema
---@return boolean can_join, string differences
function Schema:compare(client) end
