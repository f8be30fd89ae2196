-- Guesses which name a misspelt one stands for.
local spelling = {}

-- In shorter names one letter makes another word, as with x and vx.
local LEAST_LETTERS = 4

local function letters_of(name) return (name:lower():gsub("_", "")) end

-- Whether one letter is wrong, added or missing, or two have changed places.
local function is_one_slip_apart(a, b)
    local i = 1
    while i <= #a and a:byte(i) == b:byte(i) do i = i + 1 end
    return a:sub(i + 1) == b:sub(i + 1) or a:sub(i + 1) == b:sub(i) or a:sub(i) == b:sub(i + 1) or
        (a:sub(i, i + 1) == b:sub(i, i + 1):reverse() and a:sub(i + 2) == b:sub(i + 2))
end

-- Returns the first of `names` that `given` nearly is, whatever its case and underscores, or nil.
function spelling.meant(given, names)
    if type(given) ~= "string" or given:find("^_") then return nil end
    local letters = letters_of(given)
    for _, name in ipairs(names) do
        local wanted = letters_of(name)
        if letters == wanted then return name end
        if #wanted >= LEAST_LETTERS and is_one_slip_apart(letters, wanted) then return name end
    end
    return nil
end

return spelling
