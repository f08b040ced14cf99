--!strict
-- Pim's stall: what he sells on the left, and what he buys on the right.

local audio = require("../audio")
local bag = require("../rules/bag")
local items = require("../rules/items")
local look = require("./look")
local modal = require("./modal")
local parts = require("./parts")
local sheets = require("../world/sheets")
local trade = require("../rules/trade")
local ui = require("@std/ui")

type Counter = {
	name: string,
	goods: { string },
	priceOf: (item: string) -> string,
	canDeal: (item: string) -> boolean,
	deal: (item: string) -> (),
}

local BUYING: Counter = {
	name = "buy",
	goods = trade.STOCK,
	priceOf = function(item: string): string
		return if trade.isSoldOut(item) then "-" else tostring(items[item].price)
	end,
	canDeal = trade.canBuy,
	deal = trade.buy,
}
local SELLING: Counter = {
	name = "sell",
	goods = trade.WANTED,
	priceOf = function(item: string): string
		return `+{items[item].worth}`
	end,
	canDeal = trade.canSell,
	deal = trade.sell,
}

-- A row that cannot be dealt in is dimmed, not disabled, so that focus stays and its description can be read.
local function newRow(counter: Counter, item: string, choose: (item: string) -> ()): Entity
	local function show(): ()
		choose(item)
	end
	local function owned(): string
		return if bag.count(item) > 0 then `×{bag.count(item)}` else ""
	end
	local function price(): string
		return counter.priceOf(item)
	end

	return ui.TextButton({
		Name = `{counter.name}.{item}`,
		Text = "",
		AccessibleName = Locale.Translate(`item.{item}`),
		Size = Vector2.new(0, 56),
		SizeModeX = "Grow",
		Padding = 4,
		FocusGained = show,
		Hovered = show,
		Activated = function(): ()
			local isAllowed = counter.canDeal(item)
			if isAllowed then
				counter.deal(item)
			end
			audio.play(if isAllowed then "coin" else "deny")
		end,

		ui.Row({
			Size = UDim2.fromScale(1, 1),
			Align = "Center",
			Spacing = 8,
			Opacity = function(): number
				return if counter.canDeal(item) then 1 else 0.45
			end,
			look.icon(items[item].cell, 48),
			look.label("Body", `item.{item}`),
			look.label("Caption", owned, { SizeModeX = "Grow" }),
			look.label("Body", price, { TextColor3 = look.GOLD }),
			look.icon(sheets.COIN, 32),
		}),
	})
end

local function newColumn(counter: Counter, choose: (item: string) -> ()): Entity
	local column = ui.Column({ SizeModeX = "Grow", Spacing = 8, look.label("Caption", `shop.{counter.name}`) })
	for _, item in counter.goods do
		newRow(counter, item, choose).Parent = column
	end

	return column
end

local function build(close: modal.Close): Props
	local chosen = ui.state(trade.STOCK[1])
	local function choose(item: string): ()
		chosen:set(item)
	end

	local buying, selling = newColumn(BUYING, choose), newColumn(SELLING, choose)
	look.button("menu.back", close, { Parent = selling, Size = Vector2.new(0, 56), SizeModeY = "Fixed" })

	return {
		look.panel(920, {
			parts.header("shop.title"),
			ui.Row({ SizeModeX = "Grow", Spacing = 24, buying, selling }),
			parts.details(function(): string
				return chosen:get()
			end),
		}),
	}
end

return function(): ()
	modal.show("Shop", build)
end
