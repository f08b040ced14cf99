--!strict
-- The globals that every script of one side shares. Nothing that is not listed can be reached.

local game = require("./game")
local native = require("./native")
local random = require("./random")
local scheduler = require("./scheduler")
local values = require("./values")

local globals: { [string]: any } = { task = scheduler.task, shared = {}, Random = random }

-- Each file has a `_G` and a `require` of its own.
for _, name in native.standardGlobals do
	-- selene: allow(global_usage)
	local value = if name == "_G" or name == "require" then nil else _G[name]
	globals[name] = if type(value) == "table" and not table.isfrozen(value) then table.freeze(value) else value
end

for _, group in { values, game.globals } do
	for name, value in group do
		globals[name] = value
	end
end

local function join(...: unknown): string
	local words: { any } = table.pack(...)

	for index = 1, select("#", ...) do
		words[index] = tostring(words[index])
	end
	return table.concat(words, " ")
end

function globals.print(...: unknown): ()
	native.log.print(join(...))
end

function globals.warn(...: unknown): ()
	native.log.printWarning(join(...))
end

local epoch = os.time() - (if native.isTesting then 0 else os.clock())
local frame, firstRead, latest = -1, 0, 0

-- In a test it follows the steps, and still moves within one, so that a loop with a time budget ends.
function globals.tick(): number
	if not native.isTesting then
		return epoch + os.clock()
	elseif frame ~= native.realTime() then
		frame, firstRead = native.realTime(), os.clock()
	end

	latest = math.max(latest, frame + os.clock() - firstRead)
	return epoch + latest
end

function globals.pairs(subject: any): (any, any, nil)
	if typeof(subject) == "Attributes" then
		return next, native.copyAttributes(subject), nil
	elseif type(subject) ~= "table" then
		native.raise(`pairs expects a table, got {typeof(subject)}`)
	end

	return next, subject, nil
end

-- selene: allow(incorrect_standard_library_use)
table.freeze(getmetatable("" :: any))
math.randomseed(native.randomSeed)

return globals
