--!strict
-- The shop's panel is ordinary UI, under a SurfaceGui.

local ui = require("@std/ui")
local wares = require("./wares")

local coins = ui.attribute(Players.LocalPlayer, "coins")
local buttons = {}

for index, ware in wares.hats do
	buttons[index] = ui.TextButton({
		Name = ware.name,
		Text = `{ware.name}: {ware.price}`,
		TextSize = 22,
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Disabled = function(): boolean
			return coins:get() < ware.price
		end,
		Activated = function(): ()
			wares.Buy:Push(index)
		end,
	})
end

ui.SurfaceGui({
	Parent = World:FindFirstChild("Wall"),
	DesignSize = Vector2.new(400, 300),
	WorldSize = Vector2.new(4, 3),
	ui.Frame({
		ui.anchor("Fill"),
		Style = "Panel",
		Axis = "Vertical",
		Spacing = 10,
		ui.TextLabel({
			TextSize = 30,
			Bold = true,
			Text = function(): string
				return `Hats: you have {coins:get()}`
			end,
		}),
		buttons,
	}),
})
