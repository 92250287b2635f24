-- Takes each glider in the selection back by some generations, and leaves all else where it is.
local g = golly()

local selection = g.getselrect()
if #selection == 0 then selection = g.getrect() end
if #selection == 0 then g.exit("Select the gliders to rewind.") end
local generations = math.tointeger(tonumber(g.getstring("Rewind by how many generations?", "4", "Rewind gliders")))
if not generations or generations < 0 then g.exit("The generations must be a whole number, 0 or more.") end

local function is_live(state)
    return state == 1 or state % 2 == 1 and (g.getrule():find("History") or g.getrule():find("Super"))
end

-- The live cells of a 7x7 square, of which a lone glider takes only the middle.
local function key_at(x, y, live)
    local key = 0
    for dy = -2, 4 do
        for dx = -2, 4 do key = key << 1 | (live(x + dx, y + dy) and 1 or 0) end
    end
    return key
end

-- The four phases of a glider that flies south-east, each with the corner of its bounds.
local PHASES = {{"bo$2bo$3o!", 0, 0}, {"obo$b2o$bo!", 0, 1}, {"2bo$obo$b2o!", 0, 1}, {"o$b2o$2o!", 1, 1}}
local function glider(age, way)
    local rle, x, y = table.unpack(PHASES[age % 4 + 1])
    return g.parse(rle, way[1] * (x + age // 4), way[2] * (y + age // 4), way[1], 0, 0, way[2])
end

local shapes = {}
for _, way in ipairs {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} do
    for age = 0, 3 do
        local cells, set, left, top = glider(age, way), {}, math.maxinteger, math.maxinteger
        for i = 1, #cells, 2 do
            set[cells[i] .. " " .. cells[i + 1]] = true
            left, top = math.min(left, cells[i]), math.min(top, cells[i + 1])
        end
        shapes[key_at(left, top, function(x, y) return set[x .. " " .. y] end)] =
            {now = g.transform(cells, -left, -top), earlier = g.transform(glider(age - generations, way), -left, -top)}
    end
end

local cells, live = g.getcells(selection), {}
local stride = 2 + #cells % 2
for i = 1, #cells - stride + 1, stride do
    if stride == 2 or is_live(cells[i + 2]) then live[cells[i] .. " " .. cells[i + 1]] = {cells[i], cells[i + 1]} end
end

local found, tried = {}, {}
for _, cell in pairs(live) do
    for x = cell[1] - 2, cell[1] do
        local place = x .. " " .. cell[2]
        local shape = not tried[place] and shapes[key_at(x, cell[2], function(a, b) return live[a .. " " .. b] end)]
        tried[place] = true
        if shape then found[#found + 1] = {shape, x, cell[2]} end
    end
end
if #found == 0 then g.exit("There is no lone glider in the selection.") end

for _, it in ipairs(found) do g.putcells(it[1].now, it[2], it[3], 1, 0, 0, 1, "not") end
for _, it in ipairs(found) do g.putcells(it[1].earlier, it[2], it[3]) end
g.show(("Rewound %d glider%s by %d generations."):format(#found, #found == 1 and "" or "s", generations))
