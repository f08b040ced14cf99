--!strict
-- Picks cells of the people's sheet, whose rows have four steps facing down, four up and four to the right.

local ROWS: { [string]: number } = { hero = 0, elder = 1, smith = 2, trader = 3, child = 4, witch = 5 }

local pose = {}

-- The nearest of the four ways that a person can face.
function pose.square(direction: Vector): Vector
	return if math.abs(direction.X) >= math.abs(direction.Y)
		then Vector2.new(math.sign(direction.X), 0)
		else Vector2.new(0, math.sign(direction.Y))
end

function pose.show(sprite: Entity, person: string, facing: Vector, step: number): ()
	local side = if facing.X ~= 0 then 2 elseif facing.Y < 0 then 1 else 0

	sprite.Cell, sprite.FlipX = ROWS[person] * 12 + side * 4 + step // 1 % 4, facing.X < 0
end

return pose
