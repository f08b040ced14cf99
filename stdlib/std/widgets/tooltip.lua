--!strict
-- A few words about a node, for whoever rests the pointer or the focus on it.

local check = require("../check")
local layer = require("./layer")
local pieces = require("./pieces")
local types = require("../types")
local ui = require("../ui")

local GAP = Vector2.new(0, 6)
local TAG = "std.HasTooltip"

return function(target: Entity, text: types.Bindable<string>, delay: number?): Entity
	check.type(target, "Entity", "widgets.tooltip")
	check.type(delay, "number?", "the delay of widgets.tooltip")
	if text == nil then
		check.fail("widgets.tooltip expects a text, got nil")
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
		task.waitReal(delay or 0.5)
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
		showing = if isWanted then task.spawn(show) else nil
	end

	Tags.Add(target, TAG)
	pieces.listen(target, function(node: Entity): ()
		-- A piece's own tooltip comes before its widget's.
		local function onEntered(isEntered: boolean): ()
			follow(isEntered and (node == target or not Tags.Has(node, TAG)))
		end

		node.Hovered:Connect(onEntered)
		node.FocusGained:Connect(function(): ()
			onEntered(Input.Device ~= "Pointer")
		end)

		node.FocusLost:Connect(hide)
		node.Pressed:Connect(hide)
		node.Destroying:Connect(hide)
	end)
	return target
end
