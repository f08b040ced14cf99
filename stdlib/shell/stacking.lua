--!strict
-- The order in which a click finds the nodes and sprites that are under it.

local shell = require("@shell")

local DRAWN = { "UITextSource", "UIImage", "UIToggle", "UISlider", "UIProgressBar", "UIViewport", "UILine" }

local function drawsItself(id: number): boolean
	local components = (shell.Describe(id) :: shell.Description).Components

	for _, name in DRAWN do
		if components[name] then
			return true
		end
	end
	return components.UIFrame == true and shell.Get(id, "BackgroundTransparency") < 1
end

-- Merges two lists that are each topmost first. The UI is on top, but for nodes that draw nothing: a container
-- that fills the window would put the whole world out of reach.
return function(nodes: { number }, sprites: { number }): { number }
	if #sprites == 0 then
		return nodes
	end

	local stack, clear = {}, {}
	for _, id in nodes do
		table.insert(if drawsItself(id) then stack else clear, id)
	end

	table.move(sprites, 1, #sprites, #stack + 1, stack)
	return table.move(clear, 1, #clear, #stack + 1, stack)
end
