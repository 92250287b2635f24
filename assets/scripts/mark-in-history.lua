-- Marks the live cells of the selection under the History form of the rule, so that their places stay in sight.
local g = golly()
local LIVE, MARKED = 1, 3

local selection = g.getselrect()
if #selection == 0 then g.exit("Select the cells to mark.") end
local name, grid = g.getrule():match("^([^:]*)(.*)$")
if not (name:find("History$") or name:find("Super$")) then
    if g.numstates() > 2 or not pcall(g.setrule, name .. "History" .. grid) then
        g.exit("The rule " .. name .. " has no History form.")
    end
end

local cells, count = g.getcells(selection), 0
for i = 1, #cells - 2, 3 do
    if cells[i + 2] % 2 == LIVE then
        g.setcell(cells[i], cells[i + 1], MARKED)
        count = count + 1
    end
end
g.show(("Marked %d cells."):format(count))
