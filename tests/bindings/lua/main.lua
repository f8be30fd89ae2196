-- Runs the Lua tests, or answers a question that the other languages are asked too.
local ffi = require("ffi")
local game = require("game")

if arg[1] == "hash" then
    print((tostring(game.schema.hash):gsub("ULL", "")))
elseif arg[1] == "layouts" then
    for line in io.lines() do
        local struct, member = line:match("(%S+) (%S+)")
        print(member == "-" and ffi.sizeof(struct) or ffi.offsetof(struct, member))
    end
else
    local passed, failed = 0, 0
    for _, suite in ipairs({"play", "misuse", "mistakes", "classes", "from_json", "files",
                            "hosting"}) do
        for name, test in pairs(require(suite)) do
            -- So that a warning about a right program fails its test.
            require("onrep").warn = error
            local is_ok, why = xpcall(test, function(failure)
                return debug.traceback(tostring(failure))
            end, game.match())
            if is_ok then passed = passed + 1 else failed = failed + 1 end
            if not is_ok then print(("FAILED %s: %s"):format(name, why)) end
        end
    end
    print(passed .. " tests passed")
    -- Closing the state runs every finalizer, which must not crash either.
    os.exit(failed == 0, true)
end
