--!strict
-- The fire's fuel, the hour, and each hero's hearts and gifts.

local gifts = require("../../gifts")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local rules = require("../../rules")
local ui = require("@std/ui")

local CARD_WIDTH = 196

local function Bar(name: string, size: Vector, share: () -> number, color: Bindable<string>): Entity
	return ui.Frame({
		Name = name,
		Style = "Panel",
		Size = size,
		Padding = 5,
		ui.Frame({
			BackgroundColor3 = color,
			CornerRadius = 0,
			Size = function(): UDim2
				return UDim2.fromScale(share(), 1)
			end,
		}),
	})
end

local function Hearts(hero: Entity): Entity
	local hearts, stout = ui.attribute(hero, "hearts"), ui.attribute(hero, "stout")
	local places = ui.computed(function(): { number }
		local list = {}
		for place = 1, rules.BASE_HEARTS + rules.HEARTS_FOR_STOUT * (stout:get() or 0) do
			list[place] = place
		end
		return list
	end)

	return ui.Row({
		SizeModeX = "Grow",
		Wrap = true,
		ui.each(places, function(place: Readable<number>): Entity
			return parts.Icon(function(): number
				return if place:get() <= (hearts:get() or 0) then look.HEART else look.LOST_HEART
			end, 33)
		end),
	})
end

local function Gifts(hero: Entity): Entity
	local icons = {}
	for index, gift in gifts do
		local level = ui.attribute(hero, gift.key)
		icons[index] = parts.Icon(index - 1, 22, {
			Visible = function(): boolean
				return level:get() ~= nil
			end,
		})
	end
	return ui.Row({ Spacing = 4, icons })
end

local function Card(item: Readable<Entity>): Entity
	local hero = item:get()
	local color = look.CLOAKS[hero.attr.slot]
	return parts.Panel(CARD_WIDTH, {
		Name = `Card{hero.attr.slot}`,
		BorderColor3 = color,
		Padding = Rect.new(10, 7, 8, 7),
		ui.Row({
			SizeModeX = "Grow",
			Spacing = 8,
			Align = "Center",
			parts.Label("Body", `P{hero.attr.slot}`, { TextColor3 = color }),
			Hearts(hero),
		}),
		Gifts(hero),
	})
end

-- Odd slots are on the left, and even ones on the right.
local function Cards(corner: Anchor, parity: number): Entity
	local heroes = ui.computed(function(): { Entity }
		local list = {}
		for _, hero in model.heroes:get() do
			if hero:IsAlive() and hero.attr.slot % 2 == parity then
				table.insert(list, hero)
			end
		end
		return list
	end)
	return ui.Row({ ui.anchor(corner, 12), Spacing = 8, ui.each(heroes, Card) })
end

local function hourName(): string
	local hour = model.hour:get()
	return if hour == 0 then "Dusk" else `Hour {hour} of {rules.HOURS}`
end

local function fuelShare(): number
	return model.fuel:get() / rules.MAX_FUEL
end

local function fuelColor(): string
	return if model.fuel:get() <= rules.LOW_FUEL then "#ff3848" else look.FLAME
end

local function bossShare(): number
	return model.bossHealth:get()
end

return function(): Entity
	return ui.Part({
		Name = "Hud",
		ui.anchor("Fill"),
		Cards("TopLeft", 1),
		Cards("TopRight", 0),
		ui.Column({
			ui.anchor("Top", 12),
			Align = "Center",
			ui.Row({
				Align = "Center",
				Spacing = 6,
				parts.Icon(look.FIRE, 33),
				Bar("Fuel", Vector2.new(320, 28), fuelShare, fuelColor),
			}),
			parts.Label("Body", hourName, { Name = "Hour" }),
		}),
		ui.Column({
			ui.anchor("Bottom", 12),
			Align = "Center",
			Visible = function(): boolean
				return bossShare() > 0
			end,
			parts.Label("Body", "The Moth Queen"),
			Bar("Boss", Vector2.new(560, 24), bossShare, "#c070ff"),
		}),
	})
end
