--!strict
-- Starts the inspector or the editor. Neither is even compiled until it is wanted.

local host = require("@host")

local inspector: Entity? = nil
local hasEditor = false

host.Changed:Connect(function(): ()
	if host.IsInspecting and not inspector then
		inspector = require("./inspector")()
	elseif inspector and not host.IsInspecting then
		inspector:Destroy()
		inspector = nil
	end

	if host.Showing == "Editor" and not hasEditor then
		hasEditor = true
		require("./editor")()
	end
end)
