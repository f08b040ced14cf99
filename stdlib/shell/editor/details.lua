--!strict
-- The property panel: the most used properties first, then a collapsible list of all the rest.

local attempt = require("./attempt")
local commands = require("./commands")
local document = require("./document")
local field = require("../properties/field")
local fields = require("./fields")
local shell = require("@shell")
local kit = require("../kit")
local newAnchors = require("./anchors")
local newLabels = require("./labels")
local newSize = require("./size")
local parts = require("./world3d/parts")
local pickers = require("../properties/pickers")
local posing = require("./posing")
local properties = require("../properties")
local ron = require("./ron")
local scene = require("./scene")
local space3 = require("./world3d/space3")
local ui = require("@std/ui")

local LABEL_WIDTH = 56

-- The properties that lead for a sprite or a joint, by the first of these components that it has.
local LEADS = {
	{ "Joint", { "Other", "Anchor" } },
	{ "Lens2D", { "Position", "Rotation", "Zoom", "Subject", "DesignSize" } },
	{ "Tiles", { "Position", "Rotation", "Scale", "Map", "Level", "Shader" } },
	{ "Emitter", { "Position", "Rotation", "Rate", "Lifetime", "Speed", "Spread", "Color", "Image" } },
	{
		"Transform2D",
		{ "Position", "Rotation", "Scale", "Size", "AnchorPoint", "Color", "Collider", "Image", "SheetSize" },
	},
} :: { { any } }

-- The same for the 3D world, by role, after the kind of entity whose properties they are.
local LEADS_3D: { [string]: { any } } = {
	Part = {
		"Part",
		{ "Position", "Orientation", "Size", "Shape", "Color", "Texture", "Glow", "Anchored", "CanCollide" },
	},
	Group = { "Part", { "Position", "Orientation", "Mesh", "Scale", "Anchored", "CanCollide" } },
	Character = { "Part", { "Position", "Orientation", "Mesh", "Scale", "MaxHealth", "WalkSpeed" } },
	PointLight = { "Part", { "Position", "LightColor", "Intensity", "Range", "Shadows" } },
	SpotLight = {
		"Part",
		{ "Position", "Orientation", "LightColor", "Intensity", "Range", "InnerAngle", "OuterAngle", "Shadows" },
	},
	Camera = { "Part", { "Position", "Orientation", "FieldOfView" } },
	Joint = { "Joint", { "Other", "Anchor", "JointAxis", "UseLimits", "LimitsMin", "LimitsMax" } },
	Emitter = { "Sprite", { "Rate", "Lifetime", "Speed", "Spread", "Color", "Image" } },
}

local SHORT_NAMES = {
	SheetSize = "Sheet",
	AnchorPoint = "Anchor",
	DesignSize = "Design",
	Orientation = "Turn",
	CanCollide = "Collides",
	LightColor = "Color",
	InnerAngle = "Inner",
	OuterAngle = "Outer",
	FieldOfView = "View",
	MaxHealth = "Health",
	WalkSpeed = "Speed",
	JointAxis = "Axis",
	UseLimits = "Limits",
	LimitsMin = "Min",
	LimitsMax = "Max",
}

local function first(): document.Node?
	return document.selected()[1]
end

local function componentsOf(): { [string]: boolean }
	local node = first()
	return if node then document.componentsOf(node) else {}
end

local function describe(): shell.Description?
	local node = first()
	return node and shell.Describe(node.id)
end

-- A file cannot hold a WorldPosition, so this writes the Position that comes to it.
local function updateWorldPosition(change: (Vector) -> Vector): ()
	local changes = {}
	for _, pose in parts.selected:get() do
		changes[pose.node.path] = parts.place(pose, space3.at(pose.own, change(pose.own.Origin)))
	end
	document.change(scene.set(document.text:get(), changes))

	commands.pose(document.selected(), function(pose: posing.Pose): { [string]: any }
		local old = shell.Get(document.nodes:get()[pose.path].id, "WorldPosition")
		return posing.shift(pose, change(old) - old)
	end)
end

-- The scripts that this file gives a node.
-- The Scripts property also lists its prefab's, which come first.
local function ownScripts(node: document.Node): { string }
	local written, paths = ron.field(node.value, "Scripts"), {}
	for index, item in ron.items(written and written.value) do
		paths[index] = ron.unquote(document.text:get(), item.value)
	end
	return paths
end

local subject: field.Subject = {
	ownSource = "File",
	set = commands.set,
	update = function(name: string, change: (any) -> any): ()
		if name == "WorldPosition" then
			return updateWorldPosition(change)
		end

		commands.setEach(name, function(node: document.Node): unknown
			local value, isPart = change(shell.Get(node.id, name)), document.kindOf(node) == "Part"
			return if value
					and isPart
					and properties.of("Part", name).Type == "Vector3"
				then fields.triple(value)
				else value
		end)
	end,
	get = function(name: string): any
		local node = first()
		return node and (if name == "Scripts" then ownScripts(node) else shell.Get(node.id, name))
	end,
	source = function(name: string): string
		local node = first()
		local source = node and shell.Source(node.id, name) or "Default"
		return if node and ron.field(node.value, name) then "File" elseif source == "Script" then "Prefab" else source
	end,
}

local function labelled(text: string, controls: any, isShown: (() -> boolean)?): Entity
	return kit.row({ Visible = isShown, kit.text("Caption", text, { MinSize = Vector2.new(LABEL_WIDTH, 0) }), controls })
