local make = require("./make")
local v = Vector2.new

local function footing(sprite)
	return { sprite.IsOnFloor, sprite.IsOnWall, sprite.IsOnCeiling }
end

-- A triangle that rises to the right, with its low corner at (x, y).
local function ramp(x, y, width, height)
	return make.new(
		"Sprite",
		{ Position = v(x, y), Collider = "Polygon", Points = { v(0, 0), v(width, -height), v(width, 0) } }
	)
end

test.case("Move stops exactly at floors, walls and ceilings, and says which it met", function()
	make.level({ "#####", "#...#", "#...#", "#####" })
	local hero = make.solid(32, 32, 10, 12)

	test.eq(hero:Move(v(0, 500)), v(0, 10))
	test.eq(footing(hero), { true, false, false })
	hero:Move(v(1e6, 1))
	test.near(hero.Position, v(59, 42), 1e-3)
	test.eq(footing(hero), { true, true, false })
	hero:Move(v(-5, -50))
	test.near(hero.Position, v(54, 22), 1e-3)
	test.eq(footing(hero), { false, false, true })
end)

test.case("each shape slides over seams at full speed, and goes through a gap that it just fits", function()
	make.level({ string.rep("#", 40), "", string.rep("#", 40) })

	for _, shape in { "Box", "Circle", "Capsule" } do
		local hero = make.solid(20, 24, if shape == "Capsule" then 10 else 16, 16, { Collider = shape })
		for _ = 1, 150 do
			test.near(hero:Move(v(3.7, 2.9)), v(3.7, 0), 1e-3)
			test.eq(footing(hero), { true, false, false })
		end
		hero:Destroy()
	end
end)

test.case("a slope is walked up and down without leaving it, and stood on without sliding", function()
	make.solid(300, 210, 1000, 20)
	ramp(100, 200, 100, 100)
	local hero = make.solid(50, 190, 10, 20)

	for _, way in { 2, -2 } do
		for _ = 1, 60 do
			test.near(hero:Move(v(way, 0.3)).X, way, 1e-3)
			assert(hero.IsOnFloor, "it left the slope")
			test.near(hero.Position.Y, math.min(190, 285 - hero.Position.X), 0.05)
		end

		local resting = hero.Position
		for _ = 1, 30 do
			hero:Move(v(0, 5))
		end
		test.eq(hero.Position, resting)
	end
end)

test.case("a slope that is too steep is a wall, and with MaxSlopeAngle 0 every slope is slid along", function()
	make.solid(300, 210, 1000, 20)
	ramp(100, 200, 40, 100)
	local hero = make.solid(50, 190, 10, 20)
	for _ = 1, 60 do
		hero:Move(v(2, 0.3))
	end
	test.near(hero.Position, v(95, 190), 0.05)
	test.eq(footing(hero), { true, true, false })

	ramp(400, 200, 100, 100)
	hero.Position, hero.MaxSlopeAngle = v(445, 140), 0
	test.near(hero:Move(v(0, 20)), v(-10, 10), 0.05)
end)

test.case("a one-way collider is jumped through and landed on", function()
	make.solid(100, 100, 100, 10, { OneWay = true })
	local hero = make.solid(100, 130, 10, 10)

	test.eq(hero:Move(v(0, -32)), v(0, -32))
	test.eq(hero:Move(v(0, -30)), v(0, -30))
	hero:Move(v(0, 100))
	test.near(hero.Position.Y, 90, 1e-3)
	assert(hero.IsOnFloor, "it did not land")
end)

test.case("a floor that moves carries its rider, until a wall stops the rider", function()
	for _, isOneWay in { false, true } do
		local floor = make.solid(100, 300, 200, 10, { Velocity = v(60, -30), OneWay = isOneWay })
		local hero, wall = make.solid(100, 280, 10, 10), make.solid(205, 200, 10, 60)
		hero:Move(v(0, 20))

		for frame = 1, 120 do
			test.step()
			test.near(hero.Position, v(math.min(100 + frame, 195), floor.Position.Y - 10), 0.01)
			hero:Move(v(0, 0.3))
			assert(hero.IsOnFloor, "it left the floor")
			wall.Position = v(205, floor.Position.Y - 40)
		end

		floor:Destroy()
		hero:Destroy()
		wall:Destroy()
	end
end)

