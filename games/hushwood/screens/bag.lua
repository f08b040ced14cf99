--!strict
-- The inventory grid, where items are read about, used and rearranged.

local audio = require("../audio")
local bag = require("../rules/bag")
local controls = require("../controls")
local items = require("../rules/items")
local look = require("./look")
local modal = require("./modal")
local parts = require("./parts")
local progress = require("../rules/progress")
local remedies = require("../rules/remedies")
local ui = require("@std/ui")
local widgets = require("@std/widgets")
local words = require("../words")

local COLUMNS, SIDE, GAP = 5, 104, 12

-- What picks a stack up, by pad and by keyboard. It must differ from what opens and closes the bag.
local function carryInputs(): (string, string)
	local taken = controls.bindings:get().bag

	return if taken.pad == "PadWest" then "PadNorth" else "PadWest", if taken.key == "M" then "N" else "M"
end

local function itemIn(index: number): string?
	local stack = bag.stackIn(index)

	return if stack then stack.item else nil
end

local function newSlot(index: number, choose: () -> ()): Entity
	local function cell(): number
		return items[itemIn(index) or "sword"].cell
	end
	local function count(): string
		local stack = bag.stackIn(index)

		return if stack and stack.count > 1 then tostring(stack.count) else ""
	end

	local slot = ui.TextButton({
		Name = `Slot{index}`,
		Text = "",
		Padding = 4,
		AccessibleName = function(): string
			return words.translate(`item.{itemIn(index) or "none"}`)
		end,
		FocusGained = choose,
		Hovered = choose,
		Activated = function(): ()
			local item = itemIn(index)
			if item and items[item].heals then
				audio.play(if remedies.use(item) then "heal" else "deny")
			end
		end,

		look.icon(cell, 80, {
			ui.anchor("Center"),
			Visible = function(): boolean
				return itemIn(index) ~= nil
			end,
		}),
		look.label("Body", count, { ui.anchor("BottomRight"), TextStrokeColor3 = look.INK, TextStrokeWidth = 3 }),
	})

	widgets.draggable(slot, { Payload = index, Input = { carryInputs() } })
	widgets.dropTarget(slot, {
		OnDrop = function(from: number): ()
			bag.swap(from, index)
		end,
	})

	return slot
end

local function hint(): (string, { [string]: string })
	local device, button, key = controls.device:get(), carryInputs()
	if device == "Pointer" then
		return "bag.hint.pointer", {}
	end

	return "bag.hint.keys",
		if device == "Gamepad" then { use = "PadSouth", carry = button } else { use = "Enter", carry = key }
end

local function build(close: modal.Close): Props
	local chosen, slots = ui.state(1), {}
	for index = 1, progress.SLOTS do
		slots[index] = newSlot(index, function(): ()
			chosen:set(index)
		end)
	end

	local shortcut = controls.actions.bag.Began:Connect(close)

	return {
		Destroying = function(): ()
			shortcut:Disconnect()
		end,

		look.panel(COLUMNS * (SIDE + GAP) - GAP + 56, {
			parts.header("action.bag"),
			ui.Part({
				SizeModeX = "Fit",
				SizeModeY = "Fit",
				Columns = COLUMNS,
				CellSize = Vector2.new(SIDE, SIDE),
				CellPadding = GAP,
				slots,
			}),
			parts.details(function(): string?
				return itemIn(chosen:get())
			end),
			ui.Row({
				SizeModeX = "Grow",
				Align = "Center",
				look.prompt("Caption", hint, { SizeModeX = "Grow" }),
				look.button("menu.back", close, { Style = "SmallButton", SizeModeX = "Fit" }),
			}),
		}),
	}
end

return function(): ()
	modal.show("Bag", build)
end
