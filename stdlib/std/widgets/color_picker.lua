--!strict
-- A square of shades, a bar of hues, and the colour in hexadecimal.

local color = require("./color")
local pieces = require("./pieces")
local props = require("./props")
local steer = require("./steer")
local types = require("../types")
local ui = require("../ui")

local HUE_STEP, SHADE_STEP = 1 / 72, 1 / 40

local FIELDS = {
	Value = function(value: unknown, what: string): any
		return props.state(Color3.new(1, 1, 1))(if type(value) == "string" then Color3.fromHex(value) else value, what)
	end,
	OnChanged = props.callback,
}

local function newMarker(place: () -> UDim2): Entity
	return ui.Part({
		Position = place,
		AnchorPoint = Vector2.new(0.5, 0.5),
		Size = UDim2.fromOffset(16, 16),
		BorderColor3 = "#10121a",
		BorderSizePixel = 4,
		CornerRadius = 8,
		ui.Part({ ui.anchor("Fill", 1), BorderColor3 = "#ffffff", BorderSizePixel = 2, CornerRadius = 8 }),
	})
end

-- `pick` is given the pointer's place in the node, from 0 to 1 on each axis.
local function followPointer(node: Entity, pick: (share: Vector) -> ()): ()
	local function onPointer(): ()
		if Input.Device == "Pointer" then
			local point, size = node:ToLocal(Input.Pointer), node.AbsoluteSize
			pick(Vector2.new(point.X / size.X, point.Y / size.Y))
		end
	end

	node.Pressed:Connect(onPointer)
	node.DragMoved:Connect(onPointer)
end

local function newShades(hsv: types.State<Vector>, change: (Vector) -> ()): Entity
	local square = ui.Part({
		pieces.PIECE,
		Name = "Shades",
		AccessibleName = "Saturation and brightness",
		UIClickable = true,
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		ui.Frame({
			ui.anchor("Fill", 2),
			BackgroundColor3 = "#ffffff",
			GradientAngle = 0,
			GradientColor3 = function(): Vector
				return Color3.fromHSV(hsv:get().X, 1, 1)
			end,
		}),
		ui.Frame({
			ui.anchor("Fill", 2),
			BackgroundColor3 = "#000000",
			BackgroundTransparency = 1,
			GradientColor3 = "#000000",
			GradientTransparency = 0,
		}),
		newMarker(function(): UDim2
			return UDim2.fromScale(hsv:get().Y, 1 - hsv:get().Z)
		end),
	})

	followPointer(square, function(share: Vector): ()
		change(Vector3.new(hsv:get().X, share.X, 1 - share.Y))
	end)

	steer(square, {
		begin = function(): () -> ()
			local before = hsv:get()
			return function(): ()
				change(before)
			end
		end,
		move = function(step: Vector): ()
			change(hsv:get() + Vector3.new(0, step.X, -step.Y) * SHADE_STEP)
		end,
	})
	return square
end

local function newHues(hsv: types.State<Vector>, change: (Vector) -> ()): Entity
	local function setHue(hue: number): ()
		change(Vector3.new(hue, hsv:get().Y, hsv:get().Z))
	end

	local bar = ui.Part({
		pieces.PIECE,
		Name = "Hues",
		AccessibleName = "Hue",
		UIClickable = true,
		Size = UDim2.fromOffset(0, 20),
		SizeModeX = "Grow",
		Nudged = function(dx: number): ()
			setHue(hsv:get().X + dx * HUE_STEP)
		end,
	})
	bar.NextLeft, bar.NextRight = bar, bar

	for sextant = 0, 5 do
		ui.Frame({
			Parent = bar,
			Position = UDim2.new(sextant / 6, 0, 0, 4),
			Size = UDim2.new(1 / 6, 0, 1, -8),
			BackgroundColor3 = Color3.fromHSV(sextant / 6, 1, 1),
			GradientColor3 = Color3.fromHSV((sextant + 1) / 6, 1, 1),
			GradientAngle = 0,
		})
	end

	newMarker(function(): UDim2
		return UDim2.fromScale(hsv:get().X, 0.5)
	end).Parent = bar

	followPointer(bar, function(share: Vector): ()
		setHue(share.X)
	end)
	return bar
end

return function(given: types.Props?): Entity
	local own, rest, children = props.take(given, "ColorPicker", FIELDS)
	local text = props.textOf(rest)
	local hsv, picked: Vector? = ui.state(Vector3.zero), nil

	local function set(rgb: Vector): ()
		if rgb ~= own.Value:get() then
			own.Value:set(rgb)
			own.OnChanged(rgb)
		end
	end

	local function change(wanted: Vector): ()
		local new = vector.clamp(wanted, Vector3.zero, Vector3.one)
		picked = Color3.fromHSV(new.X, new.Y, new.Z)
		hsv:set(new)
		set(picked :: Vector)
	end

	local hex = ui.TextBox({
		pieces.PIECE,
		text,
		Name = "Hex",
		AccessibleName = "Hexadecimal",
		Size = UDim2.fromScale(0, 1),
		SizeModeX = "Grow",
		Text = function(): string
			return color.toHex(own.Value:get())
		end,
	})

	hex.FocusLost:Connect(function(): ()
		local isColor, typed = pcall(Color3.fromHex, (string.gsub(hex.Text, "%s", "")))
		if isColor and hex.Text ~= color.toHex(own.Value:get()) and not Input.IsHeld("Escape") then
			set(typed)
		end
		if hex:IsAlive() then
			hex.Text = color.toHex(own.Value:get())
		end
	end)

	local picker = ui.Column({
		{ Name = "ColorPicker", Size = UDim2.fromOffset(220, 220), Spacing = 8 },
		rest,
		newShades(hsv, change),
		newHues(hsv, change),
		ui.Row({
			Size = UDim2.fromOffset(0, 32),
			SizeModeX = "Grow",
			Spacing = 8,
			ui.Frame({
				Name = "Swatch",
				Style = "Well",
				Size = UDim2.new(0, 48, 1, 0),
				BackgroundColor3 = own.Value,
				-- A theme may cover the plate with an image.
				ui.Frame({ ui.anchor("Fill", 4), BackgroundColor3 = own.Value }),
			}),
			hex,
		}),
		children,
	})
	pieces.own(picker)

	ui.watch(own.Value, function(rgb: Vector): ()
		if rgb ~= picked then
			picked = nil
			hsv:set(color.toHSV(rgb, hsv:get()))
		end
	end, picker)
	return picker
end
