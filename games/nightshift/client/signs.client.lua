--!strict
-- The lettering in the world: over each gate, on each kiosk, and above each friend.

local look = require("./look")
local model = require("./model")
local rules = require("../rules")
local ui = require("@std/ui")

local function Sign(part: Entity, size: Vector, text: Bindable<string>, color: string): Entity
	return ui.SurfaceGui({
		Parent = part,
		DesignSize = size,
		ui.TextLabel({
			ui.anchor("Fill"),
			SizeModeX = "Fixed",
			SizeModeY = "Fixed",
			Text = text,
			TextSize = 52,
			TextColor3 = color,
			TextXAlignment = "Center",
			TextYAlignment = "Center",
			Bold = true,
		}),
	})
end

local function NameTag(player: Entity): Entity
	local isDown = ui.attribute(player, "isDown")
	return ui.BillboardGui({
		Name = "NameTag",
		Parent = player.Character,
		DesignSize = Vector2.new(220, 30),
		WorldOffset = function(): Vector
			return Vector3.yAxis * (if isDown:get() then 0.1 else 1.2)
		end,
		AlwaysOnTop = true,
		ui.TextLabel({
			ui.anchor("Center"),
			Style = "Body",
			TextColor3 = rules.JACKETS[player.attr.seat],
			Text = function(): string
				return if isDown:get() then "Help me up!" else player.Name
			end,
		}),
	})
end

for _, kiosk in Tags.Find("Kiosk") do
	Sign(kiosk:WaitForChild("Board"), Vector2.new(380, 120), string.upper(kiosk.attr.yard), look.CYAN)
end

for _, gate in Tags.Find("Gate") do
	local isOpen = ui.attribute(gate, "isOpen")
	Sign(gate:WaitForChild("Lintel"), Vector2.new(460, 90), function(): string
		return string.upper(gate.attr.yard) .. (if isOpen:get() then "" else `  ${gate.attr.price}`)
	end, look.AMBER)
end

ui.watch(model.friends, function(friends: { Entity }): ()
	for _, friend in friends do
		if friend.Character and not friend.Character:FindFirstChild("NameTag") then
			NameTag(friend)
		end
	end
end)
