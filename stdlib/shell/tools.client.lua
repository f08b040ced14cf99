--!strict
-- Starts the inspector or the editor. Neither is even compiled until it is wanted.

local shell = require("@shell")

local inspector: Entity? = nil
local hasEditor = false

shell.Changed:Connect(function(): ()
	if shell.IsInspecting and not inspector then
		inspector = require("./inspector")()
	elseif inspector and not shell.IsInspecting then
		inspector:Destroy()
		inspector = nil
	end

	if shell.Showing == "Editor" and not hasEditor then
		hasEditor = true
		require("./editor")()
	end
end)
