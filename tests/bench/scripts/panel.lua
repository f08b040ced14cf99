--!strict
-- One of the reload benchmark's 200 scripts: a panel of ten buttons.

local own = 0
local shade = (own + require("./theme")) / 50

local panel = Instance.new("Frame", screen)
panel.Size, panel.Axis = UDim2.fromOffset(120, 400), "Vertical"

for index = 1, 10 do
	local button = Instance.new("TextButton", panel)
	button.Text, button.BackgroundColor3 = `Item {index}`, Color3.new(shade, 0.2, 0.4)

	button.Activated:Connect(function(): ()
		panel.attr.chosen = index
	end)
end
