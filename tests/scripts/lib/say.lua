-- Prints what a script sees, alike in Golly and here.
local g = golly()
local say = {}

local function spelled(value)
    if type(value) ~= "table" then return tostring(value) end
    return "{" .. table.concat(value, ",") .. "}"
end

-- Calls a function, and prints its results. The words of a refusal differ, so they are left out.
function say.call(label, f, ...)
    local results = table.pack(pcall(f, ...))
    if not results[1] then
        g.continue("")
        return print(label, "refused", type(results[2]))
    end
    local words = {label}
    for i = 2, results.n do words[i] = spelled(results[i]) end
    print(table.concat(words, "\t"))
end

function say.board(label)
    print(label, g.getrule(), "gen " .. g.getgen(), "pop " .. g.getpop(), "selection " .. spelled(g.getselrect()),
          spelled(g.getcells(g.getrect())))
end

-- Calls a function, and prints the board that it leaves.
function say.edit(label, f, ...)
    if not pcall(f, ...) then
        g.continue("")
        label = label .. " is refused"
    end
    say.board(label)
end

function say.start(rule, rle, selection)
    g.new("case")
    g.setrule(rule)
    g.putcells(g.parse(rle))
    g.select(selection or {})
end

return say
