--!strict
-- Sharing a list's room, and mirroring it.

local parts = require("../parts")
local ui = require("@std/ui")

local DIRECTIONS = { "LeftToRight", "RightToLeft", "Locale" }

local function sharing(): Entity
	local width = ui.state(7)
	local function strip(contents: Props): Entity
		return ui.Row({
			SizeModeX = "Fixed",
			Size = function(): Vector
				return Vector2.new(220 + 14 * width:get(), 0)
			end,
			SizeModeY = "Fit",
			Spacing = 4,
			contents,
		})
	end

	local wide, tiles = Vector2.new(140, 32), {}
	for index = 1, 9 do
		tiles[index] = parts.block(tostring(index), parts.BLUE)
	end

	return parts.card("Sharing room", {
		ui.Slider({ Steps = 11, Value = width, SizeModeX = "Grow", AccessibleName = "Width" }),
		parts.sample("GrowWeight", {
			strip({
				parts.block("1", parts.BLUE, { SizeModeX = "Grow" }),
				parts.block("2", parts.GREEN, { SizeModeX = "Grow", GrowWeight = 2 }),
				parts.block("3", parts.RED, { SizeModeX = "Grow", GrowWeight = 3 }),
			}),
		}),
		parts.sample("Shrink, from 140 pixels each", {
			strip({
				parts.block("0", parts.BLUE, { Size = wide }),
				parts.block("1", parts.GREEN, { Size = wide, Shrink = 1 }),
				parts.block("2", parts.RED, { Size = wide, Shrink = 2, MinSize = Vector2.new(24, 0) }),
			}),
		}),
		parts.sample("WrapSpacing of 16, with a Spacing of 4", { strip({ Wrap = true, WrapSpacing = 16, tiles }) }),
	})
end

local function margins(): Entity
	local function box(isUsed: boolean): Entity
		return parts.block("", parts.BLUE, {
			Size = Vector2.new(170, 96),
			parts.block(tostring(isUsed), parts.GREEN, { OuterMargin = 16, AlwaysUseMargin = isUsed }),
		})
	end

	local isSafe = ui.state(true)
	local card = parts.card("Margins", {
		parts.sample("AlwaysUseMargin, outside a list", { parts.row({ box(false), box(true) }) }),
		parts.sample(
			"SafeArea, on a screen with a notch",
			{ ui.Toggle({ Text = "Keep the gallery clear", On = isSafe }) }
		),
	})

	local root = game.Overlay:FindFirstChild("Gallery") :: Entity
	isSafe:set(root.SafeArea)
	ui.watch(isSafe, function(isOn: boolean): ()
		root.SafeArea = isOn
	end, card)
	return card
end

local function mirroring(): Entity
	local direction, cells = ui.state(2), {}
	for index = 1, 6 do
		cells[index] = parts.block(tostring(index), parts.GREEN)
	end

	local report = ui.TextLabel({ Name = "Mirrored" })
	local mirrored = ui.Column({
		SizeModeX = "Grow",
		Spacing = 12,
		parts.row({ ui.TextButton({ Text = "First", Style = "Primary" }), ui.TextButton({ Text = "Second" }) }),
		parts.row({ ui.Toggle({ Text = "Music", On = true }), ui.Checkbox({ Text = "Subtitles", On = true }) }),
		ui.Slider({ Steps = 11, Value = 3, SizeModeX = "Grow", AccessibleName = "Amount" }),
		ui.ProgressBar({ Progress = 0.3, SizeModeX = "Grow" }),
		ui.Dropdown({ Options = { "Story", "Normal" }, SelectedIndex = 1, SizeModeX = "Grow" }),
		ui.TextBox({ PlaceholderText = "Your name", SizeModeX = "Grow" }),
		ui.Part({
			SizeModeX = "Grow",
			SizeModeY = "Fit",
			Columns = 4,
			CellSize = Vector2.new(64, 32),
			CellPadding = 4,
			cells,
		}),
		ui.TextLabel({ Text = "Start", TextXAlignment = "Start", SizeModeX = "Grow" }),
		ui.TextLabel({ Text = "End", TextXAlignment = "End", SizeModeX = "Grow" }),
	})
	local card = parts.card("Direction", {
		parts.row({ ui.Dropdown({ Options = DIRECTIONS, SelectedIndex = direction, SizeModeX = "Grow" }), report }),
		mirrored,
	})

	ui.watch(direction, function(index: number): ()
		mirrored.Direction = DIRECTIONS[index] :: any
		report.Text = `IsMirrored: {mirrored.IsMirrored}`
	end, card)
	return card
end

return function(): Entity
	return parts.page({ sharing(), margins(), mirroring() })
end
