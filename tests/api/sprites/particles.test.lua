local make = require("./make")
local RED, GREEN, BLUE = make.RED, make.GREEN, make.BLUE
local v = Vector2.new

local function emitter(properties, parent)
	return make.new("ParticleEmitter", properties, parent or make.new("Sprite", { Position = v(100, 100) }))
end

test.case("Rate and Emit make particles, which last for their Lifetime of game time", function()
	local sparks = emitter({ Rate = 120, Lifetime = 0.5 })
	test.step(15)
	test.eq(sparks.ParticleCount, 30)
	test.step(60)
	test.near(sparks.ParticleCount, 60, 1)

	sparks.Rate = 0
	test.step(31)
	sparks:Emit(7)
	game.TimeScale = 0
	test.step(60)
	test.eq({ sparks.ParticleCount, #sparks:GetChildren() }, { 7, 0 })
end)

test.case("a particle flies by its speed, acceleration and drag, and changes as it ages", function()
	local plain = { Speed = 100, EmitDirection = v(1, 0), Spread = 0, Lifetime = 2, ParticleSize = 6 }
	local thrown, slowed = emitter(plain), emitter(plain)
	thrown.Acceleration, thrown.Color, thrown.EndColor, thrown.EndParticleSize = v(0, 200), RED, BLUE, 74
	slowed.Drag, slowed.Color = 2, GREEN
	thrown:Emit(1)
	slowed:Emit(1)

	test.step(60)
	test.near(test.pixel(217, 200), Color3.new(0.5, 0, 0.5), 0.02)
	test.near(test.pixel(223, 200), test.pixel(600, 600))
	test.near(test.pixel(100 + 50 * (1 - math.exp(-2)), 100), GREEN)
end)

test.case("particles stay where they were made, and outlive their emitter", function()
	local puff = emitter({ Speed = 0, Color = RED })
	puff:Emit(1)
	puff.Parent.Position = v(300, 300)
	test.step()
	puff.Parent:Destroy()
	test.step(30)
	test.near(test.pixel(100, 100), RED)
	test.step(31)
	assert(test.pixel(100, 100) ~= RED, "it is still there")
end)

test.case("a node's particles start at its centre, over its children, and keep real time", function()
	local node = make.new("Frame", { Position = v(100, 100), Size = v(100, 100), BackgroundColor3 = BLUE }, screen)
	local confetti = emitter({ Speed = 120, EmitDirection = v(1, 0), Spread = 0, Color = RED }, node)
	game.TimeScale = 0
	confetti:Emit(1)
	test.near(test.pixel(150, 150), RED)

	test.step(30)
	test.near(test.pixel(210, 150), RED)
end)

test.case("the server's bursts show on every client, each where it was made, and not for a late joiner", function()
	local other = test.join()
	test.server([[
		local emitter = Instance.new("ParticleEmitter", World2D)
		emitter.Speed, emitter.Lifetime, emitter.Color = 0, 10, "#ff0000"
		for x = 100, 200, 100 do
			emitter.Position = Vector2.new(x, 50)
			emitter:Emit(5)
		end
	]])
	test.step(90)

	local COUNT = 'return World2D:FindFirstChild("ParticleEmitter").ParticleCount'
	local late = test.join()
	test.step()
	test.eq({ other:run(COUNT), late:run(COUNT) }, { 10, 0 })
	test.near(test.pixel(100, 50), RED)
	test.near(test.pixel(200, 50), RED)
end)

test.case("there is a limit on particles", function()
	local flood = emitter({ ParticleSize = 0 })
	flood:Emit(1e12)
	test.eq(flood.ParticleCount, 2 ^ 18)
end)

test.case("an emitter that the server destroys as it bursts is seen to burst", function()
	test.server([[
		local foe = Instance.new("Sprite", World2D)
		local emitter = Instance.new("ParticleEmitter", foe)
		foe.Position, emitter.Speed, emitter.ParticleSize, emitter.Color = Vector2.new(50, 50), 0, 20, Color3.new(1, 0, 0)
	]])
	test.step(2)
	test.server([[
		local foe = World2D:FindFirstChild("Sprite")
		foe:FindFirstChild("ParticleEmitter"):Emit(5)
		foe:Destroy()
	]])
	test.step(2)
	test.eq(World2D:GetChildren(), {})
	test.near(test.pixel(50, 50), RED, 0.05)
end)
