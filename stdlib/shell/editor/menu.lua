--!strict
-- The selection's commands, as a menu and as keys.

local attempt = require("./attempt")
local clipboard = require("./clipboard")
local commands = require("./commands")
local document = require("./document")
local files = require("./files")
local framing = require("./framing")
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

function menu.open(point: Vector?): ()
	widgets.openMenu(files.root :: Entity, if #document.selection:get() > 0 then menu.ITEMS else { PASTE }, point)
end

return menu
