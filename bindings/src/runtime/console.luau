--!strict
-- The inspector's console. Its lines share one set of globals.

local errors = require("./errors")
local native = require("./native")
local scheduler = require("./scheduler")
local scripts = require("./scripts")
local show = require("./show")

local NAME = "console"

local unit: scripts.Unit? = nil

local function printResults(thread: thread, succeeded: boolean, ...: any): ()
	if not succeeded then
		return native.log.warn(errors.describe(thread, ...))
	end

	local results = table.pack(...)
	for index = 1, results.n do
		local value = results[index]
		local plain = if typeof(value) == "Attributes" then native.copyAttributes(value) else value
		local _, _, text = native.timed(pcall, show, plain)

		results[index] = text
	end
	if results.n > 0 then
		native.log.print(table.concat(results, ", "))
	end
end

return function(source: string): ()
	-- A line that never ends stops the console's owner, as it would a script's.
	local own = if unit and scheduler.isLive(unit.owner) then unit else scripts.newLoose(NAME)
	unit = own
	native.log.print(`> {source}`)

	local chunk, problem = native.loadSource(NAME, own.globals, `return {source}`)
	if not chunk then
		chunk, problem = native.loadSource(NAME, own.globals, source)
	end

	if chunk then
		scheduler.run(own.owner, printResults, chunk)
	else
		native.log.warn(problem)
	end
end
