--!strict
-- A shopping list. Handlers change only states, and the screen follows.

local ui = require("@std/ui")

type Item = { name: string, isBought: State<boolean> }

local function newItem(name: string, isBought: boolean): Item
	return { name = name, isBought = ui.state(isBought) }
end

local kept = persist("list", {
	items = ui.state({ newItem("Rope", true), newItem("Lamp oil", false), newItem("Bread", false) }),
	draft = ui.state(""),
})
local items, draft = kept.items, kept.draft

local left = ui.computed(function(): number
	local count = 0
	for _, item in items:get() do
		count += if item.isBought:get() then 0 else 1
	end
	return count
end)

local function change(edit: ({ Item }) -> ...any): ()
	local copy = table.clone(items:get())
	edit(copy)
	items:set(copy)
end

local function add(): ()
	if draft:get() ~= "" then
		change(function(list: { Item }): ()
			table.insert(list, 1, newItem(draft:get(), false))
		end)
		draft:set("")
	end
end

local function newRow(item: Readable<Item>, index: Readable<number>): Entity
	return ui.Row({
		SizeModeX = "Grow",
		Justify = "SpaceBetween",
		ui.Checkbox({
			Text = item:get().name,
			NoTranslate = true,
			On = item:get().isBought,
			Strikethrough = item:get().isBought,
		}),
		ui.TextButton({
			Text = "Remove",
			Style = "Tab",
			Activated = function(): ()
				change(function(list: { Item }): ()
					table.remove(list, index:get())
				end)
			end,
		}),
	})
end

ui.Frame({
	ui.anchor("Fill"),
	Parent = screen,
	Style = "Backdrop",
	ui.Column({
		ui.anchor("Center"),
		Style = "Panel",
		Spacing = 12,
		ui.TextLabel({
			Name = "Summary",
			Style = "Heading",
			Text = function(): string
				return if left:get() == 0 then "All done" else `{left:get()} to buy`
			end,
		}),
		ui.Row({
			Spacing = 8,
			ui.TextBox({
				Text = draft,
				PlaceholderText = "Something else",
				FocusLost = function(isSubmitted: boolean): ()
					if isSubmitted then
						add()
					end
				end,
			}),
			ui.TextButton({ Name = "Add", Text = "Add", Style = "Primary", Activated = add }),
		}),
		ui.each(items, newRow),
	}),
})
