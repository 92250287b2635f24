-- The view, the cursor, options and colours.
local g, say = golly(), require "lib.say"
local function view(label) print(label, g.getmag(), g.getpos()) end
say.start("B3/S23", "!")
g.setview(800, 400)
g.update()
say.call("getview", g.getview)
view("new")
g.setpos("-1,234,567", "1 000 000 000 000 000 000 000")
say.call("getpos", g.getpos, ",")
say.call("setpos with a letter", g.setpos, "1e3", "0")
g.setpos(7, -8)
view("numbers")
g.setmag(9)
view("too close")
g.setmag(-3)
view("far")
g.fit()
view("fit nothing")
for _, corner in ipairs {{0, 0}, {2, 2}, {9, 4}, {-30, 7}, {300, -20}, {5000, 41}, {41, 100000}} do
    say.start("B3/S23", "o!")
    g.setcell(corner[1], corner[2], 1)
    g.fit()
    print("fit", g.getmag(), g.visrect(g.getrect()))
    g.setmag(g.getmag() + 1)
    print("closer", g.visrect(g.getrect()))
end
g.select {100, 200, 11, 5}
g.fitsel()
view("fitsel")
g.setpos("0", "0")
g.setmag(2)
print(g.visrect {-90, -40, 180, 80}, g.visrect {0, 0, 110, 1}, g.visrect {0, -60, 1, 1})
say.call("visrect of nothing", g.visrect, {})
say.call("autoupdate", g.autoupdate, true)
say.call("autoupdate off", g.autoupdate, false)
for _, name in ipairs {"Pick", "Select", "Move", "Zoom In", "Zoom Out", "Draw", "Spray"} do
    say.call("setcursor " .. name, g.setcursor, name)
end
say.call("getcursor", g.getcursor)
for name in ("autofit boldspacing drawingstate hyperspeed maxdelay mindelay opacity restoreview savexrle showallstates showboldlines \z
    showbuttons showeditbar showexact showgrid showhashinfo showicons showlayerbar showoverlay showpopulation showprogress \z
    showscrollbars showstatusbar showtimeline showtoolbar smartscale stacklayers swapcolors switchlayers synccursors syncviews \z
    tilelayers"):gmatch("%a+") do
    local old = g.setoption(name, 0)
    local low = g.setoption(name, 9999)
    print(name, old, low, g.getoption(name))
    g.setoption(name, old)
end
say.call("no such option", g.getoption, "showall")
say.call("nor to set", g.setoption, "showall", 1)
for _, name in ipairs {"border", "paste", "select", "HashLife", "sky"} do
    say.call("setcolor " .. name, function() g.setcolor(name, 1, 2, 3) return g.setcolor(name, 4, 5, 6) end)
    say.call("getcolor " .. name, g.getcolor, name)
end
say.start("//4", "!")
local function colours(label, array)
    say.call(label, function() g.setcolors(array) return g.getcolors() end)
end
colours("each", {0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4})
colours("all live", {-1, 9, 8, 7})
colours("a gradient", {255, 0, 10, 0, 101, 10})
colours("a state too high", {4, 0, 0, 0})
colours("five numbers", {1, 2, 3, 4, 5})
colours("a part too high", {1, 256, 0, 0})
say.call("getcolors of one", g.getcolors, 2)
say.call("getcolors too high", g.getcolors, 4)
g.setcolors {}
print("back to the rule's", g.getcolors(2)[2] ~= 127, #g.getcolors())
