-- Joins a mana server, and leaves once it has scored and drained: mana_bot.lua HOST:PORT
local onrep = require("onrep")

local STICK_MAX, FULL_LIFE, WALK_SPEED, MANA_HEIGHT = 127, 1000, 4, 1.5
local NEAR, ACTION_SECONDS = 1.5, 0.5

local file = assert(io.open(arg[0]:gsub("mana_bot%.lua$", "") .. "../mana.json"))
local classes = onrep.classes(file:read("*a"))
file:close()

local Character, Enemy, LifeMana = classes.character, classes.enemy, classes.life_mana
Character.drained, Character.next_action_time = 0, 0

local function length(x, y) return math.sqrt(x * x + y * y) end

function Character:on_spawn()
    if self.is_mine then self:enter("lua") end
end

function Character:on_rep_life(old)
    if 0 < old and old < self.life then self.drained = self.drained + self.life - old end
end

-- Knows no pillar and no wall: there the server corrects it.
function Character:on_step(input)
    local tilt, here = length(input.x, input.y), self.position
    if self.life == 0 or tilt == 0 then return end
    local stride = WALK_SPEED * self.world.tick_seconds / math.max(tilt, STICK_MAX)
    self.position = {here.x + input.x * stride, here.y + input.y * stride, here.z}
    self.facing = math.atan2(input.y, input.x)
end

function Enemy:place() return self:view().position end

-- Where it comes to rest, if it meets nothing.
function LifeMana:place()
    local origin, vector = self.origin, self.initial_vector
    local seconds = vector.z > 0 and MANA_HEIGHT / vector.z or 0
    return onrep.Vec3(origin.x + vector.x * seconds, origin.y + vector.y * seconds, MANA_HEIGHT)
end

local function nearest(me, class)
    local found, least = nil, math.huge
    for _, each in ipairs(me.world:actors(class)) do
        local place = each:place()
        local distance = length(place.x - me.position.x, place.y - me.position.y)
        if each.life > 0 and distance < least then found, least = each, distance end
    end
    return found
end

local function play(me)
    local mana = me.life < FULL_LIFE and me.drained == 0 and nearest(me, LifeMana)
    local target = mana or nearest(me, Enemy)
    if not target then return end
    local goal = target:place()
    local x, y = goal.x - me.position.x, goal.y - me.position.y
    if length(x, y) > NEAR then
        local tilt = STICK_MAX / length(x, y)
        me:give_input({x = math.modf(x * tilt), y = math.modf(y * tilt)})
    elseif me.world.server_time >= me.next_action_time then
        me.next_action_time = me.world.server_time + ACTION_SECONDS
        if mana then
            me:handle_mana(mana)
            me:predict("handled_mana", mana)
        else
            me:attack()
        end
    end
end

local function on_event(event)
    if event.type == "peer_refused" or event.type == "peer_left" then
        io.stderr:write(event.text, "\n")
    end
end

local world = onrep.world(onrep.schema(classes), {mode = "client", on_event = on_event})
local udp = onrep.udp(world, {address = assert(arg[1], "usage: mana_bot.lua HOST:PORT")})
local result = 1
while world.status ~= "closed" do
    udp:wait(0.1)
    udp:receive()
    world:dispatch()
    while world:next_tick() do
        local peer = world.status == "online" and world.local_peer
        local me = peer and peer:find_owned(Character)
        if me then play(me) end
        if me and me.score > 0 and me.drained > 0 then
            print(("score %d, drained %d"):format(me.score, me.drained))
            world:close("done")
            result = 0
        end
    end
    udp:send()
end
os.exit(result)
