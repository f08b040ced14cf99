--!strict
-- Hovering stays on this client. A click is sent to the server.

local UseSlot = require("./events").UseSlot

for slot, cell in screen:WaitForChild("Hotbar"):GetChildren() do
	cell.UIClickable = true

	cell.Hovered:Connect(function(entered: boolean): ()
		-- nil brings the server's value back.
		(cell :: any).BackgroundTransparency = if entered then 0.1 else nil
	end)

	cell.Activated:Connect(function(): ()
		UseSlot:Push(slot)
	end)
end
