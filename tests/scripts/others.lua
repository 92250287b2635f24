-- The clock, messages, events, errors and what Lua itself offers.
local g, say = golly(), require "lib.say"
print(type(g.os()), math.type(g.millisecs()))
local before = g.millisecs()
g.sleep(20)
print("slept", g.millisecs() - before >= 19)
for _, name in ipairs {"show", "error", "settitle", "doevent", "continue"} do
    say.call(name, g[name], "")
    say.call(name .. " with nothing", g[name])
end
say.call("show a number", g.show, 12)
say.call("check", g.check, false)
say.call("check again", g.check, true)
say.call("getevent", g.getevent)
say.call("getevent no more", g.getevent, false)
for _, event in ipairs {"key z none", "kup z", "mup left", "dance", "key", "click 1"} do
    say.call("doevent " .. event, g.doevent, event)
end
print(type(g.getxy()))
print("each call gives a table of its own", golly() ~= golly())
local ok, message = xpcall(g.setcell, function(text) return "caught " .. type(text) end, 0, 0, 7)
print(ok, message)
print(select(2, coroutine.resume(coroutine.create(function() g.setrule("no/such") end))):find("rule") ~= nil)
print(pcall(error, {}) == false, select("#", pcall(function() return nil, nil end)))
ok, message = pcall(g.exit)
print("exit is an error", ok, type(message))
g.continue(message)
print("and the script may go on", g.getpop())
print(type(debug.traceback()), debug.getinfo(1, "S").what, debug.getinfo(1, "l").currentline, debug.getinfo(50))
print("10" + 1 == 11, 7 // 2, 2 ^ 2)
for i = 1, "2" do print(i) end
