--!strict
-- `@std/widgets`: larger controls, each usable by pointer, keyboard and pad.

local dialog = require("@self/dialog")
local drag = require("@self/drag")
local menu = require("@self/context_menu")
local touch = require("@self/touch")
local types = require("./types")

return table.freeze({
	ColorPicker = require("@self/color_picker"),
	NumberField = require("@self/number_field"),
	Plot = require("@self/plot"),
	RadioGroup = require("@self/radio_group"),
	Table = require("@self/table"),
	Tabs = require("@self/tabs"),
	ThemeEditor = require("@self/theme_editor"),
	TouchButton = touch.button,
	TouchStick = touch.stick,
	TreeView = require("@self/tree_view"),
	VirtualList = require("@self/virtual_list"),
	Window = require("@self/window"),
	ask = dialog.ask,
	confirm = dialog.confirm,
	-- No typed function fits the declaration's catch-all overload.
	contextMenu = menu.attach :: any,
	openMenu = menu.open,
	draggable = drag.draggable,
	dropTarget = drag.dropTarget,
	Dragged = drag.Dragged,
	toast = require("@self/toast"),
	tooltip = require("@self/tooltip"),
}) :: types.StdWidgets
