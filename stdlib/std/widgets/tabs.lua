--!strict
-- A row of titles, and the one page of several that is showing.

local check = require("../check")
local layer = require("./layer")
local pieces = require("./pieces")
local props = require("./props")
local types = require("../types")
local ui = require("../ui")

local TAG = "std.Tabs"
local SHOULDERS = { PadL1 = -1, PadR1 = 1 }

local FIELDS = { Titles = props.plain("table"), Selected = props.state(1) }

-- Whether the shoulder buttons switch these tabs.
-- They go to the innermost tabs round the focus, or else the first visible.
local function hasTheShoulders(tabs: Entity): boolean
	local owner = layer.closest(Focus.Current, function(node: Entity): boolean
		return Tags.Has(node, TAG)
	end)

	if owner then
		return owner == tabs
	end

	for _, other in Tags.Find(TAG) do
		if other.AbsoluteSize ~= Vector2.zero then
			return other == tabs
		end
	end
	return false
end

return function(given: types.Props): Entity
	local own, rest, pages = props.take(given, "Tabs", FIELDS)
	if #pages ~= #own.Titles then
		check.fail(`Tabs takes a page for each title, and has {#own.Titles} titles and {#pages} pages`)
	end

	local buttons, text = {}, props.textOf(rest)
	for index, title in own.Titles do
		local function isSelected(): boolean
			return own.Selected:get() == index
		end

		ui.apply(check.type(pages[index], "Entity", "a page of Tabs"), { Visible = isSelected })
		buttons[index] = ui.TextButton({
			pieces.PIECE,
			text,
			Text = title,
			Style = function(): string
				return if isSelected() then "SelectedTab" else "Tab"
			end,
			Activated = function(): ()
				own.Selected:set(index)
			end,
		})
	end

	local tabs = ui.Column({
		{ Name = "Tabs", Spacing = 12 },
		rest,
		ui.Row({ Name = "Titles", Spacing = 4, buttons }),
		pages,
	})
	Tags.Add(pieces.own(tabs), TAG)

	-- A button cannot take focus behind a modal, so tabs behind one do not switch.
	layer.whileAlive(tabs, Input.InputBegan, function(name: string): ()
		if SHOULDERS[name] and #buttons > 0 and hasTheShoulders(tabs) then
			local step = if tabs.IsMirrored then -SHOULDERS[name] else SHOULDERS[name]
			local index = (own.Selected:get() - 1 + step) % #buttons + 1
			if buttons[index]:CaptureFocus() then
				own.Selected:set(index)
			end
		end
	end)
	return tabs
end
