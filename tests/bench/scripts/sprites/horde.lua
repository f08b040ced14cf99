--!strict
-- 2,000 enemies that the server steers at a constant speed, each after its own place beside a circling target.

local COUNT, SPEED, WARM_UP = 2000, 60, 2

local horde = {}

function horde.serve(): (dt: number) -> ()
	local enemies, places = {}, {}
	for index = 1, COUNT do
		local enemy = Instance.new("Sprite", World2D)
		enemy.Size, enemy.Position = Vector2.new(16, 16), Vector2.new(math.random() * 1280, math.random() * 720)
		enemies[index], places[index] = enemy, Vector2.new(math.random() - 0.5, math.random() - 0.5) * 300
	end

	return function(dt: number): ()
		local target = Vector2.new(640 + 400 * math.cos(game.Time / 2), 360 + 250 * math.sin(game.Time / 2))
		for index, enemy in enemies do
			local position = enemy.Position
			enemy.Position = position + (target + places[index] - position).Unit * SPEED * dt
		end
	end
end

-- Writes in the window's title how far a drawn step's length is from the true one, in hundredths of a pixel: the median and
-- the 99th percentile.
function horde.watch(): (dt: number) -> ()
	local lastPlaces: { [Entity]: Vector } = {}
	local counts, total = table.create(1000, 0), 0

	local function percentile(share: number): number
		local bin, below = 1, 0
		while bin < #counts and below + counts[bin] < total * share do
			bin, below = bin + 1, below + counts[bin]
		end
		return bin
	end

	return function(dt: number): ()
		for _, enemy in World2D:GetChildren() do
			local place, last = enemy.DrawnPosition, lastPlaces[enemy]
			if last and game.Time > WARM_UP then
				local bin = math.clamp(math.ceil(100 * math.abs((place - last).Magnitude - SPEED * dt)), 1, #counts)
				counts[bin] += 1
				total += 1
			end
			lastPlaces[enemy] = place
		end
		Window.Title = `{percentile(0.5)} {percentile(0.99)}`
	end
end

return horde
