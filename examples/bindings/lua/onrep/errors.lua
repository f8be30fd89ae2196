-- Errors and warnings, each with the line of the game that it is about.
local errors = {}

local OWN_FILES = debug.getinfo(1, "S").source:gsub("errors%.lua$", "")

-- Returns the innermost place that is not the binding's, as "game.lua:12: ".
local function game_position()
    for level = 2, math.huge do
        local frame = debug.getinfo(level, "Sl")
        if not frame then return "" end
        if frame.currentline > 0 and frame.source:sub(1, #OWN_FILES) ~= OWN_FILES then
            return ("%s:%d: "):format(frame.short_src, frame.currentline)
        end
    end
end

local Error = {}

function Error:__tostring() return self.position .. self.message .. (self.traceback or "") end

-- A game often joins what pcall gave it to a text of its own.
function Error.__concat(left, right) return tostring(left) .. tostring(right) end

function errors.fail(code, format, ...)
    local failure = {code = code, message = format:format(...), position = game_position()}
    error(setmetatable(failure, Error))
end

-- For xpcall around the handlers, whose stack is gone by the time that the game gets the error.
function errors.add_traceback(failure)
    if getmetatable(failure) ~= Error then return debug.traceback(failure, 2) end
    failure.traceback = failure.traceback or debug.traceback("", 2)
    return failure
end

function errors.print(text) io.stderr:write("onrep: ", text, "\n") end

errors.report = errors.print

local reported = {}

-- Reports, once, what is almost surely a mistake but may be meant. `culprit` is the value that is
-- to blame, if any: a function's own line says more than that of the call which noticed it.
function errors.warn(culprit, format, ...)
    local source = type(culprit) == "function" and debug.getinfo(culprit, "S")
    local position = source and source.linedefined > 0 and
        ("%s:%d: "):format(source.short_src, source.linedefined) or game_position()
    local text = position .. format:format(...)
    if not reported[text] then errors.report(text) end
    reported[text] = true
end

return errors
