--!strict
-- `@std/widgets`: larger controls, each usable by pointer, keyboard and pad.

local dialog = require("./dialog")
local drag = require("./drag")
local menu = require("./context_menu")
local types = require("../types")

return table.freeze({
	ColorPicker = require("./color_picker"),
	NumberField = require("./number_field"),
	RadioGroup = require("./radio_group"),
	Tabs = require("./tabs"),
	ThemeEditor = require("./theme_editor"),
	TreeView = require("./tree_view"),
	VirtualList = require("./virtual_list"),
	Window = require("./window"),
	ask = dialog.ask,
	confirm = dialog.confirm,
	contextMenu = menu.attach,
	openMenu = menu.open,
	draggable = drag.draggable,
	dropTarget = drag.dropTarget,
	Dragged = drag.Dragged,
	toast = require("./toast"),
	tooltip = require("./tooltip"),
}) :: types.StdWidgets
