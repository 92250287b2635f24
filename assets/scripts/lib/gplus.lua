-- The core of Golly's gplus package, as its reference describes it, for when no Golly is installed.
local g = golly()
local gp = {
    identity = {1, 0, 0, 1},
    flip = {-1, 0, 0, -1},
    flip_x = {-1, 0, 0, 1},
    flip_y = {1, 0, 0, -1},
    swap_xy = {0, 1, 1, 0},
    swap_xy_flip = {0, -1, -1, 0},
    rcw = {0, -1, 1, 0},
    rccw = {0, 1, -1, 0},
}

function gp.int(x)
    return (x < 0 and math.ceil or math.floor)(x)
end

function gp.round(x)
    return gp.int(x + (x < 0 and -0.5 or 0.5))
end

for name, choose in pairs {min = math.min, max = math.max} do
    gp[name] = function(array)
        local chosen = array[1]
        for i = 2, #array do chosen = choose(chosen, array[i]) end
        return chosen
    end
end

function gp.drawline(x1, y1, x2, y2, state)
    local steps = math.max(math.abs(x2 - x1), math.abs(y2 - y1), 1)
    for step = 0, steps do
        g.setcell(x1 + gp.round((x2 - x1) * step / steps), y1 + gp.round((y2 - y1) * step / steps), state or 1)
    end
end

function gp.getedges(r)
    return r[1], r[2], r[1] + r[3] - 1, r[2] + r[4] - 1
end

function gp.validint(text)
    return text:gsub(",", ""):find("^[+-]?%d+$") ~= nil
end

function gp.getposint()
    local x, y = g.getpos()
    return tonumber(x), tonumber(y)
end

function gp.setposint(x, y)
    g.setpos(tostring(x), tostring(y))
end

function gp.split(text, separator)
    separator = separator or " "
    local parts, from = {}, 1
    while from <= #text do
        local found = separator ~= "" and text:find(separator, from, true) or #text + 1
        parts[#parts + 1] = text:sub(from, found - 1)
        from = found + #separator
    end
    return table.unpack(parts)
end

function gp.equal(a, b)
    for i = 1, math.max(#a, #b) do
        if a[i] ~= b[i] then return false end
    end
    return true
end

-- A transformation is {x, y, matrix}. The result does `first`, and then `second`.
function gp.compose(first, second)
    local x, y, a = table.unpack(first)
    local dx, dy, b = table.unpack(second)
    return {dx + b[1] * x + b[2] * y, dy + b[3] * x + b[4] * y, {
        b[1] * a[1] + b[2] * a[3], b[1] * a[2] + b[2] * a[4],
        b[3] * a[1] + b[4] * a[3], b[3] * a[2] + b[4] * a[4],
    }}
end

function gp.rect(array)
    if #array == 0 then return {empty = true} end
    assert(#array == 4 and array[3] > 0 and array[4] > 0, "expected {x, y, width, height}, or {}")
    local x, y, width, height = table.unpack(array)
    return {
        empty = false,
        x = x, y = y, wd = width, ht = height, width = width, height = height,
        left = x, top = y, right = x + width - 1, bottom = y + height - 1,
        visible = function() return g.visrect {x, y, width, height} end,
    }
end

function gp.getminbox(cells)
    cells = cells.array or cells
    if #cells < 2 then return gp.rect {} end
    local stride = 2 + #cells % 2
    local left, top, right, bottom = cells[1], cells[2], cells[1], cells[2]
    for i = 1, #cells - stride + 1, stride do
        left, right = math.min(left, cells[i]), math.max(right, cells[i])
        top, bottom = math.min(top, cells[i + 1]), math.max(bottom, cells[i + 1])
    end
    return gp.rect {left, top, right - left + 1, bottom - top + 1}
end

local function placing(x, y, matrix)
    return x or 0, y or 0, table.unpack(matrix or gp.identity)
end

-- `a + b` joins two patterns, and `a[n]` is generation n.
local Pattern = {
    __add = function(a, b) return gp.pattern(g.join(a.array, b.array)) end,
    __index = function(a, key)
        if type(key) == "number" then return gp.pattern(g.evolve(a.array, key)) end
    end,
}

function gp.pattern(source, ...)
    local p = {}
    p.array = type(source) == "string" and g.parse(source, placing(...)) or source and (source.array or source) or {}
    function p.t(...) return gp.pattern(g.transform(p.array, placing(...))) end
    function p.put(...) g.putcells(p.array, placing(...)) end
    function p.save(path) g.store(p.array, path) end
    function p.display(title, ...)
        g.new(title or "untitled")
        p.put(...)
        g.fit()
    end
    return setmetatable(p, Pattern)
end

function gp.trace(message)
    if tostring(message):find("GOLLY: ABORT SCRIPT", 1, true) then return message end
    return debug.traceback(tostring(message), 2)
end

local started, saved, order

function gp.timerresetall()
    started, saved, order = {}, {}, {}
end
gp.timerresetall()

function gp.timerstart(name)
    if not started[name] then order[#order + 1] = name end
    started[name] = g.millisecs()
end

function gp.timersave(name)
    saved[name] = started[name] and g.millisecs() - started[name] or 0
    return saved[name]
end

function gp.timervalue(name)
    return saved[name] or 0
end

function gp.timervalueall(places)
    local words = {}
    for i, name in ipairs(order) do
        words[i] = ("%s %." .. (places or 1) .. "fms"):format(name, gp.timervalue(name))
    end
    gp.timerresetall()
    return table.concat(words, " ")
end

return gp
