--!strict
-- The property panel: the most used properties first, then a collapsible list of all the rest.

local attempt = require("./attempt")
local commands = require("./commands")
local document = require("./document")
local field = require("../properties/field")
local shell = require("@shell")
local kit = require("../kit")
local newAnchors = require("./anchors")
local newLabels = require("./labels")
local newSize = require("./size")
local pickers = require("../properties/pickers")
local properties = require("../properties")
local ron = require("./ron")
local ui = require("@std/ui")

local LABEL_WIDTH = 56

local function first(): document.Node?
	return document.selected()[1]
end

local function componentsOf(): { [string]: boolean }
	local node = first()
	return if node then document.componentsOf(node) else {}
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
		commands.setEach(name, function(node: document.Node): unknown
			return (change(shell.Get(node.id, name)))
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
		if name == "SheetSize" then "Sheet" else name,
		field.controls(subject, properties.named[name]),
		component and function(): boolean
			return componentsOf()[component] == true
		end
	)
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
		return if componentsOf().UIImage and image ~= "0" and sheet.X * sheet.Y > 1 then { `{sheet} {image}` } else {}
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

	local firstPath = ui.computed(function(): string?
		return document.selection:get()[1]
	end)

	local function hasSelection(): boolean
		return firstPath:get() ~= nil
	end

	-- Whether the selection is a UI node. A 3D part shows only the full property list.
	local function isFlat(): boolean
		return hasSelection() and not componentsOf().Body
	end

	local leading = ui.Column({
		SizeModeX = "Grow",
		Spacing = 6,
		newAnchors(),
		lead("Position"),
		labelled("Size", newSize()),
		labelled("Style", remade(newStyleSlot)),
		labelled("Script", remade(newScriptSlot)),
		lead("Name"),
		lead("Text", "UITextSource"),
		lead("Image", "UIImage"),
		lead("SheetSize", "UIImage"),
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
			Visible = isFlat,
		}),
		newLabels({
			Visible = function(): boolean
				return hasSelection() and not (showsAll:get() and isFlat())
			end,
		}),
		kit.button("All properties", function(): ()
			showsAll:set(not showsAll:get())
		end, {
			SizeModeX = "Grow",
			Visible = isFlat,
			Style = function(): string
				return if showsAll:get() then "SelectedTab" else ""
			end,
		}),
		properties.panel(subject, firstPath, componentsOf, {
			Visible = function(): boolean
				return hasSelection() and (showsAll:get() or not isFlat())
			end,
		}),
	})
end
