-- Properties of random screens. Each seed makes the same screen on every run.
local build = require("./build")

local DIRECTIONS = { "PadUp", "PadDown", "PadLeft", "PadRight" }
local BUTTONS = { "TextButton", "TextButton", "Checkbox", "Dropdown", "TextBox", "Slider", "Toggle" }

local function pick(list)
	return list[math.random(#list)]
end

local function fill(parent, depth, controls)
	local arrangement = math.random(4)
	if arrangement == 1 then
		parent.Columns, parent.CellPadding = math.random(4), pick({ 0, 0, 7 })
		parent.CellSize = Vector2.new(math.random(30, 90), math.random(20, 50))
	else
		parent.Axis, parent.Spacing = pick({ "Vertical", "Horizontal" }), pick({ 0, 0, 5, 20 })
		parent.Align = pick({ "Start", "Center", "End" })
		if arrangement == 2 and parent.Axis == "Horizontal" then
			parent.Wrap, parent.SizeModeX = true, "Fixed"
		end
	end

	for _ = 1, math.random(2, if depth == 1 then 6 else 5) do
		if depth < 2 and arrangement ~= 1 and math.random(3) == 1 then
			local group = build.sized(parent, 220, 90, { SizeModeX = "Fit", SizeModeY = "Fit" })
			if math.random(3) == 1 then
				group.SizeModeY, group.CanvasSize = "Fixed", UDim2.new()
			end
			fill(group, depth + 1, controls)
		else
			local size = Vector2.new(math.random(30, 150), math.random(20, 60))
			table.insert(controls, build.new(pick(BUTTONS), parent, { Size = size, Name = `n{#controls}` }))
		end
	end
end

local function newScreen(seed)
	math.randomseed(seed)
	local top, controls = build.sized(nil, 400, 0, { SizeModeX = "Fit", SizeModeY = "Fit" }), {}
	fill(top, 1, controls)
	return top, controls
end

local function isUsable(node)
	local link = node
	while link ~= screen do
		if not (link and link:IsAlive() and link.Visible and not link.Disabled) then
			return false
		end
		link = link.Parent
	end
	return true
end

test.case("a pad alone reaches every control of a random screen", function()
	for seed = 1, 60 do
		local top, controls = newScreen(seed)
		for _, control in controls do
			control.Disabled = math.random(8) == 1
		end

		test.key("PadDown")
		local reached, isReached = { Focus.Current }, {}
		for _, from in reached do
			isReached[from] = true

			-- A slider or toggle keeps two directions, and has the shoulder buttons in their place.
			local keepsAxis = from:HasComponent("UISlider") or from:HasComponent("UIToggle")
			for _, button in if keepsAxis then { "PadL1", "PadR1", table.unpack(DIRECTIONS) } else DIRECTIONS do
				from:CaptureFocus()
				test.key(button)
				if not table.find(reached, Focus.Current) then
					table.insert(reached, Focus.Current)
				end
			end
		end

		for _, control in controls do
			assert(control.Disabled or isReached[control], `seed {seed}: {control.Name} cannot be reached`)
		end
		Focus.Current = nil
		top:Destroy()
	end
end)

test.case("focus never rests on a hidden, disabled or dead node", function()
	local stepsWithFocus = 0

	for seed = 1, 60 do
		local top = newScreen(seed)
		for step = 1, 50 do
			local focused = Focus.Current
			local nodes = top:GetDescendants()
			if #nodes == 0 then
				break
			end

			local node = if focused and math.random(2) == 1 then focused else pick(nodes)
			pick({
				function()
					node.Visible = not node.Visible
				end,
				function()
					node.Parent.Disabled = not node.Parent.Disabled and math.random(3) == 1
				end,
				function()
					node.Modal = not node.Modal
				end,
				function()
					node:Destroy()
				end,
				function()
					node:CaptureFocus()
				end,
				function()
					test.click(math.random(300), math.random(200))
				end,
				function()
					test.key(pick({ "Tab", "Enter", table.unpack(DIRECTIONS) }))
				end,
			})()
			test.key(pick(DIRECTIONS))

			focused = Focus.Current
			assert(focused == nil or isUsable(focused), `seed {seed}, step {step}`)
			stepsWithFocus += if focused then 1 else 0
		end
		top:Destroy()
	end
	assert(stepsWithFocus > 500, `only {stepsWithFocus} steps had focus`)
end)
