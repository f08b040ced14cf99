--!strict
-- Runs an editor command, and shows the author its error if it fails.

local document = require("./document")
local files = require("./files")

return function(command: (...any) -> ...any, ...: any): ()
	-- Commit any text being typed first, since it applies to the current selection.
	if files.isTyping() then
		Focus.Current = nil
	end

	if document.problem:get() then
		return files.say("The file cannot be edited until its error is mended")
	end

	local succeeded, problem = pcall(command, ...)
	if not succeeded then
		files.say(problem)
	end
end
