--!strict
-- 20,000 sprites that move and change cell, in each of the ways that a game can do it. Each function sets a way up,
-- and returns its Update.

local COUNT, WIDTH, HEIGHT = 20000, 1280, 720

local xs, ys, speedsX, speedsY = {}, {}, {}, {}
for index = 1, COUNT do
	xs[index], ys[index] = math.random() * WIDTH, math.random() * HEIGHT
	speedsX[index], speedsY[index] = math.random() * 2 - 1, math.random() * 2 - 1
end

local function makeSprites(image: string): { Entity }
	local sprites = {}
	for index = 1, COUNT do
		local sprite = Instance.new("Sprite", World2D)
		sprite.Image, sprite.Position = image, Vector2.new(xs[index], ys[index])
		sprites[index] = sprite
	end
	return sprites
end

local swarm = {}

function swarm.drawn(): () -> ()
	local frame = 0

	return function(): ()
		frame += 1
		for index = 1, COUNT do
			local x, y = (xs[index] + speedsX[index]) % WIDTH, (ys[index] + speedsY[index]) % HEIGHT
			xs[index], ys[index] = x, y
			Draw.Sprite("sheet.png", x, y, (index + frame) % 4)
		end
	end
end

function swarm.written(): () -> ()
	local sprites, frame = makeSprites("sheet.png"), 0

	return function(): ()
		frame += 1
		for index, sprite in sprites do
			local x, y = (xs[index] + speedsX[index]) % WIDTH, (ys[index] + speedsY[index]) % HEIGHT
			xs[index], ys[index] = x, y
			sprite.Position = Vector2.new(x, y)
			sprite.Cell = (index + frame) % 4
		end
	end
end

function swarm.sorted(): () -> ()
	World2D.YSort = true
	return swarm.written()
end

-- They head across the middle of the window, so that none leaves it and is spared from being drawn.
function swarm.moving(): () -> ()
	for index, sprite in makeSprites("sheet.json") do
		sprite.Velocity = Vector2.new(WIDTH / 2 - xs[index], HEIGHT / 2 - ys[index]) / 8
	end
	return function(): () end
end

function swarm.animated(): () -> ()
	local update = swarm.moving()
	for _, sprite in World2D:GetChildren() do
		sprite:PlayAnimation("walk", 0, 0.5 + math.random())
	end
	return update
end

return swarm
