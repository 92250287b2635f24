-- Runs each of Golly's own scripts that needs no overlay, playing the user's part, and prints what it leaves.
-- The milliseconds that each takes go to standard error, for the benchmark.
local g, real_golly = golly(), golly
local ESCAPE = "GOLLY: ABORT SCRIPT"
local temp, case, said = g.getdir("temp"), nil, nil

-- Each of the user's actions is an event, or a place that the pointer moves to. Esc comes after the last, and any idle polls.
local user = setmetatable({}, {__index = g})
function user.getstring() return table.remove(case.answers, 1) end
function user.savedialog() return temp .. "made.gif" end
function user.getdir(name) return (name == "data" or name == "rules") and temp or g.getdir(name) end
function user.getxy() return case.pointer or "" end
function user.show(text) said = text:find("%w") and text or said end
function user.exit(text) said = text or said error(ESCAPE, 0) end
function user.continue(problem) assert(problem:find(ESCAPE), problem) end
user.note, user.warn, user.error = user.show, user.show, user.show
function user.getevent(listens)
    if listens == false then return "" end
    local action = table.remove(case.actions or {}, 1)
    if not action then
        case.polls = (case.polls or 0) - 1
        return case.polls >= 0 and "" or error(ESCAPE, 0)
    end
    if action:find("^[-%d]") then case.pointer, action = action, "" end
    return action
end
function user.update()
    case.updates = case.updates and case.updates - 1
    if case.updates == 0 then error(ESCAPE, 0) end
end
function user.getfiles(folder)
    local names = g.getfiles(folder)
    table.sort(names)
    return names
end
function user.open(path)
    g.open(path)
    print("", g.getname(), g.getpop())
end

local function digest(numbers)
    local sum = 0
    for i = 1, #numbers do sum = (sum * 48271 + numbers[i]) % 2147483647 end
    return sum
end

local ACORN, GLIDER = "bo$3bo$2o2b3o!", "bo$2bo$3o!"
local CASES = {
    {"bricklayer"}, {"gun-demo"}, {"p1100-MWSS-gun"}, {"pd-glider"}, {"life-integer-gun30"},
    {"../../Patterns/Life/Oscillators/p59-glider-loop"}, {"../../Patterns/Life-Like/alt-wicks"},
    {"density", ACORN},
    {"draw-lines", "!", actions = {"click 0 0 left none", "9 3", "40 -7", "click 30 11 left none", "5 25"}},
    {"envelope", ACORN, updates = 300},
    {"flood-fill", "200o150$200o!", rule = "B3/S23:P420,320", actions = {"key q none", "click 9 9 left none"}},
    {"giffer", ACORN, selection = {-20, -20, 60, 50}, answers = {"30 5"}},
    {"goto", ACORN, answers = {"5,206"}},
    {"goto", ACORN, answers = {"1000000"}},
    {"heisenburp", actions = {"key return none"}, polls = 600},
    {"invert", ACORN, selection = {-100, -100, 400, 300}},
    {"make-torus", ACORN, selection = {-1, -1, 6, 5}},
    {"metafier", "o!", selection = {0, 0, 2, 1}},
    {"move-object", GLIDER, actions = {"click 1 0 left none", "8 9", "key x none", "key > none", "20 9", "mup left"}},
    {"move-selection", ACORN, selection = {0, 0, 4, 3},
     actions = {"click 1 1 left none", "8 9", "key y none", "key < none", "20 9", "click 20 9 left none"}},
    {"oscar", GLIDER}, {"oscar", "2bo4bo$2ob4ob2o$2bo4bo!"}, {"oscar", "3o$o$obo!", rule = "B3/S23:T40,30"},
    {"oscar", "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!", rule = "B3/S23:P80,60"},
    {"shift", ACORN, selection = {0, 0, 4, 3}, answers = {"100 -50 xor"}},
    {"slide-show", actions = {"key space none", "key space none", "key space none", "key space none"}},
    {"tile", GLIDER, selection = {-50, -50, 300, 200}},
    {"tile-with-clip", "!", selection = {0, 0, 300, 200}, clipboard = "x = 5, y = 4\nbo$2bo$3o!"},
    {"toChangeState", "ABC$CBA!", rule = "LifeHistory", actions = {"click 1 0 left none"}},
    {"toLife", "ABC$DEF!", rule = "LifeHistory"},
    {"toLifeHistory", ACORN},
    {"../../Rules/TreeGenerators/RuleTreeGen"},
}

g.setdir("rules", temp)
g.setview(800, 600)
for _, each in ipairs(CASES) do
    case, said = each, nil
    while g.numlayers() > 1 do g.dellayer() end
    g.new("untitled")
    g.setalgo("QuickLife")
    g.setrule(case.rule or "B3/S23")
    g.putcells(g.parse(case[2] or "!"))
    g.select(case.selection or {})
    g.setoption("drawingstate", 1)
    if case.clipboard then g.setclipstr(case.clipboard) end

    golly = function() return user end -- luacheck: ignore 121
    local began = g.millisecs()
    local ok, problem = pcall(dofile, g.getdir("app") .. "Scripts/Lua/" .. case[1] .. ".lua")
    io.stderr:write(("%s %.2f ms\n"):format(case[1]:match("[^/]*$"), g.millisecs() - began))
    golly = real_golly -- luacheck: ignore 121
    assert(ok or problem:find(ESCAPE), problem)

    print(case[1], (said or ""):gsub("/%S+/", ""):match("[^\n]*"))
    for layer = 0, g.numlayers() - 1 do
        g.setlayer(layer)
        print("", g.getname(), g.getrule(), g.getgen(), g.getpop(), table.concat(g.getselrect(), ","), digest(g.getcells(g.getrect())))
    end
end
local gif = assert(io.open(temp .. "made.gif", "rb")):read("a")
print("made.gif", #gif, digest {gif:byte(1, -1)})
