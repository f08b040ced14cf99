--!strict
-- A text box's caret, what a node can be asked each frame, and what a screen reader is told.

local parts = require("../parts")
local ui = require("@std/ui")

local CREW = { { "Name", "Post" }, { "Ada", "Keeper" }, { "Bram", "Cook" } }

-- A label that is written again each frame, for properties that no signal announces.
local function readout(name: string, read: () -> string): Entity
	local label = ui.TextLabel({ Name = name, Text = read() })

	task.defer(function(): ()
		while label:IsAlive() do
			label.Text = read()
			task.wait()
		end
	end)
	return label
end

local function tally(node: Entity, property: string): Entity
	local frames = 0

	return readout(property, function(): string
		frames += if (node :: any)[property] then 1 else 0
		return `{property}: {frames}`
	end)
end

local function carets(): Entity
	local box = ui.TextBox({ Name = "Code", Text = "Room code: KELP-42", ReadOnly = true, SizeModeX = "Grow" })
	local function selectCode(): ()
		box:CaptureFocus()
		box.CursorPosition, box.SelectionStart = #box.Text + 1, #"Room code: " + 1
	end

	return parts.card("The caret", {
		parts.sample("ReadOnly", { box }),
		ui.TextButton({ Name = "Select", Text = "Select the code", Activated = selectCode }),
		readout("Caret", function(): string
			return `CursorPosition: {box.CursorPosition}\nSelectionStart: {box.SelectionStart}`
		end),
	})
end

local function polling(): Entity
	local target = ui.TextButton({ Name = "Target", Text = "Click twice, right-click or drag", SizeModeX = "Grow" })
	local box = ui.TextBox({ Name = "Message", PlaceholderText = "Type, and press Enter", SizeModeX = "Grow" })

	return parts.card("Asking each frame", {
		target,
		readout("IsDragging", function(): string
			return `IsDragging: {target.IsDragging}`
		end),
		tally(target, "WasDoubleClicked"),
		tally(target, "WasRightClicked"),
		box,
		tally(box, "WasChanged"),
		tally(box, "WasSubmitted"),
	})
end

local function roles(): Entity
	local rows = {}
	for index, texts in CREW do
		rows[index] = parts.row({ AccessibleRole = "Row", AccessibleIndex = index })

		for _, text in texts do
			ui.TextLabel({
				Parent = rows[index],
				Text = text,
				Bold = index == 1,
				SizeModeX = "Grow",
				AccessibleRole = if index == 1 then "ColumnHeader" else "Cell",
			})
		end
	end

	return parts.card("For a screen reader", {
		parts.sample("AccessibleRole, Count and Index", {
			ui.Column({ SizeModeX = "Grow", Spacing = 6, AccessibleRole = "Table", AccessibleCount = #CREW, rows }),
		}),
	})
end

return function(): Entity
	return parts.page({ carets(), polling(), roles() })
end
