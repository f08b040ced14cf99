--# selene: allow(undefined_variable)

-- The work of scripts/sprites/swarm.lua, into a SpriteBatch. It prints the median time of a fill, in milliseconds.
local COUNT, FRAMES, WIDTH, HEIGHT = 20000, 120, 1280, 720

local sheet = love.graphics.newImage(love.image.newImageData(64, 16))
local batch = love.graphics.newSpriteBatch(sheet, COUNT, "stream")
local cells, xs, ys, speedsX, speedsY, times = {}, {}, {}, {}, {}, {}

for cell = 0, 3 do
	cells[cell] = love.graphics.newQuad(cell * 16, 0, 16, 16, 64, 16)
end
for index = 1, COUNT do
	xs[index], ys[index] = math.random() * WIDTH, math.random() * HEIGHT
	speedsX[index], speedsY[index] = math.random() * 2 - 1, math.random() * 2 - 1
end

function love.update()
	local started, frame = love.timer.getTime(), #times
	batch:clear()
	for index = 1, COUNT do
		local x, y = (xs[index] + speedsX[index]) % WIDTH, (ys[index] + speedsY[index]) % HEIGHT
		xs[index], ys[index] = x, y
		batch:add(cells[(index + frame) % 4], x, y)
	end
	times[frame + 1] = love.timer.getTime() - started

	if #times == FRAMES then
		table.sort(times)
		print(times[FRAMES / 2] * 1000)
		love.event.quit()
	end
end
