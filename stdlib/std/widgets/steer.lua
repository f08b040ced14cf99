--!strict
-- Moving something in two directions with keys or a pad, whose directions otherwise move focus.

local FASTEST = 6
local SECONDS_OF_A_RUN = 0.15

export type Steering = {
	-- It returns what puts everything back.
	begin: () -> () -> (),
	move: (step: Vector) -> (),
}

-- Submit takes hold of the handle and lets go again; Cancel lets go and undoes it all.
return function(handle: Entity, steering: Steering): ()
	local undo: (() -> ())? = nil
	local lastAt, run, style = -1, 0, handle.Style

	local function hold(isHeld: boolean): ()
		undo = if isHeld then steering.begin() else nil
		handle.Modal, handle.Style = isHeld, if isHeld then "Held" else style
	end

	handle.Activated:Connect(function(): ()
		if undo or Input.Device ~= "Pointer" then
			hold(undo == nil)
		end
	end)

	handle.Cancelled:Connect(function(): ()
		if undo then
			undo()
			hold(false)
		end
	end)

	-- A handle that was hidden while held must not shut focus in when it returns.
	handle.FocusLost:Connect(function(): ()
		if undo and handle:IsAlive() then
			hold(false)
		end
	end)

	-- Whoever reaches for the pointer must not find it shut in.
	local pointing = Input.InputBegan:Connect(function(name: string): ()
		if undo and name == "MouseLeft" and not handle.IsHovered then
			hold(false)
		end
	end)
	handle.Destroying:Once(function(): ()
		pointing:Disconnect()
	end)

	-- A direction that is held gathers speed.
	handle.Nudged:Connect(function(dx: number, dy: number): ()
		if undo then
			run, lastAt = if game.Time - lastAt < SECONDS_OF_A_RUN then run + 1 else 0, game.Time
			steering.move(Vector2.new(dx, dy) * math.min(1 + run // 6, FASTEST))
		end
	end)
end
