-- Notices a change to the table that an array or a struct was read as, which is only a copy, as in
-- `hero.stats.life = 5`. Lua has no hook for such a write, so a few copies of each field are kept
-- with a twin, and compared when the frame ends.
local errors = require("onrep.errors")

-- These keep the cost small, however much a game reads.
local MAX_PER_FRAME, MAX_BYTES = 4, 4096

local copies = {}

-- A watch is found by its field's slot, and by each table within its copy.
function copies.new_watches() return {by_slot = {}, by_table = {}} end

local function is_plain(value) return type(value) == "table" and not getmetatable(value) end

local function index(by_table, value, watch)
    by_table[value] = watch
    for _, part in pairs(value) do
        if is_plain(part) then index(by_table, part, watch) end
    end
end

-- `at` is where `value` was decoded from.
function copies.watch(actor, slot, value, at)
    local watches = actor.world._watches
    local list = watches.by_slot[slot] or {}
    if #list == MAX_PER_FRAME or slot.kind.size > MAX_BYTES or not is_plain(value) then return end
    if not slot.is_written_by_clients and actor.role ~= "authority" then return end
    local watch = {actor = actor, value = value, twin = slot.kind.decode(at, actor.world),
                   position = errors.position()}
    watches.by_slot[slot], list[#list + 1] = list, watch
    index(watches.by_table, value, watch)
end

-- A changed copy has served its purpose if the game passes it on, or assigns its field.
function copies.note_use(world, value)
    local watch = world and world._watches.by_table[value]
    if watch then watch.is_used = true end
end

function copies.note_assignment(actor, slot)
    local list = actor.world._watches.by_slot[slot]
    for i = 1, list and #list or 0 do
        if list[i].actor == actor then list[i].is_used = true end
    end
end

-- Keys that the game adds to a struct are its own business. As text, a NaN equals itself.
local function is_changed(kind, value, twin)
    if not (is_plain(value) and is_plain(twin)) then
        return value ~= twin and (twin == twin or tostring(value) ~= tostring(twin))
    end
    for i = 1, #twin do
        if is_changed(kind.element, value[i], twin[i]) then return true end
    end
    for _, member in ipairs(kind.layout or {}) do
        if is_changed(member.kind, value[member.name], twin[member.name]) then return true end
    end
    return #value ~= #twin
end

function copies.check(world)
    local by_slot = world._watches.by_slot
    if next(by_slot) == nil then return end
    world._watches = copies.new_watches()
    for slot, list in pairs(by_slot) do
        for _, watch in ipairs(list) do
            if not watch.is_used and is_changed(slot.kind, watch.value, watch.twin) then
                errors.warn(watch.position, "%s: this reads a copy, which was changed but not " ..
                            "assigned back, so the field is as it was", slot.place)
            end
        end
    end
end

return copies
