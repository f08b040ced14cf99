--!strict
-- Small pieces that several screens are made of.

local look = require("./look")
local model = require("./model")
local ui = require("@std/ui")
local words = require("./words")

local SAILOR_CELLS = 4

local parts = {}

function parts.range(count: number): { number }
	local numbers = {}
	for number = 1, count do
		numbers[number] = number
	end
	return numbers
end

-- Builds a child for each number up to a count that may change.
function parts.times(count: () -> number, build: (number) -> Entity): Children
	local numbers = ui.computed(function(): { number }
		return parts.range(count())
	end)

	return ui.each(numbers, function(number: Readable<number>): Entity
		return build(number:get())
	end)
end

-- Shows the one child that a state names, or none.
function parts.switch(name: Readable<string?>, builders: { [string]: () -> Entity }): Children
	local names = ui.computed(function(): { string }
		local chosen = name:get()
		return if chosen then { chosen } else {}
	end)

	return ui.each(names, function(chosen: Readable<string>): Entity
		return builders[chosen:get()]()
	end)
end

-- Gives a new screen's node the focus once it is in place. A pointer has no use for the ring.
function parts.focusFirst(node: Entity): Entity
	task.defer(function(): ()
		if node:IsAlive() and Input.Device ~= "Pointer" then
			node:CaptureFocus()
		end
	end)
	return node
end

function parts.glide(node: Entity, property: string, goal: any, seconds: number): RunningTween
	return Tween.TweenProperty(node, property, goal, seconds):SetTrans("Cubic"):SetEase("Out")
end

function parts.Button(properties: Props): Entity
	return ui.apply(ui.TextButton({ Size = Vector2.new(0, 48), SizeModeX = "Grow" }), properties)
end

function parts.Paragraph(properties: Props): Entity
	return ui.apply(ui.TextLabel({ SizeModeX = "Grow", TextWrapped = true, LineHeight = 1.35 }), properties)
end

function parts.Row(properties: Props): Entity
	return ui.apply(ui.Row({ SizeModeX = "Grow", Align = "Center", Spacing = 12 }), properties)
end

function parts.Setting(caption: string, control: Entity): Entity
	return parts.Row({ MinSize = Vector2.new(0, 42), ui.TextLabel({ Text = caption, SizeModeX = "Grow" }), control })
end

-- A row of buttons, of which the one whose value `current` gives is lit.
function parts.Choice<T>(name: string, values: { T }, texts: { any }, current: () -> T, choose: (T) -> ()): Entity
	local row = ui.Row({ Size = Vector2.new(260, 42), Spacing = 8 })

	for index, value in values do
		ui.TextButton({
			Name = `{name}{index}`,
			Parent = row,
			Size = Vector2.new(0, 42),
			SizeModeX = "Grow",
			Text = texts[index],
			Style = function(): string
				return if current() == value then "Chosen" else "TextButton"
			end,
			Activated = function(): ()
				choose(value)
			end,
		})
	end
	return row
end

function parts.Portrait(seat: number, size: number, properties: Props?): Entity
	return ui.ImageLabel({
		Image = "assets/faces.png",
		Size = Vector2.new(size, size),
		CornerRadius = size / 2,
		BorderColor3 = look.CREAM,
		BorderSizePixel = size / 22,
		Cell = function(): number
			return seat - 1 + (if model.seat(seat).name then SAILOR_CELLS else 0)
		end,
		ImageColor3 = function(): string
			return if model.seat(seat).isAway then "#667788" else "#ffffff"
		end,
		properties,
	})
end

function parts.PlayerName(seat: number, width: number, properties: Props?): Entity
	return ui.TextLabel({
		Name = "PlayerName",
		NoTranslate = true,
		Bold = true,
		MaxSize = Vector2.new(width, 0),
		MaxLines = 1,
		TextOverflow = "Ellipsis",
		Text = function(): string
			return words.player(seat, model.seat(seat).name)
		end,
		properties,
	})
end

-- A socket for each pearl of the goal.
function parts.Pearls(seat: number, size: number): Entity
	local function goal(): number
		return model.table:get().goal
	end

	return ui.Row({
		Spacing = 4,
		parts.times(goal, function(number: number): Entity
			return ui.Frame({
				Size = Vector2.new(size, size),
				CornerRadius = size / 2,
				BackgroundColor3 = look.NAVY,
				BackgroundTransparency = 0.5,
				BorderColor3 = look.MIST,
				BorderSizePixel = 1.5,
				Image = "assets/pearl.png",
				ImageTransparency = function(): number
					return if model.seat(seat).pearls >= number then 0 else 1
				end,
			})
		end),
	})
end

return parts
