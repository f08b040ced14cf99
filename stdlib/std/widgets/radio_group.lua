--!strict
-- One choice among a few.

local direction = require("../ui/direction")
local pieces = require("./pieces")
local props = require("./props")
local types = require("../types")
local ui = require("../ui")

local FIELDS = { Options = props.readable({}), Selected = props.state(0) }

return function(given: types.Props): Entity
	local own, rest, children = props.take(given, "RadioGroup", FIELDS)
	local text, flow = props.textOf(rest), direction.new()

	local function newOption(index: types.Readable<number>): Entity
		local function isOn(): boolean
			return own.Selected:get() == index:get()
		end

		return ui.Row({
			pieces.PIECE,
			Name = "Option",
			Style = "ListRow",
			UIClickable = true,
			Padding = flow.pick(Rect.new(6, 6, 10, 6), Rect.new(10, 6, 6, 6)),
			Spacing = 10,
			Activated = function(): ()
				own.Selected:set(index:get())
			end,
			ui.Part({
				Style = function(): string
					return if isOn() then "SelectedRadio" else "Radio"
				end,
			}),
			ui.TextLabel({
				text,
				Style = "RowText",
				Text = function(): string
					return own.Options:get()[index:get()] or ""
				end,
			}),
		})
	end

	-- Options are keyed by index, since two may have the same text.
	local function places(): { number }
		local numbers = {}
		for index in ipairs(own.Options:get()) do
			numbers[index] = index
		end
		return numbers
	end

	local group = ui.Column({ { Name = "RadioGroup", Spacing = 2 }, rest, ui.each(places, newOption), children })
	return pieces.own(flow.follow(group))
end
