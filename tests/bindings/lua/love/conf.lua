-- luacheck: globals love

-- With no display and no sound, so that it runs anywhere.
function love.conf(settings)
    for _, name in ipairs({"window", "graphics", "audio", "sound", "joystick"}) do
        settings.modules[name] = false
    end
end

function love.errorhandler(failure)
    io.stderr:write(tostring(failure), "\n")
    os.exit(1)
end
