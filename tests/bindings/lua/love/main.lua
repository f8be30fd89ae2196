-- luacheck: globals love
-- A listen server and a client on loopback, in LÖVE's loop. Once the client has been hurt, the game
-- restarts, which closes its Lua state with the sockets open, and plays again.
local onrep = require("onrep")

local Hero = onrep.class("hero", {
    fields = {{"life", onrep.i32(0, 100), default = 100}},
    rpcs = {{"hurt", "server", {"damage", onrep.i32(0, 50)}}},
})

function Hero:on_hurt(damage) self.life = self.life - damage end

function Hero:on_spawn()
    if self.role == "autonomous" then self:hurt(30) end
end

function Hero:on_rep_life(old)
    print(("life %d -> %d"):format(old, self.life))
    print(select(2, pcall(function() self.life = "full" end)))
    local has_restarted = love.filesystem.getInfo("restarted")
    assert(love.filesystem.write("restarted", ""))
    love.event.quit(has_restarted and 0 or "restart")
end

local sockets

function love.load()
    local schema = onrep.schema(Hero)
    local host, client = onrep.world(schema), onrep.world(schema, {mode = "client"})
    function host.on_event(event)
        if event.type == "peer_joined" then host:spawn(Hero, {owner = event.peer}) end
    end
    local listener = onrep.udp(host)
    sockets = {listener, onrep.udp(client, {port = listener.port})}
end

function love.update()
    for _, udp in ipairs(sockets) do
        udp:receive()
        udp.world:dispatch()
        repeat until not udp.world:next_tick()
        udp:send()
    end
end