test.case("what is set down inside a floor comes out of its top, and not along a seam", function()
	make.level({ "", "######" })
	local hero = make.solid(33, 15, 4, 12)
	hero:Move(Vector2.zero)
	test.near(hero.Position, v(33, 10), 1e-3)
end)

test.case("CanCollide, groups and a sprite's own children are passed through", function()
	local hero, wall =
		make.solid(0, 0, 10, 10, { CollisionGroup = "Heroes" }), make.solid(50, 0, 10, 100, { CanCollide = false })
	make.solid(8, 0, 10, 10, { CanCollide = false }, hero)
	test.eq(hero:Move(v(100, 0)), v(100, 0))

	wall.CanCollide = true
	test.near(hero:Move(v(-100, 0)), v(-40, 0))
	test.server('Physics.SetCollisionRule("Default", "Heroes", false)')
	test.step()
	test.eq(hero:Move(v(-60, 0)), v(-60, 0))
end)

test.case("on random levels, nothing ends inside a tile, passes through one or snags", function()
	for seed = 1, 12 do
		local random, rows = Random.new(seed), {}
		for y = 1, 14 do
			rows[y] = ""
			for x = 1, 14 do
				rows[y] ..= if x % 13 == 1 or y % 13 == 1 or x + y > 4 and random:NextNumber() < 0.25 then "#" else "."
			end
		end

		local corner = v(random:NextInteger(-500, 500), random:NextInteger(-500, 500)) * 16
		local map = make.level(rows, { Position = corner })
		local half = v(random:NextInteger(2, 8), random:NextInteger(2, 8))
		local hero = make.solid(corner.X + 24, corner.Y + 24, half.X * 2, half.Y * 2)

		-- Whether the box, less a margin, is clear of every tile.
		local function isClear(centre, margin)
			local first, last =
				(centre - corner - half + v(margin, margin)) // 16, (centre - corner + half - v(margin, margin)) // 16
			for y = first.Y, last.Y do
				if string.find(string.sub(rows[y + 1] or "#", math.max(first.X + 1, 1), last.X + 1), "#") then
					return false
				end
			end
			return first.X >= 0 and last.X < 14
		end

		for _ = 1, 400 do
			local reach = ({ 0.02, 1, 6, 40, 3000 })[random:NextInteger(1, 5)]
			local delta = v(random:NextInteger(-2, 2), random:NextInteger(-2, 2)) * reach * random:NextInteger(1, 4) / 4
			local went = hero:Move(delta)
			assert(isClear(hero.Position, 0.05), `seed {seed}: inside a tile`)

			-- Whatever was cut short of a short move was cut by a wall that is there.
			for _, axis in if reach <= 1 then { Vector2.xAxis, Vector2.yAxis } else {} do
				local lost = (delta - went):Dot(axis)
				local ahead = axis * math.sign(lost) * 0.2
				assert(
					math.abs(lost) < 0.05
						or not isClear(hero.Position + ahead, 0.001)
						or not isClear(hero.Position - went + ahead + axis * went, 0.001)
						or not isClear(hero.Position + ahead - (went - axis * went) / 2, 0.001),
					`seed {seed}: snagged`
				)
			end
		end

		map:Destroy()
		hero:Destroy()
	end
end)

test.case("a trigger that one Move passes right over is touched, and one beside its way is not", function()
	local hero = make.solid(0, 0, 4, 4)
	local coin = make.solid(70, 0, 4, 4, { CanCollide = false })
	make.solid(70, 9, 4, 4, { CanCollide = false })
	local touched, ended = make.record(hero.Touched), make.record(hero.TouchEnded)

	hero:Move(v(200, 0))
	test.step(3)
	test.eq({ touched, ended }, { { coin }, { coin } })
end)

test.case("a small sprite gets out of the middle of a tile", function()
	make.level({ "#" })
	test.near(make.solid(8, 8, 6, 6):Move(Vector2.zero).Magnitude, 11, 0.1)
end)