end

local function lead(name: string, component: string?): Entity
	return labelled(
		SHORT_NAMES[name] or name,
		field.controls(subject, properties.named[name]),
		component and function(): boolean
			return componentsOf()[component] == true
		end
	)
end

local function newWorldLeads(leads: Readable<{ any }>): Entity
	local kind, rows = if leads:get()[1] == "Joint" or leads:get()[1] == "Part" then leads:get()[1] else "Sprite", {}

	for index, name in leads:get()[2] do
		rows[index] = labelled(SHORT_NAMES[name] or name, field.controls(subject, properties.of(kind, name)))
	end
	return ui.Column({ SizeModeX = "Grow", Spacing = 6, rows })
end

-- A subject that edits only the node's first script, and leaves any others as they are.
local scriptSlot: any = {
	get = function(): string
		return (subject.get("Scripts") or {})[1] or ""
	end,
	set = function(_: string, path: string?): ()
		commands.setEach("Scripts", function(node: document.Node): unknown
			local paths = { path }
			for index, other in ownScripts(node) do
				table.insert(paths, if index > 1 and other ~= path then other else nil)
			end
			return if #paths > 0 then paths else nil
		end)
	end,
}

local function newScriptSlot(): Entity
	local scripts = {}
	for _, path in shell.Files() do
		if string.find(path, "%.client%.luau?$") or string.find(path, "%.server%.luau?$") then
			table.insert(scripts, path)
		end
	end
	return ui.apply(field.dropdown(scriptSlot, "Script", scripts, "None"), { Text = scriptSlot.get })
end

local function newStyleSlot(): Entity
	return ui.apply(field.dropdown(subject, "Style", shell.Styles(), "Its prefab's own"), {
		Text = function(): string
			return subject.get("Style") or ""
		end,
	})
end

local function newCells(): Children
	local cell = ui.computed(function(): number
		return subject.get("Cell") or 0
	end)

	return ui.each(function(): { string }
		local image, sheet = subject.get("Image"), subject.get("SheetSize")
		local components = componentsOf()
		local hasCell = components.UIImage or components.Sheet and not (components.Tiles or components.Emitter)

		return if hasCell and image ~= "0" and sheet.X * sheet.Y > 1 then { `{sheet} {image}` } else {}
	end, function(): Entity
		return pickers.cells(subject.get("Image"), subject.get("SheetSize"), cell, function(picked: number): ()
			attempt(commands.set, "Cell", picked)
		end)
	end)
end

-- `revision` changes with the game's files.
return function(revision: Readable<number>): Entity
	local showsAll = ui.state(false)

	local function remade(build: () -> Entity): Children
		return ui.each(function(): { number }
			return { revision:get() }
		end, build)
	end

	-- Which node is shown. A path alone will not do, since one of another kind may come to have it.
	local shown = ui.computed(function(): string?
		local node, description = first(), describe()
		return node and description and `{node.path} {description.Kind} {description.Prefab}`
	end)

	local function hasSelection(): boolean
		return shown:get() ~= nil
	end

	local worldLeads = ui.computed(function(): { any }?
		local node, components = first(), componentsOf()
		local role = node and parts.roleOf(node)
		if role then
			return LEADS_3D[role] or LEADS_3D.Part
		end

		for _, leads in LEADS do
			if components[leads[1]] then
				return leads
			end
		end
		return nil
	end)

	local function isNode(): boolean
		return worldLeads:get() == nil
	end

	local leading = ui.Column({
		SizeModeX = "Grow",
		Spacing = 6,
		ui.Column({
			SizeModeX = "Grow",
			Spacing = 6,
			Visible = isNode,
			newAnchors(),
			lead("Position"),
			labelled("Size", newSize()),
			labelled("Style", remade(newStyleSlot)),
		}),
		labelled("Script", remade(newScriptSlot)),
		lead("Name"),
		lead("Text", "UITextSource"),
		lead("Image", "UIImage"),
		lead("SheetSize", "UIImage"),
		lead("Camera", "UIViewport"),
		-- These give up their room to the full list, which has them too.
		ui.each(function(): { { any } }
			return if showsAll:get() then {} else { worldLeads:get() } :: any
		end, newWorldLeads),
		newCells(),
	})

	return ui.Column({
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Spacing = 8,
		kit.text("Caption", function(): string
			local node, count = first(), #document.selection:get()
			local prefab = node and ron.field(node.value, "Prefab")

			if count ~= 1 then
				return if node
					then `{count} nodes, showing {node.name}`
					else "Select a node, or drag one in from the palette."
			end
			return if prefab then ron.unquote(document.text:get(), prefab.value) else "Part"
		end, { SizeModeX = "Grow" }),
		ui.apply(leading, {
			Visible = hasSelection,
		}),
		newLabels({
			Visible = function(): boolean
				return hasSelection() and not showsAll:get()
			end,
		}),
		kit.button("All properties", function(): ()
			showsAll:set(not showsAll:get())
		end, {
			SizeModeX = "Grow",
			Visible = hasSelection,
			Style = function(): string
				return if showsAll:get() then "SelectedTab" else ""
			end,
		}),
		properties.panel(subject, shown, describe, {
			Visible = function(): boolean
				return hasSelection() and (showsAll:get() or componentsOf().Body == true)
			end,
		}),
	})
end
