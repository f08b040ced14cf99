local link = require("./link")
local stage = require("../world/stage")

local V = Vector3.new

local function give(name, client)
	stage.on(name, "it.NetworkOwner = Players.Get(...)", client.id)
	link.settle()
end

local function owned(client, properties)
	stage.shared("Kart", V(0, 5, 0), V(1, 1, 1), properties)
	give("Kart", client)
end

local function onServer(property)
	return stage.on("Kart", `return it.{property}`)
end

link.each("only an owner's motion reaches the server and the others", function(client)
	local other = link.join(link.LOSSY)
	owned(client)
	other.write("Kart", "Position", V(9, 9, 9))
	link.settle()
	test.eq(onServer("Position"), V(0, 5, 0))

	client.write("Kart", "Position", V(1.23456, 5, 0))
	client.write("Kart", "Orientation", V(0, 30, 0))
	test.eq(client.read("Kart", "DrawnPosition"), V(1.23456, 5, 0))
	test.step(90)
	test.eq({ onServer("Position"), other.read("Kart", "Position") }, { V(1.23456, 5, 0), V(1.23456, 5, 0) })
	test.near(other.read("Kart", "Orientation"), V(0, 30, 0))
end)

link.each("nothing but its motion is the owner's", function(client)
	owned(client)
	for property, value in { Size = V(3, 3, 3), Transparency = 1, Anchored = false, CanCollide = false } do
		local before = onServer(property)
		client.write("Kart", property, value)
		link.settle()
		test.eq(onServer(property), before)
	end
	test.fails(function()
		client.call("Kart", "Destroy")
	end, "the server owns it")
end)

link.each("an owner that drives on every frame is never pulled back", function(client)
	owned(client)
	for frame = 1, 240 do
		client.write("Kart", "Position", client.read("Kart", "Position") + V(0.1, 0, 0))
		test.step()
		test.near(client.read("Kart", "DrawnPosition").X, frame * 0.1)
	end
end)

link.each("a loose part falls and lands on its owner's side", function(client)
	stage.floor()
	owned(client, { Anchored = false })
	test.step(180)
	test.near(client.read("Kart", "Position"), V(0, 0.5, 0), 0.05)
	test.near(onServer("Position"), client.read("Kart", "Position"))
end)

link.each("an owner's impulse acts at once, and the others see it", function(client)
	stage.floor()
	owned(client, { Anchored = false })
	test.step(180)
	client.call("Kart", "ApplyImpulse", V(0, 8, 0))
	test.step(3)
	assert(client.read("Kart", "Position").Y > 0.7, "it has not left the floor")

	local peak = 0
	for _, position in
		link.sample(120, function()
			return test.find("Kart").Position
		end)
	do
		peak = math.max(peak, position.Y)
	end
	test.near(peak, 0.5 + 8 ^ 2 / (2 * 9.81), 0.15)
end)

link.each("an owned part is stopped by a wall, and touches it on the server", function(client)
	stage.floor()
	stage.shared("Wall", V(4, 2, 0), V(1, 4, 10))
	owned(client, { Anchored = false })
	test.step(120)
	stage.on("Wall", "it.Touched:Connect(function(other) it.attr.by = other.Name end)")
	client.write("Kart", "Velocity", V(12, 0, 0))
	test.step(120)
	test.near(onServer("Position").X, 2.5, 0.6)
	test.eq(test.find("Wall").attr.by, "Kart")
end)

link.each("the server's moving part pushes an owned one", function(client)
	stage.floor()
	stage.shared("Plough", V(-3, 0.5, 0), V(1, 1, 6))
	owned(client, { Anchored = false })
	test.step(120)
	link.drive("Plough", 2)
	test.step(240)
	assert(onServer("Position").X > 4.5, `it is at {onServer("Position")}`)
end)

link.eachJoined("an owner's character pushes their loose part", function(client)
	stage.floor()
	stage.enter()
	stage.shared("Kart", V(2, 0.5, 0), V(1, 1, 1), { Anchored = false, Shape = "Sphere" })
	give("Kart", client)
	client.guest:keyDown("D")
	test.step(90)
	assert(onServer("Position").X > 3, `it is at {onServer("Position")}`)
end)

