-- Hits the selection with a glider on every lane from each direction, and tabulates what is left.
local g, hashlife = golly(), require "hashlife"

local selection = g.getselrect()
local target = g.getcells(#selection > 0 and selection or g.getrect())
if #target == 0 then g.exit("Draw or select something for the glider to hit.") end
local identity, glider = hashlife.identify(target), g.parse("bo$2bo$3o!")
if identity.since ~= 0 or (identity.kind ~= "still-life" and identity.kind ~= "oscillator") then
    g.exit("The target must be a still life or an oscillator. Identify says: " .. identity.text)
end
if g.numstates() > 2 or hashlife.apgcode(glider) ~= "xq4_153" then
    g.exit("This needs a rule of two states in which the glider flies.")
end

-- Around all its phases.
local left, top, right, bottom = math.maxinteger, math.maxinteger, math.mininteger, math.mininteger
local phases = {}
for phase = 1, identity.period do
    local cells = g.evolve(target, phase - 1)
    phases[phase] = cells
    for i = 1, #cells, 2 do
        left, right = math.min(left, cells[i]), math.max(right, cells[i])
        top, bottom = math.min(top, cells[i + 1]), math.max(bottom, cells[i + 1])
    end
end
local width, height = right - left + 1, bottom - top + 1

local function describe(cells)
    local objects = hashlife.census(cells, 20000)
    if not objects then return "does not settle" end
    local words = {}
    for i, object in ipairs(objects) do
        words[i] = (object.count > 1 and object.count .. " " or "") .. (object.name or object.apgcode)
    end
    return #words == 0 and "nothing" or table.concat(words, ", ")
end

local miss = describe(g.join(target, g.transform(glider, right + 9, bottom + 9)))
local outcomes, by_result, total = {}, {}, 0
for _, way in ipairs {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} do
    for lane = -height - 7, width + 7 do
        -- The glider starts clear of the target, which is at (0, 0), and flies towards it.
        local back = 7 + math.max(0, math.min(lane, height))
        local x, y = lane - back, -back
        x, y = way[1] > 0 and x or width - 1 - x, way[2] > 0 and y or height - 1 - y
        for _, phase in ipairs(phases) do
            local cells = g.join(g.transform(phase, -left, -top), g.transform(glider, x, y, way[1], 0, 0, way[2]))
            local result = describe(cells)
            if not by_result[result] then
                by_result[result] = {result = result, cells = cells, count = 0}
                outcomes[#outcomes + 1] = by_result[result]
            end
            by_result[result].count = by_result[result].count + 1
            total = total + 1
        end
    end
    g.show(("Tried %d collisions"):format(total))
end
table.sort(outcomes, function(a, b) return #a.result < #b.result or #a.result == #b.result and a.result < b.result end)

-- One collision of each kind, from left to right in the order of the table.
g.addlayer()
g.setname("collisions")
local lines, spacing = {}, 3 * (width + height) + 60
for _, outcome in ipairs(outcomes) do
    if outcome.result ~= miss then
        g.putcells(outcome.cells, #lines * spacing, 0)
        lines[#lines + 1] = ("%d. %s (%d ways)"):format(#lines + 1, outcome.result, outcome.count)
    end
end
g.fit()
g.show("")
g.note("What a glider leaves, from left to right on the board:\n\n" .. table.concat(lines, "\n"), false)
