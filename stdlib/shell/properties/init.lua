--!strict
-- The list of every property, under a search box.

local field = require("@self/field")
local shell = require("@shell")
local kit = require("./kit")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local LABEL_WIDTH = 116

-- The components that only some entities of their kind have any use for.
local SPECIAL = {
	Tiles = true,
	Emitter = true,
	Lens2D = true,
	UIViewport = true,
	Light = true,
	Model = true,
	Aim = true,
	Lens = true,
	Humanoid = true,
	Climate = true,
}
-- Those of them that a built-in prefab can take, before it has them.
local BY_PREFAB: { [string]: string } = { Character = "Model", Camera = "Aim", World = "Climate" }
local OF_POSE = { Position = true, Orientation = true }
local OF_WORLD_2D = { Layer = true, Climate2D = true }
local OF_CAMERA_2D = { Transform2D = true, Lens2D = true, SpriteShader = true }

local properties = {
	-- By name. Of those that share one, this has the UI's.
	named = {} :: { [string]: field.Property },
}

local ALL: { field.Property } = shell.Properties()
local byKind: { [string]: field.Property } = {}

for _, property in ALL do
	properties.named[property.Name] = properties.named[property.Name] or property
	byKind[`{property.Kind} {property.Name}`] = property
end

-- What a name means on one kind of entity.
function properties.of(kind: string, name: string): field.Property
	return byKind[`{kind} {name}`] or properties.named[name]
end

local function suits(property: field.Property, entity: shell.Description): boolean
	local kind, component = property.Kind, property.Component

	if not kind then
		return true
	elseif entity.Kind == "Undecided" then
		return (kind == "Gui" or kind == "Part")
			and properties.named[property.Name] == property
			and not SPECIAL[component]
	elseif kind ~= entity.Kind then
		return false
	elseif entity.Prefab == "World2D" then
		return OF_WORLD_2D[component] == true
	elseif entity.Components.Light then
		return component == "Light" or component == "BoneLink" or OF_POSE[property.Name] == true
	elseif BY_PREFAB[entity.Prefab or ""] == component then
		return true
	elseif entity.Components.Lens2D then
		return OF_CAMERA_2D[component] == true
	end
	return entity.Components[component] or not (SPECIAL[component] or component == "Climate2D")
end

-- The properties that match a search. Those of the node's own components come first.
local function find(search: string, entity: shell.Description): { field.Property }
	local own, others, wanted = {}, {}, string.lower((string.gsub(search, "%s", "")))

	for _, property in ALL do
		if
			suits(property, entity)
			and string.find(
				string.lower(`{property.Name} {property.Component}`),
				(string.gsub(wanted, "colour", "color")),
				1,
				true
			)
		then
			table.insert(if entity.Components[property.Component] then own else others, property)
		end
	end
	return table.move(others, 1, #others, #own + 1, own)
end

-- Builds the panel. `describe` returns what the node is. It is called only when `selected` or
-- the search changes, so that no row moves during an edit.
function properties.panel(
	subject: field.Subject,
	selected: Readable<any>,
	describe: () -> shell.Description?,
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
		local entity = describe()
		found:set(if entity then find(search:get(), entity) else found:get())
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
