-- The core of gplus, which must be alike whether it is Golly's or ours.
local g, say, gp = golly(), require "lib.say", require "gplus"
print(gp.int(2.7), gp.int(-2.7), gp.round(2.5), gp.round(-2.5), gp.round(-2.4), gp.min {3, 1, 2}, gp.max {3, 1, 2})
print(gp.validint("-12"), gp.validint("+1,000"), gp.validint("1.5"), gp.validint(""), gp.validint("-"), gp.validint("1-"))
print(gp.split("click 1  2"))
print(gp.split("a,b,,c", ","))
print(gp.split("a.b", "%."))
print(gp.split(" a "))
print(gp.equal({1, 2}, {1, 2}), gp.equal({1, 2}, {1}), gp.equal({1, 2}, {1, 3}), gp.getedges {1, 2, 3, 4})
gp.setposint(3, -4)
print(gp.getposint())
for _, to in ipairs {{5, 2}, {-2, 5}, {0, 0}, {-4, -2}} do
    g.new("")
    say.edit("drawline", gp.drawline, 0, 0, to[1], to[2], 1)
end
local function rect(r) print(r.empty, r.x, r.y, r.wd, r.ht, r.left, r.top, r.right, r.bottom, r.width, r.height) end
rect(gp.rect {1, 2, 3, 4})
rect(gp.rect {})
rect(gp.getminbox {3, 4, -1, 9})
rect(gp.getminbox {3, 4, 2, -1, 9, 2, 0})
rect(gp.getminbox {})
print(gp.rect {3, -4, 1, 1}.visible())
for _, name in ipairs {"identity", "flip", "flip_x", "flip_y", "swap_xy", "swap_xy_flip", "rcw", "rccw"} do
    print(name, table.concat(gp[name], ","))
end
local composed = gp.compose({1, 2, gp.rcw}, {10, 20, gp.flip_x})
print(composed[1], composed[2], table.concat(composed[3], ","))
local glider = gp.pattern("bo$2bo$3o!")
rect(gp.getminbox(glider))
for label, pattern in ipairs {glider[2], glider.t(5, 6), glider.t(5, 6, gp.rcw), glider + gp.pattern {9, 9}, gp.pattern(),
                              gp.pattern("2o!", 3, 4, gp.swap_xy), gp.pattern(glider), gp.pattern({1, 1}, 2, 2)} do
    print(label, table.concat(pattern.array, ","))
end
g.new("")
say.edit("put", glider.put, 1, 1, gp.flip)
say.edit("put in place", glider.put)
say.edit("display", glider.display, "shown", 2, 0)
print(g.getname())
glider.save(g.getdir("temp") .. "glider.rle")
say.call("save", g.load, g.getdir("temp") .. "glider.rle")
print(select(2, xpcall(error, gp.trace, "oops")):find("oops") ~= nil)
gp.timerstart("t")
gp.timersave("t")
print(gp.timervalue("t") >= 0, gp.timervalueall(0):gsub("%d+", "N"))
gp.timerresetall()
