---@meta _
-- luacheck: ignore 212 241
-- Worlds, with their peers, events and recordings.

---@class onrep.WorldSettings: onrep.WorldDesc
---@field mode? onrep.Mode
---@field flags? onrep.WorldFlag|onrep.WorldFlag[]
---@field axes? onrep.Axes
---@field on_event? fun(event: onrep.Event)
---@field player_id? onrep.Int64 On a host: the local player's.
---@field password? string
---@field ticket? string On a client: what it presents.
---@field secret_key? string On a server: 32 bytes.
---@field pinned_key? string On a client: the public key that the server must have.
---@field issuer_key? string On a server: the public key of the matchmaker.

---A copy, which the game may keep.
---@class onrep.Event
---@field type onrep.EventType
---@field actor? onrep.Actor
---@field peer? onrep.Peer For an RPC, its caller.
---@field tick integer
---@field age number On a spawn: the seconds since the actor was made.
---@field flags table<onrep.EventFlag, boolean>
---@field reason onrep.Reason
---@field code onrep.ResultCode
---@field text string
---@field name? string Of the field or the RPC.
---@field old any The former value, element, owner or parent.
---A ticket, a list of arguments, an input, a collection's element, or a view of an owner's write.
---@field data any
---@field element? integer The position in a keyed array, from 1.
---@field replaced integer On a spawn: the handle of the stand-in that it replaces, or zero.

---@class onrep.World
---@field schema onrep.Schema
---@field on_event? fun(event: onrep.Event) Gets every event, after the actor's own handler has.
---@field event? onrep.Event The one that is being handled.
---@field status onrep.Status
---@field is_server boolean
---@field local_peer? onrep.Peer
---@field tick integer
---@field tick_seconds number
---@field server_time number
---@field pointer ffi.cdata* For `onrep.raw`.
local World = {}

---Handles every event. If a handler raises, the later events wait for the next call.
function World:dispatch() end

---Ends the tick in progress, with the steps that are left, and says whether it began another.
---@return boolean
function World:next_tick() end

---Runs this tick's steps now, and not at its end.
function World:run_steps() end

---For a world with no socket, simulator or transport, as in single player or playback.
---@param seconds number
function World:set_time(seconds) end

---@return number seconds NaN until it has been told one.
function World:get_time() end

---@return number seconds
function World:get_next_tick_time() end

---@return integer
function World:get_server_tick() end

---Returns the server time that views show now, and at which a timeline runs RPCs.
---@return number
function World:get_view_time() end

---@class onrep.SpawnOptions
---@field fields? table<string, any> In place of their defaults.
---@field owner? onrep.Peer
---@field parent? onrep.Actor
---@field group? onrep.Int64
---@field is_local? boolean It never replicates.

---Creates an actor. Clients get its fields as they stand when the tick ends.
---@param class onrep.Class
---@param options? onrep.SpawnOptions
---@return onrep.Actor
function World:spawn(class, options) end

---Spawns a stand-in for what the RPC just called will spawn. A server gets nil.
---@param class onrep.Class
---@return onrep.Actor?
function World:predict_spawn(class) end

---Lets a predicted field be off by this much without a correction.
---@param class onrep.Class
---@param field string
---@param tolerance number
function World:set_tolerance(class, field, tolerance) end

---@param class onrep.Class
---@param field string
---@return number
function World:get_tolerance(class, field) end

---Returns the actors of a class, and of those derived from it.
---@param class onrep.Class
---@return onrep.Actor[]
function World:actors(class) end

---@param handle onrep.Int64
---@return onrep.Actor?
function World:find(handle) end

---@return onrep.Peer[]
function World:peers() end

---@param is_ready boolean
function World:set_ready(is_ready) end

---Refuses the RPC or the owner's write that is being handled.
---@param text? string
function World:refuse(text) end

---Ends every connection gracefully. Keep running frames until the status is "closed".
---@param text? string
function World:close(text) end

---Frees it and its sockets now, with no goodbye. Otherwise the collector does.
function World:destroy() end

