--!strict
-- Each of the standard library's widgets, in three windows.

local ui = require("@std/ui")
local widgets = require("@std/widgets")

type Branch = { Text: string, Children: { Branch | string }? }

local function newList(): Entity
	return widgets.VirtualList({
		Count = 100_000,
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Row = function(index: Readable<number>): Entity
			local row = ui.TextButton({
				Style = "Tab",
				TextXAlignment = "Left",
				Padding = Rect.new(12, 0, 12, 0),
				Text = function(): string
					return `Crate {index:get()}`
				end,
			})

			local function open(): ()
				widgets.toast(`Crate {index:get()} is empty`)
			end
			return widgets.contextMenu(
				row,
				{ { Text = "Open", OnActivated = open }, "-", { Text = "Sell", Disabled = true } }
			)
		end,
	})
end

local function newTree(): Entity
	local weapons: Branch = { Text = "Weapons", Children = { "Sword", "Sling" } }
	local pack: Branch = { Text = "Pack", Children = { weapons, { Text = "Food", Children = { "Bread" } } } }
	local items: { Branch } = { pack, { Text = "Purse" } }

	return widgets.TreeView({
		Items = items,
		Expanded = { [pack] = true, [weapons] = true },
		SizeModeX = "Grow",
		SizeModeY = "Grow",
	})
end

local function newScores(): Entity
	local names, scores = { "Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gus" }, {}
	for index = 1, 100_000 do
		scores[index] = { Name = `{names[index % #names + 1]} {index}`, Score = index * 7919 % 10_000 }
	end

	local columns: { any } = { "Name", { Title = "Score", Width = 90, Align = "End" } }
	return widgets.Table({ Columns = columns, Rows = scores, SizeModeX = "Grow", SizeModeY = "Grow" })
end

local function newPrices(): Entity
	local ore, gems = {}, {}
	for day = 1, 60 do
		ore[day], gems[day] = 40 + 25 * math.sin(day / 7), day + 12 * math.cos(day / 2)
	end

	return widgets.Plot({
		AccessibleName = "Prices",
		Series = { { Name = "Ore", Values = ore }, { Name = "Gems", Values = gems } },
		Size = UDim2.fromOffset(0, 130),
		SizeModeX = "Grow",
	})
end

-- Dropping one gem on another swaps them.
local function newGems(): Entity
	local slots = {}

	for index = 1, 4 do
		local color = ui.state(Color3.fromHSV(index / 4 - 0.2, 0.6, 0.95))
		slots[index] = ui.Frame({
			Name = `Gem{index}`,
			Size = UDim2.fromOffset(52, 52),
			CornerRadius = 12,
			BackgroundColor3 = color,
		})

		widgets.draggable(slots[index], { Payload = { color = color } })
		widgets.dropTarget(slots[index], {
			OnDrop = function(other: { color: State<Vector> }): ()
				local own = color:get()
				color:set(other.color:get())
				other.color:set(own)
			end,
		})
		widgets.tooltip(slots[index], "Drag it, or press Submit on it")
	end
	return ui.Row({ Spacing = 8, slots })
end

local function erase(): ()
	if widgets.confirm({ Title = "Erase the save?", Text = "This cannot be undone.", Confirm = "Erase" }) then
		widgets.toast("Erased")
	end
end

ui.Frame({ ui.anchor("Fill"), Parent = screen, Style = "Backdrop" })

widgets.Window({
	Parent = screen,
	Title = "Lists",
	Position = UDim2.fromOffset(10, 16),
	Size = UDim2.fromOffset(282, 456),
	widgets.Tabs({
		Titles = { "Table", "Tree", "Crates" },
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		newScores(),
		newTree(),
		newList(),
	}),
})

widgets.Window({
	Parent = screen,
	Title = "Choices",
	Position = UDim2.fromOffset(302, 16),
	Size = UDim2.fromOffset(276, 456),
	Closable = true,
	widgets.RadioGroup({ Options = { "Gentle", "Fair", "Cruel" }, Selected = 2 }),
	widgets.NumberField({ Value = 3, Min = 1, Max = 9, Whole = true }),
	newGems(),
	newPrices(),
	ui.TextButton({ Name = "Erase", Text = "Erase the save", Activated = erase }),
})

widgets.Window({
	Parent = screen,
	Title = "Theme",
	Position = UDim2.fromOffset(588, 8),
	Size = UDim2.fromOffset(352, 524),
	widgets.ThemeEditor({ SizeModeX = "Grow" }),
})

widgets.toast("Try a right click on a crate")
