--!strict
-- One paper lantern, made of plates, and how it eases between looks.

local look = require("./look")

local PAPER_DARK, PAPER_LIT = Color3.fromHex("#37306b"), Color3.fromHex("#ff9640")
local RIB_DARK, RIB_LIT = Color3.fromHex("#51498f"), Color3.fromHex("#d9542b")
local CAP = Color3.fromHex("#1b1430")

export type Mood = { isLit: boolean, isInReach: boolean, isHinted: boolean }
export type Lantern = { cell: Entity, show: (mood: Mood, dt: number) -> () }

local function centred(prefab: string, parent: Entity, width: number, height: number, drop: number): Entity
	return look.make(prefab, parent, {
		Position = UDim2.new(0.5, 0, 0.5, drop),
		AnchorPoint = Vector2.new(0.5, 0.5),
		Size = UDim2.fromOffset(width, height),
	})
end

local function plate(parent: Entity, width: number, height: number, drop: number, radius: number): Entity
	local node = centred("Frame", parent, width, height, drop)
	node.BackgroundColor3 = CAP
	node.CornerRadius = radius

	return node
end

-- `halo` is the cell behind it, where its light can spill without covering a neighbour.
return function(cell: Entity, halo: Entity, phase: number): Lantern
	local glow = centred("ImageLabel", halo, 230, 230, 0)
	glow.Image, glow.ImageColor3 = "assets/glow.png", PAPER_LIT

	local ring = plate(cell, 104, 104, 0, 52)
	ring.BackgroundTransparency, ring.BorderColor3, ring.BorderSizePixel = 1, look.INK, 3

	local hanging = look.make("Part", cell, { Size = UDim2.fromScale(1, 1), Pivot = Vector2.new(0.5, 0) })
	local tassel = plate(hanging, 4, 16, 42, 2)
	plate(hanging, 2, 20, -46, 0)

	local paper = plate(hanging, 76, 66, 0, 31)
	local flame = centred("ImageLabel", hanging, 104, 92, 0)
	flame.Image, flame.ImageColor3 = "assets/glow.png", "#fff6c4"

	local ribs = { plate(hanging, 54, 66, 0, 27), plate(hanging, 24, 66, 0, 12) }
	for _, rib in ribs do
		rib.BackgroundTransparency, rib.BorderTransparency = 1, 0.45
	end

	plate(hanging, 34, 8, -33, 3)
	plate(hanging, 34, 8, 33, 3)

	local light, lift = 0, 0

	local function show(mood: Mood, dt: number): ()
		light = look.ease(light, if mood.isLit then 1 else 0, dt)
		lift = look.ease(lift, if mood.isInReach then 1 else 0, dt)

		hanging.Rotation = 2.5 * math.sin(game.Time * 1.3 + phase)
		hanging.Scale = 1 + 0.1 * lift
		paper.BackgroundColor3 = PAPER_DARK:Lerp(PAPER_LIT, light):Lerp(look.INK, 0.12 * lift)
		tassel.BackgroundColor3 = RIB_DARK:Lerp(RIB_LIT, light)
		flame.ImageTransparency = 1 - light * (0.92 + 0.08 * math.sin(game.Time * 7 + phase * 3))
		glow.ImageTransparency = 1 - 0.6 * light

		for _, rib in ribs do
			rib.BorderColor3 = tassel.BackgroundColor3
		end

		ring.Visible = mood.isHinted
		ring.BorderTransparency = 0.3 + 0.3 * math.sin(game.Time * 6)
	end

	return { cell = cell, show = show }
end
