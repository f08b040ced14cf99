--!strict
-- The list of every property, under a search box.

local field = require("@self/field")
local shell = require("@shell")
local kit = require("./kit")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local LABEL_WIDTH = 116

local properties = { named = {} :: { [string]: field.Property } }

local ALL: { field.Property } = shell.Properties()
for _, property in ALL do
	properties.named[property.Name] = properties.named[property.Name] or property
end

local function suits(property: field.Property, components: { [string]: boolean }): boolean
	if components.UIRect or components.Body then
		return property.Kind ~= (if components.Body then "Gui" else "Part")
	end
	return properties.named[property.Name] == property
end

-- The properties that match a search. Those of the node's own components come first.
local function find(search: string, components: { [string]: boolean }): { field.Property }
	local own, others, wanted = {}, {}, string.lower((string.gsub(search, "%s", "")))

	for _, property in ALL do
		if
			suits(property, components)
			and string.find(
				string.lower(`{property.Name} {property.Component}`),
				(string.gsub(wanted, "colour", "color")),
				1,
				true
			)
		then
			table.insert(if components[property.Component] then own else others, property)
		end
	end
	return table.move(others, 1, #others, #own + 1, own)
end

-- Builds the panel. `componentsOf` returns the node's components. It is called only when `selected` or
-- the search changes, so that no row moves during an edit.
function properties.panel(
	subject: field.Subject,
	selected: Readable<any>,
	componentsOf: () -> { [string]: boolean },
	props: Props?
): Entity
	local search, found = ui.state(""), ui.state({} :: { field.Property })

	local function newRow(index: Readable<number>): Entity
		return ui.Column({
			Size = UDim2.new(),
			Padding = Rect.new(6, 1, 6, 0),
			ui.each(function(): { field.Property }
				return { found:get()[index:get()] }
			end, function(property: Readable<field.Property>): Entity
				return field.row(subject, property:get(), LABEL_WIDTH)
			end),
		})
	end

	local list = widgets.VirtualList({
		Name = "Properties",
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		RowHeight = kit.ROW + 2,
		Row = newRow,
		Count = function(): number
			return #found:get()
		end,
	})

	local function refresh(): ()
		found:set(find(search:get(), componentsOf()))
	end

	ui.watch(selected, refresh, list)
	ui.watch(search, function(): ()
		list.CanvasPosition = Vector2.zero
		refresh()
	end, list)

	return ui.Column({
		{ SizeModeX = "Grow", SizeModeY = "Grow", Spacing = 6 },
		props,
		ui.TextBox({
			Name = "Search",
			Text = search,
			PlaceholderText = "Search properties",
			Size = UDim2.fromOffset(0, kit.ROW),
			SizeModeX = "Grow",
		}),
		list,
	})
end

return properties
