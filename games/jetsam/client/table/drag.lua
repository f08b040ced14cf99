--!strict
-- Carries a card from the hand to the whirlpool. The card itself moves, so that it can spring back or fly on.

local moves = require("./moves")
local parts = require("../parts")
local stage = require("../stage")
local ui = require("@std/ui")

local WHIRLPOOL_REACH = 170
local CARRIED_TILT = 10

local drag = {}

drag.carried = ui.state(nil :: number?)

-- `node` is centred on its parent's corner, and placed by its Offset.
function drag.attach(node: Entity, card: number): ()
	local function pointer(): Vector
		return (node.Parent :: Entity):ToLocal(Input.Pointer)
	end
	local grip = Vector2.zero

	node.Pressed:Connect(function(): ()
		grip = node.Offset - pointer()
	end)

	node.DragStarted:Connect(function(): ()
		drag.carried:set(card)
		parts.glide(node, "Rotation", CARRIED_TILT, 0.15)
	end)

	node.DragMoved:Connect(function(): ()
		node.Offset = pointer() + grip
	end)

	node.DragEnded:Connect(function(isCancelled: boolean): ()
		if not isCancelled and (node.Offset - stage.PILE).Magnitude < WHIRLPOOL_REACH then
			moves.play(card)
		end
		drag.carried:set(nil)
	end)

	node.Destroying:Connect(function(): ()
		if drag.carried:get() == card then
			drag.carried:set(nil)
		end
	end)
end

return drag
