--!strict
-- The nine dots that pin a node to its parent, and the two switches that stretch it.

local arrange = require("./arrange")
local attempt = require("./attempt")
local commands = require("./commands")
local document = require("./document")
local kit = require("../kit")
local ui = require("@std/ui")

local NAMES =
	{ { "top left", "top", "top right" }, { "left", "centre", "right" }, { "bottom left", "bottom", "bottom right" } }

local pose = ui.computed(function(): arrange.Pose?
	local node = document.selected()[1]
	return node and arrange.pose(node)
end)

local function isStretched(axis: string): boolean
	local current: any = pose:get()
	return current ~= nil and current.size[axis].Scale == 1 and current.modes[if axis == "X" then 1 else 2] == "Fixed"
end

local function isFree(): boolean
	local current = pose:get()
	return current ~= nil and not current.isArranged
end

local function newDot(x: number, y: number): Entity
	local name = `Anchor {NAMES[y * 2 + 1][x * 2 + 1]}`

	local function isLit(): boolean
		local current: any = pose:get()
		return isFree()
			and (isStretched("X") or current.position.X.Scale == x)
			and (isStretched("Y") or current.position.Y.Scale == y)
	end

	return ui.Frame({
		Name = name,
		AccessibleName = name,
		Style = "ListRow",
		UIClickable = true,
		Activated = function(): ()
			attempt(commands.anchor, { x, y })
		end,
		ui.Frame({
			ui.anchor("Center"),
			CornerRadius = 8,
			Size = function(): Vector
				return Vector2.one * if isLit() then 14 else 8
			end,
			BackgroundColor3 = function(): string
				return if isLit() then kit.WARNING else "#69718c"
			end,
		}),
	})
end

local function newStretch(axis: string, text: string): Entity
	return kit.button(text, function(): ()
		local anchor: any = if isStretched(axis) then 0 else "Stretch"
		attempt(commands.anchor, if axis == "X" then { anchor } else { nil, anchor })
	end, {
		Style = function(): string
			return if isStretched(axis) then "SelectedTab" else ""
		end,
	})
end

return function(): Entity
	local dots = {}
	for y = 0, 1, 0.5 do
		for x = 0, 1, 0.5 do
			table.insert(dots, newDot(x, y))
		end
	end

	local function isDisabled(): boolean
		return not isFree()
	end

	return ui.Row({
		SizeModeX = "Grow",
		Spacing = 10,
		ui.Part({
			Style = "Well",
			Disabled = isDisabled,
			SizeModeX = "Fit",
			SizeModeY = "Fit",
			Padding = 3,
			Columns = 3,
			CellSize = Vector2.new(26, 26),
			dots,
		}),
		ui.Column({ Spacing = 6, Visible = isFree, newStretch("X", "Stretch across"), newStretch("Y", "Stretch down") }),
		kit.text("Caption", function(): string
			return if pose:get()
				then "Its parent's list or grid places it. Drag it to change the order."
				else "A root, or a node that is not shown, has no anchor."
		end, { Visible = isDisabled, SizeModeX = "Grow", TextWrapped = true, MaxLines = 0 }),
	})
end
