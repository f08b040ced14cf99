--!strict
-- The selection's commands, as a menu and as keys.

local attempt = require("./attempt")
local building = require("./world3d/building")
local clipboard = require("./clipboard")
local commands = require("./commands")
local document = require("./document")
local files = require("./files")
local framing = require("./framing")
local view = require("./view")
local widgets = require("@std/widgets")

local menu = {}

local function attempting(command: (...any) -> (), argument: unknown): () -> ()
	return function(): ()
		attempt(command, argument)
	end
end

local function rename(): ()
	local box = (files.root :: Entity):FindFirstChild("Name 1", true)
	if box then
		box.PlaceholderText, box.Text = box.Text, ""
		box:CaptureFocus()
	end
end

local function selectParent(): ()
	local node = document.selected()[1]
	local parent = node and node.parent
	document.select(if parent and parent.path ~= "" then parent.path else nil)
end

local PASTE = { Text = "Paste", Hint = "Ctrl+V", OnActivated = attempting(clipboard.paste) }

-- Each item's Hint is also its keyboard shortcut.
menu.ITEMS = {
	{ Text = "Rename", Hint = "F2", OnActivated = rename },
	{ Text = "Cut", Hint = "Ctrl+X", OnActivated = attempting(clipboard.cut) },
	{ Text = "Copy", Hint = "Ctrl+C", OnActivated = attempting(clipboard.copy) },
	PASTE,
	{ Text = "Duplicate", Hint = "Ctrl+D", OnActivated = attempting(commands.duplicate) },
	{ Text = "Move earlier", Hint = "Ctrl+Up", OnActivated = attempting(commands.reorder, -1) },
	{ Text = "Move later", Hint = "Ctrl+Down", OnActivated = attempting(commands.reorder, 1) },
	{ Text = "Bring into view", Hint = "F", OnActivated = framing.showSelection },
	{ Text = "Select parent", Hint = "Escape", OnActivated = selectParent },
	{ Text = "Delete", Hint = "Delete", OnActivated = attempting(commands.delete) },
}

menu.ITEMS_3D = {
	{ Text = "Group", Hint = "Ctrl+G", OnActivated = attempting(building.group) },
	{ Text = "Ungroup", Hint = "Ctrl+Shift+G", OnActivated = attempting(building.ungroup) },
	{ Text = "Drop to the floor", Hint = "End", OnActivated = attempting(building.drop) },
}

function menu.open(point: Vector?): ()
	local items = table.clone(menu.ITEMS)
	if view.is3D:get() then
		table.move(menu.ITEMS_3D, 1, #menu.ITEMS_3D, #items + 1, items)
	end
	widgets.openMenu(files.root :: Entity, if #document.selection:get() > 0 then items else { PASTE }, point)
end

return menu
