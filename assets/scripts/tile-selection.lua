-- Repeats the selection in columns and rows. Its empty borders set the spacing.
local g = golly()

local selection = g.getselrect()
if #selection == 0 then g.exit("Select the tile.") end
local answer = g.getstring("How many columns and rows?", "3 3", "Tile the selection")
local columns, rows = answer:match("^%s*(%d+)[%sx,]+(%d+)%s*$")
columns, rows = math.tointeger(tonumber(columns)), math.tointeger(tonumber(rows))
if not columns or not rows or columns == 0 or rows == 0 then g.exit("Give two whole numbers above 0, such as 3 3.") end

local x, y, width, height = table.unpack(selection)
local tile = g.getcells(selection)
g.select {x, y, columns * width, rows * height}
g.clear(0)
for row = 0, rows - 1 do
    for column = 0, columns - 1 do g.putcells(tile, column * width, row * height) end
end
if not g.visrect(g.getselrect()) then g.fitsel() end
