--!strict
-- Runs for each slime, which is `self`. It chases a hero who comes near, round whatever is in the way.

local SPEED, SIGHT = 34, 96
local RECOIL_SPEED, RECOIL_SECONDS = 110, 0.25

local level = assert(self.Parent, "a slime belongs in a map")
local hero, walls = assert(level:FindFirstChild("Hero")), assert(level:FindFirstChild("Walls"))
local recoilLeft = 0

self.AttributeChanged:Connect(function(): ()
	recoilLeft = RECOIL_SECONDS
	assert(self:FindFirstChild("Splash")):Emit(10)

	if self.attr.health <= 0 then
		self:Destroy()
	end
end)

function Update(dt: number): ()
	local toHero = hero.Position - self.Position
	recoilLeft = math.max(recoilLeft - dt, 0)
	self.Flash = recoilLeft / RECOIL_SECONDS

	if recoilLeft > 0 then
		self:Move(-toHero.Unit * RECOIL_SPEED * dt)
	elseif toHero.Magnitude < SIGHT then
		-- A path begins at the slime's own tile, so its second point is the one to head for.
		local path = walls:FindPath(self.Position, hero.Position)
		if path then
			self:Move(((path[2] or hero.Position) - self.Position).Unit * SPEED * dt)
		end
	end
end
