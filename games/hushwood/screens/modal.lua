--!strict
-- Shows a screen over the rest, and waits until it is closed.

local audio = require("../audio")
local look = require("./look")
local ui = require("@std/ui")

export type Close = (result: any?) -> ()

local modal = { depth = ui.state(0) }
local layer = look.layer("Menus", 4)

Focus.Changed:Connect(function(new: Entity?, old: Entity?): ()
	if new and old then
		audio.play("move")
	end
end)
Input.NodeActivated:Connect(function(): ()
	audio.play("select")
end)

-- `build` gives the screen's children and properties. Cancelling closes it with nil, unless they say otherwise.
function modal.show(name: string, build: (close: Close) -> Props): any
	local Closed = Signal.new()
	local function close(result: any?): ()
		Closed:Fire(result)
	end

	local level = modal.depth:get() + 1
	modal.depth:set(level)

	local veil = ui.Frame({
		ui.anchor("Fill"),
		Name = name,
		BackgroundColor3 = look.INK,
		BackgroundTransparency = 0.4,
		Modal = true,
		-- A covered screen is faded out and not hidden, so that focus can return to it.
		Opacity = function(): number
			return if modal.depth:get() == level then 1 else 0
		end,
	})
	local contents = build(close)
	ui.apply(veil, { contents, Parent = layer, Cancelled = contents.Cancelled or close })

	local result = Closed:Wait()
	veil:Destroy()
	modal.depth:set(level - 1)

	return result
end

return modal
