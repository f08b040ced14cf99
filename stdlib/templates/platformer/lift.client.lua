--!strict
-- Runs for each lift, which is `self`. It goes right by its `travel`, a property in the map, and comes back.

local SPEED = 40

local home = self.Position.X

function Update(): ()
	if self.Position.X <= home then
		self.Velocity = Vector2.new(SPEED, 0)
	elseif self.Position.X >= home + self.attr.travel then
		self.Velocity = Vector2.new(-SPEED, 0)
	end
end
