--!strict
-- A foe comes from each den in the scene, and another when that one dies.

local SPEED, DAMAGE = 3, 15
local THINK_SECONDS, BITE_SECONDS, RETURN_SECONDS = 0.5, 1, 3

local function nearestPrey(foe: Entity): Entity?
	local nearest, least = nil, math.huge

	for _, player in Players.All() do
		local character = player.Character
		if character and character.Health > 0 then
			local distance = (character.Position - foe.Position).Magnitude
			if distance < least then
				nearest, least = character, distance
			end
		end
	end
	return nearest
end

local function spawnFoe(den: Entity): Entity
	-- To give it a model, set its Mesh to a glTF file that has clips named Idle and Walk.
	local foe = Instance.new("Character", World)
	foe.Name, foe.Position, foe.WalkSpeed = "Foe", den.WorldPosition, SPEED
	Tags.Add(foe, "Foe")

	for _, name in { "Torso", "LeftArm", "RightArm" } do
		assert(foe:FindFirstChild(name)).Color = "#e5484d"
	end
	return foe
end

-- Returns when the foe is dead.
local function hunt(foe: Entity): ()
	local prey: Entity? = nil
	local bitesAt = 0

	foe.Arrived:Connect(function(reached: boolean): ()
		if reached and prey and prey:IsAlive() and game.Time >= bitesAt then
			bitesAt = game.Time + BITE_SECONDS
			prey:TakeDamage(DAMAGE, foe)
		end
	end)

	while foe.Health > 0 do
		prey = nearestPrey(foe)
		if prey then
			Navigation.MoveTo(foe, prey)
		end
		task.wait(THINK_SECONDS)
	end
end

for _, den in Tags.Find("Den") do
	task.spawn(function(): ()
		while true do
			local foe = spawnFoe(den)
			hunt(foe)
			task.wait(RETURN_SECONDS)
			foe:Destroy()
		end
	end)
end
