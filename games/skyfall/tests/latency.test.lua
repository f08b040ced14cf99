local bot = require("./bot")

local LINK = { Latency = 0.075, Loss = 0.02 }
local STRIDE = 5.5 / 60
-- The slowest tiles are called back before they land, a little below this.
local TURNING_HEIGHT = -15
local FLAT = Vector3.new(1, 0, 1)

local LOOK = [[
	local mine, status = Players.LocalPlayer.Character, World:FindFirstChild("Status").attr
	local view = { at = mine.DrawnPosition, phase = status.phase, isOut = mine.attr.isOut, rivals = {}, tiles = {} }
	for _, other in Tags.Find("Standing") do
		if other ~= mine then
			view.rivals[other.Name] = other.DrawnPosition
		end
	end
	for index, tile in Tags.Find("Tile") do
		view.tiles[index] = tile.DrawnPosition.Y
		local way = (tile.attr.top - view.at) * Vector3.new(1, 0, 1)
		if tile.attr.color == status.color and (not view.way or way.Magnitude < view.way.Magnitude) then
			view.way = way
		end
	end
	return view
]]

-- Rivals do not blow, so that nothing but the keys moves the friend.
local function startRound()
	test.server([[require("../server/gust").blow = function() end]])
	local friend = test.join(LINK)
	test.step(45)
	friend:key("Enter")
	test.step(45)
	friend:run([[require("../events").Start:Push()]])
	bot.waitForPhase("countdown")
	test.step(60)
	return friend
end

-- Takes one step, pressing or releasing a key if those held do not lead along `way`.
local function steer(friend, held, way)
	for key, isWanted in { D = way.X > 0.3, A = way.X < -0.3, S = way.Z > 0.3, W = way.Z < -0.3 } do
		if isWanted ~= (held[key] == true) then
			held[key] = isWanted
			friend[if isWanted then "keyDown" else "keyUp"](friend, key)
			return
		end
	end
	test.step()
end

-- Runs to the nearest safe tile in each wave, and returns what the friend saw on each frame.
local function playRound(friend)
	local views, held = { friend:run(LOOK) }, {}
	while views[#views].phase ~= "result" do
		local view = views[#views]
		steer(friend, held, if view.phase == "call" then view.way else Vector3.zero)
		table.insert(views, friend:run(LOOK))
	end
	return views
end

test.case("on a slow, lossy link a key is answered at once", function()
	local friend = startRound()
	while friend:run(LOOK).phase ~= "call" do
		test.step()
	end

	local start = friend:run(LOOK).at
	friend:keyDown("W")
	test.step(2)
	test.near(friend:run(LOOK).at.Z - start.Z, -3 * STRIDE, STRIDE)
end)

test.case("on a slow, lossy link a round is survived by keys, and is drawn smoothly", function()
	local views = playRound(startRound())
	test.eq(views[#views].isOut, false)

	local fallingFrames = 0
	for frame = 3, #views do
		local now, before, earlier = views[frame], views[frame - 1], views[frame - 2]

		-- A correction would show as a move that is neither a whole stride nor none.
		local move = ((now.at - before.at) * FLAT).Magnitude
		assert(move < 0.01 or math.abs(move - STRIDE) < 0.01, `the friend moves {move} m on frame {frame}`)

		for name, at in now.rivals do
			local stride = ((at - (before.rivals[name] or at)) * FLAT).Magnitude
			local isSentToLobby = stride > 8
			assert(stride < 1.5 * STRIDE or isSentToLobby, `{name} jumps {stride} m on frame {frame}`)
		end

		for index, y in now.tiles do
			local fall, lastFall = before.tiles[index] - y, earlier.tiles[index] - before.tiles[index]
			if y > TURNING_HEIGHT and lastFall > 0.05 then
				fallingFrames += 1
				test.near(fall, lastFall, 0.08)
			end
		end
	end
	assert(fallingFrames > 0, "no tile fell")
end)
