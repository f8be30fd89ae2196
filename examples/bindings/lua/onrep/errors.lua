-- Errors and warnings, each with the line of the game that it is about.
local errors = {}

local OWN_FILES = debug.getinfo(1, "S").source:gsub("errors%.lua$", "")

-- Runs a handler. One that ends in a tail call leaves no frame, and is then found in this one.
function errors.call(handler, ...)
    handler(...)
    return handler
end

-- Returns the innermost place that is not the binding's, as "game.lua:12: ".
function errors.position()
    for level = 2, math.huge do
        local frame = debug.getinfo(level, "Slf")
        if not frame then return "" end
        if frame.func == errors.call then
            return errors.position_of(select(2, debug.getlocal(level, 1))) or ""
        end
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
    local failure = {code = code, message = format:format(...), position = errors.position()}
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

-- Reports, once, what is almost surely a mistake but may be meant. Without a position, it takes
-- that of the game's present call.
function errors.warn(position, format, ...)
    local text = (position or errors.position()) .. format:format(...)
    if not reported[text] then errors.report(text) end
    reported[text] = true
end

-- Returns where a function was defined, or nil for any other value.
function errors.position_of(value)
    local source = type(value) == "function" and debug.getinfo(value, "S")
    if not source or source.linedefined <= 0 then return nil end
    return ("%s:%d: "):format(source.short_src, source.linedefined)
end

return errors
