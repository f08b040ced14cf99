--!strict
-- Maps, particles and collisions. Each function sets a load up, and returns its Update.

local function makeMap(side: number, cellAt: (x: number, y: number) -> number?): Entity
	local map = Instance.new("TileMap", World2D)
	map.Image, map.TileSize = "sheet.png", Vector2.new(16, 16)
	for y = 0, side - 1 do
		for x = 0, side - 1 do
			map:SetCell(x, y, cellAt(x, y))
		end
	end
	return map
end

local stage = {}

function stage.scrolling(): () -> ()
	makeMap(1024, function(): number
		return math.random(0, 3)
	end)

	return function(): ()
		World2D.Camera.Position = Vector2.new(1000, 1000) + Vector2.new(433, 251) * game.Time
	end
end

function stage.particles(): () -> ()
	for index = 0, 9 do
		local fountain = Instance.new("Sprite", World2D)
		fountain.Position = Vector2.new(190 + index * 100, 360)

		local emitter = Instance.new("ParticleEmitter", fountain)
		emitter.Image, emitter.Rate, emitter.Lifetime, emitter.Speed = "sheet.png", 10000, 1, 120
		emitter.Spread, emitter.Drag, emitter.Spin, emitter.EndTransparency = 360, 0.5, 90, 1
		emitter.Acceleration = Vector2.new(0, 100)
	end
	return function(): () end
end

-- They fall, run, turn at walls and jump, in a walled level of which an eighth is solid. They pass through one another.
function stage.runners(): () -> ()
	local SIDE = 128
	local map = makeMap(SIDE, function(x: number, y: number): number?
		return if x % (SIDE - 1) == 0 or y % (SIDE - 1) == 0 or math.random() < 0.125 then 0 else nil
	end)
	map.SolidCells = { 0 }
	Physics.SetCollisionRule("Runners", "Runners", false)

	local boxes, speedsX, speedsY = {}, {}, {}
	while #boxes < 2000 do
		local x, y = math.random(1, SIDE - 2), math.random(1, SIDE - 2)
		if not map:GetCell(x, y) then
			local box = Instance.new("Sprite", World2D)
			box.Size, box.Position = Vector2.new(12, 14), Vector2.new(x + 0.5, y + 0.5) * 16
			box.Collider, box.CollisionGroup = "Box", "Runners"
			table.insert(boxes, box)
			speedsX[#boxes], speedsY[#boxes] = math.random() * 4 - 2, 0
		end
	end

	return function(): ()
		for index, box in boxes do
			box:Move(Vector2.new(speedsX[index], speedsY[index]))
			speedsY[index] = if box.IsOnFloor then -5 else speedsY[index] + 0.3
			if box.IsOnWall then
				speedsX[index] = -speedsX[index]
			end
		end
	end
end

return stage
