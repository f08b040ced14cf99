--!strict
-- Where foes and friends are, with straight ahead at the top. It is plain UI, since a Viewport would draw the whole
-- yard a second time.

local look = require("../look")
local model = require("../model")
local rules = require("../../rules")
local ui = require("@std/ui")

local RADIUS, BLIP_SIZE = 54, 7
-- Anything farther than this many metres is shown on the rim.
local RANGE = 20

local radar = { WIDTH = 2 * RADIUS }
local dish: Entity? = nil

local function Blip(parent: Entity?): Entity
	return ui.Frame({
		ui.anchor("Center"),
		Parent = parent,
		Size = Vector2.one * BLIP_SIZE,
		CornerRadius = BLIP_SIZE,
		BackgroundColor3 = look.PAPER,
	})
end

function radar.build(): Entity
	dish = ui.Part({ ui.anchor("Fill"), Name = "Blips" })
	return ui.Frame({
		ui.anchor("TopLeft", 20),
		Style = "Panel",
		Size = Vector2.one * radar.WIDTH,
		CornerRadius = RADIUS,
		BackgroundTransparency = 0.3,
		Blip(),
		dish,
	})
end

local function offsetOf(way: Vector): Vector
	local yaw = math.rad(World.Camera.Orientation.Y)
	local sine, cosine = math.sin(yaw), math.cos(yaw)
	local turned = Vector2.new(way.X * cosine - way.Z * sine, way.X * sine + way.Z * cosine)
	return turned / math.max(RANGE, turned.Magnitude) * (RADIUS - BLIP_SIZE)
end

function radar.update(): ()
	local own = Players.LocalPlayer.Character
	if not own or not dish or not dish:IsAlive() then
		return
	end

	local blips, used = dish:GetChildren(), 0
	local function show(character: Entity, color: string): ()
		used += 1
		local blip = blips[used] or Blip(dish)
		blip.Offset, blip.BackgroundColor3 = offsetOf(character.DrawnPosition - own.DrawnPosition), color
	end

	for _, foe in Tags.Find("Foe") do
		show(foe, look.RED)
	end
	for _, friend in model.friends:get() do
		show(friend.Character :: Entity, rules.JACKETS[friend.attr.seat])
	end
	for index = used + 1, #blips do
		blips[index]:Destroy()
	end
end

return radar
