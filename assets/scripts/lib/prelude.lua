-- Makes Lua behave as it does within Golly, and returns the function that runs a script.
local core = ...
local raw_xpcall, raw_resume, explain, must_end = xpcall, coroutine.resume, core.explain, core.must_end
local error, ipairs, pairs, select, tostring, type = error, ipairs, pairs, select, tostring, type
local concat, pack, stdout = table.concat, table.pack, io.stdout
local is_windows = core.separator == "\\"

-- Errors reach a script as strings, and one that must end cannot catch them.
local function finish(ok, ...)
    if not ok and must_end() then error(..., 0) end
    return ok, ...
end

function pcall(f, ...) -- luacheck: ignore 121
    return finish(raw_xpcall(f, explain, ...))
end

function xpcall(f, handler, ...) -- luacheck: ignore 121
    return finish(raw_xpcall(f, function(problem) return handler(explain(problem)) end, ...))
end

local function resumed(ok, ...)
    if ok then return ok, ... end
    return finish(ok, explain((...)))
end

function coroutine.resume(...) -- luacheck: ignore 122
    return resumed(raw_resume(...))
end

debug = { -- luacheck: ignore 121
    traceback = function(message, level)
        if message ~= nil and type(message) ~= "string" then return message end
        local trace = core.traceback(level or 1)
        return message and message .. "\n" .. trace or trace
    end,
    getinfo = function(level)
        local frame = core.frame(level)
        return frame
    end,
}
package.loaded.debug = debug

-- The window outlives a script that asks to exit.
function os.exit(status) -- luacheck: ignore 122
    core.quit(status == false and 1 or math.tointeger(status) or 0)
end

-- Lua's own would go on printing to a pipe that has been closed.
local BROKEN_PIPE = 32
function print(...) -- luacheck: ignore 121
    local words = pack(...)
    for i = 1, words.n do words[i] = tostring(words[i]) end
    stdout:write(concat(words, "\t"), "\n")
    if select(3, stdout:flush()) == BROKEN_PIPE and not core.has_display() then core.quit(0) end
end

-- Paths are relative to the script. The working directory is the whole program's, so it stays.
local function located(path)
    return type(path) == "string" and path ~= "" and core.path(path) or path
end

for library, names in pairs {[io] = {"open", "lines", "input", "output"}, [os] = {"remove"}, [_G] = {"dofile", "loadfile"}} do
    for _, name in ipairs(names) do
        local original = library[name]
        library[name] = function(path, ...) return original(located(path), ...) end
    end
end

local rename = os.rename
function os.rename(from, to) -- luacheck: ignore 122
    return rename(located(from), located(to))
end

for library, name in pairs {[io] = "popen", [os] = "execute"} do
    local original = library[name]
    library[name] = function(command, ...)
        if type(command) ~= "string" then return original(command, ...) end
        local folder = core.path(".")
        local change = is_windows and 'cd /d "' .. folder .. '" && ' or "cd '" .. folder:gsub("'", "'\\''") .. "' || exit\n"
        return original(change .. command, ...)
    end
end

local gollys = core.golly_scripts()
local function search_path(folder)
    return folder .. "/?.lua;" .. folder .. "/?/init.lua;"
end

local function within(folder, script, ...)
    local outer_folder, outer_path = core.enter(folder), package.path
    package.path = search_path(folder) .. outer_path
    local _ <close> = setmetatable({}, {__close = function()
        core.enter(outer_folder)
        package.path = outer_path
    end})
    script(...)
end

package.path = (gollys and search_path(gollys) or "") .. package.path
package.preload.hashlife = function() return core.extras end
table.insert(package.searchers, function(name)
    if name == "gplus" then return load(core.gplus, "=gplus") end
    if not gollys and name:find("^[go]plus") then
        return "this part of Golly is not built in: install Golly, or say where it is"
    end
end)

local open = core.golly.open
function core.golly.open(path, ...)
    if type(path) ~= "string" or not (path:lower():find("%.lua$") or path:lower():find("%.py$")) then
        open(path, ...)
    else
        local chunk, folder = core.compile(core.path(path))
        within(folder, chunk)
    end
end

function golly() -- luacheck: ignore 121
    local copy = {}
    for name, f in pairs(core.golly) do copy[name] = f end
    return copy
end

return function(chunk, folder, ...)
    local ok, problem = raw_xpcall(within, function(problem)
        local trace = core.traceback(1)
        return tostring(explain(problem)) .. "\n" .. trace
    end, folder, chunk, ...)
    stdout:flush()
    if not ok then return tostring(explain(problem)) end
end
