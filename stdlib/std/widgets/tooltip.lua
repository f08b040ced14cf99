--!strict
-- A few words about a node, for whoever rests the pointer or the focus on it.

local check = require("../check")
local layer = require("./layer")
local types = require("../types")
local ui = require("../ui")

local GAP = Vector2.new(0, 6)

return function(target: Entity, text: types.Bindable<string>, delay: number?): Entity
	check.type(target, "Entity", "widgets.tooltip")
	check.type(delay, "number?", "the delay of widgets.tooltip")
	if text == nil then
		check.fail("widgets.tooltip expects a text, got nil")
	end

	-- A node is hovered only if it takes pointer input.
	if not target.Focusable then
		target.UIClickable = true
	end

	local showing: thread?, root: Entity? = nil, nil

	local function hide(): ()
		if showing then
			task.cancel(showing)
		end
		if root then
			root:Destroy()
		end
		showing, root = nil, nil
	end

	local function show(): ()
		root = layer.over(target, layer.TOOLTIP, "Tooltip")
		local label = ui.TextLabel({ Name = "Tip", Parent = root, Style = "Tooltip", Popup = true, Text = text })

		-- Place the tooltip every frame, to follow a target that scrolls or moves.
		while true do
			local min, max = layer.bounds(root :: Entity, target)
			label.Visible = label.Text ~= ""
			layer.place(label, min - GAP, max + GAP)
			task.wait()
		end
	end

	local function follow(isWanted: boolean): ()
		hide()
		showing = if isWanted then task.delay(delay or 0.5, show) else nil
	end

	target.Hovered:Connect(follow)
	target.FocusGained:Connect(function(): ()
		follow(Input.Device ~= "Pointer")
	end)

	for _, signal: any in { target.FocusLost, target.Pressed, target.Destroying } do
		signal:Connect(hide)
	end
	return target
end
