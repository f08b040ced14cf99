--!strict
-- Moving something in two directions with keys or a pad, whose directions otherwise move focus.

local FASTEST = 6
local SECONDS_OF_A_RUN = 0.15

export type Steering = {
	-- Starts a move, and returns a function that undoes it.
	begin: () -> () -> (),
	move: (step: Vector) -> (),
}

-- Submit grabs the handle and releases it again; Cancel releases it and undoes the move.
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

	-- Release on losing focus, so that a handle hidden while held does not trap focus when it reappears.
	handle.FocusLost:Connect(function(): ()
		if undo and handle:IsAlive() then
			hold(false)
		end
	end)

	-- A click elsewhere releases the handle, whose modal would otherwise block the pointer.
	local pointing = Input.InputBegan:Connect(function(name: string): ()
		if undo and name == "MouseLeft" and not handle.IsHovered then
			hold(false)
		end
	end)
	handle.Destroying:Once(function(): ()
		pointing:Disconnect()
	end)

	-- A held direction accelerates.
	handle.Nudged:Connect(function(dx: number, dy: number): ()
		if undo then
			run, lastAt = if game.RealTime - lastAt < SECONDS_OF_A_RUN then run + 1 else 0, game.RealTime
			steering.move(Vector2.new(dx, dy) * math.min(1 + run // 6, FASTEST))
		end
	end)
end
