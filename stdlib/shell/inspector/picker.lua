--!strict
-- Picking what is under the pointer, or what lies beneath that.

local kit = require("../kit")
local shell = require("@shell")
local stacked = require("../stacking")
local ui = require("@std/ui")

-- The nodes and sprites at a point, topmost first, and then the 3D parts, nearest first.
local function stackAt(point: Vector): { number }
	local nodes, parts = stacked(shell.NodesAt(point), shell.SpritesAt(point)), shell.PartsAt(point)
	return table.move(parts, 1, #parts, #nodes + 1, nodes)
end

-- The picker covers the game, so that the click which picks a node does not reach that node.
return function(isPicking: State<boolean>, pointed: State<number?>, onPicked: (id: number) -> ()): Entity
	local depth, place = 1, ui.state("")

	local hint = kit.text("Tooltip", place, { Name = "Depth", Position = UDim2.fromOffset(8, 8) })
	local cover = ui.Part({
		ui.anchor("Fill"),
		Name = "Picker",
		Visible = isPicking,
		UIClickable = true,
		Focusable = false,
		hint,
	})

	local function follow(): ()
		local stack = if isPicking:get() and cover.IsHovered then stackAt(Input.Pointer) else {}

		depth = math.clamp(depth, 1, math.max(#stack, 1))
		pointed:set(stack[depth])
		place:set(`{math.min(depth, #stack)} of {#stack} here. The wheel or the right button goes deeper.`)
	end
	kit.every(0, cover, follow)

	local turning = Input.WheelTurned:Connect(function(delta: Vector): ()
		depth += if cover.IsHovered then math.sign(delta.Y) else 0
	end)
	cover.Destroying:Connect(function(): ()
		turning:Disconnect()
	end)

	cover.RightClicked:Connect(function(): ()
		depth = depth % math.max(#stackAt(Input.Pointer), 1) + 1
	end)
	cover.Activated:Connect(function(): ()
		follow()
		local id = pointed:get()

		isPicking:set(false)
		if id then
			onPicked(id)
		end
	end)
	return cover
end
