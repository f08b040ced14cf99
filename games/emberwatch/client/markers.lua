--!strict
-- What this client adds to the glade: rings that say where to stand, and campers for the title screen.

local model = require("./model")
local rules = require("../rules")
local ui = require("@std/ui")

local markers = {}

local function newRing(at: Vector, radius: number): Entity
	local ring = Instance.new("Sprite", model.map)
	ring.Image, ring.Position, ring.Size = "assets/ring.png", at, Vector2.one * radius * 2
	ring.Color, ring.ZIndex = "#ffd04a", -1
	return ring
end

local hearthRing = newRing(model.hearth.Position, rules.HEARTH_RADIUS)
local altars = Tags.Find("Altar")

for _, altar in altars do
	local ring = newRing(altar.Position, rules.ALTAR_RADIUS)
	ui.watch(model.phase, function(phase: string): ()
		ring.Visible = phase == "gifts"
	end)
end

local campers = Instance.new("Sprite", World2D)
campers.Position, campers.ZIndex = model.hearth.Position, 1

for slot, place in { Vector2.new(-33, 4), Vector2.new(33, 2), Vector2.new(-23, -21), Vector2.new(24, -22) } do
	local camper = Instance.new("Sprite", campers)
	camper.Image, camper.IdleAnimation = `assets/hero{slot}.aseprite`, "idle"
	camper.Position, camper.FlipX = place, place.X > 0
end

function markers.update(): ()
	local phase, isCarrying = model.phase:get(), false
	for _, hero in model.heroes:get() do
		isCarrying = isCarrying or (model.isMine(hero) and hero.attr.embers > 0)
	end

	campers.Visible = not model.isPlaying:get() and #model.heroes:get() == 0
	hearthRing.Visible = model.isPlaying:get() and (phase == "camp" or isCarrying)
	hearthRing.Transparency = if phase == "camp" then 0.15 + 0.15 * math.sin(game.Time * 4) else 0.7

	if phase == "gifts" then
		for index, altar in altars do
			local bob = math.sin(game.Time * 3 + index) * 2
			Draw.Sprite("assets/icons.png", altar.Position.X, altar.Position.Y + bob - 3, altar.attr.gift - 1, 0, 1.5)
		end
	end
end

return markers
