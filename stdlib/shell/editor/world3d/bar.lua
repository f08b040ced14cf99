--!strict
-- The top bar's controls for the 3D view.

local kit = require("../../kit")
local options = require("./options")
local ui = require("@std/ui")
local view = require("../view")
local widgets = require("@std/widgets")

local bar = {}

local function newTab(text: string, tip: string, state: any, value: unknown): Entity
	local tab = kit.button(text, function(): ()
		state:set(value)
	end, {
		Style = function(): string
			return if state:get() == value then "SelectedTab" else "Tab"
		end,
	})
	return widgets.tooltip(tab, tip)
end

local function newSteps(name: string, steps: { number }, unit: string, chosen: any): Entity
	local texts = {}
	for index, step in steps do
		texts[index] = `{step}{unit}`
	end

	local chooser = ui.Dropdown({
		Name = name,
		Size = UDim2.fromOffset(80, kit.ROW),
		NoTranslate = true,
		Options = texts,
		SelectedIndex = chosen,
	})
	return widgets.tooltip(chooser, `{name}. Hold Ctrl or Alt to drag freely.`)
end

function bar.newViews(): Entity
	return ui.Row({
		Spacing = 2,
		newTab("2D", "The UI and the 2D world", view.is3D, false),
		newTab("3D", "The 3D world", view.is3D, true),
	})
end

function bar.newTools(): Entity
	local tabs = {}
	for index, tool in options.TOOLS do
		tabs[index] = newTab(tool, tostring(index), options.tool, tool)
		tabs[index].Name = `{tool} tool`
	end

	return ui.Row({
		Visible = view.is3D,
		Spacing = 6,
		ui.Row({ Spacing = 2, tabs }),
		newSteps("Length step", options.LENGTHS, " m", options.chosenLength),
		newSteps("Angle step", options.ANGLES, "°", options.chosenAngle),
		widgets.tooltip(
			ui.Checkbox({ Name = "Local", Text = "Local", NoTranslate = true, On = options.isLocal }),
			"L. The handles follow the selection's own axes."
		),
		ui.Checkbox({ Name = "Grid", Text = "Grid", NoTranslate = true, On = options.showsGrid }),
	})
end

return bar