link.each("the server's write wins over an owner that is driving", function(client)
	owned(client)
	for frame = 1, 90 do
		client.write("Kart", "Position", client.read("Kart", "Position") + V(0.1, 0, 0))
		if frame == 30 then
			stage.on("Kart", "it.Position = Vector3.new(0, 5, 100)")
		end
		test.step()
		test.eq(onServer("Position").Z, if frame < 30 then 0 else 100)
	end
	link.settle()
	test.eq(client.read("Kart", "Position"), onServer("Position"))
	assert(onServer("Position").X > 1, "the owner no longer moves it")
end)

link.each("the server's impulse moves an owned part for its owner", function(client)
	stage.floor()
	owned(client, { Anchored = false })
	test.step(180)
	stage.on("Kart", "it:ApplyImpulse(Vector3.new(0, 8, 0))")
	link.settle()
	assert(client.read("Kart", "Position").Y > 2.5, `it is at {client.read("Kart", "Position")}`)
end)

link.each("a part that is handed over obeys only its new owner", function(client)
	local heir = link.join(link.LOSSY)
	owned(client)
	client.write("Kart", "Position", V(1, 5, 0))
	link.settle()
	give("Kart", heir)
	test.eq(heir.read("Kart", "Position"), V(1, 5, 0))

	heir.write("Kart", "Position", V(2, 5, 0))
	link.settle()
	test.eq(client.read("Kart", "Position"), V(2, 5, 0))
	client.write("Kart", "Position", V(3, 5, 0))
	link.settle()
	test.eq(onServer("Position"), V(2, 5, 0))
end)

link.eachJoined("the server takes over a falling part when its owner leaves", function(client)
	stage.floor()
	owned(client, { Anchored = false, Position = V(0, 30, 0) })
	client.guest:leave()
	test.step(300)
	test.eq(onServer("NetworkOwner == nil"), true)
	test.near(onServer("Position").Y, 0.5)
end)

link.each("a player who owns their character may place it", function(client)
	stage.floor()
	stage.enter()
	give(client.name, client)
	client.write(client.name, "Position", V(20, 0.92, 0))
	link.settle()
	test.near(stage.on(client.name, "return it.Position"), V(20, 0.92, 0), 0.05)
	test.near(client.read(client.name, "Position"), V(20, 0.92, 0), 0.05)
end)

link.eachJoined("a player who owns their character still walks it", function(client)
	stage.floor()
	stage.enter()
	give(client.name, client)
	local start = client.read(client.name, "Position")
	client.guest:keyDown("D")
	test.step(59)
	client.guest:keyUp("D")
	link.settle()
	test.near(stage.on(client.name, "return it.Position") - start, V(5, 0, 0), 0.1)
end)

link.each("MaxOwnerSpeed clamps a leap", function(client)
	owned(client, { MaxOwnerSpeed = 10 })
	test.step(300)
	for _ = 1, 60 do
		client.write("Kart", "Position", V(1000, 5, 0))
		test.step()
	end
	local distance = onServer("Position").X
	assert(distance > 0 and distance <= 15, `it went {distance} m in a second`)
end)

link.each("MaxOwnerSpeed lets a slower owner be", function(client)
	owned(client, { MaxOwnerSpeed = 10 })
	for _ = 1, 240 do
		client.write("Kart", "Position", client.read("Kart", "Position") + V(0.15, 0, 0))
		test.step()
	end
	link.settle()
	test.near(onServer("Position").X, 36)
end)

link.each("an owner that was clamped comes to agree with the server", function(client)
	owned(client, { MaxOwnerSpeed = 10 })
	client.write("Kart", "Position", V(30, 5, 0))
	test.step(300)
	test.near(client.read("Kart", "Position"), onServer("Position"))
end)

test.case("ownership is off by default, and is the server's to give to a player", function()
	local kart = stage.shared("Kart", V(0, 5, 0), V(1, 1, 1), { Anchored = false })
	test.eq({ onServer("NetworkOwner == nil"), onServer("MaxOwnerSpeed") }, { true, 0 })
	test.fails(function()
		kart.NetworkOwner = Players.LocalPlayer
	end, "server")
	test.fails(function()
		kart:ApplyImpulse(Vector3.one)
	end, "NetworkOwner")
	test.fails(function()
		stage.on("Kart", "it.NetworkOwner = it")
	end, "player")
	test.fails(function()
		stage.on("Kart", "it.MaxOwnerSpeed = 'fast'")
	end, "MaxOwnerSpeed")
end)
