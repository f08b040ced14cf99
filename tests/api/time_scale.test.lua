local widgets = require("@std/widgets")

local function newPart()
	local part = Instance.new("Part", World)
	part.Position = Vector3.new(0, 0, -1)
	return part
end

test.case("game time is scaled, and real time is not", function()
	test.write("a.client.lua", "function Update(dt, realDt) shared.steps = { dt, realDt } end")
	local part, frame, state, woken = newPart(), Instance.new("Frame", screen), { x = 0 }, {}
	local time, realTime = game.Time, game.RealTime

	game.TimeScale = 0.5
	Tween.TweenProperty(part, "Transparency", 1, 1)
	Tween.TweenProperty(state, "x", 1, 1)
	Tween.TweenProperty(frame, "Rotation", 2, 2)
	for name, wait in { game = task.wait, real = task.waitReal } do
		task.spawn(function()
			woken[name] = wait(0.75)
		end)
	end
	test.step(60)

	test.eq({ shared.steps, woken.game }, { { 1 / 120, 1 / 60 } })
	test.near(Vector3.new(game.Time - time, game.RealTime - realTime, woken.real), Vector3.new(0.5, 1, 0.75))
	test.near(Vector3.new(part.Transparency, state.x, frame.Rotation), Vector3.new(0.5, 0.5, 1))
end)

test.case("while time stands still, a bare wait resumes and widgets go on", function()
	game.TimeScale = 0
	test.eq({ task.wait(), task.wait(0) }, { 0, 0 })

	widgets.toast("Paused", { Seconds = 0.5 })
	assert(test.find("Toast"))
	test.step(90)
	test.eq(test.find("Toast"), nil)
end)

test.case("the server's scale reaches every client, a later one too, and a client's multiplies it", function()
	test.server("game.TimeScale = 0.5")
	game.TimeScale = 4
	local late = test.join({ Latency = 0.05 })
	test.step(20)

	local function read()
		return Vector3.new(game.Time, test.server("return game.Time"), late:run("return game.Time"))
	end
	local before = read()
	test.step(60)

	test.near(read() - before, Vector3.new(2, 0.5, 0.5))
	test.eq({ game.TimeScale, test.server("return game.TimeScale"), late:run("return game.TimeScale") }, { 4, 0.5, 1 })
	test.near(game.ServerTime, test.server("return game.Time"), 0.04)
end)

local function fallen(scale, steps)
	test.server(
		[[
		local ball = Instance.new("Part", World)
		ball.Name, ball.Position, ball.Anchored, game.TimeScale = "Ball", Vector3.new(0, 0, -1), false, ...]],
		scale
	)
	test.step(steps)

	return test.server("local ball = World:FindFirstChild('Ball') local y = ball.Position.Y ball:Destroy() return -y")
end

test.case("a part falls for a second of the server's game time, whatever a client's is", function()
	game.TimeScale = 0

	test.near(fallen(0.5, 120), 9.81 / 2, 0.1)
	test.near(fallen(4, 15), 9.81 / 2, 0.1)
	test.eq(fallen(0, 30), 0)
end)

test.case("a character walks in the server's game time, and its owner predicts that", function()
	test.server([[
		local floor = Instance.new("SpawnLocation", World)
		floor.Size = Vector3.new(100, 1, 100)]])
	test.step(30)

	local function place()
		return test.server("return Players.All()[1].Character.Position")
	end
	test.keyDown("W")
	for _, scale in { 1, 0.25, 0, 2 } do
		test.server("game.TimeScale = ...", scale)
		test.step(40)

		local from = place()
		test.step(60)
		test.near((place() - from).Magnitude, 5 * scale, 0.05)
		test.near(Players.LocalPlayer.Character.Position, place(), 0.01 + 0.2 * scale)
	end
end)

test.case("reloading the script that paused the game lets it go on", function()
	test.write("a.client.lua", "game.TimeScale = 0")
	test.eq(game.TimeScale, 0)
	test.write("a.client.lua", "")
	test.eq(game.TimeScale, 1)

	for _, scale in { -1, 101, 0 / 0, "1" } do
		test.fails(function()
			game.TimeScale = scale
		end, "TimeScale")
	end
end)
