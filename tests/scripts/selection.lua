-- select, clear, shrink, flip, rotate, advance, randfill and the clipboard.
local g, say = golly(), require "lib.say"
local shape = "3o2bo$o4bo$bo3bo2$2o!"
for _, name in ipairs {"cut", "copy", "shrink", "fitsel"} do
    say.start("B3/S23", shape)
    say.edit(name .. " with no selection", g[name])
end
for _, name in ipairs {"clear", "flip", "rotate", "randfill"} do
    say.edit(name .. " with no selection", g[name], 1)
end
say.edit("advance with no selection", g.advance, 0, 1)
for _, rect in ipairs {{0, 0, 3, 2}, {0, 0, 4, 1}, {-3, -2, 6, 3}, {-1, -3, 2, 7}, {-4, -5, 7, 8}, {1, 0, 5, 2}} do
    for direction = 0, 1 do
        say.start("B3/S23", shape, rect)
        say.edit("rotate", g.rotate, direction)
        say.edit("and again", g.rotate, direction)
        say.start("B3/S23", shape, rect)
        say.edit("flip", g.flip, direction)
        say.start("B3/S23", shape, rect)
        say.edit("clear", g.clear, direction)
        say.start("B3/S23", shape, rect)
        say.edit("advance", g.advance, direction, 2)
    end
end
say.start("B3/S23", shape, {20, 20, 2, 2})
say.edit("shrink to nothing", g.shrink)
say.edit("and remove", g.shrink, true)
say.start("B3/S23", shape, {-1, -1, 3, 3})
say.edit("fill", g.randfill, 100)
say.edit("fill by 0", g.randfill, 0)
say.edit("fill by 101", g.randfill, 101)
say.edit("select no height", g.select, {0, 0, 1, 0})
say.start("B3/S23", shape, {-1, -1, 5, 4})
g.copy()
say.call("getclip", g.getclip)
say.call("getclipstr", g.getclipstr)
for _, mode in ipairs {"or", "xor", "and", "copy", "not"} do
    say.start("B3/S23", shape)
    say.edit("paste " .. mode, g.paste, 0, -1, mode)
end
say.start("//4", "AB$CA!", {0, 0, 3, 2})
say.edit("cut states", g.cut)
say.call("getclip", g.getclip)
say.call("getclipstr", g.getclipstr)
for _, mode in ipairs {"or", "xor", "and", "copy"} do
    say.start("//4", "2B.A$CBC!")
    say.edit("paste states " .. mode, g.paste, 0, 0, mode)
end
say.start("B36/S23", "!")
g.setclipstr("x = 2, y = 1, rule = B2/S\n2o!")
say.edit("paste another rule on an empty board", g.paste, 3, 3, "or")
g.setclipstr(".*\n*.*\n")
say.call("getclip of a picture", g.getclip)
g.setclipstr("words, and no pattern")
say.call("getclipstr", g.getclipstr)
say.start("B3/S23:T8,8", "!")
g.setclipstr("x = 3, y = 1\n3o!")
say.edit("paste over an edge", g.paste, 2, 0, "or")
say.edit("paste outside", g.paste, 20, 0, "or")
say.start("B3/S23:T8,4", "3o!", {-4, 0, 8, 1})
say.edit("rotate off the grid", g.rotate, 0)
