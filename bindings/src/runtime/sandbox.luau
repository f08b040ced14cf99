--!strict
-- The globals that every script of one side shares. Nothing that is not listed can be reached.

local game = require("./game")
local native = require("./native")
local scheduler = require("./scheduler")
local values = require("./values")

-- stylua: ignore
local STANDARD = {
	"_VERSION", "assert", "error", "gcinfo", "getmetatable", "ipairs", "newproxy", "next", "pcall",
	"rawequal", "rawget", "rawlen", "rawset", "select", "setmetatable", "tonumber", "tostring",
	"type", "typeof", "unpack", "xpcall",
	"bit32", "buffer", "coroutine", "debug", "math", "os", "string", "table", "utf8", "vector",
}

local globals: { [string]: any } = { task = scheduler.task, shared = {} }

for _, name in STANDARD do
	-- selene: allow(global_usage)
	local value = _G[name]
	globals[name] = if type(value) == "table" and not table.isfrozen(value) then table.freeze(value) else value
end

for _, group in { values, game.globals } do
	for name, value in group do
		globals[name] = value
	end
end

function globals.print(...: unknown): ()
	local words: { any } = table.pack(...)

	for index = 1, select("#", ...) do
		words[index] = tostring(words[index])
	end
	native.log.print(table.concat(words, " "))
end

globals.warn = globals.print

function globals.pairs(subject: any): (any, any, nil)
	if typeof(subject) == "Attributes" then
		return next, native.copyAttributes(subject), nil
	elseif type(subject) ~= "table" then
		native.raise(`pairs expects a table, got {typeof(subject)}`)
	end

	return next, subject, nil
end

-- selene: allow(incorrect_standard_library_use)
table.freeze(getmetatable("") :: any)
math.randomseed(native.randomSeed)

return globals
