--!strict
-- Running a command for the author, who is told if it is refused.

local document = require("./document")
local files = require("./files")

return function(command: (...any) -> (), ...: any): ()
	-- What is being typed belongs to the selection as it is now.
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
