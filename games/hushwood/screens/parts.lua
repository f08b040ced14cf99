--!strict
-- Views of the hero's health, coins and items, which more than one screen shows.

local items = require("../rules/items")
local look = require("./look")
local progress = require("../rules/progress")
local remedies = require("../rules/remedies")
local sheets = require("../world/sheets")
local ui = require("@std/ui")

local MOST_HEARTS = 4

local parts = {}

function parts.hearts(): Entity
	local row = ui.Row({ Name = "Hearts", Spacing = -6 })

	for index = 0, MOST_HEARTS - 1 do
		local function cell(): number
			return sheets.EMPTY_HEART + math.clamp(progress.health:get() - 2 * index, 0, 2)
		end

		look.icon(cell, 48, {
			Parent = row,
			Visible = function(): boolean
				return 2 * index < remedies.fullHealth()
			end,
		})
	end

	return row
end

function parts.purse(): Entity
	return ui.Row({
		Align = "Center",
		look.icon(sheets.COIN, 48),
		look.label("Body", progress.coins, { Name = "Coins", TextColor3 = look.GOLD }),
	})
end

-- A screen's heading, with the hearts and the purse beside it.
function parts.header(title: string): Entity
	return ui.Row({
		SizeModeX = "Grow",
		Align = "Center",
		Spacing = 12,
		look.label("Heading", title, { SizeModeX = "Grow" }),
		parts.hearts(),
		parts.purse(),
	})
end

-- The picture, name and description of whichever item `chosen` gives.
function parts.details(chosen: () -> string?): Entity
	local function textOf(prefix: string): () -> string
		return function(): string
			return `{prefix}.{chosen() or "none"}`
		end
	end
	local function cell(): number
		return items[chosen() or "sword"].cell
	end

	return ui.Frame({
		Style = "Well",
		Size = Vector2.new(0, 132),
		SizeModeX = "Grow",
		Axis = "Horizontal",
		Align = "Center",
		Padding = 18,
		Spacing = 18,
		look.icon(cell, 96, {
			Opacity = function(): number
				return if chosen() then 1 else 0
			end,
		}),
		ui.Column({
			SizeModeX = "Grow",
			Spacing = 4,
			look.label("Body", textOf("item"), { Name = "ItemName", TextColor3 = look.GOLD }),
			look.label("Small", textOf("about"), { SizeModeX = "Grow", TextWrapped = true }),
		}),
	})
end

return parts
