-- Levels, saves and recordings.
local game = require("game")
local onrep = require("onrep")

local Chest, Hero, fails, same = game.Chest, game.Hero, game.fails, game.same
local tests = {}

local CAVE = {name = "cave", placements = {{class = Chest, key = 7, fields = {u8 = 3}},
                                           {class = Chest, key = 2 ^ 63}}}

function tests.a_level_places_actors_on_every_machine(m)
    m.server:load_level(CAVE)
    m:run()
    same(m:last(m.client, "level").text, "cave")
    m.client:load_level(CAVE)
    m.server:find_placed(2 ^ 63):destroy()
    m:run()
    local chest = m.client:find_placed(7)
    same({chest.u8, chest.title, chest:get_placed_key(), m.client:get_level_name()},
         {3, "chest", 7, "cave"})
    same({m.client:get_placed_status(2 ^ 63), m.server:spawn(Hero):get_placed_key()}, {"gone"})
    fails("argument", 'no field "u9"', m.server.load_level, m.server,
          {name = "bad", placements = {{class = Chest, key = 1, fields = {u9 = 1}}}})
    m.server:load_level(nil)
    same(m.server:get_level_name(), "")
end

function tests.a_new_server_carries_on_from_a_save(m)
    m.server:load_level(CAVE)
    m.server:find_placed(7).title = "moved"
    m.server:spawn(Hero, {fields = {life = 9}})
    m:run(2)
    local bytes = m.server:save()
    local info, server = onrep.peek_file(bytes), onrep.world(game.schema)
    same({info.kind, info.level, info.tick_rate, onrep.read_schema(info.schema).hash},
         {"save", "cave", 30, game.schema.hash})
    fails("file", "", server.load, server, bytes:sub(1, -2), CAVE)
    fails("argument", "expected a string", server.load, server, nil)
    fails("file", "", onrep.peek_file, "no save")
    fails("role", "", m.client.save, m.client)
    server:load(bytes, CAVE)
    same({server:find_placed(7).title, server:actors(Hero)[1].life}, {"moved", 9})
end

function tests.a_recording_plays_back_and_seeks(m)
    local hero = m.server:spawn(Hero)
    local recording = m.server:start_recording({keyframe_interval = 1})
    m:run(30)
    local header = recording:next_part()
    recording:add_marker("full")
    m:run(30)
    hero.life = 5
    local bytes = header.data .. recording:take()
    m:run(30)
    bytes = bytes .. recording:stop()
    same({header.kind, onrep.peek_file(bytes).kind}, {"header", "recording"})
    fails("state", "stopped", recording.take, recording)

    local viewer, now = onrep.world(game.schema, {mode = "client"}), 0
    local function life_after(frames)
        for _ = 1, frames do
            viewer:set_time(now)
            viewer:dispatch()
            repeat until not viewer:next_tick()
            now = now + 1 / 30
        end
        return viewer:actors(Hero)[1].life
    end
    fails("state", "", viewer.get_playback, viewer)
    viewer:feed(bytes:sub(1, 99))
    viewer:feed(bytes:sub(100))
    viewer:set_playback_speed(4)
    same({life_after(5), life_after(25)}, {100, 5})
    local playback, marker = viewer:get_playback(), viewer:get_markers()[1]
    same({playback.speed, playback.waiting_bytes, marker.text}, {4, 0, "full"})
    viewer:set_playback_speed(0)
    viewer:seek(marker.tick)
    same({life_after(2), viewer:get_playback().tick}, {100, marker.tick})
end

function tests.a_peers_recording_has_only_what_it_sees(m)
    m.server:spawn(Hero):set_override(m.peer, "hide")
    m.server:spawn(Chest)
    local recording = m.server:start_recording({peer = m.peer})
    m:run()
    local viewer = onrep.world(game.schema, {mode = "client"})
    viewer:feed(recording:stop())
    for second = 0, 3 do
        viewer:set_time(second)
        viewer:dispatch()
    end
    same({#viewer:actors(Hero), #viewer:actors(Chest)}, {0, 1})
end

return tests