---@class onrep.Level
---@field name string
---@field placements? {class: onrep.Class, key: onrep.Int64, fields?: table<string, any>}[]

---@param level? onrep.Level
function World:load_level(level) end

---@return string name Or "".
function World:get_level_name() end

---@param key onrep.Int64
---@return onrep.Actor?
function World:find_placed(key) end

---@param key onrep.Int64
---@return onrep.PlacedStatus
function World:get_placed_status(key) end

---Returns a server's world as bytes. Write them to a file in mode "wb".
---@return string
function World:save() end

---Fills a new server from a save.
---@param bytes string
---@param level? onrep.Level The one that `onrep.peek_file` names.
function World:load(bytes, level) end

---@param options? {peer?: onrep.Peer, keyframe_interval?: number} With a peer, only what it sees.
---@return onrep.Recording
function World:start_recording(options) end

---Gives a client that has never connected the next bytes of a recording. `set_time` plays it.
---@param bytes string
function World:feed(bytes) end

---@param tick integer
function World:seek(tick) end

---@param speed number It starts at 1, and 0 pauses.
function World:set_playback_speed(speed) end

---@return onrep.Playback
function World:get_playback() end

---@return {text: string, tick: integer}[]
function World:get_markers() end

---Makes a server answer on its transports. A socket and the simulator do this themselves.
function World:listen() end

---Makes a client connect, by its newest transport, to the first of these addresses that answers.
---@param ... string
function World:connect(...) end

---Tells a client that its transport cannot reach the server.
---@param text? string
function World:set_unreachable(text) end

---Tells a server that has no socket the wall clock, by which tickets expire.
---@param seconds number
function World:set_unix_time(seconds) end

---Returns the server's public key, for a client to pin.
---@return string
function World:get_server_key() end

---@return onrep.WorldStats
function World:get_stats() end

---@return onrep.MotionStats
function World:get_motion_stats() end

function World:start_profile() end

function World:stop_profile() end

---@class onrep.ProfileRow
---@field kind onrep.ProfileKind
---@field class? string
---@field name? string Of the field or the RPC.
---@field bits integer
---@field count integer

---@param peer? onrep.Peer
---@return {bits: integer, seconds: number, rows: onrep.ProfileRow[]}
function World:get_profile(peer) end

---@param peer? onrep.Peer
---@return string
function World:format_profile(peer) end

---A player, remote or local. A world has one object for each, so a peer can be a table's key.
---@class onrep.Peer
---@field world onrep.World
---@field handle integer
---@field player_id onrep.Int64
---@field is_ready boolean
---@field round_trip number In seconds.
local Peer = {}

---Returns the actors that it owns.
---@return onrep.Actor[]
function Peer:actors() end

---@param class onrep.Class
---@return onrep.Actor?
function Peer:find_owned(class) end

---@param player_id? onrep.Int64
function Peer:admit(player_id) end

---@param text? string
function Peer:kick(text) end

---@param group onrep.Int64
function Peer:join_group(group) end

---@param group onrep.Int64
function Peer:leave_group(group) end

---@param group onrep.Int64
---@return boolean
function Peer:is_in_group(group) end

---@param actor? onrep.Actor
---@param index? integer From 0.
function Peer:set_viewpoint(actor, index) end

---@param bytes_per_second integer Zero leaves it to congestion control.
function Peer:set_budget(bytes_per_second) end

---Returns its budget, and its viewpoints by their indices.
---@return {budget: integer, viewpoints: table<integer, onrep.Actor>}
function Peer:get_settings() end

---@return onrep.PeerStats
function Peer:get_stats() end

---Its parts wait in memory until they are taken.
---@class onrep.Recording
---@field world onrep.World
local Recording = {}

---@return {kind: onrep.PartKind, tick: integer, data: string}?
function Recording:next_part() end

---Returns the bytes of all parts that wait.
---@return string
function Recording:take() end

---@param text string
function Recording:add_marker(text) end

---Ends it, and returns the bytes that were not yet taken.
---@return string
function Recording:stop() end
