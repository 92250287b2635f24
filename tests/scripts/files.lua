-- open, save, load, store, folders, and Lua's own file functions.
local g, say = golly(), require "lib.say"
local temp = g.getdir("temp")
local function write(name, text)
    local file = assert(io.open(temp .. name, "w"))
    file:write(text)
    file:close()
    return temp .. name
end
local function text_of(name)
    local file = assert(io.open(temp .. name))
    local text = file:read("a")
    file:close()
    return (text:gsub("\n", "/"))
end
say.call("getpath of a new board", g.getpath)
say.call("getinfo of a new board", g.getinfo)
g.select {0, 0, 1, 1}
say.edit("open beside the script", g.open, "lib/sample.rle")
print(g.getname(), g.getpath():match("lib.sample.rle$"), g.getinfo():gsub("\n", "/"))
say.call("load", g.load, "lib/sample.rle")
for name, text in ("a.lif=#Life 1.05\n#P -3 5\n.*\n**\n;b.cells=!Name: b\n.O\nOO\n;c.rle=#CXRLE Pos=7,-9 Gen=4\nx = 2, y = 1\n2o!;\z
    d.rle=x = 3, y = 1, rule = //4\nA.C!;e.rle=x = 3, y = 1, rule = B3/S23:T10,10\n3o!;"):gmatch("([%a.]+)=([^;]*);") do
    g.setrule("B3/S23")
    say.call("load " .. name, g.load, write(name, text))
    print(g.getrule())
    say.edit("open " .. name, g.open, temp .. name)
end
say.start("B36/S23", "bo$2bo$3o!")
g.run(8)
for _, format in ipairs {"rle", "rle.gz", "mc", "mc.gz"} do
    g.setalgo("HashLife")
    g.save(temp .. "saved." .. format, format)
    print(g.getname())
    g.new("other")
    say.edit("reopened " .. format, g.open, temp .. "saved." .. format)
end
g.save(temp .. "plain", "rle")
print(text_of("plain"))
g.setoption("savexrle", 0)
g.save(temp .. "bare.rle", "rle")
print(text_of("bare.rle"))
g.store({3, 4, 5, 4}, temp .. "stored.rle")
print(text_of("stored.rle"))
g.setoption("savexrle", 1)
g.store({3, 4, 5, 4}, temp .. "stored.rle")
print(text_of("stored.rle"))
say.call("load what was stored", g.load, temp .. "stored.rle")
say.call("save in no such format", g.save, temp .. "x.png", "png")
say.call("save nowhere", g.save, temp .. "absent/x.rle", "rle")
say.call("store nowhere", g.store, {0, 0}, temp .. "absent/x.rle")
say.call("open nothing", g.open, temp .. "absent.rle")
g.new("outer")
say.edit("open a script", g.open, "lib/inner.lua")
print("outer", io.open("lib/sample.rle") ~= nil, io.lines("lib/sample.rle")(), loadfile("lib/inner.lua") ~= nil)
local names = g.getfiles("lib")
table.sort(names)
print(table.concat(names, ","))
names = g.getfiles(".")
print(names[#names]:sub(-1))
say.call("getfiles of nothing", g.getfiles, "absent")
for _, name in ipairs {"app", "data", "temp", "rules", "files", "download", "home"} do
    say.call("getdir " .. name, function() return g.getdir(name):sub(-1) end)
    say.call("setdir " .. name, function() g.setdir(name, temp) return g.getdir(name) == temp end)
end
say.call("setdir to nothing", g.setdir, "files", temp .. "absent")
write("Drift.rule", "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,2,2\n2,0,0,0,0,0\n")
say.start("Drift", "B!")
say.edit("a rule that the script wrote", g.run, 3)
