local link = require("./link")
local stage = require("../world/stage")

local V = Vector3.new

local SPEED = 6
local STEP = SPEED / 60

local function drawnPath(client, name, steps)
	return link.sample(steps, function()
		return client.read(name, "DrawnPosition")
	end)
end

for place, distance in { near = 5, far = 400 } do
	link.each(`a {place} part is drawn in even steps, a little in the past`, function(client)
		stage.shared("Cart", V(0, 0, -distance), V(1, 1, 1))
		link.drive("Cart", SPEED)
		test.step(90)
		local least, most = link.stepRange(drawnPath(client, "Cart", 300))
		assert(least > 0.75 * STEP and most < 1.25 * STEP, `it steps by {least} to {most}`)

		local delay = (stage.on("Cart", "return it.Position.X") - client.read("Cart", "DrawnPosition").X) / SPEED
		assert(delay > -0.001 and delay < 0.3, `it is {delay} s behind`)
	end)
end

link.each("a near part starts and stops with no jump or overshoot", function(client)
	stage.shared("Cart", V(0, 0, -5), V(1, 1, 1))
	link.drive("Cart", 0)
	test.step(90)
	for _ = 1, 6 do
		stage.on("Cart", "it.attr.speed = ... task.wait(0.5) it.attr.speed = 0", SPEED)
		local path = drawnPath(client, "Cart", 90)
		local least, most = link.stepRange(path)
		assert(least > -0.011 and most < 1.5 * STEP, `it steps by {least} to {most}`)
		test.eq(path[#path], stage.on("Cart", "return it.Position"))
	end
end)

link.each("a part that is teleported from rest is never drawn on the way", function(client)
	stage.shared("Cart", V(0, 0, 0), V(1, 1, 1))
	test.step(90)
	stage.on("Cart", "it.Position = Vector3.new(200, 0, 0)")
	for _, position in drawnPath(client, "Cart", 45) do
		assert(position.X == 0 or position.X == 200, `it is drawn at {position}`)
	end
	test.eq(client.read("Cart", "DrawnPosition").X, 200)
end)

link.each("a part that is teleported as it moves is never drawn on the way", function(client)
	stage.shared("Cart", V(0, 0, 0), V(1, 1, 1))
	link.drive("Cart", SPEED)
	test.step(90)
	for jump = 1, 5 do
		stage.on("Cart", "it.Position += Vector3.new(0, 0, 200)")
		for _, position in drawnPath(client, "Cart", 45) do
			assert(math.abs(math.abs(position.Z - 200 * jump + 100) - 100) < 0.02, `it is drawn at {position}`)
		end
	end
end)

link.eachJoined("the camera keeps its distance from where its Subject is drawn", function(client)
	stage.shared("Cart", V(0, 0, 0), V(1, 1, 1))
	link.drive("Cart", SPEED)
	link.settle()
	client.guest:run([[World.Camera.Subject = World:FindFirstChild("Cart")]])
	link.settle()
	for _ = 1, 60 do
		test.step()
		local offset = client.guest:run("return World.Camera.Position - World.Camera.Subject.DrawnPosition")
		test.near(Vector2.new(offset.X, offset.Magnitude), Vector2.new(0, 6))
	end
end)

link.eachJoined("a character's body is drawn with it", function(client)
	stage.floor()
	stage.shared("Guard", V(0, 0.92, 0), V(0.7, 1.8, 0.7), { MoveDirection = V(1, 0, 0) }, "Character")
	link.settle()
	for _ = 1, 30 do
		test.step()
		local offset = client.read("Head", "DrawnPosition") - client.read("Guard", "DrawnPosition")
		test.near(offset, V(0, 0.648, 0), 0.05)
	end
end)

link.eachJoined("a panel is clicked where its part is drawn", function(client)
	stage.shared("Cart", V(0, 0, 0), V(1, 1, 1))
	link.drive("Cart", 20)
	link.settle()
	client.guest:run([[
		local build, cart = require("../build"), World:FindFirstChild("Cart")
		World.Camera.Subject, World.Camera.Orientation = cart, Vector3.zero
		local panel = build.new("SurfaceGui", cart, { DesignSize = Vector2.new(100, 100) })
		build.button("Go", { 40, 40, 20, 20 }, panel).Activated:Connect(function() screen.attr.clicked = true end)
	]])
	link.settle()
	client.guest:click(640, 360)
	test.eq(client.guest:run("return screen.attr.clicked"), true)
end)

test.case("a player on a lossy link is drawn smoothly by another", function()
	stage.floor()
	stage.enter()
	local walker, watcher = link.join(link.LOSSY), link.join(link.LOSSY)
	test.step(90)
	walker.guest:keyDown("D")
	test.step(60)
	local path, hitches = drawnPath(watcher, walker.name, 300), 0

	-- The server waits a tick for a late input of the walker's, until it has a few in hand.
	for index = 2, #path do
		hitches += if path[index].X - path[index - 1].X < 0.8 * 5 / 60 then 1 else 0
	end
	local least, most = link.stepRange(path)
	assert(hitches <= 2 and least >= 0 and most < 1.2 * 5 / 60, `{hitches} hitches, in steps of {least} to {most}`)
end)

test.case("DrawnPosition is only read, and only by a client", function()
	local rock = stage.shared("Rock", V(1, 2, 3), V(1, 1, 1))
	test.eq({ rock.DrawnPosition, stage.part(V(4, 5, 6), V(1, 1, 1)).DrawnPosition }, { V(1, 2, 3), V(4, 5, 6) })
	test.fails(function()
		rock.DrawnPosition = Vector3.zero
	end, "read")
	test.fails(function()
		stage.on("Rock", "return it.DrawnPosition")
	end, "client")
end)
